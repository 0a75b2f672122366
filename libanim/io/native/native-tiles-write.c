/* Lays a document's tiles out in packs, each distinct tile once. */
#include "base/parallel.h"
#include "io/native/native.h"

#include <xxhash.h>

#define PACK_BYTES (32 << 20)

/* One surface's tiles in their packed form. The map itself is let go, so streamed pixels need not stay. */
typedef struct
{
  NativePlacement place;
  GBytes *bytes;
  guint64 checksum;
  guint32 index;
} Packed;

typedef struct
{
  GPtrArray *surfaces;
  GArray **packed;
  AnimProgress *progress;
} Packing;

typedef struct
{
  AnimZipWriter *zip;
  GArray *tiles, *placements;
  GHashTable *stored; /* Packed, by content */
  GPtrArray *pack;    /* the one being filled, already added to the zip */
  guint32 n_packs, pack_size;
} Layout;

static void
packed_clear (gpointer packed)
{
  g_bytes_unref (((Packed *) packed)->bytes);
}

static guint
packed_hash (gconstpointer packed)
{
  return (guint) ((const Packed *) packed)->checksum;
}

static gboolean
packed_equal (gconstpointer a, gconstpointer b)
{
  return g_bytes_equal (((const Packed *) a)->bytes, ((const Packed *) b)->bytes);
}

static gboolean
pack_surface (int index, int worker, gpointer data, GError **error)
{
  Packing *packing = data;
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (packing->surfaces->pdata[index], error);

  if (!map)
    return FALSE;
  packing->packed[index] = g_array_sized_new (FALSE, FALSE, sizeof (Packed), (guint) map->n_tiles);
  g_array_set_clear_func (packing->packed[index], packed_clear);
  for (int i = 0; i < map->n_tiles; i++)
    {
      Packed packed = { .place = { map->tiles[i].column, map->tiles[i].row, 0 },
                        .bytes = anim_tile_pack (map->tiles[i].tile, error) };

      if (!packed.bytes)
        return FALSE;
      packed.checksum = XXH3_64bits (g_bytes_get_data (packed.bytes, NULL), g_bytes_get_size (packed.bytes));
      g_array_append_val (packing->packed[index], packed);
    }
  anim_progress_advance (packing->progress, 1);
  return anim_progress_check (packing->progress, error);
}

static void
store (Layout *layout, Packed *packed)
{
  guint32 size = (guint32) g_bytes_get_size (packed->bytes);

  if (!layout->pack || layout->pack_size + size > PACK_BYTES)
    {
      g_autofree char *name = g_strdup_printf (NATIVE_PACK, layout->n_packs++);
      g_autoptr (GPtrArray) pack = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

      anim_zip_writer_add_pieces (layout->zip, name, pack);
      layout->pack = pack;
      layout->pack_size = 0;
    }

  NativeTile tile = { packed->checksum, layout->n_packs - 1, layout->pack_size, size, 0 };

  packed->index = layout->tiles->len;
  g_array_append_val (layout->tiles, tile);
  g_ptr_array_add (layout->pack, g_bytes_ref (packed->bytes));
  g_hash_table_add (layout->stored, packed);
  layout->pack_size += size;
}

static NativeRun
place_surface (Layout *layout, GArray *surface)
{
  NativeRun run = { layout->placements->len, surface->len };

  for (guint i = 0; i < surface->len; i++)
    {
      Packed *packed = &g_array_index (surface, Packed, i);
      const Packed *same = g_hash_table_lookup (layout->stored, packed);

      if (!same)
        store (layout, packed);
      packed->place.tile = same ? same->index : packed->index;
      g_array_index (layout->tiles, NativeTile, packed->place.tile).uses++;
      g_array_append_val (layout->placements, packed->place);
    }
  return run;
}

static void
add_table (AnimZipWriter *zip, const char *name, GArray *table)
{
  g_autoptr (GBytes) bytes = g_bytes_new (table->data, (gsize) table->len * g_array_get_element_size (table));

  anim_zip_writer_add (zip, name, bytes, FALSE);
}

static GHashTable *
lay_out (const Packing *packing, AnimZipWriter *zip)
{
  GHashTable *runs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (NativeTile));
  g_autoptr (GArray) placements = g_array_new (FALSE, FALSE, sizeof (NativePlacement));
  g_autoptr (GHashTable) stored = g_hash_table_new (packed_hash, packed_equal);
  Layout layout = { .zip = zip, .tiles = tiles, .placements = placements, .stored = stored };

  for (guint i = 0; i < packing->surfaces->len; i++)
    {
      NativeRun run = place_surface (&layout, packing->packed[i]);

      g_hash_table_insert (runs, packing->surfaces->pdata[i], g_memdup2 (&run, sizeof run));
    }
  add_table (zip, NATIVE_TILE_INDEX, tiles);
  add_table (zip, NATIVE_PLACEMENTS, placements);
  return runs;
}

GHashTable *
native_write_tiles (AnimDoc *doc, AnimZipWriter *zip, AnimProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) surfaces = anim_doc_list_surfaces (doc);
  g_autofree GArray **packed = g_new0 (GArray *, surfaces->len);
  Packing packing = { surfaces, packed, progress };
  GHashTable *runs = NULL;

  anim_progress_start (progress, (int) surfaces->len);
  if (anim_parallel_for ((int) surfaces->len, anim_parallel_threads (0), pack_surface, &packing, error))
    runs = lay_out (&packing, zip);
  for (guint i = 0; i < surfaces->len; i++)
    g_clear_pointer (&packed[i], g_array_unref);
  return runs;
}
