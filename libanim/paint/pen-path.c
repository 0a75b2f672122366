#include "paint/pen-path.h"

#include <math.h>

/* In pixels. */
#define FLATNESS 0.03
#define PRESSURE_SMOOTHING 3.0

#define MAX_PIECES 256

void
anim_pen_path_init (AnimPenPath *path, double smoothing, double string, double spacing)
{
  *path = (AnimPenPath){ smoothing, string, spacing };
}

AnimPenSample
anim_pen_between (AnimPenSample a, AnimPenSample b, double part)
{
  return (AnimPenSample){ a.x + (b.x - a.x) * part,
                          a.y + (b.y - a.y) * part,
                          a.pressure + (b.pressure - a.pressure) * part,
                          a.time + (b.time - a.time) * part,
                          a.tilt_x + (b.tilt_x - a.tilt_x) * part,
                          a.tilt_y + (b.tilt_y - a.tilt_y) * part };
}

AnimPoint
anim_pen_pull (AnimPoint brush, AnimPenSample pen, double string)
{
  double length = hypot (brush.x - pen.x, brush.y - pen.y);

  if (length <= string)
    return brush;
  return (AnimPoint){ pen.x + (brush.x - pen.x) * string / length,
                      pen.y + (brush.y - pen.y) * string / length };
}

/* The curve's direction at b, as a vector of length up to 1. It follows the circle through the three points, so
 * that a quick arc with few samples stays round, and shrinks to nothing at a sharp turn, so that corners stay
 * corners and never overshoot. */
static AnimPenSample
direction_at (AnimPenSample a, AnimPenSample b, AnimPenSample c)
{
  double before = MAX (anim_pen_distance (a, b), 1e-9);
  double after = MAX (anim_pen_distance (b, c), 1e-9);
  double x = (b.x - a.x) / before * after + (c.x - b.x) / after * before;
  double y = (b.y - a.y) / before * after + (c.y - b.y) / after * before;
  double straightness = ((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y)) / (before * after);
  double scale = CLAMP ((straightness - 0.1) / 0.4, 0, 1) / MAX (hypot (x, y), 1e-9);

  return (AnimPenSample){ x * scale, y * scale, 0 };
}

/* The direction at the other end of an arc from a to b. */
static AnimPenSample
mirror (AnimPenSample direction, AnimPenSample a, AnimPenSample b)
{
  double dx = b.x - a.x;
  double dy = b.y - a.y;
  double twice = 2 * (direction.x * dx + direction.y * dy) / MAX (dx * dx + dy * dy, 1e-18);

  return (AnimPenSample){ twice * dx - direction.x, twice * dy - direction.y };
}

/* A cubic Hermite curve from knots[1] to knots[2]. */
static void
draw_span (const AnimPenPath *path, AnimPenSample next, AnimPathFunc func, gpointer data)
{
  AnimPenSample a = path->knots[1];
  AnimPenSample b = path->knots[2];
  AnimPenSample leaving = direction_at (path->knots[0], a, b);
  AnimPenSample arriving = direction_at (a, b, next);

  /* The line's two ends carry on the bend beside them. */
  if (anim_pen_distance (path->knots[0], a) == 0)
    leaving = mirror (arriving, a, b);
  if (anim_pen_distance (b, next) == 0)
    arriving = mirror (leaving, a, b);

  double length = anim_pen_distance (a, b);
  double bend = hypot (leaving.x * length - (b.x - a.x), leaving.y * length - (b.y - a.y))
                + hypot (arriving.x * length - (b.x - a.x), arriving.y * length - (b.y - a.y));
  int pieces = (int) CLAMP (ceil (sqrt (bend / (2 * FLATNESS))), 1, MAX_PIECES);
  AnimPenSample from = a;

  for (int i = 1; i <= pieces; i++)
    {
      double t = (double) i / pieces;
      double along = t * t * (3 - 2 * t);
      double out = t * (1 - t) * (1 - t) * length;
      double in = t * t * (t - 1) * length;
      AnimPenSample place = {
        a.x + (b.x - a.x) * along + leaving.x * out + arriving.x * in,
        a.y + (b.y - a.y) * along + leaving.y * out + arriving.y * in,
      };
      /* By distance, not by t, which runs unevenly into a corner. */
      AnimPenSample to =
          anim_pen_between (a, b, length > 0 ? MIN (anim_pen_distance (a, place) / length, 1) : 1);

      to.x = place.x;
      to.y = place.y;
      func (from, to, data);
      from = to;
    }
}

static void
add_knot (AnimPenPath *path, AnimPenSample knot, AnimPathFunc func, gpointer data)
{
  if (path->n_knots >= 2)
    draw_span (path, knot, func, data);
  path->knots[0] = path->knots[1];
  path->knots[1] = path->knots[2];
  path->knots[2] = knot;
  path->n_knots++;
}

/* How much of the way to the pen a follower goes when the pen moves so far. Steadying by distance rather than
 * time calms slow, shaky lines and leaves quick ones alone, whatever the tablet's rate. */
static double
catch_up (double moved, double smoothing)
{
  return smoothing > 0 ? 1 - exp (-moved / smoothing) : 1;
}

/* sample is at the brush's end of the string. */
static void
steady (AnimPenPath *path, AnimPenSample sample, AnimPathFunc func, gpointer data)
{
  double moved = anim_pen_distance (path->pulled, sample);
  AnimPenSample place = anim_pen_between (path->steadied, sample, catch_up (moved, path->smoothing));
  AnimPenSample *steadied = &path->steadied;

  path->pulled = sample;
  /* Pressure and tilt follow even a pen that stands still. */
  *steadied = anim_pen_between (*steadied, sample, catch_up (MAX (moved, 1), PRESSURE_SMOOTHING));
  steadied->x = place.x;
  steadied->y = place.y;
  steadied->time = sample.time;
  if (anim_pen_distance (path->knots[2], *steadied) >= path->spacing)
    add_knot (path, *steadied, func, data);
  else
    path->knots[2].pressure = MAX (path->knots[2].pressure, steadied->pressure);
}

void
anim_pen_path_add (AnimPenPath *path, AnimPenSample sample, AnimPathFunc func, gpointer data)
{
  path->pen = sample;
  if (path->n_knots == 0)
    {
      path->pulled = path->steadied = path->knots[0] = path->knots[1] = path->knots[2] = sample;
      path->n_knots = 1;
      return;
    }

  AnimPoint brush = anim_pen_pull ((AnimPoint){ path->pulled.x, path->pulled.y }, sample, path->string);

  sample.x = brush.x;
  sample.y = brush.y;
  steady (path, sample, func, data);
}

void
anim_pen_path_finish (AnimPenPath *path, gboolean lifted, AnimPathFunc func, gpointer data)
{
  AnimPenSample end = lifted ? path->pen : path->pulled;

  if (path->n_knots == 0)
    return;

  double lag = anim_pen_distance (path->knots[2], end);

  /* A short last span would put a kink in a long one. */
  if (lag < anim_pen_distance (path->knots[1], path->knots[2]) / 4)
    {
      path->knots[2].x = end.x;
      path->knots[2].y = end.y;
    }
  else if (lag > 0.01)
    add_knot (path, end, func, data);
  if (path->n_knots == 1)
    path->knots[1] = path->knots[2];
  draw_span (path, path->knots[2], func, data);
}
