#include "render/flatten.h"

#include "base/parallel.h"
#include "pixel/surface-edit.h"
#include "render/compositor.h"
#include "render/product.h"

typedef struct
{
  AnimTile **tiles;
} Flattening;

static void
keep_any_tile (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  const Flattening *job = data;
  AnimPixel spread[ANIM_TILE_PIXELS];

  if (solid)
    anim_pixels_fill (spread, ANIM_TILE_PIXELS, pixels[0]);
  job->tiles[index] = anim_tile_new (solid ? spread : pixels);
}

static void
keep_unless_clear (int index, const AnimPixel *pixels, gboolean solid, gpointer data)
{
  AnimTraits traits = anim_kernels_get ()->survey (pixels, solid ? 1 : ANIM_TILE_PIXELS);

  if (!traits.solid || traits.colour.a > 0)
    keep_any_tile (index, pixels, solid, data);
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

  gboolean done = anim_composite (stack, indices, anim_parallel_threads (0), keep_unless_clear,
                                  &(Flattening){ tiles }, error);

  for (int i = 0; i < count; i++)
    if (tiles[i])
      anim_tile_changes_take (placed, i % stack->columns, i / stack->columns, tiles[i]);

  g_autoptr (AnimTileMap) map = anim_tile_map_new (NULL, placed);

  return done ? anim_surface_new (ANIM_TRANSPARENT, map) : NULL;
}

struct AnimFlattener
{
  GHashTable *surfaces; /* by the key of a plan */
  GHashTable *tiles;    /* by their keys in a stack */
};

static GHashTable *
keyed_table_new (GDestroyNotify free_value)
{
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_value);
}

static gpointer
key_new (guint64 key)
{
  return g_memdup2 (&key, sizeof key);
}

AnimFlattener *
anim_flattener_new (void)
{
  AnimFlattener *flattener = g_new (AnimFlattener, 1);

  flattener->surfaces = keyed_table_new ((GDestroyNotify) anim_surface_unref);
  flattener->tiles = keyed_table_new ((GDestroyNotify) anim_tile_unref);
  return flattener;
}

void
anim_flattener_free (AnimFlattener *flattener)
{
  g_hash_table_unref (flattener->surfaces);
  g_hash_table_unref (flattener->tiles);
  g_free (flattener);
}

static gboolean
render_new_tiles (AnimFlattener *flattener, AnimStack *stack, GError **error)
{
  int count = stack->columns * stack->rows;
  g_autofree AnimTile **tiles = g_new0 (AnimTile *, count);
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GHashTable) listed = g_hash_table_new (g_int64_hash, g_int64_equal);

  for (int i = 0; i < count; i++)
    if (!g_hash_table_contains (flattener->tiles, &stack->keys[i])
        && g_hash_table_add (listed, &stack->keys[i]))
      g_array_append_val (indices, i);

  gboolean done =
      anim_composite (stack, indices, anim_parallel_threads (0), keep_any_tile, &(Flattening){ tiles }, error);

  for (int i = 0; i < count; i++)
    if (tiles[i])
      g_hash_table_insert (flattener->tiles, key_new (stack->keys[i]), tiles[i]);
  return done;
}

/* The columns and rows of the tiles that any surface reaches, and one more row, which none does. */
static gboolean
find_grid (AnimPlan *plan, AnimRect *out_grid, GError **error)
{
  AnimRect reached;

  if (!anim_plan_read_extent (plan, &reached, error))
    return FALSE;
  *out_grid = anim_tiles_under (reached);
  out_grid->width = MAX (out_grid->width, 1);
  out_grid->height++;
  return TRUE;
}

static AnimSurface *
flatten_plane (AnimFlattener *flattener, AnimPlan *plan, GError **error)
{
  AnimRect grid;

  if (!find_grid (plan, &grid, error))
    return NULL;

  AnimRect area = { grid.x * ANIM_TILE_SIZE, grid.y * ANIM_TILE_SIZE, grid.width * ANIM_TILE_SIZE,
                    grid.height * ANIM_TILE_SIZE };
  g_autoptr (AnimPlan) moved = anim_plan_new_of_area (plan, area);
  g_autoptr (AnimStack) stack =
      anim_check_area (area, error) ? anim_stack_new (moved, anim_parallel_threads (0), error) : NULL;
  g_autoptr (GArray) placed = anim_tile_changes_new ();
  int last = grid.width * grid.height - 1;
  AnimTraits far;

  if (!stack || !render_new_tiles (flattener, stack, error)
      || !anim_tile_read_traits (g_hash_table_lookup (flattener->tiles, &stack->keys[last]), &far, error))
    return NULL;
  for (int i = 0; i < last; i++)
    {
      AnimTile *tile = g_hash_table_lookup (flattener->tiles, &stack->keys[i]);
      AnimTraits traits;

      if (!anim_tile_read_traits (tile, &traits, error))
        return NULL;
      if (!traits.solid || anim_pixel_bits (traits.colour) != anim_pixel_bits (far.colour))
        anim_tile_changes_take (placed, grid.x + i % grid.width, grid.y + i / grid.width, anim_tile_ref (tile));
    }

  g_autoptr (AnimTileMap) map = anim_tile_map_new (NULL, placed);

  return anim_surface_new (far.colour, map);
}

AnimSurface *
anim_flattener_run (AnimFlattener *flattener, AnimPlan *plan, int *out_x, int *out_y, GError **error)
{
  AnimRect origin = { 0, 0, 1, 1 };

  /* That of the lowest surface, which is most often a background whose tiles can then be shared. */
  for (guint i = plan->steps->len; i-- > 0;)
    {
      const AnimStep *step = &g_array_index (plan->steps, AnimStep, i);

      if (anim_step_is_placed (step))
        origin = (AnimRect){ step->shift.x, step->shift.y, 1, 1 };
    }
  if (!anim_check_area (origin, error))
    return NULL;

  g_autoptr (AnimPlan) moved = anim_plan_new_of_area (plan, origin);
  AnimSurface *surface = g_hash_table_lookup (flattener->surfaces, &moved->key);

  if (!surface)
    {
      surface = flatten_plane (flattener, moved, error);
      if (!surface)
        return NULL;
      g_hash_table_insert (flattener->surfaces, key_new (moved->key), surface);
    }
  *out_x = origin.x;
  *out_y = origin.y;
  return anim_surface_ref (surface);
}

AnimDrawing *
anim_flattener_draw (AnimFlattener *flattener, AnimPlan *plan, AnimId id, const char *name, GError **error)
{
  int x = 0;
  int y = 0;
  g_autoptr (AnimSurface) surface = anim_flattener_run (flattener, plan, &x, &y, error);

  return surface ? anim_drawing_new (id, name, surface, x, y) : NULL;
}
