/* Private to media/: turns a frame that FFmpeg has decoded into our pixels. */
#pragma once

#include "media/picture-tags.h"
#include "pixel/profile.h"
#include "pixel/surface.h"

#include <libavutil/frame.h>

/* Upright, with its top left corner at the origin, and in the colour space of profile. */
AnimSurface *anim_surface_new_from_frame (const AVFrame *frame, AnimPictureTags tags, AnimProfile *profile,
                                          GError **error);

static inline gboolean
anim_orientation_swaps_sides (int orientation)
{
  return orientation >= 5;
}
