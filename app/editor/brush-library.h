/* Every preset that the program knows. It starts with the built-in ones, and reads the rest from the disk when
 * they are first wanted. Requests are served in order, off the main thread. It emits
 *
 *   "changed" ()
 *   "skipped" (const char *message)  a file could not be read */
#pragma once

#include "paint/preset.h"

#include <gio/gio.h>

#define PB_TYPE_BRUSH_LIBRARY (pb_brush_library_get_type ())
G_DECLARE_FINAL_TYPE (PbBrushLibrary, pb_brush_library, PB, BRUSH_LIBRARY, GObject)

/* Lends the only one. */
PbBrushLibrary *pb_brush_library_get (void);

/* These lend from what has been read so far, until it next changes. The array is of AnimPreset. */
const GArray *pb_brush_library_get_presets (void);
const AnimPreset *pb_brush_library_lookup (const char *id);

/* The preset's name, with its set if another has that name too. */
char *pb_brush_library_dup_title (const AnimPreset *preset);

void pb_brush_library_load (void);

/* preset is NULL if error is not. Not called once owner is gone. */
typedef void (*PbPresetFunc) (gpointer owner, const AnimPreset *preset, const GError *error);

/* By id, or else by name in any letter case. */
void pb_brush_library_find (const char *name, gpointer owner, PbPresetFunc func);

/* Replaces any of the user's own that has the same name. */
void pb_brush_library_save (const AnimPreset *preset, gpointer owner, PbPresetFunc func);

/* Keeps a copy of a file, under a name that is free. */
void pb_brush_library_import (const char *path, gpointer owner, PbPresetFunc func);

void pb_brush_library_delete (const char *name, gpointer owner, PbPresetFunc func);

/* Brings back the one deleted last. */
void pb_brush_library_restore (gpointer owner, PbPresetFunc func);
