#include "widgets/tooltips.h"

#include <gtk/gtk.h>

/* GTK keeps the tooltip's widget, and its type, to itself. */
static gboolean
on_unrealize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  GtkWidget *widget = g_value_get_object (values);

  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkTooltipWindow"))
    gtk_widget_set_visible (widget, FALSE);
  return TRUE;
}

void
pb_tooltips_hide_when_moved (void)
{
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL, NULL);
}
