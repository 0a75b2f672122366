/* Writes video and sound with FFmpeg. Video is BT.709 and tagged so. Errors name the file. */
#pragma once

#include "base/atomic-file.h"
#include "base/geometry.h"
#include "base/time.h"
#include "media/rows.h"

typedef struct AnimVideoEncoder AnimVideoEncoder;

typedef enum
{
  ANIM_VIDEO_MP4,  /* H.264 4:2:0 and AAC */
  ANIM_VIDEO_WEBM, /* VP9 4:2:0 with alpha, and Opus */
  ANIM_VIDEO_MOV,  /* ProRes 4444 with alpha, and PCM */
  ANIM_VIDEO_MKV,  /* FFV1 RGBA and FLAC */
  ANIM_VIDEO_WAV,  /* PCM, and no picture */
} AnimVideoFormat;

typedef struct
{
  AnimVideoFormat format;
  int width, height; /* an odd one is padded by repeating the last pixel, except in MKV */
  gboolean deep;     /* as the rows will be */
  AnimRate rate;
  int quality;     /* 1 to 100, for MP4 and WebM */
  int sample_rate; /* 0 for no sound */
  int threads;
} AnimVideo;

/* Whether this machine's FFmpeg has the encoders. */
gboolean anim_video_format_is_available (AnimVideoFormat format);

/* file is lent until the encoder is freed. */
AnimVideoEncoder *anim_video_encoder_new (AnimAtomicFile *file, const AnimVideo *video, GError **error);
void anim_video_encoder_free (AnimVideoEncoder *encoder);

/* rows are sRGB; NULL repeats the frame before. changes may be NULL, or has an area for each band of
 * ANIM_TILE_SIZE rows, with even corners, outside which they are as in that frame. */
gboolean anim_video_encoder_add (AnimVideoEncoder *encoder, const AnimRows *rows, const AnimRect *changes,
                                 GError **error);

/* Pairs of left and right, the first at the start of the first frame. Keep them abreast of the frames. */
gboolean anim_video_encoder_add_sound (AnimVideoEncoder *encoder, const float *pairs, int count,
                                       GError **error);

gboolean anim_video_encoder_finish (AnimVideoEncoder *encoder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimVideoEncoder, anim_video_encoder_free)
