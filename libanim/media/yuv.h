/* Private to media/: planar YUV to RGB, by the frame's own matrix, range and siting of chroma. */
#pragma once

#include <glib.h>
#include <libavutil/frame.h>
#include <libavutil/pixdesc.h>

#define ANIM_YUV_RUN 64

typedef struct
{
  const AVFrame *frame;
  gboolean wide; /* its samples are 16-bit words */
  int x_shift, y_shift;
  float x_site, y_site; /* of the first chroma sample, in pixels from the first pixel's centre */
  float black, grey, gain;
  float weights[3][2]; /* of U and V in R, G and B */
} AnimYuv;

gboolean anim_yuv_can_read (const AVPixFmtDescriptor *layout);

/* It borrows the frame. */
AnimYuv anim_yuv_describe (const AVFrame *frame);

/* Up to ANIM_YUV_RUN pixels of a row, as R, G and B from 0 to ANIM_ONE. */
void anim_yuv_read (const AnimYuv *yuv, int x, int y, int count, guint16 out_channels[][ANIM_YUV_RUN]);
