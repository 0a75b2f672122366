/* Private to io/zip-reader.c: finds a zip's entries by their own headers, for when its directory is damaged. */
#pragma once

#include <glib.h>

typedef struct
{
  char *name;
  gint64 offset, stored_size; /* of its data, which may run past the end of the file */
  gint64 size;                /* expanded, or -1 if the file stops before it says */
  guint32 crc;
  gboolean deflated;
} AnimZipFind;

/* An array of them that owns the names, in the file's order. Any that the directory lists follow, whether or
 * not they have been found already. */
GArray *anim_zip_scan (int fd);
