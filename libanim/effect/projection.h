/* The effect that maps a picture by a matrix. */
#pragma once

#include "base/matrix.h"
#include "effect/effect.h"
#include "pixel/sampler.h"

/* A matrix that flattens the plane leaves only the picture's flat colour. */
AnimEffect *anim_projection_new (const AnimMatrix *matrix, AnimSampling sampling);

/* Makes a picture of that size, whose corner is the origin, fill a rectangle to its edges. */
AnimEffect *anim_projection_new_stretch (int width, int height, AnimRect to, AnimSampling sampling);
