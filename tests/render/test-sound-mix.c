#include "doc/edit-strips.h"
#include "render/sound-mix.h"
#include "support-sound.h"

#include <glib/gstdio.h>

#define RATE ANIM_SAMPLE_RATE
#define FRAME (RATE / 24)

/* A second in which each sample says which it is. */
#define RAMP "n/48000"

/* The left channel. */
static float *
mix (AnimDoc *doc, gint64 first, int count)
{
  g_autoptr (AnimMixer) mixer = anim_mixer_new (doc);
  float *pairs = g_new (float, 2 * (gsize) count);

  g_assert_true (anim_mixer_read (mixer, first, count, pairs, NULL));
  for (gsize i = 0; i < (gsize) count; i++)
    pairs[i] = pairs[2 * i];
  return pairs;
}

static void
assert_heard (AnimDoc *doc, double seconds, double expected)
{
  g_autofree float *heard = mix (doc, llround (seconds * RATE), 1);

  g_assert_cmpfloat_with_epsilon (heard[0], expected, 5e-6);
}

static AnimDoc *
doc_new (const char *expression, int rate, int frame, AnimId *out_layer)
{
  g_autofree char *path = test_sound_new ("sound.wav", expression, rate, 1);
  AnimDoc *doc = test_doc_parse ("A---");

  *out_layer = test_add_sound (&doc, path, frame);
  return doc;
}

static double
find_biggest_step (const float *samples, int count)
{
  double biggest = 0;

  for (int i = 1; i < count; i++)
    biggest = fmax (biggest, fabsf (samples[i] - samples[i - 1]));
  return biggest;
}

static void
test_timing (void)
{
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new (RAMP, RATE, 12, &id);

  assert_heard (doc, 0.49, 0);
  assert_heard (doc, 0.75, 0.25);
  assert_heard (doc, 1.5, 0);
  test_set (&doc, id, ANIM_STRIP_PARAM_IN, 0.2);
  test_set (&doc, id, ANIM_STRIP_PARAM_OUT, 0.7);
  assert_heard (doc, 0.6, 0.3);
  assert_heard (doc, 1.1, 0);
  test_set (&doc, id, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_HOLD);
  assert_heard (doc, 1.1, 0);
  test_set (&doc, id, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_LOOP);
  assert_heard (doc, 3600.1, 0.3);
  test_set (&doc, id, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_PING_PONG);
  assert_heard (doc, 1.1, 0.6 - 1.0 / RATE);
  test_set (&doc, id, ANIM_STRIP_PARAM_REVERSE, TRUE);
  assert_heard (doc, 1.1, 0.3);
  test_set (&doc, id, ANIM_STRIP_PARAM_SPEED, 200);
  assert_heard (doc, 0.85, 0.4);
  test_set (&doc, id, ANIM_STRIP_PARAM_START, -6);
  assert_heard (doc, 0.1, 0.4);
  g_assert_true (anim_doc_is_audible (doc));
  test_set (&doc, id, ANIM_STRIP_PARAM_MUTED, TRUE);
  assert_heard (doc, 0.1, 0);
  g_assert_false (anim_doc_is_audible (doc));
}

/* How far from a sine of that pitch and level the mix is, in decibels below full scale. */
static double
measure_error (int rate, double pitch, double speed, double level)
{
  g_autofree char *tone = g_strdup_printf ("0.9*sin(2*PI*%g*t)", pitch);
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new (tone, rate, 0, &id);
  double worst = 0;

  test_set (&doc, id, ANIM_STRIP_PARAM_SPEED, 100 * speed);

  g_autofree float *heard = mix (doc, 2000, 9000);

  for (int i = 0; i < 9000; i++)
    worst = fmax (worst, fabs (heard[i] - level * sin (2 * G_PI * pitch * speed * (i + 2000) / RATE)));
  g_test_message ("%g Hz at %d, speed %g: %.1f dB", pitch, rate, speed, 20 * log10 (worst));
  return 20 * log10 (worst);
}

static void
test_resampling (void)
{
  g_assert_cmpfloat (measure_error (44100, 1000, 1, 0.9), <, -90);
  g_assert_cmpfloat (measure_error (44100, 19000, 1, 0.9), <, -80);
  g_assert_cmpfloat (measure_error (8000, 3000, 1, 0.9), <, -80);
  g_assert_cmpfloat (measure_error (48000, 1000, 0.37, 0.9), <, -90);

  /* What rises out of hearing does not fold back into it. */
  g_assert_cmpfloat (measure_error (96000, 30000, 1, 0), <, -90);
  g_assert_cmpfloat (measure_error (48000, 10000, 3, 0), <, -90);
}

static void
test_volume (void)
{
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new ("0.4", RATE, 0, &id);

  test_key (&doc, (AnimCell){ id, ANIM_STRIP_PARAM_VOLUME, 0 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ id, ANIM_STRIP_PARAM_VOLUME, 12 }, (AnimValue){ { 200 } });
  assert_heard (doc, 0.25, 0.4);
  assert_heard (doc, 0.75, 0.8);

  g_autofree float *heard = mix (doc, 0, RATE);

  g_assert_cmpfloat (find_biggest_step (heard, RATE), <, 1e-4);
}

static void
test_trims_and_cuts (void)
{
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new ("0.5", RATE, 6, &id);

  test_set (&doc, id, ANIM_STRIP_PARAM_IN, 0.1);
  test_set (&doc, id, ANIM_STRIP_PARAM_OUT, 0.6);

  g_autofree float *whole = mix (doc, 0, RATE);

  test_advance (&doc, anim_doc_cut_strip (doc, (AnimCursor){ 11, id }, &id, NULL));

  g_autofree float *halves = mix (doc, 0, RATE);

  g_assert_cmpfloat (find_biggest_step (whole, RATE), <, 0.01);
  g_assert_cmpmem (whole, RATE * sizeof (float), halves, RATE * sizeof (float));
}

/* A sum that is too loud comes out as the same sine, and not squared off. */
static void
test_limiter (void)
{
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new ("0.8*sin(2*PI*200*t)", RATE, 0, &id);
  g_autofree char *path = test_sound_new ("short.wav", "0.8*sin(2*PI*200*t)", RATE, 0.25);

  test_add_sound (&doc, path, 6);

  g_autofree float *heard = mix (doc, 0, RATE);

  for (int i = 7 * FRAME; i < 11 * FRAME; i++)
    g_assert_cmpfloat_with_epsilon (heard[i], sin (2 * G_PI * 200 * i / RATE), 1e-3);
  g_assert_cmpfloat (find_biggest_step (heard, RATE), <, 0.04);
  assert_heard (doc, 0.20125, 0.8);
  assert_heard (doc, 0.70125, 0.8);
}

static void
test_any_order (void)
{
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new ("sin(2000*t*t)", 44100, 1, &id);

  test_set (&doc, id, ANIM_STRIP_PARAM_SPEED, 317);
  test_set (&doc, id, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_PING_PONG);
  test_key (&doc, (AnimCell){ id, ANIM_STRIP_PARAM_VOLUME, 0 }, (AnimValue){ { 20 } });
  test_key (&doc, (AnimCell){ id, ANIM_STRIP_PARAM_VOLUME, 24 }, (AnimValue){ { 400 } });

  g_autofree float *whole = mix (doc, -500, RATE + 500);

  for (int first = RATE - 777; first >= -500; first -= 5309)
    {
      g_autofree float *part = mix (doc, first, 777);

      g_assert_cmpmem (part, 777 * sizeof (float), whole + 500 + first, 777 * sizeof (float));
    }
}

static void
test_missing (void)
{
  AnimId id;
  g_autoptr (AnimDoc) doc = doc_new (RAMP, RATE, 0, &id);
  g_autofree char *path = test_sound_new ("gone.wav", "0.1", RATE, 1);
  g_autoptr (GError) error = NULL;
  float pair[2];

  test_add_sound (&doc, path, 12);
  g_assert_cmpint (g_remove (path), ==, 0);
  assert_heard (doc, 0.25, 0.25);

  g_autoptr (AnimMixer) mixer = anim_mixer_new (doc);

  g_assert_false (anim_mixer_read (mixer, RATE * 3 / 4, 1, pair, &error));
  g_assert_nonnull (strstr (error->message, "gone.wav"));
  g_assert_cmpfloat (pair[1], ==, 0.75);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sound-mix/timing", test_timing);
  g_test_add_func ("/sound-mix/resampling", test_resampling);
  g_test_add_func ("/sound-mix/volume", test_volume);
  g_test_add_func ("/sound-mix/trims-and-cuts", test_trims_and_cuts);
  g_test_add_func ("/sound-mix/limiter", test_limiter);
  g_test_add_func ("/sound-mix/any-order", test_any_order);
  g_test_add_func ("/sound-mix/missing", test_missing);
  return g_test_run ();
}
