/* Presets on the disk: MyPaint's .myb files, and the user's own. All of these wait for the disk, and their
 * errors name the file. */
#pragma once

#include "paint/preset.h"

#define ANIM_MAX_PRESET_BYTES (1 << 20)

/* Either kind of file, as one of the user's own. A .myb is named after its file. */
gboolean anim_preset_read (const char *path, AnimPreset *out_preset, GError **error);

/* The text of its file. It fails, naming none, if that could not be read back. */
char *anim_preset_print (const AnimPreset *preset, GError **error);

/* preset-folders.c */

/* Into the user's folder, in place of any of the same name. */
gboolean anim_preset_save (const AnimPreset *preset, GError **error);
gboolean anim_preset_delete (const AnimPreset *preset, GError **error);

/* These add to an array of AnimPreset, and add a message to out_problems for each file that cannot be read. */
void anim_presets_add_own (GArray *presets, GPtrArray *out_problems);
void anim_presets_add_mypaint (GArray *presets, GPtrArray *out_problems);
