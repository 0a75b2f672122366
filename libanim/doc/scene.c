#include "doc/scene.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>

static const AnimKind *
find_parameters_kind (AnimLayer *rig)
{
  AnimScene *scene = anim_layer_get_scene (rig);

  return scene && scene->parameters ? scene->parameters->kind : NULL;
}

const AnimKind anim_kind_parameters = {
  .name = "parameters",
  .title = N_ ("Parameters"),
  .icon = "driver",
  .family = &anim_kind_parameters,
  .holder = &anim_kind_rig,
  .stands_apart = TRUE,
  .unused_params = ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_VISIBLE)
                   | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY) | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET),
  .specialise = find_parameters_kind,
};

static void
mesh_clear (gpointer mesh)
{
  anim_content_unref ((AnimContent *) ((AnimSceneMesh *) mesh)->image);
}

AnimSceneDraft *
anim_scene_draft_new (void)
{
  AnimSceneDraft scene = {
    .names = g_ptr_array_new_with_free_func (g_free),
    .filters = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_layer_unref),
    .playing = g_array_new (FALSE, FALSE, sizeof (int)),
    .runs_machines = -1,
    .runs_physics = -1,
    .machines = anim_machines_new (),
    .rules = anim_rules_new (),
    .meshes = g_array_new (FALSE, FALSE, sizeof (AnimSceneMesh)),
    .links = g_array_new (FALSE, FALSE, sizeof (AnimSceneLink)),
    .linked = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref),
  };

  g_array_set_clear_func (scene.meshes, mesh_clear);
  return g_memdup2 (&scene, sizeof scene);
}

void
anim_scene_draft_add_link (AnimSceneDraft *scene, const char *origin, AnimSceneLink link)
{
  if (!g_hash_table_contains (scene->linked, origin))
    g_hash_table_insert (scene->linked, g_strdup (origin), g_array_new (FALSE, FALSE, sizeof (int)));
  g_array_append_vals (g_hash_table_lookup (scene->linked, origin), &(int){ (int) scene->links->len }, 1);
  g_array_append_val (scene->links, link);
}

void
anim_scene_free (AnimSceneDraft *scene)
{
  g_ptr_array_unref (scene->names);
  g_clear_pointer (&scene->background, anim_layer_unref);
  g_clear_pointer (&scene->objects, anim_layer_unref);
  g_ptr_array_unref (scene->filters);
  g_array_unref (scene->playing);
  g_clear_pointer (&scene->parameters, anim_layer_unref);
  g_array_unref (scene->machines);
  g_array_unref (scene->rules);
  g_array_unref (scene->meshes);
  g_array_unref (scene->links);
  g_hash_table_unref (scene->linked);
  g_free (scene);
}

int
anim_scene_find_name (AnimScene *scene, const char *name)
{
  for (int i = 0; scene && i < (int) scene->names->len; i++)
    if (anim_names_match (scene->names->pdata[i], name))
      return i;
  return -1;
}

AnimLayer *
anim_group_find_scene_rig (AnimLayer *group)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    if (anim_layer_get_scene (anim_layer_get_child (group, i)))
      return anim_layer_get_child (group, i);
  return NULL;
}

AnimLayer *
anim_scene_rig_get_parameters (AnimLayer *rig)
{
  for (int i = anim_layer_count_layers (rig) - 1; i >= 0; i--)
    if (anim_layer_get_child (rig, i)->kind->family == &anim_kind_parameters)
      return anim_layer_get_child (rig, i);
  return anim_layer_get_scene (rig)->parameters;
}

cairo_matrix_t
anim_scene_rig_get_matrix (AnimLayer *rig)
{
  const double *middle = rig->params[ANIM_RIG_PARAM_MIDDLE].value.v;
  const double *size = rig->params[ANIM_RIG_PARAM_SIZE].value.v;
  AnimScene *scene = anim_layer_get_scene (rig);

  g_assert (scene);

  return (cairo_matrix_t){ size[0] / scene->width, 0, 0, size[1] / scene->height, middle[0] - size[0] / 2,
                           middle[1] - size[1] / 2 };
}

static void
list_layers (AnimLayer *group, GPtrArray *layers)
{
  for (int i = 0; i < anim_layer_count_layers (group); i++)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      if (layer->kind->has_children && anim_group_find_scene_rig (layer))
        continue;
      g_ptr_array_add (layers, (gpointer) layer);
      if (layer->kind->has_children)
        list_layers (layer, layers);
    }
}

GPtrArray *
anim_doc_list_scene_layers (AnimDoc *doc, AnimId rig)
{
  GPtrArray *layers = g_ptr_array_new ();

  list_layers (anim_doc_get_parent (doc, rig), layers);
  return layers;
}

gboolean
anim_layer_has_origin (AnimLayer *layer, const char *origin)
{
  AnimShapes *shapes =
      layer->sheet ? anim_drawing_get_shapes (anim_sheet_get_drawing_at (layer->sheet, ANIM_TIME_ZERO)) : NULL;

  return shapes && anim_layer_count_children (shapes->root) > 0
         && g_strcmp0 (anim_shape_get_figure (anim_layer_get_child (shapes->root, 0))->origin, origin) == 0;
}

AnimLayer *
anim_doc_find_scene_background (AnimDoc *doc, AnimId rig)
{
  AnimPath path = anim_doc_find_path (doc, rig);
  AnimLayer *around = path.layers[MAX (path.length - 3, 0)];
  AnimLayer *found = NULL;

  for (int i = 0;
       i < anim_layer_count_layers (around) && anim_layer_get_child (around, i) != path.layers[path.length - 2];
       i++)
    if (anim_layer_has_origin (anim_layer_get_child (around, i), ANIM_SCENE_BACKGROUND))
      found = anim_layer_get_child (around, i);
  return found;
}

gboolean
anim_doc_is_of_scene (AnimDoc *doc, AnimId rig)
{
  return anim_doc_find_path (doc, rig).length <= 3;
}
