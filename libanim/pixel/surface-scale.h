/* Scales a surface with the filter of resize.h. */
#pragma once

#include "pixel/resize.h"

/* A point p goes to p * factor + shift. Nothing outside `within` is read, or drawn in its new place. */
typedef struct
{
  AnimPoint factor, shift;
  AnimResample resample;
  AnimRect within;
} AnimSurfaceScale;

/* Works a tile at a time, and skips what is empty. progress is only checked for cancelling. */
AnimSurface *anim_surface_scale (AnimSurface *surface, const AnimSurfaceScale *scale, AnimProgress *progress,
                                 GError **error);
