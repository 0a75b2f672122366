/* Writes one layer as Krita can show it: its settings, its content by its kind, and its masks. */
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/file-layer.h"
#include "doc/filter-kinds.h"
#include "doc/kinds.h"
#include "doc/layer-blending.h"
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

gboolean
kra_layer_switches (AnimLayer *layer)
{
  return layer->params[ANIM_PARAM_VISIBLE].curve || layer->params[ANIM_PARAM_BLEND].curve;
}

const char *
kra_find_obstacle (KraWriter *writer, AnimLayer *layer)
{
  const KraKindWriter *own = writer_of (layer);

  if (!own)
    return _ ("Krita has nothing of its kind");
  if (layer->kind->is_mask && !own->takes_strength
      && (layer->params[ANIM_PARAM_VISIBLE].curve || !anim_layer_param_is_initial (layer, ANIM_PARAM_OPACITY)))
    return _ ("Krita’s masks have no opacity, and no visibility keys");
  return own->find_obstacle ? own->find_obstacle (writer, layer) : NULL;
}

gboolean
kra_layer_uses_mode (AnimLayer *layer, int mode)
{
  AnimCurve *curve = layer->params[ANIM_PARAM_BLEND].curve;

  for (int i = 0; curve && i < curve->n_keys; i++)
    if (!curve->keys[i].head.cycle && (int) curve->keys[i].value.v[0] == mode)
      return TRUE;
  return !curve && anim_layer_get_setting (layer, ANIM_PARAM_BLEND) == mode;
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
  if (kra_layer_switches (layer))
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
      const char *why = kra_find_obstacle (writer, mask);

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

gboolean
kra_layer_needs_move_mask (AnimLayer *layer)
{
  return kra_layer_moves (layer) && !layer->kind->reads_backdrop;
}

gboolean
kra_mask_transforms (AnimLayer *mask)
{
  return anim_layer_is_transform (mask) && !anim_layer_is_hidden (mask);
}

static void
write_node (KraWriter *writer, KraNode *parent, AnimLayer *layer, int mode)
{
  const KraKindWriter *own = writer_of (layer);
  const AnimParam *offset = &layer->params[ANIM_PARAM_OFFSET];
  gboolean moves = kra_layer_moves (layer);
  gboolean wrapped =
      own->fixed_opacity && (kra_layer_switches (layer) || layer->params[ANIM_PARAM_OPACITY].curve);
  KraNode *wrapper = wrapped ? kra_add_node (writer, parent, "grouplayer", layer->name, ANIM_NO_ID) : NULL;
  KraNode *node = kra_add_node (writer, wrapped ? wrapper : parent, own->nodetype, layer->name, layer->id);

  if (!moves)
    node->origin = (AnimPoint){ node->origin.x + offset->value.v[0], node->origin.y + offset->value.v[1] };
  if (wrapped)
    {
      write_states (wrapper, layer);
      kra_note (writer, _ ("“%s” is in a group, which has its opacity keys"), layer->name);
    }
  node->transformed |= kra_layer_needs_move_mask (layer);
  for (int i = anim_layer_count_layers (layer); i < anim_layer_count_children (layer); i++)
    node->transformed |= kra_mask_transforms (anim_layer_get_child (layer, i));
  write_states (node, layer);
  if (anim_layer_get_setting (layer, ANIM_PARAM_ONION_SKINS)
      && !anim_doc_check_no_source (writer->doc, layer,
                                    NULL)) /* Krita's clones would show the skins, in exports too */
    anim_xml_set_number (node->xml, "onionskin", FALSE);
  write_blending (writer, wrapped ? wrapper : node, layer, mode);
  own->write (writer, node, layer);
  write_masks (writer, node, layer);
  if (kra_layer_needs_move_mask (layer))
    kra_write_move (writer, node, layer);
}

void
kra_write_layer (KraWriter *writer, KraNode *parent, AnimLayer *layer)
{
  if (anim_layer_passes_through (layer))
    write_node (writer, parent, layer, anim_layer_get_setting (layer, ANIM_PARAM_BLEND));
  for (int mode = 0; !anim_layer_passes_through (layer) && mode < ANIM_N_BLEND_MODES; mode++)
    if (kra_layer_uses_mode (layer, mode))
      write_node (writer, parent, layer, mode);
}
