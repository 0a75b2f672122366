/* How transform masks look, and how their keys lead from one to the next. */
#include "io/format.h"
#include "ops/shot-size.h"
#include "ops/support-masks.h"

#define PALE rgba (250, 240, 200, 128)

static AnimPoint
map_point (AnimDoc *doc, AnimTime time, AnimPoint point)
{
  g_autoptr (AnimPlacement) placement = anim_placement_new (doc, TEST_LAYER, time);

  g_assert_true (anim_placement_map (placement, point, &point));
  return point;
}

#define assert_near(point, expected_x, expected_y, within)                                                     \
  g_assert_cmpfloat (hypot ((point).x - (expected_x), (point).y - (expected_y)), <=, within)

static void
test_rotation_is_an_angle (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (PALE);
  AnimId mask = add_mask (&doc, TEST_LAYER, FREE);

  test_key (&doc, (AnimCell){ mask, ANIM_FREE_PARAM_ROTATION, 0 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ mask, ANIM_FREE_PARAM_ROTATION, 8 }, (AnimValue){ { 360 } });
  assert_near (map_point (doc, anim_doc_time_of (doc, 2), (AnimPoint){ 140, 70 }), 100, 110, 1e-6);

  /* A quarter turn blurs nothing. */
  assert_pixel (pixel_at (doc, 2, 70, 30), PALE);
  assert_pixel (pixel_at (doc, 2, 69, 30), ANIM_TRANSPARENT);
  test_set (&doc, mask, ANIM_PARAM_OPACITY, 50);
  assert_near (map_point (doc, anim_doc_time_of (doc, 4), (AnimPoint){ 140, 70 }), 100, 110, 1e-6);
}

static void
test_whole_moves_change_no_pixel (void)
{
  for (int kind = 0; kind < FREE; kind++)
    {
      g_autoptr (AnimDoc) doc = block_doc_new (PALE);

      test_draw_line (&doc, FIRST_FRAME (TEST_LAYER), 3, POINTS ({ 70, 50 }, { 130, 90 }));

      g_autoptr (AnimDoc) moved = anim_doc_ref (doc);

      set_offset (&moved, TEST_LAYER, 13, -7);
      map_shape (&doc, FIRST_FRAME (add_mask (&doc, TEST_LAYER, kind)), anim_matrix_move (13, -7));
      test_assert_same_frame (doc, moved, 0);
    }
}

/* Half-transparent, so that a pixel drawn twice shows as well as one left out. */
static void
test_no_seams_and_no_fringes (void)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      g_autoptr (AnimDoc) doc = block_doc_new (PALE);

      bend (&doc, FIRST_FRAME (add_mask (&doc, TEST_LAYER, kind)));

      g_autoptr (AnimPlacement) placement = anim_placement_new (doc, TEST_LAYER, ANIM_TIME_ZERO);
      g_autofree AnimPixel *pixels = read_frame (doc, 0, CANVAS);
      int n_inside = 0;

      for (int i = 0; i < TEST_WIDTH * TEST_HEIGHT; i++)
        {
          int row = i / TEST_WIDTH;
          AnimPoint from = { 0 };

          assert_pixel (pixels[i], anim_pixel_with_alpha (PALE, pixels[i].a));
          anim_placement_unmap (placement, (AnimPoint){ i % TEST_WIDTH + 0.5, row + 0.5 }, &from);
          if (anim_rect_contains (anim_rect_grow (BLOCK, -4), (int) from.x, (int) from.y) && ++n_inside)
            assert_pixel (pixels[i], PALE);
        }
      g_assert_cmpint (n_inside, >, 3000);
    }
}

static void
test_shrinking_averages_unless_nearest (void)
{
  static const int kinds[] = { ANIM_DEFORM_PERSPECTIVE, ANIM_DEFORM_MESH };
  const AnimPixel white = rgba (255, 255, 255, 255);
  const AnimPixel black = rgba (0, 0, 0, 255);
  g_autofree AnimPixel *stripes = g_new (AnimPixel, anim_rect_count (CANVAS));

  for (gsize i = 0; i < anim_rect_count (CANVAS); i++)
    stripes[i] = i % 2 ? white : black;
  for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("x");
      g_autoptr (AnimSurface) surface = anim_surface_new_from_pixels (stripes, CANVAS, NULL);

      test_advance (&doc,
                    anim_doc_put_surface (doc, &(AnimPaintTarget){ FIRST_FRAME (TEST_LAYER) }, surface, NULL));

      AnimId mask = add_mask (&doc, TEST_LAYER, kinds[k]);

      map_shape (&doc, FIRST_FRAME (mask), anim_matrix_scale (0.23, 0.23));
      for (int x = 5; x < 40; x++)
        g_assert_cmpint (distance_between (pixel_at (doc, 0, x, 15), rgba (128, 128, 128, 255)), <,
                         ANIM_ONE / 50);
      test_set (&doc, mask, ANIM_TRANSFORM_PARAM_SAMPLING, ANIM_MASK_SAMPLING_NEAREST);
      for (int x = 5; x < 40; x++)
        g_assert_cmpint (pixel_at (doc, 0, x, 15).r % ANIM_ONE, ==, 0);
    }
}

/* A cage through the middle of a picture leaves the rest, and no line where it cuts. */
static void
test_a_cage_cuts_cleanly (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (PALE);
  AnimCursor at = FIRST_FRAME (add_mask (&doc, TEST_LAYER, ANIM_DEFORM_CAGE));

  set_shape (&doc, at,
             anim_deformation_new_in_box (ANIM_DEFORM_CAGE, (AnimPoint){ 50, 30 }, (AnimPoint){ 100, 110 }, 2,
                                          2, NULL));
  map_shape (&doc, at, anim_matrix_move (0, 10.5));
  for (int x = 62; x < 138; x++)
    assert_pixel (pixel_at (doc, 0, x, 70), PALE);
  assert_pixel (pixel_at (doc, 0, 80, 45), ANIM_TRANSPARENT);
  assert_pixel (pixel_at (doc, 0, 120, 45), PALE);
}

static void
test_a_fold_hides_nothing_behind_transparency (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (rgba (0, 0, 255, 255));
  AnimCursor at = FIRST_FRAME (add_mask (&doc, TEST_LAYER, ANIM_DEFORM_LIQUIFY));
  g_autoptr (AnimDeformation) rest = anim_deformation_new_in_box (ANIM_DEFORM_LIQUIFY, (AnimPoint){ 144, 0 },
                                                                  (AnimPoint){ 152, 140 }, 2, 2, NULL);

  set_shape (&doc, at,
             anim_deformation_move_points (rest, (int[]){ 1, 3 }, 2, (AnimPoint){ -60, 0 }, FALSE, NULL));
  assert_pixel (pixel_at (doc, 0, 120, 70), rgba (0, 0, 255, 255));
}

/* Consumes other, a shape with another number of points. */
static void
check_keys_that_differ (AnimDoc *bent, AnimId mask, AnimDeformation *other)
{
  g_autoptr (AnimDoc) last = anim_doc_ref (bent);
  g_autoptr (AnimDoc) keyed = anim_doc_key_mask (bent, FIRST_FRAME (mask), NULL);

  set_shape (&last, FIRST_FRAME (mask), anim_deformation_ref (other));
  set_shape (&keyed, (AnimCursor){ 8, mask }, other);
  test_assert_same_frame (keyed, bent, 0);
  test_assert_same_frame (keyed, last, 8);

  AnimPoint point = { 75, 52 };
  AnimPoint from = map_point (bent, ANIM_TIME_ZERO, point);
  AnimPoint to = map_point (last, ANIM_TIME_ZERO, point);

  g_assert_cmpfloat (hypot (to.x - from.x, to.y - from.y), >, 5);
  for (int frame = 0; frame <= 8; frame++)
    {
      AnimPoint expected = anim_point_between (from, to, frame / 8.0);

      assert_near (map_point (keyed, anim_doc_time_of (keyed, frame), point), expected.x, expected.y, 1e-6);
      assert_pixel (pixel_at (keyed, frame, (int) expected.x, (int) expected.y), PALE);
    }

  /* A key between them starts from what was there. */
  g_autoptr (AnimDoc) between = anim_doc_key_mask (keyed, (AnimCursor){ 4, mask }, NULL);
  AnimPoint middle = anim_point_between (from, to, 0.5);
  gboolean is_exact = anim_deform_type_is_grid (anim_deform_mask_get_type (anim_doc_get_layer (bent, mask)));

  assert_near (map_point (between, anim_doc_time_of (keyed, 4), point), middle.x, middle.y,
               is_exact ? 0.01 : 2.5);
}

static void
test_keys_may_have_different_points (void)
{
  for (int kind = ANIM_DEFORM_WARP; kind < FREE; kind++)
    {
      g_autoptr (AnimDoc) doc = block_doc_new (PALE);
      AnimCursor at = FIRST_FRAME (add_mask (&doc, TEST_LAYER, kind));
      g_autoptr (AnimDeformation) rest = anim_doc_dup_mask_shape (doc, at, NULL);
      g_autoptr (AnimDeformation) more =
          kind == ANIM_DEFORM_LIQUIFY ? anim_deformation_ref (rest)
                                      : anim_deformation_add_point (rest, (AnimDeformOptions){ .aspect = 1 },
                                                                    (AnimPoint){ 80, 50 }, NULL);
      AnimDeformationDraft *other = anim_deformation_draft_new_from (more);

      for (int i = 0; i < other->n_points; i++)
        other->to[i].x += 20;
      bend (&doc, at);
      check_keys_that_differ (doc, at.layer, anim_deformation_draft_freeze (other));
    }
}

static void
test_points_follow_the_keys_way (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (PALE);
  AnimId mask = add_mask (&doc, TEST_LAYER, ANIM_DEFORM_PERSPECTIVE);
  AnimWay way = test_way ("in");

  test_advance (&doc, anim_doc_key_mask (doc, FIRST_FRAME (mask), NULL));
  bend (&doc, (AnimCursor){ 8, mask });
  assert_near (map_point (doc, anim_doc_time_of (doc, 2), (AnimPoint){ 60, 40 }), 60 - 25 / 4.0, 40 - 18 / 4.0,
               1e-6);
  test_advance (&doc, anim_doc_set_usual_way (doc, mask, &way, NULL));

  double part = anim_way_cover (&way, 0.25);
  g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (doc, (AnimCursor){ 2, mask }, NULL);

  assert_near (map_point (doc, anim_doc_time_of (doc, 2), (AnimPoint){ 60, 40 }), 60 - 25 * part,
               40 - 18 * part, 1e-6);
  assert_refused (anim_doc_set_mask_shape (doc, (AnimCursor){ 2, mask }, shape, FALSE, &error),
                  ANIM_ERROR_NO_KEY);
  assert_refused (anim_deformation_move_points (shape, (int[]){ 0 }, 1, (AnimPoint){ 80, 60 }, FALSE, &error),
                  ANIM_ERROR_REFUSED);
  assert_refused (anim_deformation_move_points (shape, (int[]){ 4 }, 1, (AnimPoint){ 1, 1 }, FALSE, &error),
                  ANIM_ERROR_USAGE);
}

static void
test_dividing_keeps_the_shape (void)
{
  for (int kind = ANIM_DEFORM_CAGE; kind <= ANIM_DEFORM_MESH; kind++)
    {
      g_autoptr (AnimDoc) doc = block_doc_new (PALE);
      AnimCursor at = FIRST_FRAME (add_mask (&doc, TEST_LAYER, kind));

      bend (&doc, at);

      g_autoptr (AnimDoc) divided = anim_doc_ref (doc);
      g_autoptr (AnimDeformation) shape = anim_doc_dup_mask_shape (doc, at, NULL);
      g_autoptr (AnimDeformation) more =
          anim_deformation_add_point (shape, (AnimDeformOptions){ .aspect = 1 }, (AnimPoint){ 75, 48 }, NULL);

      g_assert_cmpint (more->n_points, ==, kind == ANIM_DEFORM_CAGE ? 5 : 16 * ANIM_MESH_STRIDE);
      set_shape (&divided, at, anim_deformation_ref (more));
      g_assert_cmpint (test_compare_frames (doc, divided, 0), <=, 1);
      set_shape (&divided, at,
                 anim_deformation_remove_point (
                     more, kind == ANIM_DEFORM_CAGE ? 1 : anim_deformation_get_node (more, 1, 1), NULL));
      g_assert_cmpint (test_compare_frames (doc, divided, 0), <=, 1);
      assert_refused (anim_deformation_divide (shape, (AnimDeformOptions){ 0 }, 65, 1, &error),
                      (kind == ANIM_DEFORM_CAGE ? ANIM_ERROR_REFUSED : ANIM_ERROR_LIMIT));
    }
}

static void
test_several_points_are_removed_at_once (void)
{
  AnimPoint high = { 80, 80 };
  g_autoptr (AnimDeformation) warp =
      anim_deformation_new_in_box (ANIM_DEFORM_WARP, (AnimPoint){ 0 }, high, 3, 3, NULL);
  g_autoptr (AnimDeformation) mesh =
      anim_deformation_new_in_box (ANIM_DEFORM_MESH, (AnimPoint){ 0 }, high, 5, 5, NULL);
  int nodes[] = { anim_deformation_get_node (mesh, 1, 1), anim_deformation_get_node (mesh, 1, 2),
                  anim_deformation_get_node (mesh, 3, 0), 0 };
  g_autoptr (AnimDeformation) fewer = anim_deformation_remove_points (warp, (int[]){ 0, 2, 0 }, 3, NULL);
  g_autoptr (AnimDeformation) coarse = anim_deformation_remove_points (mesh, nodes, 4, NULL);
  AnimPoint middle = coarse->from[anim_deformation_get_node (coarse, 1, 1)];

  g_assert_cmpint (fewer->n_points, ==, 7);
  g_assert_cmpfloat (fewer->from[0].x, ==, 40);
  g_assert_cmpint (coarse->n_points, ==, 9 * ANIM_MESH_STRIDE);
  g_assert_cmpfloat (hypot (middle.x - 40, middle.y - 60), <, 1e-6);
  assert_refused (anim_deformation_remove_points (mesh, (int[]){ 0 }, 1, &error), ANIM_ERROR_REFUSED);
}

static void
test_liquify_brushes (void)
{
  /* Where each takes a point ten pixels to the right of one dab. */
  static const AnimPoint ways[] = { [ANIM_LIQUIFY_GROW] = { 1, 0 },
                                    [ANIM_LIQUIFY_SHRINK] = { -1, 0 },
                                    [ANIM_LIQUIFY_TWIRL] = { 0, 1 },
                                    [ANIM_LIQUIFY_TWIRL_BACK] = { 0, -1 } };
  g_autoptr (AnimDeformation) rest =
      anim_deformation_new_in_box (ANIM_DEFORM_LIQUIFY, (AnimPoint){ 0, 0 }, (AnimPoint){ 9, 9 }, 2, 2, NULL);
  AnimPoint dab = { 100, 70 };

  for (AnimLiquifyMode mode = ANIM_LIQUIFY_GROW; mode < ANIM_LIQUIFY_RESTORE; mode++)
    {
      g_autoptr (AnimDeformation) bent =
          anim_liquify_stroke (rest, &(AnimLiquifyBrush){ mode, 80, 1, 4 }, &dab, 1, NULL);
      g_autoptr (AnimDeformation) eased =
          anim_liquify_stroke (bent, &(AnimLiquifyBrush){ ANIM_LIQUIFY_RESTORE, 80, 1, 4 }, &dab, 1, NULL);
      double moved[2];

      for (int i = 0; i < 2; i++)
        {
          g_auto (AnimMapping) mapping =
              anim_mapping_between (i ? eased : bent, NULL, 0, 1, (AnimDeformOptions){ 0 });
          AnimPoint to;

          anim_mapping_map (&mapping, (AnimPoint){ 150, 70 }, &to);
          assert_near (to, 150, 70, 0);
          anim_mapping_map (&mapping, (AnimPoint){ 110, 70 }, &to);
          moved[i] = (to.x - 110) * ways[mode].x + (to.y - 70) * ways[mode].y;
        }
      g_assert_true (moved[0] > 0.5 && moved[1] < 0.8 * moved[0]);
    }
  assert_refused (anim_liquify_stroke (rest, &(AnimLiquifyBrush){ ANIM_LIQUIFY_PUSH, 80, 1, 4 },
                                       (AnimPoint[]){ dab, { 9000, 70 } }, 2, &error),
                  ANIM_ERROR_LIMIT);
}

static void
test_masks_follow_the_shots_size (void)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      g_autoptr (AnimDoc) doc = block_doc_new (PALE);

      bend (&doc, FIRST_FRAME (add_mask (&doc, TEST_LAYER, kind)));
      set_offset (&doc, TEST_LAYER, 3, 5);

      g_autoptr (AnimWork) work = work_on (doc, TEST_LAYER);
      g_autoptr (AnimDoc) cropped = anim_doc_reframe (doc, (AnimRect){ 21, -10, 90, 90 }, NULL);
      g_autoptr (AnimDoc) scaled =
          anim_work_scale_shot (work, &(AnimShotScale){ 3 * TEST_WIDTH, 2 * TEST_HEIGHT }, NULL);
      AnimPoint place = map_point (doc, ANIM_TIME_ZERO, (AnimPoint){ 75, 52 });

      assert_near (map_point (cropped, ANIM_TIME_ZERO, (AnimPoint){ 75 - 21, 52 + 10 }), place.x - 21,
                   place.y + 10, 1e-6);
      assert_near (map_point (scaled, ANIM_TIME_ZERO, (AnimPoint){ 75 * 3, 52 * 2 }), place.x * 3, place.y * 2,
                   1e-6);
      assert_pixel (pixel_at (scaled, 0, (int) (place.x * 3), (int) (place.y * 2)), PALE);
    }
}

static void
test_a_stack_of_keyed_masks_is_saved (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (PALE);
  g_autofree char *path = test_path_new ("masks.pegbar");

  for (int kind = 0; kind < N_KINDS; kind++)
    {
      AnimId mask = add_mask (&doc, TEST_LAYER, kind);

      test_advance (&doc, anim_doc_key_mask (doc, FIRST_FRAME (mask), NULL));
      bend (&doc, (AnimCursor){ 3 + kind, mask });
      test_advance (&doc, anim_doc_key_mask (doc, (AnimCursor){ 1, mask }, NULL));
    }
  g_assert_true (anim_format_native.write (doc, FIRST_FRAME (TEST_LAYER), path, NULL, NULL));

  g_autoptr (AnimOpened) opened = anim_open (path, NULL);

  for (int frame = 0; frame < 9; frame += 2)
    test_assert_same_frame (doc, opened->doc, frame);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/transform-masks/rotation-is-an-angle", test_rotation_is_an_angle);
  g_test_add_func ("/transform-masks/whole-moves-change-no-pixel", test_whole_moves_change_no_pixel);
  g_test_add_func ("/transform-masks/no-seams-and-no-fringes", test_no_seams_and_no_fringes);
  g_test_add_func ("/transform-masks/shrinking-averages-unless-nearest",
                   test_shrinking_averages_unless_nearest);
  g_test_add_func ("/transform-masks/a-cage-cuts-cleanly", test_a_cage_cuts_cleanly);
  g_test_add_func ("/transform-masks/a-fold-hides-nothing", test_a_fold_hides_nothing_behind_transparency);
  g_test_add_func ("/transform-masks/keys-may-have-different-points", test_keys_may_have_different_points);
  g_test_add_func ("/transform-masks/points-follow-the-keys-way", test_points_follow_the_keys_way);
  g_test_add_func ("/transform-masks/dividing-keeps-the-shape", test_dividing_keeps_the_shape);
  g_test_add_func ("/transform-masks/removing-several-points", test_several_points_are_removed_at_once);
  g_test_add_func ("/transform-masks/liquify-brushes", test_liquify_brushes);
  g_test_add_func ("/transform-masks/masks-follow-the-shots-size", test_masks_follow_the_shots_size);
  g_test_add_func ("/transform-masks/a-stack-of-keyed-masks-is-saved", test_a_stack_of_keyed_masks_is_saved);
  return g_test_run ();
}
