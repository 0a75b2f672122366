/* Turns what Krita has no way to say into drawings. */
#include "doc/edit-layers.h"
#include "io/kra/kra-writer.h"
#include "ops/bake.h"

AnimLayerDraft *
kra_paint_layer_like (AnimLayer *source)
{
  AnimLayerDraft *layer = anim_layer_draft_new (&anim_kind_paint, source->id, source->name);

  for (int p = 0; p < ANIM_N_COMMON_PARAMS; p++)
    anim_layer_draft_copy_param (layer, source, p);
  layer->usual_way = source->usual_way;
  return layer;
}

/* The fades are in its drawings already, and must not happen again. */
static AnimSheet *
with_holds (AnimSheet *baked)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (baked);

  for (guint i = 0; i < sheet->keys->len; i++)
    anim_key_array_get (sheet->keys, i)->way.segment = ANIM_SEGMENT_HOLD;
  return anim_sheet_draft_freeze (sheet);
}

void
kra_bake (KraWriter *writer, AnimLayer *root, AnimPixel background, AnimLayerDraft *to)
{
  g_autoptr (AnimDocDraft) doc = anim_doc_draft_new_from (writer->doc);
  AnimBaked baked;

  doc->background = background;
  if (writer->error || !anim_doc_bake (doc, root, writer->scratch, writer->progress, &baked, &writer->error))
    return;
  anim_layer_draft_take_sheet (to, with_holds (baked.sheet));
  anim_sheet_unref (baked.sheet);
}

void
kra_bake_layer (KraWriter *writer, AnimLayer *layer, guint32 kept, AnimLayerDraft *to)
{
  g_autoptr (AnimLayerDraft) root = anim_layer_draft_new (&anim_kind_group, ANIM_ROOT_ID, "");
  AnimLayerDraft *plain = anim_layer_draft_new_from (layer);

  for (int p = 0; p < ANIM_N_COMMON_PARAMS; p++)
    if (!(kept & ANIM_PARAM_BIT (p)))
      anim_layer_draft_reset_param (plain, p);
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (plain));
  kra_bake (writer, root, ANIM_TRANSPARENT, to);
}

gboolean
kra_sheet_fades (AnimLayer *layer)
{
  return anim_keys_ever_fade (anim_key_array_view (layer->sheet->keys), &layer->usual_way);
}
