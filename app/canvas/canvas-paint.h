/* What canvas-paint.c remembers between events. */
#pragma once

#include "brushes/pen-reader.h"
#include "paint/brush.h"

/* The places are on the picture. */
typedef struct
{
  PbPenReader reader;
  AnimBrush brush;
  AnimPenSample first, latest;
  AnimPoint pulled;   /* where the stabiliser's string has dragged the brush */
  gboolean has_drawn; /* so that latest is where the last stroke ended */
  gboolean joins;     /* a click would draw from joint */
  AnimPenSample joint;
  double hardest; /* of a straight line's pressures */
} PbPenState;
