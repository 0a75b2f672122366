/* Opening scenes for tests, and looking at them. */
#pragma once

#include "doc/scene.h"
#include "support.h"

/* One of tests/data/clips/fmtion/. */
AnimDoc *test_open_sample (const char *name);

/* A file of that JSON, in which apostrophes stand for quotation marks. */
char *test_write_json (const char *json);
AnimDoc *test_open_json (const char *json);

/* A scene of 400 × 300 at 24 fps for two seconds, with those members too. */
AnimDoc *test_open_scene (const char *members);

/* These lend. */
AnimLayer *test_get_rig (AnimDoc *doc);
AnimLayer *test_get_shape (AnimDoc *doc, const char *name);

/* From the shape's origin to the canvas. */
AnimPoint test_locate_shape (AnimDoc *doc, const char *name, AnimTime time);

static inline AnimTime
test_ms (double ms)
{
  return anim_time_from_frames (ms, (AnimRate){ 1000, 1 });
}

#define assert_point(point, wanted_x, wanted_y, tolerance)                                                     \
  G_STMT_START                                                                                                 \
  {                                                                                                            \
    AnimPoint point_ = point;                                                                                  \
    g_assert_cmpfloat_with_epsilon (point_.x, wanted_x, tolerance);                                            \
    g_assert_cmpfloat_with_epsilon (point_.y, wanted_y, tolerance);                                            \
  }                                                                                                            \
  G_STMT_END
