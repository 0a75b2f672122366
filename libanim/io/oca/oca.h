/* Open Cel Animation: a folder of pictures, and a JSON file that gives their layers and timing. */
#pragma once

#include "io/format.h"
#include "pixel/blend.h"

#define OCA_BLANK "_blank"

/* NULL for a mode that the format lacks. */
const char *oca_name_blend (AnimBlendMode mode);

gboolean oca_recognise (const AnimInput *input);
gboolean oca_read (const AnimInput *input, AnimOpened *opened, GError **error);
gboolean oca_write (AnimDoc *doc, AnimCursor cursor, const char *path, GPtrArray *notes, AnimProgress *progress,
                    GError **error);
