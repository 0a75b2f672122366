/* While a camera is the current layer, the pen drags its frame: the inside moves it, a corner zooms and the
 * outside turns. Through the camera the same drags take hold of the picture, so the camera goes the other way.
 */
#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

/* In the widget's pixels. */
#define HANDLE_REACH 12.0
#define HANDLE_RADIUS 5.5

/* With Shift. */
#define DEGREES_STEP 15
#define PERCENT_STEP 5

/* After the four corners. */
enum
{
  INSIDE = 4,
  OUTSIDE
};

static AnimTime
time_of (PbCanvas *self)
{
  return anim_doc_time_of (pb_editor_get_doc (self->editor), pb_editor_get_cursor (self->editor).frame);
}

static AnimLens
previewed_lens (PbCanvas *self)
{
  return anim_camera_get_lens (anim_doc_get_layer (pb_editor_get_previewed_doc (self->editor),
                                                   pb_editor_get_cursor (self->editor).layer),
                               time_of (self));
}

static int
find_handle (PbCanvas *self, AnimPoint out_corners[4])
{
  AnimLens lens = previewed_lens (self);
  int turns = 0;

  pb_canvas_find_frame (self, &lens, 0, out_corners);

  /* In a small frame the corners give way to the inside. */
  double reach =
      fmin (HANDLE_REACH, hypot (out_corners[0].x - out_corners[2].x, out_corners[0].y - out_corners[2].y) / 3);

  for (int i = 0; i < 4; i++)
    {
      AnimPoint a = { out_corners[i].x - self->pointer.x, out_corners[i].y - self->pointer.y };
      AnimPoint b = { out_corners[(i + 1) % 4].x - self->pointer.x,
                      out_corners[(i + 1) % 4].y - self->pointer.y };

      if (hypot (a.x, a.y) < reach)
        return i;
      turns += a.x * b.y > a.y * b.x ? 1 : -1;
    }
  return ABS (turns) == 4 ? INSIDE : OUTSIDE;
}

/* Pressing a key's dot on the path goes to its frame. */
static void
begin (PbCanvas *self, GdkEvent *event)
{
  AnimPoint corners[4];

  pb_editor_set_playing (self->editor, FALSE);
  if (!pb_editor_looks_through (self->editor))
    pb_canvas_moving.begin (self, event);
  self->camera.handle = find_handle (self, corners);
}

/* On the paper as it lay before the drag, from the camera's middle. */
static AnimPoint
measure (PbCanvas *self, AnimPoint middle, AnimPoint on_widget)
{
  AnimViewport port = pb_canvas_get_viewport (self);
  AnimPoint point = anim_viewport_to_picture (&port, pb_canvas_widget_to_device (self, on_widget));
  AnimLens lens = anim_doc_get_lens (pb_editor_get_doc (self->editor), time_of (self));
  AnimMatrix view;

  if (pb_editor_looks_through (self->editor) && anim_lens_get_view (&lens, 0, &view)
      && anim_matrix_invert (&view, &view))
    anim_matrix_map (&view, point, &point);
  return (AnimPoint){ point.x - middle.x, point.y - middle.y };
}

static double
to_step (double value, double step)
{
  return round (value / step) * step;
}

/* By whole pixels, so that nothing is resampled. */
static AnimPoint
drag_inside (AnimPoint position, AnimPoint by, gboolean straight)
{
  if (!straight || fabs (by.x) > fabs (by.y))
    position.x = round (position.x + by.x);
  if (!straight || fabs (by.x) <= fabs (by.y))
    position.y = round (position.y + by.y);
  return position;
}

/* The way round is followed from the last preview, so that a drag can go on past half a turn. */
static double
drag_outside (PbCanvas *self, double degrees, AnimPoint from, AnimPoint to)
{
  double last = previewed_lens (self).turn * 180 / G_PI;

  return last + remainder (degrees + anim_view_measure_turn (from, to) - last, 360);
}

static void
move (PbCanvas *self, GdkEvent *event)
{
  AnimLayer *camera = pb_editor_get_camera (self->editor);

  if (!camera || !self->dragged)
    return;

  gboolean through = pb_editor_looks_through (self->editor);
  gboolean shift = (self->modifiers & GDK_SHIFT_MASK) != 0;
  AnimPoint position = anim_camera_get_lens (camera, time_of (self)).position;
  double zoom = anim_layer_evaluate (camera, ANIM_CAMERA_PARAM_ZOOM, time_of (self)).v[0];
  double degrees = anim_layer_evaluate (camera, ANIM_CAMERA_PARAM_ROTATION, time_of (self)).v[0];
  AnimPoint from = measure (self, position, through ? self->pointer : self->pressed_at);
  AnimPoint to = measure (self, position, through ? self->pressed_at : self->pointer);

  if (self->camera.handle == INSIDE)
    position = drag_inside (position, (AnimPoint){ to.x - from.x, to.y - from.y }, shift);
  else if (self->camera.handle == OUTSIDE)
    degrees = to_step (drag_outside (self, degrees, from, to), shift ? DEGREES_STEP : 0.1);
  else
    zoom =
        to_step (zoom * hypot (from.x, from.y) / fmax (hypot (to.x, to.y), 1e-3), shift ? PERCENT_STEP : 0.1);
  pb_canvas_preview (self, "set-camera", g_variant_new ("(dddd)", position.x, position.y, zoom, degrees));
}

static void
hover (PbCanvas *self)
{
  AnimPoint corners[4];
  int handle = find_handle (self, corners);
  const char *cursor = handle == INSIDE ? "move" : "grab";

  if (handle < INSIDE)
    cursor = (corners[handle].x > corners[handle ^ 2].x) == (corners[handle].y > corners[handle ^ 2].y)
                 ? "nwse-resize"
                 : "nesw-resize";
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursor);
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  AnimPoint corners[4];

  if (!pb_editor_get_camera (self->editor) || pb_editor_is_playing (self->editor))
    return;
  if (!pb_editor_looks_through (self->editor))
    pb_canvas_moving.draw (self, p);
  find_handle (self, corners);
  for (int i = 0; i < 4; i++)
    {
      pb_path_key (p, ANIM_SEGMENT_HOLD, corners[i].x, corners[i].y, HANDLE_RADIUS);
      cairo_set_source_rgb (p->cr, 1, 1, 1);
      cairo_fill_preserve (p->cr);
      pb_canvas_stroke_guide (p, 0);
    }
  if (self->gesture == &pb_canvas_aiming && self->dragged)
    {
      AnimLens lens = previewed_lens (self);
      g_autofree char *text = g_strdup_printf (_ ("%.0f, %.0f · %.1f%% · %.1f°"), lens.position.x,
                                               lens.position.y, lens.zoom * 100, lens.turn * 180 / G_PI);

      pb_paint_badge (p, text, self->pointer.x, self->pointer.y);
    }
}

const PbCanvasGesture pb_canvas_aiming = { "move",       "grabbing",    begin, move, pb_canvas_apply_preview,
                                           .draw = draw, .hover = hover };
