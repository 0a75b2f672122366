/* The settings of onion skins. */
#pragma once

#include <gtk/gtk.h>

/* With commands, it needs a window's actions above it. */
GtkWidget *pb_onion_panel_new (GSettings *settings, gboolean has_commands);
