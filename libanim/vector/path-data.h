/* Splines as text, in the grammar of SVG's path data. */
#pragma once

#include "vector/spline.h"

/* Reads a number, and the spaces and one comma after it. On failure *inout_text stays where it was. */
gboolean anim_read_number (const char **inout_text, double *out_number);

/* With as few digits as read back exactly. */
void anim_append_number (GString *text, double number);

/* Appends to spline. On a mistake, or past ANIM_MAX_KNOTS, it fails and leaves what came before. */
gboolean anim_spline_parse (GArray *spline, const char *data, GError **error);

char *anim_spline_to_string (GArray *spline);
