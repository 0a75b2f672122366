/* Beside the curves: the exact frame and value of the first chosen key, and the buttons that shape curves. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_KEY_PANEL (pb_key_panel_get_type ())
G_DECLARE_FINAL_TYPE (PbKeyPanel, pb_key_panel, PB, KEY_PANEL, GtkBox)

GtkWidget *pb_key_panel_new (PbEditor *editor);

/* In the field of the first selected component. */
void pb_key_panel_start_typing (PbKeyPanel *self);
