/* An effect together with the plans of its inputs: the picture of a step that is not a surface. */
#pragma once

#include "effect/effect.h"
#include "render/plan.h"

struct AnimProduct
{
  guint64 key;
  AnimEffect *effect;
  int n_inputs;
  AnimPlan *inputs[ANIM_MAX_EFFECT_INPUTS];

  /* Set by anim_product_prepare. */
  GMutex preparing;
  gboolean prepared;
  GError *failure;
  AnimRect input_extent, extent;
  AnimPixel input_fills[ANIM_MAX_EFFECT_INPUTS], fill;
  guint64 flat_keys[ANIM_MAX_EFFECT_INPUTS]; /* of a tile that shows only the input's fill */
};

/* Consumes the effect and the plans. */
AnimProduct *anim_product_new (AnimEffect *effect, AnimPlan *const *inputs, int n_inputs);
AnimProduct *anim_product_ref (AnimProduct *product);
void anim_product_unref (AnimProduct *product);

/* These may wait for the disk. */
gboolean anim_product_prepare (AnimProduct *product, GError **error);

/* Beyond its extent a plan's picture is flat. */
gboolean anim_plan_read_extent (AnimPlan *plan, AnimRect *out_extent, GError **error);
