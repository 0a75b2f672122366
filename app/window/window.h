#pragma once

#include "editor/editor.h"

#include <adwaita.h>

#define PB_TYPE_WINDOW (pb_window_get_type ())
G_DECLARE_FINAL_TYPE (PbWindow, pb_window, PB, WINDOW, AdwApplicationWindow)

/* Starts with a new shot, ready to draw on. */
PbWindow *pb_window_new (GtkApplication *application, GSettings *settings);

/* Covers a new window's shot until something happens to it. */
void pb_window_show_welcome (PbWindow *self);

/* These replace the window's document, without asking, once the file has been read. The demo opens untitled. */
void pb_window_open (PbWindow *self, const char *path);
void pb_window_open_demo (PbWindow *self);

/* Closes the window, after asking about unsaved work, and only then goes on to quit. */
void pb_window_quit (PbWindow *self);

/* Asks about any work that a crash has left. */
void pb_window_offer_recovery (PbWindow *self);
