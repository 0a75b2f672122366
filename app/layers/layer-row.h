/* One row of the layers docker. It follows its layer through every version of the document. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_LAYER_ROW (pb_layer_row_get_type ())
G_DECLARE_FINAL_TYPE (PbLayerRow, pb_layer_row, PB, LAYER_ROW, GtkBox)

GtkWidget *pb_layer_row_new (PbEditor *editor);

void pb_layer_row_set_layer (PbLayerRow *self, AnimId layer);
