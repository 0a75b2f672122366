/* Plans a rig layer: its pose and view make an effect. */
#include "base/identity.h"
#include "doc/scene-meshes.h"
#include "doc/stage.h"
#include "render/planner.h"
#include "render/rig-scene.h"

#define BLOCK 4        /* tiles */
#define TRAIL_REACH 30 /* frames to each side */

typedef struct
{
  AnimEffect effect;
  RigScene scene;
  AnimProfile *profile;

  GArray *triangles, *marks; /* NULL until it is prepared */
  AnimConversion *conversion;
} RigEffect;

/* It is drawn for a picture's size beyond each edge, for when the layer is moved. */
static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  RigEffect *self = (RigEffect *) effect;
  const RigScene *scene = &self->scene;
  g_autofree AnimSpace *worlds = anim_pose_dup_worlds (scene->source->rig, scene->pose);
  AnimPoint corners[] = { { scene->middle.x - 1.5 * scene->size.x, scene->middle.y - 1.5 * scene->size.y },
                          { scene->middle.x + 1.5 * scene->size.x, scene->middle.y + 1.5 * scene->size.y } };
  AnimRect limit = anim_rect_intersect (anim_rect_around (corners, 2), ANIM_WHOLE_PLANE);

  *out_extent = (AnimRect){ 0 };
  self->triangles = rig_solids_new (scene, worlds, limit, out_extent);
  self->marks = rig_sketch_new (scene, worlds, limit, out_extent);
  self->conversion = anim_conversion_new (NULL, self->profile);
  return TRUE;
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  const RigEffect *self = (RigEffect *) effect;
  g_autofree guint32 *drawn = g_new0 (guint32, anim_rect_count (area));

  rig_solids_draw (self->triangles, area, drawn);

  cairo_surface_t *surface = cairo_image_surface_create_for_data ((guint8 *) drawn, CAIRO_FORMAT_ARGB32,
                                                                  area.width, area.height, area.width * 4);
  cairo_t *cr = cairo_create (surface);

  rig_sketch_draw (self->marks, area, cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  anim_pixels_from_argb (drawn, out_pixels, anim_rect_count (area));
  anim_conversion_apply (self->conversion, out_pixels, (int) anim_rect_count (area));
  return TRUE;
}

static void
clear (AnimEffect *effect)
{
  RigEffect *self = (RigEffect *) effect;

  g_clear_pointer (&self->triangles, g_array_unref);
  g_clear_pointer (&self->marks, g_array_unref);
  anim_conversion_unref (self->conversion);
  anim_profile_unref (self->profile);
  g_array_unref (self->scene.trail);
  g_free (self->scene.pose);
  anim_clip_source_unref (self->scene.source);
}

static const AnimEffectClass rig_class = { .prepare = prepare, .draw = draw, .clear = clear };

/* Some frames from the planner's: the clip's own, for one that is on a stage. */
static double *
dup_pose (const AnimPlanner *planner, AnimLayer *layer, int by_frames, int only)
{
  const AnimPosing *posing = &planner->options.posing;
  AnimStage *stage = posing->clip ? anim_doc_get_stage (posing->clip) : NULL;

  if (!stage || stage->ref.rig != layer->id)
    return anim_rig_layer_dup_pose (layer, planner->doc->rate,
                                    anim_doc_time_of (planner->doc, planner->frame + by_frames), only);
  return anim_stage_dup_pose (posing->clip, posing->frame + planner->frame - posing->shot_frame + by_frames,
                              only);
}

static void
find_trail (const AnimPlanner *planner, AnimLayer *layer, RigScene *scene)
{
  int node = anim_layer_get_setting (layer, ANIM_RIG_PARAM_TRAIL);
  int back = planner->options.posing.clip ? TRAIL_REACH : MIN (TRAIL_REACH, planner->frame);

  scene->trail_now = back;
  for (int by = -back;
       node >= 0 && node < (int) scene->source->rig->nodes->len && !planner->is_skin && by <= TRAIL_REACH; by++)
    {
      g_autofree double *pose = dup_pose (planner, layer, by, node);
      AnimSpace world = anim_pose_get_world (scene->source->rig, pose, node);
      AnimVector place = anim_space_get_column (&world, 3);

      g_array_append_val (scene->trail, place);
    }
}

static guint64
key_of (const RigScene *scene, AnimProfile *profile)
{
  const AnimSight *sight = &scene->sight;
  const double numbers[] = { sight->middle.x, sight->middle.y,
                             sight->magnify,  sight->nearest,
                             scene->middle.x, scene->centre.x,
                             scene->centre.z, scene->radius,
                             scene->size.x,   scene->size.y,
                             scene->style,    scene->names,
                             scene->camera,   scene->trail->len > 0 ? scene->trail_now : 0 };
  guint64 key = anim_key_mix (scene->source->serial,
                              anim_conversion_get_serial (anim_profile_get_conversion_to_srgb (profile)));

  key = anim_key_mix_numbers (key, numbers, G_N_ELEMENTS (numbers));
  for (int row = 0; row < 3; row++)
    key = anim_key_mix_numbers (key, sight->to_eye.m[row], 4);
  key = anim_key_mix_numbers (key, (const double *) scene->trail->data, (gsize) 3 * scene->trail->len);
  return anim_key_mix_numbers (key, scene->pose, scene->source->rig->rest->len);
}

/* Consumes pose. */
static void
add_figure (AnimPlanner *planner, AnimLayer *layer, double *pose, AnimRigStyle style, AnimPoint origin)
{
  RigEffect *self = g_new0 (RigEffect, 1);
  const double *centre = layer->params[ANIM_RIG_PARAM_CENTRE].value.v;
  const double *middle = layer->params[ANIM_RIG_PARAM_MIDDLE].value.v;
  const double *size = layer->params[ANIM_RIG_PARAM_SIZE].value.v;

  self->scene = (RigScene){ anim_clip_source_ref (anim_layer_get_library (layer)->source),
                            pose,
                            anim_rig_layer_get_sight (layer, pose, planner->time),
                            { centre[0], centre[1], centre[2] },
                            layer->params[ANIM_RIG_PARAM_RADIUS].value.v[0],
                            { middle[0], middle[1] },
                            { size[0], size[1] },
                            style,
                            anim_layer_get_setting (layer, ANIM_RIG_PARAM_NAMES) && !planner->is_skin,
                            anim_rig_layer_get_camera (layer),
                            g_array_new (FALSE, FALSE, sizeof (AnimVector)) };
  find_trail (planner, layer, &self->scene);
  self->profile = anim_profile_ref (planner->doc->profile);
  self->effect = (AnimEffect){ &rig_class, key_of (&self->scene, self->profile), BLOCK };
  anim_planner_add_effect (planner, &self->effect, NULL, 0, origin, ANIM_BLEND_OPAQUE);
}

static void
add_meshes (AnimPlanner *planner, AnimLayer *layer, const double *pose, AnimPoint origin)
{
  guint64 key = 0;
  g_autoptr (AnimContent) shapes = anim_shapes_new (anim_scene_rig_new_meshes (layer, pose, &key));

  ((struct AnimShapesData *) shapes)->serial = key;
  anim_planner_add_shapes (planner, layer, (AnimShapes *) shapes, origin, ANIM_BLEND_OPAQUE);
}

/* A scene's bones show only when they are asked for, or while a clip of theirs is open. */
static void
add_scene (AnimPlanner *planner, AnimLayer *layer, gboolean is_staged, AnimPoint origin)
{
  AnimRigStyle style = anim_layer_get_setting (layer, ANIM_RIG_PARAM_STYLE);
  gboolean has_meshes = style != ANIM_RIG_BONES && anim_layer_get_scene (layer)->meshes->len > 0;
  gboolean has_marks = is_staged || style != ANIM_RIG_MODEL
                       || anim_layer_get_setting (layer, ANIM_RIG_PARAM_NAMES)
                       || anim_layer_get_setting (layer, ANIM_RIG_PARAM_TRAIL) >= 0;
  g_autofree double *pose = has_meshes || has_marks ? dup_pose (planner, layer, 0, -1) : NULL;

  if (has_meshes)
    add_meshes (planner, layer, pose, origin);
  if (has_marks)
    add_figure (planner, layer, g_steal_pointer (&pose), is_staged ? ANIM_RIG_BOTH : style, origin);
}

static void
add_rig (AnimPlanner *planner, AnimLayer *own, const AnimPlacing *placing)
{
  if (!anim_planner_shows_reference (planner, own))
    {
      anim_planner_add_surface (planner, NULL, placing->origin, placing->blend);
      return;
    }

  AnimStage *stage = planner->options.posing.clip ? anim_doc_get_stage (planner->options.posing.clip) : NULL;
  g_autoptr (AnimLayer) layer = stage ? anim_stage_ref_shown_rig (stage, own) : anim_layer_ref (own);
  guint first = planner->steps->len;

  if (anim_layer_get_scene (own))
    add_scene (planner, own, stage && stage->ref.rig == own->id, placing->origin);
  else
    add_figure (planner, layer, dup_pose (planner, layer, 0, -1),
                anim_layer_get_setting (layer, ANIM_RIG_PARAM_STYLE), placing->origin);
  anim_planner_close_group (planner, first, placing->blend, ANIM_TRANSPARENT);
}

const AnimKindPlanner anim_plan_rig = { .add = add_rig };
