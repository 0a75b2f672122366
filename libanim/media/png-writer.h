/* Makes PNG files with libpng: slower than png-encoder.h, but smaller, and of either depth. */
#pragma once

#include "media/rows.h"

typedef struct AnimPngWriter AnimPngWriter;

typedef enum
{
  ANIM_PNG_FAST,
  ANIM_PNG_USUAL,
  ANIM_PNG_SMALLEST,
} AnimPngEffort;

/* icc is the pixels' colour profile, or NULL for sRGB. Alpha is left out if opaque. */
AnimPngWriter *anim_png_writer_new (int width, int height, gboolean deep, gboolean opaque, AnimPngEffort effort,
                                    GBytes *icc);
void anim_png_writer_free (AnimPngWriter *writer);

/* From the top, any number at a time. */
void anim_png_writer_add (AnimPngWriter *writer, const AnimRows *rows);
GBytes *anim_png_writer_finish (AnimPngWriter *writer);

/* All of that for one picture. The smallest file has no alpha unless it needs it. */
GBytes *anim_png_write (const AnimRows *rows, AnimPngEffort effort, GBytes *icc);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPngWriter, anim_png_writer_free)
