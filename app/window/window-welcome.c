/* The welcome view lies over a window's blank shot, so a script can work on that at once. The first thing that
 * happens to the shot uncovers it. */
#include "widgets/focus.h"
#include "widgets/menus.h"
#include "window/window-private.h"

static void
set_covered (PbWindow *self, gboolean covered)
{
  GtkWidget *const shot_buttons[] = { self->undo, self->redo, self->export, self->search };
  GtkWidget *work = gtk_overlay_get_child (self->stage);

  for (gsize i = 0; i < G_N_ELEMENTS (shot_buttons); i++)
    gtk_widget_set_visible (shot_buttons[i], !covered);
  gtk_widget_set_can_focus (work, !covered);
  gtk_accessible_update_state (GTK_ACCESSIBLE (work), GTK_ACCESSIBLE_STATE_HIDDEN, covered, -1);
  pb_menu_button_set_menu (self->menu, covered ? PB_WELCOME_MENU : PB_MAIN_MENU);
  gtk_window_set_default_widget (GTK_WINDOW (self), covered ? pb_welcome_get_default (self->welcome) : NULL);
  pb_focus_set_home (covered ? pb_welcome_get_default (self->welcome) : GTK_WIDGET (self->canvas));
  pb_window_update_title (self);
  pb_window_show_dockers (self);
}

void
pb_window_leave_welcome (PbWindow *self)
{
  GtkWidget *welcome = GTK_WIDGET (g_steal_pointer (&self->welcome));

  if (!welcome)
    return;
  set_covered (self, FALSE);
  gtk_overlay_remove_overlay (self->stage, welcome);
}

static void
on_created (PbWindow *self, AnimDoc *doc)
{
  pb_editor_load (self->editor, doc, (AnimCursor){ 0 }, NULL, NULL);
}

void
pb_window_show_welcome (PbWindow *self)
{
  g_return_if_fail (!self->welcome);

  self->welcome = pb_welcome_new (pb_window_get_settings (self));
  g_signal_connect_object (self->welcome, "created", G_CALLBACK (on_created), self, G_CONNECT_SWAPPED);
  gtk_overlay_add_overlay (self->stage, GTK_WIDGET (self->welcome));
  set_covered (self, TRUE);
}
