/* Outlines made of cubic Béziers. A spline is a GArray of AnimKnot, in runs that are open or closed. */
#pragma once

#include "vector/affine.h"

#define ANIM_MAX_KNOTS 50000 /* in one path */

typedef struct
{
  AnimPoint at;
  AnimPoint in, out; /* the handles, which lie on the knot beside a straight line */
  guint8 starts;     /* a run */
  guint8 closes;     /* on the last of a run: a segment leads back to its first */
} AnimKnot;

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
