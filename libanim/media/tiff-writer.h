/* Writes TIFF files with libtiff: RGBA with straight alpha, deflated. */
#pragma once

#include "media/rows.h"

/* icc may be NULL. Gives NULL if libtiff fails. */
GBytes *anim_tiff_write (const AnimRows *rows, GBytes *icc);

/* Whether the file has a directory, and all the pixels that it lists. */
gboolean anim_tiff_is_whole (const char *path, gsize size);
