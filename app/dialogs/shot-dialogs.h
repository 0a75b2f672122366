/* Small forms. Each frees itself when answered. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

typedef void (*PbNewShotFunc) (GtkWindow *parent, AnimDoc *doc);

void pb_new_shot_dialog_show (GtkWindow *parent, GSettings *settings, PbNewShotFunc func);

/* It edits through parent's named actions. */
void pb_shot_settings_dialog_show (GtkWindow *parent, PbEditor *editor);
