/* A plan with its tiles at hand, and a key for each tile of the finished picture. Tiles with equal keys have
 * equal pixels, in any frame and at any place: comparing keys is how damage is found. */
#pragma once

#include "render/plan.h"

typedef struct AnimBatch AnimBatch;

/* One caller composites it at a time. */
typedef const struct AnimStackData
{
  AnimPlan *plan;
  int columns, rows;
  AnimTileMap **tiles; /* for each step; NULL where it has none. A product's are those last made */
  AnimBatch **batches; /* likewise, for the steps that have a product */
  guint64 *keys;       /* row by row; never 0 */
} AnimStack;

static inline int
anim_tiles_across (int pixels)
{
  return (pixels + ANIM_TILE_SIZE - 1) / ANIM_TILE_SIZE;
}

/* May wait for the disk. */
AnimStack *anim_stack_new (AnimPlan *plan, int threads, GError **error);

/* One tile of the picture as it is beyond its extent. */
AnimStack *anim_stack_new_flat (AnimPlan *plan, GError **error);

/* Makes as much of each product as the listed tiles show. */
gboolean anim_stack_make_products (AnimStack *stack, GArray *indices, int threads, GError **error);

void anim_stack_free (AnimStack *stack);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimStack, anim_stack_free)
