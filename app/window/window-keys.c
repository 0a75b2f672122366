/* Shortcuts. They are looked at before the focused widget sees a key, but leave it the keys that it needs. */
#include "widgets/commands.h"
#include "widgets/focus.h"
#include "window/window-private.h"

/* Keys that work the focused control, such as a button reached with F6 and Tab. */
static const char *const navigation_keys[] = {
  "Tab", "Return|KP_Enter|p", "Left", "Right", "Up", "Down", "Home", "End", NULL
};

#define LONG_NUDGE 10 /* pixels */

static const guint held_keys[PB_N_HELD_KEYS] = { 0, GDK_KEY_space, GDK_KEY_c, GDK_KEY_g };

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
    return pb_command_works_while_typing (command);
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

/* By the key's place, so that it is the same going up as it was going down, whatever Shift has done meanwhile.
 */
static PbHeldKey
held_key_of (PbWindow *self, guint key, guint code)
{
  for (PbHeldKey held = PB_HELD_PAN; held < PB_N_HELD_KEYS; held++)
    if (gdk_keyval_to_lower (key) == held_keys[held] || code == self->held_codes[held])
      return held;
  return PB_HELD_NONE;
}

static void
follow_modifier (PbWindow *self, guint key, gboolean down)
{
  if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R)
    pb_canvas_hold_modifier (self->canvas, GDK_SHIFT_MASK, down);
  else if (key == GDK_KEY_Control_L || key == GDK_KEY_Control_R)
    pb_canvas_hold_modifier (self->canvas, GDK_CONTROL_MASK, down);
}

/* The arrows move the transform tool's box, unless the pointer is on the timeline and it has not yet been
 * moved. */
static gboolean
offer_to_transform (PbWindow *self, guint key, GdkModifierType modifiers)
{
  AnimPoint way = { (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                    (key == GDK_KEY_Down) - (key == GDK_KEY_Up) };
  g_autofree char *tool = g_settings_get_string (pb_editor_get_settings (self->editor), "tool");
  gboolean on_timeline =
      (gtk_widget_get_state_flags (GTK_WIDGET (self->timeline)) & GTK_STATE_FLAG_PRELIGHT) != 0;

  if ((way.x == 0 && way.y == 0) || !g_str_equal (tool, "transform")
      || (on_timeline && !pb_editor_is_transforming (self->editor)) || !pb_editor_get_transform (self->editor))
    return FALSE;
  pb_canvas_nudge (self->canvas, way, modifiers & GDK_SHIFT_MASK ? LONG_NUDGE : 1);
  return TRUE;
}

static gboolean
on_key_pressed (PbWindow *self, guint key, guint code, GdkModifierType modifiers)
{
  PbHeldKey held = held_key_of (self, key, code);
  gboolean is_shortcut = (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0;

  follow_modifier (self, key, TRUE);
  if (!canvas_has_keys (self) || (is_shortcut && held != PB_HELD_PAN && code != self->held_codes[held]))
    return GDK_EVENT_PROPAGATE;
  if ((key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && pb_canvas_end_path (self->canvas))
    return GDK_EVENT_STOP;
  if (held == PB_HELD_NONE)
    return offer_to_transform (self, key, modifiers) || pb_timeline_docker_offer_key (self->timeline, key);
  self->held_codes[held] = code;
  pb_canvas_hold_key (self->canvas, held, TRUE);
  return GDK_EVENT_STOP;
}

static void
let_go (PbWindow *self, PbHeldKey held)
{
  self->held_codes[held] = 0;
  pb_canvas_hold_key (self->canvas, held, FALSE);
}

static void
on_key_released (PbWindow *self, guint key, guint code)
{
  follow_modifier (self, key, FALSE);
  let_go (self, held_key_of (self, key, code));
}

/* The release goes to whichever window has the focus by then. */
static void
on_active_changed (PbWindow *self)
{
  for (PbHeldKey held = PB_HELD_PAN; held < PB_N_HELD_KEYS && !gtk_window_is_active (GTK_WINDOW (self)); held++)
    let_go (self, held);
  pb_canvas_hold_modifier (self->canvas, GDK_SHIFT_MASK | GDK_CONTROL_MASK, FALSE);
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
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect (self, "notify::is-active", G_CALLBACK (on_active_changed), NULL);
  pb_commands_add_shortcuts (GTK_WIDGET (self), FALSE, run_command);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), clicks);
}
