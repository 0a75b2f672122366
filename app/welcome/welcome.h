/* What a window shows before it has a shot: a form for a new one, the recent files, and any work to recover. It
 * emits "created" (AnimDoc *), and otherwise works through the window's actions. */
#pragma once

#include <adwaita.h>

#define PB_TYPE_WELCOME (pb_welcome_get_type ())
G_DECLARE_FINAL_TYPE (PbWelcome, pb_welcome, PB, WELCOME, AdwBin)

PbWelcome *pb_welcome_new (GSettings *settings);

/* The button that starts a shot. */
GtkWidget *pb_welcome_get_default (PbWelcome *self);

/* How many shots a crash has left. */
void pb_welcome_show_leftovers (PbWelcome *self, guint count);
