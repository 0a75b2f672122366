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
 * name, "x" a blank, "@" a loop, "~" a ping-pong, "-" a hold, and ">" a hold that fades linearly. A "[" takes
 * no frame, and starts a run where it would not start anyway. Each drawing is a dot, in a place of its own. */
AnimDoc *test_doc_parse (const char *sheet);

/* Adds another such layer on top, and gives its id. The range stays as it is. */
AnimId test_doc_add_sheet (AnimDoc **doc, const char *sheet);

/* The reverse, for the frames from 0 to the end of the range. */
char *test_doc_print (AnimDoc *doc, AnimId layer);

/* The name of the drawing that each of those frames shows, or "." for none. */
char *test_doc_print_shown (AnimDoc *doc, AnimId layer);

#define assert_text(owned, expected)                                                                           \
  G_STMT_START                                                                                                 \
  {                                                                                                            \
    g_autofree char *text_ = owned;                                                                            \
    g_assert_cmpstr (text_, ==, expected);                                                                     \
  }                                                                                                            \
  G_STMT_END

#define assert_sheet(doc, expected) assert_text (test_doc_print (doc, TEST_LAYER), expected)
#define assert_shown(doc, expected) assert_text (test_doc_print_shown (doc, TEST_LAYER), expected)

/* edit must pass &error, which this declares. */
#define assert_refused(edit, code)                                                                             \
  G_STMT_START                                                                                                 \
  {                                                                                                            \
    g_autoptr (GError) error = NULL;                                                                           \
    g_assert_null (edit);                                                                                      \
    g_assert_error (error, ANIM_ERROR, code);                                                                  \
  }                                                                                                            \
  G_STMT_END

/* Everything that a document holds, as text. Without pixels, surfaces are known by their serial numbers, which
 * is quicker but does not survive saving. */
char *test_doc_describe (AnimDoc *doc, gboolean with_pixels);

/* Shows the first line that differs. */
void test_assert_same_text (const char *a, const char *b);
void test_assert_same_docs (AnimDoc *a, AnimDoc *b);
void test_assert_same_frame (AnimDoc *a, AnimDoc *b, int frame);

/* The same, but renders nothing if the two plans have one key. */
void test_assert_same_plan_or_frame (AnimDoc *a, AnimDoc *b, int frame);

/* Replaces *doc with edited, which must not be NULL. */
void test_advance (AnimDoc **doc, AnimDoc *edited);

/* Sets a parameter that has no keys. */
void test_set (AnimDoc **doc, AnimId layer, int param, double number);

/* Gives a parameter a key with that value. */
void test_key (AnimDoc **doc, AnimCell at, AnimValue value);

/* The keys of a track of TEST_LAYER on the frames before the first negative one. */
AnimSelection *test_select_keys (AnimDoc *doc, int param, const int *frames);

#define PARAM_KEYS(doc, param, ...) test_select_keys (doc, param, (const int[]){ __VA_ARGS__, -1 })
#define KEYS(doc, ...) PARAM_KEYS (doc, ANIM_DRAWINGS, __VA_ARGS__)

/* The frames from start up to end, marked out on every track that has keys. */
AnimSelection *test_select_range (AnimDoc *doc, int start, int end);

AnimWay test_way (const char *name);

/* Any way, a Bezier included. */
AnimWay test_random_way (GRand *random);

/* Often transparent, opaque, black or white, since those are where kernels differ. */
AnimPixel test_random_pixel (GRand *random);

AnimSurface *test_random_surface (GRand *random);

/* Groups, blend modes, blanks, clones, fades, cycles, and keys on every parameter that takes them, over eight
 * frames. */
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
