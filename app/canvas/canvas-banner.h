#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* For an overlay on the canvas. */
GtkWidget *pb_canvas_banner_new (PbEditor *editor);
