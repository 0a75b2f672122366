/* What the tests of merging, sizing and filtering share. */
#pragma once

#include "ops/work.h"
#include "render/flatten.h"
#include "support.h"

/* Any area of a frame, row by row. */
static inline AnimPixel *
read_frame (AnimDoc *doc, int frame, AnimRect area)
{
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);
  g_autoptr (AnimSurface) surface = anim_plan_flatten (plan, area, NULL);
  AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));

  g_assert_true (anim_surface_read_area (surface, (AnimRect){ 0, 0, area.width, area.height }, pixels, NULL));
  return pixels;
}

static inline AnimPixel
pixel_at (AnimDoc *doc, int frame, int x, int y)
{
  g_autofree AnimPixel *pixel = read_frame (doc, frame, (AnimRect){ x, y, 1, 1 });

  return *pixel;
}

static inline int
distance_between (AnimPixel a, AnimPixel b)
{
  return MAX (MAX (abs (a.r - b.r), abs (a.g - b.g)), MAX (abs (a.b - b.b), abs (a.a - b.a)));
}

/* From straight 8-bit values. */
static inline AnimPixel
rgba (int r, int g, int b, int a)
{
  return anim_pixel_from_colour ((AnimColour){ r / 255.0, g / 255.0, b / 255.0, a / 255.0 });
}

/* Within one step of 8 bits. */
#define assert_pixel(pixel, expected) g_assert_cmpint (distance_between (pixel, expected), <=, ANIM_ONE / 255)

/* Makes the drawing that a layer shows at a frame a block of one colour, on a default pixel. */
static inline void
put_block (AnimDoc **doc, AnimCursor at, AnimRect area, AnimPixel colour, AnimPixel fill)
{
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));
  g_auto (AnimPaintTarget) target = { 0 };

  anim_pixels_fill (pixels, (int) anim_rect_count (area), colour);

  g_autoptr (AnimSurface) block = anim_surface_new_from_pixels (pixels, area, NULL);
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (block, NULL);
  g_autoptr (AnimSurface) surface = anim_surface_new (fill, map);

  g_assert_true (anim_paint_target_init (&target, *doc, at, ANIM_AUTO_KEY_OFF, NULL));
  test_advance (doc, anim_doc_put_surface (*doc, &target, surface, NULL));
}

static inline void
select_area (AnimDoc **doc, AnimRect area, gboolean inverted)
{
  AnimMaskDraft *draft = anim_mask_draft_new (area);

  draft->outside = inverted ? 255 : 0;
  memset (draft->values, 255 - draft->outside, anim_rect_count (area));

  g_autoptr (AnimMask) mask = anim_mask_draft_freeze (draft);

  test_advance (doc, anim_doc_with_selected (*doc, mask));
}

static inline void
set_offset (AnimDoc **doc, AnimId layer, double x, double y)
{
  test_advance (doc, anim_doc_set_param (*doc, (AnimCell){ layer, ANIM_PARAM_OFFSET }, (AnimValue){ { x, y } },
                                         FALSE, NULL));
}

static inline AnimWork *
work_on (AnimDoc *doc, AnimId layer)
{
  return anim_work_new (doc, (AnimCursor){ 0, layer }, NULL, ANIM_AUTO_KEY_OFF);
}
