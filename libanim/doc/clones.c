#include "doc/clones.h"

#include "base/error.h"
#include "doc/edit-layers.h"

#include <glib/gi18n-lib.h>

static const AnimParamSpec params[] = {
  { "source", N_ ("Source"), ANIM_PARAM_LAYER, 0, 1, ANIM_NO_ID, 0, G_MAXINT },
  { "delay", N_ ("Delay in Frames"), ANIM_PARAM_NUMBER, ANIM_PARAM_FRAMES, 1, 0, -ANIM_MAX_FRAME,
    ANIM_MAX_FRAME },
};

static gboolean
has_own_picture (AnimLayer *layer)
{
  return !layer->kind->is_mask && layer->id != ANIM_ROOT_ID && !layer->kind->reads_backdrop
         && !layer->kind->stands_apart;
}

static void
init (AnimLayerDraft *clone, AnimDocDraft *doc, AnimLayer *beside)
{
  if (!beside || !has_own_picture (beside))
    return;

  g_autofree char *stem = g_strdup_printf (_ ("%s clone"), beside->name);
  g_autofree char *name = anim_doc_dup_unused_name (doc, stem, FALSE);

  anim_layer_draft_set_name (clone, name);
  anim_layer_draft_set_number (clone, ANIM_CLONE_PARAM_SOURCE, beside->id);
}

const AnimKind anim_kind_clone = {
  .name = "clone",
  .title = N_ ("Clone Layer"),
  .icon = "clone-layer",
  .unused_params = ANIM_PARAM_BIT (ANIM_PARAM_ONION_SKINS),
  .own_params = params,
  .n_own_params = G_N_ELEMENTS (params),
  .init = init,
};

static AnimId
source_id_of (AnimLayer *layer)
{
  return layer->kind == &anim_kind_clone ? (AnimId) anim_layer_get_setting (layer, ANIM_CLONE_PARAM_SOURCE)
                                         : ANIM_NO_ID;
}

AnimLayer *
anim_clone_get_source (AnimDoc *doc, AnimLayer *layer)
{
  AnimLayer *source = source_id_of (layer) ? anim_doc_get_layer (doc, source_id_of (layer)) : NULL;

  return source && has_own_picture (source) ? source : NULL;
}

AnimTime
anim_clone_get_source_time (AnimDoc *doc, AnimLayer *clone, AnimTime time)
{
  double delay = clone->params[ANIM_CLONE_PARAM_DELAY].value.v[0];
  double frames = anim_time_to_frames (time, doc->rate) - delay;

  return delay == 0 ? time : anim_time_from_frames (CLAMP (frames, 0, ANIM_MAX_FRAME), doc->rate);
}

static void
list_shown (AnimDoc *doc, AnimLayer *layer, GPtrArray *shown, GHashTable *listed)
{
  g_autoptr (GPtrArray) inside = anim_layer_list_tree (layer);

  for (guint i = 0; i < inside->len; i++)
    if (g_hash_table_add (listed, inside->pdata[i]))
      g_ptr_array_add (shown, inside->pdata[i]);
}

GPtrArray *
anim_doc_list_shown_layers (AnimDoc *doc, AnimLayer *layer)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GPtrArray *shown = g_ptr_array_new ();

  list_shown (doc, layer, shown, listed);
  for (guint i = 0; i < shown->len; i++)
    {
      AnimLayer *source = anim_clone_get_source (doc, shown->pdata[i]);

      if (source && !g_hash_table_contains (listed, source))
        list_shown (doc, source, shown, listed);
    }
  return shown;
}

gboolean
anim_doc_check_clone_source (AnimDoc *doc, AnimId clone, AnimId source, GError **error)
{
  if (!anim_doc_check_layer (doc, source, error))
    return FALSE;

  AnimLayer *layer = anim_doc_get_layer (doc, source);
  g_autoptr (GPtrArray) shown = anim_doc_list_shown_layers (doc, layer);

  if (!has_own_picture (layer))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no picture of its own to clone"), layer->name);
  if (g_ptr_array_find (shown, anim_doc_get_layer (doc, clone), NULL))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” shows this clone, and so cannot be its source"),
                      layer->name);
  return TRUE;
}

static gboolean
refuse_for (AnimDoc *doc, AnimLayer *clone, GError **error)
{
  return anim_fail (error, ANIM_ERROR_REFUSED,
                    _ ("The clone layer “%s” shows “%s”. Convert it to paint first, or give it another source"),
                    clone->name, anim_doc_get_layer (doc, source_id_of (clone))->name);
}

gboolean
anim_doc_check_not_cloned (AnimDoc *doc, GPtrArray *layers, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) all = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      g_autoptr (GPtrArray) inside = anim_layer_list_tree (layers->pdata[i]);

      for (guint k = 0; k < inside->len; k++)
        g_hash_table_add (ids, GUINT_TO_POINTER (((AnimLayer *) inside->pdata[k])->id));
    }
  for (guint i = 0; i < all->len; i++)
    {
      AnimLayer *layer = all->pdata[i];

      if (g_hash_table_contains (ids, GUINT_TO_POINTER (source_id_of (layer)))
          && anim_clone_get_source (doc, layer) && !g_hash_table_contains (ids, GUINT_TO_POINTER (layer->id)))
        return refuse_for (doc, layer, error);
    }
  return TRUE;
}

gboolean
anim_doc_check_no_source (AnimDoc *doc, AnimLayer *layer, GError **error)
{
  g_autoptr (GPtrArray) all = anim_layer_list_tree (doc->root);

  for (guint i = 0; layer->id != ANIM_NO_ID && i < all->len; i++)
    if (source_id_of (all->pdata[i]) == layer->id)
      return refuse_for (doc, all->pdata[i], error);
  return TRUE;
}
