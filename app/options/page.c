#include "options/page.h"

#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define FIELD_WIDTH 132

GtkWidget *
pb_options_add (const PbOptionsPage *page, GtkWidget *widget)
{
  gtk_box_append (page->box, widget);
  return widget;
}

PbOptionsPage
pb_options_add_group (const PbOptionsPage *page)
{
  GtkWidget *group = g_object_new (GTK_TYPE_BOX, "css-classes", (const char *[]){ "linked", NULL }, NULL);

  return (PbOptionsPage){ page->editor, GTK_BOX (pb_options_add (page, group)) };
}

static gboolean
is_among (GValue *value, GVariant *setting, gpointer names)
{
  g_auto (GStrv) list = g_strsplit (names, " ", -1);

  g_value_set_boolean (value,
                       g_strv_contains ((const char *const *) list, g_variant_get_string (setting, NULL)));
  return TRUE;
}

PbOptionsPage
pb_options_add_section (const PbOptionsPage *page, const char *key, const char *values)
{
  PbOptionsPage section = { page->editor, GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6)) };

  g_settings_bind_with_mapping (pb_editor_get_settings (page->editor), key, section.box, "visible",
                                G_SETTINGS_BIND_GET, is_among, NULL, (gpointer) values, NULL);
  gtk_box_append (page->box, GTK_WIDGET (section.box));
  return section;
}

void
pb_options_add_check (const PbOptionsPage *page, const char *action)
{
  gtk_box_append (page->box, g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ (pb_commands_find (action)->title),
                                           "action-name", action, NULL));
}

void
pb_options_add_button (const PbOptionsPage *page, const char *action, const char *label, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_box_append (page->box, button);
}

void
pb_options_add_field (const PbOptionsPage *page, const char *key, PbNumberSpec spec, const char *tooltip)
{
  GtkWidget *field = pb_number_field_new (&spec);

  gtk_widget_set_size_request (field, FIELD_WIDTH, -1);
  gtk_widget_set_tooltip_text (field, tooltip);
  pb_number_field_bind (PB_NUMBER_FIELD (field), pb_editor_get_settings (page->editor), key);
  gtk_box_append (page->box, field);
}

void
pb_options_add_choices (const PbOptionsPage *page, const char *actions)
{
  g_auto (GStrv) names = g_strsplit (actions, " ", -1);
  PbOptionsPage group = pb_options_add_group (page);

  for (char **name = names; *name; name++)
    pb_options_add (&group, pb_command_button_new (GTK_TYPE_TOGGLE_BUTTON, *name));
}

void
pb_options_add_command (const PbOptionsPage *page, const char *action)
{
  pb_options_add (page, pb_command_button_new (GTK_TYPE_BUTTON, action));
}

GtkWidget *
pb_options_add_hint (const PbOptionsPage *page, const char *text)
{
  GtkWidget *hint = g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  g_object_bind_property (hint, "label", hint, "tooltip-text", G_BINDING_SYNC_CREATE);
  return pb_options_add (page, hint);
}
