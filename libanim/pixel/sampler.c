#include "pixel/sampler.h"

#include "pixel/kernels.h"

#include <glib/gi18n-lib.h>

const char *const anim_sampling_names[] = { "smooth", "linear", "nearest", NULL };
const char *const anim_sampling_titles[] = { N_ ("Smooth"), N_ ("Bilinear"), N_ ("Nearest Pixel"), NULL };

int
anim_sampling_get_reach (AnimSampling sampling, double spread)
{
  return sampling == ANIM_SAMPLING_SMOOTH ? (int) ceil (2 * anim_sampling_limit_spread (spread)) + 1 : 2;
}

void
anim_patch_sample (const AnimPatch *patch, AnimSampling sampling, const AnimProbe *probes, int count,
                   AnimPixel *out_pixels)
{
  anim_kernels_get ()->sample (out_pixels, patch, sampling, probes, count);
}

void
anim_patch_sample_tile (const AnimPatch *patch, AnimSampling sampling, AnimPoint first, AnimPoint across,
                        AnimPoint down, AnimPixel *out_pixels)
{
  AnimPoint spread = { hypot (across.x, down.x), hypot (across.y, down.y) };
  AnimProbe probes[ANIM_TILE_SIZE];

  if (across.y == 0 && down.x == 0 && sampling != ANIM_SAMPLING_NEAREST
      && MAX (spread.x, spread.y) <= ANIM_MOST_SPREAD)
    {
      anim_kernels_get ()->sample_upright (out_pixels, patch, sampling, &(AnimProbe){ first, spread },
                                           (AnimPoint){ across.x, down.y });
      return;
    }
  for (int y = 0; y < ANIM_TILE_SIZE; y++, out_pixels += ANIM_TILE_SIZE)
    {
      AnimPoint start = { first.x + y * down.x, first.y + y * down.y };

      for (int x = 0; x < ANIM_TILE_SIZE; x++)
        probes[x] = (AnimProbe){ { start.x + x * across.x, start.y + x * across.y }, spread };
      anim_patch_sample (patch, sampling, probes, ANIM_TILE_SIZE, out_pixels);
    }
}
