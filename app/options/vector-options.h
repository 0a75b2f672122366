/* The options of the vector tool. They show the first chosen shape, or else the style of new ones. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

void pb_vector_options_add (GtkBox *box, PbEditor *editor);
