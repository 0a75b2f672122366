/* Marks over the picture, dark inside light so that they show on any colour. In the widget's coordinates. */
#pragma once

#include "base/geometry.h"

#include <gtk/gtk.h>

/* An ellipse or a square, given by its centre and the ends of its two half axes. */
void pb_snapshot_outline (GtkSnapshot *snapshot, GtkWidget *widget, AnimPoint centre, const AnimPoint ends[2],
                          gboolean square);

/* The stabiliser's string, which sags as far as it is longer than the way from the brush to the pen. */
void pb_snapshot_string (GtkSnapshot *snapshot, GtkWidget *widget, AnimPoint brush, AnimPoint pen,
                         double length);
