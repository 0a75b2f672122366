/* Renders and encodes the pictures of a CelShot. */
#pragma once

#include "io/cels/cel-shot.h"
#include "io/file-set.h"

/* Sets each picture's area, and adds it to files under its own file's name; if files is NULL, it keeps its PNG.
 */
gboolean cel_write_pictures (CelShot *shot, AnimFileSet *files, GError **error);

/* A plan's canvas as an 8-bit PNG. */
GBytes *cel_encode_plan (AnimPlan *plan, int threads, GError **error);
