/* Vector forms of the loops that compilers do not vectorise well by themselves. Each does as many whole vectors
 * as fit and returns the number of pixels done; the plain loop in loops.c defines the result and does the rest.
 */
#pragma once

#include "pixel/pixel.h"

#if ANIM_VECTOR_BYTES == 0

#define over_vectors(...) 0
#define multiply_vectors(...) 0
#define mix_vectors(...) 0
#define tint_vectors(...) 0
#define from_planes8_vectors(...) 0

#else

#ifdef __SSSE3__
#include <immintrin.h>
#endif

#define WORDS (ANIM_VECTOR_BYTES / 2)
#define PIXELS (ANIM_VECTOR_BYTES / 8)

typedef guint16 Words __attribute__ ((vector_size (ANIM_VECTOR_BYTES), aligned (2), may_alias));
typedef guint32 WideWords __attribute__ ((vector_size (ANIM_VECTOR_BYTES * 2)));
typedef guint32 Pairs __attribute__ ((vector_size (ANIM_VECTOR_BYTES), aligned (2), may_alias));
typedef gint32 Wholes __attribute__ ((vector_size (ANIM_VECTOR_BYTES)));
typedef guint64 Pixels __attribute__ ((vector_size (ANIM_VECTOR_BYTES)));
typedef long long Native __attribute__ ((vector_size (ANIM_VECTOR_BYTES)));
typedef guint8 Bytes __attribute__ ((vector_size (WORDS), aligned (1), may_alias));

#if ANIM_VECTOR_BYTES == 32
#define X86(name) _mm256_##name
#define ALPHAS 3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15
/* The word shuffles stay within each 128-bit half; the pair shuffles put the pixels back in order. */
#define LOW_WORDS 0, 16, 1, 17, 2, 18, 3, 19, 8, 24, 9, 25, 10, 26, 11, 27
#define HIGH_WORDS 4, 20, 5, 21, 6, 22, 7, 23, 12, 28, 13, 29, 14, 30, 15, 31
#define LOW_PAIRS 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH_PAIRS 4, 12, 5, 13, 6, 14, 7, 15
static const int store_order[4] = { 0, 2, 1, 3 };
#else
#define X86(name) _mm_##name
#define ALPHAS 3, 3, 3, 3, 7, 7, 7, 7
#define LOW_WORDS 0, 8, 1, 9, 2, 10, 3, 11
#define HIGH_WORDS 4, 12, 5, 13, 6, 14, 7, 15
#define LOW_PAIRS 0, 4, 1, 5
#define HIGH_PAIRS 2, 6, 3, 7
static const int store_order[4] = { 0, 1, 2, 3 };
#endif

/* anim_mul in every lane. x86's rounding multiply is signed and ANIM_ONE is not a positive 16-bit number, but
 * its negative is one; the only product that overflows wraps to exactly ANIM_ONE. */
static inline Words
words_mul (Words a, Words b)
{
#ifdef __SSSE3__
  return (Words) X86 (mulhrs_epi16) ((Native) -a, (Native) -b);
#else
  WideWords product = __builtin_convertvector(a, WideWords) * __builtin_convertvector(b, WideWords);

  return __builtin_convertvector((product + ANIM_ONE / 2) >> 15, Words);
#endif
}

static inline Words
words_splat (guint16 value)
{
  return (Words){ 0 } + value;
}

/* One minus each pixel's alpha, in all four of its lanes. */
static inline Words
words_clearness (Words pixels)
{
  return words_splat (ANIM_ONE) - __builtin_shufflevector (pixels, pixels, ALPHAS);
}

static inline int
over_vectors (AnimPixel *backdrop, const AnimPixel *source, int count, guint16 opacity)
{
  int i = 0;

  for (; i + PIXELS <= count; i += PIXELS)
    {
      Words s = words_mul (*(const Words *) (source + i), words_splat (opacity));
      Words *d = (Words *) (backdrop + i);

      *d = s + words_mul (*d, words_clearness (s));
    }
  return i;
}

static inline int
multiply_vectors (AnimPixel *backdrop, const AnimPixel *source, int count, guint16 opacity)
{
  int i = 0;

  for (; i + PIXELS <= count; i += PIXELS)
    {
      Words s = words_mul (*(const Words *) (source + i), words_splat (opacity));
      Words *d = (Words *) (backdrop + i);

      *d = words_mul (s, words_clearness (*d) + *d) + words_mul (*d, words_clearness (s));
    }
  return i;
}

/* (a u + b v + extra) / ANIM_ONE in every lane, rounded down, where that is at most ANIM_ONE. The operands are
 * negated for the reason above. */
static inline Words
words_weigh (Words a, Words u, Words b, Words v, int extra)
{
#ifdef __SSE4_1__
  Wholes low = (Wholes) X86 (madd_epi16) (X86 (unpacklo_epi16) ((Native) -a, (Native) -b),
                                          X86 (unpacklo_epi16) ((Native) -u, (Native) -v));
  Wholes high = (Wholes) X86 (madd_epi16) (X86 (unpackhi_epi16) ((Native) -a, (Native) -b),
                                           X86 (unpackhi_epi16) ((Native) -u, (Native) -v));

  return (Words) X86 (packus_epi32) ((Native) ((low + extra) >> 15), (Native) ((high + extra) >> 15));
#else
  WideWords sum = __builtin_convertvector(a, WideWords) * __builtin_convertvector(u, WideWords)
                  + __builtin_convertvector(b, WideWords) * __builtin_convertvector(v, WideWords);

  return __builtin_convertvector((sum + (guint32) extra) >> 15, Words);
#endif
}

static inline int
mix_vectors (AnimPixel *out, const AnimPixel *a, const AnimPixel *b, int count, guint16 weight)
{
  int i = 0;

  for (; i + PIXELS <= count; i += PIXELS)
    *(Words *) (out + i) = words_weigh (*(const Words *) (a + i), words_splat (ANIM_ONE - weight),
                                        *(const Words *) (b + i), words_splat (weight), ANIM_ONE / 2);
  return i;
}

/* The formula for the colours leaves alpha as it is. */
static inline int
tint_vectors (AnimPixel *out, const AnimPixel *source, int count, AnimPixel colour)
{
  Words colours = (Words) ((Pixels){ 0 } + anim_pixel_bits (colour));
  int i = 0;

  for (; i + PIXELS <= count; i += PIXELS)
    {
      Words s = *(const Words *) (source + i);

      *(Words *) (out + i) =
          words_weigh (s, words_clearness (colours), __builtin_shufflevector (s, s, ALPHAS), colours, 0);
    }
  return i;
}

static inline Words
words_from_bytes (const guint8 *bytes)
{
#if defined(__AVX2__) && ANIM_VECTOR_BYTES == 32
  Words v = (Words) _mm256_cvtepu8_epi16 (_mm_loadu_si128 ((const __m128i *) bytes));
#else
  Words v = __builtin_convertvector(*(const Bytes *) bytes, Words);
#endif

  return (v << 7) + ((v + 1) >> 1);
}

static inline int
from_planes8_vectors (AnimPixel *out, const guint8 *const planes[4], int count)
{
  int i = 0;

  for (; i + WORDS <= count; i += WORDS)
    {
      Words a = words_from_bytes (planes[3] + i);
      Words r = words_mul (words_from_bytes (planes[0] + i), a);
      Words g = words_mul (words_from_bytes (planes[1] + i), a);
      Words b = words_mul (words_from_bytes (planes[2] + i), a);
      Pairs rg_low = (Pairs) __builtin_shufflevector (r, g, LOW_WORDS);
      Pairs rg_high = (Pairs) __builtin_shufflevector (r, g, HIGH_WORDS);
      Pairs ba_low = (Pairs) __builtin_shufflevector (b, a, LOW_WORDS);
      Pairs ba_high = (Pairs) __builtin_shufflevector (b, a, HIGH_WORDS);
      Pairs *to = (Pairs *) (out + i);

      to[store_order[0]] = __builtin_shufflevector (rg_low, ba_low, LOW_PAIRS);
      to[store_order[1]] = __builtin_shufflevector (rg_low, ba_low, HIGH_PAIRS);
      to[store_order[2]] = __builtin_shufflevector (rg_high, ba_high, LOW_PAIRS);
      to[store_order[3]] = __builtin_shufflevector (rg_high, ba_high, HIGH_PAIRS);
    }
  return i;
}

#endif
