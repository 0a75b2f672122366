/* The dockers on the right: a row of panels that work as tabs, the layers, and the properties. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_SIDEBAR (pb_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (PbSidebar, pb_sidebar, PB, SIDEBAR, GtkBox)

void pb_sidebar_set_editor (PbSidebar *self, PbEditor *editor);

/* Shows the current layer's menu if the list of layers has the focus. */
gboolean pb_sidebar_pop_up_menu (PbSidebar *self);

/* While the layout is being restored, panels that were open together stay so. */
void pb_sidebar_set_restoring (PbSidebar *self, gboolean restoring);
