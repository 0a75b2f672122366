/* Turns a layer of any other kind into a paint layer that looks the same on every frame. */
#pragma once

#include "ops/work.h"

/* The layer at the cursor. It keeps its id, its masks and the parameters that all kinds share. A group is
 * flattened. */
AnimDoc *anim_work_convert_to_paint (AnimWork *work, gconstpointer unused, GError **error);
