/* The effect that runs a filter. Its inputs are a picture, and a stencil that is dark where the filter is not
 * to act. */
#pragma once

#include "effect/effect.h"
#include "effect/filter.h"
#include "pixel/blend.h"

typedef struct
{
  AnimFilterSetting setting;
  AnimProfile *profile; /* of the pixels */
  AnimRect canvas;      /* paint that is cut off at its edge counts as going on */
  AnimBlend blend;      /* by which the result is laid on the picture */
  gboolean replaces;    /* or else it takes the picture's place, as far as the opacity says */
} AnimFiltering;

AnimEffect *anim_filtering_new (const AnimFiltering *how);
