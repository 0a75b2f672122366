/* Reads Krita's vector layers, which are SVG measured in points. */
#include "io/kra/kra-reader.h"
#include "io/svg/svg.h"

#include <glib/gi18n-lib.h>

AnimLayerDraft *
kra_read_vector (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *file = anim_xml_text (node, "filename", "");
  g_autofree char *name = kra_layer_entry (reader, file, ".shapelayer/content.svg");
  g_autofree char *older = kra_layer_entry (reader, file, ".shapelayer/content.xml");

  if (!anim_zip_has (reader->zip, name) && anim_zip_has (reader->zip, older))
    return kra_leave_out (reader, node, _ ("vector layers from before Krita 4 are not supported"));

  AnimLayerDraft *layer = kra_new_layer (reader, node, &anim_kind_vector, error);
  g_autoptr (GBytes) bytes = *error ? NULL : anim_zip_read (reader->zip, name, ANIM_MAX_XML_BYTES, error);
  g_autoptr (AnimSvg) svg = bytes ? anim_svg_read (bytes, (AnimSvgOptions){ reader->pixels_per_inch / 96 },
                                                   &reader->doc->last_id, error)
                                  : NULL;

  if (!svg || !anim_svg_fill_layer (svg, layer, reader->doc, error))
    return layer;
  for (guint i = 0; i < svg->notes->len; i++)
    anim_opened_warn (reader->opened, _ ("Layer “%s”: %s"), layer->name, (const char *) svg->notes->pdata[i]);
  kra_read_keys (reader, node, layer, NULL, error);
  return layer;
}
