/* Private to io/palette/. */
#pragma once

#include "io/palette/palette-file.h"

typedef struct
{
  AnimPaletteFile *file;
  guint n_past_limit, n_unlisted;
} PaletteReader;

void palette_add (PaletteReader *reader, guint32 rgb, const char *name);
void palette_warn (PaletteReader *reader, const char *format, ...) G_GNUC_PRINTF (2, 3);

gboolean palette_read_gpl (PaletteReader *reader, GBytes *bytes, GError **error);
gboolean palette_read_kpl (PaletteReader *reader, GBytes *bytes, GError **error);
