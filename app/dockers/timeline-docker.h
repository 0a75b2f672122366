/* The transport bar, and below it two tabs: the timeline with the drawing list, and the curves with their
 * panel. */
#pragma once

#include "dockers/docker.h"
#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_TIMELINE_DOCKER (pb_timeline_docker_get_type ())
G_DECLARE_FINAL_TYPE (PbTimelineDocker, pb_timeline_docker, PB, TIMELINE_DOCKER, GtkBox)

/* Also adds the named actions that work the two views to map. */
void pb_timeline_docker_set_editor (PbTimelineDocker *self, PbEditor *editor, GActionMap *map);

/* The docker that holds it, for which its bar gets buttons. */
void pb_timeline_docker_set_docker (PbTimelineDocker *self, PbDocker *docker);

/* The view is the timeline or the curves, whichever shows. */
gboolean pb_timeline_docker_is_view (PbTimelineDocker *self, GtkWidget *widget);
void pb_timeline_docker_focus_view (PbTimelineDocker *self);

/* Whether the pointer is on it or its view has the focus, so that commands mean keys rather than pixels. */
gboolean pb_timeline_docker_is_in_use (PbTimelineDocker *self);

/* With the pointer on the timeline, a digit starts a drawing's name. Returns whether it took the key. */
gboolean pb_timeline_docker_offer_key (PbTimelineDocker *self, guint key);
