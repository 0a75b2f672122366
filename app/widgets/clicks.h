/* Double clicks, told by the times of their events. GTK's gesture uses a timer, which a slow redraw after the
 * first click runs out. */
#pragma once

#include "base/matrix.h"

#include <gtk/gtk.h>

/* It starts as all zeros. */
typedef struct
{
  guint32 when;
  AnimPoint where;
  gboolean doubled; /* the last press was the second of two */
} PbClicks;

void pb_clicks_add_press (PbClicks *clicks, GtkWidget *widget, guint32 when, AnimPoint where);
