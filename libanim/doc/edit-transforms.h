/* Edits to the transform mask at a cursor. They follow the rule for painting: off a key they are refused with
 * ANIM_ERROR_NO_KEY, unless auto_key allows making one. */
#pragma once

#include "doc/transform-masks.h"

/* Lends the layer if it is a transform mask that is not locked. */
AnimLayer *anim_doc_get_transform_mask (AnimDoc *doc, AnimId mask, GError **error);

/* The same for the kinds that have control points, and gives those. */
AnimDeformation *anim_doc_dup_mask_shape (AnimDoc *doc, AnimCursor at, GError **error);

AnimDoc *anim_doc_set_mask_shape (AnimDoc *doc, AnimCursor at, AnimDeformation *shape, gboolean auto_key,
                                  GError **error);

/* Keys the mask as it is at that frame, and puts it on the timeline. For a free transform that is its position,
 * rotation and scale, and whatever else of it has keys. */
AnimDoc *anim_doc_key_mask (AnimDoc *doc, AnimCursor at, GError **error);

/* Puts it at rest. */
AnimDoc *anim_doc_reset_mask (AnimDoc *doc, AnimCursor at, gboolean auto_key, GError **error);
