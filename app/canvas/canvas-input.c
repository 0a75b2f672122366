/* Turns the toolkit's events into gestures, pans and zooms. */
#include "canvas/canvas-private.h"

#include <math.h>

/* Surface pixels of touchpad travel that double the zoom. */
#define SCROLL_PER_DOUBLING 120.0
#define DRAG_THRESHOLD 3

AnimPoint
pb_canvas_surface_to_widget (PbCanvas *self, AnimPoint point)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  graphene_point_t corner = { 0, 0 };
  double shadow_x = 0;
  double shadow_y = 0;

  gtk_native_get_surface_transform (native, &shadow_x, &shadow_y);
  if (!gtk_widget_compute_point (GTK_WIDGET (self), GTK_WIDGET (native), &GRAPHENE_POINT_INIT (0, 0), &corner))
    corner = GRAPHENE_POINT_INIT (0, 0);
  return (AnimPoint){ point.x - shadow_x - corner.x, point.y - shadow_y - corner.y };
}

static gboolean
is_eraser_end (GdkEvent *event)
{
  GdkDeviceTool *tool = gdk_event_get_device_tool (event);

  return tool && gdk_device_tool_get_tool_type (tool) == GDK_DEVICE_TOOL_TYPE_ERASER;
}

static const PbCanvasGesture flipping = { "ew-resize", "ew-resize" };

static const PbCanvasGesture *
choose_navigation (PbCanvas *self)
{
  if (self->modifiers & GDK_SHIFT_MASK)
    return &pb_canvas_turning;
  return self->modifiers & GDK_CONTROL_MASK ? &pb_canvas_zooming : &pb_canvas_panning;
}

const PbCanvasGesture *
pb_canvas_choose_gesture (PbCanvas *self)
{
  if (self->held == PB_HELD_PAN)
    return choose_navigation (self);
  if (self->held != PB_HELD_NONE)
    return self->held == PB_HELD_FLIP ? &flipping : &pb_canvas_unpegging;

  const PbCanvasGesture *of_camera = pb_canvas_get_camera_gesture (self);

  return of_camera ? of_camera : pb_canvas_get_tool_gesture (self);
}

void
pb_canvas_update_cursor (PbCanvas *self)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->gesture ? self->gesture->pressed_cursor
                                                                    : pb_canvas_choose_gesture (self)->cursor);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_modifiers (PbCanvas *self, GdkModifierType modifiers)
{
  gboolean changed = modifiers != self->modifiers;

  self->modifiers = modifiers;
  if (changed)
    pb_canvas_update_cursor (self);
}

void
pb_canvas_hold_modifier (PbCanvas *self, GdkModifierType modifier, gboolean down)
{
  set_modifiers (self, down ? self->modifiers | modifier : self->modifiers & ~modifier);
}

/* A flip waits for the pen to come up, so that it never cuts a stroke short. */
static gboolean
is_flipping (PbCanvas *self)
{
  return self->held == PB_HELD_FLIP && self->gesture != &pb_canvas_painting;
}

void
pb_canvas_hold_key (PbCanvas *self, PbHeldKey key, gboolean down)
{
  if (key == PB_HELD_NONE || down == (self->held == key))
    return;
  if (self->held == PB_HELD_FLIP)
    pb_editor_end_flip (self->editor);
  self->held = down ? key : PB_HELD_NONE;
  self->flip_from = self->pointer.x;
  if (is_flipping (self))
    {
      pb_editor_set_playing (self->editor, FALSE);
      pb_canvas_follow_flip (self);
    }
  pb_canvas_update_cursor (self);
}

/* A pen's barrel buttons are the middle and right ones. */
void
pb_canvas_press (PbCanvas *self, GdkEvent *event, guint button)
{
  /* First, since a field that loses the focus makes its edit, and an edit ends a drag. */
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->button = button;
  self->gesture =
      self->button == GDK_BUTTON_PRIMARY ? pb_canvas_choose_gesture (self) : choose_navigation (self);
  self->pressed_at = self->pointer;
  self->dragged = FALSE;
  if (self->gesture->begin)
    self->gesture->begin (self, event);
  pb_canvas_update_cursor (self);
}

void
pb_canvas_release (PbCanvas *self)
{
  const PbCanvasGesture *gesture = g_steal_pointer (&self->gesture);

  self->button = 0;
  if (gesture && gesture->end)
    gesture->end (self);
  pb_canvas_update_cursor (self);
}

void
pb_canvas_track_pointer (PbCanvas *self, GdkEvent *event)
{
  AnimPoint sample = { 0 };

  gdk_event_get_position (event, &sample.x, &sample.y);
  sample = pb_canvas_surface_to_widget (self, sample);
  set_modifiers (self, gdk_event_get_modifier_state (event));
  if (!self->hovering || !is_flipping (self))
    self->flip_from = sample.x;
  self->last_pointer = self->pointer;
  self->pointer = sample;
  self->dragged |= hypot (sample.x - self->pressed_at.x, sample.y - self->pressed_at.y) >= DRAG_THRESHOLD;
  self->eraser_end = is_eraser_end (event);
  self->hovering = TRUE;
  if (is_flipping (self))
    pb_canvas_follow_flip (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A modifier may have changed the gesture. */
static void
hover (PbCanvas *self)
{
  const PbCanvasGesture *gesture = pb_canvas_choose_gesture (self);
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self));

  if (gesture->hover)
    gesture->hover (self);
  else if (!cursor || g_strcmp0 (gdk_cursor_get_name (cursor), gesture->cursor) != 0)
    pb_canvas_update_cursor (self);
}

/* One legacy controller serves pen and mouse alike; GTK 4.8's stylus gesture ignores the mouse. */
static gboolean
on_event (PbCanvas *self, GdkEvent *event)
{
  const GdkModifierType any_button = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;
  GdkEventType type = gdk_event_get_event_type (event);

  if (pb_canvas_offer_touch (self, event))
    return GDK_EVENT_STOP;
  if (type == GDK_GRAB_BROKEN || type == GDK_BUTTON_PRESS)
    pb_canvas_drop_touches (self);
  if (type == GDK_GRAB_BROKEN)
    pb_canvas_release (self);
  if (self->touch.drawing
      || (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE && type != GDK_MOTION_NOTIFY))
    return GDK_EVENT_PROPAGATE;
  /* A dialog that opens in mid-stroke swallows the release. */
  if (type == GDK_MOTION_NOTIFY && self->button && !(gdk_event_get_modifier_state (event) & any_button))
    pb_canvas_release (self);
  /* GTK makes up a motion, with no time, when widgets move. Under X11 it lies wherever a palm has pushed the
   * pointer. */
  if (type == GDK_MOTION_NOTIFY && self->button && gdk_event_get_time (event) == GDK_CURRENT_TIME)
    return GDK_EVENT_STOP;
  pb_canvas_track_pointer (self, event);
  if (type == GDK_BUTTON_PRESS && !self->button && gdk_button_event_get_button (event) <= GDK_BUTTON_SECONDARY)
    pb_canvas_press (self, event, gdk_button_event_get_button (event));
  else if (type == GDK_BUTTON_RELEASE && gdk_button_event_get_button (event) == self->button)
    pb_canvas_release (self);
  else if (type == GDK_MOTION_NOTIFY && self->gesture && self->gesture->move)
    self->gesture->move (self, event);
  else if (type == GDK_MOTION_NOTIFY && !self->button)
    hover (self);
  return GDK_EVENT_STOP;
}

static void
on_leave (PbCanvas *self)
{
  self->hovering = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A wheel zooms. Two fingers on a touchpad pan, or zoom with Ctrl. */
static gboolean
on_scroll (PbCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (pb_canvas_is_using_tool (self))
    return GDK_EVENT_STOP;
  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL)
    {
      if (fabs (dy) >= 1)
        pb_canvas_step_zoom (self, dy < 0 ? 1 : -1);
      else if (dy != 0) /* a fine-grained wheel */
        pb_canvas_set_zoom (self, self->zoom * exp2 (-dy / 2));
    }
  else if (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) & GDK_CONTROL_MASK)
    pb_canvas_set_zoom (self, self->zoom * exp2 (-dy / SCROLL_PER_DOUBLING));
  else
    pb_canvas_pan (self, -dx, -dy);
  return GDK_EVENT_STOP;
}

void
pb_canvas_init_input (PbCanvas *self)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
}
