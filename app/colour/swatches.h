/* Rows of swatches. A click on one makes it the "colour" setting, and the swatch of that colour is marked.
 *
 *   "marked" ()                               another swatch, or none, has the mark
 *   "menu" (int index, double x, double y)    index is -1 away from all swatches
 *   "rename" (int index)
 *   "moved" (int index, int to)
 *
 * The last three come only from one that is editable. */
#pragma once

#include "doc/palette.h"

#include <gtk/gtk.h>

#define PB_TYPE_SWATCHES (pb_swatches_get_type ())
G_DECLARE_FINAL_TYPE (PbSwatches, pb_swatches, PB, SWATCHES, GtkWidget)

/* It shows empty places up to n_places. */
GtkWidget *pb_swatches_new (GSettings *settings, const char *accessible_name, int n_places, gboolean editable);

/* Takes a reference. The palette must not change afterwards. */
void pb_swatches_set_palette (PbSwatches *self, GArray *palette);

/* -1 if none has the colour. */
int pb_swatches_get_marked (PbSwatches *self);

graphene_rect_t pb_swatches_get_place (PbSwatches *self, int index);
