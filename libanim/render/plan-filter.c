/* Plans filter masks and filter layers. */
#include "doc/filter-kinds.h"
#include "effect/filtering.h"
#include "render/planner.h"

/* Filters the steps from first on. */
static void
filter (AnimPlanner *planner, AnimLayer *layer, guint first, AnimPoint origin, AnimFiltering how)
{
  AnimPlanner unmoved = *planner;
  AnimPlan *inputs[2];

  if (planner->steps->len == first || how.blend.opacity == 0)
    return;
  how.setting = anim_layer_evaluate_filter (layer, planner->time);
  how.profile = planner->doc->profile;
  how.canvas = (AnimRect){ 0, 0, planner->doc->width, planner->doc->height };
  inputs[0] = anim_planner_take_steps (planner, first);
  anim_planner_add_exposed (planner, layer, NULL, origin, ANIM_BLEND_OPAQUE);
  inputs[1] = anim_planner_take_steps (planner, first);
  unmoved.off_pegs = NULL;
  anim_planner_add_effect (&unmoved, anim_filtering_new (&how), inputs, 2, (AnimPoint){ 0 }, ANIM_BLEND_OPAQUE);
}

static void
filter_backdrop (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  AnimBlend blend = placing->blend;
  gboolean replaces = blend.mode == ANIM_BLEND_NORMAL && blend.keep == 0 && blend.fade == 0
                      && !anim_layer_get_setting (layer, anim_filter_layer_get_over_param (layer->kind));

  filter (planner, layer, planner->backdrop, placing->origin,
          (AnimFiltering){ .blend = blend, .replaces = replaces });
}

static void
filter_holder (AnimPlanner *planner, AnimLayer *mask, guint first, double strength)
{
  AnimValue offset = anim_layer_evaluate (mask, ANIM_PARAM_OFFSET, planner->time);

  filter (planner, mask, first, (AnimPoint){ offset.v[0], offset.v[1] },
          (AnimFiltering){ .blend.opacity = anim_fixed (strength), .replaces = TRUE });
}

const AnimKindPlanner anim_plan_filter_layer = { .add = filter_backdrop };
const AnimKindPlanner anim_plan_filter_mask = { .change = filter_holder };
