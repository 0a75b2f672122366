/* The vector tool. Each of its modes is a gesture. */
#pragma once

#include "canvas/canvas-private.h"
#include "doc/shape-geometry.h"
#include "editor/editor-shapes.h"
#include "widgets/clicks.h"

/* In the widget's pixels. */
#define PB_SHAPE_REACH 4.0
#define PB_GRIP_REACH 9.0

/* What the press took hold of, and how things lay then. Matrices lead to the widget. */
typedef struct
{
  PbClicks clicks;

  int grip, index; /* as each mode counts them */
  cairo_matrix_t matrix;
  AnimBox box;
  AnimPoint point;
  GArray *spline; /* never NULL */

  /* vector-pen.c */
  AnimId pen_path;    /* that the next click adds to */
  AnimKnot pen_knot;  /* its last, with the handle that leads on; or the first of one that has only that */
  AnimKnot pen_first; /* with the handle that closing leads into */
  AnimId pen_layer;   /* of a path that has only its first point */
} PbVectorState;

extern const PbCanvasGesture pb_vector_selecting, pb_vector_reshaping, pb_vector_penning, pb_vector_boxing,
    pb_vector_lettering;

PbVectorState *pb_vector_get_state (PbCanvas *self);

/* What every press does first. */
PbVectorState *pb_vector_press (PbCanvas *self, GdkEvent *event);
void pb_vector_set_mode (PbCanvas *self, const char *mode);

AnimTime pb_vector_get_time (PbCanvas *self);

/* Those of the drawing at the cursor, as previewed, or NULL. */
AnimShapes *pb_vector_get_shapes (PbCanvas *self);

/* To the widget: from the space of the layer that shapes go on, and from a shape's own. */
cairo_matrix_t pb_vector_get_layer_matrix (PbCanvas *self);
cairo_matrix_t pb_vector_get_shape_matrix (PbCanvas *self, AnimLayer *shape);

/* The topmost of a group's shapes under the pointer, or NULL. The second goes down into groups. */
AnimLayer *pb_vector_pick_in (PbCanvas *self, AnimLayer *group);
AnimLayer *pb_vector_pick_innermost (PbCanvas *self);

/* Makes current the top layer that shows, is not locked and has a shape at the pointer. FALSE for no change. */
gboolean pb_vector_go_to_picked_layer (PbCanvas *self);

/* On whole pixels, so that edges stay crisp, unless the view is close enough to aim between them. */
AnimPoint pb_vector_snap (PbCanvas *self, AnimPoint point);

/* Previews moving the chosen shapes as far as the pointer has gone. */
void pb_vector_drag_shapes (PbCanvas *self);
void pb_vector_preview_transform (PbCanvas *self, cairo_matrix_t in_layer);
void pb_vector_preview_spline (PbCanvas *self, const char *action, GArray *spline);

void pb_vector_edit_text (PbCanvas *self, AnimLayer *shape);

/* Calls func with a painter over the canvas, unless the shot is playing. */
void pb_vector_snapshot (PbCanvas *self, GtkSnapshot *snapshot,
                         void (*func) (PbCanvas *self, const PbPainter *p));
void pb_vector_snapshot_box (PbCanvas *self, GtkSnapshot *snapshot); /* around the one chosen shape */
void pb_vector_draw_spline (const PbPainter *p, GArray *spline, cairo_matrix_t matrix);
void pb_vector_draw_grip (const PbPainter *p, AnimPoint place, AnimSegment look, gboolean chosen);
void pb_vector_draw_handles (const PbPainter *p, const AnimKnot *knot, cairo_matrix_t matrix);

static inline double
pb_vector_distance (PbCanvas *self, cairo_matrix_t matrix, AnimPoint point)
{
  point = anim_affine_map (matrix, point);
  return hypot (point.x - self->pointer.x, point.y - self->pointer.y);
}

/* A point of the widget in the space that matrix leads from. */
static inline AnimPoint
pb_vector_unmap (cairo_matrix_t matrix, AnimPoint point)
{
  return anim_affine_map (anim_affine_invert (matrix), point);
}
