/* Edits to references and sounds. None touches the disk. Distances are in frames, and may be fractions. */
#pragma once

#include "doc/edit-layers.h"
#include "doc/strip.h"

/* A strip that plays all of a link from a frame on, named after its file. A reference is centred on the canvas;
 * a video is scaled to fit it, and so are pictures that are larger. */
AnimDoc *anim_doc_add_strip (AnimDoc *doc, const AnimKind *kind, AnimPlace place, AnimContent *link, int frame,
                             AnimId *out_layer, GError **error);

/* Lends the layer, unless it is locked or no strip. */
AnimLayer *anim_doc_get_strip_layer (AnimDoc *doc, AnimId id, GError **error);

typedef enum
{
  ANIM_STRIP_MOVE,       /* with its keys */
  ANIM_STRIP_TRIM_START, /* the rest stays where it is */
  ANIM_STRIP_TRIM_END,
  ANIM_STRIP_SLIP,    /* the media moves inside a bar that stays */
  ANIM_STRIP_STRETCH, /* its end moves, by a change of speed */
} AnimStripDrag;

/* It goes only as far as the media reaches, and leaves a bar of a frame or more. */
AnimDoc *anim_doc_drag_strip (AnimDoc *doc, AnimId layer, AnimStripDrag drag, double by_frames, GError **error);

/* Makes two strips that meet at the cursor's frame. The later one is new. */
AnimDoc *anim_doc_cut_strip (AnimDoc *doc, AnimCursor at, AnimId *out_later, GError **error);

/* For a change of the frame rate after which every frame is to show the picture that it did. */
void anim_reference_draft_keep_frames (AnimLayerDraft *layer, AnimRate from, AnimRate to);

/* Has a strip play other media, as far as can be with the same timing and at the same size. */
gboolean anim_doc_draft_relink_strip (AnimDocDraft *draft, AnimId layer, AnimContent *link, GError **error);

/* Moves the bars that start at or after a frame, for time that is inserted there or removed before it. */
void anim_doc_draft_shift_strips (AnimDocDraft *draft, int frame, int by_frames);

/* Moves those that start on the frames from start up to end. */
void anim_doc_draft_move_strips (AnimDocDraft *draft, int start, int end, int by_frames);

/* Lends a strip whose bar starts before frame and goes on over it, or gives NULL. */
AnimLayer *anim_doc_find_strip_across (AnimDoc *doc, int frame);
