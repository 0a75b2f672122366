/* Plans the layer tree: each layer's settings, its content by its kind, and its masks. */
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/file-layer.h"
#include "doc/filter-kinds.h"
#include "doc/kinds.h"
#include "doc/layer-blending.h"
#include "doc/rig-layer.h"
#include "doc/shapes.h"
#include "doc/strip.h"
#include "doc/transform-masks.h"
#include "render/planner.h"

static void add_group (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing);

static const AnimKindPlanner group_planner = { .add = add_group };

static const struct
{
  const AnimKind *kind;
  const AnimKindPlanner *planner;
} planners[] = {
  { &anim_kind_paint, &anim_plan_paint },
  { &anim_kind_group, &group_planner },
  { &anim_kind_camera, &anim_plan_camera },
  { &anim_kind_vector, &anim_plan_vector },
  { &anim_kind_shape_group, &anim_plan_vector },
  { &anim_kind_file, &anim_plan_file },
  { &anim_kind_reference, &anim_plan_reference },
  { &anim_kind_rig, &anim_plan_rig },
  { &anim_kind_fill, &anim_plan_fill },
  { &anim_kind_clone, &anim_plan_clone },
  { &anim_kind_filter_layer, &anim_plan_filter_layer },
  { &anim_kind_filter_mask, &anim_plan_filter_mask },
  { &anim_kind_transparency_mask, &anim_plan_transparency_mask },
  { &anim_kind_free_mask, &anim_plan_transform_mask },
  { &anim_kind_baked_frames, &anim_plan_baked_frames },
};

static const AnimKindPlanner *
planner_of (AnimLayer *layer)
{
  for (gsize i = 0; i < G_N_ELEMENTS (planners); i++)
    if (planners[i].kind == anim_kind_get_family (layer->kind))
      return planners[i].planner;
  g_assert_not_reached ();
}

static void
add_pixels (AnimPlanner *planner, AnimLayer *layer, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend)
{
  anim_planner_add_drawing (planner, drawing, origin, blend, ANIM_TRANSPARENT);
}

void
anim_planner_add_exposed (AnimPlanner *planner, AnimLayer *layer, AnimDrawingPlanFunc func, AnimPoint origin,
                          AnimBlend blend)
{
  AnimDrawingFade fade = anim_layer_get_drawings_at (layer, planner->time);
  AnimDrawingPlanFunc add = func ? func : add_pixels;
  guint first = planner->steps->len;

  add (planner, layer, fade.from, origin, ANIM_BLEND_OPAQUE);
  if (fade.from != fade.to)
    {
      guint second = planner->steps->len;

      add (planner, layer, fade.to, origin, ANIM_BLEND_OPAQUE);
      anim_planner_close_fade (planner, first, second, fade.part);
    }
  anim_planner_close_group (planner, first, blend, ANIM_TRANSPARENT);
}

static void
add_content (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  /* A group that is not chosen may still hold a layer that is. */
  if ((placing->chosen || layer->kind->has_children) && !layer->kind->stands_apart)
    planner_of (layer)->add (planner, layer, placing);
}

void
anim_planner_add_picture (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  AnimPlanner inside = *planner;
  guint first = planner->steps->len;

  if (!anim_layer_is_masked (layer))
    {
      add_content (planner, layer, placing);
      return;
    }
  inside.off_pegs = NULL;
  inside.backdrop = first;
  if (layer->kind->reads_backdrop && placing->chosen)
    { /* its masks need a picture of its own */
      anim_planner_repeat_steps (planner, planner->backdrop);
      anim_planner_move (&inside, first, (AnimPoint){ -placing->origin.x, -placing->origin.y });
    }
  add_content (&inside, layer, &(AnimPlacing){ .blend = ANIM_BLEND_OPAQUE, .chosen = placing->chosen });
  if (!placing->chosen && planner->steps->len == first)
    return;
  for (int i = anim_layer_count_layers (layer); i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *mask = anim_layer_get_child (layer, i);
      double strength = anim_layer_get_strength (mask, planner->time);

      if (strength > 0)
        planner_of (mask)->change (&inside, mask, first, strength);
    }
  anim_planner_move (planner, first, placing->origin);
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

static void
add_group (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing)
{
  AnimPlanner inside = *planner;
  AnimPlacing isolated = *placing;

  if (anim_layer_passes_through (group))
    {
      anim_planner_add_children (planner, group, placing);
      return;
    }
  inside.backdrop = planner->steps->len;
  isolated.blend = ANIM_BLEND_OPAQUE;
  anim_planner_add_children (&inside, group, &isolated);
  if (placing->chosen || planner->steps->len > inside.backdrop)
    anim_planner_close_group (planner, inside.backdrop, placing->blend, ANIM_TRANSPARENT);
}

static guint8
kept_channels (AnimLayer *layer)
{
  return (anim_layer_get_setting (layer, ANIM_PARAM_RED) ? 0 : ANIM_KEEP_RED)
         | (anim_layer_get_setting (layer, ANIM_PARAM_GREEN) ? 0 : ANIM_KEEP_GREEN)
         | (anim_layer_get_setting (layer, ANIM_PARAM_BLUE) ? 0 : ANIM_KEEP_BLUE)
         | (anim_layer_get_setting (layer, ANIM_PARAM_INHERIT_ALPHA) ? ANIM_KEEP_ALPHA : 0);
}

static gboolean
is_named (const AnimPlanner *planner, AnimLayer *layer)
{
  GArray *only = planner->options.only_layers;

  for (guint i = 0; only && i < only->len; i++)
    if (g_array_index (only, AnimId, i) == layer->id)
      return TRUE;
  return planner->options.solo && anim_layer_get_setting (layer, ANIM_PARAM_SOLO);
}

gboolean
anim_planner_shows_reference (const AnimPlanner *planner, AnimLayer *layer)
{
  if (planner->options.references != ANIM_REFERENCES_EXPORTED)
    return planner->options.references == ANIM_REFERENCES_ALL;
  return !anim_layer_is_guide (layer) || is_named (planner, layer);
}

static AnimBlend
blend_of (const AnimPlanner *planner, AnimLayer *layer, AnimBlend around)
{
  double opacity = anim_layer_evaluate (layer, ANIM_PARAM_OPACITY, planner->time).v[0] / 100;
  AnimValueFade mode = anim_layer_evaluate_fade (layer, ANIM_PARAM_BLEND, planner->time);
  AnimBlend blend = { (guint8) mode.from.v[0], kept_channels (layer) | around.keep,
                      anim_mul (anim_fixed (opacity), around.opacity) };

  if (mode.to.v[0] != mode.from.v[0])
    {
      blend.next_mode = (guint8) mode.to.v[0];
      blend.fade = anim_fixed (mode.part);
    }
  return blend;
}

static void
add_layer (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *around)
{
  double visibility = anim_layer_get_visibility (layer, planner->time);
  gboolean by_keys = layer->params[ANIM_PARAM_VISIBLE].curve != NULL;
  AnimValue offset = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, planner->time);
  AnimPlacing placing = {
    .origin = { around->origin.x + offset.v[0], around->origin.y + offset.v[1] },
    .blend = blend_of (planner, layer, around->blend),
    .chosen = (around->chosen && visibility > 0) || is_named (planner, layer),
  };
  const AnimOnionSkins *skins = placing.chosen ? planner->options.onion_skins : NULL;
  guint first = planner->steps->len;

  if ((by_keys && visibility == 0) || (!placing.chosen && !anim_plan_options_choose (&planner->options)))
    return;
  if (layer->kind->exported_param && !anim_planner_shows_reference (planner, layer))
    return;
  if (by_keys && visibility < 1 && anim_layer_reads_backdrop (layer))
    { /* it replaces steps, so there are none to fade in */
      placing.blend.opacity = anim_mul (placing.blend.opacity, anim_fixed (visibility));
      visibility = 1;
    }
  if (skins && !skins->on_top)
    anim_planner_add_onion_skins (planner, layer, placing.origin, placing.blend.opacity);
  anim_planner_add_picture (planner, layer, &placing);
  if (skins && skins->on_top)
    anim_planner_add_onion_skins (planner, layer, placing.origin, placing.blend.opacity);
  if (by_keys && visibility < 1)
    anim_planner_close_fade (planner, first, first, visibility);
}

void
anim_planner_add_children (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing)
{
  for (int i = 0, count = anim_layer_count_layers (group); i < count; i++)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);
      AnimPlanner deeper = *planner;

      deeper.depth += anim_layer_evaluate (layer, ANIM_PARAM_DEPTH, planner->time).v[0];
      if (!layer->kind->stands_apart)
        add_layer (&deeper, layer, placing);
    }
}
