/* Edits to the timing of a shot. A playback range that took in every key grows with them. */
#pragma once

#include "doc/track.h"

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
 * goes after its hold and is held as long; later keys are pushed along, and *inout_frame says where it went. */
AnimDoc *anim_doc_add_key (AnimDoc *doc, AnimId layer, int *inout_frame, AnimKeyContent content,
                           GError **error);

/* Below, keys is an array of AnimKeyRef from any tracks. */

/* The drawings stay in their layers, unexposed. */
AnimDoc *anim_doc_remove_keys (AnimDoc *doc, GArray *keys, GError **error);

/* A key that lands on another replaces it. */
AnimDoc *anim_doc_drag_keys (AnimDoc *doc, GArray *keys, int by_frames, AnimDragMode mode, GError **error);

/* These change how long drawings are held, to no less than a frame, and later keys follow. keys is updated to
 * where they are afterwards. A layer's last drawing holds to the end of the range, so changing its hold moves
 * that end, as does any change to a run of drawings that fills the range. */
AnimDoc *anim_doc_change_holds (AnimDoc *doc, GArray *keys, int by_frames, GError **error);
AnimDoc *anim_doc_set_holds (AnimDoc *doc, GArray *keys, int n_frames, GError **error);
