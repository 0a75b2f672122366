/* The striped line around the selected pixels. It stands still, so that an idle window has no timer, and is
 * kept as a texture, so that it costs a stroke nothing. */
#pragma once

#include "pixel/mask.h"

#include <gtk/gtk.h>

typedef struct PbOutline PbOutline;

PbOutline *pb_outline_new (AnimMask *mask);
void pb_outline_free (PbOutline *outline);

AnimMask *pb_outline_get_mask (PbOutline *outline);

/* view maps the mask's pixels to the widget's. */
void pb_outline_snapshot (PbOutline *outline, GtkWidget *widget, const cairo_matrix_t *view,
                          GtkSnapshot *snapshot);
