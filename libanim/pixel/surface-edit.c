#include "pixel/surface-edit.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"

#include <glib/gi18n-lib.h>

#define SIZE ANIM_TILE_SIZE

AnimRect
anim_tiles_under (AnimRect area)
{
  int column = anim_floor_div (area.x, SIZE);
  int row = anim_floor_div (area.y, SIZE);

  if (anim_rect_count (area) == 0)
    return (AnimRect){ 0 };
  return (AnimRect){ column, row, anim_floor_div (area.x + area.width - 1, SIZE) - column + 1,
                     anim_floor_div (area.y + area.height - 1, SIZE) - row + 1 };
}

gboolean
anim_check_area (AnimRect area, GError **error)
{
  const AnimRect plane = { -ANIM_MAX_COORDINATE, -ANIM_MAX_COORDINATE, 2 * ANIM_MAX_COORDINATE,
                           2 * ANIM_MAX_COORDINATE };

  if (anim_rect_count (area) > ANIM_MAX_WORKED_PIXELS)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("An area of %d × %d pixels is too large to work on"),
                      area.width, area.height);
  if (anim_rect_count (anim_rect_intersect (area, plane)) < anim_rect_count (area))
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("That is too far from the canvas"));
  return TRUE;
}

gboolean
anim_surface_read_extent (AnimSurface *surface, AnimRect *out_extent, GError **error)
{
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, error);

  *out_extent = (AnimRect){ 0 };
  for (int i = 0; map && i < map->n_tiles; i++)
    *out_extent = anim_rect_unite (*out_extent, anim_tile_area (map->tiles[i].column, map->tiles[i].row));
  return map != NULL;
}

gboolean
anim_tile_map_touches (AnimTileMap *map, AnimRect area)
{
  AnimRect grid = anim_tiles_under (area);

  for (int row = grid.y; row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      if (anim_tile_map_get (map, column, row))
        return TRUE;
  return FALSE;
}

/* tile may be NULL. */
static gboolean
copy_part (AnimTile *tile, AnimRect whole, AnimPixel fill, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  const AnimPixel *pixels = tile ? anim_tile_acquire (tile, error) : NULL;
  AnimRect part = anim_rect_intersect (whole, area);

  if (tile && !pixels)
    return FALSE;
  for (int y = part.y; y < part.y + part.height; y++)
    {
      AnimPixel *to = out_pixels + (gsize) (y - area.y) * area.width + (part.x - area.x);

      if (pixels)
        memcpy (to, pixels + (y - whole.y) * SIZE + (part.x - whole.x), (gsize) part.width * sizeof *to);
      else
        anim_pixels_fill (to, part.width, fill);
    }
  if (pixels)
    anim_tile_release (tile);
  return TRUE;
}

gboolean
anim_surface_read_area (AnimSurface *surface, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, error);
  AnimRect grid = anim_tiles_under (area);

  for (int row = grid.y; map && row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      if (!copy_part (anim_tile_map_get (map, column, row), anim_tile_area (column, row),
                      anim_surface_get_default_pixel (surface), area, out_pixels, error))
        return FALSE;
  return map != NULL;
}

typedef struct
{
  AnimTileMap *map;
  AnimPixel fill;
  AnimRect grid;
  AnimTileFunc func;
  gconstpointer data;
  AnimProgress *progress;
  GMutex lock; /* guards changes */
  GArray *changes;
} Changing;

static gboolean
change_row (int index, int worker, gpointer data, GError **error)
{
  Changing *job = data;
  int row = job->grid.y + index;
  AnimPixel before[ANIM_TILE_PIXELS];
  AnimPixel after[ANIM_TILE_PIXELS];

  for (int column = job->grid.x; column < job->grid.x + job->grid.width; column++)
    {
      AnimRect area = anim_tile_area (column, row);

      if (!anim_progress_check (job->progress, error)
          || !copy_part (anim_tile_map_get (job->map, column, row), area, job->fill, area, before, error))
        return FALSE;
      memcpy (after, before, sizeof after);
      if (!job->func (area, after, job->data, error))
        return FALSE;
      if (memcmp (before, after, sizeof after) == 0)
        continue;

      AnimTraits traits = anim_kernels_get ()->survey (after, ANIM_TILE_PIXELS);
      gboolean is_default = traits.solid && anim_pixel_bits (traits.colour) == anim_pixel_bits (job->fill);
      AnimTile *tile = is_default ? NULL : anim_tile_new (after);

      g_mutex_lock (&job->lock);
      anim_tile_changes_take (job->changes, column, row, tile);
      g_mutex_unlock (&job->lock);
    }
  return TRUE;
}

AnimSurface *
anim_surface_change (AnimSurface *surface, AnimRect area, AnimTileFunc func, gconstpointer data,
                     AnimProgress *progress, GError **error)
{
  g_autoptr (AnimTileMap) map = anim_check_area (area, error) ? anim_surface_read_tiles (surface, error) : NULL;
  g_autoptr (GArray) changes = anim_tile_changes_new ();
  Changing job = { map,
                   anim_surface_get_default_pixel (surface),
                   anim_tiles_under (area),
                   func,
                   data,
                   progress,
                   .changes = changes };

  g_mutex_init (&job.lock);

  gboolean done =
      map && anim_parallel_for (job.grid.height, anim_parallel_threads (0), change_row, &job, error);

  g_mutex_clear (&job.lock);
  if (!done || changes->len == 0)
    return done ? anim_surface_ref (surface) : NULL;

  g_autoptr (AnimTileMap) changed = anim_tile_map_new (map, changes);

  return anim_surface_new (job.fill, changed);
}

typedef struct
{
  const AnimPixel *pixels;
  AnimRect area;
} Picture;

static gboolean
cut_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Picture *picture = data;
  AnimRect area = picture->area;
  AnimRect part = anim_rect_intersect (tile, area);

  for (int y = part.y; y < part.y + part.height; y++)
    memcpy (pixels + (y - tile.y) * SIZE + (part.x - tile.x),
            picture->pixels + (gsize) (y - area.y) * area.width + (part.x - area.x),
            (gsize) part.width * sizeof *pixels);
  return TRUE;
}

AnimSurface *
anim_surface_new_from_pixels (const AnimPixel *pixels, AnimRect area, GError **error)
{
  g_autoptr (AnimSurface) empty = anim_surface_new (ANIM_TRANSPARENT, NULL);

  return anim_surface_change (empty, area, cut_tile, &(Picture){ pixels, area }, NULL, error);
}
