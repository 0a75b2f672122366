/* Shortcuts. They are looked at before the focused widget sees a key, but leave it the keys that it needs. */
#include "widgets/commands.h"
#include "widgets/focus.h"
#include "widgets/shortcuts.h"
#include "window/window-private.h"

#define LONG_NUDGE 10 /* pixels */
#define HANDOVER_MILLISECONDS 100

/* window is the main one or a docker's. */
static PbWindow *
owner_of (GtkWindow *window)
{
  return PB_WINDOW (PB_IS_WINDOW (window) ? window : gtk_window_get_transient_for (window));
}

/* Whether no control has the focus, and so every key is a shortcut. */
static gboolean
canvas_has_keys (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return !owner_of (window)->welcome
         && (!focus || PB_IS_CANVAS (focus) || pb_timeline_docker_is_view (owner_of (window)->timeline, focus));
}

static gboolean
may_run (GtkWindow *window, const PbShortcut *shortcut)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  gboolean moves_focus = shortcut->key == GDK_KEY_Tab && !(shortcut->modifiers & GDK_CONTROL_MASK);

  if (owner_of (window)->welcome && !pb_command_needs_no_shot (shortcut->action))
    return FALSE;
  if (canvas_has_keys (window))
    return !moves_focus || (PB_IS_WINDOW (window) && (!focus || PB_IS_CANVAS (focus)));
  if (focus && gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return FALSE;
  return GTK_IS_EDITABLE (focus) ? pb_shortcut_works_while_typing (shortcut)
                                 : !pb_shortcut_navigates (shortcut);
}

static gboolean
run_command (GtkWidget *window, const PbShortcut *shortcut)
{
  return may_run (GTK_WINDOW (window), shortcut) && pb_widget_activate_command (window, shortcut->action);
}

static guint
key_to_hold (PbHeldKey held)
{
  guint key = 0;

  gtk_accelerator_parse (pb_shortcuts_get (pb_held_commands[held - PB_HELD_PAN].action), &key, NULL);
  return key;
}

/* By the key's place, so that it is the same going up as it was going down, whatever Shift has done meanwhile.
 */
static PbHeldKey
held_key_of (PbWindow *self, guint key, guint code)
{
  for (PbHeldKey held = PB_HELD_PAN; held < PB_N_HELD_KEYS; held++)
    if ((key && gdk_keyval_to_lower (key) == key_to_hold (held)) || code == self->held_codes[held])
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
  gboolean on_timeline = pb_timeline_docker_is_in_use (self->timeline);

  if ((way.x == 0 && way.y == 0) || !g_str_equal (tool, "transform")
      || (on_timeline && !pb_editor_is_transforming (self->editor)) || !pb_editor_get_transform (self->editor))
    return FALSE;
  pb_canvas_nudge (self->canvas, way, modifiers & GDK_SHIFT_MASK ? LONG_NUDGE : 1);
  return TRUE;
}

static gboolean
on_key_pressed (GtkWindow *window, guint key, guint code, GdkModifierType modifiers)
{
  PbWindow *self = owner_of (window);
  PbHeldKey held = held_key_of (self, key, code);
  gboolean is_shortcut = (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0;

  follow_modifier (self, key, TRUE);
  if (!canvas_has_keys (window) || (is_shortcut && held != PB_HELD_PAN && code != self->held_codes[held]))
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

static gboolean
has_keyboard (PbWindow *self)
{
  gboolean is_active = gtk_window_is_active (GTK_WINDOW (self));

  for (guint i = 0; i < self->dockers->len; i++)
    is_active |= pb_docker_get_window (self->dockers->pdata[i])
                 && gtk_window_is_active (pb_docker_get_window (self->dockers->pdata[i]));
  return is_active;
}

/* The release goes to whichever window has the focus by then. */
static gboolean
let_go_unless_active (gpointer window)
{
  PbWindow *self = window;

  self->handover = 0;
  if (has_keyboard (self))
    return G_SOURCE_REMOVE;
  for (PbHeldKey held = PB_HELD_PAN; held < PB_N_HELD_KEYS; held++)
    let_go (self, held);
  pb_canvas_hold_modifier (self->canvas, GDK_SHIFT_MASK | GDK_CONTROL_MASK, FALSE);
  return G_SOURCE_REMOVE;
}

/* Between a docker's window and the main one, there is a moment when neither is active. */
static void
on_active_changed (PbWindow *self)
{
  if (!self->handover && gtk_widget_get_realized (GTK_WIDGET (self)))
    self->handover = g_timeout_add (HANDOVER_MILLISECONDS, let_go_unless_active, self);
}

/* Buttons do not take the focus, so without this a text field would keep it, and the shortcuts with it. */
static void
on_pressed (GtkWindow *window, int n_presses, double x, double y)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  if (!focus || PB_IS_CANVAS (focus) || owner_of (window)->welcome
      || gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER))
    return;

  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (window), x, y, GTK_PICK_DEFAULT);
  GtkWidget *field = gtk_widget_get_parent (focus);

  if (!picked)
    return;
  if (!GTK_IS_EDITABLE (focus) || (picked != field && !gtk_widget_is_ancestor (picked, field)))
    pb_focus_go_home (GTK_WIDGET (window));
}

void
pb_window_take_keys (PbWindow *self, GtkWindow *window)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *clicks = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), window);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (on_key_released), self);
  g_signal_connect_object (window, "notify::is-active", G_CALLBACK (on_active_changed), self,
                           G_CONNECT_SWAPPED);
  pb_shortcuts_attach (GTK_WIDGET (window), run_command);
  gtk_widget_add_controller (GTK_WIDGET (window), keys);

  gtk_event_controller_set_propagation_phase (clicks, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), window);
  gtk_widget_add_controller (GTK_WIDGET (window), clicks);
}
