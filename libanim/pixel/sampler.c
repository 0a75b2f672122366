#include "pixel/sampler.h"

#include <glib/gi18n-lib.h>

#define MOST_TAPS (4 * ANIM_MOST_SPREAD + 1)

typedef float Rgba __attribute__ ((vector_size (16)));
typedef guint16 Words __attribute__ ((vector_size (8), aligned (2), may_alias));

const char *const anim_sampling_names[] = { "smooth", "linear", "nearest", NULL };
const char *const anim_sampling_titles[] = { N_ ("Smooth"), N_ ("Bilinear"), N_ ("Nearest Pixel"), NULL };

/* The pixels of one axis that a probe reads. The weights add up to 1. */
typedef struct
{
  int first, count;
  float weights[MOST_TAPS];
} Taps;

static inline double
limit_spread (double spread)
{
  return spread > 1 + 1e-9 ? MIN (spread - 1e-9, ANIM_MOST_SPREAD) : 1;
}

int
anim_sampling_get_reach (AnimSampling sampling, double spread)
{
  return sampling == ANIM_SAMPLING_SMOOTH ? (int) ceil (2 * limit_spread (spread)) + 1 : 2;
}

static inline float
catmull_rom (float x)
{
  x = fabsf (x);
  if (x < 1)
    return (1.5F * x - 2.5F) * x * x + 1;
  return x < 2 ? ((-0.5F * x + 2.5F) * x - 4) * x + 2 : 0;
}

static inline void
weigh_smooth (double centre, double spread, Taps *taps)
{
  taps->first = (int) floor (centre - 0.5 - 2 * spread) + 1;
  taps->count = (int) ceil (4 * spread);

  float step = (float) (1 / spread);
  float start = (float) (taps->first + 0.5 - centre) * step;
  float sum = 0;

  for (int i = 0; i < taps->count; i++)
    sum += taps->weights[i] = catmull_rom (start + (float) i * step);
  for (int i = 0; i < taps->count; i++)
    taps->weights[i] /= sum;
}

static inline void
weigh_linear (double centre, Taps *taps)
{
  taps->first = (int) floor (centre - 0.5);
  taps->count = 2;
  taps->weights[1] = (float) (centre - 0.5 - taps->first);
  taps->weights[0] = 1 - taps->weights[1];
}

static inline Rgba
widen (const AnimPixel *pixel)
{
  return __builtin_convertvector(*(const Words *) pixel, Rgba);
}

static AnimPixel
add_up (const AnimPatch *patch, const Taps *across, const Taps *down)
{
  AnimRect part =
      anim_rect_intersect ((AnimRect){ across->first, down->first, across->count, down->count }, patch->area);
  Rgba fill = widen (&patch->fill);
  Rgba sum = fill;

  for (int y = part.y; part.width > 0 && y < part.y + part.height; y++)
    {
      const AnimPixel *row =
          patch->pixels + (gsize) (y - patch->area.y) * patch->area.width + (part.x - patch->area.x);
      const float *weights = across->weights + (part.x - across->first);
      Rgba along = { 0 };

      for (int x = 0; x < part.width; x++)
        along += (widen (row + x) - fill) * weights[x];
      sum += along * down->weights[y - down->first];
    }

  /* The filter overshoots. Scaling an alpha above 1 back keeps the colour as it is. */
  sum = sum * (ANIM_ONE / fmaxf (sum[3], ANIM_ONE)) + 0.5F;
  for (int c = 0; c < 4; c++)
    sum[c] = sum[c] < 0 ? 0 : MIN (sum[c], (float) ANIM_ONE);
  return anim_pixel_make_valid (
      (AnimPixel){ (guint16) sum[0], (guint16) sum[1], (guint16) sum[2], (guint16) sum[3] });
}

static AnimPixel
sample_nearest (const AnimPatch *patch, AnimPoint at)
{
  /* So that a centre which falls on an edge goes the same way all along it. */
  int x = (int) floor (at.x + 1e-6);
  int y = (int) floor (at.y + 1e-6);

  if (!anim_rect_contains (patch->area, x, y))
    return patch->fill;
  return patch->pixels[(gsize) (y - patch->area.y) * patch->area.width + (x - patch->area.x)];
}

static inline gboolean
reaches (double at, double reach, int first, int count)
{
  return at > first - reach && at < first + count + reach;
}

void
anim_patch_sample (const AnimPatch *patch, AnimSampling sampling, const AnimProbe *probes, int count,
                   AnimPixel *out_pixels)
{
  gboolean smooth = sampling == ANIM_SAMPLING_SMOOTH;
  Taps across;
  Taps down;

  for (int i = 0; i < count; i++)
    {
      AnimPoint at = probes[i].at;
      AnimPoint spread = { smooth ? limit_spread (probes[i].spread.x) : 1,
                           smooth ? limit_spread (probes[i].spread.y) : 1 };

      if (!reaches (at.x, 2 * spread.x, patch->area.x, patch->area.width)
          || !reaches (at.y, 2 * spread.y, patch->area.y, patch->area.height))
        out_pixels[i] = patch->fill;
      else if (sampling == ANIM_SAMPLING_NEAREST)
        out_pixels[i] = sample_nearest (patch, at);
      else
        {
          smooth ? weigh_smooth (at.x, spread.x, &across) : weigh_linear (at.x, &across);
          smooth ? weigh_smooth (at.y, spread.y, &down) : weigh_linear (at.y, &down);
          out_pixels[i] = add_up (patch, &across, &down);
        }
    }
}
