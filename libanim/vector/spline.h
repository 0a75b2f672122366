/* Outlines made of cubic Béziers. A spline is a GArray of AnimKnot, in runs that are open or closed. */
#pragma once

#include "base/geometry.h"

#include <cairo.h>

#define ANIM_MAX_KNOTS 50000 /* in one path */

typedef struct
{
  AnimPoint at;
  AnimPoint in, out; /* the handles, which lie on the knot beside a straight line */
  guint8 starts;     /* a run */
  guint8 closes;     /* on the last of a run: a segment leads back to its first */
} AnimKnot;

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

static inline AnimKnot *
anim_spline_get (GArray *spline, guint index)
{
  return &g_array_index (spline, AnimKnot, index);
}

GArray *anim_spline_new (void);

/* A line or a curve needs a knot before it. After a closed run it starts another from that run's first knot. */
void anim_spline_move_to (GArray *spline, AnimPoint to);
void anim_spline_line_to (GArray *spline, AnimPoint to);
void anim_spline_curve_to (GArray *spline, AnimPoint out, AnimPoint in, AnimPoint to);
void anim_spline_close (GArray *spline);

/* Clockwise from the top left. Corners of half its size make an ellipse, which starts on the right. */
void anim_spline_add_box (GArray *spline, AnimBox box, AnimPoint corner);
void anim_spline_add_spline (GArray *spline, GArray *other, cairo_matrix_t matrix);

/* The knot that the segment from this one leads to, or -1. */
int anim_spline_find_next (GArray *spline, guint index);

/* A point of the segment from one knot to another. */
AnimPoint anim_segment_get_point (const AnimKnot *from, const AnimKnot *to, double part);

/* Adds a knot after that one without changing the outline. */
void anim_spline_split (GArray *spline, guint index, double part);
void anim_spline_remove (GArray *spline, guint index);

/* Exact, after the matrix. */
AnimBox anim_spline_measure (GArray *spline, cairo_matrix_t matrix);

/* Makes it the context's path. */
void anim_spline_trace (GArray *spline, cairo_t *cr);
