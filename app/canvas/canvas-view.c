/* Panning, zooming, turning and mirroring: the commands, and the drags that do it. */
#include "canvas/canvas-private.h"

/* In the widget's pixels. */
#define DRAG_PER_DOUBLING 150.0
#define PIVOT_REACH 6

/* Degrees, while Ctrl is down. */
#define TURN_STEP 15

AnimPoint
pb_canvas_widget_to_device (PbCanvas *self, AnimPoint point)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));

  return (AnimPoint){ point.x * scale, point.y * scale };
}

AnimViewport
pb_canvas_get_viewport (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimRect shown = pb_editor_looks_through (self->editor) ? anim_doc_get_picture (doc)
                                                          : (AnimRect){ 0, 0, doc->width, doc->height };
  AnimPoint size = { gtk_widget_get_width (GTK_WIDGET (self)), gtk_widget_get_height (GTK_WIDGET (self)) };

  return (AnimViewport){ { self->zoom, self->degrees, self->mirrored },
                         shown.width,
                         shown.height,
                         pb_canvas_widget_to_device (self, size),
                         self->corner };
}

AnimPoint
pb_canvas_widget_to_picture (PbCanvas *self, AnimPoint point)
{
  AnimViewport port = pb_canvas_get_viewport (self);
  AnimMatrix view;

  point = anim_viewport_to_picture (&port, pb_canvas_widget_to_device (self, point));
  if (pb_canvas_get_layer_view (self, &view) && anim_matrix_invert (&view, &view))
    anim_matrix_map (&view, point, &point);
  return point;
}

/* Kept within the range of Cairo's fixed-point coordinates. */
AnimPoint
pb_canvas_picture_to_widget (PbCanvas *self, AnimPoint point)
{
  const double far = 1e6;
  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  AnimViewport port = pb_canvas_get_viewport (self);
  AnimMatrix view;

  pb_canvas_get_layer_view (self, &view);
  anim_matrix_map (&view, point, &point);
  point = anim_viewport_to_screen (&port, point);
  return (AnimPoint){ CLAMP (point.x / scale, -far, far), CLAMP (point.y / scale, -far, far) };
}

void
pb_canvas_set_viewport (PbCanvas *self, AnimViewport port, gboolean fitted)
{
  if (fitted)
    anim_viewport_fit (&port);
  else
    anim_viewport_keep_in_sight (&port);
  self->fitted = fitted;
  self->zoom = port.view.zoom;
  self->degrees = port.view.degrees;
  self->mirrored = port.view.mirrored;
  self->corner = port.corner;
  self->size = port.size;
  pb_canvas_request_render (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
pb_canvas_fit (PbCanvas *self)
{
  pb_canvas_set_viewport (self, pb_canvas_get_viewport (self), TRUE);
}

double
pb_canvas_get_zoom (PbCanvas *self)
{
  return self->zoom;
}

AnimView
pb_canvas_get_view (PbCanvas *self)
{
  return (AnimView){ self->zoom, self->degrees, self->mirrored };
}

static AnimPoint
middle_of (PbCanvas *self)
{
  return (AnimPoint){ gtk_widget_get_width (GTK_WIDGET (self)) / 2.0,
                      gtk_widget_get_height (GTK_WIDGET (self)) / 2.0 };
}

static void
change_about (PbCanvas *self, double zoom, double degrees, AnimPoint about)
{
  AnimViewport port = pb_canvas_get_viewport (self);

  about = pb_canvas_widget_to_device (self, about);
  anim_viewport_move (&port, (AnimView){ zoom, degrees, self->mirrored }, about, about);
  pb_canvas_set_viewport (self, port, FALSE);
}

void
pb_canvas_set_zoom (PbCanvas *self, double zoom)
{
  change_about (self, zoom, self->degrees, self->hovering ? self->pointer : middle_of (self));
}

/* The stops are the powers of two and the points half-way between them: 50%, 75%, 100%, 150%, 200%, 300%… */
void
pb_canvas_step_zoom (PbCanvas *self, int direction)
{
  double from = self->zoom * (direction > 0 ? 1.05 : 0.95);
  double octave = exp2 (floor (log2 (from)));
  double below = from >= 1.5 * octave ? 1.5 * octave : octave;

  pb_canvas_set_zoom (self, direction > 0 ? below + octave / 2 : below);
}

void
pb_canvas_pan (PbCanvas *self, double dx, double dy)
{
  AnimViewport port = pb_canvas_get_viewport (self);
  AnimPoint by = pb_canvas_widget_to_device (self, (AnimPoint){ dx, dy });

  port.corner = (AnimPoint){ port.corner.x + by.x, port.corner.y + by.y };
  pb_canvas_set_viewport (self, port, FALSE);
}

gboolean
pb_canvas_is_using_tool (PbCanvas *self)
{
  return self->gesture && self->gesture != &pb_canvas_panning && self->gesture != &pb_canvas_turning
         && self->gesture != &pb_canvas_zooming;
}

void
pb_canvas_set_turn (PbCanvas *self, double degrees)
{
  if (isfinite (degrees) && degrees != self->degrees && !pb_canvas_is_using_tool (self))
    change_about (self, self->zoom, degrees, middle_of (self));
}

void
pb_canvas_set_mirrored (PbCanvas *self, gboolean mirrored)
{
  AnimViewport port = pb_canvas_get_viewport (self);

  if (mirrored == self->mirrored || pb_canvas_is_using_tool (self))
    return;
  anim_viewport_mirror (&port);
  pb_canvas_set_viewport (self, port, self->fitted);
}

static void
pan (PbCanvas *self, GdkEvent *event)
{
  pb_canvas_pan (self, self->pointer.x - self->last_pointer.x, self->pointer.y - self->last_pointer.y);
}

static void
begin_turn (PbCanvas *self, GdkEvent *event)
{
  self->unsnapped_degrees = self->degrees;
}

/* The picture follows the pointer round the middle of the view. */
static void
turn (PbCanvas *self, GdkEvent *event)
{
  AnimPoint middle = middle_of (self);
  AnimPoint from = { self->last_pointer.x - middle.x, self->last_pointer.y - middle.y };
  AnimPoint to = { self->pointer.x - middle.x, self->pointer.y - middle.y };

  if (hypot (from.x, from.y) < PIVOT_REACH || hypot (to.x, to.y) < PIVOT_REACH)
    return;
  self->unsnapped_degrees += anim_view_measure_turn (from, to);
  pb_canvas_set_turn (self, self->modifiers & GDK_CONTROL_MASK
                                ? round (self->unsnapped_degrees / TURN_STEP) * TURN_STEP
                                : anim_view_snap_turn (self->unsnapped_degrees));
}

/* Dark inside light, so that it shows on any picture. */
static void
snapshot_pivot (PbCanvas *self, GtkSnapshot *snapshot)
{
  const GdkRGBA colours[] = { { 1, 1, 1, 0.9F }, { 0, 0, 0, 0.9F } };
  float x = floorf ((float) middle_of (self).x);
  float y = floorf ((float) middle_of (self).y);

  for (int i = 0; i < 2; i++)
    {
      float thick = (float) (2 - i);
      float reach = PIVOT_REACH + 2 + thick;

      gtk_snapshot_append_color (snapshot, &colours[i],
                                 &GRAPHENE_RECT_INIT (x - reach, y - thick, 2 * reach, 2 * thick));
      gtk_snapshot_append_color (snapshot, &colours[i],
                                 &GRAPHENE_RECT_INIT (x - thick, y - reach, 2 * thick, 2 * reach));
    }
}

/* Up or to the right zooms in. */
static void
zoom_by_drag (PbCanvas *self, GdkEvent *event)
{
  double travel = self->pointer.x - self->last_pointer.x - (self->pointer.y - self->last_pointer.y);

  change_about (self, self->zoom * exp2 (travel / DRAG_PER_DOUBLING), self->degrees, self->pressed_at);
}

const PbCanvasGesture pb_canvas_panning = { "grab", "grabbing", .move = pan };
const PbCanvasGesture pb_canvas_turning = { "grab", "grabbing", .begin = begin_turn, .move = turn,
                                            .snapshot = snapshot_pivot };
const PbCanvasGesture pb_canvas_zooming = { "zoom-in", "zoom-in", .move = zoom_by_drag };
