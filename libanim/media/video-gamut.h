/* Private to media/: brings wide-gamut and HDR video to sRGB. Ordinary video is shown as its numbers stand,
 * which is how it is exported too. */
#pragma once

#include "pixel/pixel.h"

#include <libavutil/pixfmt.h>

typedef struct AnimGamut AnimGamut;

/* Lends one for good, or gives NULL for ordinary video. */
const AnimGamut *anim_gamut_find (enum AVColorPrimaries primaries, enum AVColorTransferCharacteristic transfer);

/* In place. The pixels are opaque. */
void anim_gamut_apply (const AnimGamut *gamut, AnimPixel *pixels, int count);
