/* The picture files that a document names, in its folder or its zip. */
#pragma once

#include "io/cels/cel-listing.h"
#include "io/zip-reader.h"
#include "pixel/surface.h"

typedef struct CelFiles CelFiles;

typedef struct
{
  AnimSurface *surface; /* streamed; NULL if the file is missing or is no picture */
  int width, height;
  char *problem; /* translated: why it is no picture. NULL if it is one, or is missing */
} CelFile;

/* path is the document's own file. zip may be NULL. */
CelFiles *cel_files_new (const char *path, AnimZip *zip);
void cel_files_free (CelFiles *files);

/* Lends what is in a folder below the document's, or for "" in that or in the zip. */
CelListing *cel_files_list (CelFiles *files, const char *folder);

/* Lends the same for every spelling of a name, which may have backslashes or the wrong letter case. Fails only
 * for a name that leaves the folder. */
const CelFile *cel_files_get (CelFiles *files, const char *name, GError **error);

/* For a file that is not a picture, under the same rules. Its errors name it. */
GBytes *cel_files_read (CelFiles *files, const char *name, gsize limit, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CelFiles, cel_files_free)
