/* Edits to a range of frames: the one marked out in a selection, or else the one that its keys cover. */
#pragma once

#include "doc/edit-keys.h"

/* Plays the range that many more times, pushing later keys along. The drawings are clones, or copies if mode is
 * ANIM_DRAG_COPY. The last repeat becomes the selection. */
AnimDoc *anim_doc_repeat_range (AnimDoc *doc, AnimSelection *selection, int times, AnimDragMode mode,
                                GError **error);

/* Held keys keep their holds, and curves and fades are mirrored. A cycle stays at the end of its run, and
 * whichever key becomes a track's last holds on. */
AnimDoc *anim_doc_reverse_range (AnimDoc *doc, AnimSelection *selection, GError **error);

/* Pushes the keys from the start of the range on by n_frames, or by the range's length if that is 0. */
AnimDoc *anim_doc_insert_time (AnimDoc *doc, AnimSelection *selection, int n_frames, GError **error);

/* Takes the range out, and pulls later keys back. What showed after it still does. */
AnimDoc *anim_doc_remove_time (AnimDoc *doc, AnimSelection *selection, GError **error);

/* Gives each unlocked layer on the timeline a copy of the drawing that it shows. If any has a key on
 * *inout_frame, the whole shot makes room for the copies after that, and *inout_frame says where they went. */
AnimDoc *anim_doc_duplicate_frame (AnimDoc *doc, int *inout_frame, GError **error);
