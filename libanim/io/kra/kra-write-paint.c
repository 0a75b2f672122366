/* Writes the kinds whose drawings are pixels. */
#include "doc/edit-layers.h"
#include "io/kra/kra-writer.h"

#include <glib/gi18n-lib.h>

static const char *
find_paint_obstacle (KraWriter *writer, AnimLayer *layer)
{
  if (layer->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].curve)
    return _ ("Krita has no keys for the default pixel");
  return kra_sheet_fades (layer) ? _ ("Krita has no cross-fades") : NULL;
}

static void
write_paint (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  AnimColour behind = anim_value_to_colour (layer->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].value);

  anim_xml_set_text (node->xml, "colorspacename", kra_get_space_name (writer));
  anim_xml_set_text (node->xml, "channellockflags",
                     anim_layer_get_setting (layer, ANIM_PAINT_PARAM_ALPHA_LOCK) ? "1110" : "1111");
  kra_add_entry (writer, node, ".icc", writer->icc);
  kra_write_sheet (writer, node, layer,
                   &(KraDrawings){ .behind = anim_profile_pixel_from_srgb (writer->doc->profile, behind),
                                   .origin = node->origin });
}

const KraKindWriter kra_write_paint = { "paintlayer", find_paint_obstacle, write_paint };

/* Darkness goes with alpha, so a stencil can be baked as paint, and its opacity with it. */
void
kra_write_stencil (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  const guint32 placed = ANIM_PARAM_BIT (ANIM_PARAM_OFFSET) | ANIM_PARAM_BIT (ANIM_PARAM_OPACITY);
  gboolean is_mask = layer->kind->is_mask;
  gboolean switches = is_mask && layer->params[ANIM_PARAM_VISIBLE].curve;
  gboolean varies =
      is_mask && (kra_layer_moves (layer) || !anim_layer_param_is_initial (layer, ANIM_PARAM_OPACITY));
  KraDrawings how = { .stencil = TRUE, .origin = node->origin };
  g_autoptr (AnimLayerDraft) paint = kra_paint_layer_like (layer);

  anim_layer_draft_take_sheet (paint, anim_sheet_ref (layer->sheet));
  if (switches || varies || kra_sheet_fades (layer))
    {
      kra_bake_layer (writer, paint,
                      (is_mask ? placed : 0) | (switches ? ANIM_PARAM_BIT (ANIM_PARAM_VISIBLE) : 0), paint);
      kra_note (writer, _ ("“%s”: its fades, opacity and movement are baked into its drawings"), layer->name);
    }
  else if (is_mask)
    {
      how.origin.x += layer->params[ANIM_PARAM_OFFSET].value.v[0];
      how.origin.y += layer->params[ANIM_PARAM_OFFSET].value.v[1];
    }
  kra_write_sheet (writer, node, paint, &how);
}

const KraKindWriter kra_write_transparency_mask = { .nodetype = "transparencymask",
                                                    .write = kra_write_stencil,
                                                    .takes_strength = TRUE };
