/* The edits of edit-keys.h that push later keys along: a new drawing, and a change of hold. */
#include "doc/edit-keys.h"
#include "doc/track-edit.h"

static int
last_key_of (AnimTrack track)
{
  return anim_track_previous_frame (track, ANIM_FOR_EVER);
}

/* Whether the range ends with the last drawing, rather than leaving room for more. */
static gboolean
range_is_snug (AnimTrack track)
{
  int last = last_key_of (track);

  return last >= 0 && last + anim_track_get_pace (track, last) == anim_doc_get_last_frame (track.doc) + 1;
}

/* Makes room beside the key on frame for another that keeps the pace, and gives the frame where that starts.
 * *pushed is how far earlier gaps have moved that key. */
static int
open_gap (AnimTrackEdit *edit, int frame, int *pushed)
{
  int index = anim_track_find_key_on (edit->before, frame);
  gboolean joins_run = index > 0 && anim_track_get_key (edit->before, index)->cycle;
  int length =
      anim_track_get_pace (edit->before, joins_run ? anim_track_get_frame (edit->before, index - 1) : frame);

  frame += *pushed;
  *pushed += length;
  anim_track_edit_shift (edit, joins_run ? frame : frame + 1, length);
  if (range_is_snug (edit->before))
    anim_doc_draft_end_range_before (edit->doc, anim_doc_get_last_frame (edit->doc) + 1 + length);
  return joins_run ? frame : frame + length;
}

AnimDoc *
anim_doc_add_keys (AnimDoc *doc, AnimId layer, int *inout_frames, int count, AnimKeyContent content,
                   GError **error)
{
  AnimTrack track = { doc, anim_doc_get_drawing_layer (doc, layer, error), ANIM_DRAWINGS };

  if (!track.layer)
    return NULL;

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autofree int *frames = g_memdup2 (inout_frames, (gsize) count * sizeof *frames);
  AnimTrackEdit edit = anim_track_edit_begin (draft, track);
  int pushed = 0;

  for (int *frame = frames; frame < frames + count; frame++)
    {
      AnimDrawing *showing = anim_sheet_get_drawing_at (track.layer->sheet, anim_doc_time_of (doc, *frame));
      gboolean taken =
          anim_layer_is_animated (track.layer) ? anim_track_find_key_on (track, *frame) >= 0 : *frame == 0;

      *frame = taken ? open_gap (&edit, *frame, &pushed) : *frame + pushed;

      AnimKey key = { { anim_doc_time_of (doc, *frame) } };

      if (showing && content != ANIM_KEY_BLANK)
        key.drawing =
            content == ANIM_KEY_COPY ? anim_track_edit_copy_drawing (&edit, showing->id) : showing->id;
      g_array_append_val (edit.keys, key);
    }
  if (!anim_track_edit_end (&edit, NULL, error))
    return NULL;
  memcpy (inout_frames, frames, (gsize) count * sizeof *frames);
  return anim_doc_draft_freeze_with_range (g_steal_pointer (&draft), doc);
}

AnimDoc *
anim_doc_add_key (AnimDoc *doc, AnimId layer, int *inout_frame, AnimKeyContent content, GError **error)
{
  return anim_doc_add_keys (doc, layer, inout_frame, 1, content, error);
}

/* A hold of n frames becomes one of n * keep + add. */
typedef struct
{
  int keep, add;
  int *range_end; /* the latest that any track asks for, or -1 */
} Hold;

static gboolean
change_holds (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Hold *hold = data;
  int last_in_range = anim_doc_get_last_frame (edit->before.doc);
  gboolean last_changed = FALSE;
  gboolean any = FALSE;
  int shift = 0;

  for (guint i = 0; i < edit->keys->len; i++)
    {
      AnimKeyHead *key = anim_track_edit_key (edit, i);
      int frame = anim_track_edit_frame (edit, i);
      gboolean is_last = i + 1 == edit->keys->len;
      int length = (is_last ? MAX (last_in_range, frame) + 1 : anim_track_edit_frame (edit, i + 1)) - frame;

      key->time = anim_time_add_frames (key->time, shift, edit->doc->rate);
      /* Putting a run on twos leaves its cycle running. */
      if (!key->chosen || length == 0 || (is_last && !edit->sheet) || (key->cycle && hold->keep == 0))
        continue;

      int change = MAX (length * hold->keep + hold->add, 1) - length;

      shift = CLAMP (shift + change, -ANIM_FOR_EVER, ANIM_FOR_EVER);
      any |= change != 0;
      last_changed = is_last;
    }
  if (any && edit->sheet && last_key_of (edit->before) <= last_in_range
      && (last_changed || range_is_snug (edit->before)))
    *hold->range_end = MAX (*hold->range_end, last_in_range + 1 + shift);
  return any;
}

/* How far the tracks that were not retimed still need the range to reach. */
static int
find_needed_end (AnimDoc *doc, AnimDoc *before)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  int end = anim_doc_get_last_frame (before) + 1;
  int needed = 0;

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);
      AnimKeys keys = anim_track_get_keys (track);
      int last = last_key_of (track);

      if (keys.first != anim_track_get_keys (anim_doc_get_track (before, track.layer->id, track.param)).first
          || last >= end)
        continue;
      if (anim_keys_get (keys, keys.count - 1)->cycle)
        return end;
      needed =
          (int) fmax (needed, last + (track.param == ANIM_DRAWINGS ? anim_track_get_pace (track, last) : 1));
    }
  return needed;
}

static AnimDoc *
edit_holds (AnimDoc *doc, AnimSelection *selection, int keep, int add, GError **error)
{
  int range_end = -1;
  g_autoptr (AnimDocDraft) draft =
      anim_doc_edit_tracks (doc, selection, FALSE, change_holds, &(Hold){ keep, add, &range_end },
                            selection->keys->len > 0 ? NULL : "", error);

  if (!draft)
    return NULL;
  if (draft->root == doc->root)
    return anim_doc_ref (doc);
  if (range_end >= 0)
    anim_doc_draft_end_range_before (draft, (int) fmax (range_end, find_needed_end (draft, doc)));
  anim_selection_drop_range (selection);
  return anim_doc_draft_freeze_with_range (g_steal_pointer (&draft), doc);
}

AnimDoc *
anim_doc_change_holds (AnimDoc *doc, AnimSelection *selection, int by_frames, GError **error)
{
  return edit_holds (doc, selection, 1, CLAMP (by_frames, -ANIM_MAX_FRAME, ANIM_MAX_FRAME), error);
}

AnimDoc *
anim_doc_set_holds (AnimDoc *doc, AnimSelection *selection, int n_frames, GError **error)
{
  return edit_holds (doc, selection, 0, CLAMP (n_frames, 1, ANIM_MAX_FRAME), error);
}
