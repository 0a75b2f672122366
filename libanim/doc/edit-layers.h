/* Edits to the layer tree.
 *
 * Every edit in doc/ returns a new document, or NULL with error set, and leaves the one it was given as it was.
 */
#pragma once

#include "doc/doc.h"

/* A place in the tree: index counts the parent's children from the bottom, as they are before the edit. */
typedef struct
{
  AnimId parent;
  int index;
} AnimPlace;

/* Fails unless there is such a layer. */
gboolean anim_doc_check_layer (AnimDoc *doc, AnimId layer, GError **error);

/* Lends the layer or shape, unless it is gone, or it or a group around it is locked. */
AnimLayer *anim_doc_get_unlocked_layer (AnimDoc *doc, AnimId layer, GError **error);

/* The place just above a layer, or the top of the stack if there is no such layer. */
AnimPlace anim_doc_place_above (AnimDoc *doc, AnimId layer);

/* Where a new one of a kind belongs while a layer is current: a mask on it, and a layer above it, or inside it
 * if it is an open group. */
AnimPlace anim_doc_place_for (AnimDoc *doc, const AnimKind *kind, AnimId current);

/* The same for a layer that is there to be drawn over: under the drawings at hand. Still layers may be paper.
 */
AnimPlace anim_doc_place_to_trace (AnimDoc *doc, AnimId current);

/* For edits that are made of several steps. The first takes a reference to layer. */
gboolean anim_doc_draft_insert_layer (AnimDocDraft *draft, AnimLayer *layer, AnimPlace place, GError **error);
void anim_doc_draft_remove_layer (AnimDocDraft *draft, AnimId layer);

/* A layer like source in which it, its drawings and all inside it have new ids. It is not in the document yet.
 */
AnimLayerDraft *anim_doc_draft_copy_layer (AnimDocDraft *draft, AnimLayer *source);

/* A name that no layer has: "Stem 1" if numbered, and otherwise "Stem" or "Stem (2)". */
char *anim_doc_dup_unused_name (AnimDoc *doc, const char *stem, gboolean numbered);

/* An animated layer is on the timeline, and starts with a blank key at the start of the range. */
AnimDoc *anim_doc_add_layer (AnimDoc *doc, const AnimKind *kind, gboolean animated, AnimPlace place,
                             AnimId *out_layer, GError **error);

AnimDoc *anim_doc_remove_layer (AnimDoc *doc, AnimId layer, GError **error);
AnimDoc *anim_doc_move_layer (AnimDoc *doc, AnimId layer, AnimPlace place, GError **error);

/* One row up (direction 1) or down (-1) the list, stepping into and out of open groups. */
AnimDoc *anim_doc_step_layer (AnimDoc *doc, AnimId layer, int direction, GError **error);

AnimDoc *anim_doc_rename_layer (AnimDoc *doc, AnimId layer, const char *name, GError **error);

/* The copy goes just above, and is not locked. */
AnimDoc *anim_doc_duplicate_layer (AnimDoc *doc, AnimId layer, AnimId *out_copy, GError **error);
