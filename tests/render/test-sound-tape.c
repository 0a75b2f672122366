#include "render/sound-tape.h"
#include "support-sound.h"

#define RATE ANIM_SAMPLE_RATE

static const AnimRate ntsc = { 30000, 1001 };

static AnimMixer *
mixer_new (const char *expression)
{
  g_autofree char *path = test_sound_new ("sound.wav", expression, RATE, 2);
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");

  test_add_sound (&doc, path, 0);
  return anim_mixer_new (doc);
}

/* In pieces of any size, as a sound server asks for them. */
static float *
play (AnimTape *tape, AnimMixer *mixer, int count)
{
  float *pairs = g_new (float, 2 * (gsize) count);

  for (int done = 0, part; done < count; done += part)
    {
      part = MIN (count - done, 1 + done % 1237);
      anim_tape_read (tape, mixer, part, pairs + 2 * (gsize) done);
    }
  return pairs;
}

/* The frame of the shot that is heard in the middle of each frame played, of which the source is its own time.
 */
static char *
list_heard (AnimMixer *mixer, AnimTape tape, int count)
{
  double frame = (double) RATE * tape.rate.den / tape.rate.num;
  g_autofree float *pairs = play (&tape, mixer, (int) (count * frame));
  GString *text = g_string_new (NULL);

  for (int i = 0; i < count; i++)
    {
      double heard = pairs[2 * lround ((i + 0.5) * frame)] * 2.0 * RATE / frame;

      g_assert_true (heard == 0 || fabs (fmod (heard, 1) - 0.5) < 2 / frame);
      g_string_append_c (text, heard == 0 ? '.' : (char) ('0' + (int) heard));
    }
  return g_string_free (text, FALSE);
}

static void
test_laps (void)
{
  g_autoptr (AnimMixer) mixer = mixer_new ("t/2");

  assert_text (list_heard (mixer, (AnimTape){ ntsc, 2, 5, ANIM_PLAY_ONCE, 1, 1 }, 5), "345..");
  assert_text (list_heard (mixer, (AnimTape){ ntsc, 2, 5, ANIM_PLAY_LOOP, 1, 1 }, 9), "345234523");
  assert_text (list_heard (mixer, (AnimTape){ ntsc, 2, 5, ANIM_PLAY_PING_PONG, 0, 1 }, 9), "234543234");
  assert_text (list_heard (mixer, (AnimTape){ ntsc, 2, 3, ANIM_PLAY_PING_PONG, 0, 1 }, 4), "2323");
  assert_text (list_heard (mixer, (AnimTape){ ntsc, 7, 7, ANIM_PLAY_PING_PONG, 0, 1 }, 3), "777");

  /* A lap is 6406.4 samples, and a day of them is still in step. */
  assert_text (list_heard (mixer, (AnimTape){ ntsc, 2, 5, ANIM_PLAY_LOOP, 2600000, 1 }, 5), "23452");
}

static void
check_speed (AnimMixer *mixer, double speed)
{
  AnimTape tape = { { 24, 1 }, 0, 47, ANIM_PLAY_ONCE, 0, speed };
  int count = (int) (2.2 * RATE / speed);
  g_autofree float *pairs = play (&tape, mixer, count);
  int first = 0;
  int last = 0;
  int crossings = 0;

  for (int i = 1; i < count; i++)
    {
      const float *at = pairs + 2 * (gsize) i;

      g_assert_cmpfloat (fabsf (at[0] - at[-2]), <, 0.04);
      first = first == 0 && fabsf (at[0]) > 0.25 ? i : first;
      last = fabsf (at[0]) > 0.25 ? i : last;
    }
  for (int i = first; i < last; i++)
    crossings += pairs[2 * (gsize) i] < 0 && pairs[2 * (gsize) i + 2] >= 0;
  g_assert_cmpfloat_with_epsilon (first * speed / RATE, 0.5, 1 / 24.0);
  g_assert_cmpfloat_with_epsilon (last * speed / RATE, 1.5, 1 / 24.0);
  g_assert_cmpfloat_with_epsilon ((double) crossings * RATE / (last - first), 220, 5);
  g_assert_true (anim_tape_has_ended (&tape));
}

/* A tone keeps its pitch and its place, and does not click. */
static void
test_speeds (void)
{
  g_autoptr (AnimMixer) mixer = mixer_new ("0.5*sin(2*PI*220*t)*between(t,0.5,1.5)");

  check_speed (mixer, 0.25);
  check_speed (mixer, 0.8);
  check_speed (mixer, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sound-tape/laps", test_laps);
  g_test_add_func ("/sound-tape/speeds", test_speeds);
  return g_test_run ();
}
