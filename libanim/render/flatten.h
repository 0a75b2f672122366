/* A frame as a surface, for edits that work from what is seen. */
#pragma once

#include "base/progress.h"
#include "render/plan.h"

/* Any area of the plan's plane, on or off the canvas. The area's corner is the surface's origin, and its right
 * and bottom edges are rounded up to whole tiles. May wait for the disk. */
AnimSurface *anim_plan_flatten (AnimPlan *plan, AnimRect area, GError **error);

/* Flattens one frame after another. A tile that comes again is rendered once, and shared. */
typedef struct AnimFlattener AnimFlattener;

AnimFlattener *anim_flattener_new (void);
void anim_flattener_free (AnimFlattener *flattener);

/* The whole of a plan's plane, as a surface whose origin lies at *out_x and *out_y. A picture that has only
 * moved by whole pixels gives the same surface. The plan has no turned steps. May wait for the disk. */
AnimSurface *anim_flattener_run (AnimFlattener *flattener, AnimPlan *plan, int *out_x, int *out_y,
                                 GError **error);

/* The same as a drawing. */
AnimDrawing *anim_flattener_draw (AnimFlattener *flattener, AnimPlan *plan, AnimId id, const char *name,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimFlattener, anim_flattener_free)
