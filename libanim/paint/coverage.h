/* How much of each pixel a stroke covers, in sparse tiles. Marks combine by their maximum, so a stroke does not
 * darken where it crosses itself. */
#pragma once

#include "pixel/pixel.h"

typedef struct
{
  int column, row;
  gboolean changed; /* set by each mark that raises a value; for the owner to clear */
  guint16 values[ANIM_TILE_PIXELS];
} AnimCoverageTile;

/* A set of AnimCoverageTile. */
GHashTable *anim_coverage_new (void);

/* Lends the tile, or NULL. */
AnimCoverageTile *anim_coverage_find (GHashTable *coverage, int column, int row);

/* Lends the tile, adding an empty one if there is none. */
AnimCoverageTile *anim_coverage_ensure (GHashTable *coverage, int column, int row);
