#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* The page of the options bar for the brush and the eraser. */
GtkWidget *pb_brush_options_new (PbEditor *editor);
