#include "doc/edit-range.h"

#include "base/error.h"
#include "curve/reshape.h"
#include "doc/edit-layers.h"
#include "doc/edit-shot.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  int start, end;
  int count; /* repeats, or frames to insert */
  gboolean new_drawings;
  gboolean marked_out;
} Range;

/* The first key on frame or after it, as they were before the edit. */
static guint
first_from (const AnimTrackEdit *edit, int frame)
{
  return (guint) (anim_track_find_key (edit->before, frame - 1) + 1);
}

/* Whether frame lies within the hold of a key, so that cutting there needs a key on each side. */
static gboolean
cuts_a_hold (const AnimTrackEdit *edit, int frame)
{
  int index = anim_track_find_key (edit->before, frame);

  return !anim_track_interpolates (edit->before) && anim_track_find_key_on (edit->before, frame) < 0
         && (index < 0 || !anim_track_get_key (edit->before, index)->cycle);
}

/* The keys that make up the range, chosen, starting with those for a hold or a cycle that it cuts. None if it
 * has no others. */
static GArray *
dup_contents (const AnimTrackEdit *edit, int start, int end)
{
  GArray *keys = anim_track_edit_new_keys (edit);
  gboolean in_cycle =
      !anim_track_interpolates (edit->before) && anim_track_get_block (edit->before, start).repeated;
  guint first = first_from (edit, MIN (start + in_cycle, end));
  guint count = first_from (edit, end) - first;

  if (count > 0 && (in_cycle || cuts_a_hold (edit, start)))
    anim_track_append_showing (edit->before, start, end, keys);
  g_array_append_vals (keys, anim_track_edit_key (edit, first), count);
  for (guint i = 0; i < keys->len; i++)
    anim_key_array_get (keys, i)->chosen = ANIM_ALL_COMPONENTS;
  return keys;
}

static gboolean
repeat (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Range *range = data;
  int length = range->end - range->start;
  g_autoptr (GArray) contents = dup_contents (edit, range->start, range->end);

  anim_track_edit_choose_none (edit);
  anim_track_edit_shift (edit, range->end, length * range->count);
  for (int lap = 1; lap <= range->count && contents->len > 0; lap++)
    {
      g_autoptr (GArray) copies = g_array_copy (contents);

      anim_track_edit_detach_copies (edit, copies, range->new_drawings);
      for (guint i = 0; i < copies->len; i++)
        {
          AnimKeyHead *key = anim_key_array_get (copies, i);

          key->time = anim_time_add_frames (key->time, lap * length, edit->doc->rate);
          key->chosen = lap == range->count ? key->chosen : 0;
        }
      g_array_append_vals (edit->keys, copies->data, copies->len);
    }
  return first_from (edit, range->start) < (guint) anim_track_count_keys (edit->before);
}

/* Runs func over the range, and on success leaves that in selection with the new keys. */
static AnimDocDraft *
edit_range (AnimDoc *doc, AnimSelection *selection, AnimTrackFunc func, Range *range, const char *nothing_to_do,
            GError **error)
{
  g_autoptr (AnimSelection) ranged = anim_selection_with_range (selection, doc);

  range->start = ranged->start;
  range->end = MIN (ranged->end, ANIM_MAX_FRAME + 1);
  if (range->start >= range->end)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no key here"));
      return NULL;
    }
  if (range->count == 0)
    range->count = range->end - range->start;
  if (func == repeat && (gint64) range->count * (range->end - range->start) + range->end > ANIM_MAX_FRAME + 1)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("Keys must stay between frames 0 and %d"), ANIM_MAX_FRAME);
      return NULL;
    }

  AnimDocDraft *draft = anim_doc_edit_tracks (doc, ranged, TRUE, func, range, nothing_to_do, error);
  AnimSelection before = *selection;

  if (draft)
    {
      *selection = *ranged;
      *ranged = before;
    }
  return draft;
}

AnimDoc *
anim_doc_repeat_range (AnimDoc *doc, AnimSelection *selection, int times, AnimDragMode mode, GError **error)
{
  Range range = { .count = MAX (times, 1), .new_drawings = mode == ANIM_DRAG_COPY };
  AnimDocDraft *draft = edit_range (doc, selection, repeat, &range, _ ("There are no keys to repeat"), error);
  int added = range.count * (range.end - range.start);

  if (!draft)
    return NULL;
  selection->start += added;
  selection->end += added;
  if (selection->whole_shot)
    anim_doc_draft_shift_time (draft, range.end, added);
  if (range.end <= anim_doc_get_last_frame (doc) + 1 && selection->end > anim_doc_get_last_frame (draft) + 1)
    anim_doc_draft_end_range_before (draft, selection->end);
  return anim_doc_draft_freeze_with_range (draft, doc);
}

/* A fade stays between its two keys, so each takes the rule of the one before it, and the first that of the
 * last.
 */
static void
reverse_fades (GArray *keys)
{
  AnimWay out_of_range = anim_key_array_get (keys, keys->len - 1)->way;

  for (guint i = keys->len - 1; i > 0; i--)
    {
      AnimWay *way = &anim_key_array_get (keys, i)->way;

      *way = anim_key_array_get (keys, i - 1)->way;
      if (way->segment == ANIM_SEGMENT_EASING)
        way->easing = anim_easing_reverse (way->easing, way->arguments);
    }
  anim_key_array_get (keys, 0)->way = out_of_range;
}

static gboolean
reverse_held (AnimTrackEdit *edit, int start, int end, gboolean marked_out)
{
  for (guint i = first_from (edit, end); i-- > first_from (edit, start);)
    if (anim_track_edit_key (edit, i)->cycle)
      end = anim_track_edit_frame (edit, i);

  g_autoptr (GArray) contents = dup_contents (edit, start, end);
  AnimTime sum = anim_time_add (anim_doc_time_of (edit->doc, start), anim_doc_time_of (edit->doc, end));
  gboolean starts_run = contents->len > 0 && anim_key_array_get (contents, 0)->starts_run;

  if (contents->len < 2)
    return FALSE;
  reverse_fades (contents);
  anim_track_edit_remove_frames (edit, start, end);
  for (guint i = 0; i < contents->len; i++)
    {
      AnimKeyHead *key = anim_key_array_get (contents, i);
      gboolean is_last = i + 1 == contents->len;

      key->time = anim_time_subtract (sum, is_last ? anim_doc_time_of (edit->doc, end)
                                                   : anim_key_array_get (contents, i + 1)->time);
      key->starts_run = is_last ? starts_run : i > 0 && key->starts_run;
    }
  /* Removing them passed the start of a run to the next key. */
  for (guint i = 0; i < edit->keys->len; i++)
    anim_track_edit_key (edit, i)->starts_run &=
        anim_track_get_key (edit->before, anim_keys_find (anim_track_get_keys (edit->before),
                                                          anim_track_edit_key (edit, i)->time))
            ->starts_run;
  /* What follows the range goes on as it was. But a row's last hold belongs to whichever key is last, unless
   * the range was marked out within it. */
  if (cuts_a_hold (edit, end)
      && (anim_track_next_frame (edit->before, end) >= 0
          || (marked_out && end <= anim_doc_get_last_frame (edit->doc))))
    {
      AnimAnyKey rest = anim_track_key_showing (edit->before, end);

      g_array_append_vals (edit->keys, &rest, 1);
    }
  g_array_append_vals (edit->keys, contents->data, contents->len);
  return TRUE;
}

static gboolean
reverse (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Range *range = data;
  guint first = first_from (edit, range->start);
  guint end = first_from (edit, range->end);

  if (!anim_track_interpolates (edit->before))
    return reverse_held (edit, range->start, range->end, range->marked_out);
  if (end < first + 2)
    return FALSE;
  anim_curve_reverse (
      edit->keys, first, end - 1,
      anim_time_add (anim_track_edit_key (edit, first)->time, anim_track_edit_key (edit, end - 1)->time));
  return TRUE;
}

AnimDoc *
anim_doc_reverse_range (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  Range range = { .marked_out = selection->end > 0 };
  AnimDocDraft *draft =
      edit_range (doc, selection, reverse, &range, _ ("Select at least two keys of a row to reverse"), error);

  if (!range.marked_out)
    anim_selection_drop_range (selection);
  return anim_doc_draft_freeze_with_range (draft, doc);
}

static gboolean
insert_time (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Range *range = data;

  anim_track_edit_choose_none (edit);
  anim_track_edit_shift (edit, range->start, range->count);
  return first_from (edit, range->start) < edit->keys->len;
}

AnimDoc *
anim_doc_insert_time (AnimDoc *doc, AnimSelection *selection, int n_frames, GError **error)
{
  Range range = { .count = CLAMP (n_frames, 0, ANIM_MAX_FRAME) };
  AnimDocDraft *draft =
      edit_range (doc, selection, insert_time, &range,
                  selection->whole_shot ? NULL : _ ("There are no later keys to move"), error);

  if (!draft)
    return NULL;
  selection->end = MIN (range.start + range.count, ANIM_MAX_FRAME + 1);
  if (selection->whole_shot)
    anim_doc_draft_shift_time (draft, range.start, range.count);
  return anim_doc_draft_freeze_with_range (draft, doc);
}

static gboolean
remove_time (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Range *range = data;
  guint first = first_from (edit, range->start);
  guint end = first_from (edit, range->end);
  gboolean any = first < edit->keys->len;

  if (end > first && !anim_track_interpolates (edit->before)
      && anim_track_find_key_on (edit->before, range->end) < 0)
    anim_track_edit_key (edit, end - 1)->time = anim_doc_time_of (edit->doc, range->end);
  anim_track_edit_remove_frames (edit, range->start, range->end);
  anim_track_edit_shift (edit, range->end, range->start - range->end);
  for (guint i = 0; i < edit->keys->len && anim_track_edit_key (edit, i)->time.num < 0; i++)
    anim_track_edit_key (edit, i)->time = ANIM_TIME_ZERO; /* it lay between two frames */
  return any;
}

AnimDoc *
anim_doc_remove_time (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  Range range = { 0 };
  AnimDocDraft *draft =
      edit_range (doc, selection, remove_time, &range,
                  selection->whole_shot ? NULL : _ ("There are no later keys to move"), error);

  if (!draft)
    return NULL;
  if (selection->whole_shot)
    anim_doc_draft_shift_time (draft, range.end, range.start - range.end);
  anim_selection_clear (selection);
  return anim_doc_draft_freeze (draft);
}

/* A key within a cycle would end it, so cycling layers are left alone. */
static GArray *
list_tracks_to_duplicate (AnimDoc *doc, int frame)
{
  GArray *tracks = anim_doc_list_tracks (doc);

  for (guint i = tracks->len; i-- > 0;)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);

      if (track.param != ANIM_DRAWINGS || !anim_layer_get_setting (track.layer, ANIM_PARAM_IN_TIMELINE)
          || anim_track_get_block (track, frame).repeated
          || !anim_doc_get_unlocked_layer (doc, track.layer->id, NULL))
        g_array_remove_index (tracks, i);
    }
  return tracks;
}

/* How long the picture at frame lasts, or 0 if no layer has a key there. */
static int
find_common_pace (GArray *tracks, int frame)
{
  int pace = ANIM_FOR_EVER;
  gboolean any_key = FALSE;

  for (guint i = 0; i < tracks->len; i++)
    {
      AnimTrack track = g_array_index (tracks, AnimTrack, i);
      gboolean keyed = anim_track_find_key_on (track, frame) >= 0;
      gboolean is_alone = anim_track_count_keys (track) == 1;
      int own = keyed && !is_alone ? anim_track_get_pace (track, frame)
                                   : anim_track_get_block (track, frame).end - frame;

      pace = MIN (pace, own);
      any_key |= keyed;
    }
  if (!any_key)
    return 0;
  return pace > ANIM_MAX_FRAME ? 1 : pace;
}

AnimDoc *
anim_doc_duplicate_frame (AnimDoc *doc, int *inout_frame, GError **error)
{
  g_autoptr (GArray) tracks = list_tracks_to_duplicate (doc, *inout_frame);
  int pace = find_common_pace (tracks, *inout_frame);
  int frame = *inout_frame + pace;
  g_autoptr (AnimSelection) room = anim_selection_new_whole_shot (doc, frame, frame + pace);

  if (tracks->len == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("No layer on the timeline can take a drawing here"));
      return NULL;
    }

  AnimDoc *edited = pace > 0 ? anim_doc_insert_time (doc, room, 0, error) : anim_doc_ref (doc);

  for (guint i = 0; edited && i < tracks->len; i++)
    {
      g_autoptr (AnimDoc) before = edited;

      edited = anim_doc_add_key (before, g_array_index (tracks, AnimTrack, i).layer->id, &(int){ frame },
                                 ANIM_KEY_COPY, error);
    }
  if (edited)
    *inout_frame = frame;
  return edited;
}
