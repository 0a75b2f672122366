#include "render/batch.h"

#include "base/identity.h"
#include "base/parallel.h"
#include "pixel/surface-edit.h"
#include "render/compositor.h"
#include "render/tile-cache.h"

#define SIZE ANIM_TILE_SIZE

static int
side_of (const AnimBatch *batch)
{
  return batch->product->effect->block;
}

static AnimRect
scale (AnimRect cells, int by)
{
  return (AnimRect){ cells.x * by, cells.y * by, cells.width * by, cells.height * by };
}

static AnimRect
blocks_under (const AnimBatch *batch, AnimRect area)
{
  int size = side_of (batch) * SIZE;
  int x = anim_floor_div (area.x, size);
  int y = anim_floor_div (area.y, size);

  if (anim_rect_count (area) == 0)
    return (AnimRect){ 0 };
  return (AnimRect){ x, y, anim_floor_div (area.x + area.width - 1, size) - x + 1,
                     anim_floor_div (area.y + area.height - 1, size) - y + 1 };
}

static int
index_in (AnimRect cells, int column, int row)
{
  return (row - cells.y) * cells.width + column - cells.x;
}

static AnimRect
cell_of (AnimRect cells, int index)
{
  return (AnimRect){ cells.x + index % cells.width, cells.y + index / cells.width, 1, 1 };
}

static AnimRect
tiles_of_block (const AnimBatch *batch, int block)
{
  return scale (cell_of (batch->blocks, block), side_of (batch));
}

/* As columns and rows. */
static AnimRect
find_needed (const AnimBatch *batch, int block)
{
  AnimEffect *effect = batch->product->effect;
  AnimRect needed = { 0 };

  if (batch->product->n_inputs > 0)
    needed =
        anim_rect_intersect (effect->class->find_needed (effect, scale (tiles_of_block (batch, block), SIZE)),
                             batch->product->input_extent);
  return anim_rect_count (needed) > 0 ? anim_tiles_under (needed) : (AnimRect){ 0 };
}

static guint64
find_key (const AnimBatch *batch, int block)
{
  const AnimProduct *product = batch->product;
  AnimRect tiles = tiles_of_block (batch, block);
  const AnimEffectClass *class = product->effect->class;
  guint64 own =
      class->find_area_key ? class->find_area_key (product->effect, scale (tiles, SIZE)) : product->effect->key;
  guint64 key = anim_key_mix_pair (anim_key_mix (own, GPOINTER_TO_SIZE (class)), tiles.x, tiles.y);
  AnimRect needed = find_needed (batch, block);
  gboolean flat = product->n_inputs > 0 || (class->find_area_key && own == 0);

  for (int i = 0; i < product->n_inputs; i++)
    {
      key = anim_key_mix (key, anim_pixel_bits (product->input_fills[i]));
      for (int row = needed.y; batch->inputs[i] && row < needed.y + needed.height; row++)
        for (int column = needed.x; column < needed.x + needed.width; column++)
          {
            guint64 tile = batch->inputs[i]->keys[index_in (batch->input_tiles, column, row)];

            if (tile == product->flat_keys[i])
              continue;
            key = anim_key_mix (anim_key_mix_pair (key, column, row), tile);
            flat = FALSE;
          }
    }
  return flat ? 0 : key | 1;
}

AnimBatch *
anim_batch_new (AnimProduct *product, AnimRect area, int threads, GError **error)
{
  if (!anim_product_prepare (product, error))
    return NULL;

  g_autoptr (AnimBatch) batch = g_new0 (AnimBatch, 1);

  batch->product = anim_product_ref (product);
  batch->blocks = blocks_under (batch, anim_rect_intersect (area, product->extent));

  int count = (int) anim_rect_count (batch->blocks);

  for (int block = 0; block < count; block++)
    batch->input_tiles = anim_rect_unite (batch->input_tiles, find_needed (batch, block));
  if (!anim_check_area (scale (batch->input_tiles, SIZE), error))
    return NULL;
  for (int i = 0; i < product->n_inputs && batch->input_tiles.width > 0; i++)
    {
      g_autoptr (AnimPlan) part = anim_plan_new_of_area (product->inputs[i], scale (batch->input_tiles, SIZE));

      batch->inputs[i] = anim_stack_new (part, threads, error);
      if (!batch->inputs[i])
        return NULL;
    }
  batch->keys = g_new (guint64, count);
  for (int block = 0; block < count; block++)
    batch->keys[block] = find_key (batch, block);
  return g_steal_pointer (&batch);
}

void
anim_batch_free (AnimBatch *batch)
{
  for (int i = 0; i < ANIM_MAX_EFFECT_INPUTS; i++)
    g_clear_pointer (&batch->inputs[i], anim_stack_free);
  anim_product_unref (batch->product);
  g_free (batch->keys);
  g_free (batch);
}

AnimRect
anim_batch_get_tiles (const AnimBatch *batch)
{
  return scale (batch->blocks, side_of (batch));
}

guint64
anim_batch_get_key (const AnimBatch *batch, int column, int row)
{
  int side = side_of (batch);
  guint64 block =
      batch->keys[index_in (batch->blocks, anim_floor_div (column, side), anim_floor_div (row, side))];

  return block ? anim_key_mix_pair (block, column, row) | 1 : 0;
}

/* Tiles being gathered from the cache and from several threads. */
typedef struct
{
  AnimRect cells;
  AnimPixel fill;
  AnimTile **tiles; /* row by row; NULL where there is only the fill */
} Grid;

static Grid
grid_new (AnimRect cells, AnimPixel fill)
{
  return (Grid){ cells, fill, g_new0 (AnimTile *, anim_rect_count (cells)) };
}

static void
grid_keep (const Grid *grid, int index, guint64 key, const AnimPixel *pixels, gboolean solid)
{
  AnimTraits traits = anim_kernels_get ()->survey (pixels, solid ? 1 : ANIM_TILE_PIXELS);
  gboolean only_fill = traits.solid && anim_pixel_bits (traits.colour) == anim_pixel_bits (grid->fill);
  AnimPixel spread[ANIM_TILE_PIXELS];

  if (solid && !only_fill)
    anim_pixels_fill (spread, ANIM_TILE_PIXELS, pixels[0]);
  g_clear_pointer (&grid->tiles[index], anim_tile_unref);
  grid->tiles[index] = only_fill ? NULL : anim_tile_new_passing (solid ? spread : pixels);
  anim_tile_cache_keep (key, grid->tiles[index]);
}

static AnimTileMap *
grid_finish (Grid *grid)
{
  g_autoptr (GArray) placed = anim_tile_changes_new ();

  for (int i = 0; i < (int) anim_rect_count (grid->cells); i++)
    if (grid->tiles[i])
      anim_tile_changes_take (placed, cell_of (grid->cells, i).x, cell_of (grid->cells, i).y, grid->tiles[i]);
  g_clear_pointer (&grid->tiles, g_free);
  return anim_tile_map_new (NULL, placed);
}

/* Sets the flags of the cells in part. */
static void
mark (guint8 *flags, AnimRect cells, AnimRect part)
{
  part = anim_rect_intersect (part, cells);
  for (int row = part.y; part.width > 0 && row < part.y + part.height; row++)
    memset (flags + index_in (cells, part.x, row), TRUE, (gsize) part.width);
}

typedef struct
{
  AnimStack *stack;
  Grid grid;
} Input;

/* The fill is part of the key, since a cached tile may stand for it. */
static guint64
input_key (const Input *input, int index)
{
  return anim_key_mix (input->stack->keys[index], anim_pixel_bits (input->grid.fill));
}

static void
keep_input (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  const Input *input = data;

  grid_keep (&input->grid, index, input_key (input, index), pixels, solid);
}

static AnimSurface *
make_input (const AnimBatch *batch, int which, const guint8 *wanted, int threads, GError **error)
{
  Input input = { batch->inputs[which], grid_new (batch->input_tiles, batch->product->input_fills[which]) };
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (int));

  for (int i = 0; i < (int) anim_rect_count (batch->input_tiles); i++)
    if (wanted[i] && input.stack->keys[i] != batch->product->flat_keys[which]
        && !anim_tile_cache_find (input_key (&input, i), &input.grid.tiles[i]))
      g_array_append_val (missing, i);

  gboolean done =
      missing->len == 0 || anim_composite (input.stack, missing, threads, keep_input, &input, error);
  g_autoptr (AnimTileMap) tiles = grid_finish (&input.grid);

  return done ? anim_surface_new (input.grid.fill, tiles) : NULL;
}

typedef struct
{
  const AnimBatch *batch;
  Grid grid;
  GArray *missing; /* int: blocks */
  AnimSurface *inputs[ANIM_MAX_EFFECT_INPUTS];
} Making;

static gboolean
find_block (const Making *job, int block)
{
  AnimRect tiles = tiles_of_block (job->batch, block);

  for (int row = tiles.y; row < tiles.y + tiles.height; row++)
    for (int column = tiles.x; column < tiles.x + tiles.width; column++)
      if (!anim_tile_cache_find (anim_batch_get_key (job->batch, column, row),
                                 &job->grid.tiles[index_in (job->grid.cells, column, row)]))
        return FALSE;
  return TRUE;
}

static gboolean
draw_block (int task, int worker, gpointer data, GError **error)
{
  const Making *job = data;
  AnimEffect *effect = job->batch->product->effect;
  AnimRect tiles = tiles_of_block (job->batch, g_array_index (job->missing, int, task));
  AnimRect area = scale (tiles, SIZE);
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));
  AnimPixel tile[ANIM_TILE_PIXELS];

  if (!effect->class->draw (effect, job->inputs, area, pixels, error))
    return FALSE;
  for (int i = 0; i < (int) anim_rect_count (tiles); i++)
    {
      AnimRect cell = cell_of (tiles, i);
      const AnimPixel *corner = pixels + index_in (area, cell.x * SIZE, cell.y * SIZE);

      for (int y = 0; y < SIZE; y++)
        memcpy (tile + y * SIZE, corner + y * area.width, SIZE * sizeof *tile);
      grid_keep (&job->grid, index_in (job->grid.cells, cell.x, cell.y),
                 anim_batch_get_key (job->batch, cell.x, cell.y), tile, FALSE);
    }
  return TRUE;
}

static gboolean
draw_missing (Making *job, int threads, GError **error)
{
  const AnimBatch *batch = job->batch;
  g_autofree guint8 *needed = g_new0 (guint8, anim_rect_count (batch->input_tiles) + 1);
  gboolean done = TRUE;

  for (guint i = 0; i < job->missing->len; i++)
    mark (needed, batch->input_tiles, find_needed (batch, g_array_index (job->missing, int, i)));
  for (int i = 0; done && i < batch->product->n_inputs; i++)
    {
      job->inputs[i] = make_input (batch, i, needed, threads, error);
      done = job->inputs[i] != NULL;
    }
  done = done && anim_parallel_for ((int) job->missing->len, threads, draw_block, job, error);
  for (int i = 0; i < batch->product->n_inputs; i++)
    g_clear_pointer (&job->inputs[i], anim_surface_unref);
  return done;
}

AnimTileMap *
anim_batch_make (const AnimBatch *batch, GArray *areas, int threads, GError **error)
{
  int count = (int) anim_rect_count (batch->blocks);
  g_autofree guint8 *wanted = g_new0 (guint8, count + 1);
  g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (int));
  Making job = { batch, grid_new (anim_batch_get_tiles (batch), batch->product->fill), missing };

  for (guint i = 0; i < areas->len; i++)
    mark (wanted, batch->blocks, blocks_under (batch, g_array_index (areas, AnimRect, i)));
  for (int block = 0; block < count; block++)
    if (wanted[block] && batch->keys[block] != 0 && !find_block (&job, block))
      g_array_append_val (missing, block);

  gboolean done = missing->len == 0 || draw_missing (&job, threads, error);
  g_autoptr (AnimTileMap) tiles = grid_finish (&job.grid);

  return done ? g_steal_pointer (&tiles) : NULL;
}
