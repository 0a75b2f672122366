#include "paint/pressure.h"

int
anim_pressure_curve_insert (AnimPressureCurve *curve, AnimPoint point)
{
  int index = 0;

  if (curve->n_points == ANIM_MAX_PRESSURE_POINTS || !isfinite (point.x + point.y))
    return -1;
  point = (AnimPoint){ CLAMP (point.x, 0, 1), CLAMP (point.y, 0, 1) };
  for (int i = 0; i < curve->n_points; i++)
    {
      if (fabs (curve->points[i].x - point.x) < ANIM_PRESSURE_GAP - 1e-9)
        return -1;
      index += curve->points[i].x < point.x;
    }
  for (int i = curve->n_points++; i > index; i--)
    curve->points[i] = curve->points[i - 1];
  curve->points[index] = point;
  return index;
}

void
anim_pressure_curve_move (AnimPressureCurve *curve, int index, AnimPoint to)
{
  double left = index > 0 ? curve->points[index - 1].x + ANIM_PRESSURE_GAP : 0;
  double right = index + 1 < curve->n_points ? curve->points[index + 1].x - ANIM_PRESSURE_GAP : 1;

  curve->points[index] = (AnimPoint){ CLAMP (to.x, left, right), CLAMP (to.y, 0, 1) };
}

void
anim_pressure_curve_remove (AnimPressureCurve *curve, int index)
{
  if (curve->n_points <= 2)
    return;
  curve->n_points--;
  for (int i = index; i < curve->n_points; i++)
    curve->points[i] = curve->points[i + 1];
}

static double
slope_after (const AnimPressureCurve *curve, int index)
{
  const AnimPoint *point = curve->points + CLAMP (index, 0, curve->n_points - 2);

  return (point[1].y - point[0].y) / (point[1].x - point[0].x);
}

/* The harmonic mean of the slopes on either side keeps a cubic from overshooting (Fritsch and Butland). */
static double
slope_at (const AnimPressureCurve *curve, int index)
{
  double before = slope_after (curve, index - 1);
  double after = slope_after (curve, index);

  return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double
anim_pressure_curve_apply (const AnimPressureCurve *curve, double pressure)
{
  int i = 0;

  if (curve->n_points < 2)
    return pressure;
  while (i + 2 < curve->n_points && curve->points[i + 1].x < pressure)
    i++;

  AnimPoint a = curve->points[i];
  AnimPoint b = curve->points[i + 1];
  double t = CLAMP ((pressure - a.x) / (b.x - a.x), 0, 1);

  return a.y + (b.y - a.y) * t * t * (3 - 2 * t)
         + (b.x - a.x) * t * (1 - t) * (slope_at (curve, i) * (1 - t) - slope_at (curve, i + 1) * t);
}
