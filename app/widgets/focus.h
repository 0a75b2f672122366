/* The keyboard belongs to the canvas unless the user takes it elsewhere on purpose. */
#pragma once

#include <gtk/gtk.h>

/* Makes home the widget that its window's focus returns to. */
void pb_focus_set_home (GtkWidget *home);

/* For a control that is done with the keyboard. Does nothing in a window that has no home. */
void pb_focus_go_home (GtkWidget *widget);

/* Keeps clicks on widget, and on every control inside it but text fields, from taking the focus. */
void pb_focus_ignore_clicks (GtkWidget *widget);

/* Lets Enter in any text or number field inside widget press its dialog's default button. */
void pb_focus_let_enter_confirm (GtkWidget *widget);

/* In this window, going home leaves nothing with the focus. */
void pb_focus_set_homeless (GtkWindow *window);
