/* Projective maps of the plane: moves, turns, scales, shears and perspective. */
#pragma once

#include "base/geometry.h"

/* Row by row, acting on the column (x, y, 1). Points whose third result is not positive lie behind the viewer.
 */
typedef struct
{
  double m[3][3];
} AnimMatrix;

#define ANIM_IDENTITY ((AnimMatrix){ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } })

static inline AnimMatrix
anim_matrix_move (double x, double y)
{
  return (AnimMatrix){ { { 1, 0, x }, { 0, 1, y }, { 0, 0, 1 } } };
}

static inline AnimMatrix
anim_matrix_scale (double x, double y)
{
  return (AnimMatrix){ { { x, 0, 0 }, { 0, y, 0 }, { 0, 0, 1 } } };
}

/* Across by y, and then down by the new x. */
static inline AnimMatrix
anim_matrix_shear (double x, double y)
{
  return (AnimMatrix){ { { 1, x, 0 }, { y, 1 + x * y, 0 }, { 0, 0, 1 } } };
}

/* Clockwise on a screen. */
static inline AnimMatrix
anim_matrix_turn (double radians)
{
  return (
      AnimMatrix){ { { cos (radians), -sin (radians), 0 }, { sin (radians), cos (radians), 0 }, { 0, 0, 1 } } };
}

static inline gboolean
anim_matrix_is_affine (const AnimMatrix *matrix)
{
  return matrix->m[2][0] == 0 && matrix->m[2][1] == 0;
}

/* Does first, and then second. */
AnimMatrix anim_matrix_then (AnimMatrix first, AnimMatrix second);

/* FALSE for one that flattens the plane. */
gboolean anim_matrix_invert (const AnimMatrix *matrix, AnimMatrix *out_inverse);

/* FALSE for a point behind the viewer. */
gboolean anim_matrix_map (const AnimMatrix *matrix, AnimPoint point, AnimPoint *out_point);

/* The whole pixels around the part of an area that lands within bounds. */
AnimRect anim_matrix_map_area (const AnimMatrix *matrix, AnimRect area, AnimRect bounds);

/* Whether it does nothing but move, and how far. */
gboolean anim_matrix_is_move (const AnimMatrix *matrix, AnimPoint *out_move);

/* Whether it puts pixels exactly on pixels, as a whole move, a flip and a quarter turn do. */
gboolean anim_matrix_keeps_pixels (const AnimMatrix *matrix);
