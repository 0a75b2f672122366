/* The resampling kernels. Each result is the sum of premultiplied pixels times their weights along x and y,
 * over the sum of those weights. They work on two pixels at a time, in compiler vectors that every target
 * rounds alike. */
#include "pixel/kernels/target.h"
#include "pixel/sampler.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

/* So no vector crosses a real call, whose convention would depend on the target. */
#define INLINE static inline __attribute__ ((always_inline))

#define LANES 8
#define MOST_TAPS (4 * ANIM_MOST_SPREAD + LANES)

typedef float Floats __attribute__ ((vector_size (32), aligned (4), may_alias));
typedef gint32 Ints __attribute__ ((vector_size (32)));
typedef float Rgba __attribute__ ((vector_size (16), aligned (4), may_alias));
typedef gint32 RgbaInts __attribute__ ((vector_size (16)));
typedef guint16 Pair __attribute__ ((vector_size (16), aligned (2), may_alias));
typedef guint16 Words __attribute__ ((vector_size (8), aligned (2), may_alias));

/* The pixels of one axis that a probe reads. The weights go on as zeros to an even count. */
typedef struct
{
  int first, count;
  float sum;
} Taps;

INLINE int
round_down (double value)
{
  return (int) value - (value < (int) value);
}

INLINE Taps
weigh_linear (double centre, float *weights)
{
  int first = round_down (centre - 0.5);

  weights[1] = (float) (centre - 0.5 - first);
  weights[0] = 1 - weights[1];
  return (Taps){ first, 2, 1 };
}

/* Catmull-Rom. */
INLINE Taps
weigh_cubic (double centre, float *weights)
{
  int first = round_down (centre - 0.5);
  float t = (float) (centre - 0.5 - first);

  *(Rgba *) weights = (((Rgba){ -0.5F, 1.5F, -1.5F, 0.5F } * t + (Rgba){ 1, -2.5F, 2, -0.5F }) * t
                       + (Rgba){ -0.5F, 0, 0.5F, 0 })
                          * t
                      + (Rgba){ 0, 1, 0, 0 };
  return (Taps){ first - 1, 4, 1 };
}

/* The same curve, stretched by spread. */
INLINE Taps
weigh_wide (double centre, double spread, float *weights)
{
  Taps taps = { round_down (centre - 0.5 - 2 * spread) + 1, -round_down (-4 * spread) };
  float start = (float) (taps.first + 0.5 - centre);
  float step = 1 / (float) spread;
  Floats sums = { 0 };

  for (int i = 0; i < taps.count; i += LANES)
    {
      Floats x =
          (Floats) ((Ints) (((Floats){ 0, 1, 2, 3, 4, 5, 6, 7 } + (start + (float) i)) * step) & G_MAXINT32);
      Ints inner = (Ints) (x - 1) >> 31;
      Ints within = (Ints) (x - 2) >> 31;
      Floats near = (1.5F * x - 2.5F) * x * x + 1;
      Floats far = ((-0.5F * x + 2.5F) * x - 4) * x + 2;

      sums += *(Floats *) (weights + i) = (Floats) ((((Ints) near & inner) | ((Ints) far & ~inner)) & within);
    }

  Rgba half =
      __builtin_shufflevector (sums, sums, 0, 1, 2, 3) + __builtin_shufflevector (sums, sums, 4, 5, 6, 7);

  taps.sum = (half[0] + half[2]) + (half[1] + half[3]);
  return taps;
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

INLINE Floats
widen (const AnimPixel *pair)
{
#ifdef __AVX2__
  return _mm256_cvtepi32_ps (_mm256_cvtepu16_epi32 (_mm_loadu_si128 ((const __m128i *) pair)));
#else
  return __builtin_convertvector(__builtin_convertvector(*(const Pair *) pair, Ints), Floats);
#endif
}

INLINE AnimPixel
pixel_at (const AnimPatch *patch, int x, int y)
{
  if (!anim_rect_contains (patch->area, x, y))
    return patch->fill;
  return patch->pixels[(gsize) (y - patch->area.y) * patch->area.width + (x - patch->area.x)];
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
      gsize stride = (gsize) patch->area.width;
      const AnimPixel *pair = patch->pixels + (down.first - patch->area.y) * stride + (x - patch->area.x);

      for (int y = 0; y < down.count; y++, pair += stride)
        sum += widen (pair) * weights[y];
      return sum;
    }
  for (int y = 0; y < down.count; y++)
    sum += widen ((AnimPixel[]){ pixel_at (patch, x, down.first + y), pixel_at (patch, x + 1, down.first + y) })
           * weights[y];
  return sum;
}

INLINE Floats
spread_weights (const float *two)
{
  return (Floats){ two[0], two[0], two[0], two[0], two[1], two[1], two[1], two[1] };
}

INLINE Rgba
least (Rgba a, Rgba b)
{
  RgbaInts less = a < b;

  return (Rgba) (((RgbaInts) a & less) | ((RgbaInts) b & ~less));
}

/* The filter overshoots. Scaling an alpha above 1 back keeps the colour as it is. */
INLINE void
store (AnimPixel *out, Floats pair, float weight)
{
  Rgba sum =
      __builtin_shufflevector (pair, pair, 0, 1, 2, 3) + __builtin_shufflevector (pair, pair, 4, 5, 6, 7);

  sum *= ANIM_ONE / MAX (sum[3], weight * ANIM_ONE);

  RgbaInts whole =
      __builtin_convertvector(least (sum, __builtin_shufflevector (sum, sum, 3, 3, 3, 3)) + 0.5F, RgbaInts);

  *(Words *) out = __builtin_convertvector(whole & ~(whole >> 31), Words);
}

INLINE void
add_up (AnimPixel *out, const AnimPatch *patch, Taps across, const float *x_weights, Taps down,
        const float *y_weights)
{
  Floats sum = { 0 };

  for (int x = 0; x < across.count; x += 2)
    sum += add_down (patch, across.first + x, down, y_weights) * spread_weights (x_weights + x);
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

void
ANIM_FOR_TARGET (anim_sample) (AnimPixel *out, const AnimPatch *source, int sampling, const AnimProbe *probes,
                               int count)
{
  const AnimPatch patch = *source;
  float x_weights[MOST_TAPS];
  float y_weights[MOST_TAPS];

  for (int i = 0; i < count; i++)
    {
      AnimPoint at = probes[i].at;
      AnimPoint spread = { limit_spread (sampling, probes[i].spread.x),
                           limit_spread (sampling, probes[i].spread.y) };

      /* Each branch has its own call, so that the loops of the usual ones have fixed lengths. */
      if (!reaches (at.x, 2 * spread.x, patch.area.x, patch.area.width)
          || !reaches (at.y, 2 * spread.y, patch.area.y, patch.area.height))
        out[i] = patch.fill;
      else if (sampling == ANIM_SAMPLING_NEAREST)
        out[i] = pixel_at (&patch, nearest (at.x), nearest (at.y));
      else if (sampling == ANIM_SAMPLING_LINEAR)
        add_up (out + i, &patch, weigh_linear (at.x, x_weights), x_weights, weigh_linear (at.y, y_weights),
                y_weights);
      else if (spread.x == 1 && spread.y == 1)
        add_up (out + i, &patch, weigh_cubic (at.x, x_weights), x_weights, weigh_cubic (at.y, y_weights),
                y_weights);
      else
        add_up (out + i, &patch, weigh (sampling, at.x, spread.x, x_weights), x_weights,
                weigh (sampling, at.y, spread.y, y_weights), y_weights);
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
      for (int x = 0; x < ANIM_TILE_SIZE; x++)
        {
          const Floats *pairs = (const Floats *) (row + 4 * (across[x].first - left));
          Floats sum = { 0 };

          for (int i = 0; i < n_pairs; i++)
            sum += pairs[i] * ((const Floats *) x_weights)[x * n_pairs + i];
          store (out++, sum, across[x].sum * down.sum);
        }
    }
}
