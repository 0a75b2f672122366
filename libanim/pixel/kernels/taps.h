/* What the plain and the vector arithmetic of resample.c share. */
#pragma once

#include "pixel/sampler.h"

/* So no vector crosses a real call, whose convention would depend on the target. */
#define INLINE static inline __attribute__ ((always_inline))

/* Two pixels' channels, or as many weights. */
#define LANES 8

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

/* The pixels under a curve that is stretched by spread; their sum is still to be found. */
INLINE Taps
find_wide_taps (double centre, double spread)
{
  return (Taps){ round_down (centre - 0.5 - 2 * spread) + 1, -round_down (-4 * spread) };
}

INLINE const AnimPixel *
find_pixel (const AnimPatch *patch, int x, int y)
{
  return patch->pixels + (gsize) (y - patch->area.y) * patch->area.width + (x - patch->area.x);
}
