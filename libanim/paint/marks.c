#include "paint/engine.h"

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

static void
tile_free (gpointer tile)
{
  g_free (((AnimMarkTile *) tile)->values);
  g_free (tile);
}

void
anim_marks_init (AnimMarks *marks, gsize mark_size, const AnimMarks *under, AnimSurface *drawing)
{
  *marks = (AnimMarks){ g_hash_table_new_full (hash_place, equal_places, tile_free, NULL), mark_size, under,
                        drawing };
}

void
anim_marks_clear (AnimMarks *marks)
{
  g_clear_pointer (&marks->tiles, g_hash_table_unref);
}

AnimMarkTile *
anim_marks_find (const AnimMarks *marks, int column, int row)
{
  int place[] = { column, row };

  return g_hash_table_lookup (marks->tiles, place);
}

AnimMarkTile *
anim_marks_ensure (AnimMarks *marks, int column, int row)
{
  AnimMarkTile *tile = anim_marks_find (marks, column, row);

  if (tile)
    return tile;

  const AnimMarkTile *under = marks->under ? anim_marks_find (marks->under, column, row) : NULL;
  gsize size = marks->mark_size * ANIM_TILE_PIXELS;

  tile = g_new (AnimMarkTile, 1);
  *tile = (AnimMarkTile){ column, row, FALSE, under ? g_memdup2 (under->values, size) : g_malloc0 (size),
                          under && under->full };
  if (!under && marks->drawing) /* a damaged tile is reported when the stroke is laid on it */
    anim_surface_read_area (marks->drawing, anim_tile_area (column, row), tile->values, NULL);
  g_hash_table_add (marks->tiles, tile);
  return tile;
}

static double
distance_to_line (AnimPoint a, AnimPoint b, double x, double y)
{
  double dx = b.x - a.x;
  double dy = b.y - a.y;
  double part = CLAMP (((x - a.x) * dx + (y - a.y) * dy) / MAX (dx * dx + dy * dy, 1e-12), 0, 1);

  return hypot (x - a.x - dx * part, y - a.y - dy * part);
}

void
anim_marks_visit (AnimMarks *marks, AnimPoint a, AnimPoint b, double reach, AnimMarkFunc func,
                  gconstpointer data)
{
  int left = (int) floor (MIN (a.x, b.x) - reach);
  int top = (int) floor (MIN (a.y, b.y) - reach);
  AnimRect bounds = { left, top, (int) ceil (MAX (a.x, b.x) + reach) - left,
                      (int) ceil (MAX (a.y, b.y) + reach) - top };
  AnimRect grid = anim_tiles_under (bounds);

  for (int row = grid.y; row < grid.y + grid.height; row++)
    for (int column = grid.x; column < grid.x + grid.width; column++)
      {
        AnimRect part = anim_rect_intersect (bounds, anim_tile_area (column, row));

        if (distance_to_line (a, b, part.x + part.width / 2.0, part.y + part.height / 2.0)
            >= reach + hypot (part.width, part.height) / 2)
          continue;

        AnimMarkTile *tile = anim_marks_ensure (marks, column, row);

        if (!tile->full)
          func (tile, part, data);
      }
}

void
anim_paint_from_coverage (const AnimBrush *brush, const float *coverage, AnimPixel *out_paint)
{
  AnimPixel colour =
      anim_pixel_from_colour ((AnimColour){ brush->colour.r, brush->colour.g, brush->colour.b, 1 });

  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    {
      int halves = (int) (coverage[i] * (2 * ANIM_ONE));

      out_paint[i] = anim_pixel_scale (colour, (guint16) ((halves + 1) / 2));
    }
}

void
anim_develop_coverage (const AnimEngineState *state, const AnimMarkTile *tile, AnimPixel *out_paint)
{
  anim_paint_from_coverage (&state->brush, tile->values, out_paint);
}
