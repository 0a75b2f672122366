#include "paint/line.h"

/* A pen has landed once it has been down this many seconds and has gone this many screen pixels. */
#define LANDING_TIME 0.02
#define LANDING_DISTANCE 4.0

/* A full taper is this many pixels long, times the root of the brush's size. */
#define TAPER_LENGTH 40.0
#define LONGEST_TAPER 120.0
#define TAPER_STEPS 8

void
anim_line_init (AnimLine *line, const AnimBrush *brush)
{
  /* A wide brush hides detail that a thin one would show, and each of its pieces costs more. */
  double spacing = MAX (MIN (anim_brush_get_screen_pixel (brush), 1) / 2, brush->size / 20);

  *line = (AnimLine){ *brush, brush->exact ? NULL : g_array_new (FALSE, FALSE, sizeof (AnimPenSample)),
                      .held = g_array_new (FALSE, FALSE, sizeof (AnimLinePoint)) };
  anim_pen_path_init (&line->path, brush->smoothing, brush->string, spacing);
}

void
anim_line_clear (AnimLine *line)
{
  g_clear_pointer (&line->landing, g_array_unref);
  g_clear_pointer (&line->held, g_array_unref);
}

static AnimLinePoint
last_held (const AnimLine *line)
{
  return g_array_index (line->held, AnimLinePoint, line->held->len - 1);
}

static void
hold (AnimPenSample from, AnimPenSample to, gpointer data)
{
  AnimLine *line = data;

  if (line->held->len == 0)
    g_array_append_vals (line->held, &(AnimLinePoint){ from, 0, 1 }, 1);
  g_array_append_vals (line->held,
                       &(AnimLinePoint){ to, last_held (line).along + anim_pen_distance (from, to), 1 }, 1);
}

static double
taper_length (const AnimBrush *brush)
{
  return MIN (brush->taper * TAPER_LENGTH * sqrt (brush->size), LONGEST_TAPER);
}

typedef struct
{
  double length; /* of each end */
  double end;    /* of the line */
  double tip;    /* the share left at the very end */
} Taper;

/* A short line keeps its middle third, so a dot is not tapered at all. */
static Taper
taper_new (const AnimLine *line, gboolean lifted)
{
  double end = last_held (line).along;

  return (Taper){ MIN (taper_length (&line->brush), end / 3), lifted ? end : INFINITY,
                  1 / (1 + 32 * line->brush.taper * line->brush.taper) };
}

static AnimLinePoint
tapered (const Taper *taper, AnimLinePoint a, AnimLinePoint b, double part)
{
  double along = a.along + (b.along - a.along) * part;
  double left = 1 - CLAMP (MIN (along, taper->end - along) / taper->length, 0, 1);

  return (AnimLinePoint){ anim_pen_between (a.pen, b.pen, part), along, 1 - (1 - taper->tip) * left * left };
}

static void
hand_on (const Taper *taper, AnimLinePoint a, AnimLinePoint b, AnimLineFunc func, gpointer data)
{
  if (taper->length < 1e-3 || (a.along >= taper->length && b.along <= taper->end - taper->length))
    {
      func (data, a, b);
      return;
    }

  int steps = (int) MAX (ceil ((b.along - a.along) / taper->length * TAPER_STEPS), 1);

  for (int i = 0; i < steps; i++)
    func (data, tapered (taper, a, b, (double) i / steps), tapered (taper, a, b, (i + 1.0) / steps));
}

/* Of what is held, as far along as limit. */
static void
release (AnimLine *line, double limit, gboolean lifted, AnimLineFunc func, gpointer data)
{
  const AnimLinePoint *points = (const AnimLinePoint *) line->held->data;
  Taper taper = taper_new (line, lifted);
  guint done = 0;

  for (; done + 1 < line->held->len && points[done + 1].along <= limit; done++)
    hand_on (&taper, points[done], points[done + 1], func, data);
  g_array_remove_range (line->held, 0, done);
}

static void
follow (AnimLine *line, const GArray *samples, double least_pressure, double most_pressure)
{
  for (guint i = 0; i < samples->len; i++)
    {
      AnimPenSample sample = g_array_index (samples, AnimPenSample, i);

      sample.pressure = CLAMP (sample.pressure, least_pressure, most_pressure);
      anim_pen_path_add (&line->path, sample, hold, line);
    }
}

static gboolean
has_left_first_spot (const AnimLine *line, AnimPenSample sample)
{
  return anim_pen_distance (g_array_index (line->landing, AnimPenSample, 0), sample)
         >= LANDING_DISTANCE * anim_brush_get_screen_pixel (&line->brush);
}

/* A dot is as strong as the pen has pressed, though it ends with no pressure at all. 0 if it is no tap. */
static double
pressure_of_tap (const AnimLine *line)
{
  double hardest = 0;

  for (guint i = 0; i < line->landing->len; i++)
    {
      AnimPenSample sample = g_array_index (line->landing, AnimPenSample, i);

      if (has_left_first_spot (line, sample))
        return 0;
      hardest = MAX (hardest, sample.pressure);
    }
  return hardest;
}

/* A pen strikes the tablet harder than it goes on to draw, which would start the line with a blob. So no sample
 * of the landing may press more than the first one after it.  */
static void
land (AnimLine *line, AnimPenSample sample)
{
  g_array_append_val (line->landing, sample);

  AnimPenSample first = g_array_index (line->landing, AnimPenSample, 0);
  gboolean timed = first.time != 0 || sample.time != 0;

  if (!has_left_first_spot (line, sample) || (timed && fabs (sample.time - first.time) < LANDING_TIME))
    return;
  follow (line, line->landing, 0, timed ? sample.pressure : 1);
  g_clear_pointer (&line->landing, g_array_unref);
}

void
anim_line_add (AnimLine *line, AnimPenSample sample, AnimLineFunc func, gpointer data)
{
  double taper = taper_length (&line->brush);

  if (line->brush.exact)
    hold (line->held->len > 0 ? last_held (line).pen : sample, sample, line);
  else if (line->landing)
    land (line, sample);
  else
    anim_pen_path_add (&line->path, sample, hold, line);
  if (line->held->len > 0 && last_held (line).along >= 3 * taper)
    release (line, last_held (line).along - taper, FALSE, func, data);
}

void
anim_line_trace_rest (const AnimLine *line, gboolean lifted, AnimLineFunc func, gpointer data)
{
  g_auto (AnimLine) rest = { line->brush, NULL, line->path, g_array_copy (line->held) };

  if (line->landing)
    follow (&rest, line->landing, pressure_of_tap (line), 1);
  anim_pen_path_finish (&rest.path, lifted, hold, &rest);
  if (rest.held->len > 0)
    release (&rest, INFINITY, lifted, func, data);
}
