/* Shortcuts. They are looked at before the focused widget sees a key, but leave it the keys that it needs. */
#include "widgets/commands.h"
#include "widgets/focus.h"
#include "window/window-private.h"

/* While typing, only these work. */
static const char *const file_actions[] = { "win.new",     "win.open",       "win.save",
                                            "win.save-as", "win.export",     "win.close",
                                            "app.quit",    "win.move-focus", NULL };

/* Keys that work the focused control, such as a button reached with F6 and Tab. */
static const char *const navigation_keys[] = {
  "Tab", "Return|KP_Enter|p", "Left", "Right", "Up", "Down", "Home", "End", NULL
};

static gboolean
canvas_has_keys (PbWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  return !focus || focus == GTK_WIDGET (self->canvas);
}

static gboolean
may_run (PbWindow *self, const PbCommand *command)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (canvas_has_keys (self))
    return TRUE;
  if (gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return FALSE;
  if (GTK_IS_EDITABLE (focus))
    return g_strv_contains (file_actions, command->action);
  return !g_strv_contains (navigation_keys, command->shortcut);
}

static gboolean
run_command (GtkWidget *window, GVariant *unused, gpointer data)
{
  const PbCommand *command = data;
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  if (!may_run (PB_WINDOW (window), command))
    return FALSE;
  g_action_parse_detailed_name (command->action, &name, &target, NULL);
  return gtk_widget_activate_action_variant (window, name, target);
}

static gboolean
on_key_pressed (PbWindow *self, guint key)
{
  if (key != GDK_KEY_space || !canvas_has_keys (self))
    return GDK_EVENT_PROPAGATE;
  pb_canvas_set_pan_key (self->canvas, TRUE);
  return GDK_EVENT_STOP;
}

static void
on_key_released (PbWindow *self, guint key)
{
  if (key == GDK_KEY_space)
    pb_canvas_set_pan_key (self->canvas, FALSE);
}

/* The release goes to whichever window has the focus by then. */
static void
on_active_changed (PbWindow *self)
{
  if (!gtk_window_is_active (GTK_WINDOW (self)))
    pb_canvas_set_pan_key (self->canvas, FALSE);
}

/* Buttons do not take the focus, so without this a text field would keep it, and the shortcuts with it. */
static void
on_pressed (PbWindow *self, int n_presses, double x, double y)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (canvas_has_keys (self) || gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return;

  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GtkWidget *field = gtk_widget_get_parent (focus);

  if (!picked)
    return;
  if (!GTK_IS_EDITABLE (focus) || (picked != field && !gtk_widget_is_ancestor (picked, field)))
    pb_focus_go_home (GTK_WIDGET (self));
}

void
pb_window_add_keys (PbWindow *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  for (const PbCommand *command = pb_commands; command->action; command++)
    if (command->shortcut)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (shortcuts),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (command->shortcut),
                            gtk_callback_action_new (run_command, (gpointer) command, NULL)));
  gtk_event_controller_set_propagation_phase (shortcuts, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), clicks);
}
