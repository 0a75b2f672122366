/* Turns the toolkit's events into pen samples, pans and zooms. */
#include "canvas/canvas-private.h"
#include "editor/tools.h"

#include <math.h>

/* Surface pixels of touchpad travel that double the zoom. */
#define SCROLL_PER_DOUBLING 120.0
#define DRAG_THRESHOLD 3

static AnimPenSample
to_picture (PbCanvas *self, AnimPenSample sample)
{
  AnimPoint point = pb_canvas_widget_to_picture (self, (AnimPoint){ sample.x, sample.y });

  return (AnimPenSample){ point.x, point.y, sample.pressure };
}

/* Events give positions on the window's surface. */
static AnimPenSample
sample_at (PbCanvas *self, double x, double y, double pressure)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  graphene_point_t corner = { 0, 0 };
  double shadow_x = 0;
  double shadow_y = 0;

  gtk_native_get_surface_transform (native, &shadow_x, &shadow_y);
  if (!gtk_widget_compute_point (GTK_WIDGET (self), GTK_WIDGET (native), &GRAPHENE_POINT_INIT (0, 0), &corner))
    corner = GRAPHENE_POINT_INIT (0, 0);
  return (AnimPenSample){ x - shadow_x - corner.x, y - shadow_y - corner.y, pressure };
}

/* NAN for the motion that GTK makes up when widgets move: it has no axes, and 4.8's gdk_event_get_axis crashes
 * on it. */
static double
pressure_of (GdkEvent *event)
{
  double *axes = NULL;
  guint n_axes = 0;

  return gdk_event_get_axes (event, &axes, &n_axes) && axes && n_axes > GDK_AXIS_PRESSURE
             ? axes[GDK_AXIS_PRESSURE]
             : NAN;
}

/* A mouse claims to have a pressure axis too, stuck at 0. Under X11 a pen may come with no tool, or with one
 * that lists no axes, so any pointer is believed that presses its button with some pressure. */
static gboolean
presses_with_pressure (GdkEvent *press)
{
  GdkDeviceTool *tool = gdk_event_get_device_tool (press);
  return (tool && gdk_device_tool_get_axes (tool) & GDK_AXIS_FLAG_PRESSURE) || pressure_of (press) > 0;
}

static gboolean
is_eraser_end (GdkEvent *event)
{
  GdkDeviceTool *tool = gdk_event_get_device_tool (event);

  return tool && gdk_device_tool_get_tool_type (tool) == GDK_DEVICE_TOOL_TYPE_ERASER;
}

static AnimPenSample
sample_of (PbCanvas *self, GdkEvent *event)
{
  double x = 0;
  double y = 0;

  gdk_event_get_position (event, &x, &y);
  return sample_at (self, x, y, self->has_pressure ? pressure_of (event) : 1);
}

/* GTK merges a frame's motion into one event, and keeps the rest in its history. */
static void
draw_motion (PbCanvas *self, GdkEvent *event)
{
  const GdkAxisFlags position = GDK_AXIS_FLAG_X | GDK_AXIS_FLAG_Y;
  guint n_merged = 0;
  g_autofree GdkTimeCoord *merged = gdk_event_get_history (event, &n_merged);
  g_autofree AnimPenSample *samples = g_new (AnimPenSample, n_merged + 1);
  AnimPenSample last = sample_of (self, event);
  guint count = 0;

  if (isnan (last.pressure))
    return;

  for (guint i = 0; i < n_merged; i++)
    {
      const double *axes = merged[i].axes;
      /* The history keeps pressure only for a pen that is reported as a tool, and under X11 does not flag it.
       */
      double pressure = self->pressure + (last.pressure - self->pressure) * (i + 1) / (n_merged + 1);

      if (self->has_pressure && (merged[i].flags & GDK_AXIS_FLAG_PRESSURE || axes[GDK_AXIS_PRESSURE] > 0))
        pressure = axes[GDK_AXIS_PRESSURE];
      if ((merged[i].flags & position) == position)
        samples[count++] = sample_at (self, axes[GDK_AXIS_X], axes[GDK_AXIS_Y], pressure);
    }
  self->pressure = last.pressure;
  samples[count++] = last;
  for (guint i = 0; i < count; i++)
    samples[i] = to_picture (self, samples[i]);
  pb_editor_pen_move (self->editor, samples, count);
}

static void
pen_down (PbCanvas *self, GdkEvent *event)
{
  GSettings *settings = pb_editor_get_settings (self->editor);
  AnimBrush brush = pb_tool_get_brush (pb_tool_get (settings, self->eraser_end), settings,
                                       gtk_widget_get_scale_factor (GTK_WIDGET (self)) / self->zoom);

  self->has_pressure = presses_with_pressure (event);

  AnimPenSample sample = sample_of (self, event);

  self->pressure = sample.pressure;
  pb_editor_pen_down (self->editor, &brush, to_picture (self, sample));
}

static void
pen_up (PbCanvas *self)
{
  pb_editor_pen_up (self->editor);
}

static void
pan (PbCanvas *self, GdkEvent *event)
{
  pb_canvas_pan (self, self->pointer.x - self->last_pointer.x, self->pointer.y - self->last_pointer.y);
}

const PbCanvasGesture pb_canvas_painting = { "crosshair", "crosshair", pen_down, draw_motion, pen_up };
static const PbCanvasGesture panning = { "grab", "grabbing", NULL, pan };
static const PbCanvasGesture flipping = { "ew-resize", "ew-resize" };

const PbCanvasGesture *
pb_canvas_choose_gesture (PbCanvas *self)
{
  static const PbCanvasGesture *const held[PB_N_HELD_KEYS] = { NULL, &panning, &flipping,
                                                               &pb_canvas_unpegging };

  if (self->held != PB_HELD_NONE)
    return held[self->held];
  return pb_tool_get (pb_editor_get_settings (self->editor), self->eraser_end)->paints ? &pb_canvas_painting
                                                                                       : &pb_canvas_moving;
}

void
pb_canvas_update_cursor (PbCanvas *self)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->gesture ? self->gesture->pressed_cursor
                                                                    : pb_canvas_choose_gesture (self)->cursor);
  gtk_widget_queue_draw (GTK_WIDGET (self));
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
static void
press (PbCanvas *self, GdkEvent *event)
{
  self->button = gdk_button_event_get_button (event);
  self->gesture = self->button == GDK_BUTTON_PRIMARY ? pb_canvas_choose_gesture (self) : &panning;
  self->pressed_at = self->pointer;
  self->dragged = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (self->gesture->begin)
    self->gesture->begin (self, event);
  pb_canvas_update_cursor (self);
}

static void
release (PbCanvas *self)
{
  const PbCanvasGesture *gesture = g_steal_pointer (&self->gesture);

  self->button = 0;
  if (gesture && gesture->end)
    gesture->end (self);
  pb_canvas_update_cursor (self);
}

static void
track_pointer (PbCanvas *self, GdkEvent *event)
{
  AnimPenSample sample = sample_of (self, event);

  if (!self->hovering || !is_flipping (self))
    self->flip_from = sample.x;
  self->last_pointer = self->pointer;
  self->pointer = (AnimPoint){ sample.x, sample.y };
  self->dragged |= hypot (sample.x - self->pressed_at.x, sample.y - self->pressed_at.y) >= DRAG_THRESHOLD;
  self->eraser_end = is_eraser_end (event);
  self->hovering = TRUE;
  if (is_flipping (self))
    pb_canvas_follow_flip (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* One legacy controller serves pen and mouse alike; GTK 4.8's stylus gesture ignores the mouse. */
static gboolean
on_event (PbCanvas *self, GdkEvent *event)
{
  const GdkModifierType any_button = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_GRAB_BROKEN)
    release (self);
  if (type != GDK_BUTTON_PRESS && type != GDK_BUTTON_RELEASE && type != GDK_MOTION_NOTIFY)
    return GDK_EVENT_PROPAGATE;
  /* A dialog that opens in mid-stroke swallows the release. */
  if (type == GDK_MOTION_NOTIFY && self->button && !(gdk_event_get_modifier_state (event) & any_button))
    release (self);
  track_pointer (self, event);
  if (type == GDK_BUTTON_PRESS && !self->button && gdk_button_event_get_button (event) <= GDK_BUTTON_SECONDARY)
    press (self, event);
  else if (type == GDK_BUTTON_RELEASE && gdk_button_event_get_button (event) == self->button)
    release (self);
  else if (type == GDK_MOTION_NOTIFY && self->gesture && self->gesture->move)
    self->gesture->move (self, event);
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
  if (self->gesture && self->gesture != &panning)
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

static void
on_pinch_begin (PbCanvas *self)
{
  self->pinch_zoom = self->zoom;
}

static void
on_pinch (PbCanvas *self, double scale)
{
  pb_canvas_set_zoom (self, self->pinch_zoom * scale);
}

void
pb_canvas_init_input (PbCanvas *self)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
