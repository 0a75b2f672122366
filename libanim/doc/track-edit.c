#include "doc/track-edit.h"

#include "base/error.h"
#include "doc/edit-layers.h"

#include <glib/gi18n-lib.h>

AnimTrackEdit
anim_track_edit_begin (AnimDocDraft *doc, AnimTrack track)
{
  AnimTrackEdit edit = { doc, track };

  if (track.param == ANIM_DRAWINGS)
    {
      edit.sheet = anim_sheet_draft_new (track.layer->sheet);
      edit.sheet->animated = TRUE;
      edit.keys = g_array_ref (edit.sheet->keys);
    }
  else
    {
      AnimKeys keys = anim_track_get_keys (track);

      edit.keys = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimCurveKey)), keys.first,
                                       (guint) keys.count);
    }
  return edit;
}

static void
edit_clear (AnimTrackEdit *edit)
{
  g_clear_pointer (&edit->sheet, anim_sheet_draft_free);
  g_array_unref (edit->keys);
}

static void
collect_chosen (AnimTrackEdit *edit, AnimSelection *out_chosen)
{
  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *key = anim_track_edit_key (edit, i);

      if (key->chosen && out_chosen)
        g_array_append_vals (
            out_chosen->keys,
            &(AnimKeyRef){ edit->before.layer->id, edit->before.param, key->time, key->chosen }, 1);
      key->chosen = 0;
    }
}

static void
store_curve (AnimTrackEdit *edit, AnimLayerDraft *layer)
{
  int param = edit->before.param;
  AnimCurve *old = layer->params[param].curve;

  if (old) /* if the last key goes, its value stays */
    anim_layer_draft_set_value (layer, param, old->keys[0].value);
  anim_layer_draft_take_curve (layer, param,
                               anim_curve_new (anim_track_get_spec (edit->before)->n_components,
                                               old ? old->time_tolerance : 0, (AnimCurveKey *) edit->keys->data,
                                               (int) edit->keys->len));
}

gboolean
anim_track_edit_end (AnimTrackEdit *edit, AnimSelection *out_chosen, GError **error)
{
  anim_keys_settle (edit->keys);
  if (edit->keys->len > 0
      && (anim_track_edit_key (edit, 0)->time.num < 0
          || anim_track_edit_frame (edit, edit->keys->len - 1) > ANIM_MAX_FRAME))
    {
      edit_clear (edit);
      return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Keys must stay between frames 0 and %d"), ANIM_MAX_FRAME);
    }

  if (!anim_track_check_undriven (edit->before, error))
    {
      edit_clear (edit);
      return FALSE;
    }

  AnimLayerDraft *layer =
      anim_layer_draft_new_from (anim_doc_get_track (edit->doc, edit->before.layer->id, ANIM_DRAWINGS).layer);

  collect_chosen (edit, out_chosen);
  if (anim_track_count_keys (edit->before) == 0)
    anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  if (edit->sheet)
    anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (g_steal_pointer (&edit->sheet)));
  else
    store_curve (edit, layer);
  anim_doc_draft_take_layer (edit->doc, anim_layer_draft_freeze (layer));
  edit_clear (edit);
  return TRUE;
}

static GArray *
list_cells (const AnimSelection *selection, gboolean by_range)
{
  if (by_range)
    return g_array_copy (selection->tracks);

  GArray *cells = g_array_new (FALSE, FALSE, sizeof (AnimCell));
  const AnimKeyRef *keys = (AnimKeyRef *) selection->keys->data;

  for (guint i = 0; i < selection->keys->len; i++)
    if (i == 0 || keys[i].layer != keys[i - 1].layer || keys[i].param != keys[i - 1].param)
      g_array_append_vals (cells, &(AnimCell){ keys[i].layer, keys[i].param }, 1);
  return cells;
}

/* A lock refuses only an edit that would change the track. */
static gboolean
edit_track (AnimTrackEdit edit, AnimTrackFunc func, gconstpointer data, AnimSelection *out_chosen,
            GError **error)
{
  if (func (&edit, data, error) && !*error
      && anim_doc_get_unlocked_layer (edit.doc, edit.before.layer->id, error))
    return anim_track_edit_end (&edit, out_chosen, error);
  collect_chosen (&edit, out_chosen);
  edit_clear (&edit);
  return FALSE;
}

AnimDocDraft *
anim_doc_edit_tracks (AnimDoc *doc, AnimSelection *selection, gboolean by_range, AnimTrackFunc func,
                      gconstpointer data, const char *nothing_to_do, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (GArray) cells = list_cells (selection, by_range);
  g_autoptr (AnimSelection) chosen = anim_selection_new ();
  GError *failure = NULL;
  gboolean any = FALSE;

  for (guint t = 0; t < cells->len && !failure; t++)
    {
      AnimCell cell = g_array_index (cells, AnimCell, t);
      AnimTrack track = anim_doc_get_track (doc, cell.layer, cell.param);

      if (anim_track_count_keys (track) == 0)
        continue;

      AnimTrackEdit edit = anim_track_edit_begin (draft, track);

      for (guint i = 0; i < edit.keys->len; i++)
        anim_track_edit_key (&edit, i)->chosen =
            (guint8) anim_selection_get_components (selection, track, (int) i);
      any |= edit_track (edit, func, data, chosen, &failure);
    }
  if (!failure && !any && nothing_to_do)
    anim_fail (&failure, ANIM_ERROR_REFUSED, "%s", cells->len > 0 ? nothing_to_do : _ ("There is no key here"));
  if (failure)
    {
      g_propagate_error (error, failure);
      return NULL;
    }
  g_array_unref (selection->keys);
  selection->keys = g_array_ref (chosen->keys);
  return g_steal_pointer (&draft);
}

AnimDoc *
anim_doc_edit_keys (AnimDoc *doc, AnimSelection *selection, AnimTrackFunc func, gconstpointer data,
                    const char *nothing_to_do, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_edit_tracks (
      doc, selection, FALSE, func, data, nothing_to_do || selection->keys->len > 0 ? nothing_to_do : "", error);

  if (draft && draft->root == doc->root)
    return anim_doc_ref (doc);
  return anim_doc_draft_freeze_with_range (g_steal_pointer (&draft), doc);
}

void
anim_doc_draft_end_range_before (AnimDocDraft *draft, int frame)
{
  int first = anim_doc_get_first_frame (draft);

  draft->end = anim_doc_time_of (draft, CLAMP (frame, first + 1, ANIM_MAX_FRAME + 1));
}

AnimDoc *
anim_doc_draft_freeze_with_range (AnimDocDraft *draft, AnimDoc *before)
{
  int last_key = draft ? anim_doc_get_last_key_frame (draft) : 0;

  if (draft && last_key > anim_doc_get_last_frame (draft)
      && anim_doc_get_last_key_frame (before) <= anim_doc_get_last_frame (before))
    anim_doc_draft_end_range_before (draft, last_key + 1);
  return anim_doc_draft_freeze (draft);
}

AnimLayer *
anim_doc_get_drawing_layer (AnimDoc *doc, AnimId layer, GError **error)
{
  AnimLayer *found = anim_doc_get_unlocked_layer (doc, layer, error);

  if (found && !found->sheet)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” holds no drawings; choose a paint layer"), found->name);
      return NULL;
    }
  return found;
}

void
anim_track_edit_choose_none (AnimTrackEdit *edit)
{
  collect_chosen (edit, NULL);
}

void
anim_track_edit_shift (AnimTrackEdit *edit, int frame, int by_frames)
{
  AnimTime before = anim_doc_time_of (edit->doc, frame - 1);

  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *key = anim_track_edit_key (edit, i);

      if (anim_time_compare (key->time, before) > 0)
        key->time = anim_time_add_frames (key->time, by_frames, edit->doc->rate);
    }
}

void
anim_track_edit_remove_chosen (AnimTrackEdit *edit)
{
  guint kept = 0;

  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *key = anim_track_edit_key (edit, i);

      if (!key->chosen)
        memmove (anim_track_edit_key (edit, kept++), key, g_array_get_element_size (edit->keys));
      else if (key->starts_run && !key->cycle && i + 1 < edit->keys->len)
        anim_track_edit_key (edit, i + 1)->starts_run = TRUE;
    }
  g_array_set_size (edit->keys, kept);
}

void
anim_track_edit_remove_frames (AnimTrackEdit *edit, int start, int end)
{
  for (guint i = 0; i < edit->keys->len; i++)
    {
      int frame = anim_track_edit_frame (edit, i);

      anim_track_edit_key (edit, i)->chosen = frame >= start && frame < end;
    }
  anim_track_edit_remove_chosen (edit);
}

void
anim_track_edit_land (AnimTrackEdit *edit, GArray *arrivals)
{
  g_autoptr (GHashTable) by_frame = g_hash_table_new (NULL, NULL);
  guint kept = 0;

  for (guint i = arrivals->len; i-- > 0;)
    g_hash_table_insert (
        by_frame, GINT_TO_POINTER (anim_doc_frame_of (edit->doc, anim_key_array_get (arrivals, i)->time)),
        anim_key_array_get (arrivals, i));
  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *key = anim_track_edit_key (edit, i);
      AnimKeyHead *arrival = g_hash_table_lookup (by_frame, GINT_TO_POINTER (anim_track_edit_frame (edit, i)));

      if (arrival)
        arrival->starts_run |= key->starts_run;
      else
        memmove (anim_track_edit_key (edit, kept++), key, g_array_get_element_size (edit->keys));
    }
  g_array_set_size (edit->keys, kept);
  g_array_append_vals (edit->keys, arrivals->data, arrivals->len);
}

AnimId
anim_track_edit_copy_drawing (AnimTrackEdit *edit, AnimId id)
{
  AnimDrawing *source = anim_sheet_get_drawing (edit->sheet, id);

  if (!source)
    return ANIM_NO_ID;

  g_autofree char *name = anim_sheet_new_drawing_name (edit->sheet);
  AnimDrawing *copy = anim_drawing_new_copy (source, name, &edit->doc->last_id);

  anim_sheet_draft_take_drawing (edit->sheet, copy);
  return copy->id;
}

void
anim_track_edit_detach_copies (AnimTrackEdit *edit, GArray *copies, gboolean new_drawings)
{
  g_autoptr (GHashTable) made = g_hash_table_new (NULL, NULL);

  anim_keys_settle (copies);
  for (guint i = 0; new_drawings && edit->sheet && i < copies->len; i++)
    {
      AnimKey *key = &g_array_index (copies, AnimKey, i);
      gpointer original = GUINT_TO_POINTER (key->drawing);

      if (!g_hash_table_contains (made, original))
        g_hash_table_insert (made, original,
                             GUINT_TO_POINTER (anim_track_edit_copy_drawing (edit, key->drawing)));
      key->drawing = GPOINTER_TO_UINT (g_hash_table_lookup (made, original));
    }
}

AnimAnyKey
anim_track_key_showing (AnimTrack track, int frame)
{
  AnimTime time = anim_doc_time_of (track.doc, frame);
  AnimSheet *sheet = track.param == ANIM_DRAWINGS ? track.layer->sheet : NULL;
  AnimKeys keys = sheet ? anim_key_array_view (sheet->keys) : anim_track_get_keys (track);
  int index = anim_keys_expose (keys, time).key;
  AnimAnyKey key = { .valued = { .head = { time } } };

  if (index >= 0)
    key.head = (AnimKeyHead){ time, anim_keys_get (keys, index)->way, anim_keys_get (keys, index)->label };
  if (!sheet)
    key.valued.value = anim_layer_evaluate (track.layer, track.param, time);
  else if (index >= 0
           && (!anim_track_has_brief_keys (track) || anim_track_get_block (track, frame).start == frame))
    key.exposed.drawing = anim_sheet_get_key (sheet, index)->drawing;
  return key;
}

void
anim_track_append_showing (AnimTrack track, int start, int end, GArray *keys)
{
  int next = anim_track_next_frame (track, start);
  int stop = MIN (next < 0 ? end : MIN (next, end), ANIM_MAX_FRAME + 1);

  for (int frame = start; frame < stop; frame = anim_track_get_block (track, frame).end)
    {
      AnimAnyKey key = anim_track_key_showing (track, frame);

      g_array_append_vals (keys, &key, 1);
    }
}
