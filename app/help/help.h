/* The windows that tell of the program. Each belongs to parent, and works through its actions. */
#pragma once

#include <gtk/gtk.h>

/* Unless has_shot, it offers only the commands that need none. */
void pb_command_search_show (GtkWindow *parent, GSettings *settings, gboolean has_shot);

void pb_shortcuts_window_show (GtkWindow *parent);
void pb_about_show (GtkWindow *parent);
