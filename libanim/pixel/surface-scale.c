#include "pixel/surface-scale.h"

#include "base/limits.h"
#include "pixel/resize-filter.h"

#define SIZE ANIM_TILE_SIZE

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
