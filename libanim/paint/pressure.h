/* From how hard the pen presses to how hard the brush does. */
#pragma once

#include "base/geometry.h"

#define ANIM_MAX_PRESSURE_POINTS 8

/* The least distance from one point's x to the next. */
#define ANIM_PRESSURE_GAP 0.02

/* Points in the unit square, by rising x. With fewer than two it changes nothing. */
typedef struct
{
  int n_points;
  AnimPoint points[ANIM_MAX_PRESSURE_POINTS];
} AnimPressureCurve;

/* Gives the new point's index, or -1 if there is no room for it. */
int anim_pressure_curve_insert (AnimPressureCurve *curve, AnimPoint point);

/* As far as its neighbours allow. */
void anim_pressure_curve_move (AnimPressureCurve *curve, int index, AnimPoint to);

/* Leaves at least two. */
void anim_pressure_curve_remove (AnimPressureCurve *curve, int index);

/* Smooth, never beyond the points on either side, and level outside the first and the last. */
double anim_pressure_curve_apply (const AnimPressureCurve *curve, double pressure);
