#include "ops/grouping.h"

#include "base/error.h"
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/layer-blending.h"
#include "pixel/blend.h"

#include <glib/gi18n-lib.h>

static gboolean
holds_a_mask_of (AnimDoc *doc, AnimLayer *holder, GArray *layers)
{
  for (guint i = 0; i < layers->len; i++)
    if (anim_doc_get_layer (doc, g_array_index (layers, AnimId, i))->kind->is_mask
        && anim_doc_get_parent (doc, g_array_index (layers, AnimId, i)) == holder)
      return TRUE;
  return FALSE;
}

/* Lends the innermost group that holds all the layers, and gives how deep its children lie. */
static AnimLayer *
find_common_parent (AnimDoc *doc, GArray *layers, int *out_depth)
{
  AnimPath common = anim_doc_find_path (doc, g_array_index (layers, AnimId, 0));

  common.length--;
  for (guint i = 1; i < layers->len; i++)
    {
      AnimPath path = anim_doc_find_path (doc, g_array_index (layers, AnimId, i));
      int shared = 1;

      while (shared < MIN (common.length, path.length - 1) && path.layers[shared] == common.layers[shared])
        shared++;
      common.length = shared;
    }
  /* A mask goes along with the layer that holds it. */
  while (common.length > 1 && holds_a_mask_of (doc, common.layers[common.length - 1], layers))
    common.length--;
  *out_depth = common.length;
  return common.layers[common.length - 1];
}

AnimDoc *
anim_doc_group_layers (AnimDoc *doc, GArray *layers, AnimId *out_group, int *out_others, GError **error)
{
  g_return_val_if_fail (layers->len > 0, NULL);
  for (guint i = 0; i < layers->len; i++)
    if (!anim_doc_check_layer (doc, g_array_index (layers, AnimId, i), error))
      return NULL;

  int depth = 0;
  AnimLayer *parent = find_common_parent (doc, layers, &depth);
  g_autoptr (GHashTable) asked = g_hash_table_new (NULL, NULL);
  guint lowest = G_MAXUINT;
  guint highest = 0;

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *child = anim_doc_find_path (doc, g_array_index (layers, AnimId, i)).layers[depth];
      guint index = 0;

      g_ptr_array_find (parent->children, child, &index);
      g_hash_table_add (asked, (gpointer) child);
      lowest = MIN (lowest, index);
      highest = MAX (highest, index);
    }

  for (guint i = lowest; i <= highest; i++)
    if (anim_layer_get_child (parent, (int) i)->kind->stands_apart)
      {
        anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” cannot go in a group"),
                   anim_layer_get_child (parent, (int) i)->name);
        return NULL;
      }

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autofree char *name = anim_doc_dup_unused_name (doc, _ (anim_kind_group.title), TRUE);
  g_autoptr (AnimLayerDraft) group =
      anim_layer_draft_new (&anim_kind_group, anim_doc_draft_new_id (draft), name);
  AnimLayerDraft *rest = anim_layer_draft_new_from (parent);
  /* A group that passes through gives its opacity to each layer singly, and must go on doing so. */
  gboolean passes = anim_layer_passes_through (parent);

  for (guint i = lowest; i <= highest; i++)
    {
      AnimLayer *child = anim_layer_get_child (parent, (int) i);

      passes |= !anim_layer_is_plain (child);
      if (anim_layer_get_setting (child, ANIM_PARAM_IN_TIMELINE))
        anim_layer_draft_set_number (group, ANIM_PARAM_IN_TIMELINE, TRUE);
      anim_layer_draft_take_child (group, -1, anim_layer_ref (child));
    }
  anim_layer_draft_set_number (group, ANIM_GROUP_PARAM_PASS_THROUGH, passes);
  g_ptr_array_remove_range (rest->children, lowest, group->children->len);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (rest));
  if (!anim_doc_draft_insert_layer (draft, group, (AnimPlace){ parent->id, (int) lowest }, error))
    return NULL;
  *out_group = group->id;
  *out_others = (int) (group->children->len - g_hash_table_size (asked));
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

/* Keys that fade by their layer's rule get that rule as their own. */
static AnimCurve *
curve_for_another_layer (AnimLayer *layer, int param)
{
  AnimCurve *curve = layer->params[param].curve;

  if (anim_kind_get_param (layer->kind, param)->type == ANIM_PARAM_NUMBER)
    return anim_curve_ref (curve);

  g_autofree AnimCurveKey *keys = g_memdup2 (curve->keys, (gsize) curve->n_keys * sizeof *keys);

  for (int i = 0; i < curve->n_keys; i++)
    {
      const AnimWay *way = anim_way_or (&keys[i].head.way, &layer->usual_way);

      keys[i].head.way = anim_way_holds (way) ? (AnimWay){ ANIM_SEGMENT_HOLD } : *way;
    }
  return anim_curve_new (curve->n_components, curve->time_tolerance, keys, curve->n_keys);
}

/* Offsets and depths add up, and visibility and opacity multiply. */
static gboolean
hand_down (AnimLayer *group, AnimLayerDraft *child, int param, gboolean *out_may_differ, GError **error)
{
  const AnimParamSpec *spec = anim_kind_get_param (group->kind, param);
  AnimValue steady = group->params[param].value;

  if (group->params[param].curve && child->params[param].curve)
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("“%s” and “%s” both have keys for “%s”, so the group is needed"), group->name,
                      child->name, _ (spec->title));
  if (group->params[param].curve)
    {
      steady = child->params[param].value;
      anim_layer_draft_take_curve (child, param, curve_for_another_layer (group, param));
    }
  if (param == ANIM_PARAM_OFFSET || param == ANIM_PARAM_DEPTH)
    anim_layer_draft_map_param (child, param, (AnimValue){ { 1, 1 } }, steady);
  else if (steady.v[0] != spec->initial)
    {
      anim_layer_draft_map_param (child, param, (AnimValue){ { steady.v[0] / spec->initial } },
                                  (AnimValue){ 0 });
      /* A curve that overshoots is no longer cut off at the same height. */
      *out_may_differ |= param == ANIM_PARAM_OPACITY && child->params[param].curve;
    }
  return TRUE;
}

static AnimLayer *
set_free (AnimLayer *group, AnimLayer *child, gboolean *out_may_differ, GError **error)
{
  static const int keyed[] = { ANIM_PARAM_VISIBLE, ANIM_PARAM_OPACITY, ANIM_PARAM_OFFSET, ANIM_PARAM_DEPTH };
  g_autoptr (AnimLayerDraft) draft = anim_layer_draft_new_from (child);

  for (gsize i = 0; i < G_N_ELEMENTS (keyed); i++)
    if (!hand_down (group, draft, keyed[i], out_may_differ, error))
      return NULL;
  for (int param = ANIM_PARAM_INHERIT_ALPHA; param <= ANIM_PARAM_BLUE; param++)
    if (!anim_layer_param_is_initial (group, param))
      anim_layer_draft_set_value (draft, param, group->params[param].value);
  if (!anim_layer_passes_through (group) && anim_layer_param_is_initial (child, ANIM_PARAM_BLEND))
    {
      anim_layer_draft_set_value (draft, ANIM_PARAM_BLEND, group->params[ANIM_PARAM_BLEND].value);
      if (group->params[ANIM_PARAM_BLEND].curve)
        anim_layer_draft_take_curve (draft, ANIM_PARAM_BLEND,
                                     curve_for_another_layer (group, ANIM_PARAM_BLEND));
    }
  *out_may_differ |= !anim_layer_passes_through (group) && !anim_layer_is_plain (child);
  return anim_layer_draft_freeze (g_steal_pointer (&draft));
}

/* Whether its layers are first put together, and then changed as one picture. */
static gboolean
treats_layers_as_one (AnimDoc *doc, AnimLayer *group)
{
  if (anim_keys_ever_fade (anim_curve_get_keys (group->params[ANIM_PARAM_VISIBLE].curve), &group->usual_way))
    return TRUE;
  return !anim_layer_passes_through (group)
         && (!anim_layer_is_plain (group) || !anim_layer_param_is_initial (group, ANIM_PARAM_OPACITY)
             || anim_doc_restyles_children (doc, anim_doc_get_parent (doc, group->id)->id));
}

AnimDoc *
anim_doc_ungroup (AnimDoc *doc, AnimId group, gboolean *out_may_differ, GError **error)
{
  AnimLayer *layer = anim_doc_get_unlocked_layer (doc, group, error);

  if (!layer)
    return NULL;
  if (!layer->kind->has_children)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is not a group"), layer->name);
      return NULL;
    }

  if (anim_layer_count_layers (layer) < anim_layer_count_children (layer))
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has masks, so the group is needed"), layer->name);
      return NULL;
    }
  if (!anim_doc_check_no_source (doc, layer, error))
    return NULL;

  g_autoptr (AnimLayerDraft) parent = anim_layer_draft_new_from (anim_doc_get_parent (doc, group));
  int index = anim_doc_place_above (doc, group).index - 1;

  *out_may_differ = treats_layers_as_one (doc, layer);
  g_ptr_array_remove_index (parent->children, (guint) index);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *child = set_free (layer, anim_layer_get_child (layer, i), out_may_differ, error);

      if (!child)
        return NULL;
      /* Its clones take on its offset. */
      *out_may_differ |= !anim_layer_param_is_initial (layer, ANIM_PARAM_OFFSET)
                         && !anim_doc_check_no_source (doc, child, NULL);
      anim_layer_draft_take_child (parent, index + i, child);
    }
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (g_steal_pointer (&parent)));
}
