/* The memory budget as a preference. */
#pragma once

#include <adwaita.h>

/* Puts the setting into force, now and whenever it changes. */
void pb_memory_follow_settings (GSettings *settings);

AdwPreferencesPage *pb_memory_page_new (GSettings *settings);
