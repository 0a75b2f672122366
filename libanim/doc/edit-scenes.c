#include "doc/edit-scenes.h"

#include "base/path.h"
#include "doc/edit-clips.h"
#include "doc/edit-shot.h"
#include "doc/filter-kinds.h"
#include "doc/transform-masks.h"
#include "pixel/blend.h"

#include <glib/gi18n-lib.h>

/* The origin of the rectangle that cuts off an imported scene. */
#define EDGE "edge"

static AnimLayerDraft *
layer_new (AnimDocDraft *doc, const AnimKind *kind, const char *name, gboolean in_timeline)
{
  AnimLayerDraft *layer = anim_layer_draft_new (kind, anim_doc_draft_new_id (doc), name);

  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, in_timeline);
  return layer;
}

/* Only what has keys is on the timeline at first. */
static AnimLayerDraft *
shape_layer_new (AnimDocDraft *doc, AnimLayer *shape)
{
  AnimLayerDraft *root = anim_shapes_root_new ();

  anim_layer_draft_take_child (root, -1, anim_shape_copy (shape, &doc->last_id));

  g_autoptr (AnimContent) content = anim_shapes_new (root);
  AnimLayerDraft *layer =
      layer_new (doc, &anim_kind_vector, shape->name, ((AnimShapes *) content)->keyed->len > 0);

  anim_layer_draft_take_still (layer,
                               anim_drawing_new_with_content (anim_doc_draft_new_id (doc), "1", content));
  return layer;
}

/* Whether there would be nothing to see of it but for them. */
static gboolean
has_only_bones (AnimClipSource *source)
{
  gboolean has_bones = FALSE;

  for (int i = 0; i < (int) source->rig->nodes->len; i++)
    has_bones |= anim_rig_get_node (source->rig, i)->figure == ANIM_FIGURE_JOINT;
  return has_bones && source->scene->meshes->len == 0
         && anim_layer_count_children (source->scene->objects) == 0;
}

static AnimLayer *
rig_new (AnimDocDraft *doc, AnimClipSource *source)
{
  AnimScene *scene = source->scene;
  g_autofree char *name = g_filename_display_basename (source->main);
  AnimLayerDraft *rig = layer_new (doc, &anim_kind_rig, name, scene->playing->len > 0);
  AnimLibraryDraft *library = anim_library_draft_new (source);

  rig->data = &library->content;
  anim_layer_draft_set_number (rig, ANIM_RIG_PARAM_EXPORTED, TRUE);
  anim_layer_draft_set_number (rig, ANIM_RIG_PARAM_STYLE,
                               has_only_bones (source) ? ANIM_RIG_BOTH : ANIM_RIG_MODEL);
  anim_layer_draft_set_value (rig, ANIM_RIG_PARAM_MIDDLE,
                              (AnimValue){ { scene->width / 2.0, scene->height / 2.0 } });
  anim_layer_draft_set_value (rig, ANIM_RIG_PARAM_SIZE, (AnimValue){ { scene->width, scene->height } });
  for (guint i = 0; i < scene->playing->len; i++)
    anim_layer_draft_take_child (rig, -1,
                                 anim_clip_strip_new (doc, library, g_array_index (scene->playing, int, i), 0));
  if (scene->parameters)
    anim_layer_draft_take_child (rig, -1, anim_doc_draft_copy_layer (doc, scene->parameters));
  return rig;
}

static AnimLayerDraft *
group_new (AnimDocDraft *doc, AnimClipSource *source, AnimId *out_rig)
{
  AnimScene *scene = source->scene;
  AnimLayerDraft *group = layer_new (doc, &anim_kind_group, anim_clip_source_get_scene_name (source), FALSE);

  anim_layer_draft_take_child (group, -1, rig_new (doc, source));
  *out_rig = anim_layer_get_child (group, 0)->id;
  for (int i = 0; i < anim_layer_count_children (scene->objects); i++)
    anim_layer_draft_take_child (group, -1, shape_layer_new (doc, anim_layer_get_child (scene->objects, i)));
  for (guint i = 0; i < scene->filters->len; i++)
    anim_layer_draft_take_child (group, -1, anim_doc_draft_copy_layer (doc, scene->filters->pdata[i]));
  return group;
}

/* Consumes group. */
static gboolean
insert (AnimDocDraft *doc, AnimScene *scene, AnimLayer *group, AnimPlace place, GError **error)
{
  g_autoptr (AnimLayer) own = group;
  g_autoptr (AnimLayer) background = scene->background ? shape_layer_new (doc, scene->background) : NULL;

  return anim_doc_draft_insert_layer (doc, group, place, error)
         && (!background || anim_doc_draft_insert_layer (doc, background, place, error));
}

AnimDoc *
anim_doc_new_of_scene (AnimClipSource *source, AnimId *out_rig, GError **error)
{
  AnimScene *scene = source->scene;
  g_autoptr (AnimDoc) blank = anim_doc_new_shot (scene->width, scene->height, scene->rate, scene->n_frames);
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (blank);

  anim_doc_draft_remove_layer (draft, anim_layer_get_child (blank->root, 0)->id); /* the paper */
  return insert (draft, scene, group_new (draft, source, out_rig), (AnimPlace){ ANIM_ROOT_ID, 0 }, error)
             ? anim_doc_draft_freeze (g_steal_pointer (&draft))
             : NULL;
}

static AnimPoint
find_scale (AnimScene *scene, AnimDoc *doc)
{
  AnimPoint filling = { (double) doc->width / scene->width, (double) doc->height / scene->height };
  const double scales[] = { [ANIM_FIT_CONTAIN] = fmin (filling.x, filling.y),
                            [ANIM_FIT_COVER] = fmax (filling.x, filling.y),
                            [ANIM_FIT_NONE] = 1,
                            [ANIM_FIT_WIDTH] = filling.x,
                            [ANIM_FIT_HEIGHT] = filling.y,
                            [ANIM_FIT_SCALE_DOWN] = fmin (fmin (filling.x, filling.y), 1) };
  AnimPoint scale =
      scene->fit == ANIM_FIT_FILL ? filling : (AnimPoint){ scales[scene->fit], scales[scene->fit] };

  if (doc->width == scene->width && doc->height == scene->height)
    return filling;
  return (AnimPoint){ fmin (fmax (scale.x, scene->least_scale), scene->most_scale),
                      fmin (fmax (scale.y, scene->least_scale), scene->most_scale) };
}

/* By a mask, so that the shapes keep the file's own numbers. It pivots on the scene's middle. */
static AnimLayer *
fit_new (AnimDocDraft *doc, AnimScene *scene)
{
  AnimLayerDraft *mask = layer_new (doc, &anim_kind_free_mask, _ ("Fit"), FALSE);
  AnimPoint scale = find_scale (scene, doc);
  AnimPoint size = { scene->width * scale.x, scene->height * scale.y };

  anim_layer_draft_set_value (mask, ANIM_FREE_PARAM_PIVOT,
                              (AnimValue){ { scene->width / 2.0, scene->height / 2.0 } });
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_SCALE_X, 100 * scale.x);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_SCALE_Y, 100 * scale.y);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_X,
                               (doc->width - size.x) * scene->alignment.x + (size.x - scene->width) / 2);
  anim_layer_draft_set_number (mask, ANIM_FREE_PARAM_Y,
                               (doc->height - size.y) * scene->alignment.y + (size.y - scene->height) / 2);
  return mask;
}

/* What waits off stage must not show beside a scene that does not fill the shot. */
static void
add_edge (AnimDocDraft *doc, AnimLayerDraft *around, AnimScene *scene)
{
  AnimPoint scale = find_scale (scene, doc);

  if (scene->width * scale.x > doc->width - 0.5 && scene->height * scale.y > doc->height - 0.5)
    return;

  g_autoptr (AnimLayerDraft) box = anim_shape_draft_new (&anim_kind_rectangle, ANIM_ROOT_ID, _ ("Edge"));

  anim_shape_draft_set_origin (box, EDGE);
  anim_shape_draft_set_point (box, ANIM_SHAPE_POSITION, (AnimPoint){ scene->width / 2.0, scene->height / 2.0 });
  anim_shape_draft_set_point (box, ANIM_SHAPE_SIZE, (AnimPoint){ scene->width, scene->height });

  AnimLayerDraft *layer = shape_layer_new (doc, box);

  anim_layer_draft_set_number (layer, ANIM_PARAM_BLEND, ANIM_BLEND_MASK);
  anim_layer_draft_set_number (layer, ANIM_PARAM_LOCKED, TRUE);
  anim_layer_draft_take_child (around, -1, layer);
}

/* Consumes group. */
static gboolean
insert_fitted (AnimDocDraft *doc, AnimClipSource *source, AnimLayer *group, AnimPlace place, GError **error)
{
  g_autoptr (AnimLayer) own = group;
  g_autofree char *stem = anim_path_dup_display_stem (source->main);
  g_autofree char *name = anim_doc_dup_unused_name (doc, stem, FALSE);
  g_autoptr (AnimLayerDraft) around = layer_new (doc, &anim_kind_group, name, FALSE);

  add_edge (doc, around, source->scene);
  anim_layer_draft_take_child (around, -1, fit_new (doc, source->scene));
  return anim_doc_draft_insert_layer (doc, around, place, error)
         && insert (doc, source->scene, g_steal_pointer (&own), (AnimPlace){ around->id, 0 }, error);
}

AnimDoc *
anim_doc_add_scene (AnimDoc *doc, AnimClipSource *source, AnimPlace place, AnimId *out_rig, GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);

  return insert_fitted (draft, source, group_new (draft, source, out_rig), place, error)
             ? anim_doc_draft_freeze (g_steal_pointer (&draft))
             : NULL;
}

static gboolean
comes_with_scene (AnimLayer *layer)
{
  return layer->kind == &anim_kind_vector || layer->kind->family == &anim_kind_filter_layer
         || anim_layer_get_scene (layer);
}

AnimDoc *
anim_doc_keep_only_scene (AnimDoc *doc, AnimId rig)
{
  AnimLayer *group = anim_doc_get_parent (doc, rig);
  AnimLayer *background = anim_doc_find_scene_background (doc, rig);
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  for (int i = 0; i < anim_layer_count_layers (group); i++)
    if (!comes_with_scene (anim_layer_get_child (group, i)))
      anim_doc_draft_remove_layer (draft, anim_layer_get_child (group, i)->id);
  for (int i = 0; anim_doc_get_parent (doc, group->id) == doc->root && i < anim_layer_count_layers (doc->root);
       i++)
    if (anim_layer_get_child (doc->root, i) != group && anim_layer_get_child (doc->root, i) != background)
      anim_doc_draft_remove_layer (draft, anim_layer_get_child (doc->root, i)->id);
  return anim_doc_draft_freeze (draft);
}

static void
take_settings (AnimDocDraft *draft, AnimScene *scene)
{
  draft->width = scene->width;
  draft->height = scene->height;
  g_clear_pointer (&draft->selected, anim_mask_unref);
  anim_doc_draft_set_range (draft, 0, scene->n_frames - 1);
}

static void
renew_fit (AnimDocDraft *draft, AnimId around, AnimScene *scene)
{
  AnimLayerDraft *group = anim_layer_draft_new_from (anim_doc_get_layer (draft, around));
  int first = anim_layer_count_layers (group);

  if (first < anim_layer_count_children (group)
      && anim_layer_get_child (group, first)->kind == &anim_kind_free_mask)
    {
      g_ptr_array_remove_index (group->children, (guint) first);
      anim_layer_draft_take_child (group, first, fit_new (draft, scene));
      for (int i = first - 1; i >= 0; i--)
        if (anim_layer_has_origin (anim_layer_get_child (group, i), EDGE))
          g_ptr_array_remove_index (group->children, (guint) i);
      add_edge (draft, group, scene);
    }
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (group));
}

AnimDoc *
anim_doc_replace_scene (AnimDoc *doc, AnimId rig, AnimClipSource *source, AnimId *out_rig, GError **error)
{
  AnimLayer *old = anim_doc_get_parent (doc, rig);
  AnimLayer *background = anim_doc_find_scene_background (doc, rig);
  gboolean is_own = anim_doc_is_of_scene (doc, rig);
  g_autoptr (AnimDoc) timed = anim_doc_get_unlocked_layer (doc, rig, error)
                                  ? anim_doc_with_rate (doc, is_own ? source->scene->rate : doc->rate, error)
                                  : NULL;
  g_autoptr (AnimDocDraft) draft = timed ? anim_doc_draft_new_from (timed) : NULL;

  if (!draft)
    return NULL;
  if (background)
    anim_doc_draft_remove_layer (draft, background->id);

  AnimLayerDraft *group = group_new (draft, source, out_rig);
  AnimPlace place = old == doc->root ? (AnimPlace){ ANIM_ROOT_ID, 1 } : anim_doc_place_above (draft, old->id);
  g_autoptr (AnimLayer) before = anim_layer_ref (anim_doc_get_layer (draft, old->id));

  for (int i = 0; i < anim_layer_count_children (before); i++)
    if (old != doc->root && !comes_with_scene (anim_layer_get_child (before, i)))
      anim_layer_draft_take_child (group, -1, anim_layer_ref (anim_layer_get_child (before, i)));
  anim_doc_draft_remove_layer (draft, old == doc->root ? rig : old->id);
  place.index--;
  if (is_own)
    take_settings (draft, source->scene);
  else
    renew_fit (draft, place.parent, source->scene);
  return insert (draft, source->scene, group, place, error) ? anim_doc_draft_freeze (g_steal_pointer (&draft))
                                                            : NULL;
}

AnimDoc *
anim_doc_renew_scene_anchors (AnimDoc *doc, AnimId rig)
{
  g_autoptr (GPtrArray) given =
      anim_layer_list_tree (anim_layer_get_scene (anim_doc_get_layer (doc, rig))->objects);
  g_autoptr (GHashTable) by_origin = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) layers = anim_doc_list_scene_layers (doc, rig);
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  for (guint i = 1; i < given->len; i++)
    g_hash_table_insert (by_origin, anim_shape_get_figure (given->pdata[i])->origin, given->pdata[i]);
  for (guint l = 0; l < layers->len; l++)
    anim_layer_list_shapes (layers->pdata[l], shapes);
  for (guint i = 0; i < shapes->len; i++)
    {
      AnimLayer *old = shapes->pdata[i];
      AnimLayer *own = anim_shape_get_figure (old)->origin
                           ? g_hash_table_lookup (by_origin, anim_shape_get_figure (old)->origin)
                           : NULL;

      if (!own || own->kind != old->kind || anim_shape_is_group (old))
        continue;

      AnimLayerDraft *shape = anim_layer_draft_new_from (old);

      anim_layer_draft_copy_param (shape, own, ANIM_SHAPE_ANCHOR);
      anim_doc_draft_take_shape (draft, shape);
    }
  return anim_doc_draft_freeze (draft);
}
