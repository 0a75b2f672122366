/* Puts one colour in place of another on a drawing that may have lines of its own. A pixel on a smooth edge is
 * part the old colour and part its neighbour's, and only the first part is changed, so no fringe is left. */
#pragma once

#include "doc/edit-drawing.h"

typedef struct
{
  AnimPixel from, to;
  double tolerance; /* 0 to 1: how far a pixel may be from the old colour and still be it */
  gboolean behind;  /* in place of transparency, a region keeps all that is painted in it */
} AnimRecolouring;

/* Within the mask of a fill (fill.h), which is in canvas pixels. If the old colour is transparent, that is
 * painting behind. */
AnimSurface *anim_recolour_region (const AnimPaintTarget *target, AnimRecolouring how, AnimMask *mask,
                                   AnimProgress *progress, GError **error);

/* Wherever the drawing has the old colour, at any opacity. Edges against other colours are left alone unless
 * they are taken to be smooth. Both colours are opaque. */
AnimSurface *anim_recolour_all (const AnimPaintTarget *target, AnimRecolouring how, gboolean smooth,
                                AnimProgress *progress, GError **error);

/* Lays a colour on the target through a mask that has bounds. The mask of a fill is
 * solid wherever it is not 0. */
AnimSurface *anim_paint_mask (const AnimPaintTarget *target, AnimPixel colour, AnimMask *mask, gboolean is_fill,
                              AnimProgress *progress, GError **error);
