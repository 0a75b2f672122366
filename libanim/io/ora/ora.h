/* OpenRaster: a zip that holds one picture in layers. */
#pragma once

#include "io/format.h"
#include "pixel/blend.h"

#define ORA_MIME_TYPE "image/openraster"
#define ORA_STACK "stack.xml"
#define ORA_ATOP "svg:src-atop" /* the normal mode, with alpha inherited */

/* A mode that the standard lacks has the name that Krita gives it. */
const char *ora_name_blend (AnimBlendMode mode);

gboolean ora_recognise (const AnimInput *input);
gboolean ora_read (const AnimInput *input, AnimOpened *opened, GError **error);

/* Writes the cursor's frame. */
gboolean ora_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
                    GError **error);
