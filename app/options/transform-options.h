#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* Adds the transform's numbers and buttons to a page of the options bar. */
void pb_transform_options_add (GtkBox *page, PbEditor *editor);
