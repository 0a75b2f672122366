#include "render/stack.h"

#include "base/identity.h"
#include "base/parallel.h"

static const AnimStep *
get_step (AnimStack *stack, int index)
{
  return &g_array_index (stack->plan->steps, AnimStep, index);
}

/* The pixels of the canvas that one of a step's tiles reaches. */
static AnimRect
reach_of (const AnimStep *step, const AnimPlacedTile *placed)
{
  AnimRect area = { placed->column * ANIM_TILE_SIZE, placed->row * ANIM_TILE_SIZE, ANIM_TILE_SIZE,
                    ANIM_TILE_SIZE };

  if (step->turn != 0)
    return anim_step_map_area (step, anim_step_to_canvas, area);
  return (AnimRect){ area.x + step->shift.x, area.y + step->shift.y, area.width + (step->shift.x_fraction != 0),
                     area.height + (step->shift.y_fraction != 0) };
}

/* Folds each of a step's tiles into the keys of the picture's tiles that it overlaps. */
static void
mix_tiles (AnimStack *stack, int index, guint64 *keys)
{
  const AnimStep *step = get_step (stack, index);
  AnimTileMap *map = stack->tiles[index];
  /* Between pixels, neighbouring tiles of one surface run together as those of two surfaces do not. */
  gboolean between = step->shift.x_fraction != 0 || step->shift.y_fraction != 0 || step->turn != 0;
  guint64 style = anim_key_mix (anim_step_get_style_key (step), between ? (guint64) index : 0);

  for (int i = 0; i < map->n_tiles; i++)
    {
      AnimRect reach = reach_of (step, &map->tiles[i]);
      int x = reach.x;
      int y = reach.y;
      int right = anim_floor_div (x + reach.width - 1, ANIM_TILE_SIZE);
      int bottom = anim_floor_div (y + reach.height - 1, ANIM_TILE_SIZE);
      guint64 tile = anim_key_mix (style, anim_tile_get_serial (map->tiles[i].tile));

      if (step->turn != 0) /* its place within its pixel depends on where it lies on the surface */
        tile = anim_key_mix_pair (tile, map->tiles[i].column, map->tiles[i].row);
      for (int row = MAX (anim_floor_div (y, ANIM_TILE_SIZE), 0); row <= MIN (bottom, stack->rows - 1); row++)
        for (int column = MAX (anim_floor_div (x, ANIM_TILE_SIZE), 0);
             column <= MIN (right, stack->columns - 1); column++)
          {
            guint64 *key = &keys[row * stack->columns + column];

            *key = anim_key_mix (
                *key, anim_key_mix_pair (tile, x - column * ANIM_TILE_SIZE, y - row * ANIM_TILE_SIZE));
          }
    }
}

static void mix_steps (AnimStack *stack, int first, int end, guint64 *keys);

static guint64 *
inside_keys_new (AnimStack *stack, int index)
{
  const AnimStep *step = get_step (stack, index);
  guint64 style = anim_step_get_style_key (step);
  int n_keys = stack->columns * stack->rows;
  int second_run = index - step->n_inside + step->n_in_first_run;
  guint64 *keys = g_new0 (guint64, n_keys);

  mix_steps (stack, second_run, index, keys);
  for (int i = 0; step->fade > 0 && i < n_keys; i++) /* so that a tile's key tells the two runs apart */
    keys[i] = keys[i] != 0 ? anim_key_mix (keys[i], style) : 0;
  mix_steps (stack, index - step->n_inside, second_run, keys);
  return keys;
}

/* Keys for the steps from first up to end, top first; a tile that none of them reaches keeps the key 0. */
static void
mix_steps (AnimStack *stack, int first, int end, guint64 *keys)
{
  int n_keys = stack->columns * stack->rows;

  for (int index = end - 1; index >= first; index -= 1 + get_step (stack, index)->n_inside)
    {
      const AnimStep *step = get_step (stack, index);
      guint64 style = anim_step_get_style_key (step);
      gboolean everywhere = step->fill.a > 0 || anim_blend_acts_everywhere (step->blend);
      g_autofree guint64 *inside = step->n_inside > 0 ? inside_keys_new (stack, index) : NULL;

      for (int i = 0; (inside || everywhere) && i < n_keys; i++)
        if (everywhere || inside[i] != 0)
          keys[i] = anim_key_mix (anim_key_mix (keys[i], style), inside ? inside[i] : 0);
      if (stack->tiles[index])
        mix_tiles (stack, index, keys);
    }
}

static gboolean
read_step (int index, int worker, gpointer data, GError **error)
{
  AnimStack *stack = data;
  AnimSurface *surface = get_step (stack, index)->surface;

  if (surface)
    stack->tiles[index] = anim_surface_read_tiles (surface, error);
  return !surface || stack->tiles[index];
}

AnimStack *
anim_stack_new (AnimPlan *plan, int threads, GError **error)
{
  struct AnimStackData *stack = g_new0 (struct AnimStackData, 1);
  int n_steps = (int) plan->steps->len;

  stack->plan = anim_plan_ref (plan);
  stack->columns = anim_tiles_across (plan->width);
  stack->rows = anim_tiles_across (plan->height);
  stack->tiles = g_new0 (AnimTileMap *, n_steps);
  stack->keys = g_new0 (guint64, (gsize) stack->columns * stack->rows);
  if (!anim_parallel_for (n_steps, threads, read_step, stack, error))
    {
      anim_stack_free (stack);
      return NULL;
    }
  mix_steps (stack, 0, n_steps, stack->keys);
  for (int i = 0; i < stack->columns * stack->rows; i++)
    stack->keys[i] = anim_key_mix (stack->keys[i], anim_conversion_get_serial (plan->conversion)) | 1;
  return stack;
}

void
anim_stack_free (AnimStack *stack)
{
  for (guint i = 0; i < stack->plan->steps->len; i++)
    g_clear_pointer (&stack->tiles[i], anim_tile_map_unref);
  anim_plan_unref (stack->plan);
  g_free (stack->tiles);
  g_free (stack->keys);
  g_free ((gpointer) stack);
}
