/* Small forms. Each frees itself when answered. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* Replaces the editor's document without asking. */
void pb_new_shot_dialog_show (GtkWindow *parent, PbEditor *editor);

/* These edit through parent's named actions. */
void pb_shot_settings_dialog_show (GtkWindow *parent, PbEditor *editor);
