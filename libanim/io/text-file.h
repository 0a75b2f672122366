/* Small files that are read whole. Errors do not name the file. */
#pragma once

#include <glib.h>

/* At most limit bytes of a regular file that is not empty, followed by a zero. A pipe is not waited for. */
GBytes *anim_file_read_start (const char *path, gsize limit, GError **error);

/* UTF-8 without a byte order mark, from UTF-8 or marked UTF-16. A file of more than limit bytes is refused. */
char *anim_text_file_read (const char *path, gsize limit, GError **error);

/* The same for only the start of a file, to recognise it by. It is never NULL, but need not be valid. */
char *anim_text_file_peek (const char *path, gsize size);
