/* Private to media/: turns rows into the frames that a video codec takes. */
#pragma once

#include "base/geometry.h"
#include "media/rows.h"

#include <libavutil/frame.h>

typedef struct AnimVideoPixels AnimVideoPixels;

/* The frame may be a pixel wider and taller than the rows. YUV is BT.709 of limited range. NULL if FFmpeg
 * cannot convert to its format. */
AnimVideoPixels *anim_video_pixels_new (const AVFrame *frame, gboolean deep);
void anim_video_pixels_free (AnimVideoPixels *pixels);

/* Gives one of FFmpeg's statuses. changes is as for anim_video_encoder_add, and the frame holds the last. */
int anim_video_pixels_convert (AnimVideoPixels *pixels, const AnimRows *rows, const AnimRect *changes,
                               AVFrame *frame);
