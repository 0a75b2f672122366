/* Changing the size of the whole shot, locked layers included. */
#pragma once

#include "ops/work.h"
#include "pixel/resize.h"

/* Moves all that a layer or mask holds across its own plane: drawings, pivots, control points, and the layers
 * and masks inside it. No offset changes, so a layer that had none still has none. */
AnimLayer *anim_layer_new_shifted (AnimLayer *layer, int dx, int dy, GError **error);

/* That area of the canvas's plane becomes the canvas. No pixels are touched, so none are lost. */
AnimDoc *anim_doc_reframe (AnimDoc *doc, AnimRect area, GError **error);

/* The nine points of the canvas that can stay in place, row by row from the top left. Ends in NULL. */
extern const char *const anim_anchor_names[];

#define ANIM_ANCHOR_CENTRE 4

/* The same, for a size and an index into those. */
AnimDoc *anim_doc_resize_canvas (AnimDoc *doc, int width, int height, int anchor, GError **error);

/* An AnimWorkFunc that takes no data: reframes to the selected part of the canvas. */
AnimDoc *anim_work_crop_to_selection (AnimWork *work, gconstpointer unused, GError **error);

/* Indexed by AnimResample, and ending in NULL. */
extern const char *const anim_resample_names[];

typedef struct
{
  int width, height;
  AnimResample resample;
} AnimShotScale;

/* An AnimWorkFunc for an AnimShotScale: scales every drawing and offset, and selects no pixels. */
AnimDoc *anim_work_scale_shot (AnimWork *work, gconstpointer scale, GError **error);
