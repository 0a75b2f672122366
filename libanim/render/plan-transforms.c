/* Plans the transform masks. */
#include "doc/transform-masks.h"
#include "render/planner.h"

static void
project (AnimPlanner *planner, AnimLayer *mask, guint first, const AnimMatrix *matrix)
{
  int sampling = anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING);
  AnimPoint move;

  if (sampling == ANIM_MASK_SAMPLING_KRITA)
    sampling = anim_matrix_is_move (matrix, &move) ? ANIM_SAMPLING_NEAREST : ANIM_SAMPLING_LINEAR;
  anim_planner_project (planner, first, matrix, (AnimSampling) sampling);
}

static void
transform (AnimPlanner *planner, AnimLayer *mask, guint first, double strength)
{
  AnimMatrix matrix = anim_free_mask_get_matrix (mask, planner->time, strength);

  project (planner, mask, first, &matrix);
}

const AnimKindPlanner anim_plan_transform_mask = { .change = transform };
