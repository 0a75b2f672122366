/* What a picture file says of itself beside its pixels. FFmpeg reports these differently in each version, or
 * not at all. */
#pragma once

#include <glib.h>

typedef struct
{
  int orientation;        /* as in EXIF: 1 is upright */
  double pixels_per_inch; /* 0 if it does not say */
  gboolean premultiplied;
} AnimPictureTags;

/* Reads those of a PNG, JPEG, TIFF or WebP file, as far as they are whole. */
AnimPictureTags anim_picture_tags_read (const guint8 *bytes, gsize size);
