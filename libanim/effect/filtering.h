/* The effect that runs a filter. Its inputs are a picture, and a stencil that is dark where the filter is not
 * to act. */
#pragma once

#include "effect/effect.h"
#include "effect/filter.h"
#include "pixel/blend.h"
#include "vector/spline.h"

typedef struct
{
  AnimFilterSetting setting;
  AnimProfile *profile; /* of the pixels */
  AnimRect canvas;      /* paint that is cut off at its edge counts as going on */
  AnimBlend blend;      /* by which the result is laid on the picture */
  gboolean replaces;    /* or else it takes the picture's place, as far as the opacity says */
} AnimFiltering;

AnimEffect *anim_filtering_new (const AnimFiltering *how);

/* For inputs that are drawn again through a matrix. The first takes any effect, and says whether it is a filter
 * that can follow them; the second gives that. */
gboolean anim_filtering_can_move (const AnimEffect *effect, cairo_matrix_t matrix);
AnimEffect *anim_filtering_new_moved (const AnimEffect *effect, cairo_matrix_t matrix);
