/* A small picture by which to tell one drawing from another. */
#pragma once

#include "render/plan.h"

/* One drawing of a layer by itself, as it is when first shown: without the layer's masks, offset or blending.
 */
AnimPlan *anim_plan_new_of_drawing (AnimDoc *doc, AnimLayer *layer, AnimDrawing *drawing);

/* What is drawn within the canvas, cut out and shrunk to fit, on white. Thin lines are darkened so that they
 * survive. Gives opaque sRGB 0xffRRGGBB pixels with no padding. May wait for the disk. */
guint32 *anim_drawing_thumbnail_new (AnimDoc *doc, AnimDrawing *drawing, int width, int height);
