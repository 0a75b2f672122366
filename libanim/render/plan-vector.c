/* Plans vector layers. */
#include "render/planner.h"
#include "render/product.h"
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

gboolean
anim_step_draws_shapes (const AnimStep *step)
{
  return step->product && step->turn == 0 && anim_effect_draws_shapes (step->product->effect);
}

gboolean
anim_planner_redraw_shapes (AnimPlanner *planner, guint first, const AnimMatrix *matrix)
{
  const double (*m)[3] = matrix->m;
  double w = m[2][2];
  cairo_matrix_t affine = { m[0][0] / w, m[1][0] / w, m[0][1] / w, m[1][1] / w, m[0][2] / w, m[1][2] / w };
  AnimStep *steps = (AnimStep *) planner->steps->data;
  gboolean any = FALSE;

  if (!anim_matrix_is_affine (matrix) || !(w > 0) || planner->off_pegs)
    return FALSE;
  for (guint i = first; i < planner->steps->len; i++)
    if (anim_step_is_placed (&steps[i]) && !anim_step_draws_shapes (&steps[i]))
      return FALSE;
  for (AnimStep *step = steps + first; step < steps + planner->steps->len; step++)
    {
      if (!step->product)
        continue;

      AnimProduct *old = step->product;
      AnimPoint origin = anim_step_to_canvas (step, (AnimPoint){ 0, 0 });

      step->product =
          anim_product_new (anim_shape_effect_new_moved (
                                old->effect, anim_affine_then (anim_affine_move (origin.x, origin.y), affine)),
                            NULL, 0);
      step->shift = (AnimShift){ 0 };
      anim_product_unref (old);
      any = TRUE;
    }
  return any;
}
