/* Running edits of pixels in tests, and looking at what they made. */
#pragma once

#include "ops/draw.h"
#include "support.h"

#define TEST_RED ((AnimColour){ 1, 0, 0, 1 })
#define TEST_BLUE ((AnimColour){ 0, 0, 1, 1 })
#define FIRST_FRAME(layer) ((AnimCursor){ 0, layer })

/* An array of AnimPoint. */
#define POINTS(...)                                                                                            \
  g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimPoint)), (const AnimPoint[]){ __VA_ARGS__ },     \
                       sizeof ((const AnimPoint[]){ __VA_ARGS__ }) / sizeof (AnimPoint))

/* Lists the targets as an edit that adds paint does, and runs func. keys may be NULL. */
AnimDoc *test_work (AnimDoc *doc, AnimCursor at, AnimSelection *keys, AnimWorkFunc func, gconstpointer data,
                    GError **error);

/* A black line through some points, which it consumes. */
void test_draw_line (AnimDoc **doc, AnimCursor at, double width, GArray *points);

void test_draw_box (AnimDoc **doc, AnimCursor at, AnimRect box, AnimColour colour);

AnimMask *test_mask_new (AnimShapeKind kind, AnimRect box, gboolean smooth);
void test_select_pixels (AnimDoc **doc, AnimShapeKind kind, AnimRect box);

/* Of the drawing that a layer shows, counted from that drawing's origin. */
AnimPixel test_drawn_pixel (AnimDoc *doc, AnimCursor at, int x, int y);

/* The largest difference of any byte of the two frames, premultiplied. */
int test_compare_frames (AnimDoc *a, AnimDoc *b, int frame);
