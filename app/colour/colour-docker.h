#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* The wheel, the sliders or the palette; and beside it the two colours, a hex entry, a few pencils and the
 * recent colours. */
GtkWidget *pb_colour_docker_new (PbEditor *editor);
