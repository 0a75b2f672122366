#include "doc/shape-job.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/edit-params.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimId shape;
  int param;
  AnimValue value;
} KeyedValue;

static gboolean
is_inside_target (const AnimShapeJob *job, AnimId id)
{
  for (AnimLayer *group = anim_shapes_get_parent (job->shapes, id); group;
       group = anim_shapes_get_parent (job->shapes, group->id))
    if (anim_shape_job_targets (job, group))
      return TRUE;
  return FALSE;
}

AnimShapeJob
anim_shape_job_begin (AnimShapeEdit *edit)
{
  AnimShapeJob job = { edit,
                       anim_doc_draft_new_from (edit->doc),
                       anim_doc_get_shapes_at (edit->doc, edit->at),
                       anim_doc_time_of (edit->doc, edit->at.frame),
                       g_hash_table_new (NULL, NULL),
                       g_array_new (FALSE, FALSE, sizeof (AnimId)),
                       g_array_new (FALSE, FALSE, sizeof (KeyedValue)) };
  const AnimId *ids = (AnimId *) edit->chosen->data;

  for (guint i = 0; i < edit->chosen->len; i++)
    if (anim_shapes_get_parent (job.shapes, ids[i]))
      g_hash_table_add (job.targets, GUINT_TO_POINTER (ids[i]));
  for (guint i = 0; i < edit->chosen->len; i++)
    if (is_inside_target (&job, ids[i]))
      g_hash_table_remove (job.targets, GUINT_TO_POINTER (ids[i]));
    else if (anim_shapes_get_parent (job.shapes, ids[i]))
      g_array_append_val (job.chosen, ids[i]);
  return job;
}

void
anim_shape_job_clear (AnimShapeJob *job)
{
  anim_doc_draft_free (job->doc);
  g_hash_table_unref (job->targets);
  g_array_unref (job->chosen);
  g_array_unref (job->keyed);
}

void
anim_shape_job_set (AnimShapeJob *job, AnimLayerDraft *shape, int param, AnimValue value)
{
  int first = anim_shape_find_axes (shape, param);

  for (int c = 0; first >= 0 && c < 2; c++)
    anim_shape_job_set (job, shape, first + c, (AnimValue){ { value.v[c] } });
  if (first >= 0)
    return;

  AnimValue had = anim_layer_evaluate (shape, param, job->time);
  gboolean same = TRUE;

  value = anim_param_spec_clamp (anim_kind_get_param (shape->kind, param), value);
  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    same &= fabs (value.v[c] - had.v[c]) < 1e-6;
  if (same)
    return;
  if (anim_param_varies (&shape->params[param]))
    g_array_append_vals (job->keyed, &(KeyedValue){ shape->id, param, value }, 1);
  else
    {
      anim_layer_draft_set_value (shape, param, value);
      job->changed = TRUE;
    }
}

gboolean
anim_shape_job_is_off_key (const AnimShapeJob *job)
{
  AnimTrack track = anim_doc_get_track (job->doc, job->edit->at.layer, ANIM_DRAWINGS);

  return anim_layer_is_animated (track.layer) && anim_track_find_key_to_change (track, job->edit->at.frame) < 0;
}

/* No two drawings share a shape's id. Consumes root. */
static AnimLayer *
renumber (AnimShapeJob *job, AnimLayer *root)
{
  g_autoptr (AnimLayer) old = root;
  AnimLayer *copy = anim_shape_copy (old, &job->doc->last_id);
  g_autoptr (GPtrArray) before = anim_layer_list_tree (old);
  g_autoptr (GPtrArray) after = anim_layer_list_tree (copy);
  g_autoptr (GHashTable) copies = g_hash_table_new (NULL, NULL);
  AnimId *chosen = (AnimId *) job->chosen->data;
  KeyedValue *keyed = (KeyedValue *) job->keyed->data;

  for (guint i = 0; i < before->len; i++)
    g_hash_table_insert (copies, GUINT_TO_POINTER (((AnimLayer *) before->pdata[i])->id),
                         GUINT_TO_POINTER (((AnimLayer *) after->pdata[i])->id));
  for (guint i = 0; i < job->chosen->len; i++)
    chosen[i] = GPOINTER_TO_UINT (g_hash_table_lookup (copies, GUINT_TO_POINTER (chosen[i])));
  for (guint i = 0; i < job->keyed->len; i++)
    keyed[i].shape = GPOINTER_TO_UINT (g_hash_table_lookup (copies, GUINT_TO_POINTER (keyed[i].shape)));
  return copy;
}

static AnimDoc *
put_drawing (AnimShapeJob *job, AnimLayer *root, GError **error)
{
  g_autoptr (AnimContent) content =
      anim_shapes_new_checked (anim_shape_job_is_off_key (job) ? renumber (job, root) : root, error);

  return content ? anim_doc_put_content (job->doc, job->edit->at, job->edit->auto_key, content, error) : NULL;
}

AnimDoc *
anim_shape_job_finish (AnimShapeJob *job, AnimLayer *root, GError **error)
{
  g_autoptr (AnimLayer) owned = root;
  AnimShapeEdit *edit = job->edit;
  AnimLayer *baked = anim_doc_find_baked_over (edit->doc, edit->at);

  if (baked && (job->changed || job->keyed->len > 0))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is baked on this frame; unbake it to change its shapes"),
                 baked->name);
      return NULL;
    }

  AnimDoc *edited =
      job->changed ? put_drawing (job, g_steal_pointer (&owned), error) : anim_doc_ref (edit->doc);

  for (guint i = 0; edited && i < job->keyed->len; i++)
    {
      g_autoptr (AnimDoc) before = edited;
      const KeyedValue *keyed = &g_array_index (job->keyed, KeyedValue, i);
      AnimCell cell = { keyed->shape, keyed->param, edit->at.frame };

      edited = anim_doc_set_param (before, cell, keyed->value, edit->auto_key != ANIM_AUTO_KEY_OFF, error);
      if (!edited)
        edit->refused = cell;
    }
  if (edited)
    g_array_append_vals (g_array_set_size (edit->chosen, 0), job->chosen->data, job->chosen->len);
  return edited;
}

static AnimLayer *
change_group (AnimShapeJob *job, AnimLayer *group, AnimShapeFunc func, gconstpointer data, GError **error)
{
  g_autoptr (AnimLayerDraft) draft = anim_layer_draft_new_from (group);
  gboolean holds_target = FALSE;
  gboolean same = TRUE;

  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayer *child = anim_layer_get_child (group, i);

      holds_target |= anim_shape_job_targets (job, child);
      if (anim_layer_count_children (child) == 0 || anim_shape_job_targets (job, child))
        continue;

      AnimLayer *changed = change_group (job, child, func, data, error);

      if (!changed)
        return NULL;
      same &= changed == child;
      anim_layer_unref (child);
      draft->children->pdata[i] = (gpointer) changed;
    }
  if (same && !holds_target)
    return anim_layer_ref (group);
  return !holds_target || func (job, draft, data, error) ? g_steal_pointer (&draft) : NULL;
}

AnimDoc *
anim_shape_job_change_groups (AnimShapeJob *job, AnimShapeFunc func, gconstpointer data, GError **error)
{
  if (g_hash_table_size (job->targets) == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("Select a shape with the vector tool first"));
      return NULL;
    }

  AnimLayer *root = change_group (job, job->shapes->root, func, data, error);

  return root ? anim_shape_job_finish (job, root, error) : NULL;
}
