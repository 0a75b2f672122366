#include "render/view.h"

#include "base/identity.h"
#include "pixel/kernels.h"

#include <math.h>

/* The weights of the pixels that make one screen pixel add up to this on each axis, which keeps sums in 16
 * bits. */
#define WHOLE 256

/* How `from` canvas pixels map to `to` screen pixels along one axis. */
typedef struct
{
  gint64 from, to;
} Axis;

/* The canvas pixels under one screen pixel. */
typedef struct
{
  int first, count;
  const guint16 *weights;
} Taps;

typedef guint32 Sums __attribute__ ((vector_size (16)));
typedef guint16 Words __attribute__ ((vector_size (8), aligned (2), may_alias));

static Axis
axis_new (int canvas_pixels, double zoom)
{
  return (Axis){ canvas_pixels, anim_view_scale_length (canvas_pixels, zoom) };
}

static int
first_under (Axis axis, int screen)
{
  return (int) (screen * axis.from / axis.to);
}

static int
last_under (Axis axis, int screen)
{
  return (int) (((screen + 1) * axis.from - 1) / axis.to);
}

/* Rounds the running total rather than each weight, so that they add up exactly. */
static Taps
taps_new (Axis axis, int screen, guint16 *weights)
{
  Taps taps = { first_under (axis, screen), last_under (axis, screen) - first_under (axis, screen) + 1,
                weights };
  gint64 before = 0;

  for (int i = 0; i < taps.count; i++)
    {
      gint64 covered = MIN ((taps.first + i + 1) * axis.to - screen * axis.from, axis.from);
      gint64 total = (covered * WHOLE + axis.from / 2) / axis.from;

      weights[i] = (guint16) (total - before);
      before = total;
    }
  return taps;
}

static int
most_taps (Axis axis)
{
  return (int) (axis.from / axis.to) + 2;
}

AnimRect
anim_view_get_block_area (const AnimFrame *frame, double zoom, int column, int row)
{
  AnimRect canvas = { 0, 0, anim_view_scale_length (frame->width, zoom),
                      anim_view_scale_length (frame->height, zoom) };

  return anim_rect_intersect (
      canvas, (AnimRect){ column * ANIM_VIEW_BLOCK, row * ANIM_VIEW_BLOCK, ANIM_VIEW_BLOCK, ANIM_VIEW_BLOCK });
}

guint64
anim_view_get_block_key (const AnimFrame *frame, double zoom, AnimRect area)
{
  Axis across = axis_new (frame->width, zoom);
  Axis down = axis_new (frame->height, zoom);
  guint64 key = anim_key_mix_pair (anim_key_mix_pair (0, area.x, area.y), (int) across.to, (int) down.to);
  int right = last_under (across, area.x + area.width - 1) / ANIM_TILE_SIZE;
  int bottom = last_under (down, area.y + area.height - 1) / ANIM_TILE_SIZE;

  for (int row = first_under (down, area.y) / ANIM_TILE_SIZE; row <= bottom; row++)
    for (int column = first_under (across, area.x) / ANIM_TILE_SIZE; column <= right; column++)
      key = anim_key_mix (key, frame->tiles[row * frame->columns + column]->key);
  return anim_key_mix_pair (key, frame->width, frame->height);
}

/* Adds up the canvas rows under one screen row, for whole tiles from first_column on. */
static void
sum_rows (guint16 *sums, const AnimFrame *frame, Taps rows, int first_column, int n_columns)
{
  const AnimKernels *kernels = anim_kernels_get ();
  const gsize row_bytes = ANIM_TILE_SIZE * sizeof (guint32);

  memset (sums, 0, n_columns * row_bytes * sizeof *sums);
  for (int i = 0; i < rows.count; i++)
    {
      int y = rows.first + i;
      AnimFrameTile *const *tiles = &frame->tiles[y / ANIM_TILE_SIZE * frame->columns + first_column];

      for (int column = 0; column < n_columns; column++)
        kernels->accumulate_bytes (sums + column * row_bytes,
                                   (const guint8 *) tiles[column]->pixels + y % ANIM_TILE_SIZE * row_bytes,
                                   (int) row_bytes, rows.weights[i]);
    }
}

static inline guint32
average (const Words *sums, const Taps *taps, guint32 checker)
{
  Sums total = (Sums){ 0 } + WHOLE * WHOLE / 2;

  for (int i = 0; i < taps->count; i++)
    total += __builtin_convertvector(sums[taps->first + i], Sums) * taps->weights[i];
  total >>= 16;

  guint32 behind = (checker * (255 - total[3]) + 127) / 255;

  return 0xff000000U | ((total[2] << 16 | total[1] << 8 | total[0]) + behind * 0x010101);
}

GBytes *
anim_view_draw_block (const AnimFrame *frame, double zoom, AnimRect area)
{
  Axis across = axis_new (frame->width, zoom);
  Axis down = axis_new (frame->height, zoom);
  int first_column = first_under (across, area.x) / ANIM_TILE_SIZE;
  int n_columns = last_under (across, area.x + area.width - 1) / ANIM_TILE_SIZE - first_column + 1;
  g_autofree guint16 *sums = g_new (guint16, (gsize) n_columns * ANIM_TILE_SIZE * 4);
  g_autofree guint16 *row_weights = g_new (guint16, most_taps (down));
  g_autofree guint16 *column_weights = g_new (guint16, (gsize) area.width * most_taps (across));
  guint32 *pixels = g_new (guint32, (gsize) area.width * area.height);
  Taps columns[ANIM_VIEW_BLOCK];

  for (int x = 0; x < area.width; x++)
    {
      columns[x] = taps_new (across, area.x + x, column_weights + (gsize) x * most_taps (across));
      columns[x].first -= first_column * ANIM_TILE_SIZE;
    }
  for (int y = 0; y < area.height; y++)
    {
      sum_rows (sums, frame, taps_new (down, area.y + y, row_weights), first_column, n_columns);
      for (int x = 0; x < area.width; x++)
        pixels[y * area.width + x] = average ((const Words *) sums, &columns[x], anim_view_checker_at (x, y));
    }
  return g_bytes_new_take (pixels, (gsize) area.width * area.height * sizeof *pixels);
}
