/* Names that have to be unlike one another, or fit for a file on any system. */
#pragma once

#include <glib.h>

/* The same for names that a file system may not tell apart. name may hold any bytes. */
char *cel_name_fold (const char *name);

char *cel_name_for_file (const char *name);

/* An empty set of taken names. */
GHashTable *cel_names_new (void);

/* Takes and gives name, or else "name (2)" and so on. */
char *cel_names_claim (GHashTable *taken, const char *name);
