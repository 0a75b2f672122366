#include "brushes.h"

#include <math.h>

static const AnimCursor on_key = { 0, TEST_LAYER };
static const AnimCursor off_key = { 1, TEST_LAYER };

/* The ink in a column adds up to the width wherever the line lies between pixels, and however thin it is. */
static void
test_width_is_exact (void)
{
  static const double sizes[] = { 0.4, 1, 2.5, 9, 40 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (AnimSurface) line =
          test_draw (INK (sizes[i]), SAMPLES ({ -100, -1, 1 }, { 100, 1, 1 }), FALSE);

      for (int x = -70; x < 70; x += 7)
        g_assert_cmpfloat_with_epsilon (test_width_at (line, x), sizes[i], 0.02);
    }
}

static void
test_pressure_sets_the_width (void)
{
  g_autoptr (AnimSurface) line = test_draw (INK (20), SAMPLES ({ 0, 0, 0 }, { 200, 0, 1 }), FALSE);

  g_assert_cmpfloat_with_epsilon (test_width_at (line, 50), 20 * (0.04 + 0.96 * 0.25), 0.2);
  g_assert_cmpfloat_with_epsilon (test_width_at (line, 150), 20 * (0.04 + 0.96 * 0.75), 0.2);
}

static void
test_opacity_does_not_build_up (void)
{
  AnimBrush brush = INK (10);

  brush.colour.a = 0.5;

  g_autoptr (AnimSurface) cross =
      test_draw (brush, SAMPLES ({ -40, 0, 1 }, { 40, 0, 1 }, { 0, -40, 1 }, { 0, 40, 1 }), TRUE);

  g_assert_cmpfloat (test_alpha_at (cross, 0, 0), ==, 0.5);
  g_assert_cmpfloat (test_alpha_at (cross, -30, 0), ==, 0.5);
}

static void
test_few_samples_make_a_round_circle (void)
{
  AnimPenSample samples[13];

  for (int i = 0; i < 13; i++)
    samples[i] = (AnimPenSample){ 100 * cos (i * G_PI / 6), 100 * sin (i * G_PI / 6), 1 };

  g_autoptr (AnimSurface) circle = test_draw (INK (3), samples, 13, TRUE);

  /* Straight pieces would cut 3.4 pixels inside. */
  for (int degrees = 0; degrees < 360; degrees++)
    g_assert_cmpfloat (test_alpha_at (circle, (int) floor (100 * cos (degrees * G_PI / 180)),
                                      (int) floor (100 * sin (degrees * G_PI / 180))),
                       >, 0.95);
}

static void
test_corners_do_not_overshoot (void)
{
  g_autoptr (AnimSurface) corner =
      test_draw (INK (2), SAMPLES ({ 0, 0, 1 }, { 100, 0, 1 }, { 100, 100, 1 }), TRUE);

  for (int along = 0; along < 100; along++)
    {
      g_assert_cmpfloat (test_alpha_at (corner, along, -2), ==, 0);
      g_assert_cmpfloat (test_alpha_at (corner, 101, along), ==, 0);
    }
}

static void
test_smoothing_steadies_and_still_arrives (void)
{
  AnimPenSample samples[101];
  AnimBrush brush = INK (2);

  for (int i = 0; i <= 100; i++)
    samples[i] = (AnimPenSample){ i * 2, i % 100 ? i % 2 * 4 - 2 : 0, 1 };
  brush.smoothing = 20;

  g_autoptr (AnimSurface) watched = test_draw (brush, samples, 101, TRUE);
  g_autoptr (AnimSurface) line = test_draw (brush, samples, 101, FALSE);

  g_assert_cmpfloat (test_alpha_at (line, 199, 0), >, 0.7);
  for (int x = 20; x < 180; x++)
    {
      g_assert_cmpfloat (test_alpha_at (line, x, 2) + test_alpha_at (line, x, -3), ==, 0);
      for (int y = -4; y < 4; y++) /* the tip drawn for each snapshot leaves nothing behind */
        g_assert_cmpfloat (test_alpha_at (watched, x, y), ==, test_alpha_at (line, x, y));
    }
}

static void
test_the_key_rule (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-A");
  g_autoptr (GError) error = NULL;
  g_autoptr (AnimDoc) blank =
      test_paint (doc, off_key, ANIM_AUTO_KEY_BLANK, INK (9), SAMPLES ({ 90, 90, 1 }), NULL);
  g_autoptr (AnimDoc) copy =
      test_paint (doc, off_key, ANIM_AUTO_KEY_COPY, INK (9), SAMPLES ({ 90, 90, 1 }), NULL);
  g_autoptr (AnimDoc) cloned =
      test_paint (doc, on_key, ANIM_AUTO_KEY_OFF, INK (9), SAMPLES ({ 90, 90, 1 }), NULL);

  g_assert_null (test_paint (doc, off_key, ANIM_AUTO_KEY_OFF, INK (9), SAMPLES ({ 90, 90, 1 }), &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_NO_KEY);
  assert_sheet (blank, "A1A");
  g_assert_cmphex (test_render_pixel (blank, 1, NULL, 10, 10), ==, 0);
  g_assert_cmphex (test_render_pixel (copy, 1, NULL, 10, 10), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (copy, 1, NULL, 90, 90), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (copy, 2, NULL, 90, 90), ==, 0);
  g_assert_cmphex (test_render_pixel (cloned, 2, NULL, 90, 90), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 90, 90), ==, 0);
}

static void
test_a_still_offset_layer (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("x--");
  AnimCursor at = { .frame = 2 };

  test_advance (
      &doc, anim_doc_add_layer (doc, &anim_kind_paint, FALSE, (AnimPlace){ ANIM_ROOT_ID, 1 }, &at.layer, NULL));
  test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ at.layer, ANIM_PARAM_OFFSET, 0 },
                                          (AnimValue){ { 130, -17 } }, FALSE, NULL));
  test_advance (&doc, test_paint (doc, at, ANIM_AUTO_KEY_OFF, INK (4), SAMPLES ({ 50, 50, 1 }), NULL));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 50, 50), ==, 0xff000000);
  g_assert_false (anim_layer_is_animated (anim_doc_get_layer (doc, at.layer)));
}

static AnimTileMap *
tiles_of (AnimDoc *doc)
{
  return anim_surface_read_tiles (
      anim_sheet_get_drawing (anim_doc_get_layer (doc, TEST_LAYER)->sheet, 'A')->surface, NULL);
}

static void
test_only_touched_tiles_change (void)
{
  AnimBrush eraser = { .size = 30, .hardness = 1, .colour.a = 1, .erases = TRUE };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (AnimDoc) painted =
      test_paint (doc, on_key, ANIM_AUTO_KEY_OFF, INK (9), SAMPLES ({ 90, 90, 1 }), NULL);
  g_autoptr (AnimDoc) erased =
      test_paint (painted, on_key, ANIM_AUTO_KEY_OFF, eraser, SAMPLES ({ 90, 90, 1 }), NULL);
  g_autoptr (AnimTileMap) before = tiles_of (doc);
  g_autoptr (AnimTileMap) during = tiles_of (painted);
  g_autoptr (AnimTileMap) after = tiles_of (erased);

  g_assert_cmpint (during->n_tiles, ==, 2);
  g_assert_cmpint (after->n_tiles, ==, 1);
  g_assert_true (before->tiles[0].tile == after->tiles[0].tile);
}

static void
test_alpha_lock (void)
{
  AnimBrush red = { .size = 60, .hardness = 1, .colour = { 1, 0, 0, 1 } };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ TEST_LAYER, ANIM_PAINT_PARAM_ALPHA_LOCK, 0 },
                                          (AnimValue){ { 1 } }, FALSE, NULL));
  test_advance (&doc, test_paint (doc, on_key, ANIM_AUTO_KEY_OFF, red, SAMPLES ({ 10, 10, 1 }), NULL));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 10, 10), ==, 0xff0000ff);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 25, 10), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/stroke/width", test_width_is_exact);
  g_test_add_func ("/stroke/pressure", test_pressure_sets_the_width);
  g_test_add_func ("/stroke/opacity", test_opacity_does_not_build_up);
  g_test_add_func ("/stroke/circle", test_few_samples_make_a_round_circle);
  g_test_add_func ("/stroke/corner", test_corners_do_not_overshoot);
  g_test_add_func ("/stroke/smoothing", test_smoothing_steadies_and_still_arrives);
  g_test_add_func ("/stroke/key-rule", test_the_key_rule);
  g_test_add_func ("/stroke/still-offset-layer", test_a_still_offset_layer);
  g_test_add_func ("/stroke/sharing", test_only_touched_tiles_change);
  g_test_add_func ("/stroke/alpha-lock", test_alpha_lock);
  return g_test_run ();
}
