/* Draws a vector drawing with Cairo. */
#pragma once

#include "doc/shapes.h"
#include "effect/effect.h"

/* The shapes as they are at a time, through a matrix, in a colour space. */
AnimEffect *anim_shape_effect_new (AnimShapes *shapes, AnimTime time, cairo_matrix_t matrix, AnimProfile *profile);
