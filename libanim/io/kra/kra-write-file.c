/* Writes a file layer as one of Krita's, where that can show the same. */
#include "base/path.h"
#include "base/text.h"
#include "doc/file-layer.h"
#include "io/kra/kra-writer.h"
#include "pixel/sampler.h"

#include <glib/gi18n-lib.h>

static AnimLink *
link_of (AnimLayer *layer)
{
  return anim_drawing_get_link (anim_sheet_get_drawing_at (layer->sheet, ANIM_TIME_ZERO));
}

/* The way of scaling by which Krita gives the picture its size here, or -1. */
static int
find_scaling (KraWriter *writer, AnimLayer *layer, AnimPictureSize size)
{
  g_autoptr (AnimLayerDraft) krita = anim_layer_draft_new (&anim_kind_file, ANIM_NO_ID, "");
  AnimRect place = anim_file_layer_place (layer, size);

  anim_layer_draft_set_value (krita, ANIM_FILE_PARAM_BOX,
                              (AnimValue){ { writer->doc->width, writer->doc->height } });
  anim_layer_draft_set_number (krita, ANIM_FILE_PARAM_PIXELS_PER_INCH, KRA_PIXELS_PER_INCH);
  if (anim_layer_get_setting (layer, ANIM_FILE_PARAM_SAMPLING) == ANIM_SAMPLING_NEAREST)
    return place.width == size.width && place.height == size.height ? ANIM_SCALING_NONE : -1;
  for (int i = 0; i < ANIM_N_SCALINGS; i++)
    {
      int scaling = (anim_layer_get_setting (layer, ANIM_FILE_PARAM_SCALING) + i) % ANIM_N_SCALINGS;

      anim_layer_draft_set_number (krita, ANIM_FILE_PARAM_SCALING, scaling);

      AnimRect there = anim_file_layer_place (krita, size);

      if (there.width == place.width && there.height == place.height)
        return scaling;
    }
  return -1;
}

/* Krita would wait on a dialog for a file that is missing. Baking that fails, and names it. */
static const char *
find_obstacle (KraWriter *writer, AnimLayer *layer)
{
  AnimLink *link = link_of (layer);
  AnimPictureSize size;

  if (anim_sheet_count_keys (layer->sheet) > 1 || !link)
    return _ ("Krita’s file layers show one file throughout");

  const char *path = anim_linked_file_get_path (link->file);
  g_autofree char *as_text = anim_text_make_name (path);

  anim_linked_file_check (link->file);
  if (!anim_linked_file_measure (link->file, writer->doc->profile, &size, NULL) || !g_str_equal (path, as_text))
    return _ ("Krita could not open its file");
  return find_scaling (writer, layer, size) < 0 ? _ ("Krita cannot scale its file in that way") : NULL;
}

static void
write_file_layer (KraWriter *writer, KraNode *node, AnimLayer *layer)
{
  AnimLinkedFile *file = link_of (layer)->file;
  g_autofree char *source = anim_path_make_relative (anim_linked_file_get_path (file), writer->path);
  AnimPictureSize size;

  if (writer->error || !anim_linked_file_measure (file, writer->doc->profile, &size, &writer->error))
    return;

  AnimRect place = anim_file_layer_place (layer, size);

  anim_xml_set_text (node->xml, "source", source);
  anim_xml_set_text (node->xml, "scale", "false");
  anim_xml_set_text (node->xml, "colorspacename", kra_get_space_name (writer));
  anim_xml_set_number (node->xml, "scalingmethod", find_scaling (writer, layer, size));
  anim_xml_set_number (node->xml, "x", node->origin.x + place.x);
  anim_xml_set_number (node->xml, "y", node->origin.y + place.y);
}

const KraKindWriter kra_write_file = { "filelayer", find_obstacle, write_file_layer, .fixed_opacity = TRUE };
