#include "dialogs/shot-dialogs.h"

#include "dialogs/closing.h"
#include "doc/edit-shot.h"
#include "pixel/colour.h"
#include "widgets/focus.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  GtkBuilder *builder;
  AdwMessageDialog *dialog;
  GtkWidget *parent;
  PbEditor *editor;
} Form;

static gpointer
get (const Form *form, const char *id)
{
  return gtk_builder_get_object (form->builder, id);
}

static void
form_free (gpointer data)
{
  Form *form = data;

  g_object_unref (form->builder);
  g_object_unref (form->editor);
  g_free (form);
}

static Form *
form_new (GtkWindow *parent, PbEditor *editor, void (*accept) (Form *form))
{
  Form *form = g_new (Form, 1);

  *form = (Form){ gtk_builder_new_from_resource ("/org/pegbar/Pegbar/ui/shot-settings.ui"), NULL,
                  GTK_WIDGET (parent), g_object_ref (editor) };
  form->dialog = get (form, "dialog");
  gtk_window_set_transient_for (GTK_WINDOW (form->dialog), parent);
  pb_focus_let_enter_confirm (GTK_WIDGET (form->dialog));
  g_signal_connect_swapped (form->dialog, "response::accept", G_CALLBACK (accept), form);
  pb_dialog_keep_for_response (GTK_WINDOW (form->dialog), form, form_free);
  return form;
}

static const char *
text_of (const Form *form, const char *id)
{
  return gtk_editable_get_text (get (form, id));
}

static gboolean
check_rate (Form *form, AnimRate *out_rate)
{
  g_autoptr (GError) error = NULL;
  gboolean valid = anim_rate_parse (text_of (form, "rate"), out_rate, &error);

  adw_message_dialog_set_response_enabled (form->dialog, "accept", valid);
  gtk_label_set_text (get (form, "note"), valid ? "" : error->message);
  gtk_widget_set_visible (get (form, "note"), !valid);
  return valid;
}

static void
on_rate_changed (Form *form)
{
  AnimRate rate;
  gboolean keeps_speed = check_rate (form, &rate) && !gtk_check_button_get_active (get (form, "keep_frames"));
  g_autoptr (AnimDoc) changed =
      keeps_speed ? anim_doc_with_rate (pb_editor_get_doc (form->editor), rate, NULL) : NULL;
  int skipped = changed ? anim_doc_count_unseen (changed) : 0;

  if (skipped == 0)
    return;

  g_autofree char *note = g_strdup_printf (
      ngettext ("%d drawing will fall between two frames and not be seen. It comes back at a higher rate.",
                "%d drawings will fall between two frames and not be seen. They come back at a higher rate.",
                (gulong) skipped),
      skipped);

  gtk_label_set_text (get (form, "note"), note);
  gtk_widget_set_visible (get (form, "note"), TRUE);
}

static AnimColour
background_of (PbEditor *editor)
{
  AnimDoc *doc = pb_editor_get_doc (editor);

  return anim_profile_colour_to_srgb (doc->profile, anim_pixel_to_colour (doc->background));
}

static void
apply_settings (Form *form)
{
  GdkRGBA chosen = { 0 };

  if (gtk_check_button_get_active (get (form, "has_background")))
    gtk_color_chooser_get_rgba (get (form, "background"), &chosen);

  g_autofree char *before = anim_colour_to_string (background_of (form->editor));
  g_autofree char *after =
      anim_colour_to_string ((AnimColour){ chosen.red, chosen.green, chosen.blue, chosen.alpha });

  gtk_widget_activate_action (
      form->parent,
      gtk_check_button_get_active (get (form, "keep_frames")) ? "win.set-rate-keeping-frames" : "win.set-rate",
      "s", text_of (form, "rate"));
  if (!g_str_equal (before, after))
    gtk_widget_activate_action (form->parent, "win.set-background", "s", after);
}

void
pb_shot_settings_dialog_show (GtkWindow *parent, PbEditor *editor)
{
  Form *form = form_new (parent, editor, apply_settings);
  g_autofree char *rate = anim_rate_to_string (pb_editor_get_doc (editor)->rate);
  AnimColour colour = background_of (editor);
  GdkRGBA shown = { (float) colour.r, (float) colour.g, (float) colour.b, (float) colour.a };

  g_signal_connect_swapped (get (form, "rate"), "changed", G_CALLBACK (on_rate_changed), form);
  g_signal_connect_swapped (get (form, "keep_frames"), "toggled", G_CALLBACK (on_rate_changed), form);
  gtk_editable_set_text (get (form, "rate"), rate);
  gtk_check_button_set_active (get (form, "has_background"), colour.a > 0);
  gtk_color_chooser_set_rgba (get (form, "background"), colour.a > 0 ? &shown : &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_window_present (GTK_WINDOW (form->dialog));
  gtk_widget_grab_focus (get (form, "rate"));
}
