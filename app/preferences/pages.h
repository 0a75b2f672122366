/* The pages of the preferences. */
#pragma once

#include "preferences/preferences.h"

AdwPreferencesPage *pb_pen_page_new (GSettings *settings);
AdwPreferencesPage *pb_shortcuts_page_new (GSettings *settings);
AdwPreferencesPage *pb_onion_page_new (GSettings *settings);
AdwPreferencesPage *pb_memory_page_new (GSettings *settings);

/* A row with a switch for a setting. */
GtkWidget *pb_switch_row_new (GSettings *settings, const char *key, const char *title, const char *subtitle);
