/* Krita's palettes: a zip of colorset.xml, which has the swatches, and of the profiles that they are in. */
#include "base/error.h"
#include "io/palette/colour-converter.h"
#include "io/palette/palette-reader.h"
#include "io/xml.h"

#include <glib/gi18n-lib.h>

#define SWATCHES "colorset.xml"
#define PROFILES "profiles.xml"

/* How far outside 0 to 1 a channel may lie by the rounding of profiles alone. */
#define GAMUT_SLACK 0.02

typedef struct
{
  const char *element;
  AnimColourModel model;
  const char *channels[4];
} Model;

static const Model models[] = {
  { "sRGB", ANIM_MODEL_RGB, { "r", "g", "b" } }, { "RGB", ANIM_MODEL_RGB, { "r", "g", "b" } },
  { "Gray", ANIM_MODEL_GREY, { "g" } },          { "CMYK", ANIM_MODEL_CMYK, { "c", "m", "y", "k" } },
  { "Lab", ANIM_MODEL_LAB, { "L", "a", "b" } },  { "XYZ", ANIM_MODEL_XYZ, { "x", "y", "z" } },
};

typedef struct
{
  PaletteReader *reader;
  AnimZip *zip;
  const xmlNode *profiles; /* may be NULL */
  GHashTable *converters;  /* a model and a profile's name to their AnimColourConverter */
  gboolean is_first_version;
} Kpl;

typedef struct
{
  const xmlNode *node;
  int row, column;
} Entry;

static GBytes *
read_profile (const Kpl *kpl, const char *name)
{
  for (const xmlNode *node = anim_xml_child (kpl->profiles, "Profile"); node; node = anim_xml_next (node))
    if (g_str_equal (anim_xml_text (node, "name", ""), name))
      return anim_zip_read (kpl->zip, anim_xml_text (node, "filename", ""), ANIM_MAX_PALETTE_BYTES, NULL);
  return NULL;
}

/* Krita's own profiles say in their names what curve they have. */
static AnimColourConverter *
guess_converter (const Kpl *kpl, const Model *model, const char *space)
{
  gboolean linear = strstr (space, "-g10.") != NULL;
  gboolean known = (g_str_has_prefix (space, "sRGB") || g_str_has_prefix (space, "Gray"))
                   && (linear || strstr (space, "srgbtrc") || strstr (space, "built-in"));

  if (model->model == ANIM_MODEL_CMYK)
    palette_warn (kpl->reader,
                  _ ("The CMYK profile “%s” is missing or unusable, so its colours are only roughly right"),
                  space);
  else if (*space && !known)
    palette_warn (kpl->reader, _ ("The profile “%s” is missing or unusable, so its colours were taken as sRGB"),
                  space);
  return anim_colour_converter_new_plain (model->model, linear);
}

static AnimColourConverter *
get_converter (const Kpl *kpl, const Model *model, const xmlNode *colour)
{
  gboolean has_space = model != models && model->model != ANIM_MODEL_LAB && model->model != ANIM_MODEL_XYZ;
  const char *space = has_space ? anim_xml_text (colour, "space", "") : "";
  g_autofree char *key = g_strconcat (model->element, " ", space, NULL);
  AnimColourConverter *converter = g_hash_table_lookup (kpl->converters, key);

  if (converter)
    return converter;

  g_autoptr (GBytes) icc = *space ? read_profile (kpl, space) : NULL;

  converter = icc ? anim_colour_converter_new (model->model, icc) : NULL;
  converter = converter ? converter : guess_converter (kpl, model, space);
  g_hash_table_insert (kpl->converters, g_steal_pointer (&key), converter);
  return converter;
}

/* Krita 4 wrote each of Lab's channels from 0 to 1, and whole-number XYZ is a share of ICC's range of 0 to 2.
 */
static void
rescale (const Kpl *kpl, const xmlNode *entry, AnimColourModel model, double *v)
{
  double highest = fmax (fmax (v[0], v[1]), fmax (v[2], v[3]));

  if (model == ANIM_MODEL_LAB && kpl->is_first_version && highest <= 1 && fmin (v[1], v[2]) > 0)
    {
      v[0] *= 100;
      v[1] = v[1] * 255 - 128;
      v[2] = v[2] * 255 - 128;
    }
  for (int c = 0; c < 4; c++)
    if (model == ANIM_MODEL_XYZ && anim_xml_text (entry, "bitdepth", "F32")[0] == 'U')
      v[c] *= 65535.0 / 32768;
    else if (model == ANIM_MODEL_CMYK && highest > 1)
      v[c] /= 100;
}

static gboolean
read_colour (const Kpl *kpl, const xmlNode *entry, AnimColour *out_colour, GError **error)
{
  const Model *model = models;
  double values[4] = { 0 };

  while (model < models + G_N_ELEMENTS (models) && !anim_xml_child (entry, model->element))
    model++;
  if (model == models + G_N_ELEMENTS (models))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("it has no RGB, grey, CMYK, Lab or XYZ colour"));

  const xmlNode *colour = anim_xml_child (entry, model->element);

  for (int c = 0; c < 4 && model->channels[c]; c++)
    if (anim_xml_text (colour, model->channels[c], NULL))
      values[c] = anim_xml_number (colour, model->channels[c], 0, error);
    else
      anim_xml_reject (colour, model->channels[c], error);
  if (*error)
    return FALSE;
  rescale (kpl, entry, model->model, values);
  *out_colour = anim_colour_converter_apply (get_converter (kpl, model, colour), values);
  return TRUE;
}

static void
read_entry (const Kpl *kpl, const xmlNode *entry, const char *group)
{
  const char *own = anim_xml_text (entry, *anim_xml_text (entry, "name", "") ? "name" : "id", "");
  g_autofree char *name = g_strconcat (group, *group && *own ? " / " : "", own, NULL);
  const char *shown = *name ? name : _ ("Unnamed");
  g_autoptr (GError) error = NULL;
  AnimColour colour = { 0 };

  if (!read_colour (kpl, entry, &colour, &error))
    {
      palette_warn (kpl->reader, _ ("“%s”, on line %ld of %s, was left out: %s"), shown, xmlGetLineNo (entry),
                    SWATCHES, error->message);
      return;
    }
  if (fmin (fmin (colour.r, colour.g), colour.b) < -GAMUT_SLACK
      || fmax (fmax (colour.r, colour.g), colour.b) > 1 + GAMUT_SLACK)
    palette_warn (kpl->reader, _ ("“%s”, on line %ld of %s, lies outside sRGB and was clipped to it"), shown,
                  xmlGetLineNo (entry), SWATCHES);
  palette_add (kpl->reader, anim_rgb_from_colour (colour), name);
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* Row by row. Entries with no usable position come last, in the file's order. */
static void
read_group (const Kpl *kpl, const xmlNode *group, const char *name)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autoptr (GError) ignored = NULL;

  for (const xmlNode *node = anim_xml_child (group, "ColorSetEntry"); node; node = anim_xml_next (node))
    {
      const xmlNode *position = anim_xml_child (node, "Position");
      Entry entry = { node, anim_xml_int (position, "row", G_MAXINT, 0, G_MAXINT, &ignored),
                      anim_xml_int (position, "column", 0, 0, G_MAXINT, &ignored) };

      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++)
    read_entry (kpl, g_array_index (entries, Entry, i).node, name);
  if (*name && entries->len > 0)
    palette_warn (kpl->reader, _ ("The group “%s” became part of its swatches’ names"), name);
}

gboolean
palette_read_kpl (PaletteReader *reader, GBytes *bytes, GError **error)
{
  g_autoptr (AnimZip) zip = anim_zip_open_bytes (bytes, error);

  if (zip && !anim_zip_has (zip, SWATCHES))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is not a Krita palette: it has no “%s”"),
                      SWATCHES);

  g_autoptr (xmlDoc) swatches = zip ? anim_xml_read (zip, SWATCHES, error) : NULL;

  if (!swatches)
    return FALSE;

  /* Krita leaves it empty when there is nothing to list. A profile that is wanted is reported then. */
  g_autoptr (xmlDoc) profiles = anim_xml_read (zip, PROFILES, NULL);
  g_autoptr (GHashTable) converters =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) anim_colour_converter_free);
  const xmlNode *root = xmlDocGetRootElement (swatches);
  Kpl kpl = { reader, zip, profiles ? xmlDocGetRootElement (profiles) : NULL, converters,
              anim_xml_text (root, "version", "1")[0] == '1' };

  read_group (&kpl, root, "");
  for (const xmlNode *group = anim_xml_child (root, "Group"); group; group = anim_xml_next (group))
    read_group (&kpl, group, anim_xml_text (group, "name", ""));
  return TRUE;
}
