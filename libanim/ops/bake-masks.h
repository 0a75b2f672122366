/* Turns what a layer shows through its masks into drawings, on some frames alone. They go in the layer's mask
 * of baked frames, which is made if need be. The cursor is on the layer or on one of its masks. */
#pragma once

#include "ops/work.h"

/* Both ends are included. */
typedef struct
{
  int first, last;
} AnimFrameRange;

/* An AnimWorkFunc for an AnimFrameRange. Each frame gets a drawing of its own. */
AnimDoc *anim_work_bake_masks (AnimWork *work, gconstpointer range, GError **error);

/* Lets the masks act on those frames again. The baked drawings go, and their mask with the last of them. */
AnimDoc *anim_doc_unbake_masks (AnimDoc *doc, AnimId layer, AnimFrameRange range, GError **error);
