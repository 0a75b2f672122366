#include "render/plan.h"

#include "base/identity.h"
#include "doc/edit-params.h"
#include "doc/scene.h"
#include "doc/stage.h"
#include "render/planner.h"
#include "render/product.h"

static void
plan_document (AnimPlanner *planner)
{
  const AnimColour *const behind[] = { planner->options.matte, planner->options.background };
  AnimPlacing top = { .blend = ANIM_BLEND_OPAQUE, .chosen = !anim_plan_options_choose (&planner->options) };

  for (gsize i = 0; i < G_N_ELEMENTS (behind); i++)
    if (behind[i])
      anim_planner_add_fill (planner, anim_planner_get_pixel (planner, *behind[i]));
  planner->backdrop = planner->steps->len;
  if (!planner->options.background)
    anim_planner_add_fill (planner, planner->doc->background);
  anim_planner_add_children (planner, planner->options.root ? planner->options.root : planner->doc->root, &top);
  if (planner->lens)
    anim_planner_look_through (planner, planner->backdrop);
  if (planner->backdrop > 0)
    anim_planner_close_group (planner, planner->backdrop, ANIM_BLEND_OPAQUE, ANIM_TRANSPARENT);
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
      key = anim_key_mix (key, step->product ? step->product->key : 0);
      key = anim_key_mix (anim_key_mix_pair (key, step->shift.x, step->shift.y),
                          (guint64) step->n_inside << 32 | (guint) step->n_in_first_run);
    }
  return key;
}

AnimPlan *
anim_plan_new_from_steps (GArray *steps, int width, int height, AnimConversion *conversion)
{
  struct AnimPlanData *plan = g_atomic_rc_box_new (struct AnimPlanData);

  *plan = (AnimPlan){ width, height, 0, anim_conversion_ref (conversion), steps };
  plan->key = key_of (plan);
  return plan;
}

/* Gives the size of the picture. */
static AnimRect
aim (const AnimPlanner *planner, AnimLens *out_lens)
{
  AnimRect own = anim_doc_get_picture (planner->doc);
  AnimRect wanted =
      planner->options.width > 0 ? (AnimRect){ 0, 0, planner->options.width, planner->options.height } : own;

  *out_lens = anim_doc_get_lens (planner->doc, planner->time);
  out_lens->placing =
      anim_matrix_then (out_lens->placing, anim_matrix_scale ((double) wanted.width / own.width,
                                                              (double) wanted.height / own.height));
  return wanted;
}

static gboolean
holds_shapes (AnimLayer *layer)
{
  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    if (holds_shapes (anim_layer_get_child (layer, i)))
      return TRUE;
  return layer->kind == &anim_kind_vector || anim_layer_get_scene (layer);
}

/* Without a camera the picture is scaled afterwards, which would leave shapes soft. */
static gboolean
enlarges_shapes (const AnimPlanner *planner)
{
  return (planner->options.width > planner->doc->width || planner->options.height > planner->doc->height)
         && holds_shapes (planner->doc->root);
}

static AnimPlan *
plan_stage (AnimDoc *clip, int frame, AnimPlanOptions options)
{
  AnimStage *stage = anim_doc_get_stage (clip);
  g_autoptr (AnimDoc) shot = anim_stage_ref_posed_shot (clip, frame);
  AnimOnionSkins skins = options.onion_skins ? *options.onion_skins : (AnimOnionSkins){ 0 };

  skins.layer = stage->ref.rig;
  options.onion_skins = options.onion_skins ? &skins : NULL;
  options.only_layers = NULL;
  options.posing = (AnimPosing){ clip, frame, anim_stage_frame_to_shot (clip, frame) };
  return anim_plan_new (shot, options.posing.shot_frame, &options);
}

AnimPlan *
anim_plan_new (AnimDoc *doc, int frame, const AnimPlanOptions *options)
{
  if (anim_doc_get_stage (doc))
    return plan_stage (doc, frame, options ? *options : (AnimPlanOptions){ 0 });

  AnimPlanner planner = {
    .doc = doc, .frame = frame, .time = anim_doc_time_of (doc, frame), .steps = anim_planner_steps_new ()
  };
  AnimRect picture = { 0, 0, doc->width, doc->height };
  AnimLens lens;

  if (options)
    planner.options = *options;
  if (planner.options.camera && (anim_doc_has_camera (doc) || enlarges_shapes (&planner)))
    {
      picture = aim (&planner, &lens);
      planner.lens = &lens;
      planner.enlarged = anim_doc_has_camera (doc) ? (AnimRect){ 0 } : picture;
    }
  planner.options.solo = planner.options.solo && anim_doc_has_switch (doc, ANIM_PARAM_SOLO);
  plan_document (&planner);
  return anim_plan_new_from_steps (planner.steps, picture.width, picture.height,
                                   planner.options.to_srgb ? anim_profile_get_conversion_to_srgb (doc->profile)
                                                           : NULL);
}

AnimPlan *
anim_plan_new_of_picture (AnimDoc *doc, AnimLayer *layer, int frame)
{
  AnimPlanner planner = { .doc = doc,
                          .frame = frame,
                          .time = anim_doc_time_of (doc, frame),
                          .steps = anim_planner_steps_new (),
                          .options.references =
                              layer->kind->exported_param ? ANIM_REFERENCES_ALL : ANIM_REFERENCES_EXPORTED };

  anim_planner_add_picture (&planner, layer, &(AnimPlacing){ .blend = ANIM_BLEND_OPAQUE, .chosen = TRUE });
  return anim_plan_new_from_steps (planner.steps, doc->width, doc->height, NULL);
}

AnimPlan *
anim_plan_new_as_seen (AnimDoc *doc, AnimLayer *layer, int frame)
{
  g_autoptr (GArray) only = g_array_append_val (g_array_new (FALSE, FALSE, sizeof (AnimId)), layer->id);

  return anim_plan_new (doc, frame,
                        &(AnimPlanOptions){ .background = &(AnimColour){ 0 }, .only_layers = only });
}

AnimPlan *
anim_plan_new_of_area (AnimPlan *plan, AnimRect area)
{
  GArray *steps = anim_planner_steps_new ();

  for (guint i = 0; i < plan->steps->len; i++)
    {
      AnimStep step = anim_step_copy (&g_array_index (plan->steps, AnimStep, i));

      if (anim_step_is_placed (&step))
        {
          step.shift.x -= area.x;
          step.shift.y -= area.y;
        }
      g_array_append_val (steps, step);
    }
  return anim_plan_new_from_steps (steps, area.width, area.height, plan->conversion);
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
