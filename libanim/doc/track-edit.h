/* Private to doc/: how the edits to keys get at them, the same way on every kind of track. */
#pragma once

#include "doc/edit-sheet.h"
#include "doc/selection.h"

typedef union
{
  AnimKeyHead head;
  AnimKey exposed;
  AnimCurveKey valued;
} AnimAnyKey;

/* One track while it is edited. The keys start in order, with the selected ones marked as chosen. They may be
 * left in any order, and those that are chosen then are the new selection. */
typedef struct
{
  AnimDocDraft *doc;
  AnimTrack before;
  AnimSheetDraft *sheet; /* NULL for a parameter */
  GArray *keys;          /* AnimKey or AnimCurveKey */
} AnimTrackEdit;

/* Returns whether it changed anything. To refuse the whole edit, it sets error. */
typedef gboolean (*AnimTrackFunc) (AnimTrackEdit *edit, gconstpointer data, GError **error);

/* A still layer's drawing becomes its key at frame 0. */
AnimTrackEdit anim_track_edit_begin (AnimDocDraft *doc, AnimTrack track);

/* Puts the keys into the document, and a layer that gets its first ones on the timeline. The chosen keys are
 * added to out_chosen, unless that is NULL. */
gboolean anim_track_edit_end (AnimTrackEdit *edit, AnimSelection *out_chosen, GError **error);

/* Calls func for each track that has selected keys, or with by_range for each that the range is on, and updates
 * the selected keys. Gives a draft, or NULL with nothing_to_do as the error if func changed no track; if that
 * is NULL, an unchanged draft. */
AnimDocDraft *anim_doc_edit_tracks (AnimDoc *doc, AnimSelection *selection, gboolean by_range,
                                    AnimTrackFunc func, gconstpointer data, const char *nothing_to_do,
                                    GError **error);

/* The usual case: the selected keys, and then anim_doc_draft_freeze_with_range. */
AnimDoc *anim_doc_edit_keys (AnimDoc *doc, AnimSelection *selection, AnimTrackFunc func, gconstpointer data,
                             const char *nothing_to_do, GError **error);

/* A playback range that took in every key of before grows with them. draft may be NULL. */
AnimDoc *anim_doc_draft_freeze_with_range (AnimDocDraft *draft, AnimDoc *before);
void anim_doc_draft_end_range_before (AnimDocDraft *draft, int frame);

static inline AnimKeyHead *
anim_track_edit_key (const AnimTrackEdit *edit, guint index)
{
  return anim_key_array_get (edit->keys, index);
}

static inline int
anim_track_edit_frame (const AnimTrackEdit *edit, guint index)
{
  return anim_doc_frame_of (edit->doc, anim_track_edit_key (edit, index)->time);
}

static inline AnimAnyKey
anim_track_edit_copy_key (const AnimTrackEdit *edit, guint index)
{
  AnimAnyKey key;

  memcpy (&key, anim_track_edit_key (edit, index), g_array_get_element_size (edit->keys));
  return key;
}

/* An empty array for this track's type of key. */
static inline GArray *
anim_track_edit_new_keys (const AnimTrackEdit *edit)
{
  return g_array_new (FALSE, FALSE, g_array_get_element_size (edit->keys));
}

void anim_track_edit_choose_none (AnimTrackEdit *edit);

/* Moves every key from frame on. */
void anim_track_edit_shift (AnimTrackEdit *edit, int frame, int by_frames);

/* These need the keys in order. A cycle whose first key goes starts with the next. */
void anim_track_edit_remove_chosen (AnimTrackEdit *edit);
void anim_track_edit_remove_frames (AnimTrackEdit *edit, int start, int end);

/* Adds arrivals, which replace the keys on the frames where they land. */
void anim_track_edit_land (AnimTrackEdit *edit, GArray *arrivals);

/* Readies copies of keys to be added: they start no run unless its cycle is among them, and with new_drawings
 * they get drawings of their own, shared as the originals were among themselves. */
void anim_track_edit_detach_copies (AnimTrackEdit *edit, GArray *copies, gboolean new_drawings);

/* A new drawing that starts as the one with that id; a blank for a blank. */
AnimId anim_track_edit_copy_drawing (AnimTrackEdit *edit, AnimId id);

/* A plain key at frame for what a track whose keys are held shows there. */
AnimAnyKey anim_track_key_showing (AnimTrack track, int frame);

/* Appends such keys for the frames from start up to the track's next key, or to end if that is sooner: one for
 * a hold, and one for each repeat of a cycle. */
void anim_track_append_showing (AnimTrack track, int start, int end, GArray *keys);
