#include "pixel/resize.h"

#include <math.h>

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
  g_free (resizer->across.first);
  g_free (resizer->across.weights);
  g_free (resizer->down.first);
  g_free (resizer->down.weights);
  g_free (resizer->column_sums);
  g_free (resizer->row);
  g_free (resizer);
}

static inline guint16
to_word (float v)
{
  return (guint16) (CLAMP (v, 0, ANIM_ONE) + 0.5F);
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
        sums[x] += (Rgba){ in[x].r, in[x].g, in[x].b, in[x].a } * weight;
    }
  for (int x = 0; x < resizer->to_width; x++)
    {
      Rgba sum = { 0 };

      for (int t = 0; t < across->taps; t++)
        sum += sums[across->first[x] + t] * across->weights[x * across->taps + t];
      /* The filter overshoots at edges; cutting alpha alone back would brighten the colour. */
      if (sum[3] > ANIM_ONE)
        sum *= ANIM_ONE / sum[3];
      resizer->row[x] = anim_pixel_make_valid (
          (AnimPixel){ to_word (sum[0]), to_word (sum[1]), to_word (sum[2]), to_word (sum[3]) });
    }
  return resizer->row;
}
