/* Scales a whole picture. It works on premultiplied pixels, so edges get no dark fringe. */
#pragma once

#include "pixel/surface-edit.h"

typedef enum
{
  ANIM_RESAMPLE_SMOOTH, /* Catmull-Rom, widened when shrinking so that nothing shimmers */
  ANIM_RESAMPLE_PIXELS, /* the nearest pixel, for pixel art */
} AnimResample;

typedef struct AnimResizer AnimResizer;

AnimResizer *anim_resizer_new (int from_width, int from_height, int to_width, int to_height,
                               AnimResample resample);
void anim_resizer_free (AnimResizer *resizer);

/* Lends row y of the scaled picture, until the next call. source has from_width pixels to a row. */
const AnimPixel *anim_resizer_get_row (AnimResizer *resizer, const AnimPixel *source, int y);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimResizer, anim_resizer_free)
