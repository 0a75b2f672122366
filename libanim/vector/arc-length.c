#include "vector/arc-length.h"

#define PIECES 8 /* of a segment, each measured by itself */
#define HALVINGS 40
#define SLACK 1e-7

typedef struct
{
  AnimPoint p[4];
} Cubic;

static Cubic
get_cubic (GArray *spline, guint index, int next)
{
  const AnimKnot *from = anim_spline_get (spline, index);
  const AnimKnot *to = anim_spline_get (spline, (guint) next);

  return (Cubic){ { from->at, from->out, to->in, to->at } };
}

/* The polar form, whose values are the control points of any part of the cubic. */
static AnimPoint
blossom (const Cubic *cubic, double a, double b, double c)
{
  AnimPoint q[3];

  for (int i = 0; i < 3; i++)
    q[i] = anim_point_between (cubic->p[i], cubic->p[i + 1], a);
  return anim_point_between (anim_point_between (q[0], q[1], b), anim_point_between (q[1], q[2], b), c);
}

static AnimPoint
get_velocity (const Cubic *cubic, double t)
{
  AnimPoint behind = blossom (cubic, t, t, 0);
  AnimPoint ahead = blossom (cubic, t, t, 1);

  return (AnimPoint){ 3 * (ahead.x - behind.x), 3 * (ahead.y - behind.y) };
}

/* Gauss and Legendre's rule of three points. */
static double
measure_piece (const Cubic *cubic, double from, double to)
{
  double sum = 0;

  for (int i = -1; i <= 1; i++)
    {
      AnimPoint v = get_velocity (cubic, (from + to) / 2 + i * sqrt (0.6) * (to - from) / 2);

      sum += sqrt (v.x * v.x + v.y * v.y) * (i == 0 ? 8 : 5);
    }
  return sum * (to - from) / 18;
}

static double
measure (const Cubic *cubic)
{
  double sum = 0;

  for (int i = 0; i < PIECES; i++)
    sum += measure_piece (cubic, (double) i / PIECES, (i + 1.0) / PIECES);
  return sum;
}

static double
find_parameter (const Cubic *cubic, double distance)
{
  for (int i = 0; i < PIECES && distance > 0; i++)
    {
      double start = (double) i / PIECES;
      double ends[] = { start, start + 1.0 / PIECES };
      double length = measure_piece (cubic, ends[0], ends[1]);

      for (int n = 0; distance < length && n < HALVINGS; n++)
        ends[measure_piece (cubic, start, (ends[0] + ends[1]) / 2) > distance] = (ends[0] + ends[1]) / 2;
      if (distance <= length || i + 1 == PIECES)
        return ends[1];
      distance -= length;
    }
  return 0;
}

double
anim_spline_get_length (GArray *spline)
{
  double length = 0;

  for (guint i = 0; i < spline->len; i++)
    if (anim_spline_find_next (spline, i) >= 0)
      {
        Cubic cubic = get_cubic (spline, i, anim_spline_find_next (spline, i));

        length += measure (&cubic);
      }
  return length;
}

AnimPoint
anim_spline_locate (GArray *spline, double distance, AnimPoint *out_direction)
{
  AnimPoint first = spline->len > 0 ? anim_spline_get (spline, 0)->at : (AnimPoint){ 0 };
  Cubic found = { { first, first, first, first } };
  double before = 0;
  double gone = 0;

  for (guint i = 0; i < spline->len && (gone == 0 || gone < distance); i++)
    {
      int next = anim_spline_find_next (spline, i);
      Cubic cubic = next < 0 ? found : get_cubic (spline, i, next);
      double length = next < 0 ? 0 : measure (&cubic);

      if (length <= SLACK)
        continue;
      found = cubic;
      before = gone;
      gone += length;
    }

  double t = find_parameter (&found, distance - before);

  *out_direction =
      get_velocity (&found, CLAMP (t, 1e-6, 1 - 1e-6)); /* a straight line starts and ends at rest */
  return blossom (&found, t, t, t);
}

static void
add_piece (GArray *part, const Cubic *cubic, double a, double b, gboolean may_join)
{
  const AnimKnot *last = part->len > 0 ? anim_spline_get (part, part->len - 1) : NULL;
  AnimPoint start = blossom (cubic, a, a, a);

  if (!may_join || !last || last->closes || hypot (last->at.x - start.x, last->at.y - start.y) > 1e-6)
    anim_spline_move_to (part, start);
  anim_spline_curve_to (part, blossom (cubic, a, a, b), blossom (cubic, a, b, b), blossom (cubic, b, b, b));
}

void
anim_spline_add_part (GArray *part, GArray *spline, double from, double to)
{
  double gone = 0;
  double run_start = 0;
  guint had = part->len;

  for (guint i = 0; i < spline->len && gone < to - SLACK && from < to - SLACK; i++)
    {
      const AnimKnot *knot = anim_spline_get (spline, i);
      int next = anim_spline_find_next (spline, i);

      run_start = knot->starts ? gone : run_start;
      if (next < 0)
        continue;

      Cubic cubic = get_cubic (spline, i, next);
      double length = measure (&cubic);

      if (gone + length > from + SLACK)
        add_piece (part, &cubic, find_parameter (&cubic, from - gone), find_parameter (&cubic, to - gone),
                   !knot->starts || part->len == had);
      gone += length;
      if (knot->closes && gone > run_start + SLACK && from <= run_start + SLACK && to >= gone - SLACK)
        anim_spline_close (part);
    }
}
