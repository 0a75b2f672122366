/* Gives a menu an event of the pointer's after it has closed, as a busy X server does, and then opens a dialog.
 * The pointer has to be at 300, 300 of the screen. */
#include "widgets/menus.h"
#include "widgets/workarounds.h"

static gboolean
keep_event (GtkEventController *controller, GdkEvent *event, GdkEvent **kept)
{
  if (!*kept && gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY)
    *kept = gdk_event_ref (event);
  return GDK_EVENT_PROPAGATE;
}

int
main (void)
{
  gtk_init ();
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  pb_install_workarounds ();

  GtkWidget *parent = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", parent, "fullscreened", TRUE, NULL);
  GtkEventController *controller = gtk_event_controller_legacy_new ();
  g_autoptr (GMenu) menu = pb_menu_new ("win.undo win.redo win.cut win.copy win.paste");
  g_autoptr (GdkEvent) event = NULL;

  gtk_window_present (window);
  while (gtk_widget_get_width (parent) < 600)
    g_main_context_iteration (NULL, TRUE);
  pb_menu_pop_up (parent, menu, 270, 270);

  GtkWidget *popover = gtk_widget_get_first_child (parent);

  g_signal_connect (controller, "event", G_CALLBACK (keep_event), &event);
  gtk_widget_add_controller (popover, controller);
  while (!event)
    g_main_context_iteration (NULL, TRUE);
  gtk_popover_popdown (GTK_POPOVER (popover));
  gdk_display_sync (gdk_display_get_default ());
  g_signal_emit_by_name (gdk_event_get_surface (event), "event", event, &(gboolean){ FALSE });
  gtk_widget_unparent (popover);
  gtk_window_present (g_object_new (GTK_TYPE_WINDOW, "modal", TRUE, "transient-for", window, NULL));
  return 0;
}
