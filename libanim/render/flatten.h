/* A frame as a surface, for edits that work from what is seen. */
#pragma once

#include "render/plan.h"

/* Any area of the plan's plane, on or off the canvas. The area's corner is the surface's origin, and its right
 * and bottom edges are rounded up to whole tiles. May wait for the disk. */
AnimSurface *anim_plan_flatten (AnimPlan *plan, AnimRect area, GError **error);
