/* Lays a document's tiles out in packs, each distinct tile once. */
#include "base/parallel.h"
#include "io/native/native.h"

#define PACK_BYTES (32 << 20)

/* One surface's tiles in their packed form. The map itself is let go, so streamed pixels need not stay. */
typedef struct
{
  NativePlacement place;
  guint32 index;
  AnimParcel *bytes;
  guint64 checksum;
} Packed;

typedef struct
{
  GPtrArray *surfaces;
  GArray **packed;
  AnimProgress *progress;
} Packing;

struct NativeLayout
{
  GArray *tiles, *placements;
  GPtrArray *packs;  /* each an array of AnimParcel */
  guint32 pack_size; /* of the last */
  GHashTable *runs;  /* NativeRun by AnimSurface */
};

static void
packed_clear (gpointer packed)
{
  anim_parcel_unref (((Packed *) packed)->bytes);
}

static guint
packed_hash (gconstpointer packed)
{
  return (guint) ((const Packed *) packed)->checksum;
}

static gboolean
packed_equal (gconstpointer first, gconstpointer second)
{
  const Packed *a = first;
  const Packed *b = second;

  if (a->bytes == b->bytes || a->checksum != b->checksum)
    return a->bytes == b->bytes;

  g_autoptr (GBytes) one = anim_parcel_read (a->bytes, NULL);
  g_autoptr (GBytes) other = anim_parcel_read (b->bytes, NULL);

  return one && other && g_bytes_equal (one, other);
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
      packed.checksum = anim_parcel_get_checksum (packed.bytes);
      g_array_append_val (packing->packed[index], packed);
    }
  anim_parcels_wait ();
  anim_progress_advance (packing->progress, 1);
  return anim_progress_check (packing->progress, error);
}

static void
store (NativeLayout *layout, Packed *packed)
{
  guint32 size = (guint32) anim_parcel_get_size (packed->bytes);

  if (layout->packs->len == 0 || layout->pack_size + size > PACK_BYTES)
    {
      g_ptr_array_add (layout->packs, g_ptr_array_new_with_free_func ((GDestroyNotify) anim_parcel_unref));
      layout->pack_size = 0;
    }

  NativeTile tile = { packed->checksum, layout->packs->len - 1, layout->pack_size, size, 0 };

  packed->index = layout->tiles->len;
  g_array_append_val (layout->tiles, tile);
  g_ptr_array_add (layout->packs->pdata[tile.pack], anim_parcel_ref (packed->bytes));
  layout->pack_size += size;
}

/* stored has each Packed that is in a pack, by content. */
static NativeRun
place_surface (NativeLayout *layout, GArray *surface, GHashTable *stored)
{
  NativeRun run = { layout->placements->len, surface->len };

  for (guint i = 0; i < surface->len; i++)
    {
      Packed *packed = &g_array_index (surface, Packed, i);
      const Packed *same = g_hash_table_lookup (stored, packed);

      if (!same)
        {
          store (layout, packed);
          g_hash_table_add (stored, packed);
        }
      packed->place.tile = same ? same->index : packed->index;
      g_array_index (layout->tiles, NativeTile, packed->place.tile).uses++;
      g_array_append_val (layout->placements, packed->place);
    }
  return run;
}

static NativeLayout *
lay_out (const Packing *packing)
{
  NativeLayout *layout = g_new (NativeLayout, 1);
  g_autoptr (GHashTable) stored = g_hash_table_new (packed_hash, packed_equal);

  *layout = (NativeLayout){ .tiles = g_array_new (FALSE, FALSE, sizeof (NativeTile)),
                            .placements = g_array_new (FALSE, FALSE, sizeof (NativePlacement)),
                            .packs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref),
                            .runs = g_hash_table_new_full (NULL, NULL, NULL, g_free) };
  for (guint i = 0; i < packing->surfaces->len; i++)
    {
      NativeRun run = place_surface (layout, packing->packed[i], stored);

      g_hash_table_insert (layout->runs, packing->surfaces->pdata[i], g_memdup2 (&run, sizeof run));
    }
  return layout;
}

NativeLayout *
native_layout_new (AnimDoc *doc, AnimProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) surfaces = anim_doc_list_surfaces (doc);
  g_autofree GArray **packed = g_new0 (GArray *, surfaces->len);
  Packing packing = { surfaces, packed, progress };
  NativeLayout *layout = NULL;

  anim_progress_start (progress, (int) surfaces->len);
  if (anim_parallel_for ((int) surfaces->len, anim_parallel_threads (0), pack_surface, &packing, error))
    layout = lay_out (&packing);
  for (guint i = 0; i < surfaces->len; i++)
    g_clear_pointer (&packed[i], g_array_unref);
  return layout;
}

void
native_layout_free (NativeLayout *layout)
{
  g_array_unref (layout->tiles);
  g_array_unref (layout->placements);
  g_ptr_array_unref (layout->packs);
  g_hash_table_unref (layout->runs);
  g_free (layout);
}

NativeRun
native_layout_get_run (NativeLayout *layout, AnimSurface *surface)
{
  return *(const NativeRun *) g_hash_table_lookup (layout->runs, surface);
}

static void
add_table (AnimZipWriter *zip, const char *name, GArray *table)
{
  g_autoptr (GBytes) bytes = g_bytes_new (table->data, (gsize) table->len * g_array_get_element_size (table));

  anim_zip_writer_add (zip, name, bytes, FALSE);
}

void
native_layout_add_to_zip (NativeLayout *layout, AnimZipWriter *zip)
{
  add_table (zip, NATIVE_TILE_INDEX, layout->tiles);
  add_table (zip, NATIVE_PLACEMENTS, layout->placements);
  for (guint i = 0; i < layout->packs->len; i++)
    {
      g_autofree char *name = g_strdup_printf (NATIVE_PACK, i);

      anim_zip_writer_add_pieces (zip, name, layout->packs->pdata[i]);
    }
}
