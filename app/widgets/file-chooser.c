#include "widgets/file-chooser.h"

#include "base/text.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* The parent owns its chooser, so a second request finds the first and the two go together. */
#define CHOOSER "pb-file-chooser"

typedef struct
{
  PbPathFunc func;
  gpointer data;
} Receiver;

char *
pb_file_dup_path (GFile *file)
{
  return g_file_peek_path (file) ? g_file_get_path (file) : g_file_get_uri (file);
}

static void
on_response (GtkNativeDialog *chooser, int response, Receiver *receiver)
{
  g_autoptr (GObject) owned =
      g_object_steal_data (G_OBJECT (gtk_native_dialog_get_transient_for (chooser)), CHOOSER);
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser)) : NULL;
  g_autofree char *path = file ? pb_file_dup_path (file) : NULL;

  receiver->func (path, receiver->data);
}

static void
suggest (GtkFileChooser *chooser, const char *path)
{
  g_autofree char *folder_path = g_path_get_dirname (path);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (GFile) folder = g_file_new_for_path (folder_path);

  gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
    gtk_file_chooser_set_current_name (chooser, name);
}

gboolean
pb_file_chooser_is_showing (GtkWindow *parent)
{
  return g_object_get_data (G_OBJECT (parent), CHOOSER) != NULL;
}

void
pb_file_chooser_show (GtkWindow *parent, const char *title, GtkFileChooserAction action, GtkFileFilter *filter,
                      const char *suggestion, PbPathFunc func, gpointer data)
{
  if (pb_file_chooser_is_showing (parent))
    return;

  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
      title, parent, action, action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER ? _ ("_Select") : NULL, NULL);
  Receiver *receiver = g_memdup2 (&(Receiver){ func, data }, sizeof *receiver);

  if (filter)
    gtk_file_chooser_add_filter (GTK_FILE_CHOOSER (chooser), filter);
  if (suggestion)
    suggest (GTK_FILE_CHOOSER (chooser), suggestion);
  g_object_set_data_full (G_OBJECT (parent), CHOOSER, chooser, g_object_unref);
  g_object_set_data_full (G_OBJECT (chooser), "receiver", receiver, g_free);
  g_signal_connect (chooser, "response", G_CALLBACK (on_response), receiver);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

GtkWindow *
pb_replace_dialog_new (GtkWindow *parent, const char *body)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("Replace?"), body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "replace", _ ("_Replace"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  return GTK_WINDOW (dialog);
}

gboolean
pb_file_check_new (const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS, "exists");
  return FALSE;
}

GtkWindow *
pb_file_ask_to_replace (GtkWindow *parent, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *body = g_strdup_printf (_ ("“%s” already exists."), name);
  GtkWindow *dialog = pb_replace_dialog_new (parent, body);

  g_object_set_data_full (G_OBJECT (dialog), "path", g_strdup (path), g_free);
  gtk_window_present (dialog);
  return dialog;
}

char *
pb_file_dup_with_extension (const char *path, const char *extension)
{
  return path && !anim_path_has_extension (path, extension) ? g_strconcat (path, ".", extension, NULL)
                                                            : g_strdup (path);
}

void
pb_file_filter_add_suffixes (GtkFileFilter *filter, const char *const *extensions)
{
  for (; *extensions; extensions++)
    gtk_file_filter_add_suffix (filter, *extensions);
}
