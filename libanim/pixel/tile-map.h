/* A sparse, unchanging map from signed tile coordinates to tiles. */
#pragma once

#include "pixel/tile.h"

typedef struct
{
  int column, row;
  AnimTile *tile;
} AnimPlacedTile;

typedef const struct AnimTileMapData
{
  gatomicrefcount refs;
  int n_tiles;
  AnimPlacedTile tiles[]; /* by row, then column */
} AnimTileMap;

/* An array of AnimPlacedTile that owns its tiles, to collect changes in. */
GArray *anim_tile_changes_new (void);

/* Consumes tile. NULL removes whatever is at that place. */
void anim_tile_changes_take (GArray *changes, int column, int row, AnimTile *tile);

/* base with the changes made, sharing all its other tiles. Either may be NULL. Of two changes to one place the
 * later counts. Sorts changes. */
AnimTileMap *anim_tile_map_new (AnimTileMap *base, GArray *changes);

AnimTileMap *anim_tile_map_ref (AnimTileMap *map);
void anim_tile_map_unref (AnimTileMap *map);

/* Lends the tile at a place, or NULL. */
AnimTile *anim_tile_map_get (AnimTileMap *map, int column, int row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimTileMap, anim_tile_map_unref)
