#include "render/plan.h"

#include "base/identity.h"
#include "doc/edit-params.h"
#include "render/planner.h"

#include <math.h>

typedef void (*PlanFunc) (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing);

static void plan_layer (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *around);

void
anim_planner_add_drawing (AnimPlanner *planner, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend,
                          AnimPixel tint)
{
  AnimStep step = { .blend = blend, .tint = tint };
  const AnimOffPegs *moved = planner->off_pegs;

  if (drawing && blend.opacity > 0)
    {
      /* Offsets add up through nested groups; beyond this nothing can reach the canvas anyway. */
      const double far = 4.0 * ANIM_MAX_COORDINATE;
      AnimPoint at = { origin.x + drawing->x, origin.y + drawing->y };

      if (moved)
        {
          at = anim_point_turn (at, moved->turn);
          at = (AnimPoint){ at.x + moved->shift.x, at.y + moved->shift.y };
          step.turn = moved->turn;
        }

      gint64 x = llround (CLAMP (at.x, -far, far) * ANIM_SUBPIXELS);
      gint64 y = llround (CLAMP (at.y, -far, far) * ANIM_SUBPIXELS);

      step.surface = anim_surface_ref (drawing->surface);
      step.fill = anim_surface_get_default_pixel (drawing->surface);
      step.shift = (AnimShift){ (int) (x >> 8), (int) (y >> 8), (int) (x & 255), (int) (y & 255) };
    }
  if (step.surface || anim_blend_acts_everywhere (blend))
    g_array_append_val (planner->steps, step);
}

void
anim_planner_close_group (AnimPlanner *planner, guint first, AnimBlend blend, AnimPixel tint)
{
  if (blend.opacity == 0)
    g_array_set_size (planner->steps, first);

  AnimStep step = { .blend = blend, .n_inside = (int) (planner->steps->len - first), .tint = tint };

  if (step.n_inside > 0 || anim_blend_acts_everywhere (blend))
    g_array_append_val (planner->steps, step);
}

static void
add_fill (AnimPlanner *planner, AnimPixel fill)
{
  AnimStep step = { .blend = ANIM_BLEND_OPAQUE, .fill = fill };

  if (fill.a > 0)
    g_array_append_val (planner->steps, step);
}

/* Fades from the steps between first and second to those from second on. */
static void
close_fade (AnimPlanner *planner, guint first, guint second, double part)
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

static AnimPixel
pixel_of (const AnimPlanner *planner, AnimColour srgb)
{
  return srgb.a > 0 ? anim_pixel_from_colour (anim_profile_colour_from_srgb (planner->doc->profile, srgb))
                    : ANIM_TRANSPARENT;
}

static AnimPixel
default_pixel_of (const AnimPlanner *planner, AnimLayer *layer)
{
  AnimValueFade fade = anim_layer_evaluate_fade (layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL, planner->time);
  AnimPixel from = pixel_of (planner, anim_value_to_colour (fade.from));
  AnimPixel to = pixel_of (planner, anim_value_to_colour (fade.to));
  AnimPixel mixed;

  anim_kernels_get ()->mix (&mixed, &from, &to, 1, anim_fixed (fade.part));
  return mixed;
}

static AnimDrawing *
drawing_of (AnimLayer *layer, int key)
{
  return key < 0 ? NULL
                 : anim_sheet_get_drawing (layer->sheet, anim_sheet_get_key (layer->sheet, key)->drawing);
}

static void
plan_paint (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  if (!placing->chosen)
    return;

  AnimFade fade = anim_keys_fade (anim_key_array_view (layer->sheet->keys), planner->time, &layer->usual_way);
  AnimDrawing *from = drawing_of (layer, fade.from);
  AnimDrawing *to = drawing_of (layer, fade.to);
  AnimPixel fill = default_pixel_of (planner, layer);
  guint first = planner->steps->len;

  if (from == to && fill.a == 0)
    {
      anim_planner_add_drawing (planner, from, placing->origin, placing->blend, ANIM_TRANSPARENT);
      return;
    }
  if (!from && !to)
    {
      g_array_append_vals (planner->steps, &(AnimStep){ .blend = placing->blend, .fill = fill }, 1);
      return;
    }
  add_fill (planner, fill);

  guint first_run = planner->steps->len;

  anim_planner_add_drawing (planner, from, placing->origin, ANIM_BLEND_OPAQUE, ANIM_TRANSPARENT);
  if (from != to)
    {
      guint second_run = planner->steps->len;

      anim_planner_add_drawing (planner, to, placing->origin, ANIM_BLEND_OPAQUE, ANIM_TRANSPARENT);
      close_fade (planner, first_run, second_run, fade.part);
    }
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

void
anim_planner_add_children (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    plan_layer (planner, anim_layer_get_child (group, i), placing);
}

static void
plan_group (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing)
{
  guint first = planner->steps->len;
  AnimPlacing isolated = *placing;

  if (anim_layer_get_setting (group, ANIM_GROUP_PARAM_PASS_THROUGH))
    {
      anim_planner_add_children (planner, group, placing);
      return;
    }
  isolated.blend = ANIM_BLEND_OPAQUE;
  anim_planner_add_children (planner, group, &isolated);
  if (placing->chosen || planner->steps->len > first)
    anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

static const struct
{
  const AnimKind *kind;
  PlanFunc plan;
} planners[] = {
  { &anim_kind_paint, plan_paint },
  { &anim_kind_group, plan_group },
};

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

static gboolean
chooses_layers (const AnimPlanner *planner)
{
  return planner->options.only_layers || planner->options.solo;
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
plan_layer (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *around)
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

  /* A group that is not chosen may still hold a layer that is. */
  if ((by_keys && visibility == 0) || (!placing.chosen && !chooses_layers (planner)))
    return;
  if (skins && !skins->on_top)
    anim_planner_add_onion_skins (planner, layer, placing.blend.opacity);
  for (gsize i = 0; i < G_N_ELEMENTS (planners); i++)
    if (planners[i].kind == layer->kind)
      planners[i].plan (planner, layer, &placing);
  if (skins && skins->on_top)
    anim_planner_add_onion_skins (planner, layer, placing.blend.opacity);
  if (by_keys && visibility < 1)
    close_fade (planner, first, first, visibility);
}

static void
plan_document (AnimPlanner *planner)
{
  const AnimColour *const behind[] = { planner->options.matte, planner->options.background };
  AnimPlacing top = { .blend = ANIM_BLEND_OPAQUE, .chosen = !chooses_layers (planner) };

  for (gsize i = 0; i < G_N_ELEMENTS (behind); i++)
    if (behind[i])
      add_fill (planner, pixel_of (planner, *behind[i]));

  guint n_behind = planner->steps->len;

  if (!planner->options.background)
    add_fill (planner, planner->doc->background);
  anim_planner_add_children (planner, planner->doc->root, &top);
  if (n_behind > 0)
    anim_planner_close_group (planner, n_behind, ANIM_BLEND_OPAQUE, ANIM_TRANSPARENT);
}

static guint64
key_of (AnimPlan *plan)
{
  guint64 key = anim_key_mix (anim_key_mix_pair (0, plan->width, plan->height),
                              anim_conversion_get_serial (plan->conversion));

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const AnimStep *step = &g_array_index (plan->steps, AnimStep, i);

      key = anim_key_mix (key, anim_step_get_style_key (step));
      key = anim_key_mix (key, step->surface ? anim_surface_get_serial (step->surface) : 0);
      key = anim_key_mix (anim_key_mix_pair (key, step->shift.x, step->shift.y),
                          (guint64) step->n_inside << 32 | (guint) step->n_in_first_run);
    }
  return key;
}

static void
step_clear (gpointer step)
{
  g_clear_pointer (&((AnimStep *) step)->surface, anim_surface_unref);
}

GArray *
anim_planner_steps_new (void)
{
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (AnimStep));

  g_array_set_clear_func (steps, step_clear);
  return steps;
}

AnimPlan *
anim_plan_new (AnimDoc *doc, int frame, const AnimPlanOptions *options)
{
  struct AnimPlanData *plan = g_atomic_rc_box_new0 (struct AnimPlanData);
  AnimPlanner planner = {
    .doc = doc, .frame = frame, .time = anim_doc_time_of (doc, frame), .steps = anim_planner_steps_new ()
  };

  if (options)
    planner.options = *options;
  planner.options.solo = planner.options.solo && anim_doc_has_switch (doc, ANIM_PARAM_SOLO);

  plan_document (&planner);

  plan->width = doc->width;
  plan->height = doc->height;
  plan->steps = planner.steps;
  if (planner.options.to_srgb)
    plan->conversion = anim_conversion_ref (anim_profile_get_conversion_to_srgb (doc->profile));
  plan->key = key_of (plan);
  return plan;
}

AnimPlan *
anim_plan_new_of_area (AnimPlan *plan, AnimRect area)
{
  struct AnimPlanData *moved = g_atomic_rc_box_new (struct AnimPlanData);

  *moved = (AnimPlan){ area.width, area.height, 0, anim_conversion_ref (plan->conversion),
                       anim_planner_steps_new () };
  for (guint i = 0; i < plan->steps->len; i++)
    {
      AnimStep step = g_array_index (plan->steps, AnimStep, i);

      if (step.surface)
        {
          anim_surface_ref (step.surface);
          step.shift.x -= area.x;
          step.shift.y -= area.y;
        }
      g_array_append_val (moved->steps, step);
    }
  moved->key = key_of (moved);
  return moved;
}

static void
plan_clear (gpointer data)
{
  AnimPlan *plan = data;

  g_array_unref (plan->steps);
  anim_conversion_unref (plan->conversion);
}

AnimPlan *
anim_plan_ref (AnimPlan *plan)
{
  return g_atomic_rc_box_acquire ((gpointer) plan);
}

void
anim_plan_unref (AnimPlan *plan)
{
  g_atomic_rc_box_release_full ((gpointer) plan, plan_clear);
}
