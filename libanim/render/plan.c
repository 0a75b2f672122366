#include "render/plan.h"

#include "base/identity.h"
#include "render/planner.h"

#include <math.h>

typedef void (*PlanFunc) (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing);

static void plan_layer (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *around);

void
anim_planner_add_drawing (AnimPlanner *planner, AnimDrawing *drawing, AnimPoint origin, AnimBlend blend,
                          AnimPixel tint)
{
  AnimStep step = { .blend = blend, .tint = tint };

  if (drawing && blend.opacity > 0)
    {
      /* Offsets add up through nested groups; beyond this nothing can reach the canvas anyway. */
      const double far = 4.0 * ANIM_MAX_COORDINATE;
      gint64 x = llround (CLAMP (origin.x + drawing->x, -far, far) * ANIM_SUBPIXELS);
      gint64 y = llround (CLAMP (origin.y + drawing->y, -far, far) * ANIM_SUBPIXELS);

      step.surface = anim_surface_ref (drawing->surface);
      step.fill = anim_surface_get_default_pixel (drawing->surface);
      step.shift = (AnimShift){ (int) (x >> 8), (int) (y >> 8), (int) (x & 255), (int) (y & 255) };
    }
  if (step.surface || anim_blend_acts_everywhere (blend))
    g_array_append_val (planner->steps, step);
}

/* Makes the steps from first on into one picture. */
static void
close_group (AnimPlanner *planner, guint first, AnimBlend blend)
{
  if (blend.opacity == 0)
    g_array_set_size (planner->steps, first);

  AnimStep step = { .blend = blend, .n_inside = (int) (planner->steps->len - first) };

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

static void
plan_paint (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *placing)
{
  if (!placing->chosen)
    return;
  if (planner->options.onion_skins)
    anim_planner_add_onion_skins (planner, layer, placing);
  anim_planner_add_drawing (planner, anim_sheet_get_drawing_at (layer->sheet, planner->time), placing->origin,
                            placing->blend, ANIM_TRANSPARENT);
}

static void
plan_children (AnimPlanner *planner, AnimLayer *group, const AnimPlacing *placing)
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
      plan_children (planner, group, placing);
      return;
    }
  isolated.blend = ANIM_BLEND_OPAQUE;
  plan_children (planner, group, &isolated);
  if (placing->chosen || planner->steps->len > first)
    close_group (planner, first, placing->blend);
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
  return FALSE;
}

static void
plan_layer (AnimPlanner *planner, AnimLayer *layer, const AnimPlacing *around)
{
  double opacity = anim_layer_evaluate (layer, ANIM_PARAM_OPACITY, planner->time).v[0] / 100;
  AnimValue offset = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, planner->time);
  AnimPlacing placing = {
    .origin = { around->origin.x + offset.v[0], around->origin.y + offset.v[1] },
    .blend = { (guint8) anim_layer_get_setting (layer, ANIM_PARAM_BLEND),
               kept_channels (layer) | around->blend.keep,
               anim_mul (anim_fixed (opacity), around->blend.opacity) },
    .chosen =
        (around->chosen && anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE)) || is_named (planner, layer),
  };

  /* A group that is not chosen may still hold a layer that is. */
  if (!placing.chosen && !planner->options.only_layers)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (planners); i++)
    if (planners[i].kind == layer->kind)
      planners[i].plan (planner, layer, &placing);
}

static void
plan_document (AnimPlanner *planner)
{
  const AnimColour *const behind[] = { planner->options.matte, planner->options.background };
  AnimPlacing top = { .blend = ANIM_BLEND_OPAQUE, .chosen = planner->options.only_layers == NULL };

  for (gsize i = 0; i < G_N_ELEMENTS (behind); i++)
    if (behind[i])
      add_fill (planner,
                anim_pixel_from_colour (anim_profile_colour_from_srgb (planner->doc->profile, *behind[i])));

  guint n_behind = planner->steps->len;

  if (!planner->options.background)
    add_fill (planner, planner->doc->background);
  plan_children (planner, planner->doc->root, &top);
  if (n_behind > 0)
    close_group (planner, n_behind, ANIM_BLEND_OPAQUE);
}

guint64
anim_step_get_style_key (const AnimStep *step)
{
  guint64 key = anim_key_mix_pair (0, step->blend.mode << 8 | step->blend.keep, step->blend.opacity);

  key = anim_key_mix_pair (key, step->shift.x_fraction, step->shift.y_fraction);
  return anim_key_mix (anim_key_mix (key, anim_pixel_bits (step->fill)), anim_pixel_bits (step->tint));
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
      key = anim_key_mix (anim_key_mix_pair (key, step->shift.x, step->shift.y), (guint64) step->n_inside);
    }
  return key;
}

static void
step_clear (gpointer step)
{
  g_clear_pointer (&((AnimStep *) step)->surface, anim_surface_unref);
}

AnimPlan *
anim_plan_new (AnimDoc *doc, int frame, const AnimPlanOptions *options)
{
  struct AnimPlanData *plan = g_atomic_rc_box_new0 (struct AnimPlanData);
  AnimPlanner planner = { .doc = doc,
                          .frame = frame,
                          .time = anim_doc_time_of (doc, frame),
                          .steps = g_array_new (FALSE, FALSE, sizeof (AnimStep)) };

  if (options)
    planner.options = *options;
  g_array_set_clear_func (planner.steps, step_clear);
  plan_document (&planner);

  plan->width = doc->width;
  plan->height = doc->height;
  plan->steps = planner.steps;
  if (planner.options.to_srgb)
    plan->conversion = anim_conversion_ref (anim_profile_get_conversion_to_srgb (doc->profile));
  plan->key = key_of (plan);
  return plan;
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
