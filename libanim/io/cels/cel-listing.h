/* The names in a folder or a zip, which can be found in any letter case without going through them all. */
#pragma once

#include <glib.h>

typedef struct CelListing CelListing;

CelListing *cel_listing_new (GPtrArray *names);
CelListing *cel_listing_new_of_folder (const char *path);
void cel_listing_free (CelListing *listing);

gboolean cel_listing_has (CelListing *listing, const char *name);

/* Lends name, or another spelling of it if only that is there. */
const char *cel_listing_respell (CelListing *listing, const char *name);

/* Adds to names, which borrows them, those that start so once they are folded. */
void cel_listing_find (CelListing *listing, const char *folded_start, GPtrArray *names);
