#include "pixel/blend.h"

#include "pixel/kernels.h"

#include <glib/gi18n-lib.h>

const char *const anim_blend_names[] = {
  "normal",       "behind",      "erase",      "mask",           "multiply",   "darken",
  "burn",         "linear-burn", "screen",     "lighten",        "dodge",      "add",
  "shine",        "overlay",     "soft-light", "soft-light-svg", "hard-light", "vivid-light",
  "linear-light", "pin-light",   "difference", "exclusion",      "subtract",   "divide",
  "hue",          "saturation",  "colour",     "luminosity",     NULL,
};

const char *const anim_blend_titles[] = {
  N_ ("Normal"),
  N_ ("Behind"),
  N_ ("Erase"),
  N_ ("Mask"),
  N_ ("Multiply"),
  N_ ("Darken"),
  N_ ("Colour Burn"),
  N_ ("Linear Burn"),
  N_ ("Screen"),
  N_ ("Lighten"),
  N_ ("Colour Dodge"),
  N_ ("Add"),
  N_ ("Shine"),
  N_ ("Overlay"),
  N_ ("Soft Light"),
  N_ ("Soft Light (SVG)"),
  N_ ("Hard Light"),
  N_ ("Vivid Light"),
  N_ ("Linear Light"),
  N_ ("Pin Light"),
  N_ ("Difference"),
  N_ ("Exclusion"),
  N_ ("Subtract"),
  N_ ("Divide"),
  N_ ("Hue"),
  N_ ("Saturation"),
  N_ ("Colour"),
  N_ ("Luminosity"),
  NULL,
};

static void
blend_fading (AnimPixel *backdrop, const AnimPixel *source, int count, AnimBlend blend)
{
  AnimPixel results[2][ANIM_TILE_SIZE];

  for (int done = 0; done < count; done += ANIM_TILE_SIZE)
    {
      int run = MIN (count - done, ANIM_TILE_SIZE);

      for (int i = 0; i < 2; i++)
        {
          memcpy (results[i], backdrop + done, (gsize) run * sizeof *backdrop);
          anim_blend_pixels (results[i], source + done, run,
                             (AnimBlend){ i ? blend.next_mode : blend.mode, blend.keep, blend.opacity });
        }
      anim_kernels_get ()->mix (backdrop + done, results[0], results[1], run, blend.fade);
    }
}

void
anim_blend_pixels (AnimPixel *backdrop, const AnimPixel *source, int count, AnimBlend blend)
{
  const AnimKernels *kernels = anim_kernels_get ();

  if (blend.fade > 0)
    blend_fading (backdrop, source, count, blend);
  else if (blend.keep == 0 && blend.mode == ANIM_BLEND_NORMAL)
    kernels->over (backdrop, source, count, blend.opacity);
  else if (blend.keep == 0 && blend.mode == ANIM_BLEND_MULTIPLY)
    kernels->multiply (backdrop, source, count, blend.opacity);
  else
    kernels->blend (backdrop, source, count, blend);
}
