/* Paths between files, worked out from their text alone. */
#pragma once

#include <glib.h>

/* The way from the folder of the file `from` to `to`. */
char *anim_path_make_relative (const char *to, const char *from);

/* The reverse, as an absolute path. path may be one already. */
char *anim_path_make_absolute (const char *path, const char *from);
