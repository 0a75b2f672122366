/* Colours as text and as bytes. */
#pragma once

#include "pixel/pixel.h"

/* "#rgb", "#rrggbb" or "#rrggbbaa", with or without the "#", or a basic name such as "white" or "transparent".
 */
gboolean anim_colour_parse (const char *text, AnimColour *out_colour);

/* "#rrggbb", or "#rrggbbaa" unless the colour is opaque. */
char *anim_colour_to_string (AnimColour colour);

/* 0xRRGGBB: to the nearest, and without the alpha. */
guint32 anim_rgb_from_colour (AnimColour colour);
AnimColour anim_rgb_to_colour (guint32 rgb);

/* "#rrggbb" */
char *anim_rgb_to_string (guint32 rgb);

/* sRGB's curve, from linear light and to it. Neither clips. */
double anim_srgb_from_light (double light);
double anim_srgb_to_light (double value);
