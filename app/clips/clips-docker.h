/* The clip list and the problems, as tabs. It shows only while the shot has a rig. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* It adds the action clips-tab to map. */
GtkWidget *pb_clips_docker_new (PbEditor *editor, GActionMap *map);
