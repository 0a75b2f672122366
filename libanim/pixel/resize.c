#include "pixel/resize.h"

#include "pixel/resize-filter.h"

#include <math.h>

struct AnimResizer
{
  int from_width, to_width;
  Axis across, down;
  Rgba *column_sums;
  AnimPixel *row;
};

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
  axis_clear (&resizer->across);
  axis_clear (&resizer->down);
  g_free (resizer->column_sums);
  g_free (resizer->row);
  g_free (resizer);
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
        sums[x] += to_rgba (in[x]) * weight;
    }
  for (int x = 0; x < resizer->to_width; x++)
    {
      Rgba sum = { 0 };

      for (int t = 0; t < across->taps; t++)
        sum += sums[across->first[x] + t] * across->weights[x * across->taps + t];
      resizer->row[x] = to_pixel (sum);
    }
  return resizer->row;
}
