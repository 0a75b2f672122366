/* Colours as text. */
#pragma once

#include "pixel/pixel.h"

/* "#rgb", "#rrggbb" or "#rrggbbaa", with or without the "#", or a basic name such as "white" or "transparent".
 */
gboolean anim_colour_parse (const char *text, AnimColour *out_colour);

/* "#rrggbb", or "#rrggbbaa" unless the colour is opaque. */
char *anim_colour_to_string (AnimColour colour);
