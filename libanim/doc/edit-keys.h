/* Edits to single keys, on any tracks. A playback range that took in every key grows with them.
 *
 * Here and in the other edits that take a selection, it is changed to suit the result, unless the edit is
 * refused. */
#pragma once

#include "doc/selection.h"

typedef enum
{
  ANIM_KEY_BLANK,
  ANIM_KEY_COPY,  /* a new drawing that starts as the one showing */
  ANIM_KEY_CLONE, /* the drawing showing, exposed once more */
} AnimKeyContent;

typedef enum
{
  ANIM_DRAG_MOVE,
  ANIM_DRAG_COPY,
  ANIM_DRAG_CLONE
} AnimDragMode;

/* Adds a key at *inout_frame, which makes a still layer an animated one. If that frame has a key, the new one
 * goes after its hold and is held as long; later keys are pushed along, and *inout_frame says where it went. On
 * the frame where a cycle starts, it joins the run. */
AnimDoc *anim_doc_add_key (AnimDoc *doc, AnimId layer, int *inout_frame, AnimKeyContent content,
                           GError **error);

/* The same at several frames, which are in order. */
AnimDoc *anim_doc_add_keys (AnimDoc *doc, AnimId layer, int *inout_frames, int count, AnimKeyContent content,
                            GError **error);

/* The drawings stay in their layers, unexposed. */
AnimDoc *anim_doc_remove_keys (AnimDoc *doc, AnimSelection *selection, GError **error);

/* A key that lands on another replaces it. */
AnimDoc *anim_doc_drag_keys (AnimDoc *doc, AnimSelection *selection, int by_frames, AnimDragMode mode,
                             GError **error);

/* Gives each clone a drawing of its own. */
AnimDoc *anim_doc_make_unique (AnimDoc *doc, AnimSelection *selection, GError **error);

AnimDoc *anim_doc_label_keys (AnimDoc *doc, AnimSelection *selection, int label, GError **error);

/* Sets how values leave their keys, and how held keys fade. Only the first can be Beziers, and only the second
 * can follow their layer's default. */
AnimDoc *anim_doc_set_way (AnimDoc *doc, AnimSelection *selection, const AnimWay *way, GError **error);

/* These change how long keys are held, to no less than a frame, and later keys follow. A layer's last drawing
 * holds to the end of the range, so changing its hold moves that end, as does any change to a run of drawings
 * that fills the range; but it never cuts another track short. */
AnimDoc *anim_doc_change_holds (AnimDoc *doc, AnimSelection *selection, int by_frames, GError **error);
AnimDoc *anim_doc_set_holds (AnimDoc *doc, AnimSelection *selection, int n_frames, GError **error);

/* Makes a cycle of the keys from the first selected to the last, or changes or ends the cycle they belong to.
 * One key stands for all those between the cycles around it. Held keys cycle from the end of a range that was
 * marked out, or else after the last has had its turn. */
AnimDoc *anim_doc_set_cycle (AnimDoc *doc, AnimSelection *selection, AnimCycle cycle, GError **error);

/* Replaces the cycle of the selected held keys with clones, up to the next key or the end of the playback
 * range. */
AnimDoc *anim_doc_unroll_cycle (AnimDoc *doc, AnimSelection *selection, GError **error);
