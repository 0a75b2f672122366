/* The brush and the eraser: takes the pen's samples to the picture, and shows where the brush is. */
#include "brushes/brush-outline.h"
#include "canvas/canvas-private.h"
#include "editor/tools.h"

/* The view may be turned or mirrored, so directions and lengths are found by mapping two points. */
static AnimPoint
direction_on_picture (PbCanvas *self, AnimPoint direction)
{
  AnimPoint from = pb_canvas_widget_to_picture (self, (AnimPoint){ 0, 0 });
  AnimPoint to = pb_canvas_widget_to_picture (self, direction);

  return (AnimPoint){ to.x - from.x, to.y - from.y };
}

static double
screen_pixel (PbCanvas *self)
{
  AnimPoint step = direction_on_picture (self, (AnimPoint){ 1, 0 });

  return hypot (step.x, step.y);
}

static AnimPenSample
to_picture (PbCanvas *self, AnimPenSample sample)
{
  AnimPoint point =
      pb_canvas_widget_to_picture (self, pb_canvas_surface_to_widget (self, (AnimPoint){ sample.x, sample.y }));
  AnimPoint tilt = direction_on_picture (self, (AnimPoint){ sample.tilt_x, sample.tilt_y });
  double unit = screen_pixel (self);

  return (AnimPenSample){ point.x, point.y, sample.pressure, sample.time, tilt.x / unit, tilt.y / unit };
}

static AnimBrush
current_brush (PbCanvas *self)
{
  GSettings *settings = pb_editor_get_settings (self->editor);

  return pb_tool_get_brush (pb_tool_get (settings, self->eraser_end), settings, screen_pixel (self));
}

/* Whether a line with Shift starts at the press or at the last stroke's end is known only once the pen has
 * moved or lifted, so its stroke waits until then. */
static void
pen_down (PbCanvas *self, GdkEvent *event)
{
  PbPenState *pen = &self->pen;

  pen->brush = current_brush (self);
  pen->brush.straight = (gdk_event_get_modifier_state (event) & GDK_SHIFT_MASK) != 0;
  pen->joins = pen->brush.straight && pen->has_drawn;
  pen->joint = pen->latest;
  pen->first = pen->latest =
      to_picture (self, pb_pen_reader_begin (&pen->reader, event, pb_editor_get_settings (self->editor)));
  pen->brush.coarse = !pen->reader.has_pressure;
  pen->pulled = (AnimPoint){ pen->first.x, pen->first.y };
  pen->hardest = pen->first.pressure;
  pen->has_drawn = TRUE;
  if (!pen->joins)
    pb_editor_pen_down (self->editor, &pen->brush, pen->first);
}

static AnimPenSample
snap_angle (AnimPenSample from, AnimPenSample to)
{
  double angle = round (atan2 (to.y - from.y, to.x - from.x) / PB_ANGLE_STEP) * PB_ANGLE_STEP;
  AnimPoint step = anim_point_turn ((AnimPoint){ anim_pen_distance (from, to), 0 }, angle);

  to.x = from.x + step.x;
  to.y = from.y + step.y;
  return to;
}

static void
start_waiting_line (PbCanvas *self, AnimPenSample from)
{
  from.pressure = self->pen.hardest;
  self->pen.joins = FALSE;
  pb_editor_pen_down (self->editor, &self->pen.brush, from);
}

static void
draw_motion (PbCanvas *self, GdkEvent *event)
{
  PbPenState *pen = &self->pen;
  g_autoptr (GArray) read = pb_pen_reader_read (&pen->reader, event);
  AnimPenSample *samples = (AnimPenSample *) read->data;

  for (guint i = 0; i < read->len; i++)
    {
      samples[i] = to_picture (self, samples[i]);
      if (pen->brush.straight && gdk_event_get_modifier_state (event) & GDK_CONTROL_MASK)
        samples[i] = snap_angle (pen->first, samples[i]);
      pen->latest = samples[i];
      pen->hardest = MAX (pen->hardest, samples[i].pressure);
      pen->pulled = anim_pen_pull (pen->pulled, samples[i], pen->brush.straight ? 0 : pen->brush.string);
    }
  if (pen->joins && self->dragged)
    start_waiting_line (self, pen->first);
  if (!pen->joins && read->len > 0)
    pb_editor_pen_move (self->editor, samples, read->len);
}

static void
pen_up (PbCanvas *self)
{
  if (self->pen.joins)
    {
      start_waiting_line (self, self->pen.joint);
      pb_editor_pen_move (self->editor, &self->pen.latest, 1);
    }
  pb_editor_pen_up (self->editor);
}

static void
snapshot_nib (PbCanvas *self, GtkSnapshot *snapshot, AnimNib nib)
{
  AnimPoint ends[] = { { nib.radius, 0 }, { 0, nib.radius * (1 - nib.flatness) } };

  for (gsize i = 0; i < G_N_ELEMENTS (ends); i++)
    {
      AnimPoint end = anim_point_turn (ends[i], nib.turn);

      ends[i] = pb_canvas_picture_to_widget (self, (AnimPoint){ nib.centre.x + end.x, nib.centre.y + end.y });
    }
  pb_snapshot_outline (snapshot, GTK_WIDGET (self), pb_canvas_picture_to_widget (self, nib.centre), ends,
                       nib.square);
}

static void
snapshot_brush (PbCanvas *self, GtkSnapshot *snapshot)
{
  const PbPenState *pen = &self->pen;
  gboolean down = self->gesture == &pb_canvas_painting;
  AnimBrush brush = down ? pen->brush : current_brush (self);
  AnimPoint at = down ? pen->pulled : pb_canvas_widget_to_picture (self, self->pointer);

  if (!self->hovering)
    return;
  snapshot_nib (self, snapshot,
                anim_brush_get_nib (&brush, (AnimPenSample){ at.x, at.y, 1, 0, down ? pen->latest.tilt_x : 0,
                                                             down ? pen->latest.tilt_y : 0 }));
  if (down && brush.string > 0 && !brush.straight)
    pb_snapshot_string (snapshot, GTK_WIDGET (self), pb_canvas_picture_to_widget (self, at), self->pointer,
                        brush.string / screen_pixel (self));
}

typedef struct
{
  PbCanvas *canvas;
  GtkSnapshot *snapshot;
  cairo_t *cr; /* once there is something to draw */
} Sketch;

static void
sketch_stroke (const AnimBrush *brush, GArray *samples, gpointer data)
{
  Sketch *sketch = data;
  GtkWidget *widget = GTK_WIDGET (sketch->canvas);
  AnimColour colour = brush->erases ? (AnimColour){ 0.6, 0.6, 0.6 } : brush->colour;

  if (!sketch->cr)
    sketch->cr = gtk_snapshot_append_cairo (sketch->snapshot,
                                            &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                                 (float) gtk_widget_get_height (widget)));
  for (guint i = 0; i < samples->len; i++)
    {
      AnimPenSample sample = g_array_index (samples, AnimPenSample, i);
      AnimPoint point = pb_canvas_picture_to_widget (sketch->canvas, (AnimPoint){ sample.x, sample.y });

      if (i == 0)
        cairo_move_to (sketch->cr, point.x, point.y);
      if (!brush->straight || i + 1 == samples->len)
        cairo_line_to (sketch->cr, point.x, point.y);
    }
  cairo_set_source_rgba (sketch->cr, colour.r, colour.g, colour.b, 0.5);
  cairo_set_line_width (sketch->cr, fmax (brush->size / screen_pixel (sketch->canvas), 1.5));
  cairo_set_line_cap (sketch->cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (sketch->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (sketch->cr);
}

void
pb_canvas_snapshot_waiting (PbCanvas *self, GtkSnapshot *snapshot)
{
  Sketch sketch = { self, snapshot };

  pb_editor_list_waiting_strokes (self->editor, sketch_stroke, &sketch);
  g_clear_pointer (&sketch.cr, cairo_destroy);
}

const PbCanvasGesture pb_canvas_painting = { "crosshair", "crosshair", pen_down,
                                             draw_motion, pen_up,      snapshot_brush };
