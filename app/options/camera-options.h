/* The bar above the canvas while a camera is the current layer. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

void pb_camera_options_add (GtkBox *box, PbEditor *editor);
