#include "doc/edit-layers.h"

#include "base/error.h"
#include "doc/clones.h"
#include "doc/shapes.h"
#include "doc/transform-masks.h"

#include <glib/gi18n-lib.h>

gboolean
anim_doc_check_layer (AnimDoc *doc, AnimId layer, GError **error)
{
  if (!anim_doc_get_parent (doc, layer))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("No layer is selected"));
  return TRUE;
}

AnimLayer *
anim_doc_get_unlocked_layer (AnimDoc *doc, AnimId layer, GError **error)
{
  AnimPath path = anim_doc_find_path (doc, layer);
  AnimShapeHome home = path.length == 0 ? anim_doc_find_shape (doc, layer) : (AnimShapeHome){ 0 };

  if (home.shape)
    return anim_doc_get_unlocked_layer (doc, home.layer->id, error) ? home.shape : NULL;
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;
  for (int i = 0; i < path.length; i++)
    if (anim_layer_get_setting (path.layers[i], ANIM_PARAM_LOCKED))
      {
        anim_fail (error, ANIM_ERROR_LOCKED, _ ("“%s” is locked"), path.layers[i]->name);
        return NULL;
      }
  return path.layers[path.length - 1];
}

static AnimPlace
place_of (AnimDoc *doc, AnimId layer)
{
  AnimLayer *parent = anim_doc_get_parent (doc, layer);
  guint index = 0;

  g_ptr_array_find (parent->children, anim_doc_get_layer (doc, layer), &index);
  return (AnimPlace){ parent->id, (int) index };
}

AnimPlace
anim_doc_place_above (AnimDoc *doc, AnimId layer)
{
  if (!anim_doc_get_parent (doc, layer))
    return (AnimPlace){ ANIM_ROOT_ID, anim_layer_count_children (doc->root) };

  AnimPlace place = place_of (doc, layer);

  return (AnimPlace){ place.parent, place.index + 1 };
}

static guint
count_layers (AnimLayer *layer)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (layer);

  return layers->len;
}

/* How many groups deep the layer reaches, itself included. */
static int
nesting_of (AnimLayer *layer)
{
  int deepest = 0;

  for (int i = 0; i < anim_layer_count_children (layer); i++)
    {
      int nesting = nesting_of (anim_layer_get_child (layer, i));

      deepest = MAX (deepest, nesting);
    }
  return deepest + layer->kind->has_children;
}

gboolean
anim_doc_draft_insert_layer (AnimDocDraft *draft, AnimLayer *layer, AnimPlace place, GError **error)
{
  AnimPath path = anim_doc_find_path (draft, place.parent);

  if (path.length == 0 || !anim_layer_can_hold (path.layers[path.length - 1], layer->kind))
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      layer->kind->is_mask ? _ ("A mask has to go on a layer or a group")
                                           : _ ("A layer cannot go there"));
  if (!layer->kind->is_mask && path.length - 1 + nesting_of (layer) > ANIM_MAX_NESTING)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Groups can be nested at most %d deep"), ANIM_MAX_NESTING);

  if (count_layers (draft->root) - 1 + count_layers (layer) > ANIM_MAX_LAYERS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A shot can have at most %d layers"), ANIM_MAX_LAYERS);

  AnimLayerDraft *parent = anim_layer_draft_new_from (path.layers[path.length - 1]);

  anim_layer_draft_take_child (parent, CLAMP (place.index, 0, anim_layer_count_children (parent)),
                               anim_layer_ref (layer));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (parent));
  return TRUE;
}

void
anim_doc_draft_remove_layer (AnimDocDraft *draft, AnimId layer)
{
  AnimPlace place = place_of (draft, layer);
  AnimLayerDraft *parent = anim_layer_draft_new_from (anim_doc_get_layer (draft, place.parent));

  g_ptr_array_remove_index (parent->children, (guint) place.index);
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (parent));
}

static AnimSheet *
copy_sheet (AnimDocDraft *draft, AnimSheet *source)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

  sheet->animated = source->animated;
  for (guint i = 0; i < source->drawings->len; i++)
    {
      AnimDrawing *old = source->drawings->pdata[i];
      AnimDrawing *copy = anim_drawing_new_copy (old, old->name, &draft->last_id);

      g_hash_table_insert (ids, GUINT_TO_POINTER (old->id), GUINT_TO_POINTER (copy->id));
      anim_sheet_draft_take_drawing (sheet, copy);
      anim_sheet_draft_pin (sheet, copy->id, anim_sheet_is_pinned (source, old->id));
    }
  for (int i = 0; i < anim_sheet_count_keys (source); i++)
    {
      AnimKey key = *anim_sheet_get_key (source, i);

      key.drawing = GPOINTER_TO_UINT (g_hash_table_lookup (ids, GUINT_TO_POINTER (key.drawing)));
      g_array_append_val (sheet->keys, key);
    }
  return anim_sheet_draft_freeze (sheet);
}

/* ids has the new id of each layer that is copied, so that a clone follows a source that is copied with it. */
static AnimLayerDraft *
copy_layer (AnimDocDraft *draft, AnimLayer *source, GHashTable *ids)
{
  AnimLayerDraft *layer = anim_layer_draft_new_from (source);

  layer->id = GPOINTER_TO_UINT (g_hash_table_lookup (ids, GUINT_TO_POINTER (source->id)));
  for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (layer->kind); p++)
    {
      gpointer copy = anim_kind_get_param (layer->kind, p)->type == ANIM_PARAM_LAYER
                          ? g_hash_table_lookup (ids, GINT_TO_POINTER (anim_layer_get_setting (layer, p)))
                          : NULL;

      if (copy)
        anim_layer_draft_set_number (layer, p, GPOINTER_TO_UINT (copy));
    }
  if (source->sheet)
    anim_layer_draft_take_sheet (layer, copy_sheet (draft, source->sheet));
  g_ptr_array_set_size (layer->children, 0);
  for (int i = 0; i < anim_layer_count_children (source); i++)
    anim_layer_draft_take_child (
        layer, -1, anim_layer_draft_freeze (copy_layer (draft, anim_layer_get_child (source, i), ids)));
  return layer;
}

AnimLayerDraft *
anim_doc_draft_copy_layer (AnimDocDraft *draft, AnimLayer *source)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) inside = anim_layer_list_tree (source);

  for (guint i = 0; i < inside->len; i++)
    g_hash_table_insert (ids, GUINT_TO_POINTER (((AnimLayer *) inside->pdata[i])->id),
                         GUINT_TO_POINTER (anim_doc_draft_new_id (draft)));
  return copy_layer (draft, source, ids);
}

char *
anim_doc_dup_unused_name (AnimDoc *doc, const char *stem, gboolean numbered)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 1; i < layers->len; i++)
    g_hash_table_add (names, ((AnimLayer *) layers->pdata[i])->name);
  if (!numbered && !g_hash_table_contains (names, stem))
    return g_strdup (stem);
  for (int number = numbered ? 1 : 2;; number++)
    {
      g_autofree char *name = g_strdup_printf (numbered ? "%s %d" : "%s (%d)", stem, number);

      if (!g_hash_table_contains (names, name))
        return g_steal_pointer (&name);
    }
}

static AnimLayer *
find_beside (AnimDoc *doc, const AnimKind *kind, AnimPlace place)
{
  AnimLayer *parent = anim_doc_get_layer (doc, place.parent);
  int below = parent ? MIN (place.index, anim_layer_count_layers (parent)) - 1 : -1;

  if (kind->is_mask)
    return parent;
  return below >= 0 ? anim_layer_get_child (parent, below) : NULL;
}

/* Above a layer. A new mask also goes above any baked frames, or it would act on every frame but those. */
static AnimPlace
place_after (AnimDoc *doc, AnimId layer)
{
  AnimPlace place = anim_doc_place_above (doc, layer);
  AnimLayer *parent = anim_doc_get_parent (doc, layer);

  if (parent && anim_doc_get_layer (doc, layer)->kind->is_mask)
    for (int i = place.index; i < anim_layer_count_children (parent); i++)
      if (anim_layer_get_child (parent, i)->kind == &anim_kind_baked_frames)
        place.index = i + 1;
  return place;
}

AnimPlace
anim_doc_place_for (AnimDoc *doc, const AnimKind *kind, AnimId current)
{
  AnimLayer *layer = anim_doc_get_layer (doc, current);

  if (layer && layer->kind->holder)
    return anim_doc_place_for (doc, kind, anim_doc_get_parent (doc, current)->id);
  if (kind->stands_apart)
    return anim_doc_place_above (doc, ANIM_NO_ID);
  if (layer && layer->kind->stands_apart && !kind->is_mask)
    return place_of (doc, current);
  if (layer && layer->kind->is_mask != kind->is_mask)
    return kind->is_mask ? (AnimPlace){ current, G_MAXINT }
                         : anim_doc_place_above (doc, anim_doc_get_parent (doc, current)->id);
  if (layer && layer->kind->has_children && !kind->has_children && kind != &anim_kind_clone
      && !anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED))
    return (AnimPlace){ current, G_MAXINT };
  return place_after (doc, current);
}

AnimPlace
anim_doc_place_to_trace (AnimDoc *doc, AnimId current)
{
  AnimLayer *layer = anim_doc_get_layer (doc, current);
  AnimPlace place = anim_doc_place_for (doc, &anim_kind_paint, current);

  if (layer && anim_layer_is_animated (layer) && !layer->kind->is_mask)
    place.index--;
  /* From a sound or a camera there are none at hand, so it goes under all. */
  for (int i = place.index - 1; layer && layer->kind->stands_apart && place.parent == ANIM_ROOT_ID && i >= 0;
       i--)
    if (anim_layer_is_animated (anim_layer_get_child (doc->root, i))
        || anim_layer_get_child (doc->root, i)->kind->has_children)
      place.index = i;
  return place;
}

AnimDoc *
anim_doc_add_layer (AnimDoc *doc, const AnimKind *kind, gboolean animated, AnimPlace place, AnimId *out_layer,
                    GError **error)
{
  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autofree char *name = anim_doc_dup_unused_name (doc, _ (kind->title), TRUE);
  g_autoptr (AnimLayerDraft) layer = anim_layer_draft_new (kind, anim_doc_draft_new_id (draft), name);

  if (kind->is_strip || kind->data || kind->specialise)
    {
      anim_fail (error, ANIM_ERROR_USAGE, _ ("A reference, a sound or a rig needs a file"));
      return NULL;
    }
  if (animated && layer->sheet)
    {
      AnimSheetDraft *sheet = anim_sheet_draft_new (layer->sheet);

      sheet->animated = TRUE;
      g_array_index (sheet->keys, AnimKey, 0).head.time = doc->start;
      anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
      anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
    }
  if (kind->init)
    kind->init (layer, draft, find_beside (doc, kind, place));
  if (!anim_doc_draft_insert_layer (draft, layer, place, error))
    return NULL;
  *out_layer = layer->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

AnimDoc *
anim_doc_remove_layer (AnimDoc *doc, AnimId layer, GError **error)
{
  if (!anim_doc_get_unlocked_layer (doc, layer, error))
    return NULL;

  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  anim_doc_draft_remove_layer (draft, layer);
  return anim_doc_draft_freeze (draft);
}

AnimDoc *
anim_doc_move_layer (AnimDoc *doc, AnimId layer, AnimPlace place, GError **error)
{
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  AnimPlace from = place_of (doc, layer);

  if (from.parent == place.parent && from.index < place.index)
    place.index--;
  if (from.parent == place.parent && from.index == place.index)
    return anim_doc_ref (doc);
  if (from.parent != place.parent && anim_doc_get_layer (doc, layer)->kind->holder)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("A clip or a driver stays in its own rig"));
      return NULL;
    }
  /* A place inside the layer itself goes with it, and is refused. */
  anim_doc_draft_remove_layer (draft, layer);
  if (!anim_doc_draft_insert_layer (draft, anim_doc_get_layer (doc, layer), place, error))
    return NULL;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}

AnimDoc *
anim_doc_step_layer (AnimDoc *doc, AnimId layer, int direction, GError **error)
{
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;

  AnimLayer *parent = anim_doc_get_parent (doc, layer);
  int next = place_of (doc, layer).index + direction;
  gboolean is_mask = anim_doc_get_layer (doc, layer)->kind->is_mask;
  AnimLayer *passed =
      next >= 0 && next < anim_layer_count_children (parent) ? anim_layer_get_child (parent, next) : NULL;

  if (passed && passed->kind->is_mask != is_mask)
    passed = NULL;
  if (!passed && (parent == doc->root || is_mask || anim_doc_get_layer (doc, layer)->kind->holder))
    return anim_doc_ref (doc);
  if (passed && passed->kind->has_children
      && anim_layer_can_hold (passed, anim_doc_get_layer (doc, layer)->kind)
      && !anim_layer_get_setting (passed, ANIM_PARAM_COLLAPSED))
    return anim_doc_move_layer (doc, layer, (AnimPlace){ passed->id, direction > 0 ? 0 : G_MAXINT }, error);

  AnimPlace place = place_of (doc, passed ? passed->id : parent->id);

  place.index += direction > 0;
  return anim_doc_move_layer (doc, layer, place, error);
}

AnimDoc *
anim_doc_rename_layer (AnimDoc *doc, AnimId layer, const char *name, GError **error)
{
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;
  if (g_str_equal (anim_doc_get_layer (doc, layer)->name, name))
    return anim_doc_ref (doc);

  AnimLayerDraft *draft = anim_layer_draft_new_from (anim_doc_get_layer (doc, layer));

  anim_layer_draft_set_name (draft, name);
  return anim_doc_with_layer (doc, anim_layer_draft_freeze (draft));
}

AnimDoc *
anim_doc_duplicate_layer (AnimDoc *doc, AnimId layer, AnimId *out_copy, GError **error)
{
  if (!anim_doc_check_layer (doc, layer, error))
    return NULL;

  g_autoptr (AnimDocDraft) draft = anim_doc_draft_new_from (doc);
  g_autoptr (AnimLayerDraft) copy = anim_doc_draft_copy_layer (draft, anim_doc_get_layer (doc, layer));
  g_autofree char *stem = g_strdup_printf (_ ("%s copy"), copy->name);
  g_autofree char *name = anim_doc_dup_unused_name (doc, stem, FALSE);

  anim_layer_draft_set_name (copy, name);
  anim_layer_draft_set_number (copy, ANIM_PARAM_LOCKED, FALSE);
  if (!anim_doc_draft_insert_layer (draft, copy, place_after (doc, layer), error))
    return NULL;
  *out_copy = copy->id;
  return anim_doc_draft_freeze (g_steal_pointer (&draft));
}
