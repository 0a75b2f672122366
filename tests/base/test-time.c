#include "support.h"

static void
test_rates (void)
{
  static const struct
  {
    const char *text;
    AnimRate rate;
    const char *shown;
  } good[] = {
    { "24", { 24, 1 }, "24" },
    { "12.5", { 25, 2 }, "12.5" },
    { " 12,5 ", { 25, 2 }, "12.5" },
    { "23.976", { 24000, 1001 }, "23.976" },
    { "23.98", { 24000, 1001 }, "23.976" },
    { "29.97", { 30000, 1001 }, "29.97" },
    { "48/2", { 24, 1 }, "24" },
    { "10/3", { 10, 3 }, "10/3" },
    { "24.0", { 24, 1 }, "24" },
  };
  static const char *const bad[] = { "",    "0", "-24",  "24fps", "1/0",       "1e3",
                                     "nan", ".", "1001", "1.2.3", "1/2000000", "99999999999999999999" };
  AnimRate rate;

  for (gsize i = 0; i < G_N_ELEMENTS (good); i++)
    {
      g_assert_true (anim_rate_parse (good[i].text, &rate, NULL));
      g_assert_true (anim_rate_equal (rate, good[i].rate));

      g_autofree char *shown = anim_rate_to_string (rate);

      g_assert_cmpstr (shown, ==, good[i].shown);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (bad); i++)
    g_assert_false (anim_rate_parse (bad[i], &rate, NULL));
}

static void
test_frames_are_exact (void)
{
  const AnimRate ntsc = { 24000, 1001 };

  for (int frame = 0; frame <= ANIM_MAX_FRAME; frame += 997)
    g_assert_cmpint (anim_time_to_frame (anim_time_from_frame (frame, ntsc), ntsc), ==, frame);
}

static void
test_a_time_shows_from_the_next_frame (void)
{
  const AnimRate twelve = { 12, 1 };
  AnimTime odd = anim_time_from_frame (5, (AnimRate){ 24, 1 });
  AnimTime later = anim_time_add_frames (odd, 2, twelve);

  g_assert_cmpint (anim_time_to_frame (odd, twelve), ==, 3);
  g_assert_cmpint (anim_time_to_frame (later, twelve), ==, 5);
  g_assert_cmpint (anim_time_compare (later, (AnimTime){ 3, 8 }), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/time/rates", test_rates);
  g_test_add_func ("/time/frames-are-exact", test_frames_are_exact);
  g_test_add_func ("/time/shows-from-the-next-frame", test_a_time_shows_from_the_next_frame);
  return g_test_run ();
}
