#include "render/flatten.h"

#include "base/parallel.h"
#include "pixel/surface-edit.h"
#include "render/compositor.h"

typedef struct
{
  AnimTile **tiles;
} Flattening;

static void
keep_tile (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  const Flattening *job = data;
  AnimTraits traits = anim_kernels_get ()->survey (pixels, solid ? 1 : ANIM_TILE_PIXELS);
  AnimPixel spread[ANIM_TILE_PIXELS];

  if (traits.solid && traits.colour.a == 0)
    return;
  if (solid)
    anim_pixels_fill (spread, ANIM_TILE_PIXELS, pixels[0]);
  job->tiles[index] = anim_tile_new (solid ? spread : pixels);
}

AnimSurface *
anim_plan_flatten (AnimPlan *plan, AnimRect area, GError **error)
{
  if (!anim_check_area (area, error))
    return NULL;

  g_autoptr (AnimPlan) moved = anim_plan_new_of_area (plan, area);
  g_autoptr (AnimStack) stack = anim_stack_new (moved, anim_parallel_threads (0), error);

  if (!stack)
    return NULL;

  int count = stack->columns * stack->rows;
  g_autofree AnimTile **tiles = g_new0 (AnimTile *, count);
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GArray) placed = anim_tile_changes_new ();

  for (int i = 0; i < count; i++)
    g_array_append_val (indices, i);

  gboolean done =
      anim_composite (stack, indices, anim_parallel_threads (0), keep_tile, &(Flattening){ tiles }, error);

  for (int i = 0; i < count; i++)
    if (tiles[i])
      anim_tile_changes_take (placed, i % stack->columns, i / stack->columns, tiles[i]);

  g_autoptr (AnimTileMap) map = anim_tile_map_new (NULL, placed);

  return done ? anim_surface_new (ANIM_TRANSPARENT, map) : NULL;
}
