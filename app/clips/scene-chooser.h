/* The list of the scenes in the current rig's file, which shows only if there are several. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

GtkWidget *pb_scene_chooser_new (PbEditor *editor);
