#include "support.h"

/* The plan worked out for one pixel, with no tiles and no shortcuts. */
static AnimPixel
slow_pixel (AnimPlan *plan, int first, int end, int x, int y)
{
  const AnimKernels *plain = anim_kernels_get_for_level (ANIM_CPU_PLAIN);

  if (first == end)
    return ANIM_TRANSPARENT;

  const AnimStep *step = &g_array_index (plan->steps, AnimStep, end - 1);
  AnimPixel backdrop = slow_pixel (plan, first, end - 1 - step->n_inside, x, y);
  AnimPixel source =
      step->n_inside > 0 ? slow_pixel (plan, end - 1 - step->n_inside, end - 1, x, y) : step->fill;
  AnimPixel tinted;

  if (step->surface)
    {
      AnimPixel near[2][2];
      AnimPixel row[2];

      for (int i = 0; i < 4; i++)
        near[i / 2][i % 2] =
            test_surface_pixel (step->surface, x - step->shift.x - i % 2, y - step->shift.y - i / 2);
      plain->mix (row, near[0], near[1], 2, (guint16) (step->shift.y_fraction * 128));
      plain->mix (&source, row, row + 1, 1, (guint16) (step->shift.x_fraction * 128));
    }
  plain->tint (&tinted, &source, 1, step->tint);
  anim_blend_pixels (&backdrop, &tinted, 1, step->blend);
  return backdrop;
}

/* One raster goes through all the frames, so the tiles it reuses are checked too. */
static void
test_matches_pixel_by_pixel (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      g_autoptr (AnimRaster) raster = anim_raster_new (doc, TEST_WIDTH, TEST_HEIGHT, ANIM_RESAMPLE_SMOOTH);
      AnimOnionSkins skins = { 1, 2, 0.5, { 1, 0, 0, 0.8 }, { 0, 1, 0, 1 }, TEST_LAYER };

      for (int frame = 0; frame < 8; frame++)
        {
          g_autoptr (AnimPlan) plan =
              anim_plan_new (doc, frame, &(AnimPlanOptions){ .onion_skins = seed % 2 ? &skins : NULL });

          g_assert_true (anim_raster_draw (raster, plan, 1 + frame % 3, NULL));
          for (int i = frame; i < TEST_WIDTH * TEST_HEIGHT; i += 61)
            {
              AnimPixel pixel = slow_pixel (plan, 0, (int) plan->steps->len, i % TEST_WIDTH, i / TEST_WIDTH);
              guint32 expected = 0;

              anim_kernels_get ()->to_straight8 (&expected, &pixel, 1);
              g_assert_cmphex (anim_raster_get_pixels (raster)[i], ==, expected);
            }

          g_autoptr (GBytes) alone =
              test_render (doc, frame, &(AnimPlanOptions){ .onion_skins = seed % 2 ? &skins : NULL }, 1);

          g_assert_cmpmem (anim_raster_get_pixels (raster), g_bytes_get_size (alone),
                           g_bytes_get_data (alone, NULL), g_bytes_get_size (alone));
        }
    }
}

static void
test_offset_keys_move_the_layer (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A----");
  AnimKeyRef at = { TEST_LAYER, ANIM_PARAM_OFFSET, 0 };

  test_advance (&doc, anim_doc_key_param (doc, at, NULL));
  at.frame = 4;
  test_advance (&doc, anim_doc_set_param (doc, at, (AnimValue){ { 102, 120 } }, TRUE, NULL));
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 61, 70), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 10, 10), ==, 0);
  /* Half a pixel along, the dot's edge is half as dark. */
  g_assert_cmpint (ABS ((int) (test_render_pixel (doc, 1, NULL, 40, 40) >> 24) - 127), <, 8);
}

static void
test_onion_skins (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABx-C-DE");
  AnimOnionSkins skins = { 2, 1, 0.8, { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, TEST_LAYER };
  static const guint32 expected[] = { 0x660000ff, 0xcc0000ff, 0xff000000, 0xcc00ff00, 0 };

  for (int i = 0; i < 5; i++)
    g_assert_cmphex (test_render_pixel (doc, 5, &(AnimPlanOptions){ .onion_skins = &skins }, 10 + 20 * i, 10),
                     ==, expected[i]);
  skins.layer = ANIM_NO_ID;
  g_assert_cmphex (test_render_pixel (doc, 5, &(AnimPlanOptions){ .onion_skins = &skins }, 30, 10), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compositor/pixel-by-pixel", test_matches_pixel_by_pixel);
  g_test_add_func ("/compositor/offset-keys", test_offset_keys_move_the_layer);
  g_test_add_func ("/compositor/onion-skins", test_onion_skins);
  return g_test_run ();
}
