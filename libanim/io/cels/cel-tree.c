/* Decides what becomes of each layer. The least is done: a group stays one if it can, or else is dissolved, or
 * else is baked; and only a layer that the format cannot lay on its backdrop is merged with those below it. */
#include "doc/edit-layers.h"
#include "doc/layer-blending.h"
#include "doc/strip.h"
#include "io/cels/cel-private.h"
#include "render/difference.h"
#include "render/flatten.h"

#include <glib/gi18n-lib.h>

static gboolean
is_left_out (AnimLayer *layer)
{
  return layer->kind->stands_apart || anim_layer_is_guide (layer);
}

static gboolean
is_hidden (const CelShot *shot, AnimLayer *layer)
{
  return cel_measure_param (shot, layer, ANIM_PARAM_VISIBLE).most == 0;
}

static gboolean
varies (const CelShot *shot, AnimLayer *layer, int param)
{
  CelSpan span = cel_measure_param (shot, layer, param);

  return span.least != span.most;
}

static gboolean
fades_in_or_out (const CelShot *shot, AnimLayer *layer)
{
  return varies (shot, layer, ANIM_PARAM_VISIBLE)
         && anim_keys_ever_fade (anim_curve_get_keys (layer->params[ANIM_PARAM_VISIBLE].curve),
                                 &layer->usual_way);
}

static AnimBlendMode
blend_of (const CelShot *shot, AnimLayer *layer)
{
  return (AnimBlendMode) cel_measure_param (shot, layer, ANIM_PARAM_BLEND).least;
}

static gboolean
has_blend (const CelShot *shot, AnimBlendMode mode)
{
  return mode == ANIM_BLEND_NORMAL || (shot->traits->name_blend && shot->traits->name_blend (mode));
}

static const char *
find_own_obstacle (const CelShot *shot, AnimLayer *layer)
{
  if (layer->kind->reads_backdrop)
    return _ ("the format has no filter layers");
  for (int param = ANIM_PARAM_RED; param <= ANIM_PARAM_BLUE; param++)
    if (!anim_layer_get_setting (layer, param))
      return _ ("the format cannot switch a channel off");
  if (!shot->traits->has_styles && anim_layer_get_setting (layer, ANIM_PARAM_INHERIT_ALPHA))
    return _ ("the format cannot inherit alpha");
  if (anim_layer_passes_through (layer))
    return fades_in_or_out (shot, layer) ? _ ("the format cannot fade a pass-through group") : NULL;
  if (varies (shot, layer, ANIM_PARAM_BLEND))
    return _ ("the format cannot change a blend mode");
  return has_blend (shot, blend_of (shot, layer)) ? NULL : _ ("the format lacks its blend mode");
}

/* A blank in the mask mode hides all that is below, so it cannot stand for a layer that is switched off. */
static const char *
find_obstacle (const CelShot *shot, AnimLayer *layer, gboolean switched)
{
  if (is_left_out (layer) || is_hidden (shot, layer))
    return NULL;

  const char *why = find_own_obstacle (shot, layer);

  switched |= varies (shot, layer, ANIM_PARAM_VISIBLE);
  if (!why && !anim_layer_passes_through (layer) && switched && blend_of (shot, layer) == ANIM_BLEND_MASK)
    return _ ("the format cannot switch this blend mode off");
  for (int i = 0; !why && anim_layer_passes_through (layer) && i < anim_layer_count_layers (layer); i++)
    why = find_obstacle (shot, anim_layer_get_child (layer, i), switched);
  return why;
}

/* The index of the highest layer that has to be merged with those below it, or -1. */
static int
find_top_to_merge (const CelShot *shot, AnimLayer *group)
{
  int top = anim_layer_count_layers (group) - 1;

  while (top >= 0 && !find_obstacle (shot, anim_layer_get_child (group, top), FALSE))
    top--;
  return top;
}

/* Why a group's layers cannot be written one by one, or NULL. Its visibility can be handed down to them, and so
 * can its opacity if it passes through. */
static const char *
find_group_obstacle (const CelShot *shot, AnimLayer *group)
{
  CelSpan opacity = cel_measure_param (shot, group, ANIM_PARAM_OPACITY);

  if (anim_layer_is_masked (group))
    return _ ("it has masks");
  if (anim_layer_passes_through (group))
    return NULL;
  if (opacity.least != opacity.most || fades_in_or_out (shot, group))
    return _ ("it fades");
  return !shot->traits->has_styles && opacity.most < 100 ? _ ("it is not opaque") : NULL;
}

/* What a layer's own settings cannot say of its strength is left to the exposures inside it. */
static CelLayer *
styled_layer_new (CelShot *shot, const CelPlace *outer, AnimLayer *layer)
{
  CelLayer *cel = cel_layer_new (layer);
  CelSpan opacity = cel_measure_param (shot, layer, ANIM_PARAM_OPACITY);
  gboolean passes = anim_layer_passes_through (layer);
  gboolean steady = shot->traits->has_styles && opacity.least == opacity.most;

  cel->current = layer->id == shot->current && layer->id != ANIM_NO_ID && !shot->is_hiding;
  cel->visible = !is_hidden (shot, layer);
  cel->opacity = steady && (!passes || shot->traits->fades_passing_groups) ? opacity.most / 100 : 1;
  cel->blend = !passes && has_blend (shot, blend_of (shot, layer)) ? blend_of (shot, layer) : ANIM_BLEND_NORMAL;
  cel->inherits_alpha = anim_layer_get_setting (layer, ANIM_PARAM_INHERIT_ALPHA);
  for (; outer->outer && anim_layer_passes_through (outer->layer); outer = outer->outer)
    cel->inherits_alpha |= anim_layer_get_setting (outer->layer, ANIM_PARAM_INHERIT_ALPHA);
  return cel;
}

static gboolean
add_leaf (CelShot *shot, const CelPlace *outer, AnimLayer *layer, GPtrArray *to, GError **error)
{
  CelPlace place = { outer, layer, styled_layer_new (shot, outer, layer) };

  g_ptr_array_add (to, place.cel);
  g_ptr_array_add (shot->leaves, place.cel);
  return cel_expose (shot, &place, error);
}

static gboolean add_children (CelShot *shot, const CelPlace *place, GPtrArray *to, GError **error);

static gboolean
add_group (CelShot *shot, const CelPlace *outer, AnimLayer *group, GPtrArray *to, GError **error)
{
  if (!shot->traits->has_styles)
    {
      cel_note (shot, _ ("The layers of “%s” are written without their group"), group->name);
      return add_children (shot, &(CelPlace){ outer, group }, to, error);
    }

  CelLayer *cel = styled_layer_new (shot, outer, group);

  cel->children = g_ptr_array_new_with_free_func ((GDestroyNotify) cel_layer_free);
  cel->passes_through = anim_layer_passes_through (group);
  cel->inherits_alpha &= !cel->passes_through;
  g_ptr_array_add (to, cel);
  return add_children (shot, &(CelPlace){ outer, group, cel }, cel->children, error);
}

static gboolean
add_layer (CelShot *shot, const CelPlace *outer, AnimLayer *layer, GPtrArray *to, GError **error)
{
  if (is_left_out (layer))
    return TRUE;

  /* A filter layer that is seen has been merged already. */
  if (layer->kind->reads_backdrop || (!shot->traits->has_styles && is_hidden (shot, layer)))
    {
      cel_note (shot, _ ("The hidden layer “%s” is left out"), layer->name);
      return TRUE;
    }

  const char *why = layer->kind->has_children ? find_group_obstacle (shot, layer) : NULL;

  if (why)
    cel_note (shot, _ ("The group “%s” is baked into one layer: %s"), layer->name, why);
  else if (layer->kind->has_children)
    return add_group (shot, outer, layer, to, error);
  else if (layer->kind != &anim_kind_paint)
    cel_note (shot, _ ("“%s” is baked into drawings"), layer->name);
  else if (anim_layer_is_masked (layer))
    cel_note (shot, _ ("The masks of “%s” are baked into its drawings"), layer->name);
  return add_leaf (shot, outer, layer, to, error);
}

/* Merges a group's layers up to and with the one at top. They are written too, hidden, if the format can. */
static gboolean
add_merged (CelShot *shot, const CelPlace *place, int top, GPtrArray *to, GError **error)
{
  AnimLayer *cause = anim_layer_get_child (place->layer, top);
  g_autofree char *name = g_strdup_printf (_ ("%s, merged"), cause->name);
  g_autofree char *hidden_name = g_strdup_printf (_ ("%s, before merging"), cause->name);
  g_autoptr (AnimLayerDraft) merged = anim_layer_draft_new (&anim_kind_group, ANIM_NO_ID, name);

  for (int i = 0; i <= top; i++)
    anim_layer_draft_take_child (merged, -1, anim_layer_ref (anim_layer_get_child (place->layer, i)));
  cel_note (shot,
            shot->traits->has_styles
                ? _ ("“%s” is merged with the layers below it, which are kept in a hidden group: %s")
                : _ ("“%s” is merged with the layers below it: %s"),
            cause->name, find_obstacle (shot, cause, FALSE));

  g_autoptr (AnimLayerDraft) hidden = anim_layer_draft_new_from (merged);

  anim_layer_draft_set_name (hidden, hidden_name);
  anim_layer_draft_set_number (hidden, ANIM_PARAM_VISIBLE, FALSE);
  shot->is_hiding = TRUE;

  gboolean done = !shot->traits->has_styles || add_group (shot, place, hidden, to, error);

  shot->is_hiding = FALSE;
  return done && add_leaf (shot, place, merged, to, error);
}

static gboolean
add_children (CelShot *shot, const CelPlace *place, GPtrArray *to, GError **error)
{
  AnimLayer *group = place->layer;
  int top = shot->is_hiding || anim_layer_passes_through (group) ? -1 : find_top_to_merge (shot, group);

  if (top >= 0 && !add_merged (shot, place, top, to, error))
    return FALSE;
  for (int i = top + 1; i < anim_layer_count_layers (group); i++)
    if (!add_layer (shot, place, anim_layer_get_child (group, i), to, error))
      return FALSE;
  return TRUE;
}

static void
replace_doc (CelShot *shot, AnimDoc *doc)
{
  anim_doc_unref (shot->doc);
  shot->doc = doc;
}

/* Black lines look the same whether they multiply or not, and are then worth a layer of their own. */
static gboolean
drop_idle_blends (CelShot *shot, GError **error)
{
  g_autoptr (AnimDoc) original = anim_doc_ref (shot->doc);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (original->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      AnimBlendMode mode = blend_of (shot, layer);
      int differs = -1;

      if ((mode != ANIM_BLEND_MULTIPLY && mode != ANIM_BLEND_DARKEN) || has_blend (shot, mode))
        continue;

      AnimLayerDraft *normal = anim_layer_draft_new_from (anim_doc_get_layer (shot->doc, layer->id));

      anim_layer_draft_reset_param (normal, ANIM_PARAM_BLEND);

      g_autoptr (AnimDoc) tried = anim_doc_with_layer (shot->doc, anim_layer_draft_freeze (normal));

      if (!anim_docs_find_difference (original, tried, shot->last + 1, shot->progress, &differs, error))
        return FALSE;
      if (differs < 0)
        replace_doc (shot, g_steal_pointer (&tried));
    }
  return TRUE;
}

/* It becomes the lowest layer if the format has none, or if layers are merged with it. */
static void
take_background (CelShot *shot)
{
  AnimDocDraft *doc = anim_doc_draft_new_from (shot->doc);
  AnimColour colour = anim_profile_colour_to_srgb (doc->profile, anim_pixel_to_colour (doc->background));

  if (shot->traits->has_background && find_top_to_merge (shot, doc->root) < 0)
    shot->background = colour;
  else if (doc->background.a > 0)
    {
      AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);
      AnimLayerDraft *layer =
          anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), _ ("Background"));

      anim_layer_draft_set_value (layer, ANIM_PAINT_PARAM_DEFAULT_PIXEL, anim_value_from_colour (colour));
      anim_layer_draft_take_child (root, 0, anim_layer_draft_freeze (layer));
      anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
      cel_note (shot, "%s", _ ("The background colour is written as a layer"));
    }
  doc->background = ANIM_TRANSPARENT;
  replace_doc (shot, anim_doc_draft_freeze (doc));
}

gboolean
cel_sort_layers (CelShot *shot, GError **error)
{
  if (!drop_idle_blends (shot, error))
    return FALSE;
  take_background (shot);
  return add_children (shot, &(CelPlace){ NULL, shot->doc->root }, shot->layers, error);
}
