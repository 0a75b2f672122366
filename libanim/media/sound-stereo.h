/* Private to media/: turns decoded sound of any format and channels into pairs of floats. */
#pragma once

#include <glib.h>
#include <libavutil/frame.h>

typedef struct AnimStereo AnimStereo;

AnimStereo *anim_stereo_new (int rate);
void anim_stereo_free (AnimStereo *stereo);

/* Lends the pairs, which are all finite, and returns how many: 0 if the frame makes no sense. */
int anim_stereo_convert (AnimStereo *stereo, const AVFrame *frame, const float **out_pairs);
