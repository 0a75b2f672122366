#include "doc/track.h"

int
anim_track_count_keys (AnimTrack track)
{
  if (!track.layer)
    return 0;
  if (track.param == ANIM_DRAWINGS)
    return anim_layer_is_animated (track.layer) ? anim_sheet_count_keys (track.layer->sheet) : 0;

  AnimCurve *curve = track.layer->params[track.param].curve;

  return curve ? curve->n_keys : 0;
}

int
anim_track_get_frame (AnimTrack track, int index)
{
  if (track.param == ANIM_DRAWINGS)
    return anim_doc_frame_of (track.doc, anim_sheet_get_key (track.layer->sheet, index)->time);
  return anim_doc_frame_of (track.doc, track.layer->params[track.param].curve->keys[index].time);
}

int
anim_track_find_key (AnimTrack track, int frame)
{
  AnimTime time = anim_doc_time_of (track.doc, frame);

  if (anim_track_count_keys (track) == 0)
    return -1;
  if (track.param == ANIM_DRAWINGS)
    return anim_sheet_find_key (track.layer->sheet, time);
  return anim_curve_find_key (track.layer->params[track.param].curve, time);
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

  return index < anim_track_count_keys (track) ? anim_track_get_frame (track, index) : -1;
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
anim_doc_get_last_key_frame (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  int last = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimTrack track = { doc, layers->pdata[i], ANIM_DRAWINGS };

      for (; track.param < anim_kind_count_params (track.layer->kind); track.param++)
        if (anim_track_count_keys (track) > 0)
          last = MAX (last, anim_track_get_frame (track, anim_track_count_keys (track) - 1));
    }
  return last;
}

int
anim_key_ref_compare (gconstpointer first, gconstpointer second)
{
  const AnimKeyRef *a = first;
  const AnimKeyRef *b = second;

  if (a->layer != b->layer)
    return a->layer < b->layer ? -1 : 1;
  return a->param != b->param ? a->param - b->param : a->frame - b->frame;
}
