/* The packed form of a tile: what it is when cold in memory, and in a .pegbar file (docs/file-format.md). */
#pragma once

#include "pixel/pixel.h"

/* Lossless. */
GBytes *anim_tile_codec_pack (const AnimPixel *pixels);

/* The pixels come out valid whatever the bytes held. */
gboolean anim_tile_codec_unpack (GBytes *packed, AnimPixel *out_pixels, GError **error);
