/* Private to io/export/: labels in the bottom corners of a picture, which can be taken off it again. */
#pragma once

#include "media/rows.h"

typedef struct
{
  AnimRect area;
  AnimRows covered; /* without data while it is not on a picture */
} BurnIn;

/* White on black, cut short at most_width. */
BurnIn burn_in_put (const AnimRows *rows, const char *text, gboolean on_right, int most_width);
void burn_in_take_off (BurnIn *label, const AnimRows *rows);
