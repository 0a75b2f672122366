/* Makes a document from its description. Static functions here set *error unless it is set already, as those of
 * io/xml.h do. Nothing unknown is skipped: whatever adds to the format raises its version. */
#include "base/error.h"
#include "doc/palette.h"
#include "io/native/native.h"
#include "io/xml.h"
#include "ops/link-media.h"
#include "pixel/colour.h"

#include <glib/gi18n-lib.h>

/* Far above any real one, and far enough below the largest for new ones to follow. */
#define MAX_ID (G_MAXINT / 2)

static void read_children (NativeReader *reader, const xmlNode *node, AnimLayerDraft *group, int depth,
                           GError **error);

AnimTime
native_read_time (const xmlNode *node, const char *attribute, GError **error)
{
  AnimTime time = { 0, 1 };

  if (!anim_time_parse (anim_xml_text (node, attribute, ""), &time))
    anim_xml_reject (node, attribute, error);
  return time;
}

static AnimPixel
read_pixel (const xmlNode *node, const char *attribute, GError **error)
{
  double v[4] = { 0 };

  anim_xml_numbers (node, attribute, v, 4, error);
  for (int c = 0; c < 4; c++)
    if (v[c] < 0 || v[c] > v[3] || v[3] > ANIM_ONE)
      {
        anim_xml_reject (node, attribute, error);
        return ANIM_TRANSPARENT;
      }
  return (AnimPixel){ (guint16) v[0], (guint16) v[1], (guint16) v[2], (guint16) v[3] };
}

int
native_read_choice (const xmlNode *node, const char *attribute, const char *const *names, GError **error)
{
  for (int i = 0; names[i]; i++)
    if (g_str_equal (names[i], anim_xml_text (node, attribute, names[0])))
      return i;
  anim_xml_reject (node, attribute, error);
  return 0;
}

AnimId
native_read_new_id (NativeReader *reader, const xmlNode *node, GError **error)
{
  int highest = anim_damage_count (reader->damage) > 0 ? MAX_ID / 2 : (int) reader->doc->last_id;
  AnimId id = (AnimId) anim_xml_int (node, "id", 0, ANIM_ROOT_ID + 1, highest, error);

  reader->doc->last_id = MAX (reader->doc->last_id, id);
  if (!g_hash_table_add (reader->ids, GUINT_TO_POINTER (id)))
    anim_xml_reject (node, "id", error);
  return id;
}

char *
native_dup_label (const char *layer, const char *drawing)
{
  return g_strdup_printf (_ ("Layer “%s”, drawing “%s”"), layer, drawing);
}

static void
read_drawing (NativeReader *reader, const xmlNode *node, AnimSheetDraft *sheet, AnimLayer *layer,
              GError **error)
{
  const char *name = anim_xml_text (node, "name", "");
  g_autofree char *label = native_dup_label (layer->name, name);
  g_autoptr (AnimSurface) surface =
      reader->read_surface (reader, node, read_pixel (node, "default-pixel", error), label, error);
  int x = anim_xml_int (node, "x", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error);
  int y = anim_xml_int (node, "y", 0, -ANIM_MAX_COORDINATE, ANIM_MAX_COORDINATE, error);
  gboolean pinned = anim_xml_int (node, "pinned", FALSE, FALSE, TRUE, error);
  AnimId id = native_read_new_id (reader, node, error);
  const AnimContentType *type = layer->kind->content;
  const xmlNode *element = type && !*error ? anim_xml_child (node, type->name) : NULL;
  g_autoptr (AnimContent) content = element ? native_find_content (type)->read (reader, element, error) : NULL;

  if (*error)
    {
      anim_damage_absorb (reader->damage, error, _ ("%s is left out"), label);
      return;
    }
  anim_sheet_draft_take_drawing (sheet, content ? anim_drawing_new_with_content (id, name, content)
                                                : anim_drawing_new (id, name, surface, x, y));
  if (pinned)
    anim_sheet_draft_pin (sheet, id, TRUE);
}

/* In a damaged file, a key whose drawing is lost stays as a blank. */
static void
read_sheet_key (NativeReader *reader, const xmlNode *node, AnimSheetDraft *sheet, AnimLayer *layer,
                GError **error)
{
  AnimKey key = { native_read_key (node, FALSE, error),
                  (AnimId) anim_xml_int (node, "drawing", ANIM_NO_ID, 0, G_MAXINT, error) };

  if (key.drawing != ANIM_NO_ID && !anim_sheet_get_drawing (sheet, key.drawing))
    {
      if (anim_damage_count (reader->damage) == 0)
        anim_xml_reject (node, "drawing", error);
      key.drawing = ANIM_NO_ID;
    }
  if (!*error)
    g_array_append_val (sheet->keys, key);
  anim_damage_absorb (reader->damage, error, _ ("A key of the layer “%s” is left out"), layer->name);
}

static AnimSheet *
read_sheet (NativeReader *reader, const xmlNode *node, AnimLayer *layer, GError **error)
{
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

  sheet->animated = anim_xml_int (node, "animated", FALSE, FALSE, TRUE, error);
  for (const xmlNode *drawing = anim_xml_child (node, "drawing"); drawing && !*error;
       drawing = anim_xml_next (drawing))
    read_drawing (reader, drawing, sheet, layer, error);
  for (const xmlNode *key = anim_xml_child (node, "key"); key && !*error; key = anim_xml_next (key))
    read_sheet_key (reader, key, sheet, layer, error);
  if (sheet->keys->len == 0 && sheet->drawings->len > 0 && anim_damage_count (reader->damage) > 0)
    for (guint i = 0; i < (sheet->animated ? MIN (sheet->drawings->len, ANIM_MAX_FRAME) : 1); i++)
      g_array_append_vals (sheet->keys,
                           &(AnimKey){ { anim_doc_time_of (reader->doc, (int) i) },
                                       ((AnimDrawing *) sheet->drawings->pdata[i])->id },
                           1);
  if (!sheet->animated && (sheet->keys->len != 1 || anim_sheet_get_key (sheet, 0)->head.time.num != 0))
    anim_xml_reject (node, "animated", error);
  return anim_sheet_draft_freeze (sheet);
}

static void
read_layer_params (NativeReader *reader, const xmlNode *node, AnimLayerDraft *layer, GError **error)
{
  for (const xmlNode *param = anim_xml_child (node, "param"); param && !*error; param = anim_xml_next (param))
    {
      native_read_param (param, layer, error);
      anim_damage_absorb (reader->damage, error, _ ("A property of the layer “%s” is reset"), layer->name);
    }
}

static AnimLayer *
read_layer (NativeReader *reader, const xmlNode *node, const AnimKind *kind, int depth, GError **error)
{
  AnimLayerDraft *layer =
      anim_layer_draft_new (kind, native_read_new_id (reader, node, error), anim_xml_text (node, "name", ""));
  const xmlNode *sheet = anim_xml_child (node, "sheet");
  const xmlNode *link = anim_xml_child (node, native_link.type->name);
  const xmlNode *data = kind->data ? anim_xml_child (node, kind->data->name) : NULL;
  gboolean is_linked = kind->is_strip && !kind->holder;

  if (kind->has_drawings != (sheet != NULL) || is_linked != (link && anim_xml_child (link, "media"))
      || (kind->data && !data))
    anim_xml_reject (node, "kind", error);
  else if (is_linked)
    layer->link = native_link.read (reader, link, error);
  else if (data && !*error)
    layer->data = native_find_content (kind->data)->read (reader, data, error);
  if (!*error)
    read_layer_params (reader, node, layer, error);
  if (sheet && !*error)
    anim_layer_draft_take_sheet (layer, read_sheet (reader, sheet, layer, error));
  if (anim_xml_child (node, "fade"))
    layer->usual_way = native_read_way (anim_xml_child (node, "fade"), FALSE, error);
  if (reader->version < 2) /* the timeline had no choice of layers */
    anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, anim_layer_has_keys (layer));
  if (*error)
    g_prefix_error (error, _ ("Layer “%s”: "), layer->name);
  else
    read_children (reader, node, layer, depth + 1, error);
  return anim_layer_draft_freeze (layer);
}

static void
read_children (NativeReader *reader, const xmlNode *node, AnimLayerDraft *group, int depth, GError **error)
{
  for (const xmlNode *child = anim_xml_child (node, "layer"); child && !*error; child = anim_xml_next (child))
    {
      const AnimKind *kind = anim_kind_find (anim_xml_text (child, "kind", NULL));

      g_autoptr (AnimLayer) layer = NULL;

      if (kind && kind->specialise)
        kind = kind->specialise (group);
      if (!kind || !anim_layer_can_hold (group, kind))
        anim_xml_reject (child, "kind", error);
      else if (++reader->n_layers > ANIM_MAX_LAYERS)
        anim_fail (error, ANIM_ERROR_LIMIT, _ ("A shot can have at most %d layers"), ANIM_MAX_LAYERS);
      else if (kind->has_children && depth >= ANIM_MAX_NESTING)
        anim_fail (error, ANIM_ERROR_LIMIT, _ ("Groups can be nested at most %d deep"), ANIM_MAX_NESTING);
      else
        layer = read_layer (reader, child, kind, depth, error);
      if (!*error)
        anim_layer_draft_take_child (group, -1, g_steal_pointer (&layer));
      else if (reader->n_layers <= ANIM_MAX_LAYERS)
        anim_damage_absorb (reader->damage, error, _ ("A layer is left out"));
    }
}

static void
read_palette (const xmlNode *root, GArray *palette, GError **error)
{
  for (const xmlNode *node = anim_xml_child (root, "swatch"); node && !*error; node = anim_xml_next (node))
    {
      AnimColour colour;

      if (!anim_colour_parse (anim_xml_text (node, "colour", ""), &colour) || colour.a < 1)
        anim_xml_reject (node, "colour", error);
      else if (palette->len == ANIM_MAX_SWATCHES)
        anim_fail (error, ANIM_ERROR_LIMIT, _ ("A palette can have at most %d swatches"), ANIM_MAX_SWATCHES);
      else
        anim_palette_append (palette, anim_rgb_from_colour (colour), anim_xml_text (node, "name", ""));
    }
}

void
native_read_markers (const xmlNode *node, AnimDocDraft *doc, GError **error)
{
  for (const xmlNode *marker = anim_xml_child (node, "marker"); marker && !*error;
       marker = anim_xml_next (marker))
    anim_doc_draft_add_marker (doc, native_read_time (marker, "time", error),
                               anim_xml_text (marker, "name", ""));
}

/* What a damaged file does not say is as in a new shot. */
static AnimDocDraft *
read_size (const xmlNode *root, AnimDamage *damage, GError **error)
{
  int width = anim_xml_int (root, "width", 0, 1, ANIM_MAX_CANVAS, error);
  int height = anim_xml_int (root, "height", 0, 1, ANIM_MAX_CANVAS, error);
  AnimRate rate = { 24, 1 };

  if (!anim_rate_parse (anim_xml_text (root, "rate", ""), &rate, NULL))
    {
      anim_xml_reject (root, "rate", error);
      rate = (AnimRate){ 24, 1 };
    }
  anim_damage_absorb (damage, error, _ ("The shot’s size or frame rate is a guess"));
  return anim_doc_draft_new (width ? width : 1920, height ? height : 1080, rate);
}

static void
read_range (const xmlNode *root, AnimDocDraft *doc, AnimDamage *damage, GError **error)
{
  doc->start = native_read_time (root, "start", error);
  doc->end = native_read_time (root, "end", error);
  if (anim_time_compare (doc->start, doc->end) >= 0 || anim_doc_get_last_frame (doc) > ANIM_MAX_FRAME)
    anim_xml_reject (root, "end", error);
  if (anim_damage_absorb (damage, error, _ ("The playback range is lost")))
    anim_doc_draft_set_range (doc, 0, 47);
}

static void
read_settings (const xmlNode *root, AnimDocDraft *doc, AnimDamage *damage, GError **error)
{
  doc->background = read_pixel (root, "background", error);
  doc->deep = anim_xml_int (root, "deep", FALSE, FALSE, TRUE, error);
  doc->last_id = (AnimId) anim_xml_int (root, "last-id", ANIM_ROOT_ID, ANIM_ROOT_ID, MAX_ID, error);
  doc->first_number = anim_xml_int (root, "first-number", 0, 0, ANIM_MAX_FRAME, error);
  native_read_markers (root, doc, error);
  read_palette (root, doc->palette, error);
  anim_damage_absorb (damage, error, _ ("Some of the shot’s settings, markers or swatches are lost"));
}

static void
read_profile (NativeReader *reader, const xmlNode *root, GError **error)
{
  const char *entry = anim_xml_text (root, "profile", NULL);
  g_autoptr (GBytes) icc =
      entry && !*error ? reader->read_entry (reader, entry, ANIM_MAX_XML_BYTES, error) : NULL;

  if (icc)
    anim_profile_read (icc, &reader->doc->profile, error);
  anim_damage_absorb (reader->damage, error, _ ("The colour profile is lost, so sRGB is assumed"));
}

static void
read_last_use (NativeReader *reader, const xmlNode *root, AnimCursor *out_cursor, GError **error)
{
  if (anim_xml_child (root, "export"))
    reader->doc->export = native_read_export (reader, anim_xml_child (root, "export"), error);
  out_cursor->frame = anim_xml_int (root, "current-frame", 0, 0, ANIM_MAX_FRAME, error);
  out_cursor->layer = (AnimId) anim_xml_int (root, "current-layer", 0, 0, G_MAXINT, error);
  if (anim_damage_absorb (reader->damage, error, _ ("The settings of the last export are lost")))
    g_clear_pointer (&reader->doc->export, anim_export_settings_unref);
}

static gsize
count_keys (const xmlNode *node)
{
  gsize count = anim_xml_is (node, "key");

  for (const xmlNode *child = node->children; child; child = child->next)
    count += count_keys (child);
  return count;
}

gboolean
native_check_keys (const xmlNode *root, GError **error)
{
  return anim_doc_count_in_keys (&(gsize){ 0 }, count_keys (root), error);
}

void
native_read_document (NativeReader *reader, const xmlNode *root, AnimOpened *opened, GError **error)
{
  if (!root)
    {
      opened->doc = anim_doc_draft_freeze (anim_doc_draft_new (1920, 1080, (AnimRate){ 24, 1 }));
      anim_damage_add (reader->damage, _ ("The shot’s size or frame rate is a guess"));
      return;
    }
  if (!native_check_keys (root, error))
    return;

  g_autoptr (AnimDocDraft) doc = read_size (root, reader->damage, error);
  g_autoptr (GHashTable) ids = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) images =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) anim_content_unref);
  AnimLayerDraft *top = anim_layer_draft_new_from (doc->root);

  reader->doc = doc;
  reader->ids = ids;
  reader->images = images;
  read_range (root, doc, reader->damage, error);
  read_settings (root, doc, reader->damage, error);
  read_profile (reader, root, error);
  read_children (reader, root, top, 0, error);
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (top));
  if (!*error)
    read_last_use (reader, root, &opened->cursor, error);
  if (*error)
    return;
  opened->doc = anim_doc_reload_media (anim_doc_draft_freeze (doc), opened->warnings);
  native_warn_of_fonts (opened);
}

int
native_read_version (const xmlNode *root, AnimDamage *damage, GError **error)
{
  int version = root ? anim_xml_int (root, "version", 0, 1, G_MAXINT, error) : NATIVE_VERSION;

  if (anim_damage_absorb (damage, error, _ ("The format version is a guess")))
    return NATIVE_VERSION;
  if (version > NATIVE_VERSION)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED,
               _ ("This file has format version %d, from a newer Pegbar; this one reads up to version %d"),
               version, NATIVE_VERSION);
  return version;
}
