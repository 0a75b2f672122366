#include "render/product.h"

#include "base/identity.h"
#include "pixel/surface-edit.h"
#include "render/compositor.h"

AnimProduct *
anim_product_new (AnimEffect *effect, AnimPlan *const *inputs, int n_inputs)
{
  AnimProduct *product = g_atomic_rc_box_new0 (AnimProduct);

  g_assert (n_inputs <= ANIM_MAX_EFFECT_INPUTS);
  product->key = anim_key_mix (effect->key, GPOINTER_TO_SIZE (effect->class));
  product->effect = effect;
  product->n_inputs = n_inputs;
  for (int i = 0; i < n_inputs; i++)
    {
      product->inputs[i] = inputs[i];
      product->key = anim_key_mix (product->key, inputs[i]->key);
    }
  g_mutex_init (&product->preparing);
  return product;
}

static void
product_clear (gpointer data)
{
  AnimProduct *product = data;

  anim_effect_free (product->effect);
  for (int i = 0; i < product->n_inputs; i++)
    anim_plan_unref (product->inputs[i]);
  g_clear_error (&product->failure);
  g_mutex_clear (&product->preparing);
}

AnimProduct *
anim_product_ref (AnimProduct *product)
{
  return g_atomic_rc_box_acquire (product);
}

void
anim_product_unref (AnimProduct *product)
{
  g_atomic_rc_box_release_full (product, product_clear);
}

gboolean
anim_plan_read_extent (AnimPlan *plan, AnimRect *out_extent, GError **error)
{
  *out_extent = (AnimRect){ 0 };
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AnimStep *step = &g_array_index (plan->steps, AnimStep, i);
      AnimRect extent = { 0 };

      if ((step->surface && !anim_surface_read_extent (step->surface, &extent, error))
          || (step->product && !anim_product_prepare (step->product, error)))
        return FALSE;
      extent = step->product ? step->product->extent : extent;
      if (anim_rect_count (extent) > 0)
        *out_extent = anim_rect_unite (*out_extent, anim_step_find_reach (step, extent));
    }
  return TRUE;
}

static void
keep_colour (int index, const AnimPixel *pixels, gboolean solid, gpointer colour)
{
  *(AnimPixel *) colour = pixels[0];
}

static gboolean
measure_input (AnimProduct *product, int index, GError **error)
{
  g_autoptr (GArray) first_tile = g_array_new (FALSE, TRUE, sizeof (int));
  AnimRect extent;

  if (!anim_plan_read_extent (product->inputs[index], &extent, error))
    return FALSE;

  g_autoptr (AnimStack) flat = anim_stack_new_flat (product->inputs[index], error);

  if (!flat
      || !anim_composite (flat, g_array_set_size (first_tile, 1), 1, keep_colour, &product->input_fills[index],
                          error))
    return FALSE;
  product->flat_keys[index] = flat->keys[0];
  product->input_extent =
      anim_rect_unite (product->input_extent, anim_rect_intersect (extent, ANIM_WHOLE_PLANE));
  return TRUE;
}

static gboolean
measure (AnimProduct *product, GError **error)
{
  AnimEffect *effect = product->effect;

  for (int i = 0; i < product->n_inputs; i++)
    if (!measure_input (product, i, error))
      return FALSE;
  product->fill = product->input_fills[0];
  return effect->class->prepare (effect, product->input_extent, &product->extent, error)
         && (!effect->class->change_fill
             || effect->class->change_fill (effect, product->input_fills, &product->fill, error));
}

gboolean
anim_product_prepare (AnimProduct *product, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&product->preparing);

  if (!product->prepared)
    measure (product, &product->failure);
  product->prepared = TRUE;
  if (product->failure)
    g_propagate_error (error, g_error_copy (product->failure));
  return !product->failure;
}
