#include "widgets/focus.h"

#define HOME "pb-focus-home"
#define HOMELESS "pb-focus-homeless"

void
pb_focus_set_home (GtkWidget *home)
{
  g_object_set_data (G_OBJECT (gtk_widget_get_root (home)), HOME, home);
  gtk_widget_grab_focus (home);
}

void
pb_focus_go_home (GtkWidget *widget)
{
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *home = root ? g_object_get_data (G_OBJECT (root), HOME) : NULL;

  if (home)
    gtk_widget_grab_focus (home);
  else if (root && g_object_get_data (G_OBJECT (root), HOMELESS))
    gtk_root_set_focus (root, NULL);
}

void
pb_focus_set_homeless (GtkWindow *window)
{
  g_object_set_data (G_OBJECT (window), HOMELESS, window);
}

static gboolean
go_home_later (gpointer widget)
{
  pb_focus_go_home (widget);
  return G_SOURCE_REMOVE;
}

/* A popover hands the focus to its button as it closes, after this signal. */
static void
on_popover_closed (GtkWidget *popover)
{
  g_idle_add_full (G_PRIORITY_HIGH, go_home_later, g_object_ref (popover), g_object_unref);
}

void
pb_focus_ignore_clicks (GtkWidget *widget)
{
  if (GTK_IS_POPOVER (widget))
    g_signal_connect (widget, "closed", G_CALLBACK (on_popover_closed), NULL);
  if (GTK_IS_POPOVER (widget) || GTK_IS_EDITABLE (widget))
    return;
  gtk_widget_set_focus_on_click (widget, FALSE);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    pb_focus_ignore_clicks (child);
}

void
pb_focus_let_enter_confirm (GtkWidget *widget)
{
  if (GTK_IS_TEXT (widget))
    gtk_text_set_activates_default (GTK_TEXT (widget), TRUE);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    pb_focus_let_enter_confirm (child);
}
