/* Writes the layer tree, and decides what of it has to be baked. The least is: first a layer's own picture,
 * then that with some of its masks, and last the layer together with all below it. What was editable stays in
 * the file, hidden. */
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/file-layer.h"
#include "doc/filter-kinds.h"
#include "doc/kinds.h"
#include "doc/shapes.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-transforms.h"
#include "io/kra/kra-writer.h"

#include <glib/gi18n-lib.h>

/* How far off an opacity may be, in percent. */
#define OPACITY_PRECISION 1

static void
write_group (KraWriter *writer, KraNode *node, AnimLayer *group)
{
  anim_xml_set_number (node->xml, "passthrough", anim_layer_passes_through (group));
  kra_write_children (writer, node, group, ANIM_TRANSPARENT);
}

static const KraKindWriter kra_write_group = { .nodetype = "grouplayer", .write = write_group };

static const struct
{
  const AnimKind *kind;
  const KraKindWriter *writer;
} writers[] = {
  { &anim_kind_paint, &kra_write_paint },
  { &anim_kind_group, &kra_write_group },
  { &anim_kind_vector, &kra_write_vector },
  { &anim_kind_file, &kra_write_file },
  { &anim_kind_fill, &kra_write_fill },
  { &anim_kind_clone, &kra_write_clone },
  { &anim_kind_filter_layer, &kra_write_filter_layer },
  { &anim_kind_filter_mask, &kra_write_filter_mask },
  { &anim_kind_transparency_mask, &kra_write_transparency_mask },
  { &anim_kinds_of_deform_mask[ANIM_DEFORM_PERSPECTIVE], &kra_write_deform_mask },
  { &anim_kinds_of_deform_mask[ANIM_DEFORM_WARP], &kra_write_deform_mask },
  { &anim_kinds_of_deform_mask[ANIM_DEFORM_CAGE], &kra_write_deform_mask },
  { &anim_kinds_of_deform_mask[ANIM_DEFORM_MESH], &kra_write_deform_mask },
  { &anim_kinds_of_deform_mask[ANIM_DEFORM_LIQUIFY], &kra_write_deform_mask },
  { &anim_kind_free_mask, &kra_write_free_mask },
};

static const KraKindWriter *
writer_of (AnimLayer *layer)
{
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    if (writers[i].kind == layer->kind || writers[i].kind == layer->kind->family)
      return writers[i].writer;
  return NULL;
}

static gboolean
fades (AnimLayer *layer, int param)
{
  return anim_keys_ever_fade (anim_curve_get_keys (layer->params[param].curve), &layer->usual_way);
}

static gboolean
switches (AnimLayer *layer)
{
  return layer->params[ANIM_PARAM_VISIBLE].curve || layer->params[ANIM_PARAM_BLEND].curve;
}

static const char *
find_obstacle (KraWriter *writer, AnimLayer *layer)
{
  const KraKindWriter *own = writer_of (layer);

  if (!own)
    return _ ("Krita has nothing of its kind");
  if (layer->kind->is_mask && !own->takes_strength
      && (layer->params[ANIM_PARAM_VISIBLE].curve || !anim_layer_param_is_initial (layer, ANIM_PARAM_OPACITY)))
    return _ ("Krita’s masks have no opacity, and no visibility keys");
  return own->find_obstacle ? own->find_obstacle (writer, layer) : NULL;
}

static gboolean
uses_mode (AnimLayer *layer, int mode)
{
  AnimCurve *curve = layer->params[ANIM_PARAM_BLEND].curve;

  for (int i = 0; curve && i < curve->n_keys; i++)
    if (!curve->keys[i].head.cycle && (int) curve->keys[i].value.v[0] == mode)
      return TRUE;
  return !curve && anim_layer_get_setting (layer, ANIM_PARAM_BLEND) == mode;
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
  if (switches (layer) && uses_mode (layer, ANIM_BLEND_MASK))
    return _ ("Krita cannot switch this blend mode off");
  return layer->kind->reads_backdrop ? find_obstacle (writer, layer) : NULL;
}

static void
write_states (KraNode *node, AnimLayer *layer)
{
  anim_xml_set_number (node->xml, "visible", !anim_layer_is_hidden (layer));
  for (const KraState *state = kra_states; state->attribute; state++)
    if (state->param != ANIM_PARAM_VISIBLE)
      anim_xml_set_number (node->xml, state->attribute, anim_layer_get_setting (layer, state->param));
}

/* Krita has no keys for visibility or blending. The node shows by its opacity, while the layer has its mode. */
static void
write_switching (KraWriter *writer, KraNode *node, AnimLayer *layer, int mode)
{
  g_autofree double *values = g_new (double, writer->n_frames);

  for (int frame = 0; frame < writer->n_frames; frame++)
    {
      AnimTime time = anim_doc_time_of (writer->doc, frame);
      gboolean on = anim_layer_passes_through (layer)
                    || (int) anim_layer_evaluate (layer, ANIM_PARAM_BLEND, time).v[0] == mode;

      values[frame] = on ? 100 * anim_layer_get_strength (layer, time) : 0;
    }
  kra_write_samples (writer, node, "opacity", values);
  if (layer->params[ANIM_PARAM_VISIBLE].curve)
    kra_note (writer, _ ("“%s”: its visibility keys are opacity keys"), layer->name);
  if (layer->params[ANIM_PARAM_BLEND].curve && !anim_layer_passes_through (layer))
    kra_note (writer, _ ("“%s” is there once for each of its blend modes, and switched by opacity keys"),
              layer->name);
}

static void
write_blending (KraWriter *writer, KraNode *node, AnimLayer *layer, int mode)
{
  const AnimParam *opacity = &layer->params[ANIM_PARAM_OPACITY];
  char flags[] = { (char) ('0' + anim_layer_get_setting (layer, ANIM_PARAM_BLUE)),
                   (char) ('0' + anim_layer_get_setting (layer, ANIM_PARAM_GREEN)),
                   (char) ('0' + anim_layer_get_setting (layer, ANIM_PARAM_RED)),
                   (char) ('1' - anim_layer_get_setting (layer, ANIM_PARAM_INHERIT_ALPHA)), '\0' };

  anim_xml_set_text (node->xml, "compositeop", kra_blend_get_id (mode));
  anim_xml_set_text (node->xml, "channelflags", g_str_equal (flags, "1111") ? "" : flags);
  anim_xml_set_number (node->xml, "opacity", round (opacity->value.v[0] * 255 / 100));
  if (switches (layer))
    write_switching (writer, node, layer, mode);
  else if (opacity->curve)
    kra_write_channel (writer, node, &(KraCurve){ "opacity", opacity->curve, 0, 1, 0, OPACITY_PRECISION });
}

static void
write_masks (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  for (int i = anim_layer_count_layers (layer); i < anim_layer_count_children (layer); i++)
    {
      AnimLayer *mask = anim_layer_get_child (layer, i);
      const char *why = find_obstacle (writer, mask);

      if (why && anim_layer_is_hidden (mask))
        kra_note (writer, _ ("The hidden “%s” is left out: %s"), mask->name, why);
      if (why)
        continue;

      KraNode *own = kra_add_node (writer, node, writer_of (mask)->nodetype, mask->name, mask->id);

      write_states (own, mask);
      writer_of (mask)->write (writer, own, mask);
      if (writer->hiding && anim_layer_is_transform (mask)) /* even there, some make Krita's exports fail */
        anim_xml_set_number (own->xml, "visible", FALSE);
    }
}

static gboolean
needs_move_mask (AnimLayer *layer)
{
  return kra_layer_moves (layer) && !layer->kind->reads_backdrop;
}

static gboolean
transforms (AnimLayer *mask)
{
  return anim_layer_is_transform (mask) && !anim_layer_is_hidden (mask);
}

/* The layer has no obstacle of its own. Masks that have one are left out. */
static void
write_node (KraWriter *writer, KraNode *parent, AnimLayer *layer, int mode)
{
  const KraKindWriter *own = writer_of (layer);
  const AnimParam *offset = &layer->params[ANIM_PARAM_OFFSET];
  gboolean moves = kra_layer_moves (layer);
  gboolean wrapped = own->fixed_opacity && (switches (layer) || layer->params[ANIM_PARAM_OPACITY].curve);
  KraNode *wrapper = wrapped ? kra_add_node (writer, parent, "grouplayer", layer->name, ANIM_NO_ID) : NULL;
  KraNode *node = kra_add_node (writer, wrapped ? wrapper : parent, own->nodetype, layer->name, layer->id);

  if (!moves)
    node->origin = (AnimPoint){ node->origin.x + offset->value.v[0], node->origin.y + offset->value.v[1] };
  if (wrapped)
    {
      write_states (wrapper, layer);
      kra_note (writer, _ ("“%s” is in a group, which has its opacity keys"), layer->name);
    }
  node->transformed |= needs_move_mask (layer);
  for (int i = anim_layer_count_layers (layer); i < anim_layer_count_children (layer); i++)
    node->transformed |= transforms (anim_layer_get_child (layer, i));
  write_states (node, layer);
  if (anim_layer_get_setting (layer, ANIM_PARAM_ONION_SKINS)
      && !anim_doc_check_no_source (writer->doc, layer,
                                    NULL)) /* Krita's clones would show the skins, in exports too */
    anim_xml_set_number (node->xml, "onionskin", FALSE);
  write_blending (writer, wrapped ? wrapper : node, layer, mode);
  own->write (writer, node, layer);
  write_masks (writer, node, layer);
  if (needs_move_mask (layer))
    kra_write_move (writer, node, layer);
}

static void
write_modes (KraWriter *writer, KraNode *parent, AnimLayer *layer)
{
  if (anim_layer_passes_through (layer))
    write_node (writer, parent, layer, anim_layer_get_setting (layer, ANIM_PARAM_BLEND));
  for (int mode = 0; !anim_layer_passes_through (layer) && mode < ANIM_N_BLEND_MODES; mode++)
    if (uses_mode (layer, mode))
      write_node (writer, parent, layer, mode);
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
      const char *why = anim_layer_is_hidden (mask) ? NULL : find_obstacle (writer, mask);

      if (!why && transformed && transforms (mask) && !came_from_krita (mask))
        why = _ (TWO_TRANSFORMS);
      transformed |= transforms (mask);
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
  if (writer->hiding || !needs_move_mask (layer))
    return NULL;
  return parent->transformed ? _ (TWO_TRANSFORMS) : kra_find_endless_obstacle (writer, layer);
}

/* The children before end are baked already. */
static gboolean
is_cut_off (KraWriter *writer, const KraNode *parent, AnimLayer *layer, int end, gboolean baked)
{
  int count = anim_layer_count_children (layer);
  int first = end;

  while (first < count && !transforms (anim_layer_get_child (layer, first)))
    first++;
  if (writer->hiding || layer->kind->reads_backdrop
      || (first < count ? came_from_krita (anim_layer_get_child (layer, first)) : !needs_move_mask (layer)))
    return FALSE;
  return !kra_sees_enough (writer, parent, layer, first, baked || layer->kind == &anim_kind_paint);
}

static void
write_baked_if_need_be (KraWriter *writer, KraNode *parent, AnimLayer *layer)
{
  const char *own_why = find_obstacle (writer, layer);
  const char *move_why = find_move_obstacle (writer, parent, layer);
  int n_layers = anim_layer_count_layers (layer);

  if (own_why && layer->kind->reads_backdrop)
    {
      kra_note (writer, _ ("“%s” is left out: %s"), layer->name, own_why);
      return;
    }

  int end = move_why ? anim_layer_count_children (layer)
                     : find_masks_to_bake (writer, layer, parent->transformed || needs_move_mask (layer));

  if (!move_why && is_cut_off (writer, parent, layer, end, own_why || end > n_layers))
    {
      move_why = _ ("Krita’s masks cannot bring in what lies so far off the canvas");
      end = anim_layer_count_children (layer);
    }
  if (!own_why && !move_why && end == n_layers)
    {
      write_modes (writer, parent, layer);
      return;
    }

  g_autoptr (AnimLayerDraft) baked = bake_picture (writer, layer, end, move_why != NULL);
  g_autoptr (AnimLayerDraft) original = anim_layer_draft_new_from (layer);

  if (own_why || move_why)
    kra_note (writer, _ ("“%s” is baked into drawings: %s"), layer->name, own_why ? own_why : move_why);
  original->id = ANIM_NO_ID; /* its clones are to show the baked one */
  writer->hiding++;
  if (!own_why)
    write_modes (writer, add_hidden_group (writer, parent, layer->name), original);
  writer->hiding--;
  write_modes (writer, parent, baked);
}

static void
write_layer (KraWriter *writer, KraNode *parent, AnimLayer *layer)
{
  g_autoptr (AnimLayerDraft) own = anim_layer_draft_new_from (layer);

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
      if (!layer->kind->reads_backdrop || !find_obstacle (writer, layer))
        write_layer (writer, hidden, layer);
    }
  writer->hiding--;
  kra_bake (writer, root, background, baked);
  anim_layer_draft_set_number (baked, ANIM_PARAM_IN_TIMELINE, TRUE);
  write_modes (writer, node, baked);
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
