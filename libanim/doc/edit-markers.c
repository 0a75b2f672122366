/* The edits of edit-shot.h that concern markers. */
#include "doc/edit-shot.h"

#include "base/error.h"
#include "doc/edit-strips.h"
#include "doc/track.h"

#include <glib/gi18n-lib.h>

static const AnimMarker *
marker_at (AnimDoc *doc, guint index)
{
  return &g_array_index (doc->markers, AnimMarker, index);
}

int
anim_doc_find_marker (AnimDoc *doc, int frame)
{
  return (int) anim_doc_count_markers (doc, anim_doc_latest_time_of (doc, frame)) - 1;
}

const AnimMarker *
anim_doc_get_marker_on (AnimDoc *doc, int frame)
{
  int index = anim_doc_find_marker (doc, frame);

  return index > anim_doc_find_marker (doc, frame - 1) ? marker_at (doc, (guint) index) : NULL;
}

/* left_out may be NULL. */
static AnimDocDraft *
draft_without (AnimDoc *doc, const AnimMarker *left_out)
{
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  anim_doc_draft_clear_markers (draft);
  for (guint i = 0; i < doc->markers->len; i++)
    if (marker_at (doc, i) != left_out)
      anim_doc_draft_add_marker (draft, marker_at (doc, i)->time, marker_at (doc, i)->name);
  return draft;
}

AnimDoc *
anim_doc_set_marker (AnimDoc *doc, int frame, const char *name)
{
  const AnimMarker *old = anim_doc_get_marker_on (doc, frame);
  AnimDocDraft *draft = draft_without (doc, old);

  anim_doc_draft_add_marker (draft, old ? old->time : anim_doc_time_of (doc, CLAMP (frame, 0, ANIM_MAX_FRAME)),
                             name);
  return anim_doc_draft_freeze (draft);
}

static const AnimMarker *
need_marker (AnimDoc *doc, int frame, GError **error)
{
  const AnimMarker *marker = anim_doc_get_marker_on (doc, CLAMP (frame, -1, ANIM_FOR_EVER));

  if (!marker)
    anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no marker on this frame"));
  return marker;
}

AnimDoc *
anim_doc_remove_marker (AnimDoc *doc, int frame, GError **error)
{
  const AnimMarker *marker = need_marker (doc, frame, error);

  return marker ? anim_doc_draft_freeze (draft_without (doc, marker)) : NULL;
}

AnimDoc *
anim_doc_move_marker (AnimDoc *doc, int from_frame, int to_frame, GError **error)
{
  const AnimMarker *marker = need_marker (doc, from_frame, error);

  to_frame = CLAMP (to_frame, 0, ANIM_MAX_FRAME);
  if (!marker)
    return NULL;
  if (to_frame == from_frame)
    return anim_doc_ref (doc);
  if (anim_doc_get_marker_on (doc, to_frame) && !doc->is_clip)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("That frame has a marker already"));
      return NULL;
    }

  AnimDocDraft *draft = draft_without (doc, marker);
  const AnimMarker *there = anim_doc_get_marker_on (doc, to_frame);

  anim_doc_draft_join_marker (draft, there ? there->time : anim_doc_time_of (doc, to_frame), marker->name);
  return anim_doc_draft_freeze (draft);
}

/* Where a boundary between frames goes. One at frame itself moves only if it is inclusive. */
static int
shift_boundary (int boundary, int frame, int by_frames, gboolean inclusive)
{
  if (by_frames < 0)
    return boundary >= frame ? boundary + by_frames : MIN (boundary, frame + by_frames);
  return boundary > frame || (inclusive && boundary == frame) ? boundary + by_frames : boundary;
}

void
anim_doc_draft_shift_time (AnimDocDraft *draft, int frame, int by_frames)
{
  g_autoptr (GArray) markers = g_array_ref (draft->markers);
  int first = shift_boundary (anim_doc_get_first_frame (draft), frame, by_frames, FALSE);
  int end = shift_boundary (anim_doc_get_last_frame (draft) + 1, frame, by_frames, TRUE);

  first = MIN (first, ANIM_MAX_FRAME);
  anim_doc_draft_shift_strips (draft, frame, by_frames);
  anim_doc_draft_set_range (draft, first, CLAMP (end - 1, first, ANIM_MAX_FRAME));
  anim_doc_draft_clear_markers (draft);
  for (guint i = 0; i < markers->len; i++)
    {
      const AnimMarker *marker = &g_array_index (markers, AnimMarker, i);
      int own = anim_doc_frame_of (draft, marker->time);
      AnimTime time = own >= frame ? anim_time_add_frames (marker->time, by_frames, draft->rate) : marker->time;

      if (own >= frame || own < frame + by_frames)
        anim_doc_draft_add_marker (draft, time.num < 0 ? ANIM_TIME_ZERO : time, marker->name);
    }
}
