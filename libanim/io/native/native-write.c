/* Saves a document. */
#include "base/error.h"
#include "doc/edit-layers.h"
#include "doc/palette.h"
#include "io/native/native.h"
#include "io/thumbnail.h"
#include "io/xml.h"

#include <glib/gi18n-lib.h>

void
native_write_time (xmlNode *node, const char *attribute, AnimTime time)
{
  g_autofree char *text = anim_time_to_string (time);

  anim_xml_set_text (node, attribute, text);
}

void
native_write_entry (const NativeWriter *writer, xmlNode *node, const char *attribute, GBytes *bytes)
{
  g_autofree char *checksum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
  g_autofree char *entry = g_strconcat ("sources/", checksum, NULL);

  anim_xml_set_text (node, attribute, entry);
  if (g_hash_table_add (writer->entries, g_strdup (entry)))
    anim_zip_writer_add (writer->zip, entry, bytes, TRUE);
}

static void
set_pixel (xmlNode *node, const char *attribute, AnimPixel pixel)
{
  if (pixel.a > 0)
    anim_xml_set_numbers (node, attribute, (double[]){ pixel.r, pixel.g, pixel.b, pixel.a }, 4);
}

static void
set_handles (xmlNode *node, const char *attribute, const AnimHandle *handles, int count)
{
  double numbers[2 * ANIM_MAX_COMPONENTS];
  gboolean any = FALSE;

  for (gsize c = 0; c < (gsize) count; c++)
    {
      numbers[2 * c] = handles[c].seconds;
      numbers[2 * c + 1] = handles[c].value;
      any |= handles[c].seconds != 0 || handles[c].value != 0;
    }
  if (any)
    anim_xml_set_numbers (node, attribute, numbers, 2 * count);
}

static void
write_way (xmlNode *node, const AnimWay *way)
{
  if (way->segment != ANIM_SEGMENT_DEFAULT)
    anim_xml_set_text (node, "segment", anim_segment_names[way->segment]);
  if (way->segment != ANIM_SEGMENT_EASING)
    return;
  anim_xml_set_text (node, "easing", way->easing->name);
  if (way->easing->n_arguments > 0)
    anim_xml_set_numbers (node, "argument", way->arguments, way->easing->n_arguments);
}

static xmlNode *
add_key (xmlNode *parent, const AnimKeyHead *key)
{
  xmlNode *node = anim_xml_add (parent, "key");

  native_write_time (node, "time", key->time);
  write_way (node, &key->way);
  if (key->label != 0)
    anim_xml_set_number (node, "label", key->label);
  if (key->cycle)
    anim_xml_set_text (node, "cycle", anim_cycle_names[key->cycle]);
  if (key->starts_run)
    anim_xml_set_number (node, "starts-run", TRUE);
  return node;
}

static void
set_value (xmlNode *node, const AnimParamSpec *spec, AnimValue value)
{
  if (spec->type == ANIM_PARAM_CHOICE)
    anim_xml_set_text (node, "value", spec->choice_names[(int) anim_param_spec_clamp (spec, value).v[0]]);
  else
    anim_xml_set_numbers (node, "value", value.v, spec->n_components);
}

static void
write_curve (xmlNode *node, const AnimParamSpec *spec, AnimCurve *curve)
{
  if (curve->time_tolerance > 0)
    anim_xml_set_number (node, "time-tolerance", curve->time_tolerance);
  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    {
      xmlNode *element = add_key (node, &key->head);

      set_value (element, spec, key->value);
      if (key->handles != ANIM_HANDLES_BROKEN)
        anim_xml_set_text (element, "handles", anim_handle_mode_names[key->handles]);
      set_handles (element, "in", key->in, curve->n_components);
      set_handles (element, "out", key->out, curve->n_components);
    }
}

void
native_write_param (xmlNode *parent, AnimLayer *layer, int index)
{
  const AnimParamSpec *spec = anim_kind_get_param (layer->kind, index);
  xmlNode *node = anim_xml_add (parent, "param");

  anim_xml_set_text (node, "name", spec->name);
  set_value (node, spec, layer->params[index].value);
  if (anim_param_get_keyed (&layer->params[index]))
    write_curve (node, spec, layer->params[index].curve);
}

void
native_write_params (xmlNode *node, AnimLayer *layer)
{
  for (int p = 0; p < anim_kind_count_params (layer->kind); p++)
    if (!anim_layer_param_is_initial (layer, p))
      native_write_param (node, layer, p);
}

void
native_write_markers (xmlNode *node, AnimDoc *doc)
{
  for (guint i = 0; i < doc->markers->len; i++)
    {
      xmlNode *marker = anim_xml_add (node, "marker");

      native_write_time (marker, "time", g_array_index (doc->markers, AnimMarker, i).time);
      anim_xml_set_text (marker, "name", g_array_index (doc->markers, AnimMarker, i).name);
    }
}

static void
write_sheet (xmlNode *node, AnimSheet *sheet, const NativeWriter *writer)
{
  anim_xml_set_number (node, "animated", sheet->animated);
  for (guint i = 0; i < sheet->drawings->len; i++)
    {
      AnimDrawing *drawing = sheet->drawings->pdata[i];
      const NativeRun *run = g_hash_table_lookup (writer->runs, drawing->surface);
      xmlNode *element = anim_xml_add (node, "drawing");

      anim_xml_set_number (element, "id", drawing->id);
      anim_xml_set_text (element, "name", drawing->name);
      anim_xml_set_number (element, "x", drawing->x);
      anim_xml_set_number (element, "y", drawing->y);
      set_pixel (element, "default-pixel", anim_surface_get_default_pixel (drawing->surface));
      anim_xml_set_number (element, "first-placement", run->first);
      anim_xml_set_number (element, "placements", run->count);
      if (drawing->content)
        native_find_content (drawing->content->type)
            ->write (writer, anim_xml_add (element, drawing->content->type->name), drawing->content);
      if (anim_sheet_is_pinned (sheet, drawing->id))
        anim_xml_set_number (element, "pinned", TRUE);
    }
  for (int i = 0; i < anim_sheet_count_keys (sheet); i++)
    {
      const AnimKey *key = anim_sheet_get_key (sheet, i);
      xmlNode *element = add_key (node, &key->head);

      if (key->drawing != ANIM_NO_ID)
        anim_xml_set_number (element, "drawing", key->drawing);
    }
}

static void
write_children (xmlNode *parent, AnimLayer *group, const NativeWriter *writer)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);
      xmlNode *node = anim_xml_add (parent, "layer");

      anim_xml_set_text (node, "kind", layer->kind->name);
      anim_xml_set_number (node, "id", layer->id);
      anim_xml_set_text (node, "name", layer->name);
      if (!anim_way_holds (&layer->usual_way))
        write_way (anim_xml_add (node, "fade"), &layer->usual_way);
      native_write_params (node, layer);
      if (layer->link)
        native_link.write (writer, anim_xml_add (node, native_link.type->name), layer->link);
      if (layer->data)
        native_find_content (layer->data->type)
            ->write (writer, anim_xml_add (node, layer->data->type->name), layer->data);
      if (layer->sheet)
        write_sheet (anim_xml_add (node, "sheet"), layer->sheet, writer);
      write_children (node, layer, writer);
    }
}

static GBytes *
document_xml_new (AnimDoc *doc, AnimCursor cursor, const NativeWriter *writer)
{
  g_autoptr (xmlDoc) xml = xmlNewDoc (BAD_CAST "1.0");
  xmlNode *root = xmlNewNode (NULL, BAD_CAST "pegbar");

  xmlDocSetRootElement (xml, root);
  anim_xml_set_number (root, "version", NATIVE_VERSION);
  anim_xml_set_number (root, "width", doc->width);
  anim_xml_set_number (root, "height", doc->height);
  native_write_time (root, "rate", (AnimTime){ doc->rate.num, doc->rate.den });
  native_write_time (root, "start", doc->start);
  native_write_time (root, "end", doc->end);
  set_pixel (root, "background", doc->background);
  if (doc->profile)
    anim_xml_set_text (root, "profile", NATIVE_PROFILE);
  if (doc->deep)
    anim_xml_set_number (root, "deep", TRUE);
  anim_xml_set_number (root, "last-id", doc->last_id);
  anim_xml_set_number (root, "current-frame", cursor.frame);
  anim_xml_set_number (root, "current-layer", cursor.layer);
  if (doc->first_number != 0)
    anim_xml_set_number (root, "first-number", doc->first_number);
  native_write_markers (root, doc);
  for (guint i = 0; i < doc->palette->len; i++)
    {
      xmlNode *swatch = anim_xml_add (root, "swatch");
      g_autofree char *colour = anim_rgb_to_string (anim_palette_get (doc->palette, i)->rgb);

      anim_xml_set_text (swatch, "colour", colour);
      anim_xml_set_text (swatch, "name", anim_palette_get (doc->palette, i)->name);
    }
  if (doc->export)
    native_write_export (writer, anim_xml_add (root, "export"), doc->export);
  write_children (root, doc->root, writer);
  return anim_xml_dump (xml);
}

gboolean
native_write (AnimDoc *doc, AnimCursor cursor, const char *path, AnimProgress *progress, GError **error)
{
  g_autoptr (AnimZipWriter) zip = anim_zip_writer_new ();
  g_autoptr (GBytes) mime_type = g_bytes_new_static (NATIVE_MIME_TYPE, strlen (NATIVE_MIME_TYPE));

  anim_zip_writer_add (zip, "mimetype", mime_type, FALSE);

  g_autoptr (GHashTable) runs = native_write_tiles (doc, zip, progress, error);
  g_autoptr (GBytes) thumbnail = runs ? anim_thumbnail_new (doc, cursor.frame, error) : NULL;
  g_autoptr (GHashTable) entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GBytes) document =
      thumbnail ? document_xml_new (doc, cursor, &(NativeWriter){ path, runs, zip, entries }) : NULL;

  if (!document || !anim_progress_check (progress, error))
    return FALSE;
  if (g_bytes_get_size (document) > ANIM_MAX_XML_BYTES)
    { /* it could not be opened again */
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("The shot has too many keys and drawings for one file"));
      anim_error_name_file (error, path);
      return FALSE;
    }
  anim_zip_writer_add (zip, NATIVE_DOCUMENT, document, TRUE);
  anim_zip_writer_add (zip, "thumbnail.png", thumbnail, FALSE);
  if (doc->profile)
    anim_zip_writer_add (zip, NATIVE_PROFILE, anim_profile_get_icc (doc->profile), TRUE);
  return anim_zip_writer_save (zip, path, error);
}
