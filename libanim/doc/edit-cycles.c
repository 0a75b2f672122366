/* The edits of edit-keys.h that make, change and end cycles. */
#include "base/error.h"
#include "doc/edit-keys.h"
#include "doc/track-edit.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimCycle cycle;
  int range_start, range_end; /* of the selection, or 0 */
} Request;

/* Keys by index, both included. The last may be a cycle, and no other is. */
typedef struct
{
  guint first, last;
  gboolean whole; /* the chosen keys only stand for it: one, or some that stop short of its cycle */
} Run;

static gboolean
cycles (const AnimTrackEdit *edit, guint index)
{
  return index < edit->keys->len && anim_track_edit_key (edit, index)->cycle;
}

static Run
find_run (const AnimTrackEdit *edit)
{
  Run run = { 0 };

  while (run.first + 1 < edit->keys->len && !anim_track_edit_key (edit, run.first)->chosen)
    run.first++;
  run.last = run.first;
  for (guint i = run.first + 1; i < edit->keys->len && !cycles (edit, i - 1); i++)
    if (anim_track_edit_key (edit, i)->chosen)
      run.last = i;
  run.whole = run.first == run.last;
  while (run.whole && run.first > 0 && !cycles (edit, run.first - 1)
         && !anim_track_edit_key (edit, run.first)->starts_run)
    run.first--;
  while (run.whole && run.last + 1 < edit->keys->len && !cycles (edit, run.last))
    run.last++;

  guint cycle = run.last;

  while (cycle < edit->keys->len && !cycles (edit, cycle))
    cycle++;
  if (cycles (edit, cycle) && cycle - (guint) anim_track_edit_key (edit, cycle)->run_length <= run.last)
    {
      run.whole |= cycle > run.last + 1;
      run.last = cycle;
    }
  return run;
}

/* The last key keeps its hold if that is like the others'; one that only fills a gap is cut to the pace. */
static int
find_lap_end (const AnimTrackEdit *edit, Run run, int range_end)
{
  int frame = anim_track_edit_frame (edit, run.last);
  int hold = anim_track_hold_end (edit->before, frame) - frame;
  int longest = 0;

  if (range_end > frame && !run.whole)
    return range_end;
  for (guint i = run.first; i < run.last; i++)
    {
      int length = anim_track_edit_frame (edit, i + 1) - anim_track_edit_frame (edit, i);

      longest = MAX (longest, length);
    }
  if (hold <= longest && frame < anim_doc_get_last_frame (edit->before.doc))
    return frame + hold;

  int pace = frame - anim_track_edit_frame (edit, run.last - 1);

  return frame + MAX (pace, 1);
}

static gboolean
add_cycle_key (AnimTrackEdit *edit, Run run, const Request *request, GError **error)
{
  int frame = find_lap_end (edit, run, request->range_end);
  AnimAnyKey key = anim_track_key_showing (edit->before, anim_track_edit_frame (edit, run.first));

  if (run.last + 1 < edit->keys->len && anim_track_edit_frame (edit, run.last + 1) <= frame)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("A cycle runs until the next key, which leaves it no room here; insert time first"));
  key.head = (AnimKeyHead){ anim_doc_time_of (edit->doc, frame), .cycle = request->cycle };
  if (edit->sheet)
    key.exposed.drawing = ANIM_NO_ID;
  g_array_append_vals (edit->keys, &key, 1);

  /* A range that ended with the run grows to show a lap of the cycle. */
  int last_in_range = anim_doc_get_last_frame (edit->doc);

  if (anim_track_edit_frame (edit, run.last) <= last_in_range && frame > last_in_range)
    anim_doc_draft_end_range_before (edit->doc, 2 * frame - anim_track_edit_frame (edit, run.first));
  return TRUE;
}

static gboolean
end_cycle (AnimTrackEdit *edit, Run run)
{
  if (!cycles (edit, run.last))
    return FALSE;
  if (anim_track_interpolates (edit->before))
    anim_track_edit_key (edit, run.last)->cycle = ANIM_CYCLE_NONE;
  else
    g_array_remove_index (edit->keys, run.last);
  for (guint i = run.first; i < run.last; i++)
    anim_track_edit_key (edit, i)->starts_run = FALSE;
  return TRUE;
}

/* A range that starts within a hold cycles from there, so that all its tracks stay in step. */
static void
cut_at_start (AnimTrackEdit *edit, int frame)
{
  AnimBlock block = anim_track_get_block (edit->before, frame);

  if (anim_track_interpolates (edit->before) || block.repeated
      || anim_track_find_key_on (edit->before, frame) >= 0)
    return;

  AnimAnyKey key = anim_track_key_showing (edit->before, frame);

  key.head.chosen = ANIM_ALL_COMPONENTS;
  g_array_insert_vals (edit->keys, (guint) (block.key + 1), &key, 1);
  anim_keys_settle (edit->keys);
}

static gboolean
set_cycle (AnimTrackEdit *edit, gconstpointer data, GError **error)
{
  const Request *request = data;

  if (request->cycle != ANIM_CYCLE_NONE && request->range_end > 0)
    cut_at_start (edit, request->range_start);

  Run run = find_run (edit);

  if (request->cycle == ANIM_CYCLE_NONE)
    return end_cycle (edit, run);
  if (run.first == run.last)
    return FALSE;
  for (guint i = run.first; i <= run.last && !(run.whole && cycles (edit, run.last)); i++)
    anim_track_edit_key (edit, i)->starts_run = i == run.first;
  if (!cycles (edit, run.last) && !anim_track_interpolates (edit->before))
    return add_cycle_key (edit, run, request, error);
  anim_track_edit_key (edit, run.last)->cycle = request->cycle;
  return TRUE;
}

AnimDoc *
anim_doc_set_cycle (AnimDoc *doc, AnimSelection *selection, AnimCycle cycle, GError **error)
{
  return anim_doc_edit_keys (
      doc, selection, set_cycle, &(Request){ cycle, selection->start, selection->end },
      cycle == ANIM_CYCLE_NONE ? _ ("There is no cycle here") : _ ("A cycle needs at least two keys"), error);
}

static gboolean
unroll (AnimTrackEdit *edit, gconstpointer unused, GError **error)
{
  g_autoptr (GArray) repeats = anim_track_edit_new_keys (edit);
  Run run = find_run (edit);

  if (anim_track_interpolates (edit->before) || !cycles (edit, run.last))
    return FALSE;

  int frame = anim_track_edit_frame (edit, run.last);

  anim_track_append_showing (edit->before, frame, anim_track_hold_end (edit->before, frame), repeats);
  end_cycle (edit, run);
  g_array_append_vals (edit->keys, repeats->data, repeats->len);
  return TRUE;
}

AnimDoc *
anim_doc_unroll_cycle (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  return anim_doc_edit_keys (doc, selection, unroll, NULL,
                             _ ("There is no cycle of drawings or held keys here"), error);
}
