/* Vector drawings for tests. */
#pragma once

#include "doc/edit-shapes.h"
#include "support.h"

/* 0xAABBGGRR, as test_render_pixel gives. */
#define TEST_RED_BYTES 0xff0000ffU
#define TEST_BLUE_BYTES 0xffff0000U

/* Eight frames, and a vector layer with a key at frame 0 if it is animated. */
AnimShapeEdit test_shapes_begin (gboolean animated);
void test_shapes_clear (AnimShapeEdit *edit);

/* Adds what some elements of an SVG draw, and chooses it. */
void test_shapes_add (AnimShapeEdit *edit, const char *elements);

/* Chooses shapes by their names, with spaces between, and gives the id of the last. */
AnimId test_shapes_choose (AnimShapeEdit *edit, const char *names);

/* The names in the drawing at the cursor, bottom first, with brackets around what a group holds. */
char *test_shapes_print (const AnimShapeEdit *edit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (AnimShapeEdit, test_shapes_clear)
