/* Edits to the control points of a deformation. Each gives a new one, or NULL with error set. Places are on the
 * deformed picture. */
#pragma once

#include "deform/mapping.h"

/* A node of a mesh takes its handles along. With `rests`, the points take up new places on the undeformed
 * picture too, which a grid refuses. */
AnimDeformation *anim_deformation_move_points (AnimDeformation *base, const int *indices, int count,
                                               AnimPoint by, gboolean rests, GError **error);

/* A warp gains a pin, a cage a corner on its nearest edge, and a mesh the lines through the place. */
AnimDeformation *anim_deformation_add_point (AnimDeformation *base, AnimDeformOptions options, AnimPoint place,
                                             GError **error);

/* A mesh loses the lines through a node, other than its outer ones. */
AnimDeformation *anim_deformation_remove_point (AnimDeformation *base, int index, GError **error);
AnimDeformation *anim_deformation_remove_points (AnimDeformation *base, const int *indices, int count,
                                                 GError **error);

/* Gives a mesh or a warp that many even cells, and as nearly as they allow the same shape. */
AnimDeformation *anim_deformation_divide (AnimDeformation *base, AnimDeformOptions options, int across,
                                          int down, GError **error);

/* One deformation for the shape that is part of the way from a to b. Between warps or cages whose points do not
 * correspond it comes close; otherwise it is exact, as far as the limits allow. */
AnimDeformation *anim_deformation_new_mixed (AnimDeformation *a, AnimDeformation *b, double part,
                                             AnimDeformOptions options);
