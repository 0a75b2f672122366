/* A picture in planar YUV, as the kernels read it. */
#pragma once

#include <glib.h>

/* The most pixels that are converted at a time. */
#define ANIM_YUV_RUN 64

typedef struct AnimYuv
{
  const guint8 *planes[3];
  int strides[3]; /* in bytes */
  int width, height;
  gboolean wide;        /* its samples are 16-bit words */
  int x_shift, y_shift; /* by which chroma is subsampled, up to 2 */
  float x_site, y_site; /* of the first chroma sample, in pixels from the first pixel's centre */
  float black, grey, gain;
  float weights[3][2]; /* of U and V in R, G and B */
} AnimYuv;
