#include "render/compositor.h"

#include "base/parallel.h"

#define SIZE ANIM_TILE_SIZE
#define TILES_PER_TASK 8

/* One tile's worth of a picture being built. While solid, only pixels[0] is meaningful. */
typedef struct
{
  gboolean solid;
  AnimPixel pixels[ANIM_TILE_PIXELS];
} Sheet;

/* The part of an area that one of a surface's tiles covers. */
typedef struct
{
  AnimRect area;
  AnimTile *tile; /* NULL where the surface has none */
  int offset;     /* of area's first pixel within the tile */
} Piece;

/* One thread's scratch memory, and the tile it is on. */
typedef struct
{
  AnimStack *stack;
  int x, y;
  GPtrArray *sheets; /* one for each depth of grouping */
  GArray *pending;   /* int: steps found on the way down, to blend on the way up */
  AnimPixel gathered[(SIZE + 1) * (SIZE + 1)];
} Worker;

static const AnimStep *
get_step (const Worker *worker, int index)
{
  return &g_array_index (worker->stack->plan->steps, AnimStep, index);
}

static AnimPixel *
sheet_spread (Sheet *sheet)
{
  if (sheet->solid)
    anim_pixels_fill (sheet->pixels, ANIM_TILE_PIXELS, sheet->pixels[0]);
  sheet->solid = FALSE;
  return sheet->pixels;
}

/* Lays the pixels of source, whose rows are stride apart, on an area of the sheet. */
static void
blend_area (Sheet *sheet, AnimRect area, const AnimPixel *source, int stride, const AnimStep *step)
{
  AnimPixel *backdrop = sheet_spread (sheet) + area.y * SIZE + area.x;
  AnimPixel tinted[SIZE];

  if (area.width == SIZE && stride == SIZE && step->tint.a == 0)
    {
      anim_blend_pixels (backdrop, source, area.height * SIZE, step->blend);
      return;
    }
  for (int y = 0; y < area.height; y++, backdrop += SIZE, source += stride)
    {
      if (step->tint.a > 0)
        anim_kernels_get ()->tint (tinted, source, area.width, step->tint);
      anim_blend_pixels (backdrop, step->tint.a > 0 ? tinted : source, area.width, step->blend);
    }
}

static void
blend_colour (Sheet *sheet, AnimRect area, AnimPixel colour, const AnimStep *step)
{
  AnimPixel row[SIZE];

  if (colour.a == 0 && !anim_blend_acts_everywhere (step->blend))
    return;
  if (sheet->solid && area.width == SIZE && area.height == SIZE)
    {
      anim_kernels_get ()->tint (row, &colour, 1, step->tint);
      anim_blend_pixels (sheet->pixels, row, 1, step->blend);
      return;
    }
  anim_pixels_fill (row, area.width, colour);
  blend_area (sheet, area, row, 0, step);
}

static gboolean
has_fraction (const AnimStep *step)
{
  return step->shift.x_fraction != 0 || step->shift.y_fraction != 0;
}

/* Cuts the square of the surface that this tile shows along the surface's own tile edges, into up to four
 * pieces. A step that lies between pixels needs one more row and column, above and to the left. */
static int
find_pieces (const Worker *worker, int index, Piece *pieces)
{
  const AnimStep *step = get_step (worker, index);
  AnimTileMap *map = worker->stack->tiles[index];
  int margin = has_fraction (step);
  AnimRect square = { worker->x - step->shift.x - margin, worker->y - step->shift.y - margin, SIZE + margin,
                      SIZE + margin };
  int count = 0;

  for (int row = anim_floor_div (square.y, SIZE); row * SIZE < square.y + square.height; row++)
    for (int column = anim_floor_div (square.x, SIZE); column * SIZE < square.x + square.width; column++)
      {
        AnimRect part = anim_rect_intersect (square, (AnimRect){ column * SIZE, row * SIZE, SIZE, SIZE });

        pieces[count++] = (Piece){
          .area = { part.x - square.x, part.y - square.y, part.width, part.height },
          .tile = map ? anim_tile_map_get (map, column, row) : NULL,
          .offset = (part.y - row * SIZE) * SIZE + part.x - column * SIZE,
        };
      }
  return count;
}

static gboolean
read_traits (const Piece *piece, const AnimStep *step, AnimTraits *out_traits, GError **error)
{
  *out_traits = (AnimTraits){ step->fill.a == ANIM_ONE, TRUE, step->fill };
  return !piece->tile || anim_tile_read_traits (piece->tile, out_traits, error);
}

static gboolean
blend_piece (Sheet *sheet, const Piece *piece, const AnimStep *step, GError **error)
{
  AnimTraits traits;

  if (!read_traits (piece, step, &traits, error))
    return FALSE;
  if (traits.solid)
    {
      blend_colour (sheet, piece->area, traits.colour, step);
      return TRUE;
    }

  const AnimPixel *pixels = anim_tile_acquire (piece->tile, error);

  if (!pixels)
    return FALSE;
  blend_area (sheet, piece->area, pixels + piece->offset, SIZE, step);
  anim_tile_release (piece->tile);
  return TRUE;
}

static gboolean
gather_piece (Worker *worker, const Piece *piece, AnimPixel fill, GError **error)
{
  const AnimPixel *pixels = piece->tile ? anim_tile_acquire (piece->tile, error) : NULL;
  AnimPixel *to = worker->gathered + piece->area.y * (SIZE + 1) + piece->area.x;

  if (piece->tile && !pixels)
    return FALSE;
  for (int y = 0; y < piece->area.height; y++, to += SIZE + 1)
    if (pixels)
      memcpy (to, pixels + piece->offset + y * SIZE, (gsize) piece->area.width * sizeof *to);
    else
      anim_pixels_fill (to, piece->area.width, fill);
  if (pixels)
    anim_tile_release (piece->tile);
  return TRUE;
}

/* Bilinear, so that a slow pan glides instead of jumping a pixel at a time. */
static gboolean
blend_between_pixels (Worker *worker, Sheet *sheet, const Piece *pieces, int count, const AnimStep *step,
                      GError **error)
{
  const AnimKernels *kernels = anim_kernels_get ();
  const int unit = ANIM_ONE / ANIM_SUBPIXELS;
  AnimPixel down[SIZE + 1];
  AnimPixel across[SIZE];

  for (int i = 0; i < count; i++)
    if (!gather_piece (worker, &pieces[i], step->fill, error))
      return FALSE;
  for (int y = 0; y < SIZE; y++)
    {
      const AnimPixel *above = worker->gathered + y * (SIZE + 1);

      kernels->mix (down, above + SIZE + 1, above, SIZE + 1, (guint16) (step->shift.y_fraction * unit));
      kernels->mix (across, down + 1, down, SIZE, (guint16) (step->shift.x_fraction * unit));
      blend_area (sheet, (AnimRect){ 0, y, SIZE, 1 }, across, SIZE, step);
    }
  return TRUE;
}

static gboolean
blend_surface (Worker *worker, Sheet *sheet, int index, GError **error)
{
  const AnimStep *step = get_step (worker, index);
  Piece pieces[4];
  int count = find_pieces (worker, index, pieces);
  gboolean any_tile = FALSE;

  for (int i = 0; i < count; i++)
    any_tile |= pieces[i].tile != NULL;
  if (!any_tile)
    blend_colour (sheet, (AnimRect){ 0, 0, SIZE, SIZE }, step->fill, step);
  else if (has_fraction (step))
    return blend_between_pixels (worker, sheet, pieces, count, step, error);
  for (int i = 0; any_tile && i < count; i++)
    if (!blend_piece (sheet, &pieces[i], step, error))
      return FALSE;
  return TRUE;
}

/* A tile that cannot be read hides nothing; blending it reports the error. */
static gboolean
hides_all_below (const Worker *worker, int index)
{
  const AnimStep *step = get_step (worker, index);
  Piece pieces[4];
  AnimTraits traits;

  if (step->n_inside > 0 || step->blend.mode != ANIM_BLEND_NORMAL || step->blend.keep != 0
      || step->blend.opacity != ANIM_ONE)
    return FALSE;
  for (int i = find_pieces (worker, index, pieces) - 1; i >= 0; i--)
    if (!read_traits (&pieces[i], step, &traits, NULL) || !traits.opaque)
      return FALSE;
  return TRUE;
}

/* Stacks the steps from first up to end on transparency, and lends the result. */
static Sheet *
blend_steps (Worker *worker, int first, int end, guint depth, GError **error)
{
  guint base = worker->pending->len;

  if (depth == worker->sheets->len)
    g_ptr_array_add (worker->sheets, g_new (Sheet, 1));

  Sheet *sheet = worker->sheets->pdata[depth];

  sheet->solid = TRUE;
  sheet->pixels[0] = ANIM_TRANSPARENT;
  for (int index = end - 1; index >= first; index -= 1 + get_step (worker, index)->n_inside)
    {
      g_array_append_val (worker->pending, index);
      if (hides_all_below (worker, index))
        break;
    }
  for (guint i = worker->pending->len; i-- > base;)
    {
      const AnimRect whole = { 0, 0, SIZE, SIZE };
      int index = g_array_index (worker->pending, int, i);
      const AnimStep *step = get_step (worker, index);
      Sheet *inside =
          step->n_inside > 0 ? blend_steps (worker, index - step->n_inside, index, depth + 1, error) : NULL;

      if (step->n_inside > 0 ? !inside : !blend_surface (worker, sheet, index, error))
        return NULL;
      if (inside && inside->solid)
        blend_colour (sheet, whole, inside->pixels[0], step);
      else if (inside)
        blend_area (sheet, whole, inside->pixels, SIZE, step);
    }
  g_array_set_size (worker->pending, base);
  return sheet;
}

static Worker *
worker_new (AnimStack *stack)
{
  Worker *worker = g_new (Worker, 1);

  worker->stack = stack;
  worker->sheets = g_ptr_array_new_with_free_func (g_free);
  worker->pending = g_array_new (FALSE, FALSE, sizeof (int));
  return worker;
}

static void
worker_free (Worker *worker)
{
  g_ptr_array_unref (worker->sheets);
  g_array_unref (worker->pending);
  g_free (worker);
}

typedef struct
{
  AnimStack *stack;
  GArray *indices;
  AnimTileSink sink;
  gpointer data;
  Worker *workers[ANIM_MAX_THREADS];
} Job;

static gboolean
run_task (int task, int thread, gpointer data, GError **error)
{
  Job *job = data;
  AnimPlan *plan = job->stack->plan;

  if (!job->workers[thread])
    job->workers[thread] = worker_new (job->stack);
  for (int i = task * TILES_PER_TASK; i < MIN ((task + 1) * TILES_PER_TASK, (int) job->indices->len); i++)
    {
      Worker *worker = job->workers[thread];
      int index = g_array_index (job->indices, int, i);

      worker->x = index % job->stack->columns * SIZE;
      worker->y = index / job->stack->columns * SIZE;

      Sheet *sheet = blend_steps (worker, 0, (int) plan->steps->len, 0, error);

      if (!sheet)
        return FALSE;
      anim_conversion_apply (plan->conversion, sheet->pixels, sheet->solid ? 1 : ANIM_TILE_PIXELS);
      job->sink (index, sheet->pixels, sheet->solid, job->data);
    }
  return TRUE;
}

gboolean
anim_composite (AnimStack *stack, GArray *indices, int threads, AnimTileSink sink, gpointer data,
                GError **error)
{
  Job job = { .stack = stack, .indices = indices, .sink = sink, .data = data };
  gboolean done = anim_parallel_for ((int) (indices->len + TILES_PER_TASK - 1) / TILES_PER_TASK, threads,
                                     run_task, &job, error);

  for (int i = 0; i < threads; i++)
    g_clear_pointer (&job.workers[i], worker_free);
  return done;
}
