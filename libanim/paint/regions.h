/* Cuts line art into the regions that its lines enclose. */
#pragma once

#include <glib.h>

#define ANIM_MAX_GAP 200

/* A picture as the fill sees it: how much each pixel differs from the paper. Those above the tolerance are
 * lines, and so must all those on the picture's edge be. */
typedef struct
{
  int width, height;
  guint8 *values;
  guint8 tolerance;
} AnimLineArt;

/* Gives each pixel the number of its region, or 0 on a line. The numbers are below *out_limit. Openings up to
 * gap pixels wide count as closed, straight across their narrowest part. */
guint32 *anim_line_art_find_regions (const AnimLineArt *art, int gap, guint32 *out_limit);
