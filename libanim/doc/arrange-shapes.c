/* The edits that add, remove, restack and group shapes. */
#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/scene-motion.h"
#include "doc/shape-geometry.h"
#include "doc/shape-job.h"

#include <glib/gi18n-lib.h>

static AnimDoc *
with_new_layer (AnimShapeEdit *edit, const char *name, GError **error)
{
  AnimPlace place = anim_doc_place_for (edit->doc, &anim_kind_vector, edit->at.layer);
  g_autoptr (AnimDoc) added =
      anim_doc_add_layer (edit->doc, &anim_kind_vector, FALSE, place, &edit->at.layer, error);
  g_autofree char *unused = name ? anim_doc_dup_unused_name (edit->doc, name, FALSE) : NULL;

  return added && name ? anim_doc_rename_layer (added, edit->at.layer, unused, error)
                       : g_steal_pointer (&added);
}

static GHashTable *
list_names (AnimLayer *root)
{
  g_autoptr (GPtrArray) shapes = anim_layer_list_tree (root);
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < shapes->len; i++)
    g_hash_table_add (names, ((AnimLayer *) shapes->pdata[i])->name);
  return names;
}

/* Names tell the rows of keyed shapes apart. names keeps the new one, and for each stem its last number. */
static void
name_apart (AnimLayerDraft *shape, GHashTable *names)
{
  gpointer stem = NULL;
  gpointer last = NULL;

  if (g_hash_table_lookup_extended (names, shape->name, &stem, &last))
    {
      guint number = last == stem ? 1 : GPOINTER_TO_UINT (last);

      while (g_hash_table_contains (names, shape->name))
        {
          g_autofree char *name = g_strdup_printf ("%s %u", (char *) stem, ++number);

          anim_layer_draft_set_name (shape, name);
        }
      g_hash_table_insert (names, stem, GUINT_TO_POINTER (number));
    }
  g_hash_table_add (names, shape->name);
}

static AnimLayerDraft *
chosen_copy_new (AnimShapeJob *job, AnimLayer *shape, GHashTable *names)
{
  AnimLayerDraft *copy = anim_shape_copy (shape, &job->doc->last_id);

  name_apart (copy, names);
  g_array_append_val (job->chosen, copy->id);
  job->changed = TRUE;
  return copy;
}

AnimDoc *
anim_shape_edit_add (AnimShapeEdit *edit, AnimLayer *group, const char *layer_name, GError **error)
{
  AnimLayer *layer = anim_doc_get_layer (edit->doc, edit->at.layer);
  AnimShapeEdit there = *edit;
  g_autoptr (AnimDoc) ready = layer && layer->kind == &anim_kind_vector
                                  ? anim_doc_ref (edit->doc)
                                  : with_new_layer (&there, layer_name, error);

  if (!ready)
    return NULL;
  there.doc = ready;

  g_auto (AnimShapeJob) job = anim_shape_job_begin (&there);
  gboolean afresh = !job.shapes || (edit->auto_key == ANIM_AUTO_KEY_BLANK && anim_shape_job_is_off_key (&job));
  AnimLayerDraft *root = afresh ? anim_shapes_root_new () : anim_layer_draft_new_from (job.shapes->root);
  g_autoptr (GHashTable) names = list_names (root);

  g_array_set_size (job.chosen, 0);
  for (int i = 0; i < anim_layer_count_children (group); i++)
    anim_layer_draft_take_child (root, -1, chosen_copy_new (&job, anim_layer_get_child (group, i), names));
  edit->at = there.at;
  return anim_shape_job_finish (&job, root, error);
}

static gboolean
is_placed_by_rig (AnimLayer *shape)
{
  return anim_shape_is_carried (shape) || shape->params[ANIM_SHAPE_X].driven
         || shape->params[ANIM_SHAPE_Y].driven || shape->params[ANIM_SHAPE_SCALE_X].driven
         || shape->params[ANIM_SHAPE_SCALE_Y].driven;
}

/* The shape as it would be outside a group with that matrix. NULL if its keys cannot follow. */
static AnimLayerDraft *
lifted_new (AnimLayer *shape, cairo_matrix_t matrix)
{
  g_autoptr (AnimLayerDraft) draft = anim_layer_draft_new_from (shape);
  AnimShapePlace place = anim_shape_find_place (
      shape, ANIM_TIME_ZERO, anim_affine_then (anim_shape_get_matrix (shape, ANIM_TIME_ZERO), matrix));

  if (is_placed_by_rig (shape) && (matrix.xx != 1 || matrix.yy != 1 || matrix.x0 != 0 || matrix.y0 != 0))
    return NULL;
  if (matrix.xx == matrix.yy && matrix.xy == 0 && matrix.yx == 0)
    {
      AnimPoint factor = { matrix.xx, matrix.yy };

      anim_shape_draft_map_point (draft, ANIM_SHAPE_POSITION, factor, (AnimPoint){ matrix.x0, matrix.y0 });
      anim_shape_draft_map_point (draft, ANIM_SHAPE_SCALE, factor, (AnimPoint){ 0 });
      return g_steal_pointer (&draft);
    }
  for (int i = 0; i < (int) G_N_ELEMENTS (place.of); i++)
    if (anim_shape_param_has_keys (shape, ANIM_SHAPE_POSITION + i))
      return NULL;
  anim_shape_draft_set_place (draft, place);
  return g_steal_pointer (&draft);
}

static void
collect_targets (const AnimShapeJob *job, AnimLayer *shape, AnimLayerDraft *out_group)
{
  if (!anim_shape_job_targets (job, shape))
    {
      for (int i = 0; i < anim_layer_count_children (shape); i++)
        collect_targets (job, anim_layer_get_child (shape, i), out_group);
      return;
    }

  cairo_matrix_t around = anim_shapes_get_matrix_around (job->shapes, shape->id, job->time);
  AnimLayerDraft *lifted = lifted_new (shape, around);

  if (!lifted)
    {
      lifted = anim_shape_draft_new (&anim_kind_shape_group, shape->id, shape->name);
      anim_layer_draft_take_child (lifted, -1, anim_layer_ref (shape));
      anim_shape_draft_place (lifted, around);
    }
  anim_layer_draft_take_child (out_group, -1, lifted);
}

AnimLayer *
anim_shape_edit_copy (const AnimShapeEdit *edit)
{
  AnimShapeEdit unchanged = *edit;
  g_auto (AnimShapeJob) job = anim_shape_job_begin (&unchanged);
  AnimLayerDraft *group = job.chosen->len > 0 ? anim_shapes_root_new () : NULL;

  if (group)
    collect_targets (&job, job.shapes->root, group);
  return group;
}

static AnimDoc *
arrange (AnimShapeEdit *edit, AnimShapeFunc func, gconstpointer data, gboolean keeps_chosen, GError **error)
{
  g_auto (AnimShapeJob) job = anim_shape_job_begin (edit);

  if (!keeps_chosen)
    g_array_set_size (job.chosen, 0);
  return anim_shape_job_change_groups (&job, func, data, error);
}

static gboolean
delete_targets (AnimShapeJob *job, AnimLayerDraft *group, gconstpointer unused, GError **error)
{
  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    if (anim_shape_job_targets (job, anim_layer_get_child (group, i)))
      g_ptr_array_remove_index (group->children, (guint) i);
  job->changed = TRUE;
  return TRUE;
}

AnimDoc *
anim_shape_edit_delete (AnimShapeEdit *edit, GError **error)
{
  return arrange (edit, delete_targets, NULL, FALSE, error);
}

static gboolean
duplicate (AnimShapeJob *job, AnimLayerDraft *group, gconstpointer unused, GError **error)
{
  g_autoptr (GHashTable) names = list_names (job->shapes->root);

  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    if (anim_shape_job_targets (job, anim_layer_get_child (group, i)))
      anim_layer_draft_take_child (group, i + 1, chosen_copy_new (job, anim_layer_get_child (group, i), names));
  return TRUE;
}

AnimDoc *
anim_shape_edit_duplicate (AnimShapeEdit *edit, GError **error)
{
  return arrange (edit, duplicate, NULL, FALSE, error);
}

static gboolean
restack (AnimShapeJob *job, AnimLayerDraft *group, gconstpointer data, GError **error)
{
  int by = *(const int *) data;
  int count = anim_layer_count_children (group);
  int reached = -1; /* by the last to move, counted from the end that they move towards */

  for (int n = 0; n < count; n++)
    {
      int index = by > 0 ? count - 1 - n : n;

      if (!anim_shape_job_targets (job, anim_layer_get_child (group, index)))
        continue;
      reached = MAX (reached + 1, n - abs (by));
      job->changed |= reached != n;
      g_ptr_array_insert (group->children, by > 0 ? count - 1 - reached : reached,
                          g_ptr_array_steal_index (group->children, (guint) index));
    }
  return TRUE;
}

AnimDoc *
anim_shape_edit_restack (AnimShapeEdit *edit, int by, GError **error)
{
  return arrange (edit, restack, &(int){ CLAMP (by, -ANIM_MAX_SHAPES, ANIM_MAX_SHAPES) }, TRUE, error);
}

/* The group takes the place of the topmost. */
static gboolean
gather (AnimShapeJob *job, AnimLayerDraft *around, gconstpointer unused, GError **error)
{
  for (int i = 0; i < anim_layer_count_children (around); i++)
    if (anim_shape_job_targets (job, anim_layer_get_child (around, i))
        && anim_shape_follows_the_shot (anim_layer_get_child (around, i)))
      return anim_fail (
          error, ANIM_ERROR_REFUSED,
          _ ("“%s” follows a rig in a cropped or scaled shot, so it would move if it were grouped"),
          anim_layer_get_child (around, i)->name);

  g_autoptr (GHashTable) names = list_names (job->shapes->root);
  AnimLayerDraft *group = anim_shape_draft_new (&anim_kind_shape_group, anim_doc_draft_new_id (job->doc), NULL);
  int place = 0;

  for (int i = 0; i < anim_layer_count_children (around); i++)
    if (anim_shape_job_targets (job, anim_layer_get_child (around, i)))
      {
        place = i--;
        anim_layer_draft_take_child (group, -1, g_ptr_array_steal_index (around->children, (guint) place));
      }
  anim_shape_draft_place (group, ANIM_NO_AFFINE);
  name_apart (group, names);
  g_array_append_val (job->chosen, group->id);
  anim_layer_draft_take_child (around, place, group);
  job->changed = TRUE;
  return TRUE;
}

AnimDoc *
anim_shape_edit_group (AnimShapeEdit *edit, GError **error)
{
  return arrange (edit, gather, NULL, FALSE, error);
}

static gboolean
spill (AnimShapeJob *job, AnimLayerDraft *around, int index, GError **error)
{
  g_autoptr (AnimLayer) group = g_ptr_array_steal_index (around->children, (guint) index);
  double opacity = anim_layer_get_strength (group, job->time);

  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayerDraft *shape =
          anim_layer_has_keys (group)
                  || (opacity != 1 && anim_layer_get_child (group, i)->params[ANIM_PARAM_OPACITY].driven)
              ? NULL
              : lifted_new (anim_layer_get_child (group, i), anim_shape_get_matrix (group, job->time));

      if (!shape)
        return anim_fail (error, ANIM_ERROR_REFUSED,
                          _ ("“%s” cannot be ungrouped without changing how its shapes move"), group->name);
      anim_layer_draft_map_param (shape, ANIM_PARAM_OPACITY, (AnimValue){ { opacity } }, (AnimValue){ 0 });
      g_array_append_val (job->chosen, shape->id);
      anim_layer_draft_take_child (around, index + i, shape);
    }
  job->changed = TRUE;
  return TRUE;
}

static gboolean
ungroup (AnimShapeJob *job, AnimLayerDraft *around, gconstpointer unused, GError **error)
{
  for (int i = anim_layer_count_children (around) - 1; i >= 0; i--)
    {
      AnimLayer *shape = anim_layer_get_child (around, i);

      if (!anim_shape_job_targets (job, shape))
        continue;
      if (!anim_shape_is_group (shape))
        g_array_append_val (job->chosen, shape->id);
      else if (!spill (job, around, i, error))
        return FALSE;
    }
  return TRUE;
}

AnimDoc *
anim_shape_edit_ungroup (AnimShapeEdit *edit, GError **error)
{
  return arrange (edit, ungroup, NULL, FALSE, error);
}
