/* Private to media/: a video's pictures in order, from any time on. Times are in seconds from the first
 * picture. One thread at a time may use a decoder. It waits for the disk, and its errors do not name the file.
 */
#pragma once

#include "base/geometry.h"
#include "base/time.h"
#include "media/container.h"

typedef struct
{
  AVFrame *frame;
  double start, end; /* of its time on screen; the last one's never ends */
  double due;        /* when the next should have come, by its own length */
  gboolean damaged;
} AnimVideoPicture;

typedef struct
{
  int width, height; /* upright and in square pixels */
  int orientation;   /* as in EXIF */
  gint64 origin;     /* the first picture's timestamp */
  gboolean seeks;    /* or else it can only start again */
  gboolean intra;    /* every picture stands alone */
} AnimVideoTraits;

typedef struct AnimVideoDecoder AnimVideoDecoder;

/* Timestamps that the container has rounded are put back on the frames of rate. */
AnimVideoDecoder *anim_video_decoder_new (const char *path, AnimRate rate, int threads, GError **error);
void anim_video_decoder_free (AnimVideoDecoder *decoder);

const AnimVideoTraits *anim_video_decoder_get_traits (AnimVideoDecoder *decoder);

/* Whether reading on gives the picture at a time, and no later than a seek would. */
gboolean anim_video_decoder_is_near (AnimVideoDecoder *decoder, double time);

/* After this, the next picture starts at or before the time. */
gboolean anim_video_decoder_seek (AnimVideoDecoder *decoder, double time, GError **error);

/* Gives the next picture, whose frame is the caller's. Well before wanted_from it may pass over pictures, and
 * around those the frame is NULL. */
gboolean anim_video_decoder_read (AnimVideoDecoder *decoder, double wanted_from, AnimVideoPicture *out_picture,
                                  GError **error);

/* A time that was rounded to whole ticks: the frame of the rate that it stood for, if there is one. */
gboolean anim_video_snap (double time, double tick, AnimRate rate, double *out_time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimVideoDecoder, anim_video_decoder_free)
