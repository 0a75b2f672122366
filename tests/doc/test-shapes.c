#include "doc/camera.h"
#include "doc/clipping.h"
#include "doc/edit-range.h"
#include "doc/edit-shot.h"
#include "doc/shape-geometry.h"
#include "io/format.h"
#include "ops/shot-size.h"
#include "render/drawing-thumbnail.h"
#include "render/stack.h"
#include "support-shapes.h"
#include "support-work.h"
#include "vector/path-data.h"

#define RED "<rect id='a' x='10' y='10' width='20' height='20' fill='red'/>"
#define BLUE "<rect id='b' x='20' y='20' width='20' height='20' fill='blue'/>"
#define DOT "<circle id='c' cx='100' cy='70' r='9'/>"

#define apply(edit, edited) test_advance (&(edit).doc, edited)
#define assert_pixel(doc, frame, x, y, bytes)                                                                  \
  g_assert_cmphex (test_render_pixel (doc, frame, NULL, x, y), ==, bytes)

/* "a" goes 80 pixels to the right over four frames. */
static AnimId
key_red (AnimShapeEdit *edit)
{
  AnimId red = test_shapes_choose (edit, "a");

  test_key (&edit->doc, (AnimCell){ red, ANIM_SHAPE_POSITION, 0 }, (AnimValue){ { 20, 20 } });
  test_key (&edit->doc, (AnimCell){ red, ANIM_SHAPE_POSITION, 4 }, (AnimValue){ { 100, 20 } });
  return red;
}

static void
test_path_data (void)
{
  static const char *const cases[][2] = {
    { "m1,2 3 4-1-1z l5 0", "M1 2L4 6L3 5ZM1 2L6 2" },
    { "M0 0H3V.5.75h-1e0", "M0 0L3 0L3 0.5L3 0.75L2 0.75" },
    { "M0 0c1 1 2 1 3 0s2-1 3 0", "M0 0C1 1 2 1 3 0C4 -1 5 -1 6 0" },
    { "M0 0Q3 3 6 0t6 0", "M0 0C2 2 4 2 6 0C8 -2 10 -2 12 0" },
    { "M0 0L5 0S6 1 7 0L0 0Z", "M0 0L5 0C5 0 6 1 7 0Z" },
    { "M0 0a0 5 0 104 4", "M0 0L4 4" },
  };
  static const char *const mistakes[] = { "L1 1",  "M1", "M0 0X", "M0 0Z1", "M0 0L1e99 0", "M0 0A1 1 0 2 0 1 1",
                                          "M0x1 0" };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) spline = anim_spline_new ();

      g_assert_true (anim_spline_parse (spline, cases[i][0], NULL));
      assert_text (anim_spline_to_string (spline), cases[i][1]);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autoptr (GArray) spline = anim_spline_new ();

      g_assert_false (anim_spline_parse (spline, mistakes[i], NULL));
    }
}

static void
test_points (void)
{
  g_autoptr (GArray) spline = anim_spline_new ();

  anim_spline_parse (spline, "M0 0C0 8 8 8 8 0Z", NULL);
  g_assert_cmpfloat (anim_spline_measure (spline, ANIM_NO_AFFINE).high.y, ==, 6);
  anim_spline_split (spline, 1, 0.25);
  anim_spline_split (spline, 0, 0.5);
  assert_text (anim_spline_to_string (spline), "M0 0C0 4 2 6 4 6C6 6 8 4 8 0L6 0Z");
  anim_spline_remove (spline, 3);
  anim_spline_remove (spline, 0);
  assert_text (anim_spline_to_string (spline), "M4 6C6 6 8 4 8 0C8 0 2 6 4 6Z");
}

static void
test_any_matrix_is_kept (void)
{
  g_autoptr (AnimLayerDraft) shape = anim_shape_draft_new (&anim_kind_ellipse, 2, NULL);

  anim_shape_draft_set_point (shape, ANIM_SHAPE_STRETCH, (AnimPoint){ 50, 120 });
  for (int i = 0; i < 500; i++)
    {
      double v[6];

      for (int n = 0; n < 6; n++)
        v[n] = g_test_rand_double_range (-3, 3);

      cairo_matrix_t wanted = { v[0], v[1], v[2], v[3], v[4], v[5] };

      if (fabs (v[0] * v[3] - v[1] * v[2]) < 0.1)
        continue;
      anim_shape_draft_place (shape, wanted);

      AnimPoint got = anim_affine_map (anim_shape_get_matrix (shape, ANIM_TIME_ZERO), (AnimPoint){ 3, 7 });

      g_assert_cmpfloat_with_epsilon (got.x, anim_affine_map (wanted, (AnimPoint){ 3, 7 }).x, 1e-5);
      g_assert_cmpfloat_with_epsilon (got.y, anim_affine_map (wanted, (AnimPoint){ 3, 7 }).y, 1e-5);
    }
}

static void
test_arranging (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);

  test_shapes_add (&edit, RED BLUE DOT);
  assert_pixel (edit.doc, 0, 25, 25, TEST_BLUE_BYTES);
  test_shapes_choose (&edit, "a");
  apply (edit, anim_shape_edit_restack (&edit, 1, NULL));
  assert_pixel (edit.doc, 0, 25, 25, TEST_RED_BYTES);
  test_shapes_choose (&edit, "a c");
  apply (edit, anim_shape_edit_restack (&edit, -ANIM_MAX_SHAPES, NULL));
  assert_text (test_shapes_print (&edit), "a c b");
  test_shapes_choose (&edit, "a b");
  apply (edit, anim_shape_edit_group (&edit, NULL));
  assert_text (test_shapes_print (&edit), "c [a b]");
  apply (edit, anim_shape_edit_transform (&edit, (cairo_matrix_t){ 0, 2, -2, 0, 150, 0 }, NULL));
  test_shapes_choose (&edit, "a");
  apply (edit, anim_shape_edit_transform (&edit, anim_affine_move (30, 0), NULL));
  assert_pixel (edit.doc, 0, 159, 20, TEST_RED_BYTES);
  assert_pixel (edit.doc, 0, 160, 20, 0);

  g_autoptr (AnimDoc) grouped = anim_doc_ref (edit.doc);

  test_shapes_choose (&edit, "Group");
  apply (edit, anim_shape_edit_ungroup (&edit, NULL));
  apply (edit, anim_shape_edit_make_paths (&edit, NULL));
  test_assert_same_frame (grouped, edit.doc, 0);
  apply (edit, anim_shape_edit_duplicate (&edit, NULL));
  assert_text (test_shapes_print (&edit), "c a a 2 b b 2");
  apply (edit, anim_shape_edit_delete (&edit, NULL));
  assert_text (test_shapes_print (&edit), "c a b");
  assert_refused (anim_shape_edit_delete (&edit, &error), ANIM_ERROR_REFUSED);
}

static void
test_key_rule (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (TRUE);

  test_shapes_add (&edit, RED BLUE);

  AnimId red = key_red (&edit);

  edit.at.frame = 2;
  assert_refused (anim_shape_edit_transform (&edit, anim_affine_move (0, 50), &error), ANIM_ERROR_NO_KEY);
  g_assert_cmpint (edit.refused.param, ==, ANIM_SHAPE_POSITION);
  edit.at.frame = 4; /* a key of the shape, though not of its drawing */
  apply (edit, anim_shape_edit_transform (&edit, anim_affine_move (0, 50), NULL));
  assert_pixel (edit.doc, 4, 100, 70, TEST_RED_BYTES);
  assert_sheet (edit.doc, "1-------");
  test_shapes_choose (&edit, "a b");
  assert_refused (anim_shape_edit_transform (&edit, anim_affine_move (50, 0), &error), ANIM_ERROR_NO_KEY);
  edit.auto_key = ANIM_AUTO_KEY_BLANK;
  apply (edit, anim_shape_edit_transform (&edit, anim_affine_move (50, 0), NULL));
  assert_sheet (edit.doc, "1---2---");
  assert_pixel (edit.doc, 3, 35, 35, TEST_BLUE_BYTES);
  assert_pixel (edit.doc, 4, 85, 35, TEST_BLUE_BYTES);
  assert_pixel (edit.doc, 4, 150, 70, TEST_RED_BYTES);
  g_assert_nonnull (
      anim_shapes_find (anim_doc_get_shapes_at (edit.doc, edit.at), g_array_index (edit.chosen, AnimId, 0)));
  g_assert_null (anim_shapes_find (anim_doc_get_shapes_at (edit.doc, edit.at), red));
  edit.at.frame = 6;
  test_shapes_add (&edit, DOT);
  assert_text (test_shapes_print (&edit), "c");
  test_set (&edit.doc, TEST_LAYER, ANIM_PARAM_LOCKED, TRUE);
  assert_refused (anim_shape_edit_delete (&edit, &error), ANIM_ERROR_LOCKED);
  assert_refused (anim_doc_key_param (edit.doc, (AnimCell){ red, ANIM_SHAPE_SCALE }, &error),
                  ANIM_ERROR_LOCKED);
}

static void
test_tracks (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (TRUE);

  test_shapes_add (&edit, RED DOT);

  AnimId red = key_red (&edit);

  test_key (&edit.doc, (AnimCell){ red, ANIM_SHAPE_FILL, 4 }, anim_value_from_colour (TEST_RED));
  test_key (&edit.doc, (AnimCell){ red, ANIM_SHAPE_FILL, 6 }, anim_value_from_colour (TEST_BLUE));
  assert_pixel (edit.doc, 1, 30, 20, TEST_RED_BYTES);
  assert_pixel (edit.doc, 1, 29, 20, 0);
  assert_pixel (edit.doc, 5, 100, 20, 0xff800080);

  g_autoptr (GArray) rows = anim_doc_list_rows (edit.doc);
  g_autoptr (AnimPlan) held = anim_plan_new (edit.doc, 6, NULL);
  g_autoptr (AnimPlan) later = anim_plan_new (edit.doc, 7, NULL);
  g_autoptr (AnimDoc) slower = anim_doc_with_rate_keeping_frames (edit.doc, (AnimRate){ 12, 1 });
  g_autoptr (AnimSelection) keys = anim_selection_new ();

  g_assert_cmpint (anim_rows_find (rows, red, ANIM_SHAPE_FILL), ==, 2);
  g_assert_cmpuint (held->key, ==, later->key);
  test_assert_same_frame (edit.doc, slower, 3);
  anim_selection_add_frames (keys, anim_doc_get_track (edit.doc, red, ANIM_SHAPE_POSITION), 0, 8);

  g_autoptr (AnimDoc) clipping = anim_clipping_new (edit.doc, keys, NULL);

  apply (edit, anim_doc_paste (edit.doc, clipping, (AnimCursor){ 2, test_shapes_choose (&edit, "c") }, FALSE,
                               keys, NULL));
  assert_pixel (edit.doc, 6, 100, 20, 0xff000000);
}

static void
test_an_edit_redraws_only_what_it_reaches (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);

  apply (edit, anim_doc_reframe (edit.doc, (AnimRect){ 0, 0, 640, 64 }, NULL));
  test_shapes_add (&edit, RED "<circle cx='600' cy='30' r='9'/>");
  test_shapes_choose (&edit, "a");

  g_autoptr (AnimDoc) edited =
      anim_shape_edit_set_param (&edit, "fill", anim_value_from_colour (TEST_BLUE), NULL);
  g_autoptr (AnimPlan) first = anim_plan_new (edit.doc, 0, NULL);
  g_autoptr (AnimPlan) second = anim_plan_new (edited, 0, NULL);
  g_autoptr (AnimStack) before = anim_stack_new (first, 1, NULL);
  g_autoptr (AnimStack) after = anim_stack_new (second, 1, NULL);

  g_assert_cmpuint (before->keys[0], !=, after->keys[0]);
  g_assert_cmpuint (before->keys[9], ==, after->keys[9]);
}

static void
test_saving (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (TRUE);
  g_autofree char *path = test_path_new ("shapes.pegbar");

  test_shapes_add (&edit,
                   RED "<radialGradient id='g' fx='.2' spreadMethod='repeat' r='.3'><stop stop-color='red'/>"
                       "<stop offset='.3'/><stop offset='1' stop-color='lime'/></radialGradient>"
                       "<clipPath id='p'><path d='M0 0h190v90zM90 20h30v20z' clip-rule='evenodd'/></clipPath>"
                       "<g clip-path='url(#p)' opacity='.7'><circle cx='100' cy='50' r='40' fill='url(#g)'/>"
                       "<path d='M5 5Q90 90 190 20' stroke='blue' stroke-dasharray='9 2 4'/></g>"
                       "<text x='90' y='120' text-anchor='middle' letter-spacing='2'>a &lt;&amp; b</text>");
  apply (edit, anim_shape_edit_set_lettering (
                   &edit, &(AnimLettering){ (char *) "a <&\n\"b\"\1", NULL, ANIM_ALIGN_RIGHT }, NULL));
  key_red (&edit);
  apply (edit, anim_doc_add_key (edit.doc, TEST_LAYER, &(int){ 3 }, ANIM_KEY_COPY, NULL));
  g_assert_true (anim_format_native.write (edit.doc, edit.at, path, NULL, NULL));

  g_autoptr (AnimOpened) opened = anim_open (path, NULL);

  test_assert_same_docs (edit.doc, opened->doc);
  for (int frame = 0; frame < 5; frame++)
    test_assert_same_frame (edit.doc, opened->doc, frame);
}

static void
test_resizing_the_shot (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);

  test_shapes_add (&edit, "<rect id='a' x='0' y='15' width='40' height='10' fill='red'/>");

  AnimId red = key_red (&edit);

  test_key (&edit.doc, (AnimCell){ red, ANIM_SHAPE_ROTATION, 0 }, (AnimValue){ { 0 } });
  test_key (&edit.doc, (AnimCell){ red, ANIM_SHAPE_ROTATION, 4 }, (AnimValue){ { 90 } });
  apply (edit, anim_doc_reframe (edit.doc, (AnimRect){ 50, -10, 100, 70 }, NULL));

  g_autoptr (AnimWork) work = anim_work_new (edit.doc, edit.at, NULL, ANIM_AUTO_KEY_OFF);

  apply (edit, anim_work_scale_shot (work, &(AnimShotScale){ 300, 140 }, NULL));
  apply (edit, anim_doc_reframe (edit.doc, (AnimRect){ 0, 0, TEST_WIDTH, TEST_HEIGHT }, NULL));
  assert_pixel (edit.doc, 4, 135, 20, TEST_RED_BYTES);
  assert_pixel (edit.doc, 4, 164, 99, TEST_RED_BYTES);
  assert_pixel (edit.doc, 4, 134, 20, 0);
  assert_pixel (edit.doc, 4, 164, 100, 0);
}

static void
test_sharp_through_the_camera (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);
  AnimId other = ANIM_NO_ID;

  test_shapes_add (&edit, "<rect x='100.25' y='60' width='5' height='20' fill='red'/>");
  apply (edit,
         anim_doc_add_layer (edit.doc, &anim_kind_paint, FALSE, (AnimPlace){ ANIM_ROOT_ID }, &other, NULL));
  test_draw_box (&edit.doc, FIRST_FRAME (other), (AnimRect){ 50, 50, 100, 50 }, TEST_BLUE);
  apply (edit,
         anim_doc_add_layer (edit.doc, &anim_kind_camera, FALSE, (AnimPlace){ ANIM_ROOT_ID, 2 }, &other, NULL));
  test_set (&edit.doc, other, ANIM_CAMERA_PARAM_ZOOM, 800);
  g_assert_cmphex (test_render_pixel (edit.doc, 0, &(AnimPlanOptions){ .camera = TRUE }, 101, 70), ==,
                   TEST_BLUE_BYTES);
  g_assert_cmphex (test_render_pixel (edit.doc, 0, &(AnimPlanOptions){ .camera = TRUE }, 102, 70), ==,
                   TEST_RED_BYTES);
}

static void
test_skins_and_thumbnails (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);
  AnimOnionSkins skins = { .layer = TEST_LAYER, .opacities = { { 1 }, { 1 } } };
  AnimSkinRef nearest = { 0 };

  test_shapes_add (&edit, RED);
  key_red (&edit);
  g_assert_cmphex (test_render_pixel (edit.doc, 2, &(AnimPlanOptions){ &skins }, 100, 20), ==, TEST_RED_BYTES);
  g_assert_cmpfloat (anim_onion_skins_pick (&skins, edit.doc, 2, (AnimPoint){ 100, 35 }, 50, &nearest), <, 10);
  g_assert_cmpint (nearest.frame, ==, 4);

  g_autofree guint32 *thumbnail = anim_drawing_thumbnail_new (
      edit.doc, anim_doc_get_layer (edit.doc, TEST_LAYER)->sheet->drawings->pdata[0], 32, 32);

  g_assert_cmphex (thumbnail[16 * 32 + 16], ==, 0xffff0000);
  g_assert_cmphex (thumbnail[0], ==, 0xffffffff);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/shapes/path-data", test_path_data);
  g_test_add_func ("/shapes/points", test_points);
  g_test_add_func ("/shapes/any-matrix", test_any_matrix_is_kept);
  g_test_add_func ("/shapes/arranging", test_arranging);
  g_test_add_func ("/shapes/key-rule", test_key_rule);
  g_test_add_func ("/shapes/tracks", test_tracks);
  g_test_add_func ("/shapes/redraws-little", test_an_edit_redraws_only_what_it_reaches);
  g_test_add_func ("/shapes/saving", test_saving);
  g_test_add_func ("/shapes/resizing-the-shot", test_resizing_the_shot);
  g_test_add_func ("/shapes/sharp-through-the-camera", test_sharp_through_the_camera);
  g_test_add_func ("/shapes/skins-and-thumbnails", test_skins_and_thumbnails);
  return g_test_run ();
}
