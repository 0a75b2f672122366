/* What the settings remember of presets: the one each tool has, the changes made to each, and the favourites.
 */
#pragma once

#include "editor/tools.h"

/* Gives it to the eraser if it erases, and otherwise to the brush, with its options as they were left. */
void pb_settings_use_preset (GSettings *settings, const AnimPreset *preset);

/* Forgets the changes made to it. */
void pb_settings_reset_preset (GSettings *settings, const AnimPreset *preset);

/* Gives a tool its first preset back if its own is not in the library. */
void pb_settings_replace_lost_presets (GSettings *settings);

gboolean pb_settings_is_favourite (GSettings *settings, const char *id);
void pb_settings_toggle_favourite (GSettings *settings, const char *id);
