/* Finds what a fill covers. */
#pragma once

#include "paint/regions.h"
#include "pixel/mask.h"
#include "pixel/surface-edit.h"

#define ANIM_MAX_FILL_GROWTH 50

/* In the mask of a fill, where its regions are 255: the pixels under a line. */
#define ANIM_UNDER_LINE 128

/* Flat colours that differ by no more than this, out of 255, are the same one. */
#define ANIM_SAME_COLOUR 8

typedef struct
{
  double tolerance; /* 0 to 1: how far a pixel may be from the paper's colour and not be a line */
  int gap;          /* the widest that is closed, in pixels */
  int growth;       /* how far it goes under a line, in pixels; never past the line's middle */
} AnimFillOptions;

/* The part of a surface that lines are read from. Points and masks count from the area's corner. */
typedef struct
{
  AnimSurface *surface;
  AnimRect area;
  AnimPixel paper; /* the colour of the regions */
} AnimFillSource;

/* The largest difference of any channel, from 0 to 255. */
static inline guint8
anim_pixel_difference (AnimPixel a, AnimPixel b)
{
  int most = MAX (MAX (ABS (a.r - b.r), ABS (a.g - b.g)), MAX (ABS (a.b - b.b), ABS (a.a - b.a)));

  return (guint8) ((most * 255 + ANIM_ONE / 2) >> 15);
}

/* The regions that a path, an array of AnimPoint, touches. *out_mask is NULL if there are none.
 *
 * colours may be NULL. Otherwise it is the drawing to be filled, over an area of the same size, and regions
 * that are mostly not its paper there are left out, except for the one where the path starts. */
gboolean anim_fill_find_touched (const AnimFillSource *source, const AnimFillSource *colours,
                                 const AnimFillOptions *options, GArray *path, AnimMask **out_mask,
                                 GError **error);

/* The same for the regions that lie wholly inside a lasso. */
gboolean anim_fill_find_enclosed (const AnimFillSource *source, const AnimFillSource *colours,
                                  const AnimFillOptions *options, AnimMask *lasso, AnimMask **out_mask,
                                  GError **error);

/* Whether the regions of a mask are ink themselves, so that what they have grown into is the paper around them.
 */
gboolean anim_fill_is_on_ink (const AnimFillSource *source, AnimMask *mask, int growth, gboolean *out_on_ink,
                              GError **error);

/* Sets source->paper to the clearest pixel inside a lasso, or of equally clear ones the lightest. */
gboolean anim_fill_find_paper (AnimFillSource *source, AnimMask *lasso, GError **error);
