#include "vector/spline.h"

/* How far along its tangents the handles of a quarter circle reach: 4 (√2 - 1) / 3. */
#define QUARTER_REACH 0.5522847498307936

GArray *
anim_spline_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (AnimKnot));
}

static AnimKnot *
get_last (GArray *spline)
{
  return anim_spline_get (spline, spline->len - 1);
}

static guint
find_start (GArray *spline, guint index)
{
  while (index > 0 && !anim_spline_get (spline, index)->starts)
    index--;
  return index;
}

void
anim_spline_move_to (GArray *spline, AnimPoint to)
{
  g_array_append_vals (spline, &(AnimKnot){ to, to, to, TRUE }, 1);
}

void
anim_spline_line_to (GArray *spline, AnimPoint to)
{
  if (get_last (spline)->closes)
    anim_spline_move_to (spline, anim_spline_get (spline, find_start (spline, spline->len - 1))->at);
  g_array_append_vals (spline, &(AnimKnot){ to, to, to }, 1);
}

void
anim_spline_curve_to (GArray *spline, AnimPoint out, AnimPoint in, AnimPoint to)
{
  anim_spline_line_to (spline, to);
  get_last (spline)[-1].out = out;
  get_last (spline)->in = in;
}

void
anim_spline_close (GArray *spline)
{
  AnimKnot *last = get_last (spline);

  if (last->closes)
    return;

  AnimKnot *first = anim_spline_get (spline, find_start (spline, spline->len - 1));

  if (first != last && anim_points_coincide (first->at, last->at))
    {
      first->in = last->in;
      g_array_set_size (spline, spline->len - 1);
    }
  get_last (spline)->closes = TRUE;
}

void
anim_spline_add_box (GArray *spline, AnimBox box, AnimPoint corner)
{
  const AnimPoint corners[] = { { box.high.x, box.low.y }, box.high, { box.low.x, box.high.y }, box.low };
  static const AnimPoint headings[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  AnimPoint size = anim_box_get_size (box);
  gboolean rounded = corner.x > 0 && corner.y > 0;
  int first = rounded && corner.x >= size.x / 2 && corner.y >= size.y / 2;

  corner = rounded ? (AnimPoint){ fmin (corner.x, size.x / 2), fmin (corner.y, size.y / 2) } : (AnimPoint){ 0 };
  anim_spline_move_to (spline, first ? (AnimPoint){ box.high.x, box.low.y + corner.y }
                                     : (AnimPoint){ box.low.x + corner.x, box.low.y });
  for (int i = first; i < first + 4; i++)
    {
      AnimPoint at = corners[i % 4];
      AnimPoint from = { at.x - headings[i % 4].x * corner.x, at.y - headings[i % 4].y * corner.y };
      AnimPoint to = { at.x + headings[(i + 1) % 4].x * corner.x, at.y + headings[(i + 1) % 4].y * corner.y };

      if (!anim_points_coincide (from, get_last (spline)->at))
        anim_spline_line_to (spline, from);
      if (rounded)
        anim_spline_curve_to (spline, anim_point_between (from, at, QUARTER_REACH),
                              anim_point_between (to, at, QUARTER_REACH), to);
    }
  anim_spline_close (spline);
}

static AnimKnot
map_knot (AnimKnot knot, cairo_matrix_t matrix)
{
  return (AnimKnot){ anim_affine_map (matrix, knot.at), anim_affine_map (matrix, knot.in),
                     anim_affine_map (matrix, knot.out), knot.starts, knot.closes };
}

void
anim_spline_add_spline (GArray *spline, GArray *other, cairo_matrix_t matrix)
{
  for (guint i = 0; i < other->len; i++)
    {
      AnimKnot knot = map_knot (*anim_spline_get (other, i), matrix);

      g_array_append_val (spline, knot);
    }
}

int
anim_spline_find_next (GArray *spline, guint index)
{
  if (anim_spline_get (spline, index)->closes)
    return (int) find_start (spline, index);
  return index + 1 < spline->len && !anim_spline_get (spline, index + 1)->starts ? (int) index + 1 : -1;
}

static gboolean
is_straight (const AnimKnot *from, const AnimKnot *to)
{
  return anim_points_coincide (from->at, from->out) && anim_points_coincide (to->in, to->at);
}

/* De Casteljau's construction. */
static AnimKnot
find_knot_between (const AnimKnot *from, const AnimKnot *to, double part)
{
  AnimPoint middle = anim_point_between (from->out, to->in, part);
  AnimPoint in = anim_point_between (anim_point_between (from->at, from->out, part), middle, part);
  AnimPoint out = anim_point_between (middle, anim_point_between (to->in, to->at, part), part);

  if (is_straight (from, to))
    in = out = middle;
  return (AnimKnot){ anim_point_between (in, out, part), in, out };
}

AnimPoint
anim_segment_get_point (const AnimKnot *from, const AnimKnot *to, double part)
{
  return find_knot_between (from, to, part).at;
}

void
anim_spline_split (GArray *spline, guint index, double part)
{
  AnimKnot *from = anim_spline_get (spline, index);
  AnimKnot *to = anim_spline_get (spline, (guint) anim_spline_find_next (spline, index));
  AnimKnot knot = find_knot_between (from, to, part);

  knot.closes = from->closes;
  from->closes = FALSE;
  from->out = anim_point_between (from->at, from->out, part);
  to->in = anim_point_between (to->in, to->at, part);
  g_array_insert_val (spline, index + 1, knot);
}

void
anim_spline_remove (GArray *spline, guint index)
{
  AnimKnot *knot = anim_spline_get (spline, index);

  if (knot->starts && index + 1 < spline->len)
    knot[1].starts = TRUE;
  if (knot->closes && !knot->starts)
    knot[-1].closes = TRUE;
  g_array_remove_index (spline, index);
}

/* Adds the points where one coordinate of a segment, with those control values, turns round. */
static AnimBox
add_turns (AnimBox box, const AnimKnot *from, const AnimKnot *to, const double *v)
{
  double a = v[3] - 3 * v[2] + 3 * v[1] - v[0];
  double b = 2 * (v[2] - 2 * v[1] + v[0]);
  double c = v[1] - v[0];
  double q = -(b + copysign (sqrt (b * b - 4 * a * c), b)) / 2;
  const double parts[] = { q / a, c / q };

  for (int i = 0; i < 2; i++)
    if (parts[i] > 0 && parts[i] < 1)
      {
        AnimPoint point = anim_segment_get_point (from, to, parts[i]);

        box = anim_box_unite (box, (AnimBox){ point, point });
      }
  return box;
}

AnimBox
anim_spline_measure (GArray *spline, cairo_matrix_t matrix)
{
  AnimBox box = ANIM_EMPTY_BOX;

  for (guint i = 0; i < spline->len; i++)
    {
      AnimKnot from = map_knot (*anim_spline_get (spline, i), matrix);
      int next = anim_spline_find_next (spline, i);

      box = anim_box_unite (box, (AnimBox){ from.at, from.at });
      if (next < 0)
        continue;

      AnimKnot to = map_knot (*anim_spline_get (spline, (guint) next), matrix);

      box = add_turns (box, &from, &to, (double[]){ from.at.x, from.out.x, to.in.x, to.at.x });
      box = add_turns (box, &from, &to, (double[]){ from.at.y, from.out.y, to.in.y, to.at.y });
    }
  return box;
}

/* Cairo's coordinates wrap round at 2²³ pixels. */
static AnimPoint
keep_near (AnimPoint point)
{
  const double far = 1 << 22;

  return (AnimPoint){ fmax (fmin (point.x, far), -far), fmax (fmin (point.y, far), -far) };
}

void
anim_spline_trace (GArray *spline, cairo_t *cr)
{
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);
  cairo_identity_matrix (cr);
  cairo_new_path (cr);
  for (guint i = 0; i < spline->len; i++)
    {
      const AnimKnot *from = anim_spline_get (spline, i);
      int next = anim_spline_find_next (spline, i);
      const AnimKnot *to = next < 0 ? from : anim_spline_get (spline, (guint) next);
      AnimPoint p[] = { from->at, from->out, to->in, to->at };

      for (gsize n = 0; n < G_N_ELEMENTS (p); n++)
        p[n] = keep_near (anim_affine_map (matrix, p[n]));
      if (from->starts)
        cairo_move_to (cr, p[0].x, p[0].y);
      if (next >= 0 && !is_straight (from, to))
        cairo_curve_to (cr, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
      else if (next >= 0 && !from->closes)
        cairo_line_to (cr, p[3].x, p[3].y);
      if (from->closes)
        cairo_close_path (cr);
    }
  cairo_set_matrix (cr, &matrix);
}
