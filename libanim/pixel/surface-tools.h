/* Work on a whole surface. */
#pragma once

#include "base/geometry.h"
#include "pixel/profile.h"
#include "pixel/surface.h"

/* The same picture in another colour space, converted when it is first read. conversion may be NULL. */
AnimSurface *anim_surface_new_converted (AnimSurface *surface, AnimConversion *conversion);

/* The smallest rectangle around the pixels within clip that are not the default one; empty if there are none,
 * or if they cannot be read. May wait for the disk. */
AnimRect anim_surface_find_bounds (AnimSurface *surface, AnimRect clip);

/* From point to the nearest pixel that is not the default one, or reach if none is nearer. May wait for the
 * disk. */
double anim_surface_find_distance (AnimSurface *surface, AnimPoint point, double reach);

/* Averages each square of step by step pixels, from left and top on, into width by height pixels. May wait for
 * the disk. */
AnimPixel *anim_surface_shrink (AnimSurface *surface, int left, int top, int step, int width, int height);
