#include "doc/scene-drive.h"

#include "doc/drivers.h"
#include "doc/edit-layers.h"
#include "doc/scene-bake.h"
#include "doc/scene-pose.h"

/* A link has a second curve only if it carries. */
#define CURVES_A_LINK 2

/* What a rig does to shapes, in the scene's own pixels. */
typedef struct
{
  struct AnimContentData content;
  GPtrArray *curves; /* AnimCurve or NULL, for each link */
} Motion;

typedef struct
{
  AnimDoc *doc;
  AnimLayer *rig; /* NULL outside scenes */
  AnimContent *motion;
} Driving;

static void
motion_clear (gpointer data)
{
  GPtrArray *curves = ((Motion *) data)->curves;

  for (guint i = 0; i < curves->len; i++)
    g_clear_pointer ((AnimCurve **) &curves->pdata[i], anim_curve_unref);
  g_ptr_array_unref (curves);
}

static cairo_matrix_t
keep_taken_parts (cairo_matrix_t world, const AnimSceneLink *link)
{
  double across = hypot (world.xx, world.yx);
  cairo_matrix_t taken = link->takes_position ? anim_affine_move (world.x0, world.y0) : ANIM_NO_AFFINE;

  if (link->takes_rotation && link->takes_scale)
    return (cairo_matrix_t){ world.xx, world.yx, world.xy, world.yy, taken.x0, taken.y0 };
  if (link->takes_rotation)
    cairo_matrix_rotate (&taken, atan2 (world.yx, world.xx));
  if (link->takes_scale)
    cairo_matrix_scale (&taken, across,
                        across > 0 ? (world.xx * world.yy - world.xy * world.yx) / across
                                   : hypot (world.xy, world.yy));
  return taken;
}

/* out_values has one for each of the link's curves, stride apart. */
static void
measure (AnimLayer *layer, const AnimSceneLink *link, const double *pose, const AnimSpace *worlds,
         AnimTime time, AnimValue *out_values, int stride)
{
  const AnimNode *node = anim_rig_get_node (anim_layer_get_rig (layer), link->node);

  if (link->type == ANIM_LINK_CHANNEL)
    {
      const AnimChannel *channel = anim_node_get_channel (node, link->channel);

      for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
        out_values->v[c] =
            link->factor * anim_pose_get (pose, node, channel->slot)[MIN (c, channel->width - 1)];
      return;
    }

  cairo_matrix_t carry = keep_taken_parts (anim_space_flatten (worlds[link->node]), link);
  cairo_matrix_t placing = anim_scene_rig_get_matrix (layer);
  AnimValue offset = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, time);

  if (!isfinite (carry.xx + carry.yx + carry.xy + carry.yy + carry.x0 + carry.y0))
    carry = (cairo_matrix_t){ 0 };
  out_values[0] = (AnimValue){ { carry.xx - 1, carry.yx, carry.xy, carry.yy - 1 } };
  out_values[stride] =
      (AnimValue){ { carry.x0 + offset.v[0] / placing.xx, carry.y0 + offset.v[1] / placing.yy } };
}

static AnimCurve *
ref_clock (AnimLayer *rig, int input)
{
  const AnimParam *param = &anim_scene_rig_get_parameters (rig)->params[ANIM_INPUT_PARAM (input)];

  return param->curve ? anim_curve_ref (param->curve)
                      : anim_curve_new (1, 0, &(AnimCurveKey){ { ANIM_TIME_ZERO }, param->value }, 1);
}

/* only is the pose of the one frame, or NULL for the rig's own. */
static AnimContent *
motion_new (AnimLayer *rig, AnimFrames frames, const double *only)
{
  static const AnimContentType type = { "motion", motion_clear };
  GArray *all = anim_layer_get_scene (rig)->links;
  const AnimSceneLink *links = (AnimSceneLink *) all->data;
  g_autofree AnimValue **values = g_new0 (AnimValue *, all->len + 1);
  Motion *motion = g_atomic_rc_box_new (Motion);
  gboolean needs_poses = FALSE;

  *motion = (Motion){ { &type }, g_ptr_array_new () };
  for (guint l = 0; l < all->len; l++)
    if (links[l].type != ANIM_LINK_CLOCK)
      needs_poses = (values[l] = g_new0 (AnimValue, (gsize) CURVES_A_LINK * frames.count)) != NULL;
  for (int i = 0; needs_poses && i < frames.count; i++)
    {
      AnimTime time = anim_frames_get_time (frames, i);
      g_autofree double *own = only ? NULL : anim_scene_rig_dup_pose (rig, frames.rate, time);
      g_autofree AnimSpace *worlds = anim_pose_dup_worlds (anim_layer_get_rig (rig), only ? only : own);

      for (guint l = 0; l < all->len; l++)
        if (values[l])
          measure (rig, &links[l], only ? only : own, worlds, time, values[l] + i, frames.count);
    }
  for (guint l = 0; l < all->len; l++)
    {
      g_autofree AnimValue *own = values[l];
      gboolean carries = own && links[l].type == ANIM_LINK_CARRY;
      int width = own ? anim_kind_get_param (&anim_kind_rectangle, links[l].param)->n_components : 0;

      g_ptr_array_add (motion->curves, (gpointer) (own ? anim_curve_new_sampled (width, own, frames, FALSE)
                                                       : ref_clock (rig, links[l].input)));
      g_ptr_array_add (motion->curves,
                       carries ? (gpointer) anim_curve_new_sampled (2, own + frames.count, frames, FALSE)
                               : NULL);
    }
  return &motion->content;
}

/* The shapes at the top of a drawing go with the shot when that is cropped or scaled, so what drives them must.
 */
static void
follow_the_shot (AnimLayerDraft *shape, int param, cairo_matrix_t m, gboolean is_carried)
{
  const struct
  {
    int param;
    AnimValue scale, shift;
  } maps[] = {
    { ANIM_SHAPE_X, { { m.xx } }, { { is_carried ? 0 : m.x0 } } },
    { ANIM_SHAPE_Y, { { m.yy } }, { { is_carried ? 0 : m.y0 } } },
    { ANIM_SHAPE_SCALE_X, { { m.xx } } },
    { ANIM_SHAPE_SCALE_Y, { { m.yy } } },
    { ANIM_SHAPE_CARRY, { { 1, m.yy / m.xx, m.xx / m.yy, 1 } } },
    { ANIM_SHAPE_CARRY_OFFSET, { { m.xx, m.yy } }, { { m.x0, m.y0 } } },
  };
  AnimValue value = shape->params[param].value;

  for (gsize i = 0; i < G_N_ELEMENTS (maps) && (m.xx != 1 || m.yy != 1 || m.x0 != 0 || m.y0 != 0); i++)
    if (maps[i].param == param)
      anim_layer_draft_map_param (shape, param, maps[i].scale, maps[i].shift);
  shape->params[param].value = value;
}

/* *inout_draft is made when it is first needed. */
static AnimLayerDraft *
provide_draft (AnimLayer *node, AnimLayerDraft **inout_draft)
{
  return *inout_draft ? *inout_draft : (*inout_draft = anim_layer_draft_new_from (node));
}

static void
apply_link (const Driving *driving, AnimLayer *shape, int index, gboolean is_top, AnimLayerDraft **inout_draft)
{
  const AnimSceneLink *link = &g_array_index (anim_layer_get_scene (driving->rig)->links, AnimSceneLink, index);
  AnimCurve **curves = (AnimCurve **) ((const Motion *) driving->motion)->curves->pdata + CURVES_A_LINK * index;

  if (link->param >= anim_kind_count_params (shape->kind)
      || (link->type != ANIM_LINK_CLOCK
          && anim_kind_get_param (shape->kind, link->param)->n_components > curves[0]->n_components))
    return;

  const AnimParam *param = &shape->params[link->param];

  if (link->type == ANIM_LINK_CLOCK ? param->clock == curves[0]
                                    : param->driven == driving->motion || anim_param_get_keyed (param))
    return;

  AnimLayerDraft *draft = provide_draft (shape, inout_draft);

  if (link->type == ANIM_LINK_CLOCK)
    {
      g_clear_pointer (&draft->params[link->param].clock, anim_curve_unref);
      draft->params[link->param].clock = anim_curve_ref (curves[0]);
      return;
    }
  for (int i = 0; i < CURVES_A_LINK && curves[i]; i++)
    {
      anim_layer_draft_take_curve (draft, link->param + i, anim_curve_ref (curves[i]));
      if (is_top)
        follow_the_shot (draft, link->param + i, anim_scene_rig_get_matrix (driving->rig),
                         draft->params[ANIM_SHAPE_CARRY].curve != NULL);
      draft->params[link->param + i].driven = anim_content_ref (driving->motion);
    }
}

static void
replace_child (AnimLayerDraft *parent, int index, AnimLayer *child)
{
  anim_layer_unref (parent->children->pdata[index]);
  parent->children->pdata[index] = (gpointer) child;
}

/* These give NULL for no change. */

static AnimLayer *
drive_shape (const Driving *driving, AnimLayer *shape, int depth)
{
  const char *origin = anim_shape_get_figure (shape)->origin;
  GArray *links =
      origin && driving->rig ? g_hash_table_lookup (anim_layer_get_scene (driving->rig)->linked, origin) : NULL;
  AnimLayerDraft *draft = NULL;

  for (guint i = 0; links && i < links->len; i++)
    apply_link (driving, shape, g_array_index (links, int, i), depth == 1, &draft);
  if (!links && anim_shape_is_bound (shape))
    anim_shape_draft_bake (provide_draft (shape, &draft), driving->doc);
  for (int i = 0; i < anim_layer_count_children (shape); i++)
    {
      AnimLayer *child = drive_shape (driving, anim_layer_get_child (shape, i), depth + 1);

      if (child)
        replace_child (provide_draft (shape, &draft), i, child);
    }
  return draft;
}

/* The shapes keep their serial number, since what their curves give is part of every key that is made from it.
 */
static AnimLayer *
drive_drawings (const Driving *driving, AnimLayer *layer)
{
  AnimSheetDraft *sheet = NULL;

  for (guint i = 0; i < layer->sheet->drawings->len; i++)
    {
      AnimDrawing *old = layer->sheet->drawings->pdata[i];
      AnimShapes *shapes = anim_drawing_get_shapes (old);
      AnimLayer *root =
          shapes && (shapes->is_bound || driving->rig) ? drive_shape (driving, shapes->root, 0) : NULL;
      g_autoptr (AnimContent) content = root ? anim_shapes_new (root) : NULL;

      if (!content)
        continue;
      if (((AnimShapes *) content)->is_bound)
        ((struct AnimShapesData *) content)->serial = shapes->serial;
      sheet = sheet ? sheet : anim_sheet_draft_new (layer->sheet);
      anim_sheet_draft_take_drawing (sheet, anim_drawing_new_with_content (old->id, old->name, content));
    }

  AnimLayerDraft *draft = sheet ? anim_layer_draft_new_from (layer) : NULL;

  if (draft)
    anim_layer_draft_take_sheet (draft, anim_sheet_draft_freeze (sheet));
  if (draft && !driving->rig) /* its motion has become keys */
    anim_layer_draft_set_number (draft, ANIM_PARAM_IN_TIMELINE, TRUE);
  return draft;
}

static AnimContent *
ref_motion (AnimDoc *doc, AnimLayer *rig)
{
  AnimFrames frames = anim_doc_find_driven_frames (doc, rig);
  AnimContent *motion = anim_scene_rig_recall (rig, frames);

  return motion ? motion : anim_scene_rig_remember (rig, frames, motion_new (rig, frames, NULL));
}

static AnimLayer *
drive_group (Driving driving, AnimLayer *group)
{
  AnimLayer *rig = anim_group_find_scene_rig (group);
  gboolean is_new = rig && rig != driving.rig;
  g_autoptr (AnimContent) motion = is_new ? ref_motion (driving.doc, rig) : NULL;
  AnimLayerDraft *draft = NULL;

  if (is_new)
    driving = (Driving){ driving.doc, anim_layer_get_scene (rig)->links->len > 0 ? rig : NULL, motion };
  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayer *old = anim_layer_get_child (group, i);
      AnimLayer *child = old->kind == &anim_kind_vector ? drive_drawings (&driving, old) : NULL;

      if (old->kind->has_children)
        child = drive_group (driving, old);
      if (child)
        replace_child (provide_draft (group, &draft), i, child);
    }
  return draft;
}

void
anim_doc_draft_drive_scenes (AnimDocDraft *draft)
{
  AnimLayer *root = drive_group ((Driving){ draft }, draft->root);

  if (root)
    anim_doc_draft_take_layer (draft, root);
}

AnimDoc *
anim_doc_new_posed (AnimDoc *doc, AnimId rig, const double *pose, AnimTime time)
{
  AnimLayer *layer = anim_doc_get_layer (doc, rig);
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  g_autoptr (AnimContent) motion =
      motion_new (layer, (AnimFrames){ doc->rate, anim_doc_frame_of (doc, time), 1 }, pose);
  AnimLayer *group = drive_group ((Driving){ doc, layer, motion }, anim_doc_get_parent (doc, rig));

  if (group)
    anim_doc_draft_take_layer (draft, group);
  return draft;
}
