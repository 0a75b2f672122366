/* Moves, turns, scales and shears a surface. It works on premultiplied pixels, so edges get no dark fringe, and
 * whatever puts pixels exactly on pixels (a whole move, a flip, a quarter turn) changes none of them. */
#pragma once

#include "pixel/resize.h"
#include "pixel/surface-edit.h"

#include <cairo.h>

/* The whole pixels around an area once it is mapped. */
AnimRect anim_rect_transform (AnimRect area, const cairo_matrix_t *matrix);

/* The result has the same default pixel. A matrix that flattens the picture or takes it too far is refused. */
AnimSurface *anim_surface_transform (AnimSurface *surface, const cairo_matrix_t *matrix, AnimResample resample,
                                     AnimProgress *progress, GError **error);
