/* Bars, retiming, the stage and drivers, on a rig with one node that slides. */
#include "doc/camera.h"
#include "doc/edit-clips.h"
#include "doc/edit-drivers.h"
#include "doc/edit-shot.h"
#include "io/clips/clip-shot.h"
#include "io/format.h"
#include "support.h"

#include <glib/gstdio.h>

/* At 24 fps, "slide" takes X from 0 to 10 in as many frames, "turn" goes round twice, and "stay" holds X. */
static const char text[] =
    "{\"format_version\": \"1.8.0\", \"animations\": {"
    "\"slide\": {\"animation_length\": 0.41667, \"timeline\": {\"0.25\": \"bang\"}, \"bones\": {\"hand\": {"
    "  \"position\": {\"0\": [0, 0, 0], \"0.04167\": [1, 0, 0], \"0.08333\": [2, 0, 0], \"0.41667\": [10, 0, 0]}}}},"
    "\"turn\": {\"animation_length\": 0.5, \"bones\": {\"hand\": {"
    "  \"rotation\": {\"0\": [0, 0, 0], \"0.5\": [0, 0, 720]}}}},"
    "\"stay\": {\"animation_length\": 0.5, \"bones\": {\"hand\": {\"position\": [100, 0, 0]}}}}}";

enum
{
  SLIDE,
  TURN,
  STAY
};

static AnimId rig;

static AnimDoc *
shot_new (void)
{
  g_autofree char *path = test_path_new ("hand.animation.json");
  g_autoptr (AnimDoc) doc = test_doc_parse ("a-------------------------------");
  AnimCursor cursor = { 0, TEST_LAYER };

  g_assert_true (g_file_set_contents (path, text, -1, NULL));

  g_autoptr (AnimDoc) imported = anim_doc_import_clips (doc, path, &cursor, NULL, NULL);

  rig = cursor.layer;
  return anim_doc_set_rig_view (imported, (AnimClipRef){ rig, -1 }, ANIM_VIEW_FRONT, 0, NULL);
}

static AnimId
place (AnimDoc **doc, int clip, int frame)
{
  AnimId bar = ANIM_NO_ID;

  test_advance (doc, anim_doc_place_clip (*doc, (AnimClipRef){ rig, clip }, frame, &bar, NULL));
  return bar;
}

static AnimId
first_bar (AnimDoc *doc)
{
  return anim_layer_get_child (anim_doc_get_layer (doc, rig), 0)->id;
}

/* X on every other frame. */
static char *
print_places (AnimDoc *doc, int end)
{
  GString *places = g_string_new (NULL);
  AnimLayer *layer = anim_doc_get_layer (doc, rig);

  for (int frame = 0; frame < end; frame += 2)
    {
      g_autofree double *pose = anim_rig_layer_dup_pose (layer, doc->rate, anim_doc_time_of (doc, frame), -1);

      g_string_append_printf (
          places, "%s%.0f", frame > 0 ? " " : "",
          *anim_pose_get (pose, anim_rig_get_node (anim_layer_get_rig (layer), 0), ANIM_SLOT_TRANSLATION));
    }
  return g_string_free (places, FALSE);
}

static AnimValue
value_at (AnimDoc *doc, AnimId layer, int param, int frame)
{
  return anim_layer_evaluate (anim_doc_get_layer (doc, layer), param, anim_doc_time_of (doc, frame));
}

static AnimDoc *
stage (AnimDoc *doc, int clip)
{
  return anim_doc_stage_clip (doc, (AnimClipRef){ rig, clip }, (AnimCursor){ 0, TEST_LAYER }, NULL, NULL);
}

static void
retime (AnimDoc **doc, int clip, int frames)
{
  g_autoptr (AnimDoc) staged = stage (*doc, clip);
  g_autoptr (AnimDoc) retimed = anim_clip_retime (staged, frames, TRUE, NULL);

  test_advance (doc, anim_doc_unstage (retimed, NULL));
}

static void
test_bars (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_NOTHING);
  assert_text (print_places (doc, 16), "0 2 4 6 8 0 0 0");
  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_HOLD);
  assert_text (print_places (doc, 16), "0 2 4 6 8 10 10 10");
  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_LOOP);
  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_START, 2);
  assert_text (print_places (doc, 16), "0 0 2 4 6 8 0 2");
  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_SPEED, 50);
  assert_text (print_places (doc, 16), "0 0 1 2 3 4 5 6");
}

static void
test_overlaps (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  place (&doc, TURN, 0);
  assert_text (print_places (doc, 10), "0 2 4 6 8");

  AnimId upper = place (&doc, STAY, 4);

  assert_text (print_places (doc, 10), "0 2 100 100 100");
  test_set (&doc, upper, ANIM_CLIP_STRIP_PARAM_INFLUENCE, 50);
  assert_text (print_places (doc, 10), "0 2 52 53 54");
  test_set (&doc, upper, ANIM_CLIP_STRIP_PARAM_INFLUENCE, 100);
  test_set (&doc, upper, ANIM_CLIP_STRIP_PARAM_FADE_IN, 4);
  assert_text (print_places (doc, 10), "0 2 4 53 100");
  test_set (&doc, upper, ANIM_PARAM_VISIBLE, FALSE);
  assert_text (print_places (doc, 10), "0 2 4 6 8");
}

static void
test_a_loop_ends_where_the_next_bar_starts (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  AnimId next = place (&doc, STAY, 14);

  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_LOOP);
  test_set (&doc, next, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_HOLD);
  assert_text (print_places (doc, 30), "0 2 4 6 8 0 2 100 100 100 100 100 100 100 100");
  test_set (&doc, next, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_NOTHING);
  assert_text (print_places (doc, 30), "0 2 4 6 8 0 2 100 100 100 100 100 100 6 8");
}

static void
test_a_loop_finishes_its_lap_below_the_next_bar (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  AnimId next = place (&doc, TURN, 14);

  test_set (&doc, first_bar (doc), ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_LOOP);
  test_set (&doc, next, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_HOLD);
  assert_text (print_places (doc, 30), "0 2 4 6 8 0 2 4 6 8 10 10 10 10 10");
}

static void
test_angles (void)
{
  AnimValue turned = { { 0, 0, 0, -1 } };
  const double degrees[] = { 170, -40, 25 };

  for (int axis = 0; axis < 3; axis++)
    turned = anim_quaternion_with_angle (turned, axis, degrees[axis]);
  for (int axis = 0; axis < 3; axis++)
    g_assert_cmpfloat_with_epsilon (anim_quaternion_to_degrees (turned).v[axis], degrees[axis], 1e-9);
  g_assert_cmpfloat (turned.v[0], <, 0);
}

static void
test_a_chain_follows_a_retimed_clip (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  place (&doc, SLIDE, -1);
  place (&doc, STAY, -1);
  assert_text (print_places (doc, 24), "0 2 4 6 8 0 2 4 6 8 100 100");
  retime (&doc, SLIDE, 20);
  assert_text (print_places (doc, 44), "0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5 6 7 8 9 100 100");
  g_assert_cmpint (anim_doc_get_last_frame (doc), >=, 51);

  g_autoptr (AnimDoc) staged = stage (doc, SLIDE);

  g_assert_nonnull (anim_doc_get_marker_on (staged, 12));
}

static void
test_retiming_loses_no_key (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  retime (&doc, SLIDE, 2);

  g_autoptr (AnimDoc) staged = stage (doc, SLIDE);
  g_autoptr (GArray) curves =
      anim_clip_list_curves (anim_layer_get_library (anim_doc_get_layer (doc, rig))->source, staged);
  AnimCurve *curve = g_array_index (curves, AnimClipCurve, 0).curve;

  g_assert_cmpint (curve->n_keys, ==, 4);
  g_assert_cmpfloat_with_epsilon (anim_time_to_frames (curve->keys[3].head.time, staged->rate), 2, 1e-3);
  assert_refused (anim_clip_retime (staged, 0, TRUE, &error), ANIM_ERROR_REFUSED);
}

static void
test_the_stage_takes_only_keys (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  g_autoptr (AnimDoc) staged = stage (doc, SLIDE);
  g_autoptr (AnimDoc) faster = anim_doc_with_rate (staged, (AnimRate){ 60, 1 }, NULL);
  AnimId added = ANIM_NO_ID;
  g_autoptr (AnimDoc) more =
      anim_doc_add_layer (staged, &anim_kind_paint, TRUE, (AnimPlace){ ANIM_ROOT_ID, 0 }, &added, NULL);

  assert_refused (anim_doc_unstage (faster, &error), ANIM_ERROR_IN_CLIP);
  assert_refused (anim_doc_unstage (more, &error), ANIM_ERROR_IN_CLIP);
  test_set (&doc, rig, ANIM_PARAM_LOCKED, TRUE);

  g_autoptr (AnimDoc) locked = stage (doc, SLIDE);

  assert_refused (anim_doc_unstage (locked, &error), ANIM_ERROR_LOCKED);
}

static void
test_following (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  test_advance (&doc, anim_doc_follow_node (doc, rig, 0, FALSE, (AnimCursor){ 4, TEST_LAYER }, NULL));

  double step = value_at (doc, TEST_LAYER, ANIM_PARAM_OFFSET, 5).v[0];

  g_assert_cmpfloat (fabs (step), >, 1);
  for (int frame = 0; frame < 10; frame++)
    {
      g_assert_cmpfloat_with_epsilon (value_at (doc, TEST_LAYER, ANIM_PARAM_OFFSET, frame).v[0],
                                      (frame - 4) * step, 0.02);
      g_assert_cmpfloat_with_epsilon (value_at (doc, TEST_LAYER, ANIM_PARAM_OFFSET, frame).v[1], 0, 1e-6);
    }
  assert_refused (anim_doc_set_param (doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 1 } },
                                      TRUE, &error),
                  ANIM_ERROR_DRIVEN);

  g_autoptr (AnimDoc) baked = anim_doc_remove_drivers (doc, TEST_LAYER, TRUE, NULL);
  g_autoptr (AnimDoc) unlinked = anim_doc_remove_drivers (doc, TEST_LAYER, FALSE, NULL);

  retime (&doc, SLIDE, 20);
  retime (&baked, SLIDE, 20);
  g_assert_cmpfloat_with_epsilon (value_at (doc, TEST_LAYER, ANIM_PARAM_OFFSET, 8).v[0], 0, 0.02);
  g_assert_cmpfloat_with_epsilon (value_at (baked, TEST_LAYER, ANIM_PARAM_OFFSET, 8).v[0], 4 * step, 0.02);
  g_assert_cmpint (anim_track_count_keys (anim_doc_get_track (baked, TEST_LAYER, ANIM_PARAM_OFFSET)), >, 1);
  g_assert_null (anim_doc_get_layer (unlinked, TEST_LAYER)->params[ANIM_PARAM_OFFSET].curve);
}

static void
test_a_channel_drives_opacity (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  const AnimKind *kind = anim_layer_get_library (anim_doc_get_layer (doc, rig))->source->kinds[0];
  AnimDrive drive = { .source = ANIM_FROM_CHANNEL,
                      .channel = (char *) kind->own_params[0].name,
                      .param = (char *) "opacity" };

  test_advance (&doc, anim_doc_add_driver (doc, rig, &drive, 20, (AnimCursor){ 0, TEST_LAYER }, NULL));
  g_assert_cmpfloat_with_epsilon (value_at (doc, TEST_LAYER, ANIM_PARAM_OPACITY, 2).v[0], 40, 0.1);
  g_assert_cmpfloat (value_at (doc, TEST_LAYER, ANIM_PARAM_OPACITY, 9).v[0], ==, 100);
  drive.channel = (char *) "none";
  assert_refused (anim_doc_add_driver (doc, rig, &drive, 1, (AnimCursor){ 0, TEST_LAYER }, &error),
                  ANIM_ERROR_REFUSED);
}

static void
test_rotation_is_unwound (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  test_advance (&doc, anim_doc_show_only_clip (doc, (AnimClipRef){ rig, TURN }));
  test_advance (&doc, anim_doc_follow_node (doc, rig, 0, TRUE, (AnimCursor){ 6, TEST_LAYER }, NULL));

  AnimLayer *mask = anim_layer_get_child (anim_doc_get_layer (doc, TEST_LAYER), 0);

  for (int frame = 0; frame < 12; frame++)
    g_assert_cmpfloat_with_epsilon (
        fabs (value_at (doc, mask->id, anim_kind_find_param (mask->kind, "rotation"), frame).v[0]),
        60 * abs (frame - 6), 1e-6);
}

static void
test_a_turning_camera_holds_the_node (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  AnimId camera = ANIM_NO_ID;
  AnimPoint nodes[10];

  place (&doc, TURN, 0);
  test_advance (
      &doc, anim_doc_add_layer (doc, &anim_kind_camera, TRUE, (AnimPlace){ ANIM_ROOT_ID, 0 }, &camera, NULL));
  test_advance (&doc, anim_doc_follow_node (doc, rig, 0, TRUE, (AnimCursor){ 1, camera }, NULL));
  g_assert_true (anim_drive_measure (&(AnimDrive){ .source = ANIM_FROM_POSITION },
                                     anim_doc_get_layer (doc, rig), doc->rate, 0, G_N_ELEMENTS (nodes), nodes));
  for (int frame = 0; frame < (int) G_N_ELEMENTS (nodes); frame++)
    {
      AnimLens lens = anim_doc_get_lens (doc, anim_doc_time_of (doc, frame));

      g_assert_cmpfloat (hypot (lens.position.x - nodes[frame].x, lens.position.y - nodes[frame].y), <, 1e-6);
      g_assert_cmpfloat_with_epsilon (fabs (lens.turn), abs (frame - 1) * G_PI / 3, 1e-6);
    }
}

static void
test_saving (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  g_autofree char *source = test_path_new ("hand.animation.json");
  g_autofree char *path = test_path_new ("shot.pegbar");

  place (&doc, TURN, 3);
  retime (&doc, SLIDE, 7);
  test_set (&doc, rig, ANIM_RIG_PARAM_EXPORTED, TRUE);
  test_set (&doc, rig, ANIM_RIG_PARAM_TRAIL, 0);
  test_advance (&doc, anim_doc_follow_node (doc, rig, 0, TRUE, (AnimCursor){ 0, TEST_LAYER }, NULL));
  g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0, TEST_LAYER }, path, NULL, NULL));
  g_assert_cmpint (g_unlink (source), ==, 0);

  g_autoptr (AnimOpened) opened = anim_open (path, NULL);

  for (int frame = 0; frame < 16; frame += 3)
    test_assert_same_frame (doc, opened->doc, frame);
}

static void
test_the_stage_follows_a_bar (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();
  AnimId bar = place (&doc, TURN, 12);

  test_set (&doc, bar, ANIM_STRIP_PARAM_SPEED, 50);

  g_autoptr (AnimDoc) placed = stage (doc, TURN);
  g_autoptr (AnimDoc) unplaced =
      anim_doc_stage_clip (doc, (AnimClipRef){ rig, STAY }, (AnimCursor){ 7, TEST_LAYER }, NULL, NULL);

  g_assert_cmpint (anim_stage_frame_to_shot (placed, 3), ==, 18);
  g_assert_cmpint (anim_stage_frame_from_shot (placed, 18), ==, 3);
  g_assert_cmpint (anim_stage_frame_from_shot (placed, 2), ==, 0);
  g_assert_cmpint (anim_stage_frame_from_shot (placed, 100), ==, 12);
  g_assert_cmpint (anim_stage_frame_to_shot (unplaced, 3), ==, 7);
}

static gboolean
is_found (AnimDoc *doc, const char *search)
{
  g_autoptr (AnimDoc) staged =
      anim_doc_stage_clip (doc, (AnimClipRef){ rig, TURN }, (AnimCursor){ 0, TEST_LAYER }, search, NULL);

  return anim_stage_lists (anim_doc_get_stage (staged), anim_layer_get_child (staged->root, 0), ANIM_DRAWINGS);
}

static void
test_searching_the_stage (void)
{
  g_autoptr (AnimDoc) doc = shot_new ();

  g_assert_true (is_found (doc, "ROT hand"));
  g_assert_false (is_found (doc, "rot foot"));
  g_assert_false (is_found (doc, "position")); /* which has no keys in that clip */
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/rigs/bars", test_bars);
  g_test_add_func ("/rigs/overlaps", test_overlaps);
  g_test_add_func ("/rigs/a-loop-ends-where-the-next-bar-starts", test_a_loop_ends_where_the_next_bar_starts);
  g_test_add_func ("/rigs/a-loop-finishes-its-lap", test_a_loop_finishes_its_lap_below_the_next_bar);
  g_test_add_func ("/rigs/angles", test_angles);
  g_test_add_func ("/rigs/a-chain-follows-a-retimed-clip", test_a_chain_follows_a_retimed_clip);
  g_test_add_func ("/rigs/retiming-loses-no-key", test_retiming_loses_no_key);
  g_test_add_func ("/rigs/the-stage-takes-only-keys", test_the_stage_takes_only_keys);
  g_test_add_func ("/rigs/following", test_following);
  g_test_add_func ("/rigs/a-channel-drives-opacity", test_a_channel_drives_opacity);
  g_test_add_func ("/rigs/rotation-is-unwound", test_rotation_is_unwound);
  g_test_add_func ("/rigs/a-turning-camera-holds-the-node", test_a_turning_camera_holds_the_node);
  g_test_add_func ("/rigs/saving", test_saving);
  g_test_add_func ("/rigs/the-stage-follows-a-bar", test_the_stage_follows_a_bar);
  g_test_add_func ("/rigs/searching-the-stage", test_searching_the_stage);
  return g_test_run ();
}
