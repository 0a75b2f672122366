/* A panel that can be collapsed, or detached into a window of its own. Its widget name says which it is, in the
 * settings and in its actions. It has the properties
 *
 *   "title", "child"
 *   "has-heading"       a row with the title, which stays when it is collapsed
 *   "tools"             a widget for that row
 *   "open", "detached"
 *
 * and emits "floated" (GtkWindow *) for each window that it makes. It shows only while its child is visible. */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_DOCKER (pb_docker_get_type ())
G_DECLARE_FINAL_TYPE (PbDocker, pb_docker, PB, DOCKER, GtkWidget)

void pb_docker_set_child (PbDocker *self, GtkWidget *child);

/* Only this part of the child collapses, and the rest stays as its heading. */
void pb_docker_set_collapsing_part (PbDocker *self, GtkWidget *part);

gboolean pb_docker_is_open (PbDocker *self);
gboolean pb_docker_is_detached (PbDocker *self);

/* Lends its own window, or gives NULL. */
GtkWindow *pb_docker_get_window (PbDocker *self);

/* Puts it out of sight for a while, without changing the layout. */
void pb_docker_hide (PbDocker *self, gboolean if_docked, gboolean if_detached);

/* Takes its state from the settings, and keeps its later changes there. */
void pb_docker_restore (PbDocker *self, GSettings *settings);

/* Adds "show-NAME-docker" and "detach-NAME-docker". */
void pb_docker_add_actions (PbDocker *self, GActionMap *map);
