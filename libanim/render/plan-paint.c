/* Plans the kinds whose drawings are pixels. */
#include "doc/kinds.h"
#include "render/planner.h"

static AnimPixel
colour_of (const AnimPlanner *planner, AnimLayer *layer, int param)
{
  AnimValueFade fade = anim_layer_evaluate_fade (layer, param, planner->time);

  return anim_pixel_mix (anim_planner_get_pixel (planner, anim_value_to_colour (fade.from)),
                         anim_planner_get_pixel (planner, anim_value_to_colour (fade.to)),
                         anim_fixed (fade.part));
}

static void
add_paint (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  guint first = planner->steps->len;

  anim_planner_add_fill (planner, colour_of (planner, layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL));
  anim_planner_add_exposed (planner, layer, NULL, placing->origin, ANIM_BLEND_OPAQUE);
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

static void
add_stencil (AnimPlanner *planner, AnimLayer *layer, guint first, AnimPoint origin, double strength)
{
  guint stencil = planner->steps->len;

  if (stencil == first)
    return;
  anim_planner_add_exposed (planner, layer, NULL, origin, ANIM_BLEND_OPAQUE);
  anim_planner_close_stencil (planner, stencil, strength);
}

static void
add_fill (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  guint first = planner->steps->len;

  anim_planner_add_fill (planner, colour_of (planner, layer, ANIM_FILL_PARAM_COLOUR));
  add_stencil (planner, layer, first, placing->origin, 1);
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

static void
hide_where_dark (AnimPlanner *planner, AnimLayer *mask, guint first, double strength)
{
  AnimValue offset = anim_layer_evaluate (mask, ANIM_PARAM_OFFSET, planner->time);

  add_stencil (planner, mask, first, (AnimPoint){ offset.v[0], offset.v[1] }, strength);
}

const AnimKindPlanner anim_plan_fill = { .add = add_fill };
const AnimKindPlanner anim_plan_paint = { .add = add_paint };
const AnimKindPlanner anim_plan_transparency_mask = { .change = hide_where_dark };
