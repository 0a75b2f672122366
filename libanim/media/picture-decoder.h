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

typedef enum
{
  ANIM_PICTURE_NONE,
  ANIM_PICTURE_STILL,
  ANIM_PICTURE_MAY_MOVE, /* a GIF or a PNG */
} AnimPictureSort;

/* By the file's first bytes. One that cannot be read is no picture. */
AnimPictureSort anim_picture_sniff (const char *path);

/* Upright, with its top left corner at the origin, and in the colour space of profile. It goes by the file's
 * content, and its errors name the file. */
AnimSurface *anim_picture_read (const char *path, AnimProfile *profile, AnimPictureSize *out_size,
                                GError **error);

/* The same from a file's bytes. name is only for its extension, and errors do not name it. */
AnimSurface *anim_picture_decode (GBytes *bytes, const char *name, AnimProfile *profile,
                                  AnimPictureSize *out_size, GError **error);
