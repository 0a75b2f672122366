#pragma once

#include <gtk/gtk.h>

/* Makes list hold strings, replacing only the run of rows that differs, which is usually short. */
void pb_string_list_set (GtkStringList *list, const char *const *strings);

/* Scrolls a GtkListView to its selected row, now and once new rows have their places. */
void pb_list_view_reveal_selected (GtkWidget *view);
