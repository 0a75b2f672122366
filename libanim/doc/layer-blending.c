#include "doc/layer-blending.h"

gboolean
anim_layer_passes_through (AnimLayer *layer)
{
  return layer->kind == &anim_kind_group && anim_layer_get_setting (layer, ANIM_GROUP_PARAM_PASS_THROUGH)
         && !anim_layer_is_masked (layer);
}

gboolean
anim_layer_reads_backdrop (AnimLayer *layer)
{
  for (int i = 0; anim_layer_passes_through (layer) && i < anim_layer_count_children (layer); i++)
    if (anim_layer_reads_backdrop (anim_layer_get_child (layer, i)))
      return TRUE;
  return layer->kind->reads_backdrop;
}

static gboolean
keeps_channels (AnimLayer *layer)
{
  for (int param = ANIM_PARAM_INHERIT_ALPHA; param <= ANIM_PARAM_BLUE; param++)
    if (!anim_layer_param_is_initial (layer, param))
      return TRUE;
  return FALSE;
}

gboolean
anim_layer_is_plain (AnimLayer *layer)
{
  if (!anim_layer_passes_through (layer))
    return !layer->kind->reads_backdrop && !keeps_channels (layer)
           && anim_layer_param_is_initial (layer, ANIM_PARAM_BLEND);
  for (int i = 0; i < anim_layer_count_layers (layer); i++)
    if (!anim_layer_is_plain (anim_layer_get_child (layer, i)))
      return FALSE;
  return !keeps_channels (layer);
}

gboolean
anim_doc_restyles_children (AnimDoc *doc, AnimId group)
{
  AnimPath path = anim_doc_find_path (doc, group);

  for (int i = path.length - 1; i > 0 && anim_layer_passes_through (path.layers[i]); i--)
    if (keeps_channels (path.layers[i]) || !anim_layer_param_is_initial (path.layers[i], ANIM_PARAM_OPACITY))
      return TRUE;
  return FALSE;
}
