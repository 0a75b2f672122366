/* Reading any area of a surface, and making a new surface from it a tile at a time. All of these may wait for
 * the disk. */
#pragma once

#include "base/geometry.h"
#include "base/progress.h"
#include "pixel/surface.h"

static inline AnimRect
anim_tile_area (int column, int row)
{
  return (AnimRect){ column * ANIM_TILE_SIZE, row * ANIM_TILE_SIZE, ANIM_TILE_SIZE, ANIM_TILE_SIZE };
}

/* The columns and rows of the tiles that an area touches. */
AnimRect anim_tiles_under (AnimRect area);

/* Refuses an area too large to work on in one piece. */
gboolean anim_check_area (AnimRect area, GError **error);

/* The smallest rectangle around all the tiles. */
gboolean anim_surface_read_extent (AnimSurface *surface, AnimRect *out_extent, GError **error);

/* Whether any tile touches the area. If not, all of it is the default pixel. */
gboolean anim_tile_map_touches (AnimTileMap *map, AnimRect area);

/* Row by row with no padding. */
gboolean anim_surface_read_area (AnimSurface *surface, AnimRect area, AnimPixel *out_pixels, GError **error);

/* Changes the pixels of one whole tile in place. Called from several threads at once. */
typedef gboolean (*AnimTileFunc) (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error);

/* Calls func for every tile that area touches, present or not. The result shares the tiles that it left alone,
 * and is surface itself if that is all of them. progress is only checked for cancelling. */
AnimSurface *anim_surface_change (AnimSurface *surface, AnimRect area, AnimTileFunc func, gconstpointer data,
                                  AnimProgress *progress, GError **error);

/* Transparent, but for pixels that fill area row by row. */
AnimSurface *anim_surface_new_from_pixels (const AnimPixel *pixels, AnimRect area, GError **error);
