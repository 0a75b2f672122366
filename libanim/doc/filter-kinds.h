/* Each filter is a kind of mask and a kind of layer, named after it: blur-mask and blur-layer. A mask filters
 * the layer that holds it, and a layer all that is below it in its group. Neither acts where its drawing is
 * dark. */
#pragma once

#include "doc/layer.h"
#include "effect/filter.h"

/* The families, of which there are no layers. */
extern const AnimKind anim_kind_filter_mask, anim_kind_filter_layer;

const AnimKind *anim_filter_get_kind (const AnimFilter *filter, gboolean mask);

/* NULL for a name that is no filter's kind. */
const AnimKind *anim_filter_kind_find (const char *name);

/* The filter's parameters are the kind's own. A layer has one more: whether its result is laid over what it was
 * made from, and does not replace that. */
static inline int
anim_filter_layer_get_over_param (const AnimKind *kind)
{
  return anim_kind_count_params (kind) - 1;
}

AnimFilterSetting anim_layer_evaluate_filter (AnimLayer *layer, AnimTime time);
