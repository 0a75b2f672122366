/* The settings of onion skins. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *pb_onion_panel_new (GSettings *settings);
