/* Plans vector layers. */
#include "render/planner.h"
#include "render/shape-effect.h"

/* A move by part of a pixel is drawn, where moving the picture would blur it. */
static void
add_shapes (AnimPlanner *planner, AnimLayer *layer, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend)
{
  AnimShapes *shapes = anim_drawing_get_shapes (drawing);
  AnimPoint whole = { floor (origin.x), floor (origin.y) };

  if (shapes && anim_layer_count_children (shapes->root) > 0)
    anim_planner_add_effect (planner,
                             anim_shape_effect_new (shapes, planner->time,
                                                    anim_affine_move (origin.x - whole.x, origin.y - whole.y),
                                                    planner->doc->profile),
                             NULL, 0, whole, blend);
}

static void
add_vector (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  if (layer->sheet) /* a clipping holds a shape's keys as a layer with nothing to show */
    anim_planner_add_exposed (planner, layer, add_shapes, placing->origin, placing->blend);
}

const AnimKindPlanner anim_plan_vector = { .add = add_vector };
