#include "ops/merge.h"

#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/layer-blending.h"
#include "doc/strip.h"
#include "ops/merging.h"
#include "pixel/blend.h"

#include <glib/gi18n-lib.h>

/* Not ANIM_ERROR_LOCKED, whose remedy unlocks the current layer. */
static gboolean
check_unlocked (AnimLayer *layer, GError **error)
{
  if (anim_layer_get_setting (layer, ANIM_PARAM_LOCKED))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is locked"), layer->name);
  for (int i = 0; i < anim_layer_count_children (layer); i++)
    if (!anim_layer_is_hidden (anim_layer_get_child (layer, i))
        && !check_unlocked (anim_layer_get_child (layer, i), error))
      return FALSE;
  return TRUE;
}

/* Whether it is a layer with a picture that can become drawings. */
static gboolean
check_has_picture (AnimLayer *layer, GError **error)
{
  if (layer->kind->is_mask)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is a mask. To apply it, flatten its layer"),
                      layer->name);
  if (layer->kind->reads_backdrop || layer->kind->stands_apart)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” has no picture of its own"), layer->name);
  if (anim_layer_is_guide (layer))
    return anim_fail (error, ANIM_ERROR_REFUSED,
                      _ ("“%s” is a reference. To keep its pictures, import them as drawings"), layer->name);
  return TRUE;
}

static gboolean
check_pair (AnimLayer *lower, AnimLayer *upper, GError **error)
{
  if (!upper->kind->reads_backdrop && !check_has_picture (upper, error))
    return FALSE;
  if (!lower)
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("There is no layer below “%s” to merge with"), upper->name);
  if (anim_layer_is_hidden (upper))
    return anim_fail (error, ANIM_ERROR_HIDDEN, _ ("“%s” is hidden"), upper->name);
  if (anim_layer_is_hidden (lower))
    return anim_fail (error, ANIM_ERROR_REFUSED, _ ("“%s” is hidden"), lower->name);
  return check_has_picture (lower, error) && check_unlocked (upper, error) && check_unlocked (lower, error);
}

static gboolean
has_nothing_below (AnimDoc *doc, AnimPlace place)
{
  AnimLayer *parent = anim_doc_get_layer (doc, place.parent);

  for (int i = 0; i < place.index; i++)
    if (!anim_layer_is_hidden (anim_layer_get_child (parent, i)))
      return FALSE;
  return parent == doc->root ? doc->background.a == 0 : !anim_layer_passes_through (parent);
}

/* The result blends in whichever ways the two agree on, and otherwise normally. */
static void
share_blending (AnimMerge *merge, AnimLayerDraft *lower, AnimLayerDraft *upper)
{
  static const int params[] = { ANIM_PARAM_BLEND, ANIM_PARAM_INHERIT_ALPHA, ANIM_PARAM_RED, ANIM_PARAM_GREEN,
                                ANIM_PARAM_BLUE };

  for (gsize i = 0; i < G_N_ELEMENTS (params); i++)
    {
      int param = params[i];
      int value = anim_layer_get_setting (lower, param);
      gboolean ignored =
          param == ANIM_PARAM_BLEND && (anim_layer_passes_through (lower) || anim_layer_passes_through (upper));
      /* With these modes, blending the upper onto the lower first comes to the same. */
      gboolean associates = param == ANIM_PARAM_BLEND
                            && (value == ANIM_BLEND_MULTIPLY || value == ANIM_BLEND_SCREEN
                                || value == ANIM_BLEND_BEHIND || value == ANIM_BLEND_MASK);

      if (ignored || lower->params[param].curve || upper->params[param].curve
          || value != anim_layer_get_setting (upper, param))
        {
          anim_layer_draft_reset_param (lower, param);
          continue;
        }
      anim_merge_take_over (merge, lower, param);
      if (!associates)
        anim_layer_draft_reset_param (upper, param);
    }
}

AnimDoc *
anim_work_merge_down (AnimWork *work, gconstpointer unused, GError **error)
{
  AnimLayer *upper = anim_doc_get_unlocked_layer (work->doc, work->at.layer, error);

  if (!upper)
    return NULL;

  AnimPlace place = anim_doc_place_above (work->doc, upper->id);

  place.index -= 2;

  AnimLayer *lower = place.index >= 0
                         ? anim_layer_get_child (anim_doc_get_layer (work->doc, place.parent), place.index)
                         : NULL;

  if (!check_pair (lower, upper, error) || !lower)
    return NULL;

  g_auto (AnimMerge) merge = anim_merge_new (work, place, lower->name);
  AnimLayerDraft *below = anim_merge_add_part (&merge, lower);
  AnimLayerDraft *above = anim_merge_add_part (&merge, upper);

  if (!has_nothing_below (work->doc, place))
    {
      merge.may_differ = !anim_layer_is_plain (below) || !anim_layer_is_plain (above);
      share_blending (&merge, below, above);
    }
  anim_merge_take_over_offset (&merge);
  anim_merge_take_over_paper (&merge);
  return anim_merge_finish (&merge, error);
}

static gboolean
is_flat (AnimLayer *layer)
{
  return layer->kind == &anim_kind_paint && !anim_layer_is_masked (layer)
         && anim_layer_param_is_initial (layer, ANIM_PARAM_OPACITY)
         && anim_layer_param_is_initial (layer, ANIM_PARAM_OFFSET)
         && !layer->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].curve
         && !anim_keys_ever_fade (anim_key_array_view (layer->sheet->keys), &layer->usual_way);
}

AnimDoc *
anim_work_flatten_layer (AnimWork *work, gconstpointer unused, GError **error)
{
  AnimLayer *layer = anim_doc_get_unlocked_layer (work->doc, work->at.layer, error);

  if (!layer || !check_has_picture (layer, error) || !check_unlocked (layer, error))
    return NULL;
  if (is_flat (layer))
    {
      anim_work_tell (work, _ ("“%s” has no opacity, offset, fades or masks to flatten."), layer->name);
      return anim_doc_ref (work->doc);
    }

  AnimPlace place = anim_doc_place_above (work->doc, layer->id);
  g_auto (AnimMerge) merge = anim_merge_new (work, (AnimPlace){ place.parent, place.index - 1 }, layer->name);
  AnimLayerDraft *part = anim_merge_add_part (&merge, layer);
  gboolean passes = anim_layer_passes_through (layer);
  gboolean painted = layer->kind == &anim_kind_paint;

  merge.may_differ = passes && !anim_layer_is_plain (part);
  anim_merge_take_over (&merge, part, ANIM_PARAM_VISIBLE);
  for (int param = ANIM_PARAM_INHERIT_ALPHA; param <= ANIM_PARAM_BLUE; param++)
    anim_merge_take_over (&merge, part, param);
  if (!passes)
    anim_merge_take_over (&merge, part, ANIM_PARAM_BLEND);
  if (!passes && !painted)
    anim_merge_take_over (&merge, part, ANIM_PARAM_OPACITY);
  (painted ? anim_merge_take_over_paper : anim_merge_take_over_offset) (&merge);
  if (!painted && part->params[ANIM_PARAM_OFFSET].curve)
    anim_work_tell (work, "%s", _ ("It moves between pixels, so its movement is now part of the drawings."));
  return anim_merge_finish (&merge, error);
}

AnimDoc *
anim_work_flatten_shot (AnimWork *work, gconstpointer unused, GError **error)
{
  AnimLayer *root = work->doc->root;
  g_auto (AnimMerge) merge = anim_merge_new (work, (AnimPlace){ root->id, 0 }, _ ("Flattened"));
  gboolean plain = TRUE;

  for (int i = 0; i < anim_layer_count_children (root); i++)
    if (anim_layer_is_hidden (anim_layer_get_child (root, i))
        || anim_layer_is_guide (anim_layer_get_child (root, i))
        || anim_layer_get_child (root, i)->kind->stands_apart)
      g_ptr_array_add (merge.hidden, (gpointer) anim_layer_ref (anim_layer_get_child (root, i)));
    else
      plain &= anim_layer_is_plain (anim_merge_add_part (&merge, anim_layer_get_child (root, i)));
  if (merge.parts->len == 0)
    {
      anim_fail (error, ANIM_ERROR_REFUSED, _ ("There are no visible layers to flatten"));
      return NULL;
    }
  merge.n_replaced = anim_layer_count_children (root);
  anim_layer_draft_reset_param (merge.result, ANIM_PAINT_PARAM_ALPHA_LOCK);
  if (!plain && work->doc->background.a > 0)
    {
      merge.background = work->doc->background;
      merge.draft->background = ANIM_TRANSPARENT;
      anim_work_tell (work, "%s", _ ("Layers blended with the background, so it is now part of the drawings."));
    }
  anim_merge_take_over_offset (&merge);
  anim_merge_take_over_paper (&merge);
  return anim_merge_finish (&merge, error);
}
