#pragma once

#include <gtk/gtk.h>

/* A window with a flat title bar, which Escape closes and which goes with parent. button may be NULL. */
GtkWindow *pb_helper_window_new (GtkWindow *parent, const char *title, GtkWidget *content, GtkWidget *button);
