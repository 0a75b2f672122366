/* Paths between files, worked out from their text alone. */
#pragma once

#include <glib.h>

/* The way from the folder of the file `from` to `to`. */
char *anim_path_make_relative (const char *to, const char *from);

/* The reverse, as an absolute path. path may be one already. */
char *anim_path_make_absolute (const char *path, const char *from);

/* A file's name as people read it, without its folder and extension. */
char *anim_path_dup_display_stem (const char *path);
