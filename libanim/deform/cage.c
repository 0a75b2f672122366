/* Green coordinates (Lipman, Levin and Cohen-Or, 2008), which keep angles, in the form that Weber, Ben-Chen and
 * Gotsman (2009) gave them: Cauchy's integral, round the cage, of how far its edge has moved. */
#include "deform/shifts.h"

#include <complex.h>

/* A corner, from the point that is being moved. */
typedef struct
{
  double complex at, shift;
  double log_distance;
} Corner;

static Corner
corner_of (AnimDeformation *cage, int index, double aspect, AnimPoint point)
{
  AnimPoint from = cage->from[index];
  AnimPoint at = { (from.x - point.x) / aspect, from.y - point.y };

  return (Corner){ at.x + at.y * I, (cage->to[index].x - from.x) / aspect + (cage->to[index].y - from.y) * I,
                   log (at.x * at.x + at.y * at.y + 1e-18) / 2 };
}

/* Across an edge the integral drops by that edge's term, which is put back to carry on outside. */
AnimPoint
anim_cage_get_shift (AnimDeformation *cage, const AnimDeformOptions *options, AnimPoint point)
{
  Corner a = corner_of (cage, cage->n_points - 1, options->aspect, point);
  double complex sum = 0;
  double complex of_nearest = a.shift;
  double least = G_MAXDOUBLE;
  double angles = 0;
  double area = 0;

  for (int i = 0; i < cage->n_points; i++)
    {
      Corner b = corner_of (cage, i, options->aspect, point);
      double complex edge = b.at - a.at;
      double length = creal (edge) * creal (edge) + cimag (edge) * cimag (edge);
      double complex turn = b.at * conj (a.at);
      double complex term = a.shift - (b.shift - a.shift) * a.at * conj (edge) / MAX (length, 1e-18);
      double angle = carg (turn);
      double distance = 0;

      anim_segment_find_nearest ((AnimPoint){ creal (a.at), cimag (a.at) },
                                 (AnimPoint){ creal (b.at), cimag (b.at) }, (AnimPoint){ 0, 0 }, &distance);
      of_nearest = distance < least ? term : of_nearest;
      least = MIN (least, distance);
      sum += term * (angle - (b.log_distance - a.log_distance) * I);
      angles += angle;
      area += cimag (turn);
      a = b;
    }

  double complex shift = of_nearest + (sum - angles * of_nearest) / copysign (2 * G_PI, area);

  return (AnimPoint){ creal (shift) * options->aspect, cimag (shift) };
}
