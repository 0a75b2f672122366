/* Scenes in shots: importing them, choosing another, and their rows and curves. */
#include "doc/drivers.h"
#include "doc/edit-curves.h"
#include "doc/edit-shot.h"
#include "doc/neighbours.h"
#include "doc/scene-bake.h"
#include "io/clips/clip-shot.h"
#include "io/clips/clip-writer.h"
#include "ops/shot-size.h"
#include "support-scenes.h"
#include "support-shapes.h"

#define PAPER 0xffffffffU

/* A red rectangle fills the first scene and sticks out all round; a blue one is its top left quarter. */
static AnimDoc *
import_scene (const char *viewport)
{
  g_autofree char *json = g_strdup_printf (
      "{'canvas': [{'width': 100, 'height': 50, 'viewport': {%s}, 'objects': ["
      "{'type': 'rectangle', 'x': -400, 'y': -400, 'properties': {'width': 900, 'height': 900, 'fill': 'red'}},"
      "{'type': 'rectangle', 'properties': {'width': 50, 'height': 25, 'fill': 'blue'}}]},"
      "{'name': 'Square', 'width': 10, 'height': 10, 'backgroundColor': 'blue'}]}",
      viewport);
  g_autofree char *path = test_write_json (json);
  g_autoptr (AnimDoc) shot = anim_doc_new_shot (200, 200, (AnimRate){ 24, 1 }, 4);
  AnimCursor cursor = { 0, anim_layer_get_child (shot->root, 1)->id };

  return anim_doc_import_clips (shot, path, &cursor, NULL, NULL);
}

static void
test_fits (void)
{
  static const struct
  {
    const char *viewport;
    int left, top, width, height;
  } fits[] = {
    { "", 0, 50, 200, 100 },
    { "'fit': 'cover'", -100, 0, 400, 200 },
    { "'fit': 'fill'", 0, 0, 200, 200 },
    { "'fit': 'none'", 50, 75, 100, 50 },
    { "'fit': 'fitWidth'", 0, 50, 200, 100 },
    { "'fit': 'fitHeight'", -100, 0, 400, 200 },
    { "'fit': 'scaleDown'", 50, 75, 100, 50 },
    { "'fit': 'contain', 'alignment': 'topLeft', 'maxScale': 1.2", 0, 0, 120, 60 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (fits); i++)
    {
      g_autoptr (AnimDoc) doc = import_scene (fits[i].viewport);
      g_autoptr (GBytes) picture = test_render (doc, 0, NULL, 1);
      const guint32 *pixels = g_bytes_get_data (picture, NULL);

      g_test_message ("%s", fits[i].viewport);
      for (int p = 0; p < 200 * 200; p++)
        {
          int x = p % 200 - fits[i].left;
          int y = p / 200 - fits[i].top;
          guint32 own = 2 * x < fits[i].width && 2 * y < fits[i].height ? TEST_BLUE_BYTES : TEST_RED_BYTES;

          g_assert_cmphex (pixels[p], ==,
                           x < 0 || y < 0 || x >= fits[i].width || y >= fits[i].height ? PAPER : own);
        }
    }
}

static void
choose_scene (AnimDoc **doc, const char *name)
{
  test_advance (doc, anim_doc_choose_scene (*doc, &(AnimId){ test_get_rig (*doc)->id }, name, NULL, NULL));
}

static void
test_another_scene_is_fitted_anew (void)
{
  g_autoptr (AnimDoc) doc = import_scene ("");

  choose_scene (&doc, "Square");
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 0, 0), ==, TEST_BLUE_BYTES);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 199, 199), ==, TEST_BLUE_BYTES);
}

static void
test_edits_outlast_a_change_of_scene (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("rig.fmtion");
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);

  test_set (&doc, test_get_shape (doc, "Lamp")->id, ANIM_SHAPE_X, 17);
  choose_scene (&doc, "Reach");
  test_set (&doc, test_get_shape (doc, "Tip")->id, ANIM_SHAPE_X, 19);

  g_autoptr (GPtrArray) files = anim_doc_dup_clip_files (doc, test_get_rig (doc)->id, notes, NULL);
  GBytes *bytes = ((AnimSourceFile *) files->pdata[0])->bytes;
  g_autofree char *text = g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));

  g_assert_true (strstr (text, "\"x\": 17,") && strstr (text, "\"x\": 19,"));
  choose_scene (&doc, "Crane");
  g_assert_cmpfloat (test_get_shape (doc, "Lamp")->params[ANIM_SHAPE_X].value.v[0], ==, 17);
}

static int
count_rows_of (AnimDoc *doc, const char *shape)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (doc);
  int count = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      AnimLayer *layer = g_array_index (rows, AnimRow, i).track.layer;

      count += anim_layer_is_shape (layer) && g_str_equal (layer->name, shape);
    }
  return count;
}

static void
test_an_attached_shape_gets_rows (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("rig.fmtion");
  g_autoptr (AnimDoc) baked = anim_doc_bake_scene (doc, test_get_rig (doc)->id, &(AnimId){ 0 }, NULL);

  g_assert_cmpint (count_rows_of (doc, "Lamp"), ==, 0);
  g_assert_cmpint (count_rows_of (baked, "Lamp"), >, 0);
  test_key (&doc, (AnimCell){ test_get_shape (doc, "Lamp")->id, ANIM_SHAPE_SCALE_X, 3 },
            (AnimValue){ { 300 } });
  g_assert_cmpint (count_rows_of (doc, "Lamp"), ==, 1);
}

#define SLIDING                                                                                                \
  "'objects': [{'id': 'a', 'type': 'circle', 'properties': {'radius': 9}}], 'animations': [{'objectTracks': [" \
  "{'objectId': 'a', 'property': 'x', 'keyframes': [{'time': 0, 'value': 0}, {'time': 1000, 'value': 240}]}]," \
  "'loop': true}]"

static AnimShapeEdit
choose_shape (AnimDoc *doc, const char *name)
{
  AnimId id = test_get_shape (doc, name)->id;

  return (AnimShapeEdit){ doc,
                          { 0, anim_doc_find_shape (doc, id).layer->id },
                          ANIM_AUTO_KEY_OFF,
                          g_array_append_val (g_array_new (FALSE, FALSE, sizeof (AnimId)), id) };
}

static void
test_grouping_never_moves_what_a_clip_places (void)
{
  g_auto (AnimShapeEdit) edit = choose_shape (test_open_scene (SLIDING), "a");
  g_auto (AnimShapeEdit) cropped =
      choose_shape (anim_doc_reframe (edit.doc, (AnimRect){ 5, 0, 99, 99 }, NULL), "a");

  g_assert_null (anim_shape_edit_group (&cropped, NULL));
  test_advance (&edit.doc, anim_shape_edit_group (&edit, NULL));
  test_advance (&edit.doc, anim_shape_edit_transform (&edit, anim_affine_move (7, 0), NULL));
  assert_point (test_locate_shape (edit.doc, "a", test_ms (500)), 127, 0, 1e-6);
  g_assert_null (anim_shape_edit_ungroup (&edit, NULL));
}

static void
test_what_a_clip_moves_has_skins (void)
{
  g_auto (AnimShapeEdit) edit = choose_shape (test_open_scene (SLIDING), "a");
  int frame = 0;

  g_assert_cmpint (anim_doc_find_neighbours (edit.doc, anim_doc_get_layer (edit.doc, edit.at.layer), 12, -1,
                                             (AnimNeighbourFilter){ 0 }, &frame, 1),
                   ==, 1);
  g_assert_cmpint (frame, ==, 12 - anim_layer_get_setting (test_get_rig (edit.doc), ANIM_RIG_PARAM_SKIN_STEP));
}

static void
test_a_short_range_does_not_cut_the_motion (void)
{
  g_autoptr (AnimDoc) whole = test_open_scene (SLIDING);
  AnimDocDraft *draft = anim_doc_draft_new_from (whole);

  anim_doc_draft_set_range (draft, 0, 4);

  g_autoptr (AnimDoc) doc = anim_doc_draft_freeze (draft);

  test_advance (&doc, anim_doc_remove_layer (doc, test_get_rig (doc)->id, NULL));
  assert_point (test_locate_shape (doc, "a", test_ms (1500)), 120, 0, 1e-3);
}

static void
test_scenes_share_no_origins (void)
{
  g_autoptr (AnimDoc) first = test_open_json ("{'canvas': [{'width': 9, 'height': 9, " SLIDING "},"
                                              "{'name': 'B', 'width': 9, 'height': 9, " SLIDING "}]}");
  g_autoptr (AnimDoc) second = anim_doc_ref (first);

  choose_scene (&second, "B");
  g_assert_cmpstr (anim_shape_get_figure (test_get_shape (first, "a"))->origin, !=,
                   anim_shape_get_figure (test_get_shape (second, "a"))->origin);
}

static void
test_a_page_track_places_its_node (void)
{
  g_autoptr (AnimDoc) doc =
      test_open_json ("{'dom': [{'selector': 'p', 'to': {'translateX': '200px', 'y': 50}}]}");
  AnimDrive place = { .node = anim_rig_find_node (anim_layer_get_rig (test_get_rig (doc)), "p"),
                      .source = ANIM_FROM_POSITION };
  AnimPoint halfway;

  g_assert_true (anim_drive_measure (&place, test_get_rig (doc), doc->rate,
                                     anim_doc_frame_of (doc, test_ms (500)), 1, &halfway));
  assert_point (halfway, 100, 25, 1e-6);
}

static void
test_a_colour_key_moves_in_bytes (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("shapes.fmtion");
  g_autoptr (AnimSelection) keys = anim_selection_new ();

  anim_selection_add_key (keys, anim_doc_get_track (doc, test_get_shape (doc, "Sun")->id, ANIM_SHAPE_FILL), 0,
                          1 << 1);
  anim_selection_settle (keys);
  test_advance (&doc,
                anim_doc_stretch_keys (doc, keys, ANIM_NO_STRETCH, (AnimStretch){ 0x60, 1 }, FALSE, NULL));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 60, 70), ==, 0xff2080e0U);
}

static void
test_whole_parameters (void)
{
  g_autoptr (AnimDoc) doc =
      test_open_json ("{'parameters': {'n': {'type': 'int'}}, 'canvas': [{'width': 9, 'height': 9}]}");
  AnimId parameters = anim_scene_rig_get_parameters (test_get_rig (doc))->id;

  test_set (&doc, parameters, ANIM_INPUT_PARAM (0), 2.6);
  g_assert_cmpfloat (
      anim_layer_evaluate (anim_doc_get_layer (doc, parameters), ANIM_INPUT_PARAM (0), ANIM_TIME_ZERO).v[0], ==,
      3);
}

static void
test_any_stroke_can_be_trimmed (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);

  test_shapes_add (&edit, "<path id='a' d='M0 10H20' stroke='red' stroke-width='4'/>"
                          "<path id='b' d='M0 20H60' stroke='red' stroke-width='4'/>");
  for (int i = 0; i < 2; i++)
    {
      AnimId id = test_shapes_choose (&edit, i == 0 ? "a" : "b");

      test_key (&edit.doc, (AnimCell){ id, ANIM_SHAPE_TRIM_END, 0 }, (AnimValue){ { 0 } });
      test_key (&edit.doc, (AnimCell){ id, ANIM_SHAPE_TRIM_END, 4 }, (AnimValue){ { 100 } });
    }
  g_assert_cmphex (test_render_pixel (edit.doc, 2, NULL, 10, 10), !=, TEST_RED_BYTES);
  g_assert_cmphex (test_render_pixel (edit.doc, 2, NULL, 29, 20), ==, TEST_RED_BYTES);

  test_set (&edit.doc, test_shapes_choose (&edit, "a"), ANIM_SHAPE_TRIM_ORDER, 1);
  test_set (&edit.doc, test_shapes_choose (&edit, "b"), ANIM_SHAPE_TRIM_ORDER, 2);
  g_assert_cmphex (test_render_pixel (edit.doc, 2, NULL, 19, 10), ==, TEST_RED_BYTES);
  g_assert_cmphex (test_render_pixel (edit.doc, 2, NULL, 19, 20), ==, TEST_RED_BYTES);
  g_assert_cmphex (test_render_pixel (edit.doc, 2, NULL, 20, 20), !=, TEST_RED_BYTES);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/scenes/shots/fits", test_fits);
  g_test_add_func ("/scenes/shots/another-scene-is-fitted-anew", test_another_scene_is_fitted_anew);
  g_test_add_func ("/scenes/shots/edits-outlast-a-change-of-scene", test_edits_outlast_a_change_of_scene);
  g_test_add_func ("/scenes/shots/an-attached-shape-gets-rows", test_an_attached_shape_gets_rows);
  g_test_add_func ("/scenes/shots/grouping-never-moves-what-a-clip-places",
                   test_grouping_never_moves_what_a_clip_places);
  g_test_add_func ("/scenes/shots/what-a-clip-moves-has-skins", test_what_a_clip_moves_has_skins);
  g_test_add_func ("/scenes/shots/a-short-range-does-not-cut-the-motion",
                   test_a_short_range_does_not_cut_the_motion);
  g_test_add_func ("/scenes/shots/scenes-share-no-origins", test_scenes_share_no_origins);
  g_test_add_func ("/scenes/shots/a-page-track-places-its-node", test_a_page_track_places_its_node);
  g_test_add_func ("/scenes/shots/a-colour-key-moves-in-bytes", test_a_colour_key_moves_in_bytes);
  g_test_add_func ("/scenes/shots/whole-parameters", test_whole_parameters);
  g_test_add_func ("/scenes/shots/any-stroke-can-be-trimmed", test_any_stroke_can_be_trimmed);
  return g_test_run ();
}
