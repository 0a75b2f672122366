/* Blocks of screen pixels for any view: upright, mirrored or turned. Areas are in screen pixels from where the
 * picture's top left corner is, so they may be negative. */
#pragma once

#include "render/view.h"

/* From this zoom on there is room to show the edges of pixels. */
#define ANIM_PIXEL_GRID_ZOOM 8

/* Appends the AnimRect of each block that shows some of the picture within visible. */
void anim_turned_list_blocks (const AnimFrame *frame, AnimView view, AnimRect visible, GArray *areas);

/* Blocks with equal keys have equal pixels. */
guint64 anim_turned_get_block_key (const AnimFrame *frame, AnimView view, AnimRect area, gboolean pixel_grid);

/* Premultiplied 0xAARRGGBB pixels with no padding, opaque on the picture. A square view has exactly the pixels
 * of the upright one. At other angles the blocks also hold the dark line round the picture. */
GBytes *anim_turned_draw_block (const AnimFrame *frame, AnimView view, AnimRect area, gboolean pixel_grid);
