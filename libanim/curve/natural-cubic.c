#include "curve/natural-cubic.h"

/* The bends are a tridiagonal system, solved by one sweep each way. */
void
anim_natural_cubic_solve (AnimNaturalCubic *spline)
{
  const AnimPoint *p = spline->points;
  double upper[ANIM_MAX_CUBIC_POINTS] = { 0 };
  int last = spline->n_points - 1;

  spline->bends[0] = spline->bends[last] = 0;
  for (int i = 1; i < last; i++)
    {
      double before = p[i].x - p[i - 1].x;
      double after = p[i + 1].x - p[i].x;
      double turn = (p[i + 1].y - p[i].y) / after - (p[i].y - p[i - 1].y) / before;
      double pivot = 2 * (before + after) - before * upper[i - 1];

      upper[i] = after / pivot;
      spline->bends[i] = (6 * turn - before * spline->bends[i - 1]) / pivot;
    }
  for (int i = last - 1; i > 0; i--)
    spline->bends[i] -= upper[i] * spline->bends[i + 1];
}

double
anim_natural_cubic_evaluate (const AnimNaturalCubic *spline, double x)
{
  const AnimPoint *p = spline->points;
  int i = 0;

  while (i + 2 < spline->n_points && x > p[i + 1].x)
    i++;

  double span = p[i + 1].x - p[i].x;
  double to = CLAMP ((x - p[i].x) / span, 0, 1);
  double from = 1 - to;

  return from * p[i].y + to * p[i + 1].y
         - from * to * ((1 + from) * spline->bends[i] + (1 + to) * spline->bends[i + 1]) * span * span / 6;
}
