/* An input of the fuzzer is a bundle of named parts, each after a line "--8<--NAME". The harness writes them
 * out as files and opens the first, so that lengths, checksums and compression never stop a mutation.
 *
 * NAME is a path, or "FILE:PIECE" for a piece of a container: a chunk of a .glb, a buffer of an .stf, a record
 * of a .journal, or else an entry of a zip. The pieces of one file follow one another. An input without such a
 * line is one plain file.
 */
#pragma once

#include <glib.h>

typedef struct
{
  char *file;
  char *piece; /* NULL for a plain file */
  const guint8 *data;
  gsize size;
} FuzzPart;

/* Each FuzzPart, at least one, which lend from data. usual_name is for an input without names. */
GArray *fuzz_bundle_split (const guint8 *data, gsize size, const char *usual_name);

/* Gives the path of the first file. Parts whose names would lead out of the folder are left out. */
char *fuzz_bundle_write (GArray *parts, const char *folder);

void fuzz_folder_remove (const char *folder);
