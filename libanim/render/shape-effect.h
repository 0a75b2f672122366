/* Draws a vector drawing with Cairo. */
#pragma once

#include "doc/shape-trim.h"
#include "effect/effect.h"

/* The shapes as they are at a time, through a matrix, in a colour space. sequence may be NULL. */
AnimEffect *anim_shape_effect_new (AnimShapes *shapes, AnimTime time, cairo_matrix_t matrix,
                                   AnimProfile *profile, AnimTrimSequence *sequence);

/* From a point to the nearest shape, to within a few pixels, or reach if none is nearer. Any effect will do. */
double anim_shape_effect_find_distance (AnimEffect *effect, AnimPoint point, double reach);

gboolean anim_effect_draws_shapes (const AnimEffect *effect);

/* The same shapes, through another matrix afterwards. */
AnimEffect *anim_shape_effect_new_moved (const AnimEffect *effect, cairo_matrix_t matrix);
