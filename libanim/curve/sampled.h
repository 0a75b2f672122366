/* Curves made from a value for each frame. */
#pragma once

#include "curve/curve.h"

typedef struct
{
  AnimRate rate;
  int first, count; /* at least one */
} AnimFrames;

static inline AnimTime
anim_frames_get_time (AnimFrames frames, int index)
{
  return anim_time_from_frame (frames.first + index, frames.rate);
}

static inline gboolean
anim_frames_equal (AnimFrames a, AnimFrames b)
{
  return anim_rate_equal (a.rate, b.rate) && a.first == b.first && a.count == b.count;
}

/* With a key on each frame where the value changes. */
AnimCurve *anim_curve_new_sampled (int n_components, const AnimValue *values, AnimFrames frames,
                                   gboolean holds);
