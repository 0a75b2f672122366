/* Writes 8-bit RGBA PNG files with ISA-L's deflate.
 *
 * A picture is compressed in bands of 64 rows that do not refer to one another. A band that an earlier one in
 * this picture or the last has already spelt out is not compressed again. */
#pragma once

#include <glib.h>

typedef struct AnimPngEncoder AnimPngEncoder;

/* icc is the pixels' colour profile, or NULL for sRGB. */
AnimPngEncoder *anim_png_encoder_new (int width, int height, GBytes *icc);
void anim_png_encoder_free (AnimPngEncoder *encoder);

/* Lends the file's bytes until the next call. pixels and band_keys are as a raster gives them. */
const GByteArray *anim_png_encoder_encode (AnimPngEncoder *encoder, const guint32 *pixels,
                                           const guint64 *band_keys);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPngEncoder, anim_png_encoder_free)
