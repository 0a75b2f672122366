/* XDTS exposure sheets: a line of text and then JSON, which times numbered cels that lie in or below its
 * folder.
 */
#pragma once

#include "io/format.h"

#define XDTS_HEADING "exchangeDigitalTimeSheet Save Data"
#define XDTS_BLANK "SYMBOL_NULL_CELL"
#define XDTS_CELS_FIELD 0
#define XDTS_USUAL_FPS 24

gboolean xdts_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes,
                     AnimProgress *progress, GError **error);
