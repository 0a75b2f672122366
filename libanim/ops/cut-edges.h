/* A background that ends at the canvas's edge stands for a picture that goes on. Resampling or blurring it must
 * not draw in the emptiness beyond, which would show as a transparent rim. */
#pragma once

#include "base/geometry.h"
#include "pixel/surface.h"

/* The part of the plane that a surface is true for. It ends on each side where the drawing is cut off: at the
 * very edge of canvas, or in a long straight line beyond it. On the other sides it is as good as endless. */
gboolean anim_surface_find_cut_edges (AnimSurface *surface, AnimRect canvas, AnimRect *out_within,
                                      GError **error);

/* Row by row, with the outermost pixels of `within` repeated beyond it. The two must overlap. */
gboolean anim_surface_read_extended (AnimSurface *surface, AnimRect within, AnimRect area,
                                     AnimPixel *out_pixels, GError **error);
