#include "doc/edit-params.h"

#include "base/error.h"
#include "doc/edit-layers.h"

#include <glib/gi18n-lib.h>

/* key replaces any at its time. */
static AnimDoc *
with_key (AnimTrack track, const AnimCurveKey *key)
{
  AnimCurve *old = track.layer->params[track.param].curve;
  AnimLayerDraft *layer = anim_layer_draft_new_from (track.layer);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof *key);
  int n_components = anim_kind_get_param (layer->kind, track.param)->n_components;

  if (old)
    g_array_append_vals (keys, old->keys, (guint) old->n_keys);
  g_array_append_vals (keys, key, 1);
  anim_layer_draft_take_curve (layer, track.param,
                               anim_curve_new (n_components, old ? old->time_tolerance : 0,
                                               (AnimCurveKey *) keys->data, (int) keys->len));
  return anim_doc_with_layer (track.doc, anim_layer_draft_freeze (layer));
}

/* The key on frame, or a new one that travels as the key before it does. */
static AnimCurveKey
key_for_frame (AnimTrack track, int frame)
{
  AnimTime time = anim_doc_time_of (track.doc, frame);
  AnimCurveKey key = { .time = time,
                       .value = anim_layer_evaluate (track.layer, track.param, time),
                       .segment = ANIM_SEGMENT_LINEAR };
  int index = anim_track_find_key (track, frame);

  if (index < 0)
    return key;

  const AnimCurveKey *before = &track.layer->params[track.param].curve->keys[index];

  if (anim_track_get_frame (track, index) == frame)
    return *before;
  key.segment = before->segment;
  key.easing = before->easing;
  key.easing_argument = before->easing_argument;
  return key;
}

AnimDoc *
anim_doc_set_param (AnimDoc *doc, AnimKeyRef at, AnimValue value, gboolean auto_key, GError **error)
{
  AnimTrack track = { doc, anim_doc_get_layer (doc, at.layer), at.param };
  gboolean is_state =
      track.layer && anim_kind_get_param (track.layer->kind, at.param)->flags & ANIM_PARAM_STATE;

  if (!is_state)
    track.layer = anim_doc_get_unlocked_layer (doc, at.layer, error);
  if (!track.layer)
    return NULL;
  if (anim_track_count_keys (track) == 0)
    {
      AnimLayerDraft *layer = anim_layer_draft_new_from (track.layer);

      anim_layer_draft_set_value (layer, at.param, value);
      return anim_doc_with_layer (doc, anim_layer_draft_freeze (layer));
    }

  const AnimParamSpec *spec = anim_kind_get_param (track.layer->kind, at.param);
  AnimCurveKey key = key_for_frame (track, at.frame);

  if (!auto_key && anim_track_find_key_on (track, at.frame) < 0)
    {
      anim_fail (error, ANIM_ERROR_NO_KEY, _ ("%s has no key on this frame"), _ (spec->title));
      return NULL;
    }
  key.value = anim_param_spec_clamp (spec, value);
  return with_key (track, &key);
}

AnimDoc *
anim_doc_key_param (AnimDoc *doc, AnimKeyRef at, GError **error)
{
  AnimTrack track = { doc, anim_doc_get_unlocked_layer (doc, at.layer, error), at.param };

  if (!track.layer)
    return NULL;
  g_return_val_if_fail (anim_kind_get_param (track.layer->kind, at.param)->flags & ANIM_PARAM_KEYABLE, NULL);

  AnimCurveKey key = key_for_frame (track, at.frame);

  return with_key (track, &key);
}

AnimDoc *
anim_doc_set_segment (AnimDoc *doc, AnimKeyRef key, AnimSegment segment, const AnimEasing *easing,
                      GError **error)
{
  AnimTrack track = { doc, anim_doc_get_unlocked_layer (doc, key.layer, error), key.param };

  g_return_val_if_fail (key.param != ANIM_DRAWINGS && (segment != ANIM_SEGMENT_EASING || easing), NULL);
  if (!track.layer)
    return NULL;

  AnimCurveKey changed = key_for_frame (track, key.frame);

  changed.segment = segment;
  changed.easing = segment == ANIM_SEGMENT_EASING ? easing : NULL;
  changed.easing_argument = changed.easing ? easing->usual_argument : 0;
  return with_key (track, &changed);
}

AnimDoc *
anim_doc_set_switch_along_path (AnimDoc *doc, AnimId layer, int param, gboolean on)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimPath path = anim_doc_find_path (doc, layer);

  for (int i = 1; i < path.length; i++)
    {
      AnimLayerDraft *changed = anim_layer_draft_new_from (path.layers[i]);

      anim_layer_draft_set_number (changed, param, on);
      anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (changed));
    }
  return anim_doc_draft_freeze (draft);
}
