/* The bar above the canvas, with the settings of the chosen tool. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

GtkWidget *pb_tool_options_new (PbEditor *editor);
