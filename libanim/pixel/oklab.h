/* Mixing colours as they are perceived, in Björn Ottosson's OKLab (2020). */
#pragma once

#include "pixel/pixel.h"

/* Part of the way between two sRGB colours, or beyond them. Alpha goes in a straight line, and the result is
 * clipped to sRGB. */
AnimColour anim_colour_mix_oklab (AnimColour from, AnimColour to, double part);
