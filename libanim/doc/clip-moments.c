#include "doc/clip-moments.h"

/* In frames. Each key of a retimed clip may have been rounded by half of this. */
#define MOST_SPREAD 1.0

/* Where some curves put the moment. */
typedef struct
{
  double least, most;
  double frames, distance; /* by the curve with a key nearest to it */
} Answers;

static double
frames_of (AnimDoc *clip, const AnimCurveKey *key)
{
  return anim_time_to_frames (anim_clip_time_to_file (clip, key->head.time), clip->rate);
}

/* answers has room for two: those of curves that move there, and those of curves that are still. */
static void
ask_curve (AnimDoc *clip, AnimCurve *before, AnimCurve *now, double frames, Answers *answers)
{
  int next = 1;

  while (next < before->n_keys && frames_of (clip, &before->keys[next]) < frames - ANIM_CLIP_SLACK)
    next++;
  if (next == before->n_keys || frames < frames_of (clip, &before->keys[0]) - ANIM_CLIP_SLACK)
    return;

  double from = frames_of (clip, &before->keys[next - 1]), to = frames_of (clip, &before->keys[next]);
  double part = CLAMP ((frames - from) / (to - from), 0, 1);
  double answer =
      (1 - part) * frames_of (clip, &now->keys[next - 1]) + part * frames_of (clip, &now->keys[next]);
  double distance = fmin (frames - from, to - frames);
  gboolean is_still = TRUE;

  for (int c = 0; c < before->n_components; c++)
    is_still &= before->keys[next - 1].value.v[c] == before->keys[next].value.v[c];

  Answers *own = &answers[is_still];

  own->least = fmin (own->least, answer);
  own->most = fmax (own->most, answer);
  own->frames = distance < own->distance ? answer : own->frames;
  own->distance = fmin (own->distance, distance);
}

gboolean
anim_library_follow_moment (AnimLibrary *library, int clip, double frames, double *out_frames)
{
  AnimDoc *before = anim_library_get_info (library, clip)->doc;
  AnimDoc *now = anim_library_get_clip (library, clip);
  const Answers none = { INFINITY, -INFINITY, frames, INFINITY };
  Answers answers[2] = { none, none };

  for (int i = 0; i < anim_layer_count_children (now->root); i++)
    {
      AnimLayer *layer = anim_layer_get_child (now->root, i);

      for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (layer->kind); p++)
        {
          AnimCurve *old = anim_layer_get_child (before->root, i)->params[p].curve;
          AnimCurve *curve = layer->params[p].curve;

          if (old && curve && old->n_keys == curve->n_keys)
            ask_curve (before, old, curve, frames, answers);
        }
    }

  const Answers *best = &answers[isinf (answers[0].distance) ? 1 : 0];

  *out_frames = best->frames;
  return !isinf (best->distance) && best->most - best->least <= MOST_SPREAD + ANIM_CLIP_SLACK;
}
