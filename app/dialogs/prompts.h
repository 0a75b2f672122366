/* Small dialogs that ask for a name or a number or two, and then run a named action with it. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

/* name is one of those in prompts.c; any other does nothing. */
void pb_prompt_show (GtkWindow *parent, PbEditor *editor, const char *name);

void pb_prompt_for_layer_name (GtkWindow *parent, PbEditor *editor);
void pb_prompt_for_shape_name (GtkWindow *parent, const char *name);

/* drawing is as for pb_editor_get_drawing. */
void pb_prompt_for_drawing_name (GtkWindow *parent, PbEditor *editor, AnimId drawing);

/* Runs an action on the first picture of one of some AnimSequence. */
void pb_prompt_for_sequence (GtkWindow *parent, GPtrArray *sequences, const char *action);

/* Asks where a lip-sync file starts, offering that sound first, and for its frame rate if it counts frames. */
void pb_prompt_for_lip_sync (GtkWindow *parent, PbEditor *editor, const char *path, AnimId sound,
                             gboolean counts_frames);
