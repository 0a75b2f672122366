#include "render/stack.h"

#include "base/identity.h"
#include "base/parallel.h"
#include "pixel/surface-edit.h"
#include "render/batch.h"

static const AnimStep *
get_step (AnimStack *stack, int index)
{
  return &g_array_index (stack->plan->steps, AnimStep, index);
}

/* Folds one of a step's tiles into the keys of the picture's tiles that it overlaps. */
static void
mix_tile (AnimStack *stack, const AnimStep *step, int own_column, int own_row, guint64 tile, guint64 *keys)
{
  AnimRect reach = anim_step_find_reach (step, anim_tile_area (own_column, own_row));
  AnimRect under =
      anim_rect_intersect (anim_tiles_under (reach), (AnimRect){ 0, 0, stack->columns, stack->rows });

  if (step->turn != 0) /* its place within its pixel depends on where it lies on the surface */
    tile = anim_key_mix_pair (tile, own_column, own_row);
  for (int row = under.y; row < under.y + under.height; row++)
    for (int column = under.x; column < under.x + under.width; column++)
      {
        guint64 *key = &keys[row * stack->columns + column];

        *key = anim_key_mix (
            *key, anim_key_mix_pair (tile, reach.x - column * ANIM_TILE_SIZE, reach.y - row * ANIM_TILE_SIZE));
      }
}

static void
mix_tiles (AnimStack *stack, int index, guint64 *keys)
{
  const AnimStep *step = get_step (stack, index);
  AnimTileMap *map = stack->tiles[index];
  const AnimBatch *batch = stack->batches[index];
  AnimRect made = batch ? anim_batch_get_tiles (batch) : (AnimRect){ 0 };
  /* Between pixels, neighbouring tiles of one surface run together as those of two surfaces do not. */
  gboolean between = step->shift.x_fraction != 0 || step->shift.y_fraction != 0 || step->turn != 0;
  guint64 style = anim_key_mix (anim_step_get_style_key (step), between ? (guint64) index : 0);

  for (int i = 0; map && i < map->n_tiles; i++)
    mix_tile (stack, step, map->tiles[i].column, map->tiles[i].row,
              anim_key_mix (style, anim_tile_get_serial (map->tiles[i].tile)), keys);
  for (int row = made.y; row < made.y + made.height; row++)
    for (int column = made.x; column < made.x + made.width; column++)
      if (anim_batch_get_key (batch, column, row) != 0)
        mix_tile (stack, step, column, row, anim_key_mix (style, anim_batch_get_key (batch, column, row)),
                  keys);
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

/* A product's fill is known only once it is prepared, so the stack has steps of its own. */
static AnimStack *
stack_new (AnimPlan *plan, int width, int height, GError **error)
{
  struct AnimStackData *stack = g_new0 (struct AnimStackData, 1);

  stack->plan = anim_plan_new_of_area (plan, (AnimRect){ 0, 0, width, height });
  stack->columns = anim_tiles_across (width);
  stack->rows = anim_tiles_across (height);
  stack->tiles = g_new0 (AnimTileMap *, plan->steps->len);
  stack->batches = g_new0 (AnimBatch *, plan->steps->len);
  stack->keys = g_new0 (guint64, (gsize) stack->columns * stack->rows);
  for (guint i = 0; i < plan->steps->len; i++)
    {
      AnimStep *step = &g_array_index (stack->plan->steps, AnimStep, i);

      if (step->product && !anim_product_prepare (step->product, error))
        {
          anim_stack_free (stack);
          return NULL;
        }
      if (step->product)
        step->fill = step->product->fill;
    }
  return stack;
}

static AnimStack *
with_keys (AnimStack *stack)
{
  mix_steps (stack, 0, (int) stack->plan->steps->len, stack->keys);
  for (int i = 0; i < stack->columns * stack->rows; i++)
    stack->keys[i] = anim_key_mix (stack->keys[i], anim_conversion_get_serial (stack->plan->conversion)) | 1;
  return stack;
}

AnimStack *
anim_stack_new (AnimPlan *plan, int threads, GError **error)
{
  g_autoptr (AnimStack) stack = stack_new (plan, plan->width, plan->height, error);

  if (!stack || !anim_parallel_for ((int) plan->steps->len, threads, read_step, (gpointer) stack, error))
    return NULL;
  for (int i = 0; i < (int) plan->steps->len; i++)
    {
      const AnimStep *step = get_step (stack, i);
      AnimRect whole = { 0, 0, stack->columns * ANIM_TILE_SIZE, stack->rows * ANIM_TILE_SIZE };

      if (step->product)
        stack->batches[i] = anim_batch_new (step->product, anim_step_find_source (step, whole), threads, error);
      if (step->product && !stack->batches[i])
        return NULL;
    }
  return with_keys (g_steal_pointer (&stack));
}

AnimStack *
anim_stack_new_flat (AnimPlan *plan, GError **error)
{
  AnimStack *stack = stack_new (plan, 1, 1, error);

  return stack ? with_keys (stack) : NULL;
}

gboolean
anim_stack_make_products (AnimStack *stack, GArray *indices, int threads, GError **error)
{
  for (int step = 0; step < (int) stack->plan->steps->len; step++)
    {
      if (!stack->batches[step])
        continue;

      g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof (AnimRect));

      for (guint i = 0; i < indices->len; i++)
        {
          int index = g_array_index (indices, int, i);
          AnimRect source = anim_step_find_source (
              get_step (stack, step), anim_tile_area (index % stack->columns, index / stack->columns));

          g_array_append_val (areas, source);
        }
      g_clear_pointer (&stack->tiles[step], anim_tile_map_unref);
      stack->tiles[step] = anim_batch_make (stack->batches[step], areas, threads, error);
      if (!stack->tiles[step])
        return FALSE;
    }
  return TRUE;
}

void
anim_stack_free (AnimStack *stack)
{
  for (guint i = 0; i < stack->plan->steps->len; i++)
    {
      g_clear_pointer (&stack->tiles[i], anim_tile_map_unref);
      g_clear_pointer (&stack->batches[i], anim_batch_free);
    }
  g_free (stack->batches);
  anim_plan_unref (stack->plan);
  g_free (stack->tiles);
  g_free (stack->keys);
  g_free ((gpointer) stack);
}
