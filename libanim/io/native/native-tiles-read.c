/* Streams drawings from a file's packs. */
#include "base/error.h"
#include "io/native/native.h"
#include "pixel/tile-codec.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#define MAX_PACKED_TILE (2 * ANIM_TILE_BYTES)

struct NativeTiles
{
  AnimZip *zip;
  char *file_name; /* a g_atomic_rc_box, shared with the tiles */
  GBytes *index, *placements;

  GMutex lock;
  GHashTable
      *shared; /* NativeTile to AnimTile, for those placed more than once, so they stay shared in memory */
};

typedef struct
{
  NativeTiles *tiles;
  NativeRun run;
  char *layer_name;
} Source;

static void
tiles_clear (gpointer data)
{
  NativeTiles *tiles = data;

  g_hash_table_unref (tiles->shared);
  g_bytes_unref (tiles->index);
  g_bytes_unref (tiles->placements);
  g_atomic_rc_box_release (tiles->file_name);
  anim_zip_unref (tiles->zip);
  g_mutex_clear (&tiles->lock);
}

NativeTiles *
native_tiles_open (const AnimInput *input, GError **error)
{
  g_autoptr (NativeTiles) tiles = g_atomic_rc_box_new0 (NativeTiles);
  g_autofree char *file_name = g_filename_display_name (input->path);

  g_mutex_init (&tiles->lock);
  tiles->zip = anim_zip_ref (input->zip);
  tiles->file_name = g_atomic_rc_box_dup (strlen (file_name) + 1, file_name);
  tiles->shared = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) anim_tile_unref);
  tiles->index = anim_zip_read (input->zip, NATIVE_TILE_INDEX, ANIM_MAX_ENTRY_BYTES, error);
  if (tiles->index)
    tiles->placements = anim_zip_read (input->zip, NATIVE_PLACEMENTS, ANIM_MAX_ENTRY_BYTES, error);
  return tiles->placements ? g_steal_pointer (&tiles) : NULL;
}

void
native_tiles_unref (NativeTiles *tiles)
{
  g_atomic_rc_box_release_full (tiles, tiles_clear);
}

static gboolean
decode_tile (gpointer file_name, GBytes *encoded, AnimPixel *out_pixels, GError **error)
{
  if (anim_tile_codec_unpack (encoded, out_pixels, error))
    return TRUE;
  g_prefix_error (error, "%s: ", (const char *) file_name);
  return FALSE;
}

static const AnimTileDecoder decoder = { decode_tile, NULL, TRUE };

static AnimTile *
read_tile (NativeTiles *tiles, const NativeTile *record, GError **error)
{
  g_autofree char *pack = g_strdup_printf (NATIVE_PACK, record->pack);
  g_autoptr (GBytes) bytes =
      anim_zip_read_part (tiles->zip, pack, record->offset, MIN (record->size, MAX_PACKED_TILE), error);

  if (!bytes)
    return NULL;
  if (XXH3_64bits (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)) != record->checksum)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its pixels are damaged: a checksum does not match"));
      return NULL;
    }
  return anim_tile_new_encoded (bytes, &decoder, tiles->file_name);
}

static AnimTile *
read_placed_tile (NativeTiles *tiles, const NativePlacement *place, GError **error)
{
  const int far = ANIM_MAX_COORDINATE / ANIM_TILE_SIZE;
  const NativeTile *record = g_bytes_get_region (tiles->index, sizeof *record, place->tile * sizeof *record, 1);

  if (!record || place->column < -far || place->column > far || place->row < -far || place->row > far)
    {
      anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its list of tiles is damaged"));
      return NULL;
    }
  if (record->uses < 2)
    return read_tile (tiles, record, error);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&tiles->lock);
  AnimTile *tile = g_hash_table_lookup (tiles->shared, record);

  if (!tile)
    {
      tile = read_tile (tiles, record, error);
      if (!tile)
        return NULL;
      g_hash_table_insert (tiles->shared, (gpointer) record, tile);
    }
  return anim_tile_ref (tile);
}

static AnimTileMap *
read_surface (gpointer data, GError **error)
{
  const Source *source = data;
  const NativePlacement *places =
      (const NativePlacement *) g_bytes_get_data (source->tiles->placements, NULL) + source->run.first;
  g_autoptr (GArray) placed = anim_tile_changes_new ();

  for (guint32 i = 0; i < source->run.count; i++)
    {
      AnimTile *tile = read_placed_tile (source->tiles, &places[i], error);

      if (!tile)
        {
          g_prefix_error (error, _ ("%s: Layer “%s”: "), source->tiles->file_name, source->layer_name);
          return NULL;
        }
      anim_tile_changes_take (placed, places[i].column, places[i].row, tile);
    }
  return anim_tile_map_new (NULL, placed);
}

static void
source_free (gpointer data)
{
  Source *source = data;

  native_tiles_unref (source->tiles);
  g_free (source->layer_name);
  g_free (source);
}

AnimSurface *
native_tiles_new_surface (NativeTiles *tiles, NativeRun run, AnimPixel default_pixel, const char *layer_name)
{
  if ((gsize) run.first + run.count > g_bytes_get_size (tiles->placements) / sizeof (NativePlacement))
    return NULL;
  if (run.count == 0)
    return anim_surface_new (default_pixel, NULL);

  Source source = { g_atomic_rc_box_acquire (tiles), run, g_strdup (layer_name) };

  return anim_surface_new_streamed (default_pixel, read_surface, g_memdup2 (&source, sizeof source),
                                    source_free);
}
