/* Writes H.264 in MP4: 4:2:0, BT.709 and tagged so, with the index at the front. Errors name the file. */
#pragma once

#include "base/time.h"

typedef struct AnimVideoEncoder AnimVideoEncoder;

/* Whether this machine's FFmpeg can encode H.264. */
gboolean anim_video_encoder_is_available (void);

/* An odd width or height is padded by repeating the last pixel. */
AnimVideoEncoder *anim_video_encoder_new (const char *path, int width, int height, AnimRate rate, int threads,
                                          GError **error);

/* Unless finished, leaves whatever was at the path as it was. */
void anim_video_encoder_free (AnimVideoEncoder *encoder);

/* pixels are opaque sRGB, as a raster gives them; NULL repeats the frame before. */
gboolean anim_video_encoder_add (AnimVideoEncoder *encoder, const guint32 *pixels, GError **error);

gboolean anim_video_encoder_finish (AnimVideoEncoder *encoder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimVideoEncoder, anim_video_encoder_free)
