/* A picture as FFmpeg decoded it, read as our pixels: upright, with its top left corner at the origin, and in
 * the colour space of a profile. Only what is asked for is converted. Any thread may read one. */
#pragma once

#include "base/geometry.h"
#include "media/picture-tags.h"
#include "pixel/profile.h"
#include "pixel/surface.h"

struct AVFrame;

typedef struct AnimFramePixels AnimFramePixels;

/* If size is not empty and the frame has no transparency, it is scaled to that size. */
AnimFramePixels *anim_frame_pixels_new (const struct AVFrame *frame, AnimPictureTags tags, AnimRect size,
                                        AnimProfile *profile, GError **error);
void anim_frame_pixels_free (AnimFramePixels *pixels);

AnimRect anim_frame_pixels_get_area (const AnimFramePixels *pixels);

/* Row by row, and transparent beyond the picture. */
void anim_frame_pixels_read (const AnimFramePixels *pixels, AnimRect area, AnimPixel *out_pixels);

AnimSurface *anim_frame_pixels_to_surface (const AnimFramePixels *pixels, GError **error);

static inline gboolean
anim_orientation_swaps_sides (int orientation)
{
  return orientation >= 5;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimFramePixels, anim_frame_pixels_free)
