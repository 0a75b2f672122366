/* The recent files with their pictures, which are read off the main thread. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *pb_recent_list_new (GSettings *settings);
