/* Plans the kinds whose drawings are pixels. */
#include "doc/kinds.h"
#include "render/planner.h"

static AnimPixel
default_pixel_of (const AnimPlanner *planner, AnimLayer *layer)
{
  AnimValueFade fade = anim_layer_evaluate_fade (layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL, planner->time);

  return anim_pixel_mix (anim_planner_get_pixel (planner, anim_value_to_colour (fade.from)),
                         anim_planner_get_pixel (planner, anim_value_to_colour (fade.to)),
                         anim_fixed (fade.part));
}

static void
add_paint (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  guint first = planner->steps->len;

  anim_planner_add_fill (planner, default_pixel_of (planner, layer));
  anim_planner_add_exposed (planner, layer, NULL, placing->origin, ANIM_BLEND_OPAQUE);
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

static void
hide_where_dark (AnimPlanner *planner, AnimLayer *mask, guint first, double strength)
{
  AnimValue offset = anim_layer_evaluate (mask, ANIM_PARAM_OFFSET, planner->time);
  guint stencil = planner->steps->len;

  if (stencil == first)
    return;
  anim_planner_add_exposed (planner, mask, NULL, (AnimPoint){ offset.v[0], offset.v[1] }, ANIM_BLEND_OPAQUE);
  anim_planner_close_stencil (planner, stencil, strength);
}

const AnimKindPlanner anim_plan_paint = { .add = add_paint };
const AnimKindPlanner anim_plan_transparency_mask = { .change = hide_where_dark };
