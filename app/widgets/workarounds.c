#include "widgets/workarounds.h"

#include <gtk/gtk.h>

/* When a dialog opens while a tooltip shows, GTK moves the tooltip to the dialog, and shows it again at the
 * same place within that. If that is off the screen, it logs a critical. It keeps the tooltip's type to itself.
 */
static void
hide_moved_tooltip (GtkWidget *widget)
{
  if (g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkTooltipWindow"))
    gtk_widget_set_visible (widget, FALSE);
}

/* A surface can outlive its window, and then ask the freed window for its size. */
static void
stop_sizing (GtkWidget *widget)
{
  GdkSurface *surface = GTK_IS_WINDOW (widget) ? gtk_native_get_surface (GTK_NATIVE (widget)) : NULL;

  if (GDK_IS_TOPLEVEL (surface))
    g_signal_handlers_disconnect_matched (surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                                          g_signal_lookup ("compute-size", GDK_TYPE_TOPLEVEL), 0, NULL, NULL,
                                          widget);
}

/* An event that comes after a popover has closed puts the pointer back in it. If the popover then goes, the
 * next grab asks its lost surface where the pointer is. A change of sensitivity makes GTK look again. */
static void
release_pointer (GtkWidget *widget)
{
  if (!GTK_IS_POPOVER (widget) || !gtk_widget_get_sensitive (widget))
    return;
  gtk_widget_set_sensitive (widget, FALSE);
  gtk_widget_set_sensitive (widget, TRUE);
}

static gboolean
on_unrealize (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer unused)
{
  hide_moved_tooltip (g_value_get_object (values));
  stop_sizing (g_value_get_object (values));
  release_pointer (g_value_get_object (values));
  return TRUE;
}

void
pb_install_workarounds (void)
{
  g_type_class_ref (GTK_TYPE_WIDGET);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, on_unrealize, NULL, NULL);
}
