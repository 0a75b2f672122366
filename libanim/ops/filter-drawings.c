/* A drawing is filtered in blocks, which skips its empty parts, bounds the memory, uses every core, and lets
 * the work be cancelled. */
#include "ops/filter-drawings.h"

#include "base/parallel.h"
#include "ops/cut-edges.h"

#include <glib/gi18n-lib.h>

#define SIZE ANIM_TILE_SIZE

/* Each thread holds several copies of a block and its margin, as floats. */
#define MOST_PIXELS_AT_ONCE ((gsize) 12 << 20)

typedef struct
{
  const AnimFilterSetting *setting;
  AnimProfile *profile;

  const AnimPaintTarget *target;
  AnimProgress *progress;
  AnimTileMap *map;
  AnimRect within;  /* the drawing's cut edges */
  AnimRect grid;    /* the columns and rows of tiles to filter */
  int block;        /* tiles a side */
  AnimPixel fill;   /* the default pixel, filtered */
  AnimTile **tiles; /* row by row over the grid; NULL where the result is the fill */
} Filtering;

static gboolean
filter_area (const Filtering *job, AnimRect area, const AnimPixel *source, AnimPixel *out_pixels,
             GError **error)
{
  AnimRect on_canvas = anim_rect_shift (area, -job->target->canvas.x, -job->target->canvas.y);

  return anim_filter_run (job->setting, job->profile, on_canvas, source, out_pixels, error);
}

static int
count_blocks (const Filtering *job, int tiles)
{
  return (tiles + job->block - 1) / job->block;
}

static gsize
index_of (const Filtering *job, int column, int row)
{
  return (gsize) (row - job->grid.y) * job->grid.width + (column - job->grid.x);
}

/* The tiles of a block that the drawing can reach. */
static AnimRect
find_block (const Filtering *job, int index)
{
  int across = count_blocks (job, job->grid.width);
  int margin = anim_filter_get_margin (job->setting);
  AnimRect block = anim_rect_intersect (job->grid, (AnimRect){ job->grid.x + index % across * job->block,
                                                               job->grid.y + index / across * job->block,
                                                               job->block, job->block });
  AnimRect reached = { 0 };

  for (int row = block.y; row < block.y + block.height; row++)
    for (int column = block.x; column < block.x + block.width; column++)
      if (anim_tile_map_touches (job->map, anim_rect_grow (anim_tile_area (column, row), margin)))
        reached = anim_rect_unite (reached, (AnimRect){ column, row, 1, 1 });
  return reached;
}

static gboolean
filter_block (int index, int worker, gpointer data, GError **error)
{
  const Filtering *job = data;
  AnimRect block = find_block (job, index);
  AnimRect area = { block.x * SIZE, block.y * SIZE, block.width * SIZE, block.height * SIZE };
  AnimRect from = anim_rect_grow (area, anim_filter_get_margin (job->setting));

  if (block.width == 0)
    return TRUE;

  g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (from));
  g_autofree AnimPixel *filtered = g_new (AnimPixel, anim_rect_count (area));
  AnimPixel tile[ANIM_TILE_PIXELS];

  if (!anim_progress_check (job->progress, error)
      || !anim_surface_read_extended (job->target->surface, job->within, from, source, error)
      || !filter_area (job, area, source, filtered, error))
    return FALSE;
  for (int row = 0; row < block.height; row++)
    for (int column = 0; column < block.width; column++)
      {
        for (int y = 0; y < SIZE; y++)
          memcpy (tile + y * SIZE, filtered + (gsize) (row * SIZE + y) * area.width + column * SIZE,
                  SIZE * sizeof *tile);
        job->tiles[index_of (job, block.x + column, block.y + row)] = anim_tile_new (tile);
      }
  return TRUE;
}

static gboolean
copy_result (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Filtering *job = data;
  AnimTile *filtered = job->tiles[index_of (job, tile.x / SIZE, tile.y / SIZE)];
  const AnimPixel *result = filtered ? anim_tile_acquire (filtered, error) : NULL;
  AnimRect part = anim_rect_shift (anim_rect_intersect (tile, job->within), -tile.x, -tile.y);

  if (filtered && !result)
    return FALSE;
  for (int y = part.y; y < part.y + part.height; y++)
    if (result)
      memcpy (pixels + y * SIZE + part.x, result + y * SIZE + part.x, (gsize) part.width * sizeof *pixels);
    else
      anim_pixels_fill (pixels + y * SIZE + part.x, part.width, job->fill);
  if (result)
    anim_tile_release (filtered);
  return TRUE;
}

/* The same within the grid, and the filtered default pixel beyond it. */
static AnimSurface *
with_new_default (const Filtering *job, AnimSurface *surface, GError **error)
{
  AnimPixel old = anim_surface_get_default_pixel (surface);
  AnimPixel fill = job->fill;
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, error);
  g_autoptr (GArray) changes = anim_tile_changes_new ();
  AnimPixel pixels[ANIM_TILE_PIXELS];

  if (!map)
    return NULL;
  if (job->target->alpha_locked)
    fill = fill.a > 0 ? anim_pixel_with_alpha (fill, old.a) : old;
  anim_pixels_fill (pixels, ANIM_TILE_PIXELS, old);

  g_autoptr (AnimTile) as_before = anim_tile_new (pixels);

  for (int row = job->grid.y; row < job->grid.y + job->grid.height; row++)
    for (int column = job->grid.x; column < job->grid.x + job->grid.width; column++)
      if (!anim_tile_map_get (map, column, row))
        anim_tile_changes_take (changes, column, row, anim_tile_ref (as_before));

  g_autoptr (AnimTileMap) filled = anim_tile_map_new (map, changes);

  return anim_surface_new (fill, filled);
}

/* Only a filter of tones changes a flat colour, and none gives colour to what is transparent. */
static gboolean
filter_default_pixel (Filtering *job, GError **error)
{
  AnimPixel old = anim_surface_get_default_pixel (job->target->surface);

  job->fill = old;
  return old.a == 0 || job->setting->filter->reach
         || filter_area (job, (AnimRect){ 0, 0, 1, 1 }, &old, &job->fill, error);
}

static AnimSurface *
filter_grid (Filtering *job, AnimRect area, GError **error)
{
  int margin = anim_filter_get_margin (job->setting);
  g_autoptr (AnimTileMap) map =
      anim_check_area (area, error) ? anim_surface_read_tiles (job->target->surface, error) : NULL;

  if (!map)
    return NULL;
  job->map = map;
  job->grid = anim_tiles_under (area);
  job->block = CLAMP (4 * margin / SIZE, 4, 16);
  job->tiles = g_new0 (AnimTile *, anim_rect_count (job->grid));

  gsize side = (gsize) job->block * SIZE + 2 * (gsize) margin;
  int threads = MIN (anim_parallel_threads (0), (int) MAX (MOST_PIXELS_AT_ONCE / (side * side), 1));
  int n_blocks = count_blocks (job, job->grid.width) * count_blocks (job, job->grid.height);
  AnimSurface *surface =
      anim_parallel_for (n_blocks, threads, filter_block, job, error)
          ? anim_paint_target_change (job->target, area, copy_result, job, job->progress, error)
          : NULL;

  for (gsize i = 0; i < anim_rect_count (job->grid); i++)
    g_clear_pointer (&job->tiles[i], anim_tile_unref);
  g_clear_pointer (&job->tiles, g_free);
  return surface;
}

static AnimSurface *
filter_drawing (const AnimPaintTarget *target, gconstpointer data, AnimProgress *progress, GError **error)
{
  Filtering job = *(const Filtering *) data;
  AnimMask *selected = target->selected;
  int margin = anim_filter_get_margin (job.setting);
  AnimRect area;

  job.target = target;
  job.progress = progress;
  if (!anim_surface_read_extent (target->surface, &area, error) || !filter_default_pixel (&job, error))
    return NULL;

  gboolean refills =
      anim_pixel_bits (job.fill) != anim_pixel_bits (anim_surface_get_default_pixel (target->surface));

  if (refills && selected)
    area = anim_rect_unite (area, anim_rect_shift (selected->bounds, target->canvas.x, target->canvas.y));
  job.within = anim_rect_grow (area, ANIM_TILE_SIZE);
  if (margin > 0 && !anim_surface_find_cut_edges (target->surface, target->canvas, &job.within, error))
    return NULL;
  area = anim_paint_target_limit (target, anim_rect_intersect (anim_rect_grow (area, margin), job.within));

  g_autoptr (AnimSurface) surface = filter_grid (&job, area, error);

  if (surface && refills && (!selected || selected->outside > 0))
    return with_new_default (&job, surface, error);
  return g_steal_pointer (&surface);
}

AnimDoc *
anim_work_filter (AnimWork *work, gconstpointer setting, GError **error)
{
  AnimDoc *doc =
      anim_work_change_drawings (work, filter_drawing, &(Filtering){ setting, work->doc->profile }, error);

  if (doc == work->doc)
    work->notice = g_strdup (_ ("The filter found nothing to change"));
  return doc;
}
