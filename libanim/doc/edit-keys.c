#include "doc/edit-keys.h"

#include "base/error.h"
#include "doc/edit-layers.h"

#include <glib/gi18n-lib.h>

/* One track's keys while they are edited: AnimKey or AnimCurveKey, both of which begin with their time. */
typedef struct
{
  AnimDocDraft *doc;
  AnimTrack before;
  AnimSheetDraft *sheet; /* NULL for a parameter */
  GArray *keys;
} Edit;

G_STATIC_ASSERT (G_STRUCT_OFFSET (AnimKey, time) == 0 && G_STRUCT_OFFSET (AnimCurveKey, time) == 0);

/* Changes the keys of one track. chosen is in order of frame. */
typedef void (*EditFunc) (Edit *edit, AnimKeyRef *chosen, int n_chosen, gconstpointer data);

static AnimTime *
time_of (GArray *keys, guint index)
{
  return (AnimTime *) (keys->data + (gsize) index * g_array_get_element_size (keys));
}

static int
frame_of (const Edit *edit, GArray *keys, guint index)
{
  return anim_doc_frame_of (edit->doc, *time_of (keys, index));
}

static gboolean
is_chosen (const AnimKeyRef *chosen, int n_chosen, int frame)
{
  AnimKeyRef ref = { chosen->layer, chosen->param, frame };

  return bsearch (&ref, chosen, (gsize) n_chosen, sizeof ref, anim_key_ref_compare) != NULL;
}

static Edit
edit_begin (AnimDocDraft *doc, AnimTrack track)
{
  Edit edit = { doc, track, NULL, NULL };

  if (track.param == ANIM_DRAWINGS)
    {
      edit.sheet = anim_sheet_draft_new (track.layer->sheet);
      edit.sheet->animated = TRUE;
      edit.keys = g_array_ref (edit.sheet->keys);
    }
  else
    {
      AnimCurve *curve = track.layer->params[track.param].curve;

      edit.keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
      g_array_append_vals (edit.keys, curve->keys, (guint) curve->n_keys);
    }
  return edit;
}

static gboolean
check_times (const Edit *edit, GError **error)
{
  for (guint i = 0; i < edit->keys->len; i++)
    if (time_of (edit->keys, i)->num < 0 || frame_of (edit, edit->keys, i) > ANIM_MAX_FRAME)
      return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Keys must stay between frames 0 and %d"), ANIM_MAX_FRAME);
  return TRUE;
}

static gboolean
edit_end (Edit *edit, GError **error)
{
  AnimLayerDraft *layer = anim_layer_draft_new_from (anim_doc_get_layer (edit->doc, edit->before.layer->id));
  int param = edit->before.param;
  gboolean fits = check_times (edit, error);

  if (edit->sheet)
    anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (edit->sheet));
  else
    {
      AnimCurve *old = layer->params[param].curve;

      /* If the last key goes, its value stays. */
      anim_layer_draft_set_value (layer, param, old->keys[0].value);
      anim_layer_draft_take_curve (layer, param,
                                   anim_curve_new (old->n_components, old->time_tolerance,
                                                   (AnimCurveKey *) edit->keys->data, (int) edit->keys->len));
    }
  anim_doc_draft_take_layer (edit->doc, anim_layer_draft_freeze (layer));
  g_array_unref (edit->keys);
  return fits;
}

static AnimDoc *
freeze_with_range (AnimDocDraft *draft, AnimDoc *before)
{
  int last_key = anim_doc_get_last_key_frame (draft);

  if (anim_doc_get_last_key_frame (before) <= anim_doc_get_last_frame (before)
      && last_key > anim_doc_get_last_frame (draft))
    draft->end = anim_doc_time_of (draft, MIN (last_key, ANIM_MAX_FRAME) + 1);
  return anim_doc_draft_freeze (draft);
}

/* Sorts keys, and hands func the chosen keys of one track at a time. */
static AnimDoc *
edit_tracks (AnimDoc *doc, GArray *keys, EditFunc func, gconstpointer data, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  AnimKeyRef *refs = (AnimKeyRef *) keys->data;
  gboolean any = FALSE;

  g_array_sort (keys, anim_key_ref_compare);
  for (guint start = 0, end = 0; start < keys->len; start = end)
    {
      AnimTrack track = { doc, anim_doc_get_unlocked_layer (doc, refs[start].layer, error), refs[start].param };

      while (end < keys->len && refs[end].layer == refs[start].layer && refs[end].param == refs[start].param)
        end++;
      if (!track.layer)
        return NULL;
      if (anim_track_count_keys (track) == 0)
        continue;

      Edit edit = edit_begin (draft, track);

      func (&edit, refs + start, (int) (end - start), data);
      if (!edit_end (&edit, error))
        return NULL;
      any = TRUE;
    }
  if (!any)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no key here"));
      return NULL;
    }
  return freeze_with_range (g_steal_pointer (&draft), doc);
}

static AnimId
copy_drawing (Edit *edit, AnimId id)
{
  AnimDrawing *source = anim_sheet_get_drawing (edit->sheet, id);

  if (!source)
    return ANIM_NO_ID;

  g_autofree char *name = anim_sheet_new_drawing_name (edit->sheet);
  AnimId copy = anim_doc_draft_new_id (edit->doc);

  anim_sheet_draft_take_drawing (edit->sheet,
                                 anim_drawing_new (copy, name, source->surface, source->x, source->y));
  return copy;
}

static int
hold_at (AnimTrack track, int frame)
{
  return anim_track_hold_end (track, frame) - frame;
}

static int
last_key_of (AnimTrack track)
{
  return anim_track_previous_frame (track, G_MAXINT / 4);
}

/* The pace at a key: its hold, but for the last no more than the hold before it. */
static int
pace_at (AnimTrack track, int frame)
{
  int before = anim_track_previous_frame (track, frame);

  if (frame < last_key_of (track))
    return hold_at (track, frame);
  return before < 0 ? 1 : MIN (frame - before, hold_at (track, frame));
}

/* Whether the range ends with the last drawing, as a cycle's does, rather than leaving room for more. */
static gboolean
range_is_snug (AnimTrack track)
{
  int last = last_key_of (track);

  return last >= 0 && last + pace_at (track, last) == anim_doc_get_last_frame (track.doc) + 1;
}

static void
end_range_before (AnimDocDraft *doc, int frame)
{
  doc->end = anim_doc_time_of (doc, CLAMP (frame, anim_doc_get_first_frame (doc) + 1, ANIM_MAX_FRAME + 1));
}

/* Makes room after the hold of the key at frame, for another as long, and gives the frame where that starts. */
static int
open_gap_after (Edit *edit, int frame)
{
  int length = pace_at (edit->before, frame);

  for (guint i = 0; i < edit->keys->len; i++)
    if (frame_of (edit, edit->keys, i) > frame)
      *time_of (edit->keys, i) = anim_time_add_frames (*time_of (edit->keys, i), length, edit->doc->rate);
  if (range_is_snug (edit->before))
    end_range_before (edit->doc, anim_doc_get_last_frame (edit->doc) + 1 + length);
  return frame + length;
}

AnimDoc *
anim_doc_add_key (AnimDoc *doc, AnimId layer, int *inout_frame, AnimKeyContent content, GError **error)
{
  AnimTrack track = { doc, anim_doc_get_unlocked_layer (doc, layer, error), ANIM_DRAWINGS };

  if (!track.layer)
    return NULL;
  if (!track.layer->sheet)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” holds no drawings; choose a paint layer"),
                 track.layer->name);
      return NULL;
    }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  AnimDrawing *showing = anim_sheet_get_drawing_at (track.layer->sheet, anim_doc_time_of (doc, *inout_frame));
  Edit edit = edit_begin (draft, track);
  /* A still layer's drawing becomes its key at frame 0. */
  gboolean taken = anim_layer_is_animated (track.layer) ? anim_track_find_key_on (track, *inout_frame) >= 0
                                                        : *inout_frame == 0;
  int frame = taken ? open_gap_after (&edit, *inout_frame) : *inout_frame;
  AnimKey key = { .time = anim_doc_time_of (doc, frame) };

  if (showing && content != ANIM_KEY_BLANK)
    key.drawing = content == ANIM_KEY_COPY ? copy_drawing (&edit, showing->id) : showing->id;
  g_array_append_val (edit.keys, key);
  if (!edit_end (&edit, error))
    return NULL;
  *inout_frame = frame;
  return freeze_with_range (g_steal_pointer (&draft), doc);
}

static void
remove_keys (Edit *edit, AnimKeyRef *chosen, int n_chosen, gconstpointer unused)
{
  for (guint i = edit->keys->len; i-- > 0;)
    if (is_chosen (chosen, n_chosen, frame_of (edit, edit->keys, i)))
      g_array_remove_index (edit->keys, i);
}

AnimDoc *
anim_doc_remove_keys (AnimDoc *doc, GArray *keys, GError **error)
{
  return edit_tracks (doc, keys, remove_keys, NULL, error);
}

typedef struct
{
  int by_frames;
  AnimDragMode mode;
} Drag;

static void
drag_keys (Edit *edit, AnimKeyRef *chosen, int n_chosen, gconstpointer data)
{
  const Drag *drag = data;
  g_autoptr (GArray) old = g_array_copy (edit->keys);

  g_array_set_size (edit->keys, 0);
  for (guint i = 0; i < old->len; i++)
    {
      int frame = frame_of (edit, old, i);
      gboolean dragged = is_chosen (chosen, n_chosen, frame);
      gboolean landed_on = is_chosen (chosen, n_chosen, frame - drag->by_frames);

      if (!landed_on && !(dragged && drag->mode == ANIM_DRAG_MOVE))
        g_array_append_vals (edit->keys, time_of (old, i), 1);
      if (!dragged)
        continue;
      g_array_append_vals (edit->keys, time_of (old, i), 1);

      guint last = edit->keys->len - 1;

      *time_of (edit->keys, last) = anim_time_add_frames (*time_of (old, i), drag->by_frames, edit->doc->rate);
      if (edit->sheet && drag->mode == ANIM_DRAG_COPY)
        g_array_index (edit->keys, AnimKey, last).drawing =
            copy_drawing (edit, g_array_index (old, AnimKey, i).drawing);
    }
}

AnimDoc *
anim_doc_drag_keys (AnimDoc *doc, GArray *keys, int by_frames, AnimDragMode mode, GError **error)
{
  Drag drag = { by_frames, mode };

  return by_frames == 0 ? anim_doc_ref (doc) : edit_tracks (doc, keys, drag_keys, &drag, error);
}

/* A hold of n frames becomes one of n * keep + add. */
typedef struct
{
  int keep, add;
} Hold;

static void
change_holds (Edit *edit, AnimKeyRef *chosen, int n_chosen, gconstpointer data)
{
  const Hold *hold = data;
  g_autofree AnimKeyRef *was = g_memdup2 (chosen, (gsize) n_chosen * sizeof *chosen);
  int last_in_range = anim_doc_get_last_frame (edit->before.doc);
  int shift = 0;

  if (!edit->sheet)
    return;
  for (guint i = 0, c = 0; i < edit->keys->len; i++)
    {
      int frame = frame_of (edit, edit->keys, i);
      int length = hold_at (edit->before, frame);
      gboolean shows = i + 1 == edit->keys->len || frame_of (edit, edit->keys, i + 1) > frame;

      *time_of (edit->keys, i) = anim_time_add_frames (*time_of (edit->keys, i), shift, edit->doc->rate);
      for (; c < (guint) n_chosen && was[c].frame <= frame; c++)
        chosen[c].frame += shift;
      if (shows && is_chosen (was, n_chosen, frame))
        shift += MAX (length * hold->keep + hold->add, 1) - length;
    }

  int last = last_key_of (edit->before);

  if (last <= last_in_range && (is_chosen (was, n_chosen, last) || range_is_snug (edit->before)))
    end_range_before (edit->doc, last_in_range + 1 + shift);
}

static AnimDoc *
edit_holds (AnimDoc *doc, GArray *keys, Hold hold, GError **error)
{
  g_autoptr (GArray) moved = g_array_copy (keys);
  AnimDoc *edited = edit_tracks (doc, moved, change_holds, &hold, error);

  if (edited)
    memcpy (keys->data, moved->data, keys->len * sizeof (AnimKeyRef));
  return edited;
}

AnimDoc *
anim_doc_change_holds (AnimDoc *doc, GArray *keys, int by_frames, GError **error)
{
  return edit_holds (doc, keys, (Hold){ 1, by_frames }, error);
}

AnimDoc *
anim_doc_set_holds (AnimDoc *doc, GArray *keys, int n_frames, GError **error)
{
  return edit_holds (doc, keys, (Hold){ 0, n_frames }, error);
}
