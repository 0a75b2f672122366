#include "curve/sampled.h"

static gboolean
values_equal (AnimValue a, AnimValue b)
{
  return a.v[0] == b.v[0] && a.v[1] == b.v[1] && a.v[2] == b.v[2] && a.v[3] == b.v[3];
}

AnimCurve *
anim_curve_new_sampled (int n_components, const AnimValue *values, AnimFrames frames, gboolean holds)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  AnimWay way = { holds ? ANIM_SEGMENT_HOLD : ANIM_SEGMENT_LINEAR };

  for (int i = 0; i < frames.count; i++)
    if (i == 0 || !values_equal (values[i], values[i - 1])
        || (!holds && i + 1 < frames.count && !values_equal (values[i], values[i + 1])))
      g_array_append_vals (keys, &(AnimCurveKey){ { anim_frames_get_time (frames, i), way }, values[i] }, 1);
  return anim_curve_new (n_components, 0, (AnimCurveKey *) keys->data, (int) keys->len);
}
