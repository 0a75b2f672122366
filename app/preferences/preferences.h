#pragma once

#include <adwaita.h>

/* shown is "pen", "shortcuts", "onion-skins" or "memory"; anything else gives the first. */
void pb_preferences_show (GtkWindow *parent, GSettings *settings, const char *shown);

/* Puts the memory budget into force, now and whenever it changes. */
void pb_memory_follow_settings (GSettings *settings);
