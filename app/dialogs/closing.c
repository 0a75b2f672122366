#include "dialogs/closing.h"

#define KEPT "pb-kept-for-response"

static void
let_go (gpointer dialog)
{
  g_object_set_data (dialog, KEPT, NULL);
  g_object_unref (dialog);
}

/* The parent may be freed first, and GTK 4.8 would leave the dialog a dangling pointer to it. */
static void
on_unrealize (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
  g_idle_add_once (let_go, dialog);
}

void
pb_dialog_keep_for_response (GtkWindow *dialog, gpointer data, GDestroyNotify free_data)
{
  g_object_set_data_full (G_OBJECT (dialog), KEPT, data, free_data);
  g_signal_connect (g_object_ref (dialog), "unrealize", G_CALLBACK (on_unrealize), NULL);
}
