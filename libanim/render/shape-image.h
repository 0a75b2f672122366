/* Paints the images of shapes with Cairo. */
#pragma once

#include "doc/image.h"
#include "pixel/profile.h"

#include <cairo.h>

/* Its pixels in another colour space, or NULL if its own serve. They are freed with g_free. */
guint32 *anim_image_dup_converted (AnimImage *image, AnimProfile *profile);

/* Stretched over a box around the origin. converted may be NULL. */
void anim_image_paint (AnimImage *image, guint32 *converted, cairo_t *cr, AnimPoint size, double opacity);

/* Over triangles. Both splines are runs of three knots: where the corners lie, and where they are in the image
 * as a unit square. The image has pixels. */
void anim_image_paint_triangles (AnimImage *image, guint32 *converted, cairo_t *cr, GArray *triangles,
                                 GArray *texture, double opacity);
