/* Private to deform/: how far each type of deformation moves any point of the plane. */
#pragma once

#include "deform/mapping.h"

AnimPoint anim_warp_get_shift (AnimDeformation *warp, const AnimDeformOptions *options, AnimPoint point);

/* Just outside the cage, this carries on smoothly from the inside. */
AnimPoint anim_cage_get_shift (AnimDeformation *cage, const AnimDeformOptions *options, AnimPoint point);

/* Outside a grid, the plane moves as the nearest point of its edge does. */
AnimPoint anim_mesh_get_shift (AnimDeformation *mesh, const AnimDeformOptions *options, AnimPoint point);
AnimPoint anim_liquify_get_shift (AnimDeformation *liquify, const AnimDeformOptions *options, AnimPoint point);

/* The line at the start of the cell that a coordinate is in or nearest to, and how far across it is. */
int anim_grid_find_cell (AnimDeformation *grid, gboolean down, double at, double *out_part);

/* Gives a new mesh the shape of a mapping. */
void anim_mesh_fit (AnimDeformationDraft *mesh, const AnimMapping *mapping);
