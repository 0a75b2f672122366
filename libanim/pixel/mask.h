/* How much of each pixel of an endless plane is meant, from 0 to 255: a selection, or the region of a fill.
 * Masks never change. */
#pragma once

#include "base/geometry.h"

typedef struct AnimMaskData
{
  AnimRect bounds;
  guint8 outside;  /* of the bounds: 0, or 255 once inverted */
  guint8 values[]; /* row by row */
} AnimMaskDraft;

typedef const struct AnimMaskData AnimMask;

/* All zeros. */
AnimMaskDraft *anim_mask_draft_new (AnimRect bounds);

/* A copy of any area of a mask. */
AnimMaskDraft *anim_mask_draft_new_from (AnimMask *mask, AnimRect area);

/* Consumes draft, and crops it to what differs from the outside. Gives NULL for a mask that means nothing. */
AnimMask *anim_mask_draft_freeze (AnimMaskDraft *draft);

/* Both take NULL. */
AnimMask *anim_mask_ref (AnimMask *mask);
void anim_mask_unref (AnimMask *mask);

/* The first of the values from x on in row y. Both are within the bounds. */
static inline gsize
anim_mask_index (AnimMask *mask, int x, int y)
{
  return (gsize) (y - mask->bounds.y) * mask->bounds.width + (x - mask->bounds.x);
}

guint8 anim_mask_get (AnimMask *mask, int x, int y);

/* Any area, row by row with no padding. */
void anim_mask_read (AnimMask *mask, AnimRect area, guint8 *out_values);

/* mask may be NULL. */
AnimMask *anim_mask_new_shifted (AnimMask *mask, int dx, int dy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimMask, anim_mask_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimMaskDraft, anim_mask_unref)
