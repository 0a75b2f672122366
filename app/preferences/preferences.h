#pragma once

#include <gtk/gtk.h>

void pb_preferences_show (GtkWindow *parent, GSettings *settings);
