#pragma once

#include <gtk/gtk.h>

/* The picker, the two colours, a hex entry and a few pencils. */
GtkWidget *pb_colour_docker_new (GSettings *settings);
