#include "support.h"

/* From 0 at second 0 to 100 at second 1. */
static double
value_at (AnimCurveKey first, AnimHandle arriving, double tolerance, int hundredths)
{
  AnimCurveKey keys[] = { { .time = { 1, 1 }, .value = { { 100 } }, .in = { arriving } }, first };

  keys[1].time = (AnimTime){ 0, 1 };

  g_autoptr (AnimCurve) curve = anim_curve_new (1, tolerance, keys, 2);

  return anim_curve_evaluate (curve, (AnimTime){ hundredths, 100 }).v[0];
}

#define assert_value(key, arriving, hundredths, expected)                                                      \
  g_assert_cmpfloat_with_epsilon (value_at (key, arriving, 0, hundredths), expected, 1e-9)

static const AnimHandle none = { 0, 0 };

static void
test_hold_and_linear (void)
{
  AnimCurveKey hold = { .segment = ANIM_SEGMENT_HOLD };
  AnimCurveKey linear = { .segment = ANIM_SEGMENT_LINEAR };

  assert_value (hold, none, 99, 0);
  assert_value (hold, none, 100, 100);
  assert_value (linear, none, -50, 0);
  assert_value (linear, none, 25, 25);
  assert_value (linear, none, 150, 100);
}

static void
test_easings (void)
{
  AnimCurveKey key = { .segment = ANIM_SEGMENT_EASING,
                       .easing = anim_easing_find ("in"),
                       .easing_argument = 2 };

  assert_value (key, none, 50, 25);
  key.easing = anim_easing_find ("out");
  assert_value (key, none, 50, 75);
  key.easing = anim_easing_find ("in-out");
  assert_value (key, none, 25, 12.5);
  assert_value (key, none, 75, 87.5);
}

/* With handles a third of the way along, time runs evenly and the value is 100 (3 t² - 2 t³). */
static void
test_bezier (void)
{
  AnimCurveKey key = { .segment = ANIM_SEGMENT_BEZIER, .out = { { 1.0 / 3, 0 } } };
  AnimHandle arriving = { -1.0 / 3, 0 };

  assert_value (key, arriving, 20, 10.4);
  /* A coarse tolerance stops at the second guess, t = 0.25. */
  g_assert_cmpfloat_with_epsilon (value_at (key, arriving, 0.06, 20), 15.625, 1e-9);
}

static void
test_handles_cannot_turn_time_back (void)
{
  AnimCurveKey backwards = { .segment = ANIM_SEGMENT_BEZIER, .out = { { -5, 900 } } };
  AnimCurveKey too_long = { .segment = ANIM_SEGMENT_BEZIER, .out = { { 4, 400 } } };

  assert_value (backwards, none, 30, 30);
  assert_value (too_long, none, 30, 30);
}

static void
test_components_are_separate (void)
{
  AnimCurveKey keys[] = { { .time = { 0, 1 }, .value = { { 0, 10 } }, .segment = ANIM_SEGMENT_LINEAR },
                          { .time = { 2, 1 }, .value = { { 8, -10 } } } };
  g_autoptr (AnimCurve) curve = anim_curve_new (2, 0, keys, 2);
  AnimValue value = anim_curve_evaluate (curve, (AnimTime){ 1, 2 });

  g_assert_cmpfloat (value.v[0], ==, 2);
  g_assert_cmpfloat (value.v[1], ==, 5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/curve/hold-and-linear", test_hold_and_linear);
  g_test_add_func ("/curve/easings", test_easings);
  g_test_add_func ("/curve/bezier", test_bezier);
  g_test_add_func ("/curve/handles", test_handles_cannot_turn_time_back);
  g_test_add_func ("/curve/components", test_components_are_separate);
  return g_test_run ();
}
