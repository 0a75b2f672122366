/* What a brush has left so far, in sparse tiles. What a mark means is up to its engine. */
#pragma once

#include "pixel/surface-edit.h"

typedef struct
{
  int column, row;
  gboolean changed; /* set by the engine; for the owner to clear */
  gpointer values;  /* row by row */
  gboolean full;    /* set by an engine that can add nothing more here, and then not visited again */
} AnimMarkTile;

/* A new tile starts as a copy of under's; failing that of drawing's; failing that as zeros. */
typedef struct AnimMarks
{
  GHashTable *tiles; /* a set of AnimMarkTile */
  gsize mark_size;
  const struct AnimMarks *under;
  AnimSurface *drawing; /* lent */
} AnimMarks;

void anim_marks_init (AnimMarks *marks, gsize mark_size, const AnimMarks *under, AnimSurface *drawing);
void anim_marks_clear (AnimMarks *marks);

/* Lends the tile, or NULL. */
AnimMarkTile *anim_marks_find (const AnimMarks *marks, int column, int row);

/* Lends the tile, adding it if there is none. */
AnimMarkTile *anim_marks_ensure (AnimMarks *marks, int column, int row);

/* part is within the tile. */
typedef void (*AnimMarkFunc) (AnimMarkTile *tile, AnimRect part, gconstpointer data);

/* Calls func for each tile that may be within reach of the line between two points. */
void anim_marks_visit (AnimMarks *marks, AnimPoint a, AnimPoint b, double reach, AnimMarkFunc func,
                       gconstpointer data);

/* For marks that are floats: the one for a pixel within the tile. */
static inline float *
anim_mark_at (AnimMarkTile *tile, int x, int y)
{
  return (float *) tile->values + (y - tile->row * ANIM_TILE_SIZE) * ANIM_TILE_SIZE
         + (x - tile->column * ANIM_TILE_SIZE);
}
