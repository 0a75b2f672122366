#include "preferences/key-catcher.h"
#include "preferences/pages.h"
#include "widgets/entry-list.h"
#include "widgets/shortcuts.h"

#include <glib/gi18n.h>

#define LIST_HEIGHT 430

static void
on_chosen (GtkWidget *list, const char *action)
{
  pb_key_catcher_show (GTK_WINDOW (gtk_widget_get_root (list)), action);
}

/* The user's own come first. */
static int
rank (const char *action, gpointer unused)
{
  return 1 + pb_shortcuts_is_changed (action);
}

/* This cannot be undone. */
static void
ask_to_reset (GtkWidget *button)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (button)), _ ("Reset All Shortcuts?"),
                              _ ("The keys that you have chosen will be forgotten.")));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "reset", _ ("_Reset"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "reset", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect (dialog, "response::reset", G_CALLBACK (pb_shortcuts_reset_all), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

AdwPreferencesPage *
pb_shortcuts_page_new (GSettings *settings)
{
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Shortcuts"), "icon-name",
                                           "pb-keyboard-symbolic", NULL);
  GtkWidget *reset =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Reset All…"), "valign", GTK_ALIGN_CENTER, NULL);
  AdwPreferencesGroup *group =
      g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Shortcuts"), "description",
                    _ ("Choose a command to change its keys."), "header-suffix", reset, NULL);
  GtkWidget *list = pb_entry_list_new (rank, NULL);

  gtk_widget_set_size_request (list, -1, LIST_HEIGHT);
  g_signal_connect (list, "chosen", G_CALLBACK (on_chosen), NULL);
  g_signal_connect (reset, "clicked", G_CALLBACK (ask_to_reset), NULL);
  adw_preferences_group_add (group, list);
  adw_preferences_page_add (page, group);
  return page;
}
