/* A transform as the hand shapes it. All is in canvas pixels. */
#pragma once

#include "base/geometry.h"

#include <cairo.h>

typedef struct
{
  AnimRect box; /* before the matrix, as is pivot */
  cairo_matrix_t matrix;
  AnimPoint pivot;
} PbTransform;

/* Its parts, as fields show them. A mirrored picture has one negative scale, and the lesser turn. */
AnimPoint pb_transform_get_shift (const PbTransform *transform);
AnimPoint pb_transform_get_scale (const PbTransform *transform);
double pb_transform_get_turn (const PbTransform *transform);

/* About the pivot, clockwise. */
void pb_transform_turn (PbTransform *transform, double radians);

/* Applies a linear change along the box's own sides, about one of its points. One that would leave the box less
 * than a pixel across is ignored. */
void pb_transform_reshape (PbTransform *transform, const cairo_matrix_t *change, AnimPoint about);
