/* Reads a picture between its pixels. It works on premultiplied pixels, so edges get no dark fringe. */
#pragma once

#include "base/geometry.h"
#include "pixel/pixel.h"

/* Files hold the names in anim_sampling_names, never these numbers. */
typedef enum
{
  ANIM_SAMPLING_SMOOTH,  /* Catmull-Rom, widened when shrinking so that nothing shimmers */
  ANIM_SAMPLING_LINEAR,  /* the four nearest pixels at any scale, as Krita animates */
  ANIM_SAMPLING_NEAREST, /* for pixel art */
  ANIM_N_SAMPLINGS
} AnimSampling;

/* Ending in NULL. The titles are untranslated. */
extern const char *const anim_sampling_names[ANIM_N_SAMPLINGS + 1];
extern const char *const anim_sampling_titles[ANIM_N_SAMPLINGS + 1];

/* A picture may shrink to this many times smaller before its pixels stop being averaged. */
#define ANIM_MOST_SPREAD 1000

/* Up to this it is not shrinking, but for rounding. */
#define ANIM_LEAST_SPREAD (1 + 1e-9)

/* Part of a picture, row by row. All outside the area is the fill. */
typedef struct AnimPatch
{
  AnimRect area;
  const AnimPixel *pixels;
  AnimPixel fill;
} AnimPatch;

/* A place in the picture, where pixel centres are at halves, and how many of the picture's pixels one of the
 * result's covers along each of the picture's axes. */
typedef struct AnimProbe
{
  AnimPoint at, spread;
} AnimProbe;

/* The filter never narrows, and a spread that is whole but for rounding takes no extra pixel. */
static inline double
anim_sampling_limit_spread (double spread)
{
  return spread > ANIM_LEAST_SPREAD ? MIN (spread - 1e-9, ANIM_MOST_SPREAD) : 1;
}

/* How many pixels beyond its place a probe reads. */
int anim_sampling_get_reach (AnimSampling sampling, double spread);

/* A probe whose place is not a number gives the fill. */
void anim_patch_sample (const AnimPatch *patch, AnimSampling sampling, const AnimProbe *probes, int count,
                        AnimPixel *out_pixels);

/* A tile of evenly spaced probes: the place of the first, and the steps to its two neighbours. */
void anim_patch_sample_tile (const AnimPatch *patch, AnimSampling sampling, AnimPoint first, AnimPoint across,
                             AnimPoint down, AnimPixel *out_pixels);
