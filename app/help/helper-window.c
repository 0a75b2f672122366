#include "help/helper-window.h"

#include <adwaita.h>

GtkWindow *
pb_helper_window_new (GtkWindow *parent, const char *title, GtkWidget *content, GtkWidget *button)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *bar = g_object_new (ADW_TYPE_HEADER_BAR, "decoration-layout", ":close", NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  GtkWindow *window = g_object_new (ADW_TYPE_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE,
                                    "title", title, "content", box, NULL);

  gtk_widget_add_css_class (bar, "flat");
  if (button)
    adw_header_bar_pack_start (ADW_HEADER_BAR (bar), button);
  gtk_box_append (GTK_BOX (box), bar);
  gtk_box_append (GTK_BOX (box), content);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Escape, 0), gtk_named_action_new ("window.close")));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  return window;
}
