/* Takes a document out of a zip, and out of a damaged one whatever is left. */
#include "base/error.h"
#include "io/native/native.h"
#include "io/xml-salvage.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  NativeReader reader;
  AnimZip *zip;
  NativeTiles *tiles;
  GHashTable *runs;     /* the NativeRun of each AnimSurface, which it holds */
  GHashTable *surfaces; /* the reverse, so that copies of a drawing share one as they did */
  gsize
      n_placed; /* in those. Runs overlap only through damage, and a small file must not make a huge shot so */
} Opener;

static GBytes *
read_entry (NativeReader *reader, const char *name, gsize limit, GError **error)
{
  return anim_zip_read (((Opener *) reader)->zip, name, limit, error);
}

static AnimSurface *
read_surface (NativeReader *reader, const xmlNode *node, AnimPixel default_pixel, const char *label,
              GError **error)
{
  Opener *opener = (Opener *) reader;
  NativeRun run = { (guint32) anim_xml_int (node, "first-placement", 0, 0, G_MAXINT, error),
                    (guint32) anim_xml_int (node, "placements", 0, 0, ANIM_MAX_TILES, error) };
  guint64 key = (guint64) run.first << 32 | run.count;
  AnimSurface *known = g_hash_table_lookup (opener->surfaces, &key);

  if (known && anim_pixel_bits (anim_surface_get_default_pixel (known)) == anim_pixel_bits (default_pixel))
    return anim_surface_ref (known);

  AnimSurface *surface = opener->n_placed + run.count <= 2 * native_tiles_count_placements (opener->tiles)
                             ? native_tiles_new_surface (opener->tiles, run, default_pixel, label)
                             : NULL;

  if (!surface)
    {
      anim_xml_reject (node, "placements", error);
      return NULL;
    }
  opener->n_placed += run.count;
  g_hash_table_insert (opener->runs, anim_surface_ref (surface), g_memdup2 (&run, sizeof run));
  g_hash_table_insert (opener->surfaces, g_memdup2 (&key, sizeof key), surface);
  return surface;
}

static GArray *
list_stray_runs (const Opener *opener, AnimDoc *doc)
{
  g_autoptr (GPtrArray) surfaces = anim_doc_list_surfaces (doc);
  g_autoptr (GArray) used = g_array_new (FALSE, FALSE, sizeof (NativeRun));

  for (guint i = 0; i < surfaces->len; i++)
    if (g_hash_table_contains (opener->runs, surfaces->pdata[i]))
      g_array_append_vals (used, g_hash_table_lookup (opener->runs, surfaces->pdata[i]), 1);
  return native_tiles_list_other_runs (opener->tiles, used);
}

/* Pixels that the description no longer leads to go on a layer of their own, a drawing to a frame. */
static AnimDoc *
rescue_drawings (const Opener *opener, AnimDoc *doc)
{
  g_autoptr (GArray) runs = list_stray_runs (opener, doc);

  if (runs->len == 0)
    return anim_doc_ref (doc);

  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);
  AnimLayerDraft *layer =
      anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (draft), _ ("Rescued drawings"));
  AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);
  int count = (int) MIN (runs->len, ANIM_MAX_FRAME);

  sheet->animated = TRUE;
  for (int i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d", i + 1);
      g_autofree char *label = native_dup_label (layer->name, name);
      g_autoptr (AnimSurface) surface =
          native_tiles_new_surface (opener->tiles, g_array_index (runs, NativeRun, i), ANIM_TRANSPARENT, label);
      AnimKey key = { { anim_doc_time_of (doc, i) }, anim_doc_draft_new_id (draft) };

      anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, name, surface, 0, 0));
      g_array_append_val (sheet->keys, key);
    }
  anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
  anim_layer_draft_set_number (layer, ANIM_PARAM_IN_TIMELINE, TRUE);
  anim_damage_add (opener->reader.damage,
                   ngettext ("%d drawing has lost its layer and timing, and is on the layer “%s”",
                             "%d drawings have lost their layers and timing, and are on the layer “%s”", count),
                   count, layer->name);
  if (anim_layer_count_children (root) == 0)
    anim_doc_draft_set_range (draft, 0, count - 1);
  anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (layer));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (root));
  return anim_doc_draft_freeze (draft);
}

static gboolean
check_mime_type (const AnimInput *input, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (anim_zip_has_mime_type (input->zip, NATIVE_MIME_TYPE))
    return TRUE;
  anim_fail (&failure, ANIM_ERROR_DAMAGED, _ ("The part “%s” is damaged"), "mimetype");
  if (anim_damage_absorb (input->options->damage, &failure, _ ("The file does not say what it is")))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
native_open (const AnimInput *input, AnimOpened *opened, GError **error)
{
  AnimDamage *damage = input->options->damage;
  g_autoptr (GError) failure = NULL;
  g_autoptr (xmlDoc) xml = check_mime_type (input, &failure)
                               ? anim_xml_salvage (input->zip, NATIVE_DOCUMENT, damage, &failure)
                               : NULL;
  const xmlNode *root = xml ? xmlDocGetRootElement (xml) : NULL;
  int version = failure ? 0 : native_read_version (root, damage, &failure);
  g_autoptr (NativeTiles) tiles = failure ? NULL : native_tiles_open (input, &failure);
  g_autoptr (GHashTable) runs = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) anim_surface_unref, g_free);
  g_autoptr (GHashTable) surfaces = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Opener opener = {
    { input->path, damage, version, read_entry, read_surface }, input->zip, tiles, runs, surfaces
  };

  if (!failure)
    native_read_document (&opener.reader, root, opened, &failure);
  if (failure)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  if (anim_damage_count (damage) == 0)
    return TRUE;

  g_autoptr (AnimDoc) described = opened->doc;

  opened->doc = rescue_drawings (&opener, described);
  return anim_layer_count_children (opened->doc->root) > 0
         || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is so damaged that no layer can be read"));
}
