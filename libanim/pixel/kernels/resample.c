/* The resampling kernels. Each result is the sum of premultiplied pixels times their weights along x and y,
 * over the sum of those weights. They work on two pixels at a time. */
#include "pixel/kernels/target.h"

#if ANIM_VECTOR_BYTES == 0
#include "pixel/kernels/resample-plain.h"
#else
#include "pixel/kernels/resample-vectors.h"
#endif

/* It builds on either. */
#include "pixel/kernels/resample-avx2.h"

#define MOST_TAPS (4 * ANIM_MOST_SPREAD + LANES)

INLINE Taps
weigh_linear (double centre, float *weights)
{
  int first = round_down (centre - 0.5);

  weights[1] = (float) (centre - 0.5 - first);
  weights[0] = 1 - weights[1];
  return (Taps){ first, 2, 1 };
}

INLINE double
limit_spread (AnimSampling sampling, double spread)
{
  return sampling == ANIM_SAMPLING_SMOOTH ? anim_sampling_limit_spread (spread) : 1;
}

INLINE Taps
weigh (AnimSampling sampling, double centre, double spread, float *weights)
{
  if (sampling == ANIM_SAMPLING_LINEAR)
    return weigh_linear (centre, weights);
  return spread > 1 ? weigh_wide (centre, spread, weights) : weigh_cubic (centre, weights);
}

INLINE AnimPixel
pixel_at (const AnimPatch *patch, int x, int y)
{
  return anim_rect_contains (patch->area, x, y) ? *find_pixel (patch, x, y) : patch->fill;
}

INLINE gboolean
holds (const AnimPatch *patch, int x, int width, Taps down)
{
  return x >= patch->area.x && x + width <= patch->area.x + patch->area.width && down.first >= patch->area.y
         && down.first + down.count <= patch->area.y + patch->area.height;
}

/* Of the two columns from x. */
INLINE Floats
add_down (const AnimPatch *patch, int x, Taps down, const float *weights)
{
  Floats sum = { 0 };

  if (G_LIKELY (holds (patch, x, 2, down)))
    {
      const AnimPixel *pair = find_pixel (patch, x, down.first);

      for (int y = 0; y < down.count; y++, pair += patch->area.width)
        sum = add_pixels (sum, pair, weights[y]);
      return sum;
    }
  for (int y = 0; y < down.count; y++)
    sum = add_pixels (
        sum, (AnimPixel[]){ pixel_at (patch, x, down.first + y), pixel_at (patch, x + 1, down.first + y) },
        weights[y]);
  return sum;
}

INLINE void
add_up (AnimPixel *out, const AnimPatch *patch, Taps across, const float *x_weights, Taps down,
        const float *y_weights)
{
  Floats sum = { 0 };

  for (int x = 0; x < across.count; x += 2)
    sum =
        add_product (sum, add_down (patch, across.first + x, down, y_weights), spread_weights (x_weights + x));
  store (out, sum, across.sum * down.sum);
}

INLINE gboolean
reaches (double at, double reach, int first, int count)
{
  return at > first - reach && at < first + count + reach;
}

/* So that a centre which falls on an edge goes the same way all along it. */
INLINE int
nearest (double at)
{
  return round_down (at + 1e-6);
}

/* Each branch has its own call, so that the loops of the usual ones have fixed lengths. */
INLINE void
sample_one (AnimPixel *out, const AnimPatch *patch, int sampling, const AnimProbe *probe)
{
  float x_weights[MOST_TAPS];
  float y_weights[MOST_TAPS];
  AnimPoint at = probe->at;
  AnimPoint spread = { limit_spread (sampling, probe->spread.x), limit_spread (sampling, probe->spread.y) };

  if (!reaches (at.x, 2 * spread.x, patch->area.x, patch->area.width)
      || !reaches (at.y, 2 * spread.y, patch->area.y, patch->area.height))
    *out = patch->fill;
  else if (sampling == ANIM_SAMPLING_NEAREST)
    *out = pixel_at (patch, nearest (at.x), nearest (at.y));
  else if (sampling == ANIM_SAMPLING_LINEAR)
    add_up (out, patch, weigh_linear (at.x, x_weights), x_weights, weigh_linear (at.y, y_weights), y_weights);
  else if (spread.x == 1 && spread.y == 1)
    add_up (out, patch, weigh_cubic (at.x, x_weights), x_weights, weigh_cubic (at.y, y_weights), y_weights);
  else
    add_up (out, patch, weigh (sampling, at.x, spread.x, x_weights), x_weights,
            weigh (sampling, at.y, spread.y, y_weights), y_weights);
}

void
ANIM_FOR_TARGET (anim_sample) (AnimPixel *out, const AnimPatch *source, int sampling, const AnimProbe *probes,
                               int count)
{
  const AnimPatch patch = *source;

  for (int i = 0; i < count; i++)
    {
      if (sampling == ANIM_SAMPLING_LINEAR)
        i += sample_inside (out + i, &patch, probes + i, count - i, 2);
      if (sampling == ANIM_SAMPLING_SMOOTH && probes[i].spread.x <= ANIM_LEAST_SPREAD)
        i += sample_inside (out + i, &patch, probes + i, count - i, 4);
      if (i < count)
        sample_one (out + i, &patch, sampling, probes + i);
    }
}

/* Every pixel of a column has the same weights along x, so each row is added up down and then across. */
void
ANIM_FOR_TARGET (anim_sample_upright) (AnimPixel *out, const AnimPatch *source, int sampling,
                                       const AnimProbe *first, AnimPoint step)
{
  const AnimPatch patch = *source;
  AnimPoint spread = { limit_spread (sampling, first->spread.x), limit_spread (sampling, first->spread.y) };
  float weights[MOST_TAPS];
  Taps across[ANIM_TILE_SIZE];
  int n_pairs = (weigh (sampling, first->at.x, spread.x, weights).count + 1) / 2;
  g_autofree float *x_weights = g_new (float, (gsize) ANIM_TILE_SIZE *n_pairs *LANES);

  for (int x = 0; x < ANIM_TILE_SIZE; x++)
    {
      across[x] = weigh (sampling, first->at.x + x * step.x, spread.x, weights);
      for (int i = 0; i < n_pairs; i++)
        ((Floats *) x_weights)[x * n_pairs + i] = spread_weights (weights + 2 * i);
    }

  int left = MIN (across[0].first, across[ANIM_TILE_SIZE - 1].first);
  int width = ABS (across[ANIM_TILE_SIZE - 1].first - across[0].first) + 2 * n_pairs;
  g_autofree float *row = g_new0 (float, 4 * (gsize) (width + 1));

  for (int y = 0; y < ANIM_TILE_SIZE; y++)
    {
      Taps down = weigh (sampling, first->at.y + y * step.y, spread.y, weights);

      for (int x = 0; x < width; x += 2)
        *(Floats *) (row + 4 * x) = add_down (&patch, left + x, down, weights);
      for (int x = 0; x < ANIM_TILE_SIZE; x += 2, out += 2)
        {
          Floats sums[2] = { 0 };

          for (int i = 0; i < n_pairs; i++)
            for (int side = 0; side < 2; side++)
              sums[side] =
                  add_product (sums[side], ((const Floats *) (row + 4 * (across[x + side].first - left)))[i],
                               ((const Floats *) x_weights)[(x + side) * n_pairs + i]);
          store_two (out, sums, (const float[]){ across[x].sum * down.sum, across[x + 1].sum * down.sum });
        }
    }
}
