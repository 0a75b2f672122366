/* Painting on layers that have transform masks, and baking those. */
#include "doc/clipping.h"
#include "doc/edit-shot.h"
#include "doc/edit-split.h"
#include "ops/bake-masks.h"
#include "ops/fill.h"
#include "ops/grouping.h"
#include "ops/support-masks.h"
#include "ops/transform.h"
#include "support-shapes.h"

#define WHITE rgba (255, 255, 255, 255)
#define BLACK rgba (0, 0, 0, 255)
#define RED rgba (255, 0, 0, 255)

/* The layer has that kind of mask and an offset, and is in a group that is turned. */
static AnimDoc *
bent_doc_new (int kind, AnimId *out_mask)
{
  AnimDoc *doc = block_doc_new (WHITE);
  g_autoptr (GArray) layers =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimId)), &(AnimId){ TEST_LAYER }, 1);
  AnimId group = ANIM_NO_ID;
  int others = 0;

  *out_mask = add_mask (&doc, TEST_LAYER, kind);
  bend (&doc, FIRST_FRAME (*out_mask));
  set_offset (&doc, TEST_LAYER, 6, -4);
  test_advance (&doc, anim_doc_group_layers (doc, layers, &group, &others, NULL));
  test_set (&doc, add_mask (&doc, group, FREE), ANIM_FREE_PARAM_ROTATION, 160);
  return doc;
}

/* The middle of the dark pixels, and then how many there are. */
static AnimValue
find_ink (AnimDoc *doc, int frame)
{
  g_autofree AnimPixel *pixels = read_frame (doc, frame, CANVAS);
  AnimValue sum = { 0 };

  for (int y = 0; y < TEST_HEIGHT; y++)
    for (int x = 0; x < TEST_WIDTH; x++)
      {
        double ink = (pixels[y * TEST_WIDTH + x].a - pixels[y * TEST_WIDTH + x].r) / (double) ANIM_ONE;

        sum = (AnimValue){ { sum.v[0] + ink * (x + 0.5), sum.v[1] + ink * (y + 0.5), sum.v[2] + ink } };
      }
  return (AnimValue){ { sum.v[0] / sum.v[2], sum.v[1] / sum.v[2], sum.v[2] } };
}

static void
test_paint_lands_under_the_pen (void)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      AnimId mask = ANIM_NO_ID;
      g_autoptr (AnimDoc) doc = bent_doc_new (kind, &mask);

      /* The mask hands the paint on to its layer. */
      test_advance (&doc, test_paint (doc, FIRST_FRAME (mask), ANIM_AUTO_KEY_OFF, INK (6),
                                      SAMPLES ({ 118, 78, 1 }), NULL));

      AnimValue ink = find_ink (doc, 0);

      g_assert_cmpfloat (hypot (ink.v[0] - 118, ink.v[1] - 78), <, 0.3);
    }
}

static void
test_the_brush_keeps_its_size_on_the_canvas (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (WHITE);
  AnimId mask = add_mask (&doc, TEST_LAYER, FREE);

  test_set (&doc, mask, ANIM_FREE_PARAM_SCALE_X, -25);
  test_set (&doc, mask, ANIM_FREE_PARAM_SCALE_Y, 25);
  test_advance (&doc, test_paint (doc, FIRST_FRAME (TEST_LAYER), ANIM_AUTO_KEY_OFF, INK (10),
                                  SAMPLES ({ 20, 20, 1 }), NULL));
  g_assert_cmpfloat_with_epsilon (find_ink (doc, 0).v[2], G_PI * 25, 4);
  test_set (&doc, mask, ANIM_FREE_PARAM_SCALE_X, 0);
  assert_refused (
      test_paint (doc, FIRST_FRAME (TEST_LAYER), ANIM_AUTO_KEY_OFF, INK (10), SAMPLES ({ 20, 20, 1 }), &error),
      ANIM_ERROR_REFUSED);
}

static void
test_shapes_fills_and_selections_are_where_they_are_seen (void)
{
  for (int kind = 0; kind < N_KINDS; kind++)
    {
      AnimId mask = ANIM_NO_ID;
      g_autoptr (AnimDoc) doc = bent_doc_new (kind, &mask);
      g_autoptr (GArray) point = POINTS ({ 110, 72 });
      AnimCursor at = FIRST_FRAME (TEST_LAYER);

      test_select_pixels (&doc, ANIM_SHAPE_RECTANGLE, (AnimRect){ 100, 0, 100, 140 });
      test_draw_box (&doc, at, (AnimRect){ 80, 60, 40, 24 }, (AnimColour){ 0, 0, 0, 1 });
      assert_pixel (pixel_at (doc, 0, 96, 72), WHITE);
      assert_pixel (pixel_at (doc, 0, 104, 64), BLACK);
      assert_pixel (pixel_at (doc, 0, 116, 80), BLACK);
      assert_pixel (pixel_at (doc, 0, 124, 72), WHITE);
      test_advance (&doc, anim_doc_with_selected (doc, NULL));
      for (int own = 0; own < 2; own++)
        {
          AnimFill fill = { .points = point,
                            .colour = TEST_RED,
                            .reference = own ? ANIM_READ_OWN : ANIM_READ_VISIBLE,
                            .options.tolerance = 0.1 };
          g_autoptr (AnimDoc) filled = test_work (doc, at, NULL, anim_work_fill, &fill, NULL);

          assert_pixel (pixel_at (filled, 0, 110, 72), RED);
          assert_pixel (pixel_at (filled, 0, 94, 72), WHITE);
        }
      assert_refused (test_work (doc, at, NULL, anim_work_transform,
                                 &(AnimTransform){ .matrix = { 1, 0, 0, 1, 5, 0 } }, &error),
                      ANIM_ERROR_REFUSED);
    }
}

static AnimDoc *
bake (AnimDoc *doc, AnimId layer, int first, int last, GError **error)
{
  g_autoptr (AnimWork) work = work_on (doc, layer);

  return anim_work_bake_masks (work, &(AnimFrameRange){ first, last }, error);
}

static void
assert_differs_only_on (AnimDoc *a, AnimDoc *b, int changed)
{
  for (int frame = 0; frame < 10; frame++)
    g_assert_cmpint (test_compare_frames (a, b, frame) > 0, ==, frame == changed);
}

static void
test_baking_changes_no_frame_and_paint_changes_one (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (WHITE);

  assert_refused (bake (doc, TEST_LAYER, 0, 0, &error), ANIM_ERROR_REFUSED);

  AnimId mask = add_mask (&doc, TEST_LAYER, ANIM_DEFORM_WARP);

  test_advance (&doc, anim_doc_key_mask (doc, FIRST_FRAME (mask), NULL));
  bend (&doc, (AnimCursor){ 8, mask });
  set_offset (&doc, TEST_LAYER, 9, 4);
  test_set (&doc, TEST_LAYER, ANIM_PARAM_OPACITY, 60);

  g_autoptr (AnimDoc) baked = bake (doc, mask, 4, 4, NULL);

  assert_differs_only_on (doc, baked, -1);
  test_advance (&baked, test_paint (baked, (AnimCursor){ 4, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (6),
                                    SAMPLES ({ 70, 50, 1 }), NULL));
  assert_differs_only_on (doc, baked, 4);
  g_assert_cmpfloat (hypot (find_ink (baked, 4).v[0] - 70, find_ink (baked, 4).v[1] - 50), <, 0.1);

  /* A range over it keeps the paint, and shares the mask. */
  g_autoptr (AnimDoc) range = bake (baked, TEST_LAYER, 2, 6, NULL);
  AnimLayer *layer = anim_doc_get_layer (range, TEST_LAYER);

  assert_differs_only_on (baked, range, -1);
  g_assert_cmpint (anim_layer_count_children (layer), ==, 2);
  g_assert_cmpint (anim_layer_get_child (layer, 1)->sheet->drawings->len, ==, 5);

  /* The masks no longer act on baked frames. */
  g_autoptr (AnimDoc) hidden = anim_doc_ref (range);

  test_set (&hidden, mask, ANIM_PARAM_VISIBLE, FALSE);
  test_assert_same_frame (range, hidden, 6);
  g_assert_cmpint (test_compare_frames (range, hidden, 7), >, 0);

  test_advance (&range, anim_doc_unbake_masks (range, TEST_LAYER, (AnimFrameRange){ 4, 4 }, NULL));
  assert_differs_only_on (doc, range, -1);
  assert_refused (anim_doc_unbake_masks (range, TEST_LAYER, (AnimFrameRange){ 4, 4 }, &error),
                  ANIM_ERROR_REFUSED);
  test_advance (&range, anim_doc_unbake_masks (range, TEST_LAYER, (AnimFrameRange){ 0, 9 }, NULL));
  g_assert_cmpint (anim_layer_count_children (anim_doc_get_layer (range, TEST_LAYER)), ==, 1);
  assert_refused (bake (doc, TEST_LAYER, 3, 2, &error), ANIM_ERROR_USAGE);
  assert_refused (bake (doc, TEST_LAYER, 0, 500000, &error), ANIM_ERROR_LIMIT);
}

/* Frame 4 is baked, and has a dot. */
static AnimDoc *
touched_up_new (AnimDoc *doc, AnimId *out_baked)
{
  AnimDoc *baked = bake (doc, TEST_LAYER, 4, 4, NULL);

  test_advance (&baked, test_paint (baked, (AnimCursor){ 4, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (6),
                                    SAMPLES ({ 70, 50, 1 }), NULL));
  *out_baked = anim_doc_find_painted_layer (baked, (AnimCursor){ 4, TEST_LAYER });
  return baked;
}

static void
test_a_baked_key_covers_its_own_frame (void)
{
  AnimId mask = ANIM_NO_ID;
  AnimId row = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = bent_doc_new (FREE, &mask);
  g_autoptr (AnimDoc) baked = touched_up_new (doc, &row);
  AnimTrack track = anim_doc_get_track (baked, row, ANIM_DRAWINGS);

  g_assert_cmpint (anim_track_count_keys (track), ==, 1);
  for (int by = -3; by <= 3; by += 2)
    {
      g_autoptr (AnimSelection) keys = anim_selection_new ();

      anim_selection_add_frames (keys, track, 4, 5);

      g_autoptr (AnimDoc) clipping = anim_clipping_new (baked, keys, NULL);
      g_autoptr (AnimDoc) moved = anim_doc_drag_keys (baked, keys, by, ANIM_DRAG_MOVE, NULL);
      g_autoptr (AnimDoc) pasted =
          anim_doc_paste (baked, clipping, (AnimCursor){ 4 + by, row }, FALSE, keys, NULL);

      assert_differs_only_on (doc, moved, 4 + by);
      assert_differs_only_on (baked, pasted, 4 + by);
    }

  g_autoptr (AnimDoc) split = anim_doc_split_layer (baked, row, 6, 8, &mask, NULL);

  assert_differs_only_on (baked, split, -1);
}

static void
test_baked_frames_keep_their_time_at_another_rate (void)
{
  AnimId mask = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = bent_doc_new (FREE, &mask);
  g_autoptr (AnimDoc) baked = touched_up_new (doc, &mask);
  const AnimRate rates[] = { { doc->rate.num * 2, doc->rate.den }, { doc->rate.num, doc->rate.den * 3 } };

  for (int i = 0; i < 2; i++)
    {
      g_autoptr (AnimDoc) plain = anim_doc_with_rate (doc, rates[i], NULL);
      g_autoptr (AnimDoc) retimed = anim_doc_with_rate (baked, rates[i], NULL);

      for (int frame = 0; frame < 12; frame++)
        g_assert_cmpint (test_compare_frames (plain, retimed, frame) > 0, ==, i == 0 && frame / 2 == 4);
      test_advance (&retimed, anim_doc_with_rate (retimed, doc->rate, NULL));
      assert_differs_only_on (baked, retimed, -1);
    }
}

static void
test_new_masks_go_above_baked_frames (void)
{
  AnimId mask = ANIM_NO_ID;
  AnimId added = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = bent_doc_new (FREE, &mask);
  g_autoptr (AnimDoc) baked = bake (doc, mask, 4, 4, NULL);

  test_advance (&baked,
                anim_doc_add_layer (baked, &anim_kind_free_mask, FALSE,
                                    anim_doc_place_for (baked, &anim_kind_free_mask, mask), &added, NULL));
  g_assert_cmpuint (anim_layer_get_child (anim_doc_get_layer (baked, TEST_LAYER), 2)->id, ==, added);
}

static void
test_shapes_are_not_changed_under_a_baked_frame (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);
  cairo_matrix_t move = { 1, 0, 0, 1, 5, 0 };

  test_shapes_add (&edit, "<rect width='9' height='9'/>");
  add_mask (&edit.doc, edit.at.layer, FREE);
  test_advance (&edit.doc, bake (edit.doc, edit.at.layer, 0, 0, NULL));

  g_autoptr (AnimLayer) copy = anim_shape_edit_copy (&edit);

  assert_refused (anim_shape_edit_add (&edit, copy, NULL, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_shape_edit_transform (&edit, move, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_shape_edit_delete (&edit, &error), ANIM_ERROR_REFUSED);
  edit.at.frame = 1;

  g_autoptr (AnimDoc) moved = anim_shape_edit_transform (&edit, move, NULL);

  g_assert_nonnull (moved);
}

static void
test_a_baked_group_takes_the_paint (void)
{
  AnimId mask = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = bent_doc_new (ANIM_DEFORM_MESH, &mask);
  AnimId group = anim_doc_get_parent (doc, TEST_LAYER)->id;
  g_autoptr (AnimDoc) baked = bake (doc, group, 0, 0, NULL);

  assert_differs_only_on (doc, baked, -1);
  assert_refused (test_paint (baked, FIRST_FRAME (TEST_LAYER), ANIM_AUTO_KEY_OFF, INK (6),
                              SAMPLES ({ 100, 70, 1 }), &error),
                  ANIM_ERROR_REFUSED);
  test_advance (&baked, test_paint (baked, FIRST_FRAME (group), ANIM_AUTO_KEY_OFF, INK (6),
                                    SAMPLES ({ 100, 70, 1 }), NULL));
  assert_differs_only_on (doc, baked, 0);
}

static void
test_a_picture_that_reaches_the_horizon_can_be_baked (void)
{
  g_autoptr (AnimDoc) doc = block_doc_new (WHITE);
  AnimId mask = add_mask (&doc, TEST_LAYER, FREE);

  test_set (&doc, mask, ANIM_FREE_PARAM_DISTANCE, 20);
  test_set (&doc, mask, ANIM_FREE_PARAM_TILT_X, 70);

  g_autoptr (AnimDoc) baked = bake (doc, TEST_LAYER, 0, 0, NULL);

  assert_pixel (pixel_at (baked, 0, 100, 130), WHITE);
  test_assert_same_frame (doc, baked, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/through-masks/paint-lands-under-the-pen", test_paint_lands_under_the_pen);
  g_test_add_func ("/through-masks/the-brush-keeps-its-size", test_the_brush_keeps_its_size_on_the_canvas);
  g_test_add_func ("/through-masks/shapes-fills-and-selections",
                   test_shapes_fills_and_selections_are_where_they_are_seen);
  g_test_add_func ("/through-masks/baking", test_baking_changes_no_frame_and_paint_changes_one);
  g_test_add_func ("/through-masks/a-baked-key-covers-its-own-frame", test_a_baked_key_covers_its_own_frame);
  g_test_add_func ("/through-masks/baked-frames-at-another-rate",
                   test_baked_frames_keep_their_time_at_another_rate);
  g_test_add_func ("/through-masks/new-masks-go-above-baked-frames", test_new_masks_go_above_baked_frames);
  g_test_add_func ("/through-masks/shapes-under-a-baked-frame",
                   test_shapes_are_not_changed_under_a_baked_frame);
  g_test_add_func ("/through-masks/a-baked-group-takes-the-paint", test_a_baked_group_takes_the_paint);
  g_test_add_func ("/through-masks/baking-to-the-horizon",
                   test_a_picture_that_reaches_the_horizon_can_be_baked);
  return g_test_run ();
}
