/* Pictures of strokes on white paper, as opaque 0xffRRGGBB pixels with no padding. */
#pragma once

#include "paint/brush.h"
#include "pixel/surface.h"

#define ANIM_SWATCH_INK ((AnimColour){ 0.1, 0.1, 0.12, 1 })

/* A sample of what the brush does, made narrow enough to fit. scale is the picture's pixels to a canvas pixel.
 */
GBytes *anim_swatch_draw (AnimBrush brush, int width, int height, int scale);

/* From the origin of a surface that is in memory, with each of its pixels zoom wide. */
GBytes *anim_swatch_show (AnimSurface *surface, int width, int height, int zoom);
