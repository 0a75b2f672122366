/* Fingers, on a touchscreen or pinching on a touchpad. */
#include "canvas/canvas-private.h"

/* In the widget's pixels. A finger that may draw waits this far for a second, so that a pinch leaves no mark.
 */
#define DRAW_THRESHOLD 10

static AnimPoint
position_of (PbCanvas *self, GdkEvent *event)
{
  AnimPoint point = { 0 };

  gdk_event_get_position (event, &point.x, &point.y);
  return pb_canvas_surface_to_widget (self, point);
}

static void
begin_pinch (PbCanvas *self, AnimPoint anchor)
{
  self->touch.pinch = (AnimPinch){ pb_canvas_get_viewport (self), anchor, 1 };
}

static void
stop_drawing (PbCanvas *self)
{
  g_clear_pointer (&self->touch.undecided, gdk_event_unref);
  if (!self->touch.drawing)
    return;
  self->touch.drawing = self->hovering = FALSE;
  pb_canvas_release (self);
}

void
pb_canvas_drop_touches (PbCanvas *self)
{
  stop_drawing (self);
  self->touch.n_fingers = 0;
}

static void
start_drawing (PbCanvas *self)
{
  g_autoptr (GdkEvent) down = g_steal_pointer (&self->touch.undecided);

  self->touch.drawing = TRUE;
  pb_canvas_track_pointer (self, down);
  pb_canvas_press (self, down, GDK_BUTTON_PRIMARY);
}

/* A touch that is not taken here is ignored until it lifts: it is the hand resting while it draws. */
static void
finger_down (PbCanvas *self, GdkEvent *event)
{
  PbTouchState *touch = &self->touch;

  if (self->button || touch->n_fingers == 2)
    return;
  touch->fingers[touch->n_fingers] = gdk_event_get_event_sequence (event);
  touch->places[touch->n_fingers++] = pb_canvas_widget_to_device (self, position_of (self, event));
  g_clear_pointer (&touch->undecided, gdk_event_unref);
  if (touch->n_fingers == 2)
    begin_pinch (self, (AnimPoint){ (touch->places[0].x + touch->places[1].x) / 2,
                                    (touch->places[0].y + touch->places[1].y) / 2 });
  else if (g_settings_get_boolean (pb_editor_get_settings (self->editor), "touch-draws"))
    touch->undecided = gdk_event_ref (event);
}

static void
finger_moved (PbCanvas *self, GdkEvent *event, int finger)
{
  PbTouchState *touch = &self->touch;
  const AnimPoint before[2] = { touch->places[0], touch->places[1] };
  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  AnimPoint at = position_of (self, event);
  AnimPoint down = touch->undecided ? position_of (self, touch->undecided) : at;

  touch->places[finger] = pb_canvas_widget_to_device (self, at);
  if (hypot (at.x - down.x, at.y - down.y) >= DRAW_THRESHOLD)
    start_drawing (self);
  if (touch->drawing)
    {
      pb_canvas_track_pointer (self, event);
      if (self->gesture && self->gesture->move)
        self->gesture->move (self, event);
    }
  else if (touch->n_fingers == 2)
    pb_canvas_set_viewport (self, anim_pinch_follow (&touch->pinch, before, touch->places), FALSE);
  else if (!touch->undecided)
    pb_canvas_pan (self, at.x - before[0].x / scale, at.y - before[0].y / scale);
}

/* The finger that stays after a pinch pans, and never draws. */
static void
finger_up (PbCanvas *self, int finger, gboolean cancelled)
{
  PbTouchState *touch = &self->touch;

  if (touch->undecided && !cancelled) /* a tap */
    start_drawing (self);
  stop_drawing (self);
  touch->fingers[0] = touch->fingers[1 - finger];
  touch->places[0] = touch->places[1 - finger];
  touch->n_fingers--;
}

static void
follow_touchpad (PbCanvas *self, GdkEvent *event)
{
  PbTouchState *touch = &self->touch;
  GdkTouchpadGesturePhase phase = gdk_touchpad_event_get_gesture_phase (event);
  double scale = gdk_touchpad_event_get_pinch_scale (event);
  AnimPoint shift = { 0 };

  if (phase == GDK_TOUCHPAD_GESTURE_PHASE_BEGIN && !self->button)
    {
      begin_pinch (self, pb_canvas_widget_to_device (self, position_of (self, event)));
      touch->pad_scale = 1;
    }
  else if (phase != GDK_TOUCHPAD_GESTURE_PHASE_UPDATE || self->button)
    touch->pad_scale = 0;
  else if (touch->pad_scale > 0 && scale > 0)
    {
      gdk_touchpad_event_get_deltas (event, &shift.x, &shift.y);
      pb_canvas_set_viewport (self,
                              anim_pinch_step (&touch->pinch, pb_canvas_widget_to_device (self, shift),
                                               scale / touch->pad_scale,
                                               gdk_touchpad_event_get_pinch_angle_delta (event) * 180 / G_PI),
                              FALSE);
      touch->pad_scale = scale;
    }
}

gboolean
pb_canvas_offer_touch (PbCanvas *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);
  int finger = self->touch.n_fingers - 1;

  while (finger >= 0 && self->touch.fingers[finger] != gdk_event_get_event_sequence (event))
    finger--;
  switch ((int) type)
    {
    case GDK_TOUCHPAD_PINCH:
      follow_touchpad (self, event);
      return TRUE;
    case GDK_TOUCH_BEGIN:
      if (finger >= 0) /* its end never came */
        pb_canvas_drop_touches (self);
      finger_down (self, event);
      return TRUE;
    case GDK_TOUCH_UPDATE:
      if (finger >= 0)
        finger_moved (self, event, finger);
      return TRUE;
    case GDK_TOUCH_END:
    case GDK_TOUCH_CANCEL:
      if (finger >= 0)
        finger_up (self, finger, type == GDK_TOUCH_CANCEL);
      return TRUE;
    default:
      return FALSE;
    }
}
