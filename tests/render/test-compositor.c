#include "render/drawing-thumbnail.h"
#include "support.h"

static AnimPixel
mix (AnimPixel from, AnimPixel to, double part)
{
  AnimPixel mixed;

  anim_kernels_get_for_level (ANIM_CPU_PLAIN)->mix (&mixed, &from, &to, 1, anim_fixed (part));
  return mixed;
}

static AnimPixel
sample (const AnimStep *step, int x, int y)
{
  double across = (double) step->shift.x_fraction / ANIM_SUBPIXELS;
  double down = (double) step->shift.y_fraction / ANIM_SUBPIXELS;
  int direction = -1;
  AnimPixel columns[2];

  x -= step->shift.x;
  y -= step->shift.y;
  if (step->turn != 0)
    {
      AnimPoint centre = anim_point_turn ((AnimPoint){ x + 0.5 - across, y + 0.5 - down }, -step->turn);

      x = (int) floor (centre.x - 0.5);
      y = (int) floor (centre.y - 0.5);
      across = centre.x - 0.5 - x;
      down = centre.y - 0.5 - y;
      direction = 1;
    }
  for (int i = 0; i < 2; i++)
    columns[i] = mix (test_surface_pixel (step->surface, x + i * direction, y),
                      test_surface_pixel (step->surface, x + i * direction, y + direction), down);
  return mix (columns[0], columns[1], across);
}

static AnimPixel
lay (AnimPixel backdrop, AnimPixel source, guint8 mode, AnimBlend blend)
{
  anim_blend_pixels (&backdrop, &source, 1, (AnimBlend){ mode, blend.keep, blend.opacity });
  return backdrop;
}

/* The steps from first up to end laid on one pixel, with no tiles and no shortcuts. */
static AnimPixel
slow_pixel (AnimPlan *plan, int first, int end, AnimPixel below, int x, int y)
{
  if (first == end)
    return below;

  const AnimStep *step = &g_array_index (plan->steps, AnimStep, end - 1);
  int inside = end - 1 - step->n_inside;
  AnimPixel backdrop = slow_pixel (plan, first, inside, below, x, y);
  AnimPixel source = step->surface ? sample (step, x, y) : step->fill;
  AnimPixel tinted;

  if (step->fade > 0)
    return mix (slow_pixel (plan, inside, inside + step->n_in_first_run, backdrop, x, y),
                slow_pixel (plan, inside + step->n_in_first_run, end - 1, backdrop, x, y),
                (double) step->fade / ANIM_ONE);
  if (step->n_inside > 0)
    source = slow_pixel (plan, inside, end - 1, ANIM_TRANSPARENT, x, y);
  anim_kernels_get_for_level (ANIM_CPU_PLAIN)->tint (&tinted, &source, 1, step->tint);
  return mix (lay (backdrop, tinted, step->blend.mode, step->blend),
              lay (backdrop, tinted, step->blend.next_mode, step->blend), (double) step->blend.fade / ANIM_ONE);
}

/* Colours may differ by slack out of 255, for all that they show. */
static void
assert_matches_slow_pixels (AnimRaster *raster, AnimPlan *plan, int first_pixel, int slack)
{
  for (int i = first_pixel; i < TEST_WIDTH * TEST_HEIGHT; i += 61)
    {
      AnimPixel pixel =
          slow_pixel (plan, 0, (int) plan->steps->len, ANIM_TRANSPARENT, i % TEST_WIDTH, i / TEST_WIDTH);
      guint32 found = anim_raster_get_pixels (raster)[i];
      guint32 expected = 0;

      anim_kernels_get ()->to_straight8 (&expected, &pixel, 1);
      if (slack == 0)
        g_assert_cmphex (found, ==, expected);
      for (int shift = 0; shift < 32; shift += 8)
        g_assert_cmpint (ABS ((int) (found >> shift & 255) - (int) (expected >> shift & 255)), <=, slack);
    }
}

static const AnimOnionSkins some_skins = {
  .opacities = { { 0.5 }, { 0.5, 0.25 } },
  .pinned_opacity = 0.3,
  .tints = { { 1, 0, 0, 0.8 }, { 0, 1, 0, 1 } },
  .layer = TEST_LAYER,
};

/* One raster goes through all the frames, so the tiles it reuses are checked too. */
static void
test_matches_pixel_by_pixel (void)
{
  int n_fades = 0;

  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      g_autoptr (AnimRaster) raster = anim_raster_new (doc, TEST_WIDTH, TEST_HEIGHT, ANIM_RESAMPLE_SMOOTH);
      AnimPlanOptions options = { .onion_skins = seed % 2 ? &some_skins : NULL };

      for (int frame = 0; frame < 8; frame++)
        {
          g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, &options);
          g_autoptr (GBytes) alone = test_render (doc, frame, &options, 1);

          g_assert_true (anim_raster_draw (raster, plan, 1 + frame % 3, NULL));
          assert_matches_slow_pixels (raster, plan, frame, 0);
          g_assert_cmpmem (anim_raster_get_pixels (raster), g_bytes_get_size (alone),
                           g_bytes_get_data (alone, NULL), g_bytes_get_size (alone));
          for (guint i = 0; i < plan->steps->len; i++)
            n_fades += g_array_index (plan->steps, AnimStep, i).fade > 0;
        }
    }
  g_assert_cmpint (n_fades, >, 50);
}

/* On paper and with no other blend, so that rounding a position changes a colour by no more than one level. */
static void
test_turned_skins_match_pixel_by_pixel (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");
  g_autoptr (AnimRaster) raster = anim_raster_new (doc, TEST_WIDTH, TEST_HEIGHT, ANIM_RESAMPLE_SMOOTH);
  g_autoptr (GArray) off_pegs = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (AnimOffPegs)), 1);
  AnimOnionSkins skins = { .opacities = { { 1 } }, .layer = TEST_LAYER, .off_pegs = off_pegs };
  AnimPlanOptions options = { .onion_skins = &skins, .matte = &(AnimColour){ 1, 1, 1, 1 } };

  for (int round = 0; round < 96; round++)
    {
      g_autoptr (AnimSurface) surface = test_random_surface (random);

      if (round % 8 == 0)
        test_advance (&doc, anim_doc_put_surface (doc, &(AnimPaintTarget){ { 0, TEST_LAYER } }, surface, NULL));
      g_array_index (off_pegs, AnimOffPegs, 0) = (AnimOffPegs){
        { TEST_LAYER, 'A' },
        round % 4 < 2 ? G_PI_4 : g_rand_double_range (random, -G_PI, G_PI),
        { g_rand_double_range (random, 0, 150), g_rand_int_range (random, -20, 100) },
      };

      g_autoptr (AnimPlan) plan = anim_plan_new (doc, 1, &options);

      g_assert_cmpfloat (g_array_index (plan->steps, AnimStep, 1).turn, !=, 0);
      g_assert_true (anim_raster_draw (raster, plan, 2, NULL));
      assert_matches_slow_pixels (raster, plan, round, 1);
    }
}

static void
test_offset_keys_move_the_layer (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A----");
  AnimCell at = { TEST_LAYER, ANIM_PARAM_OFFSET, 0 };

  test_advance (&doc, anim_doc_key_param (doc, at, NULL));
  at.frame = 4;
  test_advance (&doc, anim_doc_set_param (doc, at, (AnimValue){ { 102, 120 } }, TRUE, NULL));
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 61, 70), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 10, 10), ==, 0);
  /* Half a pixel along, the dot's edge is half as dark. */
  g_assert_cmpint (ABS ((int) (test_render_pixel (doc, 1, NULL, 40, 40) >> 24) - 127), <, 8);
}

static void
assert_colour (guint32 found, guint32 expected)
{
  for (int shift = 0; shift < 32; shift += 8)
    if (ABS ((int) (found >> shift & 255) - (int) (expected >> shift & 255)) > 1)
      g_assert_cmphex (found, ==, expected);
}

static void
fill_drawing (AnimDoc **doc, AnimCursor at, AnimColour colour)
{
  g_autoptr (AnimSurface) surface = anim_surface_new (anim_pixel_from_colour (colour), NULL);

  test_advance (doc, anim_doc_put_surface (*doc, &(AnimPaintTarget){ at }, surface, NULL));
}

static void
test_opaque_drawings_fade_opaquely (void)
{
  static const guint32 expected[] = {
    0xff0000ff, 0xff4000bf, 0xff800080, 0xffbf0040, 0xffff0000, 0x80ff0000, 0
  };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A>>>B>x");

  fill_drawing (&doc, (AnimCursor){ 0, TEST_LAYER }, (AnimColour){ 1, 0, 0, 1 });
  fill_drawing (&doc, (AnimCursor){ 4, TEST_LAYER }, (AnimColour){ 0, 0, 1, 1 });
  for (int frame = 0; frame < 7; frame++)
    assert_colour (test_render_pixel (doc, frame, NULL, 50, 50), expected[frame]);
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 50, 50) >> 24, ==, 255);
}

static void
test_fade_rules (void)
{
  static const struct
  {
    const char *sheet, *usual, *own;
    int frame;
    guint32 alpha_of_a, alpha_of_b;
  } cases[] = {
    { "A---B", "hold", "default", 2, 255, 0 },   { "A---B", "linear", "default", 1, 191, 64 },
    { "A---B", "linear", "hold", 2, 255, 0 },    { "A---B", "linear", "in", 2, 191, 64 },
    { "A---B", "hold", "out", 2, 64, 191 },      { "A---B", "hold", "custom", 1, 222, 33 },
    { "A---B", "hold", "back-out", 3, 0, 255 },  { "A---B", "hold", "back-in", 1, 255, 0 },
    { "A-B--", "linear", "default", 4, 0, 255 }, { "A-B---@", "linear", "default", 3, 64, 191 },
    { "A---B@", "hold", "linear", 6, 191, 64 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].sheet);
      g_autoptr (AnimSelection) first = KEYS (doc, 0);
      AnimWay usual = test_way (cases[i].usual);
      AnimWay own = test_way (cases[i].own);

      test_advance (&doc, anim_doc_set_usual_way (doc, TEST_LAYER, &usual, NULL));
      test_advance (&doc, anim_doc_set_way (doc, first, &own, NULL));
      assert_colour (test_render_pixel (doc, cases[i].frame, NULL, 10, 10), cases[i].alpha_of_a << 24);
      assert_colour (test_render_pixel (doc, cases[i].frame, NULL, 30, 10), cases[i].alpha_of_b << 24);
    }
}

/* A layer of 40% grey over one of 80%, a quarter of the way from one key to the next. */
static void
test_held_parameters_fade_between_results (void)
{
  static const struct
  {
    int param;
    double alpha;
    AnimValue from, to;
    double first, second;
  } cases[] = {
    { ANIM_PARAM_BLEND, 1, { { ANIM_BLEND_MULTIPLY } }, { { ANIM_BLEND_SCREEN } }, 0.32, 0.88 },
    { ANIM_PARAM_BLEND, 1, { { ANIM_BLEND_NORMAL } }, { { ANIM_BLEND_ADD } }, 0.4, 1 },
    { ANIM_PARAM_VISIBLE, 1, { { 1 } }, { { 0 } }, 0.4, 0.8 },
    { ANIM_PARAM_VISIBLE, 0.5, { { 0 } }, { { 1 } }, 0.8, 0.6 },
    { ANIM_PAINT_PARAM_DEFAULT_PIXEL, 0.5, { { 1, 1, 1, 0 } }, { { 0, 0, 0, 1 } }, 0.6, 0.2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A----");
      AnimId top = test_doc_add_sheet (&doc, "B");
      const double greys[] = { cases[i].first, 0.75 * cases[i].first + 0.25 * cases[i].second,
                               cases[i].second };

      fill_drawing (&doc, (AnimCursor){ 0, TEST_LAYER }, (AnimColour){ 0.8, 0.8, 0.8, 1 });
      fill_drawing (&doc, (AnimCursor){ 0, top }, (AnimColour){ 0.4, 0.4, 0.4, cases[i].alpha });
      test_key (&doc, (AnimCell){ top, cases[i].param, 0 }, cases[i].from);
      test_key (&doc, (AnimCell){ top, cases[i].param, 4 }, cases[i].to);
      g_assert_cmphex (test_render_pixel (doc, 3, NULL, 9, 9), ==, test_render_pixel (doc, 0, NULL, 9, 9));
      test_advance (&doc, anim_doc_set_usual_way (doc, top, &(AnimWay){ ANIM_SEGMENT_LINEAR }, NULL));
      for (int n = 0; n < 3; n++)
        assert_colour (test_render_pixel (doc, n * n, NULL, 9, 9),
                       0xff000000 | 0x010101 * (guint32) lround (greys[n] * 255));
    }
}

static void
test_solo (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  AnimId top = test_doc_add_sheet (&doc, "B");
  AnimPlanOptions solo = { .solo = TRUE };

  test_set (&doc, top, ANIM_PARAM_SOLO, TRUE);
  g_assert_cmphex (test_render_pixel (doc, 0, &solo, 10, 10), ==, 0);
  g_assert_cmphex (test_render_pixel (doc, 0, &solo, 30, 10), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 10, 10), ==, 0xff000000);
  assert_refused (test_paint (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (4),
                              SAMPLES ({ 5, 5, 1 }), &error),
                  ANIM_ERROR_NOT_SOLO);
  test_advance (&doc, anim_doc_clear_switch (doc, ANIM_PARAM_SOLO));
  g_assert_false (anim_doc_has_switch (doc, ANIM_PARAM_SOLO));
  g_assert_cmphex (test_render_pixel (doc, 0, &solo, 10, 10), ==, 0xff000000);
}

static void
test_drawing_thumbnails (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("Ax");

  test_advance (&doc, test_paint (doc, (AnimCursor){ 1, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (1),
                                  SAMPLES ({ -500, 70.5, 1 }, { 900, 70.5, 1 }), NULL));

  AnimSheet *sheet = anim_doc_get_layer (doc, TEST_LAYER)->sheet;
  g_autoptr (AnimSurface) nothing = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (AnimDrawing) blank = anim_drawing_new (1, "", nothing, 0, 0);
  g_autofree guint32 *dot = anim_drawing_thumbnail_new (doc, anim_sheet_get_drawing (sheet, 'A'), 24, 16);
  g_autofree guint32 *line = anim_drawing_thumbnail_new (doc, anim_sheet_find_drawing (sheet, "1"), 24, 16);
  g_autofree guint32 *empty = anim_drawing_thumbnail_new (doc, blank, 24, 16);

  g_assert_cmphex (dot[8 * 24 + 12], ==, 0xff000000);
  g_assert_cmphex (dot[0], ==, 0xffffffff);
  /* The line is a tenth of a pixel wide here, which alone would give 230. */
  g_assert_cmpuint (MIN (line[7 * 24 + 12], line[8 * 24 + 12]) & 255, <, 200);
  for (int i = 0; i < 24 * 16; i++)
    g_assert_cmphex (empty[i], ==, 0xffffffff);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compositor/pixel-by-pixel", test_matches_pixel_by_pixel);
  g_test_add_func ("/compositor/offset-keys", test_offset_keys_move_the_layer);
  g_test_add_func ("/compositor/turned-skins", test_turned_skins_match_pixel_by_pixel);
  g_test_add_func ("/compositor/opaque-fade", test_opaque_drawings_fade_opaquely);
  g_test_add_func ("/compositor/fade-rules", test_fade_rules);
  g_test_add_func ("/compositor/parameter-fades", test_held_parameters_fade_between_results);
  g_test_add_func ("/compositor/solo", test_solo);
  g_test_add_func ("/compositor/drawing-thumbnails", test_drawing_thumbnails);
  return g_test_run ();
}
