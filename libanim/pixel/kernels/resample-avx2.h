/* Shortcuts for the usual cases of resample.c. Other targets go the long way, to the same bits. */
#pragma once

#ifndef __AVX2__

#define sample_inside(...) 0

INLINE void
store_two (AnimPixel *out, const Floats pairs[2], const float weights[2])
{
  store (out, pairs[0], weights[0]);
  store (out + 1, pairs[1], weights[1]);
}

#else

#define AT_ONCE 4

INLINE void
store_two (AnimPixel *out, const Floats pairs[2], const float weights[2])
{
  Floats sums =
      _mm256_permute2f128_ps (pairs[0], pairs[1], 0x20) + _mm256_permute2f128_ps (pairs[0], pairs[1], 0x31);

  sums *= ANIM_ONE / _mm256_max_ps (_mm256_permute_ps (sums, 0xff), spread_weights (weights) * ANIM_ONE);

  __m256i whole = _mm256_cvttps_epi32 (_mm256_min_ps (sums, _mm256_permute_ps (sums, 0xff)) + 0.5F);

  _mm_storeu_si128 ((__m128i *) out,
                    _mm_packus_epi32 (_mm256_castsi256_si128 (whole), _mm256_extracti128_si256 (whole, 1)));
}

/* x and y of each probe in turn: the pixel before its place, and how far past that it is. */
typedef struct
{
  Ints before;
  Floats past;
} Places;

/* FALSE unless n_taps pixels each way are all that the probes need, and the patch has them. */
INLINE gboolean
find_places (const AnimPatch *patch, const AnimProbe *probes, const int n_taps, Places *out_places)
{
  AnimRect area = anim_rect_grow (patch->area, 1 - n_taps / 2);
  __m256d lowest = { area.x, area.y, area.x, area.y };
  __m256d highest = lowest + (__m256d){ area.width, area.height, area.width, area.height } - 1;
  __m128i before[2];
  __m128 past[2];

  for (int i = 0; i < 2; i++, probes += 2)
    {
      __m256d at = _mm256_loadu2_m128d (&probes[1].at.x, &probes[0].at.x) - 0.5;
      __m256d whole = _mm256_floor_pd (at);
      __m256d fits =
          _mm256_and_pd (_mm256_cmp_pd (at, lowest, _CMP_GE_OQ), _mm256_cmp_pd (at, highest, _CMP_LT_OQ));

      if (n_taps > 2)
        fits =
            _mm256_and_pd (fits, _mm256_cmp_pd (_mm256_loadu2_m128d (&probes[1].spread.x, &probes[0].spread.x),
                                                _mm256_set1_pd (ANIM_LEAST_SPREAD), _CMP_LE_OQ));
      if (_mm256_movemask_pd (fits) != 0xf)
        return FALSE;
      before[i] = _mm256_cvttpd_epi32 (whole);
      past[i] = _mm256_cvtpd_ps (at - whole);
    }
  *out_places = (Places){ (Ints) _mm256_set_m128i (before[1], before[0]), _mm256_set_m128 (past[1], past[0]) };
  return TRUE;
}

/* weights has a vector for each tap, laid out as the places are. */
INLINE Floats
add_square (const AnimPatch *patch, const Places *places, const float *weights, const int n_taps, int probe)
{
  const AnimPixel *corner = find_pixel (patch, places->before[2 * probe] + 1 - n_taps / 2,
                                        places->before[2 * probe + 1] + 1 - n_taps / 2);
  const float *lanes = weights + 2 * probe;
  Floats columns[2];

  for (int x = 0; x < n_taps; x += 2)
    {
      Floats sum = widen (corner + x) * lanes[1];

      for (int y = 1; y < n_taps; y++)
        sum = add_pixels (sum, corner + (gsize) y * patch->area.width + x, lanes[y * LANES + 1]);
      columns[x / 2] = sum * spread_weights ((const float[]){ lanes[x * LANES], lanes[(x + 1) * LANES] });
    }
  if (n_taps > 2)
    columns[0] += columns[1];
  return columns[0];
}

/* Linear with 2 taps and Catmull-Rom with 4. Gives how many of the first probes it has done. */
INLINE int
sample_inside (AnimPixel *out, const AnimPatch *patch, const AnimProbe *probes, int count, const int n_taps)
{
  Places places;
  int done = 0;

  for (; done + AT_ONCE <= count && find_places (patch, probes + done, n_taps, &places); done += AT_ONCE)
    {
      Floats t = places.past;
      const Floats linear[] = { 1 - t, t };
      const Floats cubic[] = { ((-0.5F * t + 1) * t - 0.5F) * t, (1.5F * t - 2.5F) * t * t + 1,
                               ((-1.5F * t + 2) * t + 0.5F) * t, (0.5F * t - 0.5F) * t * t };
      float weights[4 * LANES];

      memcpy (weights, n_taps > 2 ? cubic : linear, n_taps * sizeof (Floats));
      for (int i = 0; i < AT_ONCE; i += 2)
        store_two (out + done + i,
                   (const Floats[]){ add_square (patch, &places, weights, n_taps, i),
                                     add_square (patch, &places, weights, n_taps, i + 1) },
                   (const float[]){ 1, 1 });
    }
  return done;
}

#endif
