/* The brush and the eraser: turns the toolkit's events into pen samples. */
#include "canvas/canvas-private.h"
#include "editor/tools.h"

static AnimPenSample
sample_at (PbCanvas *self, double x, double y, double pressure)
{
  AnimPoint point = pb_canvas_surface_to_widget (self, (AnimPoint){ x, y });

  return (AnimPenSample){ point.x, point.y, pressure };
}

static AnimPenSample
to_picture (PbCanvas *self, AnimPenSample sample)
{
  AnimPoint point = pb_canvas_widget_to_picture (self, (AnimPoint){ sample.x, sample.y });

  return (AnimPenSample){ point.x, point.y, sample.pressure };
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

static AnimPenSample
sample_of (PbCanvas *self, GdkEvent *event)
{
  double x = 0;
  double y = 0;

  gdk_event_get_position (event, &x, &y);
  return sample_at (self, x, y, self->pen.has_pressure ? pressure_of (event) : 1);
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
      double pressure = self->pen.pressure + (last.pressure - self->pen.pressure) * (i + 1) / (n_merged + 1);

      if (self->pen.has_pressure && (merged[i].flags & GDK_AXIS_FLAG_PRESSURE || axes[GDK_AXIS_PRESSURE] > 0))
        pressure = axes[GDK_AXIS_PRESSURE];
      if ((merged[i].flags & position) == position)
        samples[count++] = sample_at (self, axes[GDK_AXIS_X], axes[GDK_AXIS_Y], pressure);
    }
  self->pen.pressure = last.pressure;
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

  self->pen.has_pressure = presses_with_pressure (event);

  AnimPenSample sample = sample_of (self, event);

  self->pen.pressure = sample.pressure;
  pb_editor_pen_down (self->editor, &brush, to_picture (self, sample));
}

static void
pen_up (PbCanvas *self)
{
  pb_editor_pen_up (self->editor);
}

static void
snapshot_ring (GtkSnapshot *snapshot, AnimPoint centre, double radius, GdkRGBA colour)
{
  float size = (float) (2 * radius);
  GskRoundedRect ring;

  gsk_rounded_rect_init_from_rect (
      &ring, &GRAPHENE_RECT_INIT ((float) (centre.x - radius), (float) (centre.y - radius), size, size),
      size / 2);
  gtk_snapshot_append_border (snapshot, &ring, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ colour, colour, colour, colour });
}

/* Dark inside light, so that it shows on any picture. */
static void
snapshot_brush_outline (PbCanvas *self, GtkSnapshot *snapshot)
{
  GSettings *settings = pb_editor_get_settings (self->editor);
  double radius = pb_tool_get_brush (pb_tool_get (settings, self->eraser_end), settings, 1).size / 2
                  * self->zoom / gtk_widget_get_scale_factor (GTK_WIDGET (self));

  if (!self->hovering || radius < 3 || radius > 2000)
    return;
  snapshot_ring (snapshot, self->pointer, radius + 1.5, (GdkRGBA){ 1, 1, 1, 0.6F });
  snapshot_ring (snapshot, self->pointer, radius + 0.5, (GdkRGBA){ 0, 0, 0, 0.6F });
}

const PbCanvasGesture pb_canvas_painting = { "crosshair", "crosshair", pen_down,
                                             draw_motion, pen_up,      snapshot_brush_outline };
