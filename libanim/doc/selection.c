#include "doc/selection.h"

static int
compare_tracks (gconstpointer first, gconstpointer second)
{
  const AnimCell *a = first;
  const AnimCell *b = second;

  if (a->layer != b->layer)
    return a->layer < b->layer ? -1 : 1;
  return a->param - b->param;
}

static int
compare_keys (gconstpointer first, gconstpointer second)
{
  const AnimKeyRef *a = first;
  const AnimKeyRef *b = second;
  int order = compare_tracks (&(AnimCell){ a->layer, a->param }, &(AnimCell){ b->layer, b->param });

  return order != 0 ? order : anim_time_compare (a->time, b->time);
}

static AnimKeyRef *
key_at (const AnimSelection *selection, guint index)
{
  return &g_array_index (selection->keys, AnimKeyRef, index);
}

AnimSelection *
anim_selection_new (void)
{
  AnimSelection *selection = g_new0 (AnimSelection, 1);

  selection->keys = g_array_new (FALSE, FALSE, sizeof (AnimKeyRef));
  selection->tracks = g_array_new (FALSE, FALSE, sizeof (AnimCell));
  return selection;
}

AnimSelection *
anim_selection_copy (const AnimSelection *selection)
{
  AnimSelection *copy = g_memdup2 (selection, sizeof *selection);

  copy->keys = g_array_copy (selection->keys);
  copy->tracks = g_array_copy (selection->tracks);
  return copy;
}

void
anim_selection_free (AnimSelection *selection)
{
  g_array_unref (selection->keys);
  g_array_unref (selection->tracks);
  g_free (selection);
}

AnimSelection *
anim_selection_new_range (GArray *tracks, int start, int end)
{
  AnimSelection *selection = anim_selection_new ();

  selection->start = start;
  selection->end = end;
  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);

      g_array_append_vals (selection->tracks, &(AnimCell){ track.layer->id, track.param }, 1);
      anim_selection_add_frames (selection, track, start, end);
    }
  g_array_sort (selection->tracks, compare_tracks);
  for (guint i = selection->tracks->len; i-- > 1;)
    if (compare_tracks (&g_array_index (selection->tracks, AnimCell, i - 1),
                        &g_array_index (selection->tracks, AnimCell, i))
        == 0)
      g_array_remove_index (selection->tracks, i);
  anim_selection_settle (selection);
  return selection;
}

AnimSelection *
anim_selection_new_whole_shot (AnimDoc *doc, int start, int end)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  AnimSelection *selection = anim_selection_new_range (tracks, start, end);

  selection->whole_shot = TRUE;
  return selection;
}

AnimSelection *
anim_selection_with_range (const AnimSelection *selection, AnimDoc *doc)
{
  if (selection->whole_shot)
    return anim_selection_new_whole_shot (doc, selection->start, selection->end);

  AnimSelection *copy = anim_selection_copy (selection);

  if (selection->tracks->len > 0)
    return copy;
  copy->start = selection->keys->len > 0 ? ANIM_FOR_EVER : 0;
  copy->end = 0;
  for (guint i = 0; i < selection->keys->len; i++)
    {
      const AnimKeyRef *key = key_at (selection, i);
      int frame = anim_doc_frame_of (doc, key->time);

      copy->start = MIN (copy->start, frame);
      if (i + 1 < selection->keys->len && key[1].layer == key->layer && key[1].param == key->param)
        continue;

      AnimTrack track = anim_doc_get_track (doc, key->layer, key->param);
      int end = frame + (anim_track_interpolates (track) ? 1 : anim_track_get_pace (track, frame));

      int index = anim_key_ref_find (key, track);

      /* A cycle is the end of its run, and has no turn of its own. */
      if (index > 0 && !anim_track_interpolates (track) && anim_track_get_key (track, index)->cycle
          && anim_selection_get_components (selection, track, index - 1))
        end = frame;
      copy->end = MAX (copy->end, end);
      g_array_append_vals (copy->tracks, &(AnimCell){ key->layer, key->param }, 1);
    }
  return copy;
}

void
anim_selection_drop_range (AnimSelection *selection)
{
  g_array_set_size (selection->tracks, 0);
  selection->start = selection->end = 0;
  selection->whole_shot = FALSE;
}

void
anim_selection_clear (AnimSelection *selection)
{
  g_array_set_size (selection->keys, 0);
  anim_selection_drop_range (selection);
}

static AnimKeyRef
ref_to (AnimTrack track, int index, guint components)
{
  return (AnimKeyRef){ track.layer->id, track.param, anim_track_get_key (track, index)->time, components };
}

void
anim_selection_add_key (AnimSelection *selection, AnimTrack track, int index, guint components)
{
  AnimKeyRef key = ref_to (track, index, components);

  g_array_append_val (selection->keys, key);
}

void
anim_selection_add_frames (AnimSelection *selection, AnimTrack track, int start, int end)
{
  int last = anim_track_find_key (track, end - 1);

  for (int i = anim_track_find_key (track, start - 1) + 1; i <= last; i++)
    anim_selection_add_key (selection, track, i, ANIM_ALL_COMPONENTS);
}

/* Also joins twins, and drops keys that have no components left. */
void
anim_selection_settle (AnimSelection *selection)
{
  guint kept = 0;

  g_array_sort (selection->keys, compare_keys);
  for (guint i = 0; i < selection->keys->len; i++)
    if (kept > 0 && compare_keys (key_at (selection, kept - 1), key_at (selection, i)) == 0)
      key_at (selection, kept - 1)->components |= key_at (selection, i)->components;
    else if (key_at (selection, i)->components != 0)
      *key_at (selection, kept++) = *key_at (selection, i);
  g_array_set_size (selection->keys, kept);
}

static AnimKeyRef *
find (const AnimSelection *selection, AnimTrack track, int index)
{
  AnimKeyRef key = ref_to (track, index, 0);
  guint at = 0;

  return g_array_binary_search (selection->keys, &key, compare_keys, &at) ? key_at (selection, at) : NULL;
}

void
anim_selection_remove_key (AnimSelection *selection, AnimTrack track, int index, guint components)
{
  AnimKeyRef *key = find (selection, track, index);
  const AnimParamSpec *spec = anim_track_get_spec (track);

  if (key)
    key->components &= ~components & ((1U << (spec ? spec->n_components : 1)) - 1);
  anim_selection_settle (selection);
}

void
anim_selection_remove_frames (AnimSelection *selection, AnimTrack track, int start, int end)
{
  int last = anim_track_find_key (track, end - 1);

  for (int i = anim_track_find_key (track, start - 1) + 1; i <= last; i++)
    anim_selection_remove_key (selection, track, i, ANIM_ALL_COMPONENTS);
}

int
anim_key_ref_find (const AnimKeyRef *ref, AnimTrack track)
{
  int index = anim_keys_find (anim_track_get_keys (track), ref->time);

  return index >= 0 && anim_time_compare (anim_track_get_key (track, index)->time, ref->time) == 0 ? index : -1;
}

void
anim_selection_prune (AnimSelection *selection, AnimDoc *doc)
{
  AnimTrack track = { 0 };
  guint kept = 0;

  for (guint i = 0; i < selection->keys->len; i++)
    {
      const AnimKeyRef *key = key_at (selection, i);

      if (!track.layer || track.layer->id != key->layer || track.param != key->param)
        track = anim_doc_get_track (doc, key->layer, key->param);
      if (anim_key_ref_find (key, track) >= 0)
        *key_at (selection, kept++) = *key;
    }
  g_array_set_size (selection->keys, kept);
  for (guint i = selection->tracks->len; i-- > 0;)
    if (!anim_doc_get_track (doc, g_array_index (selection->tracks, AnimCell, i).layer, ANIM_DRAWINGS).layer)
      g_array_remove_index (selection->tracks, i);
}

guint
anim_selection_get_components (const AnimSelection *selection, AnimTrack track, int index)
{
  const AnimKeyRef *key = find (selection, track, index);

  return key ? key->components : 0;
}

static int
compare_layers (gconstpointer first, gconstpointer second)
{
  return compare_tracks (&(AnimCell){ ((const AnimKeyRef *) first)->layer },
                         &(AnimCell){ ((const AnimKeyRef *) second)->layer });
}

gboolean
anim_selection_has_layer (const AnimSelection *selection, AnimId layer)
{
  return g_array_binary_search (selection->keys, &(AnimKeyRef){ .layer = layer }, compare_layers, NULL);
}

gboolean
anim_selection_range_has_track (const AnimSelection *selection, AnimTrack track)
{
  return selection->whole_shot
         || g_array_binary_search (selection->tracks, &(AnimCell){ track.layer->id, track.param },
                                   compare_tracks, NULL);
}

int
anim_selection_count_drawing_keys (const AnimSelection *selection)
{
  int count = 0;

  for (guint i = 0; i < selection->keys->len; i++)
    count += g_array_index (selection->keys, AnimKeyRef, i).param == ANIM_DRAWINGS;
  return count;
}
