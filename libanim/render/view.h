/* Resamples a frame to screen pixels. Each screen pixel is the exact average of the canvas it covers, so
 * enlarged pixels have hard edges and shrunken lines neither vanish nor shimmer. */
#pragma once

#include "render/frame-cache.h"
#include "render/viewport.h"

/* The zoomed canvas is cut into square blocks of this many screen pixels, counted from its corner, so that
 * panning reuses them. */
#define ANIM_VIEW_BLOCK 192

/* Of the black line round the picture, of 255. */
#define ANIM_VIEW_EDGE_ALPHA 89

/* The grey behind a transparent screen pixel: squares of 8. */
static inline guint32
anim_view_checker_at (int x, int y)
{
  return (x ^ y) & 8 ? 0xe6 : 0xfb;
}

/* In screen pixels from the canvas's corner; empty for a block outside it. */
AnimRect anim_view_get_block_area (const AnimFrame *frame, double zoom, int column, int row);

/* Blocks with equal keys have equal pixels. */
guint64 anim_view_get_block_key (const AnimFrame *frame, double zoom, AnimRect area);

/* Opaque 0xffRRGGBB pixels with no padding; transparency shows as a checker. */
GBytes *anim_view_draw_block (const AnimFrame *frame, double zoom, AnimRect area);
