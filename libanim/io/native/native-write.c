/* Describes a document as XML. */
#include "base/identity.h"
#include "doc/palette.h"
#include "io/native/native.h"
#include "io/xml.h"

#include <xxhash.h>

void
native_write_time (xmlNode *node, const char *attribute, AnimTime time)
{
  g_autofree char *text = anim_time_to_string (time);

  anim_xml_set_text (node, attribute, text);
}

void
native_write_entry (const NativeWriter *writer, xmlNode *node, const char *attribute, GBytes *bytes)
{
  g_autofree char *entry = writer->add_entry (writer, NULL, bytes);

  anim_xml_set_text (node, attribute, entry);
}

static void
set_pixel (xmlNode *node, const char *attribute, AnimPixel pixel)
{
  if (pixel.a > 0)
    anim_xml_set_numbers (node, attribute, (double[]){ pixel.r, pixel.g, pixel.b, pixel.a }, 4);
}

static guint64
identify_marker (gconstpointer markers, int index)
{
  const AnimMarker *marker = &g_array_index ((const GArray *) markers, AnimMarker, index);

  return XXH3_64bits_withSeed (marker->name, strlen (marker->name),
                               anim_key_mix ((guint64) marker->time.num, (guint64) marker->time.den));
}

static void
write_marker (const NativeWriter *writer, xmlNode *parent, gconstpointer markers, int index)
{
  const AnimMarker *marker = &g_array_index ((const GArray *) markers, AnimMarker, index);
  xmlNode *node = anim_xml_add (parent, "marker");

  native_write_time (node, "time", marker->time);
  anim_xml_set_text (node, "name", marker->name);
}

void
native_write_markers (const NativeWriter *writer, xmlNode *node, AnimDoc *doc)
{
  writer->write_list (writer, node,
                      &(NativeList){ doc->markers, (int) doc->markers->len, identify_marker, write_marker });
}

static guint64
identify_swatch (gconstpointer palette, int index)
{
  return anim_key_mix ((guintptr) palette, (guint64) index);
}

static void
write_swatch (const NativeWriter *writer, xmlNode *parent, gconstpointer palette, int index)
{
  const AnimSwatch *swatch = anim_palette_get ((GArray *) palette, (guint) index);
  xmlNode *node = anim_xml_add (parent, "swatch");
  g_autofree char *colour = anim_rgb_to_string (swatch->rgb);

  anim_xml_set_text (node, "colour", colour);
  anim_xml_set_text (node, "name", swatch->name);
}

static guint64
identify_drawing (gconstpointer sheet, int index)
{
  AnimDrawing *drawing = ((AnimSheet *) sheet)->drawings->pdata[index];

  return anim_key_mix ((guintptr) drawing, (guint64) anim_sheet_is_pinned (sheet, drawing->id));
}

static void
write_drawing (const NativeWriter *writer, xmlNode *parent, gconstpointer sheet, int index)
{
  AnimDrawing *drawing = ((AnimSheet *) sheet)->drawings->pdata[index];
  xmlNode *element = anim_xml_add (parent, "drawing");

  anim_xml_set_number (element, "id", drawing->id);
  anim_xml_set_text (element, "name", drawing->name);
  anim_xml_set_number (element, "x", drawing->x);
  anim_xml_set_number (element, "y", drawing->y);
  set_pixel (element, "default-pixel", anim_surface_get_default_pixel (drawing->surface));
  writer->write_surface (writer, element, drawing->surface);
  if (drawing->content)
    native_find_content (drawing->content->type)
        ->write (writer, anim_xml_add (element, drawing->content->type->name), drawing->content);
  if (anim_sheet_is_pinned (sheet, drawing->id))
    anim_xml_set_number (element, "pinned", TRUE);
}

static guint64
identify_sheet_key (gconstpointer sheet, int index)
{
  return XXH3_64bits (anim_sheet_get_key (sheet, index), sizeof (AnimKey));
}

static void
write_sheet_key (const NativeWriter *writer, xmlNode *parent, gconstpointer sheet, int index)
{
  const AnimKey *key = anim_sheet_get_key (sheet, index);
  xmlNode *element = native_write_key (parent, &key->head);

  if (key->drawing != ANIM_NO_ID)
    anim_xml_set_number (element, "drawing", key->drawing);
}

static void
write_sheet (const NativeWriter *writer, xmlNode *node, AnimSheet *sheet)
{
  anim_xml_set_number (node, "animated", sheet->animated);
  writer->write_list (writer, node,
                      &(NativeList){ sheet, (int) sheet->drawings->len, identify_drawing, write_drawing });
  writer->write_list (
      writer, node, &(NativeList){ sheet, anim_sheet_count_keys (sheet), identify_sheet_key, write_sheet_key });
}

guint64
native_identify_child (gconstpointer layer, int index)
{
  return (guintptr) anim_layer_get_child (layer, index);
}

static void write_children (const NativeWriter *writer, xmlNode *parent, AnimLayer *group);

static void
write_layer (const NativeWriter *writer, xmlNode *parent, gconstpointer group, int index)
{
  AnimLayer *layer = anim_layer_get_child (group, index);
  xmlNode *node = anim_xml_add (parent, "layer");

  anim_xml_set_text (node, "kind", layer->kind->name);
  anim_xml_set_number (node, "id", layer->id);
  anim_xml_set_text (node, "name", layer->name);
  if (!anim_way_holds (&layer->usual_way))
    native_write_way (anim_xml_add (node, "fade"), &layer->usual_way);
  native_write_params (writer, node, layer);
  if (layer->link)
    native_link.write (writer, anim_xml_add (node, native_link.type->name), layer->link);
  if (layer->data)
    native_find_content (layer->data->type)
        ->write (writer, anim_xml_add (node, layer->data->type->name), layer->data);
  if (layer->sheet)
    write_sheet (writer, anim_xml_add (node, "sheet"), layer->sheet);
  write_children (writer, node, layer);
}

static void
write_children (const NativeWriter *writer, xmlNode *parent, AnimLayer *group)
{
  writer->write_list (
      writer, parent,
      &(NativeList){ group, anim_layer_count_children (group), native_identify_child, write_layer });
}

xmlDoc *
native_write_document (const NativeWriter *writer, AnimDoc *doc, AnimCursor cursor)
{
  xmlDoc *xml = anim_xml_new ("pegbar");
  g_autofree char *profile =
      doc->profile ? writer->add_entry (writer, NATIVE_PROFILE, anim_profile_get_icc (doc->profile)) : NULL;
  xmlNode *root = xmlDocGetRootElement (xml);

  anim_xml_set_number (root, "version", NATIVE_VERSION);
  anim_xml_set_number (root, "width", doc->width);
  anim_xml_set_number (root, "height", doc->height);
  native_write_time (root, "rate", (AnimTime){ doc->rate.num, doc->rate.den });
  native_write_time (root, "start", doc->start);
  native_write_time (root, "end", doc->end);
  set_pixel (root, "background", doc->background);
  if (profile)
    anim_xml_set_text (root, "profile", profile);
  if (doc->deep)
    anim_xml_set_number (root, "deep", TRUE);
  anim_xml_set_number (root, "last-id", doc->last_id);
  anim_xml_set_number (root, "current-frame", cursor.frame);
  anim_xml_set_number (root, "current-layer", cursor.layer);
  if (doc->first_number != 0)
    anim_xml_set_number (root, "first-number", doc->first_number);
  native_write_markers (writer, root, doc);
  writer->write_list (writer, root,
                      &(NativeList){ doc->palette, (int) doc->palette->len, identify_swatch, write_swatch });
  if (doc->export)
    native_write_export (writer, anim_xml_add (root, "export"), doc->export);
  write_children (writer, root, doc->root);
  return xml;
}
