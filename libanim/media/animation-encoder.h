/* Encoders of animated pictures. Each writes a frame as it gets it, and only the part that has changed. Errors
 * name the file. */
#pragma once

#include "base/atomic-file.h"
#include "media/gif-palette.h"

typedef struct
{
  AnimAtomicFile *file; /* lent until the encoder is freed, as are the other pointers */
  int width, height;
  int n_frames;
  int ticks_per_second; /* 100 for GIF, 1000 for WebP, and up to 65535 for APNG */
  gboolean once;        /* it stops at the end */

  AnimGifPalette *palette; /* GIF: it has seen every frame */
  gboolean smallest;       /* APNG */
  GBytes *icc;             /* APNG; may be NULL */
  int quality;             /* WebP: 1 to 99, or 100 for lossless */
} AnimAnimation;

#define ANIM_MAX_FRAME_TICKS 65535

typedef struct
{
  gpointer (*create) (const AnimAnimation *animation);
  /* rows are the whole 8-bit frame. changed is not empty, and is all of the first frame. */
  gboolean (*add) (gpointer encoder, const AnimRows *rows, AnimRect changed, int ticks, GError **error);
  gboolean (*finish) (gpointer encoder, GError **error);
  GDestroyNotify free;
} AnimAnimationEncoder;

extern const AnimAnimationEncoder anim_gif_encoder, anim_apng_encoder, anim_webp_encoder;
