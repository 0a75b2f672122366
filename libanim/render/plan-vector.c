/* Plans vector layers. */
#include "effect/filtering.h"
#include "render/planner.h"
#include "render/product.h"
#include "render/shape-effect.h"

/* A move by part of a pixel is drawn, where moving the picture would blur it. */
void
anim_planner_add_shapes (AnimPlanner *planner, AnimLayer *layer, AnimShapes *shapes, AnimPoint origin,
                         AnimBlend blend)
{
  if (!shapes || anim_layer_count_children (shapes->root) == 0)
    return;

  AnimPoint whole = { floor (origin.x), floor (origin.y) };
  g_autoptr (AnimTrimSequence) sequence = anim_trim_sequence_new (planner->doc, layer, shapes, planner->time);

  anim_planner_add_effect (planner,
                           anim_shape_effect_new (shapes, planner->time,
                                                  anim_affine_move (origin.x - whole.x, origin.y - whole.y),
                                                  planner->doc->profile, sequence),
                           NULL, 0, whole, blend);
}

static void
add_shapes (AnimPlanner *planner, AnimLayer *layer, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend)
{
  anim_planner_add_shapes (planner, layer, anim_drawing_get_shapes (drawing), origin, blend);
}

static void
add_vector (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  if (layer->sheet) /* a clipping holds a shape's keys as a layer with nothing to show */
    anim_planner_add_exposed (planner, layer, add_shapes, placing->origin, placing->blend);
}

const AnimKindPlanner anim_plan_vector = { .add = add_vector };

/* matrix may be NULL, for any that scales evenly. */
static gboolean
can_redraw (const AnimStep *step, const cairo_matrix_t *matrix)
{
  const AnimProduct *product = step->product;

  if (!product || step->turn != 0)
    return FALSE;
  if (anim_effect_draws_shapes (product->effect))
    return TRUE;

  gboolean can = anim_filtering_can_move (product->effect, matrix ? *matrix : ANIM_NO_AFFINE);

  for (int i = 0; i < product->n_inputs; i++)
    for (guint s = 0; can && s < product->inputs[i]->steps->len; s++)
      {
        const AnimStep *inside = &g_array_index (product->inputs[i]->steps, AnimStep, s);

        can = !anim_step_is_placed (inside) || can_redraw (inside, matrix);
      }
  return can;
}

gboolean
anim_step_draws_shapes (const AnimStep *step)
{
  return can_redraw (step, NULL);
}

static void
redraw (AnimStep *step, cairo_matrix_t matrix)
{
  AnimProduct *old = step->product;
  AnimPoint origin = anim_step_to_canvas (step, (AnimPoint){ 0, 0 });
  AnimPlan *inputs[ANIM_MAX_EFFECT_INPUTS] = { NULL };

  matrix = anim_affine_then (anim_affine_move (origin.x, origin.y), matrix);
  for (int i = 0; i < old->n_inputs; i++)
    {
      g_autoptr (AnimPlan) copy = anim_plan_new_of_area (old->inputs[i], (AnimRect){ 0, 0, 1, 1 });

      for (guint s = 0; s < copy->steps->len; s++)
        if (g_array_index (copy->steps, AnimStep, s).product)
          redraw (&g_array_index (copy->steps, AnimStep, s), matrix);
      inputs[i] = anim_plan_new_from_steps (g_array_ref (copy->steps), 1, 1, NULL);
    }
  step->product = anim_product_new (
      (old->n_inputs > 0 ? anim_filtering_new_moved : anim_shape_effect_new_moved) (old->effect, matrix),
      inputs, old->n_inputs);
  step->shift = (AnimShift){ 0 };
  anim_product_unref (old);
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
    if (anim_step_is_placed (&steps[i]) && !can_redraw (&steps[i], &affine))
      return FALSE;
  for (guint i = first; i < planner->steps->len; i++)
    if (steps[i].product)
      {
        redraw (&steps[i], affine);
        any = TRUE;
      }
  return any;
}
