/* The arithmetic of resampling in plain C. It defines the result, down to the order of the additions. */
#pragma once

#include "pixel/kernels/taps.h"

#include <math.h>

typedef struct __attribute__ ((may_alias))
{
  float lanes[LANES];
} Floats;

/* Catmull-Rom. */
INLINE Taps
weigh_cubic (double centre, float *weights)
{
  int first = round_down (centre - 0.5);
  float t = (float) (centre - 0.5 - first);

  weights[0] = ((-0.5F * t + 1) * t - 0.5F) * t;
  weights[1] = (1.5F * t - 2.5F) * t * t + 1;
  weights[2] = ((-1.5F * t + 2) * t + 0.5F) * t;
  weights[3] = (0.5F * t - 0.5F) * t * t;
  return (Taps){ first - 1, 4, 1 };
}

/* The same curve, stretched by spread. */
INLINE Taps
weigh_wide (double centre, double spread, float *weights)
{
  Taps taps = find_wide_taps (centre, spread);
  float start = (float) (taps.first + 0.5 - centre);
  float step = 1 / (float) spread;
  float sums[LANES] = { 0 };

  for (int i = 0; i < taps.count; i += LANES)
    for (int lane = 0; lane < LANES; lane++)
      {
        float x = fabsf (((float) lane + (start + (float) i)) * step);
        float far = x < 2 ? ((-0.5F * x + 2.5F) * x - 4) * x + 2 : 0;

        sums[lane] += weights[i + lane] = x < 1 ? (1.5F * x - 2.5F) * x * x + 1 : far;
      }
  taps.sum = ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]));
  return taps;
}

INLINE Floats
add_product (Floats sum, Floats a, Floats b)
{
  for (int lane = 0; lane < LANES; lane++)
    sum.lanes[lane] += a.lanes[lane] * b.lanes[lane];
  return sum;
}

INLINE Floats
spread_weights (const float *two)
{
  return (Floats){ { two[0], two[0], two[0], two[0], two[1], two[1], two[1], two[1] } };
}

INLINE Floats
add_pixels (Floats sum, const AnimPixel *pair, float weight)
{
  Floats wide = { { pair[0].r, pair[0].g, pair[0].b, pair[0].a, pair[1].r, pair[1].g, pair[1].b, pair[1].a } };

  return add_product (sum, wide, spread_weights ((const float[]){ weight, weight }));
}

/* The filter overshoots. Scaling an alpha above 1 back keeps the colour as it is. */
INLINE void
store (AnimPixel *out, Floats pair, float weight)
{
  float alpha = pair.lanes[3] + pair.lanes[7];
  float scale = ANIM_ONE / MAX (alpha, weight * ANIM_ONE);
  guint16 words[4];

  for (int c = 0; c < 4; c++)
    {
      float value = (pair.lanes[c] + pair.lanes[c + 4]) * scale;
      int whole = (int) (MIN (value, alpha * scale) + 0.5F);

      words[c] = (guint16) MAX (whole, 0);
    }
  *out = (AnimPixel){ words[0], words[1], words[2], words[3] };
}
