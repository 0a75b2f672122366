/* Reads still pictures. FFmpeg is given a file's bytes and never its name, so a name is only ever a local file.
 */
#pragma once

#include "pixel/profile.h"
#include "pixel/surface.h"

typedef struct
{
  int width, height;      /* when upright */
  double pixels_per_inch; /* 0 if the file does not say */
} AnimPictureSize;

/* For file choosers. Ends with NULL. */
extern const char *const anim_picture_extensions[];

/* Upright, with its top left corner at the origin, and in the colour space of profile. It goes by the file's
 * content, and its errors name the file. */
AnimSurface *anim_picture_read (const char *path, AnimProfile *profile, AnimPictureSize *out_size,
                                GError **error);
