/* Small documents for tests, and ways to look at them. */
#pragma once

#include "base/error.h"
#include "doc/edit-drawing.h"
#include "doc/edit-layers.h"
#include "doc/edit-params.h"
#include "paint/stroke.h"
#include "render/raster.h"

#define TEST_WIDTH 200
#define TEST_HEIGHT 140

/* The layer of test_doc_parse. */
#define TEST_LAYER 2

/* One animated layer at 24 fps, with a character for each frame of the range: a letter is a drawing of that
 * name, "x" a blank, and "-" a hold. Each drawing is a dot, in a place of its own. */
AnimDoc *test_doc_parse (const char *sheet);

/* The reverse, for the frames from 0 to the end of the range. */
char *test_doc_print (AnimDoc *doc, AnimId layer);

#define assert_sheet(doc, expected)                                                                            \
  G_STMT_START                                                                                                 \
  {                                                                                                            \
    g_autofree char *sheet_ = test_doc_print (doc, TEST_LAYER);                                                \
    g_assert_cmpstr (sheet_, ==, expected);                                                                    \
  }                                                                                                            \
  G_STMT_END

/* Replaces *doc with edited, which must not be NULL. */
void test_advance (AnimDoc **doc, AnimDoc *edited);

/* AnimKeyRef for drawings of TEST_LAYER, at the frames before the first negative one. */
GArray *test_keys_new (const int *frames);

#define KEYS(...) test_keys_new ((const int[]){ __VA_ARGS__, -1 })

/* Often transparent, opaque, black or white, since those are where kernels differ. */
AnimPixel test_random_pixel (GRand *random);

AnimSurface *test_random_surface (GRand *random);

/* Groups, blend modes, offsets, curves, blanks and clones over eight frames. */
AnimDoc *test_random_doc (guint32 seed);

/* The same number of bytes as TEST_WIDTH * TEST_HEIGHT straight RGBA pixels. options may be NULL. */
GBytes *test_render (AnimDoc *doc, int frame, const AnimPlanOptions *options, int threads);

/* 0xAABBGGRR */
guint32 test_render_pixel (AnimDoc *doc, int frame, const AnimPlanOptions *options, int x, int y);

AnimPixel test_surface_pixel (AnimSurface *surface, int x, int y);

AnimDoc *test_paint (AnimDoc *doc, AnimCursor at, AnimAutoKey auto_key, AnimBrush brush,
                     const AnimPenSample *samples, gsize n_samples, GError **error);

#define SAMPLES(...)                                                                                           \
  (const AnimPenSample[]){ __VA_ARGS__ },                                                                      \
      sizeof ((const AnimPenSample[]){ __VA_ARGS__ }) / sizeof (AnimPenSample)
#define INK(width) ((AnimBrush){ .size = (width), .hardness = 1, .colour = { 0, 0, 0, 1 } })

/* A path in a folder that is removed when the test ends. Needs G_TEST_OPTION_ISOLATE_DIRS. */
char *test_path_new (const char *name);
