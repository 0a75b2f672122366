/* Keeping what a dialog's response needs. libadwaita destroys the dialog before it gives the response. */
#pragma once

#include <gtk/gtk.h>

/* Keeps the dialog until a moment after it has closed, and then frees data. free_data may be NULL. Enter closes
 * it without delay. */
void pb_dialog_keep_for_response (GtkWindow *dialog, gpointer data, GDestroyNotify free_data);
