/* Adding steps to a plan, and making pictures of runs of them. */
#include "render/planner.h"

#include "effect/projection.h"
#include "render/product.h"

static AnimStep *
get_step (const AnimPlanner *planner, guint index)
{
  return &g_array_index (planner->steps, AnimStep, index);
}

static void
step_clear (gpointer data)
{
  AnimStep *step = data;

  g_clear_pointer (&step->surface, anim_surface_unref);
  g_clear_pointer (&step->product, anim_product_unref);
}

GArray *
anim_planner_steps_new (void)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (AnimStep));

  g_array_set_clear_func (steps, step_clear);
  return steps;
}

static void
place (const AnimPlanner *planner, AnimStep *step, AnimPoint at)
{
  /* Offsets add up through nested groups; beyond this nothing can reach the canvas anyway. */
  const double far = 4.0 * ANIM_MAX_COORDINATE;
  const AnimOffPegs *moved = planner->off_pegs;

  if (moved)
    {
      at = anim_point_turn (at, moved->turn);
      at = (AnimPoint){ at.x + moved->shift.x, at.y + moved->shift.y };
      step->turn += moved->turn;
    }

  gint64 x = llround (CLAMP (at.x, -far, far) * ANIM_SUBPIXELS);
  gint64 y = llround (CLAMP (at.y, -far, far) * ANIM_SUBPIXELS);

  step->shift = (AnimShift){ (int) (x >> 8), (int) (y >> 8), (int) (x & 255), (int) (y & 255) };
}

AnimPixel
anim_planner_get_pixel (const AnimPlanner *planner, AnimColour srgb)
{
  return srgb.a > 0 ? anim_profile_pixel_from_srgb (planner->doc->profile, srgb) : ANIM_TRANSPARENT;
}

void
anim_planner_add_fill (AnimPlanner *planner, AnimPixel fill)
{
  AnimStep step = { .blend = ANIM_BLEND_OPAQUE, .fill = fill };

  if (fill.a > 0)
    g_array_append_val (planner->steps, step);
}

static void
add_surface (AnimPlanner *planner, AnimSurface *surface, AnimPoint origin, AnimBlend blend, AnimPixel tint)
{
  AnimStep step = { .blend = blend, .tint = tint, .depth = planner->depth };

  if (surface && blend.opacity > 0)
    {
      step.surface = anim_surface_ref (surface);
      step.fill = anim_surface_get_default_pixel (surface);
      place (planner, &step, origin);
    }
  if (step.surface || anim_blend_acts_everywhere (blend))
    g_array_append_val (planner->steps, step);
}

void
anim_planner_add_surface (AnimPlanner *planner, AnimSurface *surface, AnimPoint origin, AnimBlend blend)
{
  add_surface (planner, surface, origin, blend, ANIM_TRANSPARENT);
}

void
anim_planner_add_drawing (AnimPlanner *planner, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend,
                          AnimPixel tint)
{
  if (drawing)
    origin = (AnimPoint){ origin.x + drawing->x, origin.y + drawing->y };
  add_surface (planner, drawing ? drawing->surface : NULL, origin, blend, tint);
}

void
anim_planner_repeat_steps (AnimPlanner *planner, guint first)
{
  for (guint i = first, end = planner->steps->len; i < end; i++)
    {
      AnimStep step = anim_step_copy (get_step (planner, i));

      g_array_append_val (planner->steps, step);
    }
}

AnimPlan *
anim_planner_take_steps (AnimPlanner *planner, guint first)
{
  GArray *steps = anim_planner_steps_new ();

  anim_planner_level (planner, first);
  for (guint i = first; i < planner->steps->len; i++)
    {
      g_array_append_vals (steps, get_step (planner, i), 1);
      *get_step (planner, i) = (AnimStep){ 0 };
    }
  g_array_set_size (planner->steps, first);
  return anim_plan_new_from_steps (steps, 1, 1, NULL);
}

static void
add_product (AnimPlanner *planner, AnimProduct *product)
{
  g_array_append_vals (planner->steps,
                       &(AnimStep){ .blend = ANIM_BLEND_OPAQUE, .product = product, .depth = planner->depth },
                       1);
}

void
anim_planner_add_effect (AnimPlanner *planner, AnimEffect *effect, AnimPlan *const *inputs, int n_inputs,
                         AnimPoint origin, AnimBlend blend)
{
  guint first = planner->steps->len;

  add_product (planner, anim_product_new (effect, inputs, n_inputs));
  place (planner, get_step (planner, first), origin);
  anim_planner_close_group (planner, first, blend, ANIM_TRANSPARENT);
}

void
anim_planner_apply (AnimPlanner *planner, guint first, AnimEffect *effect)
{
  if (planner->steps->len == first)
    anim_effect_free (effect);
  else
    add_product (planner,
                 anim_product_new (effect, (AnimPlan *[]){ anim_planner_take_steps (planner, first) }, 1));
}

void
anim_planner_move (AnimPlanner *planner, guint first, AnimPoint by)
{
  for (guint i = first; i < planner->steps->len; i++)
    {
      AnimStep *step = get_step (planner, i);
      AnimPoint origin = anim_step_to_canvas (step, (AnimPoint){ 0, 0 });

      if (anim_step_is_placed (step))
        place (planner, step, (AnimPoint){ origin.x + by.x, origin.y + by.y });
    }
}

void
anim_planner_project (AnimPlanner *planner, guint first, const AnimMatrix *matrix, AnimSampling sampling)
{
  AnimPoint move;

  if (sampling != ANIM_SAMPLING_NEAREST && !anim_matrix_keeps_pixels (matrix)
      && anim_planner_redraw_shapes (planner, first, matrix))
    return;
  if (!anim_matrix_is_move (matrix, &move))
    anim_planner_apply (planner, first, anim_projection_new (matrix, sampling));
  else if (sampling == ANIM_SAMPLING_NEAREST)
    anim_planner_move (planner, first, (AnimPoint){ -floor (0.5 - move.x), -floor (0.5 - move.y) });
  else
    anim_planner_move (planner, first, move);
}

/* Whether the steps from first on are one picture, which laying on transparency leaves as it is. */
static gboolean
is_one_picture (const AnimPlanner *planner, guint first)
{
  const AnimStep *last = planner->steps->len > first ? get_step (planner, planner->steps->len - 1) : NULL;

  return last && first + (guint) last->n_inside + 1 == planner->steps->len && anim_step_is_plain (last)
         && last->tint.a == 0;
}

static void
close_picture (AnimPlanner *planner, guint first, AnimStep step)
{
  if (step.blend.opacity == 0)
    g_array_set_size (planner->steps, first);
  step.n_inside = (int) (planner->steps->len - first);
  if (is_one_picture (planner, first))
    {
      AnimStep *only = get_step (planner, planner->steps->len - 1);

      only->blend = step.blend;
      only->tint = step.tint;
      only->stencil = step.stencil;
    }
  else if (step.n_inside > 0 || anim_blend_acts_everywhere (step.blend))
    g_array_append_val (planner->steps, step);
}

void
anim_planner_close_group (AnimPlanner *planner, guint first, AnimBlend blend, AnimPixel tint)
{
  close_picture (planner, first, (AnimStep){ .blend = blend, .tint = tint });
}

void
anim_planner_close_stencil (AnimPlanner *planner, guint first, double strength)
{
  close_picture (planner, first,
                 (AnimStep){ .blend = { ANIM_BLEND_ERASE, 0, anim_fixed (strength) }, .stencil = TRUE });
}

void
anim_planner_close_fade (AnimPlanner *planner, guint first, guint second, double part)
{
  AnimStep step = { .blend = ANIM_BLEND_OPAQUE,
                    .n_inside = (int) (planner->steps->len - first),
                    .fade = anim_fixed (part),
                    .n_in_first_run = (int) (second - first) };

  if (step.fade == 0)
    g_array_set_size (planner->steps, second);
  else if (step.n_inside > 0)
    g_array_append_val (planner->steps, step);
}
