#include "render/compositor.h"

#include "base/parallel.h"

#define SIZE ANIM_TILE_SIZE
#define TILES_PER_TASK 8
/* A turned tile shows a square of the surface no wider than this, which is cut into at most nine pieces. */
#define MOST_GATHERED 96
#define MOST_PIECES 9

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
  AnimPixel gathered[MOST_GATHERED * MOST_GATHERED];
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

static gboolean
is_restyled (const AnimStep *step)
{
  return step->tint.a > 0 || step->stencil;
}

static void
restyle (AnimPixel *out, const AnimPixel *source, int count, const AnimStep *step)
{
  if (!step->stencil)
    anim_kernels_get ()->tint (out, source, count, step->tint);
  for (int i = 0; step->stencil && i < count; i++)
    out[i] = (AnimPixel){ .a = anim_pixel_get_darkness (source[i]) };
}

/* Lays the pixels of source, whose rows are stride apart, on an area of the sheet. */
static void
blend_area (Sheet *sheet, AnimRect area, const AnimPixel *source, int stride, const AnimStep *step)
{
  gboolean is_one_run = area.width == SIZE && stride == SIZE && !is_restyled (step);

  if (is_one_run && area.height == SIZE && sheet->solid && sheet->pixels[0].a == 0 && anim_step_is_plain (step))
    {
      memcpy (sheet->pixels, source, ANIM_TILE_BYTES);
      sheet->solid = FALSE;
      return;
    }

  AnimPixel *backdrop = sheet_spread (sheet) + area.y * SIZE + area.x;
  AnimPixel tinted[SIZE];

  if (is_one_run)
    {
      anim_blend_pixels (backdrop, source, area.height * SIZE, step->blend);
      return;
    }
  for (int y = 0; y < area.height; y++, backdrop += SIZE, source += stride)
    {
      if (is_restyled (step))
        restyle (tinted, source, area.width, step);
      anim_blend_pixels (backdrop, is_restyled (step) ? tinted : source, area.width, step->blend);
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
      restyle (row, &colour, 1, step);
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

/* The part of the surface that this tile shows. */
static AnimRect
find_source (const Worker *worker, const AnimStep *step)
{
  return anim_step_find_source (step, (AnimRect){ worker->x, worker->y, SIZE, SIZE });
}

/* Cuts that along the surface's own tile edges. */
static int
find_pieces (const Worker *worker, int index, Piece *pieces)
{
  AnimTileMap *map = worker->stack->tiles[index];
  AnimRect square = find_source (worker, get_step (worker, index));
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
  AnimPixel *to = worker->gathered + piece->area.y * MOST_GATHERED + piece->area.x;

  if (piece->tile && !pixels)
    return FALSE;
  for (int y = 0; y < piece->area.height; y++, to += MOST_GATHERED)
    if (pixels)
      memcpy (to, pixels + piece->offset + y * SIZE, (gsize) piece->area.width * sizeof *to);
    else
      anim_pixels_fill (to, piece->area.width, fill);
  if (pixels)
    anim_tile_release (piece->tile);
  return TRUE;
}

/* Bilinear, so that a slow pan glides instead of jumping a pixel at a time. */
static void
blend_between_pixels (Worker *worker, Sheet *sheet, const AnimStep *step)
{
  const AnimKernels *kernels = anim_kernels_get ();
  const int unit = ANIM_ONE / ANIM_SUBPIXELS;
  AnimPixel down[SIZE + 1];
  AnimPixel across[SIZE];

  for (int y = 0; y < SIZE; y++)
    {
      const AnimPixel *above = worker->gathered + y * MOST_GATHERED;

      kernels->mix (down, above + MOST_GATHERED, above, SIZE + 1, (guint16) (step->shift.y_fraction * unit));
      kernels->mix (across, down + 1, down, SIZE, (guint16) (step->shift.x_fraction * unit));
      blend_area (sheet, (AnimRect){ 0, y, SIZE, 1 }, across, SIZE, step);
    }
}

/* Bilinear too, with positions in the fixed point of pixels. */
static void
blend_turned (Worker *worker, Sheet *sheet, const AnimStep *step)
{
  const AnimKernels *kernels = anim_kernels_get ();
  AnimRect source = find_source (worker, step);
  AnimPoint along = anim_point_turn ((AnimPoint){ ANIM_ONE, 0 }, -step->turn);
  AnimPixel row[SIZE];

  for (int y = 0; y < SIZE; y++)
    {
      AnimPoint start = anim_step_to_surface (step, (AnimPoint){ worker->x + 0.5, worker->y + y + 0.5 });

      start = (AnimPoint){ (start.x - 0.5 - source.x) * ANIM_ONE, (start.y - 0.5 - source.y) * ANIM_ONE };
      for (int x = 0; x < SIZE; x++)
        {
          guint u = (guint) (start.x + along.x * x);
          guint v = (guint) (start.y + along.y * x);
          const AnimPixel *above = worker->gathered + v / ANIM_ONE * MOST_GATHERED + u / ANIM_ONE;
          AnimPixel down[2];

          row[x] = ANIM_TRANSPARENT;
          if ((above[0].a | above[1].a | above[MOST_GATHERED].a | above[MOST_GATHERED + 1].a) == 0)
            continue;
          kernels->mix (down, above, above + MOST_GATHERED, 2, v % ANIM_ONE);
          kernels->mix (&row[x], down, down + 1, 1, u % ANIM_ONE);
        }
      blend_area (sheet, (AnimRect){ 0, y, SIZE, 1 }, row, SIZE, step);
    }
}

static gboolean
blend_surface (Worker *worker, Sheet *sheet, int index, GError **error)
{
  const AnimStep *step = get_step (worker, index);
  Piece pieces[MOST_PIECES];
  int count = find_pieces (worker, index, pieces);
  gboolean any_tile = FALSE;

  for (int i = 0; i < count; i++)
    any_tile |= pieces[i].tile != NULL;
  if (!any_tile)
    {
      blend_colour (sheet, (AnimRect){ 0, 0, SIZE, SIZE }, step->fill, step);
      return TRUE;
    }

  gboolean resampled = step->turn != 0 || has_fraction (step);

  for (int i = 0; i < count; i++)
    if (resampled ? !gather_piece (worker, &pieces[i], step->fill, error)
                  : !blend_piece (sheet, &pieces[i], step, error))
      return FALSE;
  if (resampled)
    (step->turn != 0 ? blend_turned : blend_between_pixels) (worker, sheet, step);
  return TRUE;
}

/* A tile that cannot be read hides nothing; blending it reports the error. */
static gboolean
hides_all_below (const Worker *worker, int index)
{
  const AnimStep *step = get_step (worker, index);
  Piece pieces[MOST_PIECES];
  AnimTraits traits;

  if (step->n_inside > 0 || !anim_step_is_plain (step))
    return FALSE;
  for (int i = find_pieces (worker, index, pieces) - 1; i >= 0; i--)
    if (!read_traits (&pieces[i], step, &traits, NULL) || !traits.opaque)
      return FALSE;
  return TRUE;
}

static gboolean lay_steps (Worker *worker, Sheet *sheet, int first, int end, guint depth, GError **error);

/* Lends a transparent sheet, which is the caller's until it returns to a lesser depth. */
static Sheet *
clear_sheet (Worker *worker, guint depth)
{
  if (depth == worker->sheets->len)
    g_ptr_array_add (worker->sheets, g_new (Sheet, 1));

  Sheet *sheet = worker->sheets->pdata[depth];

  sheet->solid = TRUE;
  sheet->pixels[0] = ANIM_TRANSPARENT;
  return sheet;
}

static gboolean
lay_group (Worker *worker, Sheet *sheet, int index, guint depth, GError **error)
{
  const AnimRect whole = { 0, 0, SIZE, SIZE };
  const AnimStep *step = get_step (worker, index);
  Sheet *inside = clear_sheet (worker, depth);

  if (!lay_steps (worker, inside, index - step->n_inside, index, depth + 1, error))
    return FALSE;
  if (inside->solid)
    blend_colour (sheet, whole, inside->pixels[0], step);
  else
    blend_area (sheet, whole, inside->pixels, SIZE, step);
  return TRUE;
}

static gboolean
lay_fade (Worker *worker, Sheet *sheet, int index, guint depth, GError **error)
{
  const AnimStep *step = get_step (worker, index);
  int first = index - step->n_inside;
  Sheet *from = clear_sheet (worker, depth);
  Sheet *to = clear_sheet (worker, depth + 1);
  gsize bytes = sheet->solid ? sizeof (AnimPixel) : ANIM_TILE_BYTES;

  from->solid = to->solid = sheet->solid;
  memcpy (from->pixels, sheet->pixels, bytes);
  memcpy (to->pixels, sheet->pixels, bytes);
  if (!lay_steps (worker, from, first, first + step->n_in_first_run, depth + 2, error)
      || !lay_steps (worker, to, first + step->n_in_first_run, index, depth + 2, error))
    return FALSE;
  sheet->solid = from->solid && to->solid;
  if (sheet->solid)
    anim_kernels_get ()->mix (sheet->pixels, from->pixels, to->pixels, 1, step->fade);
  else
    anim_kernels_get ()->mix (sheet->pixels, sheet_spread (from), sheet_spread (to), ANIM_TILE_PIXELS,
                              step->fade);
  return TRUE;
}

/* Lays the steps from first up to end on sheet, using only the spare sheets from depth on. */
static gboolean
lay_steps (Worker *worker, Sheet *sheet, int first, int end, guint depth, GError **error)
{
  guint base = worker->pending->len;
  gboolean done = TRUE;

  for (int index = end - 1; index >= first; index -= 1 + get_step (worker, index)->n_inside)
    {
      g_array_append_val (worker->pending, index);
      if (hides_all_below (worker, index))
        break;
    }
  for (guint i = worker->pending->len; done && i-- > base;)
    {
      int index = g_array_index (worker->pending, int, i);
      const AnimStep *step = get_step (worker, index);

      if (step->n_inside == 0)
        done = blend_surface (worker, sheet, index, error);
      else
        done = (step->fade > 0 ? lay_fade : lay_group) (worker, sheet, index, depth, error);
    }
  g_array_set_size (worker->pending, base);
  return done;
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

      Sheet *sheet = clear_sheet (worker, 0);

      if (!lay_steps (worker, sheet, 0, (int) plan->steps->len, 1, error))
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
  gboolean done = anim_stack_make_products (stack, indices, threads, error)
                  && anim_parallel_for ((int) (indices->len + TILES_PER_TASK - 1) / TILES_PER_TASK, threads,
                                        run_task, &job, error);

  for (int i = 0; i < ANIM_MAX_THREADS; i++)
    g_clear_pointer (&job.workers[i], worker_free);
  return done;
}
