/* One coordinate of a cubic Bezier. */
#pragma once

#include <math.h>

static inline double
anim_bezier_at (double p0, double p1, double p2, double p3, double t)
{
  double u = 1 - t;

  return u * u * (u * p0 + 3 * t * p1) + t * t * (3 * u * p2 + t * p3);
}

/* Where a coordinate that rises from 0 to p3 is within tolerance of wanted. Bisection: each step halves the
 * distance to move, and 52 of them exhaust a double. */
static inline double
anim_bezier_solve (double p1, double p2, double p3, double wanted, double tolerance)
{
  double t = 0.5;
  double move = 0.25;

  for (int step = 0; step < 52; step++)
    {
      double miss = anim_bezier_at (0, p1, p2, p3, t) - wanted;

      if (fabs (miss) <= tolerance)
        break;
      t -= copysign (move, miss);
      move /= 2;
    }
  return t;
}
