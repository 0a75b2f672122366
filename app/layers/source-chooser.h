/* A list from which the source of the current clone layer is chosen. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

GtkWidget *pb_source_chooser_new (PbEditor *editor, const char *title);
