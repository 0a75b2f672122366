/* Asks for a command's new keys by having them pressed. */
#pragma once

#include <gtk/gtk.h>

/* action is a detailed one of the catalogue. */
void pb_key_catcher_show (GtkWindow *parent, const char *action);
