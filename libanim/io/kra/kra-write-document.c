/* Writes a Krita document's own settings, and the zip. */
#include "base/parallel.h"
#include "base/text.h"
#include "doc/file-layer.h"
#include "doc/track.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-writer.h"
#include "io/thumbnail.h"
#include "media/png-encoder.h"
#include "render/raster.h"

#include <glib/gi18n-lib.h>
#include <lcms2.h>

/* Other programs show the merged picture, but Krita needs none, so a canvas past this goes without. */
#define MAX_MERGED_PIXELS ((gint64) 8192 * 8192)

static void
add_entry (KraWriter *writer, const char *name, GBytes *bytes, gboolean deflate)
{
  if (bytes)
    anim_zip_writer_add (writer->zip, name, bytes, deflate);
  g_bytes_unref (bytes);
}

static void
describe_profile (KraWriter *writer)
{
  GBytes *own = anim_profile_get_icc (writer->doc->profile);
  cmsHPROFILE profile =
      own ? cmsOpenProfileFromMem (g_bytes_get_data (own, NULL), (guint32) g_bytes_get_size (own))
          : cmsCreate_sRGBProfile ();
  cmsUInt32Number size = 0;
  char name[256] = "";

  cmsGetProfileInfoASCII (profile, cmsInfoDescription, cmsNoLanguage, cmsNoCountry, name, sizeof name);
  writer->profile_name = g_utf8_make_valid (name, -1);
  g_strcanon (writer->profile_name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS " ._-+()/,:", '?');
  if (own)
    writer->icc = g_bytes_ref (own);
  else if (cmsSaveProfileToMem (profile, NULL, &size))
    {
      gpointer data = g_malloc (size);

      cmsSaveProfileToMem (profile, data, &size);
      writer->icc = g_bytes_new_take (data, size);
    }
  cmsCloseProfile (profile);
}

static void
write_timing (KraWriter *writer, xmlNode *image, int current_frame)
{
  AnimDoc *doc = writer->doc;
  xmlNode *animation = anim_xml_add (image, "animation");
  xmlNode *range = anim_xml_add (animation, "range");
  int fps = (int) MAX (lround ((double) doc->rate.num / doc->rate.den), 1);
  g_autofree char *rate = anim_rate_to_string (doc->rate);

  anim_xml_set_text (range, "type", "timerange");
  anim_xml_set_number (range, "from", anim_doc_get_first_frame (doc));
  anim_xml_set_number (range, "to", anim_doc_get_last_frame (doc));
  kra_add_value (animation, "framerate", fps);
  kra_add_value (animation, "currentTime", current_frame);

  xmlNode *export = anim_xml_add (animation, "export-settings"); /* Krita logs the lack of these */

  anim_xml_set_text (kra_add_value (export, "sequenceFilePath", 0), "value", "");
  anim_xml_set_text (kra_add_value (export, "sequenceBaseName", 0), "value", "");
  kra_add_value (export, "sequenceInitialFrameNumber", -1);
  if (doc->rate.den != 1)
    kra_note (writer,
              _ ("The frames are the same, but play at %d a second and not %s: Krita’s rates are whole"), fps,
              rate);
}

static gboolean
has_named_drawings (AnimDoc *doc)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimSheet *sheet = ((AnimLayer *) layers->pdata[i])->sheet;

      for (guint d = 0; sheet && d < sheet->drawings->len; d++)
        {
          const char *name = ((AnimDrawing *) sheet->drawings->pdata[d])->name;

          if (name[strspn (name, G_CSET_DIGITS)] != '\0' && !anim_drawing_get_link (sheet->drawings->pdata[d]))
            return TRUE;
        }
    }
  return FALSE;
}

static void
note_what_is_left_out (KraWriter *writer)
{
  if (writer->doc->markers->len > 0)
    kra_note (writer, "%s", _ ("The markers are left out"));
  if (writer->doc->palette->len > 0)
    kra_note (writer, "%s", _ ("The palette is left out"));
  if (has_named_drawings (writer->doc))
    kra_note (writer, "%s", _ ("The names of the drawings are left out"));
  if (writer->doc->first_number != 0)
    kra_note (writer, _ ("Frames are numbered from 0, and not from %d"), writer->doc->first_number);
}

static GBytes *
main_xml_new (KraWriter *writer, int current_frame)
{
  AnimDoc *doc = writer->doc;
  g_autoptr (xmlDoc) xml = kra_xml_new ("DOC");
  xmlNode *root = xmlDocGetRootElement (xml);
  KraNode image = { anim_xml_add (root, "IMAGE") };

  anim_xml_set_text (root, "syntaxVersion", "2.0");
  anim_xml_set_text (root, "kritaVersion", "5.1.5");
  anim_xml_set_text (root, "editor", "Pegbar");
  anim_xml_set_text (image.xml, "name", KRA_IMAGE_NAME);
  anim_xml_set_text (image.xml, "mime", "application/x-kra");
  anim_xml_set_text (image.xml, "colorspacename", kra_get_space_name (writer));
  anim_xml_set_text (image.xml, "profile", writer->profile_name);
  anim_xml_set_number (image.xml, "width", doc->width);
  anim_xml_set_number (image.xml, "height", doc->height);
  anim_xml_set_number (image.xml, "x-res", KRA_PIXELS_PER_INCH);
  anim_xml_set_number (image.xml, "y-res", KRA_PIXELS_PER_INCH);
  anim_xml_add (image.xml, "layers"); /* anywhere but first, Krita would miss them */

  gboolean baked = kra_write_children (writer, &image, doc->root, doc->background);
  g_autoptr (GBytes) pixel = kra_pack_pixel (writer, baked ? ANIM_TRANSPARENT : doc->background);
  g_autofree char *colour = g_base64_encode (g_bytes_get_data (pixel, NULL), g_bytes_get_size (pixel));

  anim_xml_set_text (anim_xml_add (image.xml, "ProjectionBackgroundColor"), "ColorData", colour);
  write_timing (writer, image.xml, current_frame);
  kra_write_sounds (writer, image.xml);
  return anim_xml_dump (xml);
}

static GBytes *
info_xml_new (const char *path)
{
  g_autoptr (xmlDoc) xml = kra_xml_new ("document-info");
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *title = anim_text_make_name (name);

  xmlNewTextChild (anim_xml_add (xmlDocGetRootElement (xml), "about"), NULL, BAD_CAST "title", BAD_CAST title);
  return anim_xml_dump (xml);
}

static GBytes *
merged_picture_new (AnimDoc *doc, int frame, GError **error)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);
  g_autoptr (AnimRaster) raster = anim_raster_new (doc, doc->width, doc->height, 0);
  g_autoptr (AnimPngEncoder) encoder =
      anim_png_encoder_new (doc->width, doc->height, anim_profile_get_icc (doc->profile));

  if (!anim_raster_draw (raster, plan, anim_parallel_threads (0), error))
    return NULL;

  const GByteArray *png =
      anim_png_encoder_encode (encoder, anim_raster_get_pixels (raster), anim_raster_get_band_keys (raster));

  return g_bytes_new (png->data, png->len);
}

static void
clear_zip (KraWriter *writer)
{
  g_clear_pointer (&writer->zip, anim_zip_writer_free);
  g_clear_pointer (&writer->nodes, g_ptr_array_unref);
  g_clear_pointer (&writer->written, g_hash_table_unref);
  g_clear_pointer (&writer->streams, g_hash_table_unref);
}

static void
start_zip (KraWriter *writer, int frame)
{
  static const char mime_type[] = KRA_MIME_TYPE;

  clear_zip (writer);
  writer->zip = anim_zip_writer_new ();
  writer->nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) kra_node_free);
  writer->written = g_hash_table_new (NULL, NULL);
  writer->streams = kra_streams_new ();
  add_entry (writer, "mimetype", g_bytes_new_static (mime_type, strlen (mime_type)), FALSE);
  add_entry (writer, "maindoc.xml", main_xml_new (writer, frame), TRUE);
}

/* Which layers end up hidden is known only once all have been written. */
static gboolean
needs_second_attempt (const KraWriter *writer)
{
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (writer->doc->root);

  for (guint i = 0; i < layers->len; i++)
    if (kra_clone_is_cut_from_source (writer, layers->pdata[i]))
      return TRUE;
  return FALSE;
}

static void
fill_zip (KraWriter *writer, int frame)
{
  AnimDoc *doc = writer->doc;

  start_zip (writer, frame);
  if (needs_second_attempt (writer))
    start_zip (writer, frame);
  add_entry (writer, "documentinfo.xml", info_xml_new (writer->path), TRUE);
  add_entry (writer, KRA_IMAGE_NAME "/annotations/icc", g_bytes_ref (writer->icc), TRUE);
  for (guint i = 0; i < writer->nodes->len; i++)
    {
      KraNode *node = writer->nodes->pdata[i];

      if (node->keys)
        kra_add_xml_entry (writer, node, ".keyframes.xml", node->keys);
    }
  kra_pack_streams (writer);
  if (!writer->error)
    add_entry (writer, "preview.png", anim_thumbnail_new (doc, frame, &writer->error), FALSE);
  if (!writer->error && (gint64) doc->width * doc->height <= MAX_MERGED_PIXELS)
    add_entry (writer, "mergedimage.png", merged_picture_new (doc, frame, &writer->error), FALSE);
}

gboolean
kra_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
           GError **error)
{
  g_autoptr (GHashTable) noted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) buried = g_hash_table_new (NULL, NULL);
  int last_key = MIN (anim_doc_get_last_key_frame (doc), ANIM_MAX_FRAME);
  KraWriter writer = { .doc = doc,
                       .original = doc,
                       .path = path,
                       .progress = progress,
                       .notes = notes,
                       .noted = noted,
                       .n_frames = MAX (anim_doc_get_last_frame (doc), last_key) + 1,
                       .buried = buried,
                       .current = cursor.layer };
  g_autoptr (AnimDoc) filmed = kra_remove_cameras (&writer);
  g_autoptr (AnimDocDraft) scratch = anim_doc_draft_new_from (filmed);

  writer.doc = filmed;
  writer.scratch = scratch;
  describe_profile (&writer);
  fill_zip (&writer, cursor.frame);
  note_what_is_left_out (&writer);

  gboolean done = !writer.error && anim_zip_writer_save (writer.zip, path, ANIM_BACKED_UP, &writer.error);

  clear_zip (&writer);
  g_bytes_unref (writer.icc);
  g_free (writer.profile_name);
  if (!done)
    g_propagate_error (error, writer.error);
  return done;
}
