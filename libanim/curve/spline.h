/* A natural cubic spline: the smoothest function through some points. It is flat beyond them. */
#pragma once

#include "base/geometry.h"

#define ANIM_MAX_SPLINE_POINTS 64

typedef struct
{
  int n_points;
  AnimPoint points[ANIM_MAX_SPLINE_POINTS]; /* at least two, with x rising */
  double bends[ANIM_MAX_SPLINE_POINTS];     /* second derivatives */
} AnimSpline;

/* Finds the bends from the points. */
void anim_spline_solve (AnimSpline *spline);
double anim_spline_evaluate (const AnimSpline *spline, double x);
