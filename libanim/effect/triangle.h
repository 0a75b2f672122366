/* Private to effect/: draws part of a picture into a triangle. Triangles that share an edge leave no pixel out
 * and draw none twice. */
#pragma once

#include "pixel/sampler.h"

typedef struct
{
  AnimPoint corners[3];   /* on the result, from the top down */
  AnimPoint origin;       /* the place in the source of the first of them */
  AnimPoint across, down; /* what a pixel's step on the result adds to that place */
  AnimPoint spread;       /* as in AnimProbe */
} AnimTriangle;

/* FALSE for one that is flat. */
gboolean anim_triangle_init (AnimTriangle *triangle, const AnimPoint from[3], const AnimPoint to[3]);

/* A tile of the result, row by row. */
typedef struct
{
  AnimRect area;
  AnimPixel *pixels;
  guint8 *covered; /* by any triangle */
} AnimTriangleTarget;

/* Lays it over what is there. */
void anim_triangle_draw (const AnimTriangle *triangle, const AnimPatch *source, AnimSampling sampling,
                         const AnimTriangleTarget *target);
