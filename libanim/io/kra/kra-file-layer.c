/* Reads Krita's file layers. */
#include "base/path.h"
#include "doc/file-layer.h"
#include "io/kra/kra-reader.h"
#include "pixel/sampler.h"

#include <glib/gi18n-lib.h>

static void
link_source (KraReader *reader, AnimLayerDraft *layer, const char *source)
{
  g_autofree char *path = anim_path_make_absolute (source, reader->path);
  g_autofree char *name = g_filename_display_basename (path);
  g_autoptr (AnimContent) link = anim_link_new (path, NULL, NULL);

  anim_layer_draft_take_still (layer,
                               anim_drawing_new_with_content (anim_doc_draft_new_id (reader->doc), name, link));
}

/* Its numbers for the ways of scaling are ours. Old files have only a switch, for matching the resolution. */
AnimLayerDraft *
kra_read_file_layer (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *source = anim_xml_text (node, "source", "");
  const char *filter = anim_xml_text (node, "scalingfilter", "");
  AnimScaling old =
      g_str_equal (anim_xml_text (node, "scale", "true"), "true") ? ANIM_SCALING_RESOLUTION : ANIM_SCALING_NONE;

  if (!*source)
    return kra_leave_out (reader, node, _ ("it names no file"));

  AnimLayerDraft *layer = kra_new_layer (reader, node, &anim_kind_file, error);
  AnimValue corner = { { anim_xml_int (node, "x", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error),
                         anim_xml_int (node, "y", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error) } };

  anim_kind_file.init (layer, reader->doc, NULL);
  anim_layer_draft_set_value (layer, ANIM_FILE_PARAM_CORNER, corner);
  anim_layer_draft_set_number (layer, ANIM_FILE_PARAM_PIXELS_PER_INCH, reader->pixels_per_inch);
  anim_layer_draft_set_number (layer, ANIM_FILE_PARAM_SCALING,
                               anim_xml_int (node, "scalingmethod", (int) old, 0, ANIM_N_SCALINGS - 1, error));
  if (g_str_equal (filter, "NearestNeighbor"))
    anim_layer_draft_set_number (layer, ANIM_FILE_PARAM_SAMPLING, ANIM_SAMPLING_NEAREST);
  if (!*error)
    kra_read_keys (reader, node, layer, NULL, error);
  link_source (reader, layer, source);
  return layer;
}
