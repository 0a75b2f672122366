/* What an edit to the timing acts on: some keys, and a range of frames on some tracks. */
#pragma once

#include "doc/track.h"

typedef struct
{
  AnimId layer;
  int param;
  AnimTime time;
  guint components; /* a bit for each whose value is meant */
} AnimKeyRef;

typedef struct
{
  GArray *keys; /* AnimKeyRef, in order */

  /* A range that was marked out, as opposed to one that follows from the keys. */
  GArray *tracks;      /* AnimCell at frame 0, in order; empty if there is none */
  int start, end;      /* end is the frame after the last */
  gboolean whole_shot; /* it takes in every track, the markers and the playback range */
} AnimSelection;

AnimSelection *anim_selection_new (void);
AnimSelection *anim_selection_copy (const AnimSelection *selection);
void anim_selection_free (AnimSelection *selection);

/* The frames from start up to end on tracks, an array of AnimTrack, with the keys that start there. */
AnimSelection *anim_selection_new_range (GArray *tracks, int start, int end);
AnimSelection *anim_selection_new_whole_shot (AnimDoc *doc, int start, int end);

/* The same, with its range filled in: if none was marked out, that from the first key to the end of the last
 * one's pace, on the tracks that the keys are on. */
AnimSelection *anim_selection_with_range (const AnimSelection *selection, AnimDoc *doc);

static inline gboolean
anim_selection_is_empty (const AnimSelection *selection)
{
  return selection->keys->len == 0 && selection->tracks->len == 0 && !selection->whole_shot;
}

/* Those on rows of drawings. */
int anim_selection_count_drawing_keys (const AnimSelection *selection);

void anim_selection_clear (AnimSelection *selection);
void anim_selection_drop_range (AnimSelection *selection);

/* These add keys in any order; anim_selection_settle must follow. The first takes those that start on the
 * frames from start up to end. */
void anim_selection_add_frames (AnimSelection *selection, AnimTrack track, int start, int end);
void anim_selection_add_key (AnimSelection *selection, AnimTrack track, int index, guint components);
void anim_selection_settle (AnimSelection *selection);

void anim_selection_remove_frames (AnimSelection *selection, AnimTrack track, int start, int end);
void anim_selection_remove_key (AnimSelection *selection, AnimTrack track, int index, guint components);

/* Forgets keys and tracks that doc does not have. */
void anim_selection_prune (AnimSelection *selection, AnimDoc *doc);

/* The selected components of a key; 0 if it is not selected. */
guint anim_selection_get_components (const AnimSelection *selection, AnimTrack track, int index);
gboolean anim_selection_has_layer (const AnimSelection *selection, AnimId layer); /* among its keys */
gboolean anim_selection_range_has_track (const AnimSelection *selection, AnimTrack track);

/* The index of a key on its track, or -1 if it is gone. */
int anim_key_ref_find (const AnimKeyRef *ref, AnimTrack track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimSelection, anim_selection_free)
