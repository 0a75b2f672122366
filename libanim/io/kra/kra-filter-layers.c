/* Reads and writes filter masks and filter layers. */
#include "doc/edit-layers.h"
#include "doc/filter-kinds.h"
#include "io/kra/kra-filters.h"

#include <glib/gi18n-lib.h>

AnimLayerDraft *
kra_read_filter (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *name = anim_xml_text (node, "filtername", "");
  gboolean is_mask = g_str_equal (anim_xml_text (node, "nodetype", ""), "filtermask");
  g_autofree char *why = g_strdup_printf (_ ("the filter “%s” is not supported"), name);
  g_autoptr (GHashTable) settings = kra_settings_read (reader, node, error);
  AnimFilterSetting setting;
  KraMatch match = kra_filter_read (reader, name, settings, &setting);

  if (match == KRA_MATCH_NONE)
    return kra_leave_out (reader, node, why);

  AnimLayerDraft *layer =
      kra_read_with_selection (reader, node, anim_filter_get_kind (setting.filter, is_mask), error);

  for (int i = 0; i < anim_filter_count_params (setting.filter); i++)
    anim_layer_draft_set_value (layer, ANIM_N_COMMON_PARAMS + i, setting.values[i]);
  if (!is_mask)
    anim_layer_draft_set_number (layer, anim_filter_layer_get_over_param (layer->kind),
                                 g_str_equal (anim_xml_text (node, "compositeop", "normal"), "normal"));
  if (match == KRA_MATCH_NEAR)
    anim_opened_warn (reader->opened,
                      _ ("“%s” may look a little different: Krita’s filter “%s” is shown by “%s”"), layer->name,
                      name, _ (setting.filter->title));
  return layer;
}

static gboolean
replaces_backdrop (AnimLayer *layer)
{
  for (int p = ANIM_PARAM_INHERIT_ALPHA; p <= ANIM_PARAM_BLUE; p++)
    if (!anim_layer_param_is_initial (layer, p))
      return FALSE;
  return anim_layer_param_is_initial (layer, ANIM_PARAM_BLEND)
         && !anim_layer_get_setting (layer, anim_filter_layer_get_over_param (layer->kind));
}

static const char *
find_obstacle (KraWriter *writer, AnimLayer *layer)
{
  AnimFilterSetting setting = anim_layer_evaluate_filter (layer, ANIM_TIME_ZERO);
  g_autoptr (xmlDoc) settings = NULL;

  for (int p = ANIM_N_COMMON_PARAMS; p < anim_kind_count_params (layer->kind); p++)
    if (layer->params[p].curve)
      return _ ("Krita’s filters have no keys");
  if (kra_filter_write (&setting, writer->doc->profile, &(const char *){ NULL }, &settings) == KRA_MATCH_NONE)
    return _ ("Krita has no filter that looks the same");
  if (!layer->kind->is_mask
      && (anim_layer_is_masked (layer) || (kra_layer_moves (layer) && layer->sheet->drawings->len > 0)))
    return _ ("Krita cannot move or mask a filter layer in the same way");
  if (!layer->kind->is_mask && layer->sheet->drawings->len > 0 && !replaces_backdrop (layer))
    return _ ("Krita blends part of a filter layer in another way");
  return NULL;
}

static void
write_filter (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  AnimFilterSetting setting = anim_layer_evaluate_filter (layer, ANIM_TIME_ZERO);
  g_autoptr (xmlDoc) settings = NULL;
  const char *name = NULL;
  gboolean replaces = !layer->kind->is_mask
                      && !anim_layer_get_setting (layer, anim_filter_layer_get_over_param (layer->kind))
                      && g_str_equal (anim_xml_text (node->xml, "compositeop", ""), "normal")
                      && !*anim_xml_text (node->xml, "channelflags", "");

  if (kra_filter_write (&setting, writer->doc->profile, &name, &settings) == KRA_MATCH_NEAR)
    kra_note (writer, _ ("“%s” may look a little different: it is Krita’s filter “%s”"), layer->name, name);
  anim_xml_set_text (node->xml, "filtername", name);
  anim_xml_set_text (node->xml, "filterversion",
                     anim_xml_text (xmlDocGetRootElement (settings), "version", "1"));
  if (replaces)
    anim_xml_set_text (node->xml, "compositeop", "copy");
  kra_add_xml_entry (writer, node, ".filterconfig", settings);
  kra_write_stencil (writer, node, layer);
}

const KraKindWriter kra_write_filter_layer = { "adjustmentlayer", find_obstacle, write_filter };
const KraKindWriter kra_write_filter_mask = { "filtermask", find_obstacle, write_filter };
