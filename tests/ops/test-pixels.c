#include "ops/fill.h"
#include "ops/transform.h"
#include "support-work.h"

#define AT FIRST_FRAME (TEST_LAYER)
#define SHIFT(x, y) (&(AnimTransform){ { 1, 0, 0, 1, x, y } })

static AnimSurface *
noise_new (AnimRect area)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (area));

  for (gsize i = 0; i < anim_rect_count (area); i++)
    pixels[i] = test_random_pixel (random);
  return anim_surface_new_from_pixels (pixels, area, NULL);
}

static void
test_exact_transforms (void)
{
  const cairo_matrix_t matrices[] = { { 1, 0, 0, 1, -37, 5 }, { -1, 0, 0, 1, 11, 0 }, { 0, 1, -1, 0, 3, -70 } };
  const AnimRect area = { -20, 50, 90, 30 };
  g_autoptr (AnimSurface) surface = noise_new (area);

  for (gsize m = 0; m < G_N_ELEMENTS (matrices); m++)
    {
      g_autoptr (AnimSurface) moved =
          anim_surface_transform (surface, &matrices[m], ANIM_RESAMPLE_SMOOTH, NULL, NULL);

      for (int y = area.y - 1; y <= area.y + area.height; y++)
        for (int x = area.x - 1; x <= area.x + area.width; x++)
          {
            AnimRect to = anim_rect_transform ((AnimRect){ x, y, 1, 1 }, &matrices[m]);

            g_assert_cmphex (anim_pixel_bits (test_surface_pixel (moved, to.x, to.y)), ==,
                             anim_pixel_bits (test_surface_pixel (surface, x, y)));
          }
    }
  assert_refused (anim_surface_transform (surface, &(cairo_matrix_t){ 1, 0, 0, 0, 0, 0 }, 0, NULL, &error),
                  ANIM_ERROR_REFUSED);
  assert_refused (anim_surface_transform (surface, &(cairo_matrix_t){ 1e9, 0, 0, 1e9, 0, 0 }, 0, NULL, &error),
                  ANIM_ERROR_LIMIT);
}

static void
test_resampling_has_no_fringe_or_shimmer (void)
{
  const AnimRect area = { 0, 0, 256, 256 };
  g_autofree AnimPixel *stripes = g_new (AnimPixel, anim_rect_count (area));
  cairo_matrix_t matrix;

  for (gsize i = 0; i < anim_rect_count (area); i++)
    stripes[i] = i % 2 ? ANIM_WHITE : ANIM_TRANSPARENT;
  cairo_matrix_init_rotate (&matrix, 0.3);
  cairo_matrix_scale (&matrix, 0.23, 0.23);
  cairo_matrix_translate (&matrix, -128, -128);

  g_autoptr (AnimSurface) surface = anim_surface_new_from_pixels (stripes, area, NULL);
  g_autoptr (AnimSurface) smooth = anim_surface_transform (surface, &matrix, ANIM_RESAMPLE_SMOOTH, NULL, NULL);
  g_autoptr (AnimSurface) hard = anim_surface_transform (surface, &matrix, ANIM_RESAMPLE_PIXELS, NULL, NULL);

  for (int y = -45; y < 45; y++)
    for (int x = -45; x < 45; x++)
      {
        AnimPixel pixel = test_surface_pixel (smooth, x, y);

        g_assert_cmpint (pixel.r, ==, pixel.a);
        g_assert_cmpint (test_surface_pixel (hard, x, y).a % ANIM_ONE, ==, 0);
        if (hypot (x, y) < 25)
          g_assert_cmpfloat_with_epsilon ((double) pixel.a / ANIM_ONE, 0.5, 0.01);
      }
}

static void
test_a_selection_moves_with_its_pixels_and_leaves_no_ghost (void)
{
  g_autoptr (AnimDoc) moved = test_doc_parse ("x");
  g_autoptr (AnimDoc) expected = anim_doc_ref (moved);

  test_select_pixels (&moved, ANIM_SHAPE_ELLIPSE, (AnimRect){ 10, 10, 50, 40 });
  test_select_pixels (&expected, ANIM_SHAPE_ELLIPSE, (AnimRect){ 110, 40, 50, 40 });
  test_advance (&moved, test_work (moved, AT, NULL, anim_work_fill_selection, &TEST_RED, NULL));
  test_advance (&expected, test_work (expected, AT, NULL, anim_work_fill_selection, &TEST_RED, NULL));
  test_advance (&moved, test_work (moved, AT, NULL, anim_work_transform, SHIFT (100, 30), NULL));
  g_assert_cmpint (test_compare_frames (moved, expected, 0), ==, 0);
  g_assert_cmpmem (moved->selected->values, 50 * 40, expected->selected->values, 50 * 40);
  g_assert_cmpint (moved->selected->bounds.x, ==, 110);
}

static void
test_many_drawings_and_clones_once (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABxAC@--");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 1, 2, 3, 5);

  for (int frame = 0; frame < 5; frame += frame == 1 ? 3 : 1)
    test_draw_box (&doc, (AnimCursor){ frame, TEST_LAYER }, (AnimRect){ 50, 100, 1, 1 }, TEST_RED);
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 0, 0 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 1 }, (AnimValue){ { 60, 0 } });
  test_select_pixels (&doc, ANIM_SHAPE_RECTANGLE, (AnimRect){ 45, 95, 10, 10 });
  test_advance (&doc, test_work (doc, AT, keys, anim_work_transform, SHIFT (3, 0), NULL));
  assert_sheet (doc, "ABxAC@--");
  for (int frame = 0; frame < 5; frame++)
    g_assert_cmpint (test_drawn_pixel (doc, (AnimCursor){ frame, TEST_LAYER }, 53, 100).a > 0, ==,
                     frame != 2 && frame != 4);
}

static void
test_cancelling_and_carrying_over (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABC");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 1);
  g_autoptr (AnimWork) work = anim_work_new (doc, AT, keys, ANIM_AUTO_KEY_OFF);
  g_autoptr (AnimWork) cancelled = anim_work_new (doc, AT, keys, ANIM_AUTO_KEY_OFF);

  g_assert_true (anim_work_list_targets (work, TRUE, NULL) && anim_work_list_targets (cancelled, TRUE, NULL));
  anim_progress_cancel (&cancelled->progress);
  assert_refused (anim_work_clear (cancelled, NULL, &error), ANIM_ERROR_CANCELLED);

  g_autoptr (AnimDoc) edited = anim_work_fill_selection (work, &TEST_RED, NULL);

  test_draw_box (&doc, (AnimCursor){ 2, TEST_LAYER }, (AnimRect){ 100, 100, 5, 5 }, TEST_BLUE);
  test_advance (&doc, anim_work_carry_over (work, edited, doc, NULL));
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 102, 102), ==, 0xff0000ff);
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 102, 102), ==, 0xffff0000);
}

static void
test_copy_and_paste (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("xx");

  test_draw_box (&doc, AT, (AnimRect){ 10, 10, 40, 40 }, TEST_RED);
  test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET },
                                          (AnimValue){ { 7, 9 } }, FALSE, NULL));
  test_select_pixels (&doc, ANIM_SHAPE_RECTANGLE, (AnimRect){ 56, 30, 2, 1 });
  for (AnimId layer = ANIM_ROOT_ID; layer <= TEST_LAYER; layer++)
    {
      g_autoptr (AnimCutout) cutout = anim_cutout_new (doc, FIRST_FRAME (layer), NULL);
      g_autoptr (GBytes) bytes = anim_cutout_read (cutout, NULL);
      g_autoptr (AnimDoc) pasted =
          test_work (doc, (AnimCursor){ 1, TEST_LAYER }, NULL, anim_work_paste,
                     &(AnimTransform){ { 1, 0, 0, 1, 0, 50 }, .cutout = cutout }, NULL);

      g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), "\xff\0\0\xff\0\0\0\0", 8);
      g_assert_cmphex (test_render_pixel (pasted, 1, NULL, 56, 80), ==, 0xff0000ff);
      g_assert_cmphex (test_render_pixel (pasted, 1, NULL, 55, 80), ==, 0);
      g_assert_null (pasted->selected);
    }
  assert_refused (anim_cutout_new (doc, (AnimCursor){ 1, TEST_LAYER }, &error), ANIM_ERROR_REFUSED);
}

static void
test_moving_to_a_layer_changes_no_frame (void)
{
  static const char *const sheets[][2] = {
    { "A-B-xA--", "x-------" }, { "A-B-xA--", "-C-D--C-" }, { "AB@--x-B", "C-D@----" }, { "A>B-~---", NULL }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (sheets[i][0]);
      AnimId to = sheets[i][1] ? test_doc_add_sheet (&doc, sheets[i][1]) : ANIM_NO_ID;
      g_autoptr (AnimSelection) keys = KEYS (doc, 0, i == 2 ? 1 : 2);

      test_draw_box (&doc, AT, (AnimRect){ 60, 60, 60, 60 }, (AnimColour){ 1, 0, 0, i == 3 ? 1 : 0.8 });
      test_draw_box (&doc, (AnimCursor){ i == 2 ? 1 : 2, TEST_LAYER },
                     (AnimRect){ i == 3 ? 60 : 70, 60, 60, 60 }, TEST_BLUE);
      test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 0, 0 } });
      test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 7 }, (AnimValue){ { 14, 0 } });
      test_select_pixels (&doc, ANIM_SHAPE_ELLIPSE, (AnimRect){ 80, 70, 60, 40 });

      g_autoptr (AnimDoc) moved = test_work (doc, AT, keys, anim_work_move_to_layer, &to, NULL);

      g_assert_cmpint (test_drawn_pixel (moved, AT, 100, 90).a, ==, 0);
      for (int frame = 0; frame < 8; frame++)
        g_assert_cmpint (test_compare_frames (doc, moved, frame), <=, 1);
    }
}

static void
test_gradients (void)
{
  g_autoptr (AnimDoc) blank = test_doc_parse ("x");
  AnimGradient gradient = { { 50, 70 }, { 150, 70 }, TEST_RED, TEST_BLUE };
  g_autoptr (AnimDoc) linear = test_work (blank, AT, NULL, anim_work_draw_gradient, &gradient, NULL);

  gradient.radial = TRUE;
  gradient.last.a = 0;

  g_autoptr (AnimDoc) radial = test_work (blank, AT, NULL, anim_work_draw_gradient, &gradient, NULL);
  AnimPixel quarter = test_drawn_pixel (linear, AT, 74, 3);

  g_assert_cmphex (test_render_pixel (linear, 0, NULL, 49, 0), ==, 0xff0000ff);
  g_assert_cmphex (test_render_pixel (linear, 0, NULL, 150, 139), ==, 0xffff0000);
  g_assert_true (quarter.a == ANIM_ONE && ABS (quarter.b - anim_fixed (0.245)) <= 64);
  g_assert_cmpint (test_drawn_pixel (linear, AT, 200, 3).a, ==, 0);
  g_assert_cmpint (ABS (test_drawn_pixel (radial, AT, 50, 20).a - anim_fixed (0.505)), <=, 70);
  g_assert_cmpint (test_drawn_pixel (radial, AT, 50, 20).b, <=, 64);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pixels/exact-transforms", test_exact_transforms);
  g_test_add_func ("/pixels/resampling-has-no-fringe-or-shimmer", test_resampling_has_no_fringe_or_shimmer);
  g_test_add_func ("/pixels/a-selection-moves-with-its-pixels-and-leaves-no-ghost",
                   test_a_selection_moves_with_its_pixels_and_leaves_no_ghost);
  g_test_add_func ("/pixels/many-drawings-and-clones-once", test_many_drawings_and_clones_once);
  g_test_add_func ("/pixels/cancelling-and-carrying-over", test_cancelling_and_carrying_over);
  g_test_add_func ("/pixels/copy-and-paste", test_copy_and_paste);
  g_test_add_func ("/pixels/moving-to-a-layer-changes-no-frame", test_moving_to_a_layer_changes_no_frame);
  g_test_add_func ("/pixels/gradients", test_gradients);
  return g_test_run ();
}
