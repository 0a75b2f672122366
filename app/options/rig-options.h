/* The controls above the canvas for a rig, and for a clip that is open. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

void pb_rig_options_add (GtkBox *box);
void pb_clip_options_add (GtkBox *box, PbEditor *editor);
