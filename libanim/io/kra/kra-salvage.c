/* Krita names a layer's pixels "layerN", its other drawings "layerN.fM" and its keys "layerN.keyframes.xml", so
 * these can be found again when the XML that lists them is lost. */
#include "io/kra/kra-reader.h"

#include <glib/gi18n-lib.h>

#define PNG_HEAD 24

/* What follows prefix in an entry's name, if that is a number and nothing else; otherwise -1. */
static gint64
number_after (const char *name, const char *prefix)
{
  guint64 number = 0;

  return g_str_has_prefix (name, prefix)
                 && g_ascii_string_to_unsigned (name + strlen (prefix), 10, 0, G_MAXINT, &number, NULL)
             ? (gint64) number
             : -1;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static GArray *
list_numbers (AnimZip *zip, const char *prefix)
{
  GPtrArray *names = anim_zip_get_names (zip);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < names->len; i++)
    {
      gint64 number = number_after (names->pdata[i], prefix);

      if (number >= 0)
        g_array_append_val (numbers, number);
    }
  g_array_sort (numbers, compare_numbers);
  return numbers;
}

/* Every entry's name without the digits at its end. */
static GHashTable *
list_numbered_stems (AnimZip *zip)
{
  GPtrArray *names = anim_zip_get_names (zip);
  GHashTable *stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      gsize length = strlen (name);

      while (length > 0 && g_ascii_isdigit (name[length - 1]))
        length--;
      g_hash_table_add (stems, g_strndup (name, length));
    }
  return stems;
}

static xmlNode *
get_or_add_root (xmlDoc **inout_xml, const char *name)
{
  if (!*inout_xml)
    *inout_xml = anim_xml_new (name);
  return xmlDocGetRootElement (*inout_xml);
}

static xmlNode *
get_or_add (xmlNode *parent, const char *name)
{
  xmlNode *child = anim_xml_child (parent, name);

  return child ? child : anim_xml_add (parent, name);
}

/* Those whose pixels will be read. */
static void
list_paint_layers (const xmlNode *list, GHashTable *files)
{
  for (const xmlNode *layer = anim_xml_child (list, "layer"); layer; layer = anim_xml_next (layer))
    {
      const char *type = anim_xml_text (layer, "nodetype", "paintlayer");

      if (g_str_equal (type, "paintlayer") && kra_space_find (anim_xml_text (layer, "colorspacename", "RGBA")))
        g_hash_table_add (files, (gpointer) anim_xml_text (layer, "filename", ""));
      else if (g_str_equal (type, "grouplayer"))
        list_paint_layers (anim_xml_child (layer, "layers"), files);
    }
}

/* Krita numbers its layers from the top down, which is also the order that it lists them in. */
const xmlNode *
kra_list_stray_layers (xmlDoc **inout_xml, AnimZip *zip, const char *folder, AnimDamage *damage)
{
  xmlNode *root = get_or_add_root (inout_xml, "DOC");
  xmlNode *layers = get_or_add (get_or_add (root, "IMAGE"), "layers");
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *prefix = g_strconcat (folder, "/layers/layer", NULL);
  g_autoptr (GArray) numbers = list_numbers (zip, prefix);
  g_autoptr (GHashTable) animated = list_numbered_stems (zip);

  list_paint_layers (layers, listed);
  for (guint i = 0; i < MIN (numbers->len, ANIM_MAX_LAYERS); i++)
    {
      int number = (int) g_array_index (numbers, gint64, i);
      g_autofree char *file = g_strdup_printf ("layer%d", number);
      g_autofree char *keys = g_strconcat (file, ".keyframes.xml", NULL);
      g_autofree char *keys_entry = g_strconcat (folder, "/layers/", keys, NULL);
      g_autofree char *drawings = g_strconcat (folder, "/layers/", file, ".f", NULL);
      g_autofree char *name = g_strdup_printf (_ ("Rescued layer %d"), number);

      if (g_hash_table_contains (listed, file))
        continue;

      xmlNode *layer = anim_xml_add (layers, "layer");

      anim_xml_set_text (layer, "name", name);
      anim_xml_set_text (layer, "filename", file);
      if (!kra_space_find (anim_xml_text (layers->parent, "colorspacename", "RGBA")))
        anim_xml_set_text (layer, "colorspacename", "RGBA");
      if (anim_zip_has (zip, keys_entry) || g_hash_table_contains (animated, drawings))
        anim_xml_set_text (layer, "keyframes", keys);
      anim_damage_add (damage, _ ("“%s” has lost its name, its settings and its place"), name);
    }
  return root;
}

static xmlNode *
get_or_add_content (xmlNode *root)
{
  xmlNode *channel = anim_xml_child (root, "channel");

  while (channel && !g_str_equal (anim_xml_text (channel, "name", ""), "content"))
    channel = anim_xml_next (channel);
  if (!channel)
    anim_xml_set_text (channel = anim_xml_add (root, "channel"), "name", "content");
  return channel;
}

static int
find_free_frame (const xmlNode *channel)
{
  int frame = 0;

  for (const xmlNode *key = anim_xml_child (channel, "keyframe"); key; key = anim_xml_next (key))
    {
      g_autoptr (GError) error = NULL;
      int time = anim_xml_int (key, "time", 0, 0, ANIM_MAX_FRAME / 2, &error);

      frame = MAX (frame, time + 1);
    }
  return frame;
}

void
kra_list_stray_drawings (KraReader *reader, xmlDoc **inout_xml, const xmlNode *layer)
{
  xmlNode *channel = get_or_add_content (get_or_add_root (inout_xml, "keyframes"));
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  const char *file = anim_xml_text (layer, "filename", "");
  g_autofree char *prefix = kra_layer_entry (reader, file, ".f");
  g_autoptr (GArray) numbers = list_numbers (reader->zip, prefix);
  int first = find_free_frame (channel);
  int frame = first;

  for (const xmlNode *key = anim_xml_child (channel, "keyframe"); key; key = anim_xml_next (key))
    g_hash_table_add (listed, (gpointer) anim_xml_text (key, "frame", ""));
  for (guint i = 0; i <= numbers->len && frame <= ANIM_MAX_FRAME; i++)
    {
      g_autofree char *stream =
          i == 0 ? g_strdup (file)
                 : g_strdup_printf ("%s.f%d", file, (int) g_array_index (numbers, gint64, i - 1));
      g_autofree char *entry = kra_layer_entry (reader, stream, "");

      if (g_hash_table_contains (listed, stream) || !anim_zip_has (reader->zip, entry))
        continue;

      xmlNode *key = anim_xml_add (channel, "keyframe");

      anim_xml_set_number (key, "time", frame++);
      anim_xml_set_text (key, "frame", stream);
    }
  if (frame > first)
    anim_damage_add (
        reader->damage,
        _ ("The layer “%s” has lost its timing from frame %d on, where its drawings follow one another"),
        anim_xml_text (layer, "name", ""), first);
}

void
kra_guess_size (AnimZip *zip, double *out_width, double *out_height)
{
  g_autoptr (GBytes) bytes = anim_zip_read_remains (zip, "mergedimage.png", ANIM_MAX_XML_BYTES);
  const guint8 *head = g_bytes_get_size (bytes) >= PNG_HEAD ? g_bytes_get_data (bytes, NULL) : NULL;
  int width = head ? head[18] << 8 | head[19] : 0;
  int height = head ? head[22] << 8 | head[23] : 0;
  gboolean is_known = anim_doc_check_size (width, height, NULL);

  *out_width = is_known ? width : 1920;
  *out_height = is_known ? height : 1080;
}
