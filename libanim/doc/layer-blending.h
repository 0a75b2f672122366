/* How a layer meets what is below it, which decides whether layers can be regrouped or merged and still look
 * the same. */
#pragma once

#include "doc/doc.h"

/* A group with masks never does, since they need its picture whole. */
gboolean anim_layer_passes_through (AnimLayer *layer);

/* Whether it, or a layer that it passes through, makes its picture from what is below. */
gboolean anim_layer_reads_backdrop (AnimLayer *layer);

/* Whether the layer is only ever laid over what is below it, and so need not know what that is. */
gboolean anim_layer_is_plain (AnimLayer *layer);

/* Whether the group, or those around it, pass an opacity or a kept channel through to each of its layers. */
gboolean anim_doc_restyles_children (AnimDoc *doc, AnimId group);
