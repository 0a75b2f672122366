/* Making and changing masks. Wherever one is taken or given, NULL is the mask of nothing. */
#pragma once

#include "pixel/mask.h"

#define ANIM_MAX_MASK_CHANGE 500 /* pixels, to grow or feather by */

typedef enum
{
  ANIM_MASK_REPLACE,
  ANIM_MASK_ADD,
  ANIM_MASK_SUBTRACT,
  ANIM_MASK_INTERSECT,
} AnimMaskMode;

/* As actions and settings spell them. Indexed by AnimMaskMode, and ending in NULL. */
extern const char *const anim_mask_mode_names[];

/* The part within clip of a polygon, an array of AnimPoint. Where it crosses itself it has no holes. Unless it
 * is smooth, a pixel is wholly in or out. */
AnimMask *anim_mask_new_polygon (GArray *points, gboolean smooth, AnimRect clip);

/* What a selection leaves open to an edit that needs bounds: itself if it has them, and otherwise its part of
 * the canvas. Here, NULL for the selection is everything. */
AnimMask *anim_mask_new_bounded (AnimMask *selected, int canvas_width, int canvas_height);

AnimMask *anim_mask_combine (AnimMask *base, AnimMask *other, AnimMaskMode mode);
AnimMask *anim_mask_invert (AnimMask *mask);

/* Shrinks if by is negative. Corners that move outwards become round. */
AnimMask *anim_mask_grow (AnimMask *mask, int by);

/* The edge fades over radius pixels on each side, except where it is the canvas's own. */
AnimMask *anim_mask_feather (AnimMask *mask, int radius, AnimRect canvas);
