/* Private to media/: how a frame's YUV stands for RGB, by its own matrix, range and siting of chroma. */
#pragma once

#include "pixel/yuv.h"

#include <libavutil/frame.h>
#include <libavutil/pixdesc.h>

gboolean anim_yuv_can_read (const AVPixFmtDescriptor *layout);

/* It borrows the frame's planes. */
AnimYuv anim_yuv_describe (const AVFrame *frame);
