/* Plans the transform masks, and the frames that have been baked in place of masks. */
#include "doc/transform-masks.h"
#include "effect/lattice.h"
#include "render/planner.h"

static void
transform (AnimPlanner *planner, AnimLayer *mask, guint first, double strength)
{
  g_auto (AnimMapping) mapping = anim_transform_mask_get_mapping (mask, planner->time, strength);
  int chosen = anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING);
  AnimSampling sampling = chosen == ANIM_MASK_SAMPLING_KRITA ? ANIM_SAMPLING_LINEAR : (AnimSampling) chosen;

  if (mapping.n_terms == 0)
    anim_planner_project (planner, first, &mapping.matrix, sampling);
  else
    anim_planner_apply (
        planner, first,
        anim_lattice_new (&mapping, anim_deform_choose_spacing (planner->doc->width, planner->doc->height),
                          sampling));
}

static void
replace (AnimPlanner *planner, AnimLayer *mask, guint first, double strength)
{
  AnimDrawing *drawing = anim_baked_mask_get_drawing (planner->doc, mask, planner->time);

  if (!drawing)
    return;
  if (strength == 1)
    g_array_set_size (planner->steps, first);

  guint second = planner->steps->len;

  anim_planner_add_drawing (planner, drawing, (AnimPoint){ 0, 0 }, ANIM_BLEND_OPAQUE, ANIM_TRANSPARENT);
  if (strength < 1)
    anim_planner_close_fade (planner, first, second, strength);
}

const AnimKindPlanner anim_plan_transform_mask = { .change = transform };
const AnimKindPlanner anim_plan_baked_frames = { .change = replace };
