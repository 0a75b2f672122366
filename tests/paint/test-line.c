/* The shape of a line: its ends, the stabiliser, tilt, whole pixels and the pressure curve. */
#include "brushes.h"
#include "paint/pressure.h"

#define AROUND ((AnimRect){ -100, -100, 400, 300 })

static void
test_ends_taper_and_the_middle_does_not (void)
{
  g_autoptr (AnimSurface) line = test_draw (test_brush ("ink", 0), SAMPLES ({ 0, 0, 1 }, { 200, 0, 1 }), TRUE);
  g_autoptr (AnimSurface) dash = test_draw (test_brush ("ink", 0), SAMPLES ({ 0, 0, 1 }, { 21, 0, 1 }), TRUE);
  g_autoptr (AnimSurface) dot = test_draw (test_brush ("ink", 0), SAMPLES ({ 0, 0, 1 }), TRUE);

  for (int x = 0; x < 28; x++)
    {
      g_assert_cmpfloat (test_width_at (line, x), <, test_width_at (line, x + 1));
      g_assert_cmpfloat_with_epsilon (test_width_at (line, x), test_width_at (line, 199 - x), 0.15);
    }
  g_assert_cmpfloat (test_width_at (line, 0), <, 3);
  for (int x = 30; x < 170; x++)
    g_assert_cmpfloat_with_epsilon (test_width_at (line, x), 8, 0.01);
  g_assert_cmpfloat_with_epsilon (test_width_at (dash, 10), 8, 0.01);
  g_assert_cmpfloat_with_epsilon (test_paint_in (dot, AROUND), G_PI * 16, 1);
}

static void
test_a_hard_landing_leaves_no_blob (void)
{
  /* In pixels a sample. The slowest pen is still on its first pixel when the knock is over. */
  static const double speeds[] = { 0.2, 2, 15 };
  AnimPenSample samples[100];

  for (gsize s = 0; s < G_N_ELEMENTS (speeds); s++)
    {
      for (int i = 0; i < 100; i++)
        samples[i] = (AnimPenSample){ i * speeds[s], 0, i < 3 ? 0.9 : 0.2, 1 + i * 0.005 };

      g_autoptr (AnimSurface) line = test_draw (INK (30), samples, 100, TRUE);

      for (int x = -15; x < 100; x++)
        g_assert_cmpfloat (test_width_at (line, x), <, 7.1);
    }
}

static void
test_a_tap_keeps_its_pressure (void)
{
  g_autoptr (AnimSurface) dot = test_draw (
      INK (20), SAMPLES ({ 0, 0, 0.8, 1 }, { 0.3, 0, 0.8, 1.02 }, { 1, 0, 0.3, 1.04 }, { 2, 0, 0, 1.06 }),
      TRUE);

  g_assert_cmpfloat (test_width_at (dot, 0), >, 15);
}

static void
test_the_string_steadies_and_the_line_is_finished (void)
{
  g_autoptr (AnimSurface) blank = anim_surface_new (ANIM_TRANSPARENT, NULL);
  g_autoptr (AnimStroke) stroke = anim_stroke_new (&(AnimPaintTarget){ .surface = blank },
                                                   &(AnimBrush){ 2, 1, .colour.a = 1, .string = 50 });

  for (int x = 0; x <= 200; x += 2)
    anim_stroke_add (stroke, (AnimPenSample){ x, 6 * sin (x * G_PI / 10), 1 });

  g_autoptr (AnimSurface) down = anim_stroke_preview (stroke, NULL);
  g_autoptr (AnimSurface) lifted = anim_stroke_snapshot (stroke, NULL);

  g_assert_cmpfloat (test_width_at (down, 145), >, 1.9);
  g_assert_cmpfloat (test_width_at (down, 155), ==, 0);
  g_assert_cmpfloat (test_alpha_at (lifted, 199, 0), >, 0.9);
  g_assert_cmpfloat (test_paint_in (lifted, AROUND), ==, test_paint_in (lifted, (AnimRect){ -2, -2, 204, 4 }));
}

static void
test_tilt_shades_under_the_barrel (void)
{
  AnimBrush pencil = test_brush ("pencil", 6);
  const AnimRect below = { 50, 6, 100, 30 };
  g_autoptr (AnimSurface) leaning =
      test_draw (pencil, SAMPLES ({ 0, 0, 1, 0, 0, 0.8 }, { 200, 0, 1, 0, 0, 0.8 }), TRUE);

  pencil.tilt = 0;

  g_autoptr (AnimSurface) ignored =
      test_draw (pencil, SAMPLES ({ 0, 0, 1, 0, 0, 0.8 }, { 200, 0, 1, 0, 0, 0.8 }), TRUE);

  g_assert_cmpfloat (test_paint_in (leaning, below), >, 300);
  g_assert_cmpfloat (test_paint_in (leaning, (AnimRect){ 50, -35, 100, 30 }), ==, 0);
  g_assert_cmpfloat (test_paint_in (ignored, below), ==, 0);
}

static void
test_spray_is_the_same_at_any_speed (void)
{
  AnimPenSample slow[801];

  for (int i = 0; i <= 800; i++)
    slow[i] = (AnimPenSample){ i / 4.0, 0, 1 };

  g_autoptr (AnimSurface) a = test_draw (test_brush ("airbrush", 40), slow, 801, FALSE);
  g_autoptr (AnimSurface) b =
      test_draw (test_brush ("airbrush", 40), SAMPLES ({ 0, 0, 1 }, { 200, 0, 1 }), FALSE);

  for (int x = -20; x < 220; x++)
    g_assert_cmpfloat_with_epsilon (test_alpha_at (a, x, 3), test_alpha_at (b, x, 3), 0.002);
  g_assert_cmpfloat_with_epsilon (test_alpha_at (a, 100, 0), 0.5, 0.01);
}

/* Rows of "#" and ".", with anything in between as "?". */
static char *
print_pixels (AnimSurface *surface, int width, int height)
{
  GString *text = g_string_new (NULL);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        double alpha = test_alpha_at (surface, x, y);

        g_string_append (text, x == 0 && y > 0 ? " " : "");
        g_string_append_c (text, ".?#"[(alpha > 0) + (alpha == 1)]);
      }
  return g_string_free (text, FALSE);
}

static void
test_pixel_lines_have_no_doubles (void)
{
  AnimBrush pixel = test_brush ("pixel", 0);

  pixel.screen_pixel = 1.0 / 16;

  g_autoptr (AnimSurface) stairs = test_draw (
      pixel, SAMPLES ({ 0.5, 0.5, 1 }, { 1.5, 0.5, 1 }, { 1.5, 1.5, 0.1 }, { 2.5, 1.5, 1 }, { 2.5, 2.5, 1 }),
      TRUE);
  g_autoptr (AnimSurface) corner =
      test_draw (pixel, SAMPLES ({ 0.5, 0.5, 1 }, { 3.3, 0.7, 1 }, { 3.3, 2.5, 1 }), TRUE);

  assert_text (print_pixels (stairs, 4, 3), "#... .#.. ..#.");
  assert_text (print_pixels (corner, 4, 3), "#### ...# ...#");
  for (int n = 1; n < 40; n += 3)
    {
      AnimPenSample samples[40];

      for (int i = 0; i <= n; i++)
        samples[i] = (AnimPenSample){ 0.5 + 9.0 * i / n, 0.5 + 3.0 * i / n, 1 };

      g_autoptr (AnimSurface) line = test_draw (anim_brush_for_shapes (pixel), samples, n + 1, TRUE);

      assert_text (print_pixels (line, 10, 4), "##........ ..###..... .....###.. ........##");
    }
}

static void
test_pixel_shapes_and_sizes (void)
{
  g_autoptr (AnimSurface) box = test_draw (
      anim_brush_for_shapes (test_brush ("pixel", 0)),
      SAMPLES ({ 0.5, 0.5, 1 }, { 3.5, 0.5, 1 }, { 3.5, 1.5, 1 }, { 0.5, 1.5, 1 }, { 0.5, 0.5, 1 }), FALSE);
  g_autoptr (AnimSurface) thick =
      test_draw (test_brush ("pixel", 2), SAMPLES ({ 0.9, 1.2, 1 }, { 3.1, 2.9, 1 }), TRUE);

  assert_text (print_pixels (box, 5, 3), "####. ####. .....");
  assert_text (print_pixels (thick, 5, 4), "##... ###.. .###. ..##.");
}

static void
test_the_pressure_curve (void)
{
  AnimPressureCurve curve = { 0 };

  g_assert_cmpfloat (anim_pressure_curve_apply (&curve, 0.3), ==, 0.3);
  anim_pressure_curve_insert (&curve, (AnimPoint){ 0.9, 1 });
  anim_pressure_curve_insert (&curve, (AnimPoint){ 0.1, 0 });
  g_assert_cmpfloat_with_epsilon (anim_pressure_curve_apply (&curve, 0.3), 0.25, 1e-9);
  g_assert_cmpint (anim_pressure_curve_insert (&curve, (AnimPoint){ 0.2, 0.95 }), ==, 1);
  g_assert_cmpint (anim_pressure_curve_insert (&curve, (AnimPoint){ 0.205, 0.5 }), ==, -1);
  g_assert_cmpfloat_with_epsilon (anim_pressure_curve_apply (&curve, 0.2), 0.95, 1e-9);
  for (int i = 0; i < 100; i++)
    g_assert_cmpfloat (anim_pressure_curve_apply (&curve, i / 100.0), <=,
                       anim_pressure_curve_apply (&curve, (i + 1) / 100.0));
  g_assert_cmpfloat (anim_pressure_curve_apply (&curve, 1), ==, 1);
  anim_pressure_curve_move (&curve, 1, (AnimPoint){ 5, 5 });
  g_assert_true (curve.points[1].x < 0.9 && curve.points[1].y == 1);
  anim_pressure_curve_remove (&curve, 1);
  anim_pressure_curve_remove (&curve, 0);
  g_assert_cmpint (curve.n_points, ==, 2);
}

/* At 100% a mouse reports the corners of pixels. Going round a circle, it must leave a ring one pixel thick. */
static void
test_a_mouse_leaves_no_stray_pixels (void)
{
  AnimBrush mouse = test_brush ("pixel", 1);
  AnimBrush straight = mouse;

  mouse.coarse = TRUE;
  for (int i = 0; i < 60; i++)
    {
      AnimPenSample samples[400];
      int radius = 8 + i / 4 * 2;
      int count = radius * 8 >> i % 4;

      for (int n = 0; n <= count; n++)
        samples[n] = (AnimPenSample){ round (40 + radius * cos (2 * G_PI * n / count)),
                                      round (40 + radius * sin (2 * G_PI * n / count)), 1 };

      g_autoptr (AnimSurface) ring = test_draw (mouse, samples, count + 1, FALSE);

      for (int at = 0; at < 80 * 80; at++)
        if (test_alpha_at (ring, at % 80, at / 80) > 0)
          g_assert_cmpfloat (test_paint_in (ring, (AnimRect){ at % 80 - 1, at / 80 - 1, 3, 3 }), ==, 3);
    }
  straight.straight = TRUE;

  g_autoptr (AnimSurface) slope = test_draw (straight, SAMPLES ({ 3, 0, 1 }, { 0, 3, 1 }), TRUE);

  assert_text (print_pixels (slope, 4, 4), "...# ..#. .#.. #...");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/line/taper", test_ends_taper_and_the_middle_does_not);
  g_test_add_func ("/line/landing", test_a_hard_landing_leaves_no_blob);
  g_test_add_func ("/line/tap", test_a_tap_keeps_its_pressure);
  g_test_add_func ("/line/stabiliser", test_the_string_steadies_and_the_line_is_finished);
  g_test_add_func ("/line/tilt", test_tilt_shades_under_the_barrel);
  g_test_add_func ("/line/spray", test_spray_is_the_same_at_any_speed);
  g_test_add_func ("/line/pixel-lines", test_pixel_lines_have_no_doubles);
  g_test_add_func ("/line/pixel-shapes", test_pixel_shapes_and_sizes);
  g_test_add_func ("/line/pressure-curve", test_the_pressure_curve);
  g_test_add_func ("/line/pixel-mouse", test_a_mouse_leaves_no_stray_pixels);
  return g_test_run ();
}
