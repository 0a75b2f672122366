#include "curve/fit.h"
#include "curve/reshape.h"
#include "support.h"

/* From 0 at second 0 to 100 at second 1. */
static double
value_at (AnimCurveKey first, AnimHandle arriving, double tolerance, int hundredths)
{
  AnimCurveKey keys[] = { { .head.time = { 1, 1 }, .value = { { 100 } }, .in = { arriving } }, first };

  keys[1].head.time = (AnimTime){ 0, 1 };

  g_autoptr (AnimCurve) curve = anim_curve_new (1, tolerance, keys, 2);

  return anim_curve_evaluate (curve, (AnimTime){ hundredths, 100 }).v[0];
}

#define assert_value(key, arriving, hundredths, expected)                                                      \
  g_assert_cmpfloat_with_epsilon (value_at (key, arriving, 0, hundredths), expected, 1e-9)

static const AnimHandle none = { 0, 0 };

static void
test_hold_and_linear (void)
{
  AnimCurveKey hold = { .head.way.segment = ANIM_SEGMENT_HOLD };
  AnimCurveKey linear = { .head.way.segment = ANIM_SEGMENT_LINEAR };

  assert_value (hold, none, 99, 0);
  assert_value (hold, none, 100, 100);
  assert_value (linear, none, -50, 0);
  assert_value (linear, none, 25, 25);
  assert_value (linear, none, 150, 100);
}

static void
test_easings (void)
{
  AnimCurveKey key = { .head.way = test_way ("in") };

  assert_value (key, none, 50, 25);
  key.head.way = test_way ("out");
  assert_value (key, none, 50, 75);
  key.head.way = test_way ("in-out");
  assert_value (key, none, 25, 12.5);
  assert_value (key, none, 75, 87.5);
}

/* With handles a third of the way along, time runs evenly and the value is 100 (3 t² - 2 t³). */
static void
test_bezier (void)
{
  AnimCurveKey key = { .head.way.segment = ANIM_SEGMENT_BEZIER, .out = { { 1.0 / 3, 0 } } };
  AnimHandle arriving = { -1.0 / 3, 0 };

  assert_value (key, arriving, 20, 10.4);
  /* A coarse tolerance stops at the second guess, t = 0.25. */
  g_assert_cmpfloat_with_epsilon (value_at (key, arriving, 0.06, 20), 15.625, 1e-9);
}

static void
test_handles_cannot_turn_time_back (void)
{
  AnimCurveKey backwards = { .head.way.segment = ANIM_SEGMENT_BEZIER, .out = { { -5, 900 } } };
  AnimCurveKey too_long = { .head.way.segment = ANIM_SEGMENT_BEZIER, .out = { { 4, 400 } } };

  assert_value (backwards, none, 30, 30);
  assert_value (too_long, none, 30, 30);
}

static void
test_components_are_separate (void)
{
  AnimCurveKey keys[] = {
    { .head.time = { 0, 1 }, .value = { { 0, 10 } }, .head.way.segment = ANIM_SEGMENT_LINEAR },
    { .head.time = { 2, 1 }, .value = { { 8, -10 } } }
  };
  g_autoptr (AnimCurve) curve = anim_curve_new (2, 0, keys, 2);
  AnimValue value = anim_curve_evaluate (curve, (AnimTime){ 1, 2 });

  g_assert_cmpfloat (value.v[0], ==, 2);
  g_assert_cmpfloat (value.v[1], ==, 5);
}

static void
test_named_easings (void)
{
  static const struct
  {
    const char *name;
    double t, covered;
  } cases[] = {
    { "sine-in", 2.0 / 3, 0.5 },
    { "sine-out", 1.0 / 3, 0.5 },
    { "sine-in-out", 1.0 / 3, 0.25 },
    { "back-in", 0.42, -0.1 },
    { "back-out", 0.58, 1.1 },
    { "bounce-out", 1 / 2.75, 1 },
    { "bounce-out", 1.5 / 2.75, 0.75 },
    { "custom", 0.5, 0.5 },
    { "custom", 0.25, 0.129 },
    { "linear", 0.3, 0.3 },
    { "hold", 0.9, 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AnimWay way = test_way (cases[i].name);

      g_assert_cmpstr (anim_way_get_name (&way), ==, cases[i].name);
      g_assert_cmpfloat_with_epsilon (anim_way_cover (&way, cases[i].t), cases[i].covered, 0.001);
    }
  g_assert_false (anim_way_parse ("easing", &(AnimWay){ 0 }));
}

static void
test_easings_never_jump (void)
{
  for (const AnimEasing *easing = anim_easings; easing->name; easing++)
    {
      double before = 0;
      double most = easing->is_rare ? 0.02 : 0.002; /* a circle ends upright */

      if (g_str_has_prefix (easing->name, "steps"))
        continue;
      for (int step = 0; step <= 10000; step++)
        {
          double covered = anim_easing_apply (easing, easing->usual_arguments, step / 10000.0);

          g_assert_cmpfloat_with_epsilon (covered, before, most);
          before = covered;
        }
      g_assert_cmpfloat (before, ==, 1);
    }
}

static AnimTime
at (double frame)
{
  return anim_time_from_frames (frame, (AnimRate){ 24, 1 });
}

static GArray *
keys_of (AnimCurve *curve)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimCurveKey)), curve->keys,
                              (guint) curve->n_keys);
}

static AnimCurve *
curve_of (GArray *keys)
{
  return anim_curve_new (2, 0, (AnimCurveKey *) keys->data, (int) keys->len);
}

/* Six Beziers of two components, from frame 0 to 60 at uneven steps. Some handles reach too far. */
static AnimCurve *
random_beziers (GRand *random, AnimHandleMode mode)
{
  static const int frames[] = { 0, 2, 20, 21, 30, 52, 60 };
  AnimCurveKey keys[G_N_ELEMENTS (frames)] = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++)
    {
      keys[i] = (AnimCurveKey){ { at (frames[i]), { ANIM_SEGMENT_BEZIER } }, .handles = mode };
      for (int c = 0; c < 2; c++)
        {
          keys[i].value.v[c] = pow (g_rand_int_range (random, 0, 10), 2);
          keys[i].in[c] =
              (AnimHandle){ g_rand_double_range (random, -0.4, 0), g_rand_double_range (random, -30, 30) };
          keys[i].out[c] =
              (AnimHandle){ g_rand_double_range (random, 0, 0.4), g_rand_double_range (random, -30, 30) };
        }
    }
  return anim_curve_new (2, 0, keys, G_N_ELEMENTS (keys));
}

/* Between quarter frames, so never in the very middle of a segment, where a Bezier may be upright. */
static double
greatest_difference (AnimCurve *a, AnimCurve *b, int n_frames, gboolean mirrored)
{
  double greatest = 0;

  for (int step = 0; step < 4 * n_frames; step++)
    {
      double frame = (step + 0.5) / 4;
      AnimValue first = anim_curve_evaluate (a, at (frame));
      AnimValue second = anim_curve_evaluate (b, at (mirrored ? n_frames - frame : frame));

      for (int c = 0; c < 2; c++)
        {
          g_assert_true (isfinite (second.v[c]));
          greatest = fmax (greatest, fabs (first.v[c] - second.v[c]));
        }
    }
  return greatest;
}

static void
test_automatic_handles_never_overshoot (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 200; round++)
    {
      g_autoptr (AnimCurve) curve = random_beziers (random, ANIM_HANDLES_AUTOMATIC);

      for (int i = 0; i + 1 < curve->n_keys; i++)
        {
          const AnimCurveKey *key = &curve->keys[i];
          double before = key->value.v[0];
          double goal = key[1].value.v[0];

          g_assert_cmpfloat_with_epsilon (key->in[0].value * key->out[0].seconds,
                                          key->out[0].value * key->in[0].seconds, 1e-9); /* no corner */
          for (int step = 1; step <= 20; step++)
            {
              double value =
                  anim_curve_evaluate_segment (curve, i, anim_curve_key_get_span (key) * step / 20).v[0];

              g_assert_cmpfloat (value, >=, fmin (before, goal) - 1e-9);
              g_assert_cmpfloat (value, <=, fmax (before, goal) + 1e-9);
              before = value;
            }
        }
    }
}

static void
test_inserting_keeps_the_shape (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (AnimCurve) wild = random_beziers (random, ANIM_HANDLES_BROKEN);
      g_autoptr (GArray) keys = keys_of (wild);

      for (guint i = 0; i + 1 < keys->len; i++) /* so that no two handles pass each other */
        for (int c = 0; c < 2; c++)
          {
            AnimCurveKey *key = &g_array_index (keys, AnimCurveKey, i);

            key[0].out[c] = anim_handle_fit (key[0].out[c], 1, 0.7 * anim_curve_key_get_span (key));
            key[1].in[c] = anim_handle_fit (key[1].in[c], -1, 0.3 * anim_curve_key_get_span (key));
          }

      g_autoptr (AnimCurve) curve = curve_of (keys);
      AnimTime time = at (g_rand_int_range (random, 0, 60) + 0.25);
      guint index = anim_curve_insert_key (curve, keys, time);
      g_autoptr (AnimCurve) cut = curve_of (keys);

      g_assert_cmpint (cut->n_keys, ==, curve->n_keys + 1);
      g_assert_cmpint (anim_time_compare (cut->keys[index].head.time, time), ==, 0);
      g_assert_cmpfloat (greatest_difference (curve, cut, 60, FALSE), <, 1e-6);
    }
}

static void
test_reversing_mirrors (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 100; round++)
    {
      g_autoptr (AnimCurve) beziers = random_beziers (random, round % 3);
      g_autoptr (GArray) keys = keys_of (beziers);

      for (guint i = 0; i < keys->len; i++)
        {
          AnimWay way = test_random_way (random);

          if (!anim_way_holds (&way))
            anim_key_array_get (keys, i)->way = way;
        }

      g_autoptr (AnimCurve) curve = curve_of (keys);

      anim_curve_reverse (keys, 0, keys->len - 1, at (60));

      g_autoptr (AnimCurve) reversed = curve_of (keys);

      g_assert_cmpfloat (greatest_difference (curve, reversed, 60, TRUE), <, 1e-6);
    }
}

static double
swing (double frame)
{
  return 100 * sin (frame / 25);
}

static double
hop (double frame)
{
  return 80 * fabs (sin (frame / 30));
}

static double
ramp (double frame)
{
  return frame / 2;
}

static double
jolt (double frame)
{
  return frame < 200 ? 0 : 50;
}

static double
tremor (double frame)
{
  return swing (frame) + 0.3 * sin (frame * frame);
}

static void
test_simplify (void)
{
  static const struct
  {
    double (*shape) (double frame);
    double tolerance;
    int most_keys;
  } cases[] = {
    { ramp, 0, 2 },   { swing, 1, 25 }, { swing, 0.1, 60 },
    { hop, 0.5, 40 }, { jolt, 0.5, 8 }, { tremor, 1.5, 40 },
  };
  const int n_frames = 600;

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

      for (int frame = 0; frame <= n_frames; frame++)
        g_array_append_vals (keys,
                             &(AnimCurveKey){ { at (frame), { ANIM_SEGMENT_LINEAR }, .chosen = 1 },
                                              { { ramp (frame), cases[i].shape (frame) } } },
                             1);

      g_autoptr (AnimCurve) dense = curve_of (keys);

      anim_curve_simplify (dense, keys, cases[i].tolerance);

      g_autoptr (AnimCurve) sparse = curve_of (keys);

      g_assert_cmpint (sparse->n_keys, <=, cases[i].most_keys);
      g_assert_cmpfloat (greatest_difference (dense, sparse, n_frames, FALSE), <=, cases[i].tolerance + 1e-9);
    }
}

/* Easings and Beziers bend between their keys, where a fit must stay close too. */
static void
test_simplify_any_curve (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int round = 0; round < 300; round++)
    {
      g_autoptr (AnimCurve) beziers = random_beziers (random, round % 3);
      g_autoptr (GArray) keys = keys_of (beziers);
      double tolerance = g_rand_double_range (random, 1, 60);

      for (guint i = 0; i < keys->len; i++)
        {
          anim_key_array_get (keys, i)->way = test_random_way (random);
          anim_key_array_get (keys, i)->chosen = 1;
        }

      g_autoptr (AnimCurve) curve = curve_of (keys);

      anim_curve_simplify (curve, keys, tolerance);

      g_autoptr (AnimCurve) simple = curve_of (keys);

      g_assert_cmpfloat (greatest_difference (curve, simple, 60, FALSE), <=, tolerance);
    }
}

static void
test_fitting (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (int round = 0; round < 20; round++)
    {
      g_autoptr (AnimCurve) curve = random_beziers (random, ANIM_HANDLES_AUTOMATIC);
      g_autoptr (AnimCurve) lines =
          anim_curve_fit (curve, &(AnimFitting){ .rate = { 24, 1 }, .until = at (60) });
      g_autoptr (AnimCurve) again =
          anim_curve_fit (lines, &(AnimFitting){ .rate = { 24, 1 }, .until = at (60) });

      for (int i = 0; i + 1 < lines->n_keys; i++)
        g_assert_cmpint (lines->keys[i].head.way.segment, ==, ANIM_SEGMENT_LINEAR);
      g_assert_cmpfloat (greatest_difference (curve, lines, 60, FALSE), <=, 81 * ANIM_FIT_TOLERANCE);
      g_assert_true (again == lines);
    }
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
  g_test_add_func ("/curve/named-easings", test_named_easings);
  g_test_add_func ("/curve/easings-never-jump", test_easings_never_jump);
  g_test_add_func ("/curve/automatic-handles", test_automatic_handles_never_overshoot);
  g_test_add_func ("/curve/insert", test_inserting_keeps_the_shape);
  g_test_add_func ("/curve/reverse", test_reversing_mirrors);
  g_test_add_func ("/curve/simplify", test_simplify);
  g_test_add_func ("/curve/simplify-any", test_simplify_any_curve);
  g_test_add_func ("/curve/fitting", test_fitting);
  return g_test_run ();
}
