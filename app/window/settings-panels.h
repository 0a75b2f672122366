/* Panels that only show and edit settings. */
#pragma once

#include <gtk/gtk.h>

/* The chosen tool's size, opacity, hardness and smoothing. */
GtkWidget *pb_tool_options_new (GSettings *settings);

GtkWidget *pb_onion_options_new (GSettings *settings);
