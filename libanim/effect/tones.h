/* Private to the filters: those that GEGL has no operation for, or none that looks as Krita's does. Each is an
 * AnimFilter's prepare, on straight RGBA. */
#pragma once

#include "curve/curve.h"

/* Hue in degrees; saturation, and lightness or value, in percent. */
void anim_tones_adjust_hsl (float *pixels, int width, int height, const AnimValue *values);
void anim_tones_adjust_hsv (float *pixels, int width, int height, const AnimValue *values);
void anim_tones_colourise (float *pixels, int width, int height, const AnimValue *values);

/* The shares of red, green and blue, in percent. */
void anim_tones_make_grey (float *pixels, int width, int height, const AnimValue *values);

/* The number of steps, which alpha takes too. */
void anim_tones_posterise (float *pixels, int width, int height, const AnimValue *values);

/* As levels, on CIE L*. */
void anim_tones_level_lightness (float *pixels, int width, int height, const AnimValue *values);

#define ANIM_TONE_POINTS 5

/* The colours that evenly spaced greys become, from black to white. */
void anim_tones_follow_curves (float *pixels, int width, int height, const AnimValue *values);
