/* Edits that move the selected pixels, or with no selection the whole drawing. */
#pragma once

#include "ops/cutout.h"

typedef struct
{
  cairo_matrix_t matrix; /* on the canvas */
  AnimResample resample;
  AnimCutout *cutout; /* for pasting */
} AnimTransform;

/* These take an AnimTransform. The first moves the selection too. The second lays the cutout on the targets,
 * whatever is selected, and leaves nothing selected. */
AnimDoc *anim_work_transform (AnimWork *work, gconstpointer transform, GError **error);
AnimDoc *anim_work_paste (AnimWork *work, gconstpointer transform, GError **error);

AnimDoc *anim_work_clear (AnimWork *work, gconstpointer unused, GError **error);

/* Takes the AnimId of a layer, on which the pixels then show wherever and whenever they did; or ANIM_NO_ID for
 * a new one above each source layer, with its timing and properties. It lists the targets itself. */
AnimDoc *anim_work_move_to_layer (AnimWork *work, gconstpointer layer, GError **error);
