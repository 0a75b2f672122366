/* Dialogs about the current rig, which must exist. Each runs a named action. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

void pb_rig_ask_to_follow (GtkWindow *parent, PbEditor *editor);
void pb_rig_ask_for_trail (GtkWindow *parent, PbEditor *editor);
void pb_rig_ask_for_options (GtkWindow *parent, PbEditor *editor);
