/* Boxes, and Cairo's matrices as plain values. */
#pragma once

#include "base/geometry.h"

#include <cairo.h>

/* Empty while low lies beyond high. */
typedef struct
{
  AnimPoint low, high;
} AnimBox;

#define ANIM_EMPTY_BOX ((AnimBox){ { INFINITY, INFINITY }, { -INFINITY, -INFINITY } })
#define ANIM_NO_AFFINE ((cairo_matrix_t){ 1, 0, 0, 1, 0, 0 })

static inline gboolean
anim_box_is_empty (AnimBox box)
{
  return !(box.low.x <= box.high.x && box.low.y <= box.high.y);
}

static inline AnimBox
anim_box_unite (AnimBox a, AnimBox b)
{
  return (AnimBox){ { fmin (a.low.x, b.low.x), fmin (a.low.y, b.low.y) },
                    { fmax (a.high.x, b.high.x), fmax (a.high.y, b.high.y) } };
}

static inline AnimBox
anim_box_between (AnimPoint a, AnimPoint b)
{
  return anim_box_unite ((AnimBox){ a, a }, (AnimBox){ b, b });
}

static inline AnimPoint
anim_box_get_size (AnimBox box)
{
  return (AnimPoint){ box.high.x - box.low.x, box.high.y - box.low.y };
}

static inline gboolean
anim_points_coincide (AnimPoint a, AnimPoint b)
{
  return fabs (a.x - b.x) < 1e-9 && fabs (a.y - b.y) < 1e-9;
}

static inline AnimPoint
anim_affine_map (cairo_matrix_t matrix, AnimPoint point)
{
  cairo_matrix_transform_point (&matrix, &point.x, &point.y);
  return point;
}

/* Does first, and then second. */
static inline cairo_matrix_t
anim_affine_then (cairo_matrix_t first, cairo_matrix_t second)
{
  cairo_matrix_multiply (&first, &first, &second);
  return first;
}

static inline cairo_matrix_t
anim_affine_move (double x, double y)
{
  return (cairo_matrix_t){ 1, 0, 0, 1, x, y };
}

/* From the unit square to a box. */
static inline cairo_matrix_t
anim_affine_onto (AnimBox box)
{
  return (cairo_matrix_t){ box.high.x - box.low.x, 0, 0, box.high.y - box.low.y, box.low.x, box.low.y };
}

/* One that flattens the plane gives the identity. */
static inline cairo_matrix_t
anim_affine_invert (cairo_matrix_t matrix)
{
  return cairo_matrix_invert (&matrix) == CAIRO_STATUS_SUCCESS ? matrix : ANIM_NO_AFFINE;
}

static inline gboolean
anim_affine_is_flat (cairo_matrix_t matrix)
{
  return cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS;
}
