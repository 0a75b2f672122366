#pragma once

#include <glib.h>

#define ANIM_MAX_DISTANCE 1024

/* For each pixel, the square of the exact distance to the nearest whose value is above threshold, but no more
 * than the square of reach. */
guint32 *anim_distances_new (const guint8 *values, int width, int height, guint8 threshold, int reach);
