/* Private to media/: brings wide-gamut and HDR video to sRGB. Ordinary video is shown as its numbers stand,
 * which is how it is exported too. */
#pragma once

#include <glib.h>
#include <libavutil/pixfmt.h>

typedef struct AnimGamut AnimGamut;

/* Lends one for good, or gives NULL for ordinary video. */
const AnimGamut *anim_gamut_find (enum AVColorPrimaries primaries, enum AVColorTransferCharacteristic transfer);

/* In place, from 0 to ANIM_ONE. */
void anim_gamut_apply (const AnimGamut *gamut, guint16 *red, guint16 *green, guint16 *blue, int count);
