/* The syntax of CSS's numbers, functions and colours. */
#pragma once

#include "pixel/pixel.h"

#define ANIM_CSS_SPACES " \t\r\n,"

/* A number and the unit that touches it, which is left in out_unit in lower case. */
gboolean anim_css_read_quantity (const char **inout_text, double *out_number, char out_unit[static 8]);

/* A number in any other unit than those of angles is left as it is. */
double anim_css_to_degrees (double number, const char *unit);

/* "name(a b c)". Gives how many numbers there are, or -1; angles come in degrees, and out_percent has a bit for
 * each percentage. */
int anim_css_read_function (const char **inout_text, double out_numbers[static 6], guint *out_percent);

/* Hex, rgb(), hsl(), a name or "transparent". On failure out_colour is black. */
gboolean anim_css_parse_colour (const char *text, AnimColour *out_colour);
