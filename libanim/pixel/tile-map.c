#include "pixel/tile-map.h"

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const AnimPlacedTile *a = first;
  const AnimPlacedTile *b = second;

  return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void
clear_placed (gpointer placed)
{
  g_clear_pointer (&((AnimPlacedTile *) placed)->tile, anim_tile_unref);
}

GArray *
anim_tile_changes_new (void)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (AnimPlacedTile));

  g_array_set_clear_func (changes, clear_placed);
  return changes;
}

void
anim_tile_changes_take (GArray *changes, int column, int row, AnimTile *tile)
{
  AnimPlacedTile placed = { column, row, tile };

  g_array_append_val (changes, placed);
}

static void
append (struct AnimTileMapData *map, const AnimPlacedTile *placed)
{
  if (placed->tile)
    map->tiles[map->n_tiles++] = (AnimPlacedTile){ placed->column, placed->row, anim_tile_ref (placed->tile) };
}

AnimTileMap *
anim_tile_map_new (AnimTileMap *base, GArray *changes)
{
  int n_old = base ? base->n_tiles : 0;
  guint n_changes = changes ? changes->len : 0;
  struct AnimTileMapData *map = g_malloc0 (sizeof *map + (n_old + n_changes) * sizeof (AnimPlacedTile));
  int old = 0;

  g_atomic_ref_count_init (&map->refs);
  if (changes)
    g_array_sort (changes, compare_places); /* stable */
  for (guint i = 0; i < n_changes; i++)
    {
      const AnimPlacedTile *change = &g_array_index (changes, AnimPlacedTile, i);

      if (i + 1 < n_changes && compare_places (change, change + 1) == 0)
        continue;
      for (; old < n_old && compare_places (&base->tiles[old], change) <= 0; old++)
        if (compare_places (&base->tiles[old], change) < 0)
          append (map, &base->tiles[old]);
      append (map, change);
    }
  for (; old < n_old; old++)
    append (map, &base->tiles[old]);
  return map;
}

AnimTileMap *
anim_tile_map_ref (AnimTileMap *map)
{
  g_atomic_ref_count_inc ((gatomicrefcount *) &map->refs);
  return map;
}

void
anim_tile_map_unref (AnimTileMap *map)
{
  if (!g_atomic_ref_count_dec ((gatomicrefcount *) &map->refs))
    return;
  for (int i = 0; i < map->n_tiles; i++)
    anim_tile_unref (map->tiles[i].tile);
  g_free ((gpointer) map);
}

AnimTile *
anim_tile_map_get (AnimTileMap *map, int column, int row)
{
  AnimPlacedTile place = { column, row, NULL };
  const AnimPlacedTile *found =
      bsearch (&place, map->tiles, (gsize) map->n_tiles, sizeof place, compare_places);

  return found ? found->tile : NULL;
}
