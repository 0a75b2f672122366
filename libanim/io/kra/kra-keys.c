/* Reads a Krita layer's drawings, keys and curves. */
#include "base/error.h"
#include "io/kra/kra-format.h"
#include "io/kra/kra-reader.h"
#include "io/xml-salvage.h"

#include <glib/gi18n-lib.h>

#define MAX_KEY_BYTES (4 * ANIM_MAX_XML_BYTES)

typedef struct
{
  KraReader *reader;
  KraPixels *pixels;
  AnimSheetDraft *sheet;
  const char *layer_name;
} SheetReader;

/* Krita 4 could save keys before frame 0. Like Krita 5, this moves them to the first free frames. */
static GArray *
read_frames (const xmlNode *channel, GError **error)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GHashTable) taken = g_hash_table_new (g_int_hash, g_int_equal);
  int first_free = 0;

  for (const xmlNode *key = anim_xml_child (channel, "keyframe"); key; key = anim_xml_next (key))
    {
      int frame = anim_xml_int (key, "time", 0, -ANIM_MAX_FRAME, ANIM_MAX_FRAME, error);

      g_array_append_val (frames, frame);
    }
  for (guint i = 0; i < frames->len; i++)
    if (g_array_index (frames, int, i) >= 0)
      g_hash_table_add (taken, &g_array_index (frames, int, i));
  for (guint i = 0; i < frames->len; i++)
    if (g_array_index (frames, int, i) < 0)
      {
        while (g_hash_table_contains (taken, &first_free))
          first_free++;
        g_array_index (frames, int, i) = first_free++;
      }
  return frames;
}

/* place has the drawing's offset. A drawing with nothing on it becomes a blank, unless it is cloned. */
static AnimId
add_drawing (SheetReader *to, const char *file, const xmlNode *place, gboolean cloned, GError **error)
{
  int x = anim_xml_int (place, "x", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error);
  int y = anim_xml_int (place, "y", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error);
  g_autofree char *entry = kra_layer_entry (to->reader, file, kra_pixels_get_suffix (to->pixels, file));
  g_autofree char *name = g_strdup_printf ("%u", to->sheet->drawings->len + 1);
  gboolean empty = FALSE;

  anim_damage_absorb (to->reader->damage, error, _ ("Some keys of the layer “%s” are wrong"), to->layer_name);

  g_autoptr (AnimSurface) surface =
      *error ? NULL : kra_pixels_open_surface (to->pixels, to->reader->zip, entry, name, &empty, error);

  if (!surface || (empty && !cloned))
    return ANIM_NO_ID;

  AnimId id = anim_doc_draft_new_id (to->reader->doc);

  anim_sheet_draft_take_drawing (to->sheet, anim_drawing_new (id, name, surface, x, y));
  return id;
}

typedef struct
{
  int uses;
  AnimId drawing;
} Stream;

static GHashTable *
count_streams (const xmlNode *channel)
{
  GHashTable *streams = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  for (const xmlNode *key = anim_xml_child (channel, "keyframe"); key; key = anim_xml_next (key))
    {
      const char *file = anim_xml_text (key, "frame", "");

      if (!g_hash_table_contains (streams, file))
        g_hash_table_insert (streams, (gpointer) file, g_new0 (Stream, 1));
      ((Stream *) g_hash_table_lookup (streams, file))->uses++;
    }
  return streams;
}

/* Keys that name one stream are clones, with the offset of the first. */
static void
read_content (SheetReader *to, const xmlNode *node, const xmlNode *channel, GError **error)
{
  g_autoptr (GArray) frames = read_frames (channel, error);
  g_autoptr (GHashTable) streams = count_streams (channel);
  guint index = 0;

  anim_damage_absorb (to->reader->damage, error, _ ("Some keys of the layer “%s” are wrong"), to->layer_name);
  to->sheet->animated = TRUE;
  for (const xmlNode *key = anim_xml_child (channel, "keyframe"); key && !*error; key = anim_xml_next (key))
    {
      const char *file = anim_xml_text (key, "frame", "");
      Stream *stream = g_hash_table_lookup (streams, file);
      g_autofree char *entry = kra_layer_entry (to->reader, file, "");
      int label = anim_xml_int (key, "color-label", 0, G_MININT, G_MAXINT, error);

      /* The one drawing of a layer is saved under the layer's name, whatever its keys say. */
      if (g_hash_table_size (streams) == 1 && !anim_zip_has (to->reader->zip, entry))
        file = anim_xml_text (node, "filename", "");
      if (stream->drawing == ANIM_NO_ID)
        stream->drawing = add_drawing (to, file, anim_xml_child (key, "offset"), stream->uses > 1, error);

      AnimKey added = { { anim_doc_time_of (to->reader->doc, g_array_index (frames, int, index++)),
                          .label = (guint8) CLAMP (label, 0, ANIM_MAX_LABEL) },
                        stream->drawing };

      g_array_append_val (to->sheet->keys, added);
    }
}

/* The sheet starts with a blank at frame 0, as every Krita layer does, for a real key there to replace. */
static void
read_sheet (KraReader *reader, const xmlNode *node, const xmlNode *channel, AnimLayerDraft *layer,
            KraPixels *pixels, GError **error)
{
  SheetReader to = { reader, pixels, anim_sheet_draft_new (layer->sheet), layer->name };

  if (anim_xml_child (channel, "keyframe"))
    read_content (&to, node, channel, error);
  else
    g_array_index (to.sheet->keys, AnimKey, 0).drawing =
        add_drawing (&to, anim_xml_text (node, "filename", ""), node, FALSE, error);
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (to.sheet));
}

static AnimHandle
read_handle (const xmlNode *tangent, double fps, double scale, GError **error)
{
  return (AnimHandle){ anim_xml_number (tangent, "x", 0, error) / fps,
                       anim_xml_number (tangent, "y", 0, error) * scale };
}

static AnimCurve *
read_curve (KraReader *reader, const xmlNode *channel, double scale, GError **error)
{
  g_autoptr (GArray) frames = read_frames (channel, error);
  g_autofree AnimCurveKey *keys = g_new0 (AnimCurveKey, frames->len);
  double fps = reader->doc->rate.num;
  const xmlNode *key = anim_xml_child (channel, "keyframe");

  for (guint i = 0; i < frames->len; i++, key = anim_xml_next (key))
    {
      const char *mode = anim_xml_text (key, "interpolation", "constant");

      keys[i].head.time = anim_doc_time_of (reader->doc, g_array_index (frames, int, i));
      keys[i].value.v[0] = anim_xml_number (key, "value", 0, error) * scale;
      keys[i].in[0] = read_handle (anim_xml_child (key, "leftTangent"), fps, scale, error);
      keys[i].out[0] = read_handle (anim_xml_child (key, "rightTangent"), fps, scale, error);
      if (g_str_equal (anim_xml_text (key, "tangentsMode", ""), "smooth"))
        keys[i].handles = ANIM_HANDLES_ALIGNED;
      if (g_str_equal (mode, "linear"))
        keys[i].head.way.segment = ANIM_SEGMENT_LINEAR;
      else
        keys[i].head.way.segment = g_str_equal (mode, "bezier") ? ANIM_SEGMENT_BEZIER : ANIM_SEGMENT_HOLD;
    }
  return anim_curve_new (1, KRA_BEZIER_TOLERANCE / fps, keys, (int) frames->len);
}

/* Gives NULL for a layer without keys. */
static xmlDoc *
open_keys (KraReader *reader, const xmlNode *node, GError **error)
{
  const char *file = anim_xml_text (node, "keyframes", "");
  g_autofree char *entry = kra_layer_entry (reader, file, "");
  gsize count = 0;

  if (!*file || *error)
    return NULL;
  if (reader->n_key_bytes > MAX_KEY_BYTES)
    {
      anim_fail (error, ANIM_ERROR_LIMIT, _ ("The keys of all layers are larger than the limit of %d MiB"),
                 (int) (MAX_KEY_BYTES >> 20));
      return NULL;
    }
  reader->n_key_bytes += (gsize) CLAMP (anim_zip_get_size (reader->zip, entry), 0, (gint64) ANIM_MAX_XML_BYTES);

  g_autoptr (xmlDoc) xml = anim_xml_salvage (reader->zip, entry, reader->damage, error);

  for (const xmlNode *channel = xml ? anim_xml_child (xmlDocGetRootElement (xml), "channel") : NULL; channel;
       channel = anim_xml_next (channel))
    count += xmlChildElementCount ((xmlNode *) channel);
  return xml && anim_doc_count_in_keys (&reader->n_keys, count, error) ? g_steal_pointer (&xml) : NULL;
}

void
kra_read_channels (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, KraPixels *pixels,
                   const KraChannel *channels, GError **error)
{
  guint earlier = anim_damage_count (reader->damage);
  g_autoptr (xmlDoc) xml = open_keys (reader, node, error);
  const xmlNode *content = NULL;
  double to_percent = reader->krita_major < 5 ? 100.0 / 255 : 1;

  if (pixels && anim_damage_count (reader->damage) > earlier)
    kra_list_stray_drawings (reader, &xml, node);
  for (const xmlNode *channel = xml ? anim_xml_child (xmlDocGetRootElement (xml), "channel") : NULL; channel;
       channel = anim_xml_next (channel))
    {
      const char *name = anim_xml_text (channel, "name", "");
      const KraChannel *own = channels;

      while (own->name && !g_str_equal (own->name, name))
        own++;
      if (own->name)
        anim_layer_draft_take_curve (layer, own->param, read_curve (reader, channel, own->scale, error));
      else if (g_str_equal (name, "content") && pixels)
        content = channel;
      else if (g_str_equal (name, "opacity"))
        anim_layer_draft_take_curve (layer, ANIM_PARAM_OPACITY,
                                     read_curve (reader, channel, to_percent, error));
      else if (anim_xml_child (channel, "keyframe"))
        anim_opened_warn (reader->opened,
                          _ ("Layer “%s”: the keys of “%s” were left out: they are not supported yet"),
                          layer->name, name);
    }
  anim_damage_absorb (reader->damage, error, _ ("Some keys of the layer “%s” are wrong"), layer->name);
  if (pixels && !*error)
    read_sheet (reader, node, content, layer, pixels, error);
}

void
kra_read_keys (KraReader *reader, const xmlNode *node, AnimLayerDraft *layer, KraPixels *pixels, GError **error)
{
  kra_read_channels (reader, node, layer, pixels, &(KraChannel){ NULL }, error);
}
