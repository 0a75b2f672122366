#include "pixel/resize.h"

#include "base/limits.h"

#include <math.h>

#define SIZE ANIM_TILE_SIZE

typedef float Rgba __attribute__ ((vector_size (16)));

/* Output pixel i is the sum over t < taps of weights[i * taps + t] times input pixel first[i] + t. */
typedef struct
{
  int taps;
  int *first;
  float *weights;
} Axis;

struct AnimResizer
{
  int from_width, to_width;
  Axis across, down;
  Rgba *column_sums;
  AnimPixel *row;
};

static double
catmull_rom (double x)
{
  x = fabs (x);
  if (x < 1)
    return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

static Axis
axis_new (int from, int to, AnimResample resample)
{
  double step = (double) from / to;
  double spread = MAX (step, 1);
  int taps = resample == ANIM_RESAMPLE_PIXELS ? 1 : MIN ((int) ceil (4 * spread) + 1, from);
  Axis axis = { taps, g_new (int, to), g_new (float, (gsize) to *taps) };

  for (int i = 0; i < to; i++)
    {
      double centre = (i + 0.5) * step;
      int first = (int) floor (centre - (taps - 1) / 2.0);
      float *weights = axis.weights + (gsize) i * taps;
      float sum = 0;

      axis.first[i] = CLAMP (first, 0, from - taps);
      for (int t = 0; t < taps; t++)
        {
          weights[t] = (float) catmull_rom ((axis.first[i] + t + 0.5 - centre) / spread);
          sum += weights[t];
        }
      for (int t = 0; t < taps; t++)
        weights[t] /= sum;
    }
  return axis;
}

static void
axis_clear (Axis *axis)
{
  g_free (axis->first);
  g_free (axis->weights);
}

AnimResizer *
anim_resizer_new (int from_width, int from_height, int to_width, int to_height, AnimResample resample)
{
  AnimResizer *resizer = g_new0 (AnimResizer, 1);

  resizer->from_width = from_width;
  resizer->to_width = to_width;
  resizer->across = axis_new (from_width, to_width, resample);
  resizer->down = axis_new (from_height, to_height, resample);
  resizer->column_sums = g_new (Rgba, from_width);
  resizer->row = g_new (AnimPixel, to_width);
  return resizer;
}

void
anim_resizer_free (AnimResizer *resizer)
{
  axis_clear (&resizer->across);
  axis_clear (&resizer->down);
  g_free (resizer->column_sums);
  g_free (resizer->row);
  g_free (resizer);
}

static inline guint16
to_word (float v)
{
  return (guint16) (CLAMP (v, 0, ANIM_ONE) + 0.5F);
}

static inline Rgba
to_rgba (AnimPixel pixel)
{
  return (Rgba){ pixel.r, pixel.g, pixel.b, pixel.a };
}

static inline AnimPixel
to_pixel (Rgba sum)
{
  /* The filter overshoots at edges; cutting alpha alone back would brighten the colour. */
  if (sum[3] > ANIM_ONE)
    sum *= ANIM_ONE / sum[3];
  return anim_pixel_make_valid (
      (AnimPixel){ to_word (sum[0]), to_word (sum[1]), to_word (sum[2]), to_word (sum[3]) });
}

const AnimPixel *
anim_resizer_get_row (AnimResizer *resizer, const AnimPixel *source, int y)
{
  const Axis *down = &resizer->down;
  const Axis *across = &resizer->across;
  Rgba *sums = resizer->column_sums;

  memset (sums, 0, (gsize) resizer->from_width * sizeof *sums);
  for (int t = 0; t < down->taps; t++)
    {
      const AnimPixel *in = source + (gsize) (down->first[y] + t) * resizer->from_width;
      float weight = down->weights[y * down->taps + t];

      for (int x = 0; x < resizer->from_width; x++)
        sums[x] += to_rgba (in[x]) * weight;
    }
  for (int x = 0; x < resizer->to_width; x++)
    {
      Rgba sum = { 0 };

      for (int t = 0; t < across->taps; t++)
        sum += sums[across->first[x] + t] * across->weights[x * across->taps + t];
      resizer->row[x] = to_pixel (sum);
    }
  return resizer->row;
}

/* One direction of an AnimSurfaceScale. */
typedef struct
{
  double factor, shift;
  AnimResample resample;
  int start, end; /* of what may be read */
} Line;

static int
count_taps (const Line *line)
{
  return line->resample == ANIM_RESAMPLE_PIXELS ? 1 : (int) ceil (4 * MAX (1 / line->factor, 1)) + 1;
}

static double
centre_of (const Line *line, int out)
{
  return (out + 0.5 - line->shift) / line->factor;
}

/* The small addition settles centres that fall just between two pixels, which rounding would send either way.
 */
static int
first_tap (const Line *line, int out)
{
  return (int) floor (centre_of (line, out) - (count_taps (line) - 1) / 2.0 + 1e-7);
}

/* For the SIZE pixels from `out` on. */
static Axis
tile_axis_new (const Line *line, int out)
{
  int taps = count_taps (line);
  double spread = MAX (1 / line->factor, 1);
  Axis axis = { taps, g_new (int, SIZE), g_new0 (float, (gsize) SIZE *taps) };

  for (int i = 0; i < SIZE; i++)
    {
      double centre = centre_of (line, out + i);
      int first = axis.first[i] = first_tap (line, out + i);
      float *weights = axis.weights + (gsize) i * taps;
      double sum = 0;

      if (centre < line->start || centre >= line->end)
        continue;
      for (int t = MAX (line->start - first, 0); t < MIN (line->end - first, taps); t++)
        {
          weights[t] = taps == 1 ? 1 : (float) catmull_rom ((first + t + 0.5 - centre) / spread);
          sum += weights[t];
        }
      for (int t = 0; sum > 0 && t < taps; t++)
        weights[t] /= (float) sum;
    }
  return axis;
}

typedef struct
{
  AnimTileMap *map;
  AnimRect extent;
  Rgba fill;
  Line across, down;
} Scaling;

/* Adds what one tile of the source has over the default pixel to the sums of one tile of the result. */
static void
add_tile (const Axis *across, const Axis *down, AnimRect from, const AnimPixel *pixels, Rgba fill, Rgba *sums)
{
  int left = 0;
  int right = SIZE;

  while (left < right && across->first[left] + across->taps <= from.x)
    left++;
  while (left < right && across->first[right - 1] >= from.x + SIZE)
    right--;
  for (int y = MAX (from.y, down->first[0]); y < MIN (from.y + SIZE, down->first[SIZE - 1] + down->taps); y++)
    {
      Rgba in[SIZE];
      Rgba row[SIZE];

      for (int x = 0; x < SIZE; x++)
        in[x] = to_rgba (pixels[(y - from.y) * SIZE + x]) - fill;
      for (int x = left; x < right; x++)
        {
          int first = across->first[x] - from.x;
          Rgba sum = { 0 };

          for (int t = MAX (-first, 0), end = MIN (SIZE - first, across->taps); t < end; t++)
            sum += in[first + t] * across->weights[x * across->taps + t];
          row[x] = sum;
        }
      for (int out = 0; out < SIZE && down->first[out] <= y; out++)
        {
          float weight =
              y - down->first[out] < down->taps ? down->weights[out * down->taps + y - down->first[out]] : 0;

          for (int x = left; weight != 0 && x < right; x++)
            sums[out * SIZE + x] += row[x] * weight;
        }
    }
}

static gboolean
scale_tile (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Scaling *job = data;
  AnimRect from = { first_tap (&job->across, tile.x), first_tap (&job->down, tile.y) };

  from.width = first_tap (&job->across, tile.x + SIZE - 1) + count_taps (&job->across) - from.x;
  from.height = first_tap (&job->down, tile.y + SIZE - 1) + count_taps (&job->down) - from.y;
  from = anim_rect_intersect (from, job->extent);
  if (!anim_tile_map_touches (job->map, from))
    return TRUE;

  AnimRect grid = anim_tiles_under (from);
  Axis across = tile_axis_new (&job->across, tile.x);
  Axis down = tile_axis_new (&job->down, tile.y);
  Rgba sums[ANIM_TILE_PIXELS] = { 0 };
  gboolean done = TRUE;

  for (int i = 0; done && i < grid.width * grid.height; i++)
    {
      int column = grid.x + i % grid.width;
      int row = grid.y + i / grid.width;
      AnimTile *source = anim_tile_map_get (job->map, column, row);
      const AnimPixel *in = source ? anim_tile_acquire (source, error) : NULL;

      done = !source || in;
      if (!in)
        continue;
      add_tile (&across, &down, anim_tile_area (column, row), in, job->fill, sums);
      anim_tile_release (source);
    }
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    pixels[i] = to_pixel (sums[i] + job->fill);
  axis_clear (&across);
  axis_clear (&down);
  return done;
}

/* Held to just past the limit, where it is refused. */
static int
scaled (const Line *line, int position, int outwards)
{
  double to = (position + outwards * count_taps (line) / 2.0) * line->factor + line->shift + outwards;

  return (int) CLAMP (to, -ANIM_MAX_COORDINATE - 2 + outwards, ANIM_MAX_COORDINATE + 2 + outwards);
}

AnimSurface *
anim_surface_scale (AnimSurface *surface, const AnimSurfaceScale *scale, AnimProgress *progress, GError **error)
{
  AnimPixel fill = anim_surface_get_default_pixel (surface);
  AnimRect within = scale->within;
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (surface, error);
  Scaling job = {
    .map = map,
    .fill = to_rgba (fill),
    .across = { scale->factor.x, scale->shift.x, scale->resample, within.x, within.x + within.width },
    .down = { scale->factor.y, scale->shift.y, scale->resample, within.y, within.y + within.height }
  };

  if (!map || !anim_surface_read_extent (surface, &job.extent, error))
    return NULL;
  if (map->n_tiles == 0)
    return anim_surface_ref (surface);

  g_autoptr (AnimSurface) empty = anim_surface_new (fill, NULL);
  AnimRect from = anim_rect_intersect (job.extent, within);
  AnimRect area = { scaled (&job.across, from.x, -1), scaled (&job.down, from.y, -1) };

  area.width = scaled (&job.across, from.x + from.width, 1) - area.x;
  area.height = scaled (&job.down, from.y + from.height, 1) - area.y;
  return anim_surface_change (empty, area, scale_tile, &job, progress, error);
}
