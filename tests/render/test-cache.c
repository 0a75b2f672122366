#include "render/view.h"
#include "support.h"

/* How many tiles showing that frame had to composite. */
static int
cost_of (AnimFrameCache *cache, AnimDoc *doc, int frame)
{
  guint64 before = anim_frame_cache_get_stats (cache).tiles_composited;
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);

  g_assert_nonnull (anim_frame_cache_get (cache, plan, 2, NULL));
  return (int) (anim_frame_cache_get_stats (cache).tiles_composited - before);
}

static void
test_only_changes_are_rendered (void)
{
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-BA");
  g_autoptr (AnimDoc) painted = test_paint (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (5),
                                            SAMPLES ({ 100, 100, 1 }), NULL);
  g_autoptr (AnimDoc) renamed = anim_doc_rename_layer (painted, TEST_LAYER, "other", NULL);

  g_assert_cmpint (cost_of (cache, doc, 0), ==, 2); /* the dot, and one for all the empty tiles */
  g_assert_cmpint (cost_of (cache, doc, 1), ==, 0);
  g_assert_cmpint (cost_of (cache, doc, 2), ==, 1);
  g_assert_cmpint (cost_of (cache, doc, 3), ==, 0);
  g_assert_cmpint (cost_of (cache, painted, 0), ==, 1);
  g_assert_cmpint (cost_of (cache, painted, 2), ==, 0);
  g_assert_cmpint (cost_of (cache, renamed, 0), ==, 0);
}

static void
test_budget (void)
{
  const gsize budget = 4 * sizeof (AnimFrameTile);
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (budget);
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABCEF");

  for (int frame = 0; frame < 5; frame++)
    {
      cost_of (cache, doc, frame);
      g_assert_cmpuint (anim_frame_cache_get_stats (cache).bytes, <=, budget);
    }
  g_assert_cmpint (cost_of (cache, doc, 3), ==, 0);
  g_assert_cmpint (cost_of (cache, doc, 0), ==, 1);
}

/* The green of one row of the screen, for a black line one pixel wide at x = 41 on white. */
static void
view_row (double zoom, guint8 *out_row)
{
  g_autoptr (AnimFrameCache) cache = anim_frame_cache_new (G_MAXSIZE);
  g_autoptr (AnimDoc) blank = test_doc_parse ("x");
  g_autoptr (AnimDoc) doc = test_paint (blank, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (1),
                                        SAMPLES ({ 41.5, -9, 1 }, { 41.5, 200, 1 }), NULL);
  g_autoptr (AnimPlan) plan =
      anim_plan_new (doc, 0, &(AnimPlanOptions){ .matte = &(AnimColour){ 1, 1, 1, 1 } });
  const AnimFrame *frame = anim_frame_cache_get (cache, plan, 1, NULL);
  AnimRect area = anim_view_get_block_area (frame, zoom, 0, 0);
  g_autoptr (GBytes) block = anim_view_draw_block (frame, zoom, area);

  memset (out_row, 255, ANIM_VIEW_BLOCK);
  for (int x = 0; x < area.width; x++)
    out_row[x] = (guint8) (((const guint32 *) g_bytes_get_data (block, NULL))[area.width + x] >> 8);
}

static void
test_enlarged_pixels_are_crisp (void)
{
  guint8 row[ANIM_VIEW_BLOCK];

  view_row (4, row);
  for (int x = 0; x < ANIM_VIEW_BLOCK; x++)
    g_assert_cmpint (row[x], ==, x / 4 == 41 ? 0 : 255);
}

static void
test_thin_lines_keep_their_weight (void)
{
  static const double zooms[] = { 0.125, 0.37, 0.5, 1, 1.5, 2.73 };
  guint8 row[ANIM_VIEW_BLOCK];

  for (gsize i = 0; i < G_N_ELEMENTS (zooms); i++)
    {
      double ink = 0;

      view_row (zooms[i], row);
      for (int x = 0; x < ANIM_VIEW_BLOCK; x++)
        ink += (255 - row[x]) / 255.0;
      g_assert_cmpfloat_with_epsilon (ink, zooms[i], 0.01);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cache/only-changes", test_only_changes_are_rendered);
  g_test_add_func ("/cache/budget", test_budget);
  g_test_add_func ("/view/crisp", test_enlarged_pixels_are_crisp);
  g_test_add_func ("/view/thin-lines", test_thin_lines_keep_their_weight);
  return g_test_run ();
}
