/* The parsers that are fuzzed. Each is listed once, in targets.c. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  const char *usual_file; /* what an input is called that names no parts */

  /* Reads the file and puts it to use, or gives FALSE with error set. Any other outcome ends the program. It
   * may write into folder. */
  gboolean (*run) (const char *path, const char *folder, GError **error);
} FuzzTarget;

/* Ends with a NULL name. */
extern const FuzzTarget fuzz_targets[];

/* Gives why the input was refused, or NULL if it was read. See bundle.h for its form. */
GError *fuzz_target_run (const FuzzTarget *target, const guint8 *data, gsize size);
