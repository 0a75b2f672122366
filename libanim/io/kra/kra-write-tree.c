/* Writes the layer tree, and decides what of it has to be baked. The least is: first a layer's own picture,
 * then that with some of its masks, and last the layer together with all below it. What was editable stays in
 * the file, hidden. */
#include "doc/edit-layers.h"
#include "doc/layer-blending.h"
#include "doc/strip.h"
#include "doc/transform-masks.h"
#include "io/kra/kra-writer.h"
#include "pixel/blend.h"

#include <glib/gi18n-lib.h>

static gboolean
fades (AnimLayer *layer, int param)
{
  return anim_keys_ever_fade (anim_curve_get_keys (layer->params[param].curve), &layer->usual_way);
}

/* Krita's pass-through groups take no masks, and fade each layer by itself. */
static gboolean
needs_own_picture (AnimLayer *layer)
{
  return anim_layer_passes_through (layer) && (kra_layer_moves (layer) || fades (layer, ANIM_PARAM_VISIBLE));
}

static gboolean
can_stop_passing (AnimLayer *group)
{
  return anim_layer_is_plain (group) && anim_layer_param_is_initial (group, ANIM_PARAM_OPACITY);
}

/* Why the layer can be baked only together with those below it, or NULL. */
static const char *
find_stack_obstacle (KraWriter *writer, AnimLayer *layer)
{
  const char *why = NULL;

  if (anim_layer_is_hidden (layer))
    return NULL;
  if (needs_own_picture (layer) && !can_stop_passing (layer))
    return _ ("Krita cannot move or fade a pass-through group");
  for (int i = 0; !why && anim_layer_passes_through (layer) && i < anim_layer_count_layers (layer); i++)
    why = find_stack_obstacle (writer, anim_layer_get_child (layer, i));
  if (anim_layer_passes_through (layer))
    return why;
  if (fades (layer, ANIM_PARAM_BLEND))
    return _ ("Krita cannot fade between blend modes");
  if (kra_layer_switches (layer) && kra_layer_uses_mode (layer, ANIM_BLEND_MASK))
    return _ ("Krita cannot switch this blend mode off");
  return layer->kind->reads_backdrop ? kra_find_obstacle (writer, layer) : NULL;
}

static KraNode *
add_hidden_group (KraWriter *writer, KraNode *parent, const char *name)
{
  g_autofree char *title = g_strdup_printf (_ ("%s, before baking"), name);
  KraNode *node = kra_add_node (writer, parent, "grouplayer", title, ANIM_NO_ID);

  anim_xml_set_number (node->xml, "visible", FALSE);
  anim_xml_set_number (node->xml, "collapsed", TRUE);
  return node;
}

/* Bakes the layer's picture through its children up to end, and with its offset too if placed. */
static AnimLayerDraft *
bake_picture (KraWriter *writer, AnimLayer *layer, int end, gboolean placed)
{
  g_autoptr (AnimLayerDraft) part = anim_layer_draft_new_from (layer);
  AnimLayerDraft *baked = kra_paint_layer_like (layer);

  g_ptr_array_set_size (part->children, end);
  kra_bake_layer (writer, part, placed ? ANIM_PARAM_BIT (ANIM_PARAM_OFFSET) : 0, baked);
  if (placed)
    anim_layer_draft_reset_param (baked, ANIM_PARAM_OFFSET);
  for (int i = end; i < anim_layer_count_children (layer); i++)
    anim_layer_draft_take_child (baked, -1, anim_layer_ref (anim_layer_get_child (layer, i)));
  return baked;
}

/* Such a transform goes back as it was, whatever Krita makes of it. */
static gboolean
came_from_krita (AnimLayer *mask)
{
  return anim_layer_get_setting (mask, ANIM_TRANSFORM_PARAM_SAMPLING) == ANIM_MASK_SAMPLING_KRITA;
}

/* Its export of an animation then fails, more often than not. */
#define TWO_TRANSFORMS N_ ("Krita cannot follow one transform with another")

/* Gives the index after the last mask that has to be baked. transformed says whether a transform follows them.
 */
static int
find_masks_to_bake (KraWriter *writer, AnimLayer *layer, gboolean transformed)
{
  int end = anim_layer_count_layers (layer);

  for (int i = anim_layer_count_children (layer) - 1; !writer->hiding && i >= anim_layer_count_layers (layer);
       i--)
    {
      AnimLayer *mask = anim_layer_get_child (layer, i);
      const char *why = anim_layer_is_hidden (mask) ? NULL : kra_find_obstacle (writer, mask);

      if (!why && transformed && kra_mask_transforms (mask) && !came_from_krita (mask))
        why = _ (TWO_TRANSFORMS);
      transformed |= kra_mask_transforms (mask);
      if (why)
        {
          end = MAX (end, i + 1);
          kra_note (writer, _ ("“%s” is baked into the drawings of “%s”: %s"), mask->name, layer->name, why);
        }
    }
  return end;
}

static const char *
find_move_obstacle (KraWriter *writer, const KraNode *parent, AnimLayer *layer)
{
  if (writer->hiding || !kra_layer_needs_move_mask (layer))
    return NULL;
  return parent->transformed ? _ (TWO_TRANSFORMS) : kra_find_endless_obstacle (writer, layer);
}

/* The children before end are baked already. */
static gboolean
is_cut_off (KraWriter *writer, const KraNode *parent, AnimLayer *layer, int end, gboolean baked)
{
  int count = anim_layer_count_children (layer);
  int first = end;

  while (first < count && !kra_mask_transforms (anim_layer_get_child (layer, first)))
    first++;
  if (writer->hiding || layer->kind->reads_backdrop
      || (first < count ? came_from_krita (anim_layer_get_child (layer, first))
                        : !kra_layer_needs_move_mask (layer)))
    return FALSE;
  return !kra_sees_enough (writer, parent, layer, first, baked || layer->kind == &anim_kind_paint);
}

static void
write_baked_if_need_be (KraWriter *writer, KraNode *parent, AnimLayer *layer)
{
  const char *own_why = kra_find_obstacle (writer, layer);
  const char *move_why = find_move_obstacle (writer, parent, layer);
  int n_layers = anim_layer_count_layers (layer);

  if (own_why && layer->kind->reads_backdrop)
    {
      kra_note (writer, _ ("“%s” is left out: %s"), layer->name, own_why);
      return;
    }

  int end = move_why
                ? anim_layer_count_children (layer)
                : find_masks_to_bake (writer, layer, parent->transformed || kra_layer_needs_move_mask (layer));

  if (!move_why && is_cut_off (writer, parent, layer, end, own_why || end > n_layers))
    {
      move_why = _ ("Krita’s masks cannot bring in what lies so far off the canvas");
      end = anim_layer_count_children (layer);
    }
  if (!own_why && !move_why && end == n_layers)
    {
      kra_write_layer (writer, parent, layer);
      return;
    }

  g_autoptr (AnimLayerDraft) baked = bake_picture (writer, layer, end, move_why != NULL);
  g_autoptr (AnimLayerDraft) original = anim_layer_draft_new_from (layer);

  if (own_why || move_why)
    kra_note (writer, _ ("“%s” is baked into drawings: %s"), layer->name, own_why ? own_why : move_why);
  original->id = ANIM_NO_ID; /* its clones are to show the baked one */
  writer->hiding++;
  if (!own_why)
    kra_write_layer (writer, add_hidden_group (writer, parent, layer->name), original);
  writer->hiding--;
  kra_write_layer (writer, parent, baked);
}

static void
write_layer (KraWriter *writer, KraNode *parent, AnimLayer *layer)
{
  g_autoptr (AnimLayerDraft) own = anim_layer_draft_new_from (layer);

  if (layer->kind->exported_param
      && (anim_layer_is_guide (layer) || anim_layer_is_hidden (layer) || writer->hiding))
    {
      kra_note (writer, _ ("The reference “%s” is left out: Krita cannot link to footage or pose a rig"),
                layer->name);
      return;
    }
  if (needs_own_picture (layer))
    {
      anim_layer_draft_set_number (own, ANIM_GROUP_PARAM_PASS_THROUGH, FALSE);
      anim_layer_draft_reset_param (own, ANIM_PARAM_BLEND);
      kra_note (writer, _ ("“%s” does not pass through, so that it can move or fade"), layer->name);
    }
  if (!writer->error && anim_progress_check (writer->progress, &writer->error))
    write_baked_if_need_be (writer, parent, own);
}

/* The group's layers up to and with the one at top. */
static void
write_baked_stack (KraWriter *writer, KraNode *node, AnimLayer *group, int top, AnimPixel background)
{
  AnimLayer *cause = anim_layer_get_child (group, top);
  KraNode *hidden = add_hidden_group (writer, node, cause->name);
  g_autoptr (AnimLayerDraft) root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");
  g_autoptr (AnimLayerDraft) baked = anim_layer_draft_new (&anim_kind_paint, ANIM_NO_ID, cause->name);

  kra_note (writer, _ ("“%s” is baked into drawings, together with the layers below it: %s"), cause->name,
            find_stack_obstacle (writer, cause));
  writer->hiding++;
  for (int i = 0; i <= top; i++)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      anim_layer_draft_take_child (root, -1, anim_layer_ref (layer));
      if (!layer->kind->reads_backdrop || !kra_find_obstacle (writer, layer))
        write_layer (writer, hidden, layer);
    }
  writer->hiding--;
  kra_bake (writer, root, background, baked);
  anim_layer_draft_set_number (baked, ANIM_PARAM_IN_TIMELINE, TRUE);
  kra_write_layer (writer, node, baked);
}

gboolean
kra_write_children (KraWriter *writer, KraNode *node, AnimLayer *group, AnimPixel background)
{
  int count = anim_layer_count_layers (group);
  int top = anim_layer_passes_through (group) ? -1 : count - 1;

  while (top >= 0 && !find_stack_obstacle (writer, anim_layer_get_child (group, top)))
    top--;
  if (top >= 0)
    write_baked_stack (writer, node, group, top, background);
  for (int i = top + 1; i < count; i++)
    write_layer (writer, node, anim_layer_get_child (group, i));
  return top >= 0;
}
