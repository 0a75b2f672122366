/* A natural cubic spline: the smoothest function through some points. It is flat beyond them. */
#pragma once

#include "base/geometry.h"

#define ANIM_MAX_CUBIC_POINTS 64

typedef struct
{
  int n_points;
  AnimPoint points[ANIM_MAX_CUBIC_POINTS]; /* at least two, with x rising */
  double bends[ANIM_MAX_CUBIC_POINTS];     /* second derivatives */
} AnimNaturalCubic;

/* Finds the bends from the points. */
void anim_natural_cubic_solve (AnimNaturalCubic *spline);
double anim_natural_cubic_evaluate (const AnimNaturalCubic *spline, double x);
