/* The curve editor's edits, for the selected keys of any tracks that interpolate. */
#pragma once

#include "curve/reshape.h"
#include "doc/selection.h"

/* x becomes pivot + (x - pivot) scale + shift. */
typedef struct
{
  double shift, scale, pivot;
} AnimStretch;

#define ANIM_NO_STRETCH ((AnimStretch){ 0, 1, 0 })

/* Moves and scales keys in time, counted in frames, and their selected components in value. Keys of other
 * tracks change in time alone. With snap, scaled keys land on frames. No two keys may meet. */
AnimDoc *anim_doc_stretch_keys (AnimDoc *doc, AnimSelection *selection, AnimStretch frames, AnimStretch values,
                                gboolean snap, GError **error);

/* These make Beziers of the segments that the handles belong to. */
AnimDoc *anim_doc_move_handle (AnimDoc *doc, AnimSelection *selection, AnimHandleSide side, AnimHandle handle,
                               GError **error);
AnimDoc *anim_doc_set_handle_mode (AnimDoc *doc, AnimSelection *selection, AnimHandleMode mode, GError **error);

/* One selected key stands for its whole curve. */
AnimDoc *anim_doc_simplify_curves (AnimDoc *doc, AnimSelection *selection, double tolerance, GError **error);
