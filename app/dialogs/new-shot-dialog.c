#include "dialogs/closing.h"
#include "dialogs/shot-dialogs.h"
#include "dialogs/shot-form.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  GtkWindow *parent;
  PbShotForm *form;
  PbNewShotFunc func;
} Request;

static void
request_free (gpointer request)
{
  g_object_unref (((Request *) request)->form);
  g_free (request);
}

static void
create_shot (const Request *request)
{
  g_autoptr (AnimDoc) doc = pb_shot_form_create (request->form);

  if (doc)
    request->func (request->parent, doc);
}

static void
on_valid_changed (AdwMessageDialog *dialog, GParamSpec *unused, GObject *form)
{
  gboolean valid = FALSE;

  g_object_get (form, "valid", &valid, NULL);
  adw_message_dialog_set_response_enabled (dialog, "accept", valid);
}

void
pb_new_shot_dialog_show (GtkWindow *parent, GSettings *settings, PbNewShotFunc func)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, _ ("New Shot"), NULL));
  PbShotForm *form = g_object_ref_sink (g_object_new (PB_TYPE_SHOT_FORM, NULL));
  Request *request = g_memdup2 (&(Request){ parent, form, func }, sizeof (Request));

  adw_message_dialog_set_extra_child (dialog, GTK_WIDGET (form));
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "accept", _ ("C_reate"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  g_signal_connect_object (form, "notify::valid", G_CALLBACK (on_valid_changed), dialog, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (create_shot), request);
  pb_dialog_keep_for_response (GTK_WINDOW (dialog), request, request_free);
  pb_shot_form_set_settings (form, settings);
  gtk_window_present (GTK_WINDOW (dialog));
  pb_shot_form_start_typing (form);
}
