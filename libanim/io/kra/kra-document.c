/* Reads a Krita document's own settings. */
#include "base/error.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-reader.h"
#include "io/kra/kra-writer.h"
#include "io/xml-salvage.h"

#include <glib/gi18n-lib.h>

/* Krita's own, for a file that gives none. */
#define DEFAULT_FPS 24
#define DEFAULT_LAST_FRAME 100
#define DEFAULT_PIXELS_PER_INCH 100

static gboolean
recognise (const AnimInput *input)
{
  GPtrArray *names = input->zip ? anim_zip_get_names (input->zip) : NULL;

  for (guint i = 0; names && i < names->len; i++)
    if (g_str_equal (names->pdata[i], "maindoc.xml") || g_str_has_suffix (names->pdata[i], ".defaultpixel"))
      return TRUE;
  return names && anim_zip_has_mime_type (input->zip, KRA_MIME_TYPE);
}

/* The folder is named after the image, but in whatever encoding the author's system used, so it is looked for.
 */
static char *
find_folder (AnimZip *zip, const char *image_name)
{
  static const char *const inside[] = { "/layers/", "/annotations/", "/animation/" };
  g_autofree char *expected = g_strconcat (image_name, "/layers/", NULL);
  GPtrArray *names = anim_zip_get_names (zip);
  char *found = NULL;

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];

      if (g_str_has_prefix (name, expected))
        {
          g_free (found);
          return g_strdup (image_name);
        }
      for (gsize k = 0; !found && k < G_N_ELEMENTS (inside); k++)
        if (strstr (name, inside[k]) && !g_str_has_prefix (name, "__MACOSX/"))
          found = g_strndup (name, (gsize) (strstr (name, inside[k]) - name));
    }
  return found ? found : g_strdup (image_name);
}

static void
read_timing (KraReader *reader, const xmlNode *image, GError **error)
{
  g_autofree char *name = g_strconcat (reader->folder, "/animation/index.xml", NULL);
  g_autoptr (xmlDoc) index =
      anim_zip_has (reader->zip, name) ? anim_xml_salvage (reader->zip, name, reader->damage, error) : NULL;
  const xmlNode *timing = index ? xmlDocGetRootElement (index) : anim_xml_child (image, "animation");
  const xmlNode *range = anim_xml_child (timing, "range");

  if (!timing && anim_damage_count (reader->damage) > 0)
    anim_damage_add (reader->damage, _ ("The frame rate or the playback range is a guess"));

  int first = anim_xml_int (range, "from", 0, 0, ANIM_MAX_FRAME, error);
  int last = anim_xml_int (range, "to", DEFAULT_LAST_FRAME, -1, ANIM_MAX_FRAME, error);
  int current = anim_xml_int (anim_xml_child (timing, "currentTime"), "value", 0, G_MININT, G_MAXINT, error);

  reader->doc->rate.num =
      anim_xml_int (anim_xml_child (timing, "framerate"), "value", DEFAULT_FPS, 1, ANIM_MAX_FPS, error);
  anim_doc_draft_set_range (reader->doc, first, MAX (first, last));
  reader->opened->cursor.frame = CLAMP (current, 0, ANIM_MAX_FRAME);
}

static void
read_profile (KraReader *reader, GError **error)
{
  g_autofree char *name = g_strconcat (reader->folder, "/annotations/icc", NULL);
  g_autoptr (GBytes) icc =
      anim_zip_has (reader->zip, name) ? anim_zip_read (reader->zip, name, ANIM_MAX_XML_BYTES, error) : NULL;

  if (icc && !anim_profile_read (icc, &reader->doc->profile, NULL))
    anim_opened_warn (reader->opened, _ ("The image’s colour profile cannot be used, so sRGB is assumed"));
}

static void
read_background (KraReader *reader, const xmlNode *image, GError **error)
{
  const KraSpace *space = kra_space_find (reader->space_name);
  gsize size = 0;
  g_autofree guint8 *stored = g_base64_decode (
      anim_xml_text (anim_xml_child (image, "ProjectionBackgroundColor"), "ColorData", ""), &size);
  gboolean any = FALSE;

  for (gsize i = 0; i < size; i++)
    any |= stored[i] != 0;
  if (!space || !any)
    return;

  g_autoptr (KraPixels) pixels = kra_pixels_new (space, NULL, reader->file_name, "", NULL);

  if (!kra_pixels_convert_one (pixels, stored, size, &reader->doc->background, NULL))
    anim_opened_warn (reader->opened,
                      _ ("The background colour cannot be read, so the background is transparent"));
}

static void
read_layers (KraReader *reader, const xmlNode *image, GError **error)
{
  AnimLayerDraft *root = anim_layer_draft_new_from (reader->doc->root);

  kra_read_children (reader, image, root, 0, error);
  anim_doc_draft_take_layer (reader->doc, anim_layer_draft_freeze (root));
}

static void
read_colours (KraReader *reader, const xmlNode *image, GError **error)
{
  reader->space_name = anim_xml_text (image, "colorspacename", "RGBA");
  reader->doc->deep =
      kra_space_find (reader->space_name) && kra_space_find (reader->space_name)->depth != KRA_U8;
  read_profile (reader, error);
}

static void
read_resolution (KraReader *reader, const xmlNode *image, GError **error)
{
  reader->pixels_per_inch = anim_xml_number (image, "x-res", DEFAULT_PIXELS_PER_INCH, error);
}

static void
read_image (KraReader *reader, const xmlNode *image, GError **error)
{
  static const struct
  {
    void (*read) (KraReader *, const xmlNode *, GError **);
    const char *loss;
  } parts[] = {
    { read_resolution, N_ ("The resolution is a guess") },
    { read_colours, N_ ("The colour profile is lost, so sRGB is assumed") },
    { read_timing, N_ ("The frame rate or the playback range is a guess") },
    { read_background, N_ ("The background colour is lost") },
    { read_layers, N_ ("Some layers are left out") },
    { kra_read_palettes, N_ ("A palette is left out") },
    { kra_read_sounds, N_ ("A sound is left out") },
  };
  double width = anim_xml_number (image, "width", 0, error);
  double height = anim_xml_number (image, "height", 0, error);

  if (!*error && width == 0 && anim_damage_count (reader->damage) > 0)
    anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file no longer gives it"));
  if (!*error)
    anim_doc_check_size ((gint64) width, (gint64) height, error);
  if (anim_damage_absorb (reader->damage, error, _ ("The shot’s size is a guess")))
    kra_guess_size (reader->zip, &width, &height);
  if (*error)
    return;
  reader->doc = anim_doc_draft_new ((int) width, (int) height, (AnimRate){ DEFAULT_FPS, 1 });
  for (gsize i = 0; !*error && i < G_N_ELEMENTS (parts); i++)
    {
      parts[i].read (reader, image, error);
      anim_damage_absorb (reader->damage, error, "%s", _ (parts[i].loss));
    }
}

static gboolean
read_kra (const AnimInput *input, AnimOpened *opened, GError **error)
{
  AnimDamage *damage = input->options->damage;
  guint earlier = anim_damage_count (damage);
  GError *failure = NULL;
  g_autoptr (xmlDoc) xml = anim_xml_salvage (input->zip, "maindoc.xml", damage, &failure);
  const xmlNode *root = xml ? xmlDocGetRootElement (xml) : NULL;
  g_autofree char *folder =
      find_folder (input->zip, anim_xml_text (anim_xml_child (root, "IMAGE"), "name", ""));

  if (failure)
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  if (anim_damage_count (damage) > earlier)
    root = kra_list_stray_layers (&xml, input->zip, folder, damage);
  if (!anim_xml_child (root, "IMAGE"))
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The Krita document holds no image"));

  KraReader reader = {
    .zip = input->zip,
    .file_name = g_filename_display_name (input->path),
    .krita_major = (int) g_ascii_strtoull (anim_xml_text (root, "kritaVersion", "5"), NULL, 10),
    .path = input->path,
    .folder = folder,
    .damage = damage,
    .opened = opened,
    .ids = g_hash_table_new (NULL, NULL),
    .conversions = g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref,
                                          (GDestroyNotify) anim_conversion_unref),
  };

  read_image (&reader, anim_xml_child (root, "IMAGE"), &failure);
  opened->doc = reader.doc ? anim_doc_draft_freeze (reader.doc) : NULL;
  g_hash_table_unref (reader.conversions);
  g_hash_table_unref (reader.ids);
  g_clear_pointer (&reader.sources, g_hash_table_unref);
  g_free (reader.file_name);
  if (!failure && opened->doc && anim_damage_count (damage) > 0
      && anim_layer_count_children (opened->doc->root) == 0)
    anim_fail (&failure, ANIM_ERROR_DAMAGED, _ ("The file is so damaged that no layer can be read"));
  if (failure)
    g_propagate_error (error, failure);
  return failure == NULL;
}

const AnimFormat anim_format_kra = { "kra",    N_ ("Krita document"), "kra", recognise,
                                     read_kra, .translate = kra_write };
