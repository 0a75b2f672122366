/* The effect that bends a picture: a mapping is worked out on a lattice, whose cells are drawn as triangles. */
#pragma once

#include "deform/mapping.h"
#include "effect/effect.h"
#include "pixel/sampler.h"

/* The mapping has terms, and is copied. spacing is in pixels. */
AnimEffect *anim_lattice_new (const AnimMapping *mapping, int spacing, AnimSampling sampling);
