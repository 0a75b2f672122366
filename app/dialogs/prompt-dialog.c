#include "dialogs/prompt-dialog.h"

#include "dialogs/closing.h"
#include "dialogs/easing-pad.h"
#include "widgets/focus.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

static void
form_free (gpointer data, GClosure *unused)
{
  PbPrompt *form = data;

  g_clear_object (&form->inputs[0]);
  g_clear_object (&form->inputs[1]);
  g_clear_pointer (&form->first, g_variant_unref);
  g_free (form);
}

static GVariant *
read_input (GtkWidget *input)
{
  if (PB_IS_EASING_PAD (input))
    return pb_easing_pad_get_points (PB_EASING_PAD (input));
  if (GTK_IS_DROP_DOWN (input))
    return g_object_get_data (gtk_drop_down_get_selected_item (GTK_DROP_DOWN (input)), "value");
  if (!GTK_IS_SPIN_BUTTON (input))
    return g_variant_new_string (gtk_editable_get_text (GTK_EDITABLE (input)));

  /* Takes either decimal mark. */
  GtkAdjustment *range = gtk_spin_button_get_adjustment (GTK_SPIN_BUTTON (input));
  g_autofree char *text = g_strdelimit (g_strdup (gtk_editable_get_text (GTK_EDITABLE (input))), ",", '.');
  char *end = NULL;
  double value = g_ascii_strtod (text, &end);

  if (end != text && isfinite (value))
    gtk_adjustment_set_value (range, value);
  value = gtk_adjustment_get_value (range);
  return gtk_spin_button_get_digits (GTK_SPIN_BUTTON (input)) > 0 ? g_variant_new_double (value)
                                                                  : g_variant_new_int32 ((int) lround (value));
}

static void
on_accepted (GtkWidget *dialog, const char *response, PbPrompt *form)
{
  GVariant *parts[3] = { form->first };
  gsize count = form->first != NULL;

  if (form->needs_text && !*gtk_editable_get_text (GTK_EDITABLE (form->inputs[0])))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (form->inputs) && form->inputs[i]; i++)
    parts[count++] = read_input (form->inputs[i]);

  g_autoptr (GVariant) parameter =
      g_variant_ref_sink (count == 1 ? parts[0] : g_variant_new_tuple (parts, count));

  gtk_widget_activate_action_variant (form->parent, form->action, parameter);
}

GtkWindow *
pb_prompt_dialog_new (GtkWindow *parent, const char *heading, const char *body, GtkWidget *content)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "accept", _ ("_Apply"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "accept", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "accept");
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_extra_child (dialog, content);
  if (!PB_IS_EASING_PAD (content))
    pb_focus_let_enter_confirm (content);
  return GTK_WINDOW (dialog);
}

void
pb_prompt_ask (GtkWindow *parent, const char *heading, const char *body, GtkWidget *content, PbPrompt form)
{
  GtkWindow *dialog = pb_prompt_dialog_new (parent, heading, body, content);

  pb_dialog_keep_for_response (dialog, NULL, NULL);
  form.parent = GTK_WIDGET (parent);
  for (gsize i = 0; i < G_N_ELEMENTS (form.inputs) && form.inputs[i]; i++)
    g_object_ref (form.inputs[i]);
  if (form.first)
    g_variant_ref_sink (form.first);
  g_signal_connect_data (dialog, "response::accept", G_CALLBACK (on_accepted), g_memdup2 (&form, sizeof form),
                         form_free, 0);
  gtk_window_present (dialog);
  /* On a list, Enter would open it and not apply. */
  gtk_widget_grab_focus (GTK_IS_DROP_DOWN (form.inputs[0]) ? gtk_window_get_default_widget (dialog)
                                                           : form.inputs[0]);
}

void
pb_prompt_present (GtkWindow *parent, const char *heading, const char *body, GtkGrid *grid,
                   GDestroyNotify apply, gpointer data, GDestroyNotify free_data)
{
  GtkWindow *dialog = pb_prompt_dialog_new (parent, heading, body, GTK_WIDGET (grid));

  pb_dialog_keep_for_response (dialog, NULL, NULL);
  /* The grid's widgets go before its data does. */
  g_object_set_data_full (G_OBJECT (grid), "form", data, free_data);
  g_object_set_data_full (G_OBJECT (dialog), "grid", g_object_ref (grid), g_object_unref);
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (apply), data);
  gtk_window_present (dialog);
  gtk_widget_grab_focus (gtk_window_get_default_widget (dialog));
}

GtkGrid *
pb_prompt_grid_new (void)
{
  return g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);
}

void
pb_prompt_add_row (GtkGrid *grid, int row, const char *title, GtkWidget *input)
{
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "mnemonic-widget", input,
                                 "visible", gtk_widget_get_visible (input), NULL),
                   0, row, 1, 1);
  gtk_grid_attach (grid, input, 1, row, 1, 1);
}

void
pb_prompt_append_choice (GListStore *choices, const char *name, GVariant *value)
{
  g_autoptr (GtkStringObject) choice = gtk_string_object_new (name);

  g_object_set_data_full (G_OBJECT (choice), "value", g_variant_ref_sink (value),
                          (GDestroyNotify) g_variant_unref);
  g_list_store_append (choices, choice);
}
