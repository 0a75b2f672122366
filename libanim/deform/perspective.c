/* The projective map that takes four corners to four others (Heckbert, 1989). */
#include "deform/deformation.h"

static double
cross (AnimPoint origin, AnimPoint a, AnimPoint b)
{
  return (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
}

/* From the unit square, whose middle is at depth 1. */
static AnimMatrix
square_to (const AnimPoint *p)
{
  double area = cross (p[2], p[1], p[3]);
  AnimPoint skew = { p[0].x - p[1].x + p[2].x - p[3].x, p[0].y - p[1].y + p[2].y - p[3].y };
  double g = (skew.x * (p[3].y - p[2].y) - skew.y * (p[3].x - p[2].x));
  double h = (skew.y * (p[1].x - p[2].x) - skew.x * (p[1].y - p[2].y));
  double depth = area + (g + h) / 2;
  AnimMatrix matrix = {
    { { (p[1].x - p[0].x) * area + g * p[1].x, (p[3].x - p[0].x) * area + h * p[3].x, p[0].x * area },
      { (p[1].y - p[0].y) * area + g * p[1].y, (p[3].y - p[0].y) * area + h * p[3].y, p[0].y * area },
      { g, h, area } }
  };

  for (int i = 0; i < 9; i++)
    matrix.m[i / 3][i % 3] = depth != 0 ? matrix.m[i / 3][i % 3] / depth : 0;
  return matrix;
}

AnimMatrix
anim_perspective_get_matrix (AnimDeformation *perspective)
{
  AnimMatrix from = square_to (perspective->from);
  AnimMatrix to_square;

  if (!anim_matrix_invert (&from, &to_square))
    return anim_matrix_scale (0, 0);

  AnimMatrix matrix = anim_matrix_then (to_square, square_to (perspective->to));

  /* Rounding must not make a plain move into a perspective, which would be resampled. */
  if (fabs (matrix.m[2][0]) + fabs (matrix.m[2][1]) < 1e-14)
    matrix.m[2][0] = matrix.m[2][1] = 0;
  return matrix;
}

gboolean
anim_perspective_is_convex (AnimDeformation *perspective)
{
  for (const AnimPoint *p = perspective->from; p <= perspective->to; p += 4)
    for (int i = 1; i < 4; i++)
      if (!(cross (p[i], p[(i + 1) % 4], p[i - 1]) * cross (p[0], p[1], p[3]) > 0))
        return FALSE;
  return TRUE;
}
