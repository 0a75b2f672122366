/* Reads the palettes of other programs: GIMP's .gpl and Krita's .kpl, told apart by content. */
#pragma once

#include "doc/palette.h"

typedef struct
{
  GArray *swatches;    /* from 1 to ANIM_MAX_SWATCHES of them */
  GPtrArray *warnings; /* translated lines: what was skipped or approximated */
} AnimPaletteFile;

/* Errors name the file. */
AnimPaletteFile *anim_palette_file_open (const char *path, GError **error);

/* Its errors do not. */
AnimPaletteFile *anim_palette_file_parse (GBytes *bytes, GError **error);

void anim_palette_file_free (AnimPaletteFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPaletteFile, anim_palette_file_free)
