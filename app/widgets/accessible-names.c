#include "widgets/accessible-names.h"

#include <adwaita.h>

static GtkWidget *
find_label (GtkWidget *widget)
{
  GtkWidget *label = GTK_IS_LABEL (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !label;
       child = gtk_widget_get_next_sibling (child))
    label = find_label (child);
  return label;
}

/* By a relation, so that the name follows the text. namer may be NULL. */
static void
name_after (GtkWidget *widget, GtkWidget *namer)
{
  if (!namer)
    return;
  gtk_accessible_reset_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY, namer, NULL,
                                  -1);
}

static gboolean
has_mnemonic (GtkWidget *widget)
{
  return (GTK_IS_BUTTON (widget) && gtk_button_get_use_underline (GTK_BUTTON (widget)))
         || (GTK_IS_CHECK_BUTTON (widget) && gtk_check_button_get_use_underline (GTK_CHECK_BUTTON (widget)));
}

/* These pass the focus to a button inside them. */
static gboolean
is_shell (GtkWidget *widget)
{
  return GTK_IS_DROP_DOWN (widget) || GTK_IS_COLOR_BUTTON (widget) || GTK_IS_FONT_BUTTON (widget)
         || GTK_IS_MENU_BUTTON (widget);
}

/* GTK keeps the type of a list view's rows to itself. libadwaita's rows have names. */
static gboolean
is_row (GtkWidget *widget)
{
  return G_OBJECT_TYPE (widget) == GTK_TYPE_LIST_BOX_ROW
         || g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkListItemWidget")
         || GTK_IS_GRID_VIEW (gtk_widget_get_parent (widget));
}

static gboolean
on_map (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);
  GtkWidget *parent = gtk_widget_get_parent (widget);
  gboolean is_old = gtk_check_version (4, 12, 0) != NULL;

  if (is_old && GTK_IS_BUTTON (widget) && is_shell (parent))
    {
      g_autoptr (GList) labels = gtk_widget_list_mnemonic_labels (parent);

      name_after (widget, labels ? labels->data : parent);
    }
  else if ((is_old && has_mnemonic (widget)) || is_row (widget))
    name_after (widget, find_label (widget));
  else if (GTK_IS_LIST_BOX (widget) && gtk_widget_get_ancestor (widget, ADW_TYPE_PREFERENCES_GROUP))
    name_after (widget, find_label (gtk_widget_get_ancestor (widget, ADW_TYPE_PREFERENCES_GROUP)));
  return TRUE;
}

void
pb_mend_accessible_names (void)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_map, NULL, NULL);
}
