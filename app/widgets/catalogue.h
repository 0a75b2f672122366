/* Every command that a user can run or give a key to, in the order of the menus. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *action; /* detailed */
  const char *title;  /* translated, as are the rest */
  const char *group;  /* the outermost menu that has it */
  const char *place;  /* all the menus on the way to it */
  const char *words;  /* what a search looks through */
} PbEntry;

/* Lends an array of PbEntry that lasts as long as the program. The entries of a group are together. */
GArray *pb_catalogue_get (void);

/* May give NULL. */
const PbEntry *pb_catalogue_find (const char *action);

/* 0 unless each word of text starts one of the entry's, whatever their case and accents; higher is better. */
int pb_entry_match (const PbEntry *entry, const char *text);
