#include "widgets/buttons.h"

#include "widgets/shortcuts.h"

#include <glib/gi18n.h>

#define TOOLTIP_ACTION "pb-tooltip-action"
#define TOOLTIP_TITLE "pb-tooltip-title"

void
pb_widget_set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
show_tooltip (GObject *button)
{
  const char *title = g_object_get_data (button, TOOLTIP_TITLE);
  g_autofree char *keys = pb_shortcuts_dup_label (g_object_get_data (button, TOOLTIP_ACTION));
  g_autofree char *tooltip = keys ? g_strdup_printf ("%s (%s)", title, keys) : g_strdup (title);

  gtk_widget_set_tooltip_text (GTK_WIDGET (button), tooltip);
}

void
pb_commands_set_tooltip (GtkWidget *button, const char *action, const char *title)
{
  if (!g_object_get_data (G_OBJECT (button), TOOLTIP_ACTION))
    pb_shortcuts_watch (button, G_CALLBACK (show_tooltip));
  g_object_set_data (G_OBJECT (button), TOOLTIP_ACTION, (gpointer) g_intern_string (action));
  g_object_set_data_full (G_OBJECT (button), TOOLTIP_TITLE, g_strdup (title), g_free);
  show_tooltip (G_OBJECT (button));
}

void
pb_icon_button_set_icon (GtkWidget *button, const char *icon)
{
  g_autofree char *name = g_strdup_printf ("pb-%s-symbolic", icon);

  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (button)), name) != 0)
    gtk_button_set_icon_name (GTK_BUTTON (button), name);
}

static void
decorate_button (GtkWidget *button)
{
  const char *name = gtk_actionable_get_action_name (GTK_ACTIONABLE (button));
  g_autofree char *action = name ? g_action_print_detailed_name (
                                name, gtk_actionable_get_action_target_value (GTK_ACTIONABLE (button)))
                                 : NULL;
  const PbCommand *command = action ? pb_commands_find (action) : NULL;

  if (!command)
    return;
  pb_commands_set_tooltip (button, action, _ (command->title));
  if (!gtk_button_get_child (GTK_BUTTON (button)))
    pb_icon_button_set_icon (button, command->icon);
  pb_widget_set_name (button, _ (command->title));
}

void
pb_commands_decorate (GtkWidget *widget)
{
  if (GTK_IS_BUTTON (widget))
    decorate_button (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    pb_commands_decorate (child);
}

GtkWidget *
pb_command_button_new (GType type, const char *action)
{
  const PbCommand *command = pb_commands_find (action);
  GtkWidget *button = g_object_new (type, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  if (!command->icon)
    gtk_button_set_label (GTK_BUTTON (button), _ (command->title));
  decorate_button (button);
  return button;
}

GtkWidget *
pb_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "tooltip-text", name, "focus-on-click", FALSE, "valign",
                                    GTK_ALIGN_CENTER, NULL);

  pb_icon_button_set_icon (button, icon);
  gtk_widget_add_css_class (button, "flat");
  pb_widget_set_name (button, name);
  return button;
}
