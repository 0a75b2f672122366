/* Reads and writes fill layers and clone layers. */
#include "doc/clones.h"
#include "doc/edit-layers.h"
#include "doc/kinds.h"
#include "doc/layer-blending.h"
#include "io/kra/kra-settings.h"

#include <glib/gi18n-lib.h>

AnimLayerDraft *
kra_read_fill (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *generator = anim_xml_text (node, "generatorname", "");
  g_autofree char *why = g_strdup_printf (_ ("the fill “%s” is not supported"), generator);
  g_autoptr (GHashTable) settings = kra_settings_read (reader, node, error);
  AnimColour colour = { 0, 0, 0, 1 };

  if (!g_str_equal (generator, "color"))
    return kra_leave_out (reader, node, why);
  if (g_hash_table_contains (settings, "color")
      && !kra_settings_get_colour (reader, settings, "color", &colour))
    return kra_leave_out (reader, node, _ ("its colour is in a model that is not supported"));

  AnimLayerDraft *layer = kra_read_with_selection (reader, node, &anim_kind_fill, error);

  anim_layer_draft_set_value (layer, ANIM_FILL_PARAM_COLOUR, anim_value_from_colour (colour));
  return layer;
}

static const char *
find_fill_obstacle (KraWriter *writer, AnimLayer *layer)
{
  const AnimParam *colour = &layer->params[ANIM_FILL_PARAM_COLOUR];

  return colour->curve || colour->value.v[3] < 1 ? _ ("Krita’s fills have one opaque colour") : NULL;
}

static void
write_fill (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  g_autoptr (xmlDoc) settings = kra_settings_new (1);

  kra_settings_set_colour (writer, settings, "color",
                           anim_value_to_colour (layer->params[ANIM_FILL_PARAM_COLOUR].value));
  kra_add_xml_entry (writer, node, ".filterconfig", settings);
  anim_xml_set_text (node->xml, "generatorname", "color");
  anim_xml_set_number (node->xml, "generatorversion", 1);
  kra_write_stencil (writer, node, layer);
}

const KraKindWriter kra_write_fill = { "generatorlayer", find_fill_obstacle, write_fill };

/* Lists every layer under its uuid and, for old files, its name. */
static void
index_layers (GHashTable *index, const xmlNode *owner)
{
  for (xmlNode *node = anim_xml_child (anim_xml_child (owner, "layers"), "layer"); node;
       node = anim_xml_next (node))
    {
      g_hash_table_insert (index, g_strconcat ("name ", anim_xml_text (node, "name", ""), NULL), node);
      g_hash_table_insert (index, g_strconcat ("uuid ", anim_xml_text (node, "uuid", "none"), NULL), node);
      index_layers (index, node);
    }
}

static const xmlNode *
find_source (KraReader *reader, const xmlNode *clone)
{
  const char *uuid = anim_xml_text (clone, "clonefromuuid", NULL);
  g_autofree char *key =
      g_strconcat (uuid ? "uuid " : "name ", uuid ? uuid : anim_xml_text (clone, "clonefrom", ""), NULL);

  if (!reader->sources)
    {
      reader->sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      index_layers (reader->sources, anim_xml_child (xmlDocGetRootElement (clone->doc), "IMAGE"));
    }
  return g_hash_table_lookup (reader->sources, key);
}

AnimLayerDraft *
kra_read_clone (KraReader *reader, const xmlNode *node, GError **error)
{
  const xmlNode *source = find_source (reader, node);

  if (!source)
    return kra_leave_out (reader, node, _ ("the layer that it clones is missing"));
  if (g_str_equal (anim_xml_text (source, "nodetype", ""), "adjustmentlayer"))
    return kra_leave_out (reader, node, _ ("clones of filter layers are not supported"));

  AnimLayerDraft *layer = kra_new_layer (reader, node, &anim_kind_clone, error);
  AnimValue offset = { { anim_xml_int (node, "x", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error),
                         anim_xml_int (node, "y", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error) } };

  anim_layer_draft_set_number (layer, ANIM_CLONE_PARAM_SOURCE, kra_get_id (reader, source));
  anim_layer_draft_set_value (layer, ANIM_PARAM_OFFSET, offset);
  if (!*error)
    kra_read_keys (reader, node, layer, NULL, error);
  return layer;
}

gboolean
kra_clone_is_cut_from_source (const KraWriter *writer, AnimLayer *layer)
{
  AnimLayer *source = anim_clone_get_source (writer->doc, layer);

  return source && g_hash_table_contains (writer->buried, GUINT_TO_POINTER (source->id))
         && !g_hash_table_contains (writer->buried, GUINT_TO_POINTER (layer->id));
}

static const char *
find_clone_obstacle (KraWriter *writer, AnimLayer *clone)
{
  AnimLayer *source = anim_clone_get_source (writer->doc, clone);

  if (!source || !anim_doc_check_clone_source (writer->doc, clone->id, source->id, NULL))
    return _ ("it has no source that Krita can clone");
  if (!writer->hiding && kra_clone_is_cut_from_source (writer, clone))
    return _ ("Krita cannot clone a layer that is in a hidden group");
  if (anim_layer_passes_through (source))
    return _ ("Krita cannot clone a pass-through group");
  return anim_layer_param_is_initial (clone, ANIM_CLONE_PARAM_DELAY) ? NULL
                                                                     : _ ("Krita’s clone layers have no delay");
}

/* In Krita the source's picture has the offsets of the groups around it as well. */
static void
write_clone (KraWriter *writer, KraNode *node, AnimLayer *clone)
{
  AnimLayer *source = anim_clone_get_source (writer->doc, clone);
  AnimPoint around = kra_find_origin (writer->doc, anim_doc_get_parent (writer->doc, source->id)->id);
  g_autofree char *uuid = kra_dup_uuid (source->id);

  anim_xml_set_text (node->xml, "clonefrom", source->name);
  anim_xml_set_text (node->xml, "clonefromuuid", uuid);
  anim_xml_set_number (node->xml, "clonetype", 0);
  anim_xml_set_number (node->xml, "x", node->origin.x - around.x);
  anim_xml_set_number (node->xml, "y", node->origin.y - around.y);
}

const KraKindWriter kra_write_clone = { "clonelayer", find_clone_obstacle, write_clone, .fixed_opacity = TRUE };
