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

static void
click_now (GtkWidget *button)
{
  g_signal_emit_by_name (button, "clicked");
}

/* GTK shows a button pressed for a quarter of a second before Enter clicks it. The dialog is modal all that
 * time, and would swallow a stroke that began in it. */
static void
hasten_default (GtkWindow *dialog)
{
  GtkWidget *button = gtk_window_get_default_widget (dialog);

  if (!GTK_IS_BUTTON (button))
    return;
  g_signal_handlers_disconnect_by_func (button, click_now, NULL);
  g_signal_connect (button, "activate", G_CALLBACK (click_now), NULL);
}

void
pb_dialog_keep_for_response (GtkWindow *dialog, gpointer data, GDestroyNotify free_data)
{
  g_object_set_data_full (G_OBJECT (dialog), KEPT, data, free_data);
  g_signal_connect (dialog, "notify::default-widget", G_CALLBACK (hasten_default), NULL);
  hasten_default (dialog);
  g_signal_connect (g_object_ref (dialog), "unrealize", G_CALLBACK (on_unrealize), NULL);
}
