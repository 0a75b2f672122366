#include "pixel/oklab.h"

#include "pixel/colour.h"

#include <math.h>

/* OKLab is a linear map of the cube roots of these cone responses, so mixing the roots is mixing in it. */
static const double to_cones[3][3] = { { 0.4122214708, 0.5363325363, 0.0514459929 },
                                       { 0.2119034982, 0.6806995451, 0.1073969566 },
                                       { 0.0883024619, 0.2817188376, 0.6299787005 } };
static const double from_cones[3][3] = { { 4.0767416621, -3.3077115913, 0.2309699292 },
                                         { -1.2684380046, 2.6097574011, -0.3413193965 },
                                         { -0.0041960863, -0.7034186147, 1.7076147010 } };

static double
from_light (double light)
{
  return fmin (fmax (anim_srgb_from_light (light), 0), 1);
}

static double
find_root (AnimColour colour, int cone)
{
  const double *row = to_cones[cone];

  return cbrt (row[0] * anim_srgb_to_light (colour.r) + row[1] * anim_srgb_to_light (colour.g)
               + row[2] * anim_srgb_to_light (colour.b));
}

AnimColour
anim_colour_mix_oklab (AnimColour from, AnimColour to, double part)
{
  double light[3] = { 0 };

  if (part == 0)
    return from;
  for (int cone = 0; cone < 3; cone++)
    {
      double root = find_root (from, cone) * (1 - part) + find_root (to, cone) * part;

      for (int c = 0; c < 3; c++)
        light[c] += from_cones[c][cone] * root * root * root;
    }
  return (AnimColour){ from_light (light[0]), from_light (light[1]), from_light (light[2]),
                       fmin (fmax (from.a + (to.a - from.a) * part, 0), 1) };
}
