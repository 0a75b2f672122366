/* The arithmetic of resample-plain.h in compiler vectors, which every target rounds alike. */
#pragma once

#include "pixel/kernels/taps.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef float Floats __attribute__ ((vector_size (32), aligned (4), may_alias));
typedef gint32 Ints __attribute__ ((vector_size (32)));
typedef float Rgba __attribute__ ((vector_size (16), aligned (4), may_alias));
typedef gint32 RgbaInts __attribute__ ((vector_size (16)));
typedef guint16 Pair __attribute__ ((vector_size (16), aligned (2), may_alias));
typedef guint16 Words __attribute__ ((vector_size (8), aligned (2), may_alias));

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

INLINE Taps
weigh_wide (double centre, double spread, float *weights)
{
  Taps taps = find_wide_taps (centre, spread);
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

INLINE Floats
widen (const AnimPixel *pair)
{
#ifdef __AVX2__
  return _mm256_cvtepi32_ps (_mm256_cvtepu16_epi32 (_mm_loadu_si128 ((const __m128i *) pair)));
#else
  return __builtin_convertvector(__builtin_convertvector(*(const Pair *) pair, Ints), Floats);
#endif
}

INLINE Floats
add_pixels (Floats sum, const AnimPixel *pair, float weight)
{
  return sum + widen (pair) * weight;
}

INLINE Floats
add_product (Floats sum, Floats a, Floats b)
{
  return sum + a * b;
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
