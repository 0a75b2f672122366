/* The timeline with its transport bar and scrollbars. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_TIMELINE_DOCKER (pb_timeline_docker_get_type ())
G_DECLARE_FINAL_TYPE (PbTimelineDocker, pb_timeline_docker, PB, TIMELINE_DOCKER, GtkBox)

void pb_timeline_docker_set_editor (PbTimelineDocker *self, PbEditor *editor);
