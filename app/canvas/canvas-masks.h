/* What the gestures that edit transform masks share. They work on the mask's own plane. */
#pragma once

#include "canvas/canvas.h"
#include "doc/placement.h"
#include "doc/transform-masks.h"
#include "widgets/painter.h"

/* In the widget's pixels. */
#define PB_MASK_HANDLE_REACH 10.0

typedef struct
{
  int handle;
  AnimPoint pressed; /* on the plane */

  /* canvas-mask-free.c */
  double turned;    /* radians so far, past any number of whole turns */
  AnimDoc *box_doc; /* that the box was found for, as is box_at */
  AnimCursor box_at;
  AnimRect box;

  /* canvas-mask-points.c */
  GArray *chosen; /* int: the selected points */
  AnimId chosen_mask;
  int chosen_among; /* how many points it had */
} PbMaskState;

/* The current mask, as the document or its preview has it. */
typedef struct
{
  PbCanvas *canvas;
  AnimDoc *doc;
  AnimLayer *mask; /* NULL if there is none to edit */
  AnimTime time;
  AnimPlacement *placement;
} PbMaskView;

PbMaskView pb_mask_view_get (PbCanvas *self, gboolean previewed);
void pb_mask_view_clear (PbMaskView *view);

/* Between the plane and the widget. The first gives a point far away for one behind the viewer. */
AnimPoint pb_mask_view_show (const PbMaskView *view, AnimPoint point);
gboolean pb_mask_view_find (const PbMaskView *view, AnimPoint place, AnimPoint *out_point);

/* Adds a line to the path, which later masks may bend. */
void pb_mask_view_add_line (const PbMaskView *view, const PbPainter *p, AnimPoint from, AnimPoint to);

void pb_mask_draw_handle (const PbPainter *p, AnimPoint place, AnimSegment shape, double radius,
                          gboolean marked);

/* Starts a drag. FALSE, with the drag ended and the reason shown, where the pointer is on no part of the plane.
 */
gboolean pb_canvas_begin_mask_drag (PbCanvas *self);

void pb_mask_state_clear (PbMaskState *state);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PbMaskView, pb_mask_view_clear)
