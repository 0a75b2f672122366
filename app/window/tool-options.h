/* The bar above the canvas, with the settings of the chosen tool. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *pb_tool_options_new (GSettings *settings);
