#include "paint/coverage.h"

/* A tile is its own key: these see only the column and row that it starts with. */
static guint
hash_place (gconstpointer place)
{
  const int *at = place;

  return (guint) at[0] * 7919U + (guint) at[1];
}

static gboolean
equal_places (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, 2 * sizeof (int)) == 0;
}

GHashTable *
anim_coverage_new (void)
{
  return g_hash_table_new_full (hash_place, equal_places, g_free, NULL);
}

AnimCoverageTile *
anim_coverage_find (GHashTable *coverage, int column, int row)
{
  int place[] = { column, row };

  return g_hash_table_lookup (coverage, place);
}

AnimCoverageTile *
anim_coverage_ensure (GHashTable *coverage, int column, int row)
{
  AnimCoverageTile *tile = anim_coverage_find (coverage, column, row);

  if (!tile)
    {
      tile = g_new0 (AnimCoverageTile, 1);
      tile->column = column;
      tile->row = row;
      g_hash_table_add (coverage, tile);
    }
  return tile;
}
