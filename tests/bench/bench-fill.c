/* Fills the whole of a 1080p cel around some line art, plainly and closing gaps.  */
#include "figures.h"
#include "ops/fill.h"
#include "support-work.h"

#define RUNS 9

static double
time_fill (AnimDoc *doc, AnimCursor at, AnimFill fill)
{
  double times[RUNS];

  for (int run = 0; run < RUNS; run++)
    {
      double start = bench_now ();
      g_autoptr (AnimDoc) filled = test_work (doc, at, NULL, anim_work_fill, &fill, NULL);

      times[run] = bench_now () - start;
      g_assert (test_drawn_pixel (filled, at, 1915, 1075).a == ANIM_ONE);
    }
  return bench_median (times, RUNS);
}

int
main (void)
{
  g_autoptr (AnimDoc) doc = anim_doc_new_shot (1920, 1080, (AnimRate){ 24, 1 }, 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) point = POINTS ({ 5, 5 });
  AnimCursor lines = FIRST_FRAME (anim_layer_get_child (doc->root, 1)->id);
  AnimCursor colour = { 0 };

  test_advance (&doc, anim_doc_add_layer (doc, &anim_kind_paint, TRUE, (AnimPlace){ ANIM_ROOT_ID, 1 },
                                          &colour.layer, NULL));
  for (int i = 0; i < 150; i++)
    {
      AnimPoint from = { g_rand_double_range (random, 250, 1670), g_rand_double_range (random, 250, 830) };
      AnimPoint by = anim_point_turn ((AnimPoint){ 120, 0 }, g_rand_double_range (random, 0, 2 * G_PI));

      test_draw_line (&doc, lines, 4, POINTS (from, { from.x + by.x, from.y + by.y }));
    }

  for (int gap = 8; gap <= 100; gap += 46)
    bench_report (
        time_fill (doc, colour, (AnimFill){ lines.layer, { 0.2, gap, 4 }, point, .colour = TEST_RED }), "%d",
        gap);
  bench_report (time_fill (doc, colour, (AnimFill){ lines.layer, { 0.2 }, point, .colour = TEST_RED }),
                "plain");
  return 0;
}
