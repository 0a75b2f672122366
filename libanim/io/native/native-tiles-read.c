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
  AnimDamage *damage; /* may be NULL */

  GMutex lock;
  GHashTable
      *shared; /* NativeTile to AnimTile, for those placed more than once, so they stay shared in memory */
};

typedef struct
{
  NativeTiles *tiles;
  NativeRun run;
  char *label;
} Source;

static void
tiles_clear (gpointer data)
{
  NativeTiles *tiles = data;

  g_hash_table_unref (tiles->shared);
  g_bytes_unref (tiles->index);
  g_bytes_unref (tiles->placements);
  anim_damage_unref (tiles->damage);
  g_atomic_rc_box_release (tiles->file_name);
  anim_zip_unref (tiles->zip);
  g_mutex_clear (&tiles->lock);
}

static GBytes *
read_table (NativeTiles *tiles, const char *name, GError **error)
{
  g_autoptr (GError) failure = NULL;
  GBytes *table = anim_zip_read (tiles->zip, name, ANIM_MAX_ENTRY_BYTES, &failure);

  if (anim_damage_absorb (tiles->damage, &failure, _ ("Pieces of drawings may be missing or out of place")))
    return anim_zip_read_remains (tiles->zip, name, ANIM_MAX_ENTRY_BYTES);
  if (failure)
    g_propagate_error (error, g_steal_pointer (&failure));
  return table;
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
  tiles->damage = anim_damage_ref (input->options->damage);
  tiles->index = read_table (tiles, NATIVE_TILE_INDEX, error);
  if (tiles->index)
    tiles->placements = read_table (tiles, NATIVE_PLACEMENTS, error);
  return tiles->placements ? g_steal_pointer (&tiles) : NULL;
}

void
native_tiles_unref (NativeTiles *tiles)
{
  g_atomic_rc_box_release_full (tiles, tiles_clear);
}

gsize
native_tiles_count_placements (NativeTiles *tiles)
{
  return g_bytes_get_size (tiles->placements) / sizeof (NativePlacement);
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
      AnimTile *tile = read_placed_tile (source->tiles, &places[i], source->tiles->damage ? NULL : error);

      if (tile)
        anim_tile_changes_take (placed, places[i].column, places[i].row, tile);
      else if (!source->tiles->damage)
        {
          g_prefix_error (error, "%s: %s: ", source->tiles->file_name, source->label);
          return NULL;
        }
    }
  if (placed->len < source->run.count)
    native_tell_of_lost_tiles (source->tiles->damage, source->label, source->run.count - placed->len,
                               source->run.count);
  return anim_tile_map_new (NULL, placed);
}

static void
source_free (gpointer data)
{
  Source *source = data;

  native_tiles_unref (source->tiles);
  g_free (source->label);
  g_free (source);
}

AnimSurface *
native_tiles_new_surface (NativeTiles *tiles, NativeRun run, AnimPixel default_pixel, const char *label)
{
  if ((gsize) run.first + run.count > native_tiles_count_placements (tiles))
    return NULL;
  if (run.count == 0)
    return anim_surface_new (default_pixel, NULL);

  Source source = { g_atomic_rc_box_acquire (tiles), run, g_strdup (label) };

  return anim_surface_new_streamed (default_pixel, read_surface, g_memdup2 (&source, sizeof source),
                                    source_free);
}

void
native_tell_of_lost_tiles (AnimDamage *damage, const char *label, guint lost, guint count)
{
  if (lost == count)
    anim_damage_add (damage, _ ("%s is empty: all its pixels are lost"), label);
  else
    anim_damage_add (damage,
                     ngettext ("%s has a hole: %u of its %u squares is lost",
                               "%s has holes: %u of its %u squares are lost", lost),
                     label, lost, count);
}

static int
compare_runs (gconstpointer a, gconstpointer b)
{
  return (((const NativeRun *) a)->first > ((const NativeRun *) b)->first)
         - (((const NativeRun *) a)->first < ((const NativeRun *) b)->first);
}

/* A drawing's placements are in order of row and then column. */
static void
divide (const NativePlacement *places, guint32 first, guint32 end, GArray *out_runs)
{
  for (guint32 i = first + 1; i <= end; i++)
    if (i == end || i - first == ANIM_MAX_TILES || places[i].row < places[i - 1].row
        || (places[i].row == places[i - 1].row && places[i].column <= places[i - 1].column))
      {
        g_array_append_vals (out_runs, &(NativeRun){ first, i - first }, 1);
        first = i;
      }
}

GArray *
native_tiles_list_other_runs (NativeTiles *tiles, GArray *used)
{
  const NativePlacement *places = g_bytes_get_data (tiles->placements, NULL);
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (NativeRun));
  guint32 next = 0;

  g_array_sort (used, compare_runs);
  for (guint i = 0; i < used->len; i++)
    {
      NativeRun run = g_array_index (used, NativeRun, i);

      divide (places, next, run.first, runs);
      next = MAX (next, run.first + run.count);
    }
  divide (places, next, (guint32) native_tiles_count_placements (tiles), runs);
  return runs;
}
