/* Private to render/: the tiles that effects have made or been given, by key, so that a held transform or
 * filter is worked out once. Any thread may call these functions. */
#pragma once

#include "pixel/tile.h"

/* *out_tile becomes a reference, or NULL for a tile that was all its picture's fill. */
gboolean anim_tile_cache_find (guint64 key, AnimTile **out_tile);

/* tile may be NULL. */
void anim_tile_cache_keep (guint64 key, AnimTile *tile);
