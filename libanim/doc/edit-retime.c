/* The edit of edit-clips.h that stretches a clip in time. */
#include "doc/edit-clips.h"

#include "base/error.h"
#include "doc/track.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimDoc *clip;
  double factor;
  gboolean snaps;
} Stretch;

static AnimTime
stretch_time (const Stretch *stretch, AnimTime time)
{
  AnimRate rate = stretch->clip->rate;
  double start = anim_time_to_frames (stretch->clip->start, rate);
  double from = anim_time_to_frames (time, rate);
  double to = from < start ? from : start + (from - start) * stretch->factor;

  return anim_time_from_frames (
      stretch->snaps && fabs (from - round (from)) < ANIM_CLIP_SLACK ? round (to) : to, rate);
}

static double
ratio_of_spans (const AnimCurveKey *now, const AnimCurveKey *before)
{
  return anim_curve_key_get_span (now) / anim_curve_key_get_span (before);
}

/* Keys that would snap to one frame stay between frames, so that none is lost. */
static AnimCurve *
stretch_curve (const Stretch *stretch, AnimCurve *curve)
{
  g_autofree AnimCurveKey *keys = g_memdup2 (curve->keys, (gsize) curve->n_keys * sizeof *keys);
  AnimTime jump = anim_time_from_frames (ANIM_JUMP_FRAMES, stretch->clip->rate);

  for (int i = curve->n_keys - 1; i >= 0; i--)
    {
      gboolean is_last = i + 1 == curve->n_keys;

      keys[i].head.time = stretch_time (stretch, keys[i].head.time);
      if (!is_last && anim_curve_key_get_span (&curve->keys[i]) < 2 * anim_time_to_seconds (jump))
        keys[i].head.time = anim_time_subtract (keys[i + 1].head.time, jump);
      else if (!is_last && stretch->snaps && anim_curve_key_get_span (&keys[i]) <= 0)
        return stretch_curve (&(Stretch){ stretch->clip, stretch->factor }, curve);
      for (int c = 0; !is_last && c < curve->n_components; c++)
        {
          keys[i].out[c].seconds *= ratio_of_spans (&keys[i], &curve->keys[i]);
          keys[i + 1].in[c].seconds *= ratio_of_spans (&keys[i], &curve->keys[i]);
        }
    }
  return anim_curve_new (curve->n_components, 0, keys, curve->n_keys);
}

AnimDoc *
anim_clip_retime (AnimDoc *clip, double frames, gboolean snaps, GError **error)
{
  double length = anim_time_to_frames (anim_clip_get_length (clip), clip->rate);
  Stretch stretch = { clip, frames / length, snaps };
  int last = MAX (anim_doc_get_last_key_frame (clip), anim_doc_get_last_frame (clip));

  if (length <= 0 || !(frames >= 1) || last * fmax (stretch.factor, 1) > ANIM_MAX_FRAME)
    {
      anim_fail (error, ANIM_ERROR_REFUSED,
                 length <= 0 ? _ ("This clip is a single pose, and has no length to change")
                             : _ ("A clip must last at least a frame, and end before the limit on frames"));
      return NULL;
    }

  AnimDocDraft *draft = anim_doc_draft_new_from (clip);

  for (int i = 0; i < anim_layer_count_children (clip->root); i++)
    {
      AnimLayerDraft *layer = anim_layer_draft_new_from (anim_layer_get_child (clip->root, i));

      for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (layer->kind); p++)
        if (layer->params[p].curve)
          anim_layer_draft_take_curve (layer, p, stretch_curve (&stretch, layer->params[p].curve));
      anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
    }
  anim_doc_draft_clear_markers (draft);
  for (guint i = 0; i < clip->markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (clip->markers, AnimMarker, i);

      anim_doc_draft_join_marker (draft, stretch_time (&stretch, marker->time), marker->name);
    }
  anim_clip_draft_set_last_time (draft,
                                 anim_time_add (clip->start, anim_time_from_frames (frames, clip->rate)));
  return anim_doc_draft_freeze (draft);
}
