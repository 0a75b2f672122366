#include "ops/shot-size.h"
#include "ops/support-ops.h"

#define RED rgba (255, 0, 0, 255)

static const AnimCursor first = { 0, TEST_LAYER };

static AnimDoc *
scaled (AnimDoc *doc, int width, int height, AnimResample resample, GError **error)
{
  g_autoptr (AnimWork) work = work_on (doc, TEST_LAYER);

  return anim_work_scale_shot (work, &(AnimShotScale){ width, height, resample }, error);
}

static void
test_reframing_moves_every_frame (void)
{
  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      AnimRect area = { 13 * (int) seed - 70, 50 - 9 * (int) seed, 90 + 20 * (int) seed, 77 };
      g_autoptr (AnimDoc) cropped = anim_doc_reframe (doc, area, NULL);
      g_autoptr (AnimDoc) back =
          anim_doc_reframe (cropped, (AnimRect){ -area.x, -area.y, TEST_WIDTH, TEST_HEIGHT }, NULL);

      test_assert_same_docs (doc, back);
      for (int frame = 0; frame < 10; frame++)
        {
          g_autofree AnimPixel *before = read_frame (doc, frame, area);
          g_autofree AnimPixel *after =
              read_frame (cropped, frame, (AnimRect){ 0, 0, cropped->width, cropped->height });

          g_assert_cmpmem (before, anim_rect_count (area) * sizeof *before, after,
                           anim_rect_count (area) * sizeof *after);
        }
    }
}

static void
test_anchors (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  put_block (&doc, first, (AnimRect){ 7, 9, 1, 1 }, RED, ANIM_TRANSPARENT);
  select_area (&doc, (AnimRect){ 7, 9, 1, 1 }, FALSE);
  for (int anchor = 0; anchor < 9; anchor++)
    {
      g_autoptr (AnimDoc) larger =
          anim_doc_resize_canvas (doc, TEST_WIDTH + 21, TEST_HEIGHT + 40, anchor, NULL);
      g_autoptr (AnimDoc) back = anim_doc_resize_canvas (larger, TEST_WIDTH, TEST_HEIGHT, anchor, NULL);
      int x = 7 + (int[]){ 0, 10, 21 }[anchor % 3];
      int y = 9 + 20 * (anchor / 3);

      assert_pixel (pixel_at (larger, 0, x, y), RED);
      g_assert_cmpint (anim_mask_get (larger->selected, x, y), ==, 255);
      test_assert_same_docs (doc, back);
    }
}

static void
test_crop_to_selection (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (AnimWork) none = work_on (doc, TEST_LAYER);

  assert_refused (anim_work_crop_to_selection (none, NULL, &error), ANIM_ERROR_REFUSED);
  for (int inverted = FALSE; inverted <= TRUE; inverted++)
    {
      select_area (&doc, (AnimRect){ -5, -5, inverted ? 300 : 45, 35 }, inverted);

      g_autoptr (AnimWork) work = work_on (doc, TEST_LAYER);
      g_autoptr (AnimDoc) cropped = anim_work_crop_to_selection (work, NULL, NULL);

      g_assert_cmpint (cropped->width, ==, inverted ? TEST_WIDTH : 40);
      g_assert_cmpint (cropped->height, ==, inverted ? TEST_HEIGHT - 30 : 30);
      assert_pixel (pixel_at (cropped, 0, 10, inverted ? -20 : 10), rgba (0, 0, 0, 255));
    }
}

static void
test_nearest_pixels_are_exact (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-A-");
  g_autoptr (AnimSurface) noise = test_random_surface (random);
  g_auto (AnimPaintTarget) target = { 0 };
  const AnimRect area = { -70, -70, 340, 280 };

  anim_paint_target_init (&target, doc, first, ANIM_AUTO_KEY_OFF, NULL);
  test_advance (&doc, anim_doc_put_surface (doc, &target, noise, NULL));
  test_advance (&doc, anim_doc_reframe (doc, (AnimRect){ 3, -7, TEST_WIDTH, TEST_HEIGHT }, NULL));
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 1, 2 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 4 }, (AnimValue){ { 21, -6 } });

  g_autoptr (AnimDoc) large = scaled (doc, 3 * TEST_WIDTH, 2 * TEST_HEIGHT, ANIM_RESAMPLE_PIXELS, NULL);

  assert_sheet (large, "A-B-A-");
  g_assert_cmpuint (anim_doc_get_layer (large, TEST_LAYER)->sheet->drawings->len, ==, 2);
  for (int frame = 0; frame < 6; frame++)
    {
      g_autofree AnimPixel *before = read_frame (doc, frame, area);
      g_autofree AnimPixel *after =
          read_frame (large, frame, (AnimRect){ 3 * area.x, 2 * area.y, 3 * area.width, 2 * area.height });

      for (int y = 0; y < 2 * area.height; y++)
        for (int x = 0; x < 3 * area.width; x++)
          g_assert_cmpint (distance_between (after[y * 3 * area.width + x], before[y / 2 * area.width + x / 3]),
                           ==, 0);
    }
}

/* The centre and the amount of paint scale, whatever the rounding of the offset, and its colour stays. */
static void
test_smooth_scaling_keeps_place_and_colour (void)
{
  static const int widths[] = { 37, 150, 333 };

  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A");
      double factor = (double) widths[i] / TEST_WIDTH;

      put_block (&doc, first, (AnimRect){ 40, 30, 60, 50 }, RED, ANIM_TRANSPARENT);
      set_offset (&doc, TEST_LAYER, 11, 0);
      test_advance (&doc, scaled (doc, widths[i], TEST_HEIGHT, ANIM_RESAMPLE_SMOOTH, NULL));

      g_autofree AnimPixel *row = read_frame (doc, 0, (AnimRect){ 0, 50, widths[i], 1 });
      double sum = 0;
      double moment = 0;

      for (int x = 0; x < widths[i]; x++)
        {
          g_assert_cmpint (row[x].r, ==, row[x].a);
          sum += (double) row[x].a / ANIM_ONE;
          moment += (x + 0.5) * row[x].a / ANIM_ONE;
        }
      g_assert_cmpfloat_with_epsilon (sum, 60 * factor, 0.15);
      g_assert_cmpfloat_with_epsilon (moment / sum, 81 * factor, 0.1);
    }
}

static void
test_a_background_keeps_covering (void)
{
  static const int sizes[][2] = { { 1, 1 }, { 77, 51 }, { 531, 290 } };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  put_block (&doc, first, (AnimRect){ 0, 0, TEST_WIDTH, TEST_HEIGHT }, RED, ANIM_TRANSPARENT);
  select_area (&doc, (AnimRect){ 7, 9, 1, 1 }, FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++)
    {
      g_autoptr (AnimDoc) sized = scaled (doc, sizes[i][0], sizes[i][1], ANIM_RESAMPLE_SMOOTH, NULL);
      g_autofree AnimPixel *pixels = read_frame (sized, 0, (AnimRect){ 0, 0, sized->width, sized->height });

      for (int p = 0; p < sized->width * sized->height; p++)
        g_assert_cmpint (distance_between (pixels[p], RED), ==, 0);
      g_assert_null (sized->selected);
    }
}

static void
test_curves_scale_with_their_handles (void)
{
  for (guint32 seed = 0; seed < 8; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      g_autoptr (AnimDoc) sized = scaled (doc, TEST_WIDTH / 2, TEST_HEIGHT * 3 / 2, ANIM_RESAMPLE_SMOOTH, NULL);
      g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

      for (guint i = 0; i < layers->len; i++)
        for (int frame = 0; frame < 12; frame++)
          {
            AnimLayer *layer = layers->pdata[i];
            AnimValue before = anim_layer_evaluate (layer, ANIM_PARAM_OFFSET, anim_doc_time_of (doc, frame));
            AnimValue after = anim_layer_evaluate (anim_doc_get_layer (sized, layer->id), ANIM_PARAM_OFFSET,
                                                   anim_doc_time_of (doc, frame));
            double slack = layer->params[ANIM_PARAM_OFFSET].curve ? 1e-6 : 0.501;

            g_assert_cmpfloat_with_epsilon (after.v[0], before.v[0] * 0.5, slack);
            g_assert_cmpfloat_with_epsilon (after.v[1], before.v[1] * 1.5, slack);
          }
    }
}

static void
test_limits (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (AnimWork) cancelled = work_on (doc, TEST_LAYER);

  assert_refused (scaled (doc, 0, 10, ANIM_RESAMPLE_SMOOTH, &error), ANIM_ERROR_LIMIT);
  assert_refused (anim_doc_resize_canvas (doc, G_MININT, 10, 8, &error), ANIM_ERROR_LIMIT);
  assert_refused (anim_doc_reframe (doc, (AnimRect){ G_MININT, 0, 10, 10 }, &error), ANIM_ERROR_LIMIT);
  anim_progress_cancel (&cancelled->progress);
  assert_refused (anim_work_scale_shot (cancelled, &(AnimShotScale){ 9, 9 }, &error), ANIM_ERROR_CANCELLED);
  put_block (&doc, first, (AnimRect){ 3000000, 0, 4, 4 }, RED, ANIM_TRANSPARENT);
  assert_refused (scaled (doc, ANIM_MAX_CANVAS, 10, ANIM_RESAMPLE_SMOOTH, &error), ANIM_ERROR_LIMIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shot-size/reframing-moves-every-frame", test_reframing_moves_every_frame);
  g_test_add_func ("/shot-size/anchors", test_anchors);
  g_test_add_func ("/shot-size/crop-to-selection", test_crop_to_selection);
  g_test_add_func ("/shot-size/nearest-pixels-are-exact", test_nearest_pixels_are_exact);
  g_test_add_func ("/shot-size/smooth-scaling-keeps-place-and-colour",
                   test_smooth_scaling_keeps_place_and_colour);
  g_test_add_func ("/shot-size/a-background-keeps-covering", test_a_background_keeps_covering);
  g_test_add_func ("/shot-size/curves-scale-with-their-handles", test_curves_scale_with_their_handles);
  g_test_add_func ("/shot-size/limits", test_limits);
  return g_test_run ();
}
