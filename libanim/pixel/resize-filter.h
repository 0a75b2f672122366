/* Private to resize.c and surface-scale.c: the filter, and the sums that it works in. */
#pragma once

#include "pixel/pixel.h"

#include <math.h>

typedef float Rgba __attribute__ ((vector_size (16)));

/* Output pixel i is the sum over t < taps of weights[i * taps + t] times input pixel first[i] + t. */
typedef struct
{
  int taps;
  int *first;
  float *weights;
} Axis;

static inline double
catmull_rom (double x)
{
  x = fabs (x);
  if (x < 1)
    return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? ((-0.5 * x + 2.5) * x - 4) * x + 2 : 0;
}

static inline void
axis_clear (Axis *axis)
{
  g_free (axis->first);
  g_free (axis->weights);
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
