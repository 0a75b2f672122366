/* Makes JPEG files with libjpeg. */
#pragma once

#include "media/rows.h"

/* rows are 8-bit, opaque and sRGB. quality is from 1 to 100. */
GBytes *anim_jpeg_write (const AnimRows *rows, int quality);
