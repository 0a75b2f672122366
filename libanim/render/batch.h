/* Private to render/: the part of a product that one stack can show. Its blocks have keys from the start, made
 * from the keys of the input tiles that they need, and get pixels only when asked. Blocks lie on a fixed grid,
 * so no pixel depends on what else is rendered. */
#pragma once

#include "render/product.h"
#include "render/stack.h"

struct AnimBatch
{
  AnimProduct *product;
  AnimRect blocks; /* columns and rows */
  guint64 *keys;   /* row by row; 0 for a block that is all the fill */
  AnimRect input_tiles;
  AnimStack *inputs[ANIM_MAX_EFFECT_INPUTS];
};

/* area is on the product's plane. May wait for the disk. */
AnimBatch *anim_batch_new (AnimProduct *product, AnimRect area, int threads, GError **error);
void anim_batch_free (AnimBatch *batch);

/* The columns and rows of the tiles that can have a key. */
AnimRect anim_batch_get_tiles (const AnimBatch *batch);
guint64 anim_batch_get_key (const AnimBatch *batch, int column, int row);

/* The tiles under some areas, an array of AnimRect. */
AnimTileMap *anim_batch_make (const AnimBatch *batch, GArray *areas, int threads, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimBatch, anim_batch_free)
