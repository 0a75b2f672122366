#include "brushes/pen-reader.h"

#include "editor/tools.h"

/* NAN for the motion that GTK makes up when widgets move: it has no axes, and 4.8's gdk_event_get_axis crashes
 * on it. */
static double
axis_of (GdkEvent *event, GdkAxisUse axis)
{
  double *axes = NULL;
  guint n_axes = 0;

  return gdk_event_get_axes (event, &axes, &n_axes) && axes && n_axes > axis ? axes[axis] : NAN;
}

/* A mouse claims to have a pressure axis too, stuck at 0. Under X11 a pen may come with no tool, or with one
 * that lists no axes, so any pointer is believed that presses its button with some pressure. */
static gboolean
presses_with_pressure (GdkEvent *press)
{
  GdkDeviceTool *tool = gdk_event_get_device_tool (press);

  return (tool && gdk_device_tool_get_axes (tool) & GDK_AXIS_FLAG_PRESSURE)
         || axis_of (press, GDK_AXIS_PRESSURE) > 0;
}

static double
tilt_from (double axis)
{
  return isfinite (axis) ? CLAMP (axis, -1, 1) : 0;
}

/* The clock wraps round. A stroke starts at 1, since 0 means that the time is unknown. */
static double
seconds_at (const PbPenReader *reader, guint32 time)
{
  return 1 + (gint32) (time - reader->began) / 1000.0;
}

static AnimPenSample
sample_of (const PbPenReader *reader, GdkEvent *event)
{
  AnimPenSample sample = { .pressure = 1, .time = seconds_at (reader, gdk_event_get_time (event)) };

  gdk_event_get_position (event, &sample.x, &sample.y);
  if (reader->has_pressure)
    {
      sample.pressure = axis_of (event, GDK_AXIS_PRESSURE);
      sample.tilt_x = tilt_from (axis_of (event, GDK_AXIS_XTILT));
      sample.tilt_y = tilt_from (axis_of (event, GDK_AXIS_YTILT));
    }
  return sample;
}

static AnimPenSample
through_curve (const PbPenReader *reader, AnimPenSample sample)
{
  if (reader->has_pressure)
    sample.pressure = anim_pressure_curve_apply (&reader->curve, sample.pressure);
  return sample;
}

AnimPenSample
pb_pen_reader_begin (PbPenReader *reader, GdkEvent *press, GSettings *settings)
{
  *reader = (PbPenReader){ pb_settings_get_pressure_curve (settings), presses_with_pressure (press),
                           .began = gdk_event_get_time (press) };
  reader->last = sample_of (reader, press);
  if (isnan (reader->last.pressure))
    reader->last.pressure = 0;
  return through_curve (reader, reader->last);
}

/* GTK merges a frame's motion into one event, and keeps the rest in its history. */
GArray *
pb_pen_reader_read (PbPenReader *reader, GdkEvent *motion)
{
  const GdkAxisFlags position = GDK_AXIS_FLAG_X | GDK_AXIS_FLAG_Y;
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (AnimPenSample));
  guint n_merged = 0;
  g_autofree GdkTimeCoord *merged =
      gdk_event_get_event_type (motion) == GDK_MOTION_NOTIFY ? gdk_event_get_history (motion, &n_merged) : NULL;
  AnimPenSample last = sample_of (reader, motion);

  /* Made-up motion has no time, and is where the pointer is now: ahead of events that are still to come. */
  if (isnan (last.pressure) || gdk_event_get_time (motion) == GDK_CURRENT_TIME)
    return samples;
  for (guint i = 0; i < n_merged; i++)
    {
      const double *axes = merged[i].axes;
      AnimPenSample sample = anim_pen_between (reader->last, last, (i + 1.0) / (n_merged + 1));

      if ((merged[i].flags & position) != position)
        continue;
      /* The history keeps pressure only for a pen that is reported as a tool, and under X11 does not flag it.
       */
      if (reader->has_pressure && (merged[i].flags & GDK_AXIS_FLAG_PRESSURE || axes[GDK_AXIS_PRESSURE] > 0))
        sample.pressure = axes[GDK_AXIS_PRESSURE];
      if (merged[i].time != GDK_CURRENT_TIME)
        sample.time = seconds_at (reader, merged[i].time);
      sample.x = axes[GDK_AXIS_X];
      sample.y = axes[GDK_AXIS_Y];
      sample = through_curve (reader, sample);
      g_array_append_val (samples, sample);
    }
  reader->last = last;
  last = through_curve (reader, last);
  return g_array_append_val (samples, last);
}
