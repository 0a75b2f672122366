#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

void pb_canvas_size_dialog_show (GtkWindow *parent, PbEditor *editor);
void pb_scale_dialog_show (GtkWindow *parent, PbEditor *editor);
