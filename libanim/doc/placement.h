/* The way from a layer's plane to the canvas at one moment: through its transform masks and its offset, and
 * then those of each group around it. Placements never change. */
#pragma once

#include "deform/mapping.h"
#include "doc/doc.h"

typedef const struct AnimPlacementData AnimPlacement;

/* A mask's plane is its layer's picture as it leaves that mask. */
AnimPlacement *anim_placement_new (AnimDoc *doc, AnimId layer, AnimTime time);

/* Both take NULL. */
AnimPlacement *anim_placement_ref (AnimPlacement *placement);
void anim_placement_unref (AnimPlacement *placement);

/* Whether it does nothing but move, and how far. */
gboolean anim_placement_is_move (AnimPlacement *placement, AnimPoint *out_move);

/* FALSE for a point behind the viewer, and for a place where no point shows. */
gboolean anim_placement_map (AnimPlacement *placement, AnimPoint point, AnimPoint *out_place);
gboolean anim_placement_unmap (AnimPlacement *placement, AnimPoint place, AnimPoint *out_point);

/* How many times longer a line comes out, on the whole. Bending does not count. */
double anim_placement_get_scale (AnimPlacement *placement);

/* The part of the plane that shows in an area of the canvas, or its middle if that is very large. Empty if none
 * does. */
AnimRect anim_placement_find_source (AnimPlacement *placement, AnimRect area);

/* A mask of the canvas as it lies on an area of the plane, whose corner is the result's origin. Never NULL. */
AnimMask *anim_placement_pull_mask (AnimPlacement *placement, AnimMask *mask, AnimRect area);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimPlacement, anim_placement_unref)
