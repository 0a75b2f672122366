#include "doc/track.h"

#include "base/error.h"
#include "doc/shapes.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

AnimTrack
anim_doc_get_track (AnimDoc *doc, AnimId layer, int param)
{
  AnimLayer *found = anim_doc_get_layer (doc, layer);

  if (!found)
    found = anim_doc_find_shape (doc, layer).shape;
  if (found && (param < ANIM_DRAWINGS || param >= anim_kind_count_params (found->kind)))
    found = NULL;
  return (AnimTrack){ doc, found, param };
}

const AnimParamSpec *
anim_track_get_spec (AnimTrack track)
{
  return track.layer && track.param != ANIM_DRAWINGS ? anim_kind_get_param (track.layer->kind, track.param)
                                                     : NULL;
}

gboolean
anim_track_interpolates (AnimTrack track)
{
  const AnimParamSpec *spec = anim_track_get_spec (track);

  return spec && spec->type == ANIM_PARAM_NUMBER;
}

gboolean
anim_track_has_curve (AnimTrack track)
{
  const AnimParamSpec *spec = anim_track_get_spec (track);

  return anim_track_interpolates (track)
         || (spec && spec->type == ANIM_PARAM_COLOUR && track.layer->mixes_in_oklab);
}

gboolean
anim_track_has_brief_keys (AnimTrack track)
{
  return track.layer && track.param == ANIM_DRAWINGS && track.layer->kind == &anim_kind_baked_frames;
}

gboolean
anim_track_check_undriven (AnimTrack track, GError **error)
{
  if (!anim_track_get_spec (track) || !track.layer->params[track.param].driven)
    return TRUE;
  if (anim_layer_is_shape (track.layer))
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("A clip sets “%s” of “%s”. Open that clip, or bake the scene to keys"),
                      _ (anim_track_get_spec (track)->title), track.layer->name);
  return anim_fail (error, ANIM_ERROR_DRIVEN, _ ("“%s” of “%s” follows a rig"),
                    _ (anim_track_get_spec (track)->title), track.layer->name);
}

AnimKeys
anim_track_get_keys (AnimTrack track)
{
  if (track.layer && track.param != ANIM_DRAWINGS)
    return anim_curve_get_keys (anim_param_get_keyed (&track.layer->params[track.param]));
  if (track.layer && anim_layer_is_animated (track.layer))
    return anim_key_array_view (track.layer->sheet->keys);
  return (AnimKeys){ 0 };
}

int
anim_track_count_keys (AnimTrack track)
{
  return anim_track_get_keys (track).count;
}

const AnimKeyHead *
anim_track_get_key (AnimTrack track, int index)
{
  AnimKeys keys = anim_track_get_keys (track);

  g_assert (keys.first && index >= 0 && index < keys.count);
  return anim_keys_get (keys, index);
}

int
anim_track_get_frame (AnimTrack track, int index)
{
  return anim_doc_frame_of (track.doc, anim_track_get_key (track, index)->time);
}

int
anim_track_find_key (AnimTrack track, int frame)
{
  return anim_keys_find (anim_track_get_keys (track), anim_doc_latest_time_of (track.doc, frame));
}

int
anim_track_find_key_on (AnimTrack track, int frame)
{
  int index = anim_track_find_key (track, frame);

  return index >= 0 && anim_track_get_frame (track, index) == frame ? index : -1;
}

int
anim_track_next_frame (AnimTrack track, int frame)
{
  int index = anim_track_find_key (track, frame) + 1;
  int next = index < anim_track_count_keys (track) ? anim_track_get_frame (track, index) : -1;

  return next > frame ? next : -1; /* frame numbers are clamped, so the farthest keys share one */
}

int
anim_track_previous_frame (AnimTrack track, int frame)
{
  int index = anim_track_find_key (track, frame - 1);

  return index >= 0 ? anim_track_get_frame (track, index) : -1;
}

int
anim_track_hold_end (AnimTrack track, int frame)
{
  int next = anim_track_next_frame (track, frame);

  return next >= 0 ? next : MAX (anim_doc_get_last_frame (track.doc), frame) + 1;
}

int
anim_track_get_pace (AnimTrack track, int frame)
{
  int before = anim_track_previous_frame (track, frame);
  int hold = anim_track_hold_end (track, frame) - frame;

  if (anim_track_has_brief_keys (track))
    return 1;
  if (anim_track_next_frame (track, frame) >= 0)
    return hold;
  return before < 0 ? 1 : MIN (frame - before, hold);
}

AnimBlock
anim_track_get_block (AnimTrack track, int frame)
{
  AnimExposure shown =
      anim_keys_expose (anim_track_get_keys (track), anim_doc_latest_time_of (track.doc, frame));
  int start = anim_doc_frame_of (track.doc, shown.start);
  int end = shown.next < 0 ? ANIM_FOR_EVER : anim_doc_frame_of (track.doc, shown.end);

  return (AnimBlock){ shown.key, MIN (start, frame), MAX (end, frame + 1), shown.repeated };
}

int
anim_track_find_key_to_change (AnimTrack track, int frame)
{
  if (anim_track_interpolates (track))
    return anim_track_find_key_on (track, frame);

  AnimBlock block = anim_track_get_block (track, frame);

  return block.start == frame ? block.key : -1;
}

int
anim_track_count_unseen (AnimTrack track, int frame)
{
  int shown = track.param == ANIM_DRAWINGS ? anim_track_find_key (track, frame) : 0;
  int count = 0;

  for (int i = anim_track_find_key (track, frame - 1) + 1; i < shown; i++)
    count += anim_sheet_get_key (track.layer->sheet, i)->drawing != ANIM_NO_ID;
  return count;
}

int
anim_doc_count_unseen (AnimDoc *doc)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  int count = 0;

  for (guint t = 0; t < tracks->len; t++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, t);

      for (int i = 0; track.param == ANIM_DRAWINGS && i + 1 < anim_track_count_keys (track); i++)
        count += anim_sheet_get_key (track.layer->sheet, i)->drawing != ANIM_NO_ID
                 && anim_track_get_frame (track, i) == anim_track_get_frame (track, i + 1);
    }
  return count;
}

GArray *
anim_doc_list_tracks (AnimDoc *doc)
{
  return anim_layer_list_tracks (doc, doc->root);
}

GArray *
anim_layer_list_tracks (AnimDoc *doc, AnimLayer *layer)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_with_shapes (layer);
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (AnimTrack));

  for (guint i = 0; i < layers->len; i++)
    for (AnimTrack track = { doc, layers->pdata[i], ANIM_DRAWINGS };
         track.param < anim_kind_count_params (track.layer->kind); track.param++)
      if (anim_track_count_keys (track) > 0)
        g_array_append_val (tracks, track);
  return tracks;
}

int
anim_doc_get_last_key_frame (AnimDoc *doc)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  int last = 0;

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);
      int frame = anim_track_get_frame (track, anim_track_count_keys (track) - 1);

      last = MAX (last, frame);
    }
  return last;
}

AnimLayer *
anim_track_get_owner (AnimTrack track)
{
  return track.layer && anim_layer_is_shape (track.layer)
             ? anim_doc_find_shape (track.doc, track.layer->id).layer
             : track.layer;
}
