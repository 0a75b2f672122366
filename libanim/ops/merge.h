/* Making one layer of several, for all frames at once. Each is an AnimWorkFunc that takes no data, and moves
 * the cursor to the new layer.
 *
 * Hidden layers stay in the stack, and drawings that no frame shows stay in the drawing list. The notice tells
 * of both, and of any frame that no longer looks the same. */
#pragma once

#include "ops/work.h"

/* The current layer and the one below it. */
AnimDoc *anim_work_merge_down (AnimWork *work, gconstpointer unused, GError **error);

/* A group becomes a layer with its settings. A layer's opacity, offset and fades go into its drawings. */
AnimDoc *anim_work_flatten_layer (AnimWork *work, gconstpointer unused, GError **error);

/* Every layer, locked or not. */
AnimDoc *anim_work_flatten_shot (AnimWork *work, gconstpointer unused, GError **error);
