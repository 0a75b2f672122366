/* Text as outlines, set by Pango. Any thread may call these, and the first call waits for the list of fonts. */
#pragma once

#include "vector/spline.h"

#define ANIM_MAX_LETTERS 10000 /* in one text */

typedef enum
{
  ANIM_ALIGN_LEFT,
  ANIM_ALIGN_CENTRE,
  ANIM_ALIGN_RIGHT
} AnimAlign;

/* As stored in files. Indexed by AnimAlign, and ending in NULL. */
extern const char *const anim_align_names[];

typedef struct
{
  char *text; /* may have several lines */
  char *font; /* as Pango describes one, without a size: "Serif Bold" */
  AnimAlign align;
  double spacing; /* added between letters, in ems */
} AnimLettering;

/* One unit to the em, with the first baseline on y = 0. out_advance, which may be NULL, gets its width. */
GArray *anim_lettering_set (const AnimLettering *lettering, double *out_advance);

/* Whether any of the font's families is installed, and the fonts have outlines for all the letters. */
gboolean anim_lettering_has_font (const AnimLettering *lettering);
gboolean anim_lettering_has_letters (const AnimLettering *lettering);
