#include "doc/scene-drive.h"

#include "doc/drivers.h"
#include "doc/edit-layers.h"
#include "doc/scene-bake.h"
#include "doc/scene-motion.h"

typedef struct
{
  AnimDoc *doc;
  AnimLayer *rig; /* NULL outside scenes */
  AnimContent *motion;
} Driving;

/* The shapes at the top of a drawing go with the shot when that is cropped or scaled, so what drives them must.
 */
static void
follow_the_shot (AnimSceneFeed *feed, int param, gboolean is_carried)
{
  cairo_matrix_t m = anim_scene_rig_get_matrix (feed->rig);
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

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    if (maps[i].param == param)
      {
        feed->scale = maps[i].scale;
        feed->shift = maps[i].shift;
      }
}

/* *inout_draft is made when it is first needed. */
static AnimLayerDraft *
provide_draft (AnimLayer *node, AnimLayerDraft **inout_draft)
{
  return *inout_draft ? *inout_draft : (*inout_draft = anim_layer_draft_new_from (node));
}

static void
apply_clock (AnimLayer *shape, int param, AnimCurve *clock, AnimLayerDraft **inout_draft)
{
  if (shape->params[param].clock == clock)
    return;

  AnimParam *own = &provide_draft (shape, inout_draft)->params[param];

  g_clear_pointer (&own->clock, anim_curve_unref);
  own->clock = anim_curve_ref (clock);
}

/* A shape's own keys count over a clip's. */
static void
apply_link (const Driving *driving, AnimLayer *shape, int index, gboolean is_top, AnimLayerDraft **inout_draft)
{
  const AnimSceneLink *link = &g_array_index (anim_layer_get_scene (driving->rig)->links, AnimSceneLink, index);

  if (link->param >= anim_kind_count_params (shape->kind))
    return;
  if (link->type == ANIM_LINK_CLOCK)
    {
      apply_clock (shape, link->param, anim_scene_motion_get_clock (driving->motion, index), inout_draft);
      return;
    }
  for (int part = 0; part <= (link->type == ANIM_LINK_CARRY) && !shape->params[link->param].curve; part++)
    {
      AnimSceneFeed feed = { driving->rig, driving->motion, index, part, { { 1, 1, 1, 1 } } };
      int param = link->param + part;

      if (is_top)
        follow_the_shot (&feed, param, anim_shape_is_carried (*inout_draft ? *inout_draft : shape));
      if (anim_scene_feed_matches (shape->params[param].driven, &feed))
        continue;
      anim_layer_draft_take_curve (provide_draft (shape, inout_draft), param, NULL);
      (*inout_draft)->params[param].driven = anim_scene_feed_new (&feed);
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

/* The shapes keep their serial number, since what their parameters give is part of every key that is made from
 * it.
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

static AnimLayer *
drive_group (Driving driving, AnimLayer *group)
{
  AnimLayer *rig = anim_group_find_scene_rig (group);
  gboolean is_new = rig && rig != driving.rig;
  g_autoptr (AnimContent) motion =
      is_new ? anim_scene_rig_ref_motion (rig, anim_doc_find_driven_frames (driving.doc, rig)) : NULL;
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
      anim_scene_motion_new_still (layer, pose, doc->rate, anim_doc_frame_of (doc, time));
  AnimLayer *group = drive_group ((Driving){ doc, layer, motion }, anim_doc_get_parent (doc, rig));

  if (group)
    anim_doc_draft_take_layer (draft, group);
  return draft;
}
