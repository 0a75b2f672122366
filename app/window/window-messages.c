/* Toasts and error dialogs. */
#include "base/error.h"

#include "window/window-private.h"

#include <glib/gi18n.h>

#define TOAST_SECONDS 5
#define LINE_LENGTH 70

/* A toast's own title is markup and it has room for one button, so it gets a label and buttons of ours. */
static AdwToast *
toast_new (const char *text)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", g_utf8_strlen (text, -1) > LINE_LENGTH,
                                "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", LINE_LENGTH, "margin-end",
                                4, NULL));
  return g_object_new (ADW_TYPE_TOAST, "custom-title", box, "timeout", TOAST_SECONDS, "priority",
                       ADW_TOAST_PRIORITY_HIGH, NULL);
}

static void
add_button (AdwToast *toast, const char *label, const char *action)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  g_signal_connect_object (button, "clicked", G_CALLBACK (adw_toast_dismiss), toast,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_box_append (GTK_BOX (adw_toast_get_custom_title (toast)), button);
}

void
pb_window_toast (PbWindow *self, const char *text)
{
  adw_toast_overlay_add_toast (self->toasts, toast_new (text));
}

static void
add_remedies (PbWindow *self, AdwToast *toast, int code, int param)
{
  if (code == ANIM_ERROR_NO_KEY)
    {
      add_button (toast, _("Add key"), param == ANIM_DRAWINGS ? "win.add-key" : "win.key-current-property");
      add_button (toast, _("Turn on auto-key"), "win.auto-key");
    }
  else if (code == ANIM_ERROR_LOCKED)
    add_button (toast, _("Unlock"), "win.unlock-layer");
  else if (code == ANIM_ERROR_HIDDEN)
    add_button (toast, _("Show"), "win.show-layer");
}

void
pb_window_dismiss_refusal (PbWindow *self)
{
  g_autoptr (AdwToast) toast = self->refusal ? g_object_ref (self->refusal) : NULL;

  g_clear_weak_pointer (&self->refusal);
  if (toast)
    adw_toast_dismiss (toast);
}

static void
on_refusal_dismissed (PbWindow *self, AdwToast *toast)
{
  if (self->refusal == toast)
    g_clear_weak_pointer (&self->refusal);
}

void
pb_window_show_refusal (PbWindow *self, const GError *error, int param)
{
  /* A drag is refused at every step. */
  if (self->refusal && g_str_equal (g_object_get_data (G_OBJECT (self->refusal), "text"), error->message))
    return;
  pb_window_dismiss_refusal (self);

  AdwToast *toast = toast_new (error->message);

  g_object_set_data_full (G_OBJECT (toast), "text", g_strdup (error->message), g_free);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_refusal_dismissed), self, G_CONNECT_SWAPPED);
  add_remedies (self, toast, error->code, param);
  g_set_weak_pointer (&self->refusal, toast);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static AdwMessageDialog *
notice_new (PbWindow *self, const char *heading, const char *body)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), heading, body));

  adw_message_dialog_add_response (dialog, "close", _("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  return dialog;
}

void
pb_window_show_error (PbWindow *self, const char *heading, const GError *error)
{
  if (!g_error_matches (error, ANIM_ERROR, ANIM_ERROR_CANCELLED))
    gtk_window_present (GTK_WINDOW (notice_new (self, heading, error->message)));
}

void
pb_window_show_warnings (PbWindow *self, const char *name, GPtrArray *warnings)
{
  g_autofree char *body = g_strdup_printf (
      _("“%s” is open, and the file itself is untouched. These parts differ from the original:"), name);
  g_autoptr (GString) lines = g_string_new (NULL);
  AdwMessageDialog *dialog = notice_new (self, _("Not Everything Came Across"), body);

  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf (lines, "%s• %s", i > 0 ? "\n" : "", (const char *) warnings->pdata[i]);

  GtkWidget *list = g_object_new (GTK_TYPE_LABEL, "label", lines->str, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "yalign", 0.0, NULL);

  adw_message_dialog_set_extra_child (dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list,
                                                            "hscrollbar-policy", GTK_POLICY_NEVER,
                                                            "width-request", 400, "min-content-height",
                                                            (int) CLAMP (warnings->len * 42, 60, 260), NULL));
  gtk_window_present (GTK_WINDOW (dialog));
}
