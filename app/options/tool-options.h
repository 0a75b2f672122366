/* The bar above the canvas, with the settings of the chosen tool. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

GtkWidget *pb_tool_options_new (PbEditor *editor);

/* Gives toolbox the style class "idle" while the chosen tool does not work on the current layer. */
void pb_tool_options_mark_toolbox (GtkWidget *toolbox, PbEditor *editor);
