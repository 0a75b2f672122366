/* The clips of every rig, by group. Choosing one opens it. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

GtkWidget *pb_clip_list_new (PbEditor *editor);
