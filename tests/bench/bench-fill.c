/* Fills the whole of a 1080p cel around some line art, plainly and closing gaps.  */
#include "ops/fill.h"
#include "support-work.h"

#define RUNS 9

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
time_fill (AnimDoc *doc, AnimCursor at, AnimFill fill)
{
  double times[RUNS];

  for (int run = 0; run < RUNS; run++)
    {
      gint64 start = g_get_monotonic_time ();
      g_autoptr (AnimDoc) filled = test_work (doc, at, NULL, anim_work_fill, &fill, NULL);

      times[run] = (double) (g_get_monotonic_time () - start) / 1000;
      g_assert (test_drawn_pixel (filled, at, 1915, 1075).a == ANIM_ONE);
    }
  qsort (times, RUNS, sizeof *times, compare);
  return times[RUNS / 2];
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

  double plain = time_fill (doc, colour, (AnimFill){ lines.layer, { 0.2 }, point, .colour = TEST_RED });

  for (int gap = 8; gap <= 100; gap += 46)
    {
      double closing =
          time_fill (doc, colour, (AnimFill){ lines.layer, { 0.2, gap, 4 }, point, .colour = TEST_RED });

      g_print ("fill closing %d px gaps and growing 4 px: %.1fx the plain fill (%.0f ms against %.0f ms)\n",
               gap, closing / plain, closing, plain);
    }
  return 0;
}
