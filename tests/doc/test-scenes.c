/* Scenes of our own for constraints, IK, physics and state machines, and what they do to shapes. */
#include "doc/edit-clips.h"
#include "doc/scene-bake.h"
#include "doc/scene-pose.h"
#include "doc/shape-geometry.h"
#include "ops/shot-size.h"
#include "support-scenes.h"

/* An arm of 100 and a hand of 50 from (100, 100), with a dot on the finger at its end. */
#define ARM(limits)                                                                                            \
  "'objects': [{'id': 'dot', 'type': 'circle', 'properties': {'radius': 4, 'fill': 'red'}}],"                  \
  "'skeletons': [{'id': 's', 'x': 100, 'y': 100, 'attachments': [{'boneName': 'finger', 'objectId': 'dot'}],"  \
  "'bones': [{'name': 'arm', 'length': 100" limits                                                             \
  "}, {'name': 'hand', 'parentBoneName': 'arm', 'length': 50},"                                                \
  "{'name': 'finger', 'parentBoneName': 'hand'}]}]"

#define TURN(id, bone, ms, from, to)                                                                           \
  "{'id': '" id "', 'duration': " #ms ", 'skeletonId': 's', 'boneTracks': [{'boneName': '" bone "',"           \
  "'rotation': [{'time': 0, 'value': " #from "}, {'time': " #ms ", 'value': " #to "}]}]}"

#define SLOW TURN ("slow", "arm", 1000, 0, 40)
#define UP TURN ("up", "arm", 500, -80, -80)
#define FAST TURN ("fast", "arm", 500, 100, 180)
#define WAVE TURN ("wave", "hand", 1000, 60, 60)
#define CLIPS ARM ("") ", 'animations': [" SLOW "," UP "," FAST "," WAVE "]"

#define MACHINE(states, transitions)                                                                           \
  CLIPS ", 'stateMachines': [{'parameters': [{'id': 'go', 'type': 'trigger'},"                                 \
        "{'id': 'on', 'type': 'boolean'}, {'id': 'mix', 'type': 'number'}], 'layers': [{'states': ["           \
        "{'id': 'in', 'type': 'entry'}, {'id': 'any', 'type': 'any'}, {'id': 'out', 'type': 'exit'}," states   \
        "], 'transitions': [{'fromStateId': 'in', 'toStateId': 'a'}" transitions "]}]}]"

#define PLAY(id, clip, more) "{'id': '" id "', 'type': 'animation', 'animationId': '" clip "'" more "}"
#define FIRED "'conditions': [{'parameterId': 'go', 'operator': 'fired'}]"

static cairo_matrix_t
world_of (AnimDoc *doc, const char *name, double ms)
{
  AnimLayer *layer = test_get_rig (doc);
  const AnimRig *rig = anim_layer_get_rig (layer);
  g_autofree double *pose = anim_rig_layer_dup_pose (layer, doc->rate, test_ms (ms), -1);

  return anim_bone_get_world ((AnimBone){ rig, pose, anim_rig_get_node (rig, anim_rig_find_node (rig, name)) });
}

static double
heading (AnimDoc *doc, const char *name, double ms)
{
  return atan2 (world_of (doc, name, ms).yx, world_of (doc, name, ms).xx) / ANIM_DEGREE;
}

static AnimPoint
start (AnimDoc *doc, const char *name, double ms)
{
  return anim_affine_map (world_of (doc, name, ms), (AnimPoint){ 0 });
}

#define assert_heading(doc, name, ms, wanted)                                                                  \
  g_assert_cmpfloat_with_epsilon (heading (doc, name, ms), wanted, 0.01)

static AnimCell
input (AnimDoc *doc, const char *name, int frame)
{
  AnimLayer *parameters = anim_scene_rig_get_parameters (test_get_rig (doc));

  return (AnimCell){ parameters->id, anim_kind_find_param (parameters->kind, name), frame };
}

static void
set_input (AnimDoc **doc, const char *name, AnimValue value)
{
  test_advance (doc, anim_doc_set_param (*doc, input (*doc, name, 0), value, FALSE, NULL));
}

static void
fire (AnimDoc **doc, int frame)
{
  test_advance (doc, anim_doc_key_param (*doc, input (*doc, "go", frame), NULL));
}

#define AIM(more)                                                                                                  \
  ", 'constraints': [{'id': 'c', 'type': 'aim', 'config': {'boneName': 'arm', 'target': {'x': 100, 'y': 200}" more \
  "}}]"

static void
test_aim (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (ARM ("") AIM (", 'offset': 10"));
  g_autoptr (AnimDoc) damped = test_open_scene (ARM ("") AIM (", 'damping': 0.9"));
  g_autoptr (AnimDoc) limited = test_open_scene (ARM (", 'minRotation': -20, 'maxRotation': 30") AIM (""));

  assert_heading (doc, "arm", 0, 100);
  set_input (&doc, "c/weight", (AnimValue){ { 0.25 } });
  assert_heading (doc, "arm", 0, 25);
  set_input (&doc, "c/target", (AnimValue){ { 200, 0 } });
  assert_heading (doc, "arm", 0, -35 / 4.0);
  assert_heading (damped, "arm", 0, 0);
  assert_heading (damped, "arm", 110, 90 - 90 * pow (0.9, 6.6));
  assert_heading (limited, "arm", 0, 30);
}

#define PATH(more)                                                                                                                    \
  ", 'constraints': [{'id': 'c', 'type': 'path', 'config': {'boneName': 'hand', 'pathData': 'M0 10 h100 v100', 'position': 0.75" more \
  "}}]"

static void
test_path (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (ARM ("") PATH (", 'rotate': true"));
  g_autoptr (AnimDoc) level = test_open_scene (ARM ("") PATH (", 'translateY': false"));

  assert_point (start (doc, "hand", 0), 200, 160, 0.001);
  assert_point (test_locate_shape (doc, "dot", ANIM_TIME_ZERO), 200, 210, 0.001);
  set_input (&doc, "c/position", (AnimValue){ { 0 } });
  assert_point (test_locate_shape (doc, "dot", ANIM_TIME_ZERO), 150, 110, 0.001);
  set_input (&level, "c/position", (AnimValue){ { 0.25 } });
  assert_point (start (level, "hand", 0), 150, 100, 0.001);
  assert_heading (level, "hand", 0, 0);
}

#define IK(bend)                                                                                                                             \
  ", 'ikChains': [{'id': 'k', 'startBoneName': 'arm', 'endBoneName': 'hand', 'iterations': 100, 'tolerance': 0.001, 'bendDirection': " #bend \
  "}],"                                                                                                                                      \
  "'ikTargets': [{'id': 't', 'chainId': 'k', 'x': 200, 'y': 100}]"

/* The chain starts straight, and in line with its target. */
static void
test_reach (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (ARM ("") IK (1));
  g_autoptr (AnimDoc) other = test_open_scene (ARM ("") IK (-1));
  g_autoptr (AnimDoc) limited = test_open_scene (ARM (", 'minRotation': -10, 'maxRotation': 10") IK (1));
  double shoulder = acos (1 - 50.0 * 50 / (2 * 100 * 100)) / ANIM_DEGREE;

  assert_point (start (doc, "finger", 0), 200, 100, 0.01);
  assert_heading (doc, "arm", 0, -shoulder);
  assert_heading (other, "arm", 0, shoulder);
  assert_heading (limited, "arm", 0, -10);
  set_input (&doc, "t/weight", (AnimValue){ { 0.5 } });
  assert_heading (doc, "arm", 0, -shoulder / 2);
  set_input (&other, "t/target", (AnimValue){ { 100, 900 } });
  assert_point (start (other, "finger", 0), 100, 250, 0.01);
}

/* The arm is let go 40° from its pose, so it is a damped oscillator with ω = 10 and ζ = 0.2. */
#define SPRING                                                                                                 \
  ARM ("")                                                                                                     \
  ", 'animations': [" TURN (                                                                                   \
      "kick", "arm", 1, 0,                                                                                     \
      40) "], 'procedural': {'springBones': [{'boneName': 'arm', 'stiffness': 200, 'damping': 8, 'mass': 2}]}"

static void
test_spring (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (SPRING);
  double damped = 10 * sqrt (1 - 0.04);

  for (int ms = 0; ms <= 2000; ms += 70)
    {
      double t = ms / 1000.0;

      g_assert_cmpfloat_with_epsilon (
          heading (doc, "arm", ms), 40 - 40 * exp (-2 * t) * (cos (damped * t) + 2 / damped * sin (damped * t)),
          1);
    }
  set_input (&doc, "run-physics", (AnimValue){ { FALSE } });
  assert_heading (doc, "arm", 100, 40);
}

static void
test_jiggle (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (ARM ("") ", 'animations': [" TURN (
      "swing", "arm", 200, 0, 90) "],"
                                  "'procedural': {'jiggleBones': [{'boneName': 'hand', 'maxDistance': 15}]}");
  AnimPoint lagging = start (doc, "hand", 200);

  assert_point (start (doc, "hand", 0), 200, 100, 1e-6);
  g_assert_cmpfloat_with_epsilon (hypot (lagging.x - 100, lagging.y - 200), 15, 1e-6);
  g_assert_cmpfloat (lagging.x, >, 100);
  assert_point (start (doc, "hand", 8000), 100, 200, 0.001);
}

/* With no stiffness it comes to hang straight down, and with some, where that balances gravity. */
static void
test_chain (void)
{
  g_autoptr (AnimDoc) limp = test_open_scene (ARM (
      "") ", 'procedural': {'boneChains': [{'boneNames': ['arm', 'hand'], 'stiffness': 0, 'damping': 4, 'gravity': {'x': 0, 'y': 900}}]}");
  g_autoptr (AnimDoc) stiff = test_open_scene (ARM (
      "") ", 'procedural': {'boneChains': [{'boneNames': ['arm'], 'stiffness': 9, 'damping': 4, 'gravity': {'x': 0, 'y': 900}}]}");
  AnimPoint elbow = start (limp, "hand", 300);

  assert_heading (limp, "arm", 0, 0);
  g_assert_cmpfloat (elbow.y, >, 110);
  g_assert_cmpfloat_with_epsilon (hypot (elbow.x - 100, elbow.y - 100), 100, 1e-6);
  assert_point (start (limp, "finger", 20000), 100, 250, 0.01);
  assert_heading (stiff, "arm", 20000, 45);
}

static void
test_any_frame_is_the_same_and_near (void)
{
  g_autoptr (AnimDoc) played = test_open_scene (SPRING);
  g_autoptr (AnimDoc) jumped = test_open_scene (SPRING);
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  double headings[250];

  for (int frame = 0; frame < 250; frame++) /* at 25 fps most lie between two steps */
    headings[frame] = heading (played, "arm", 40.0 * frame);
  heading (jumped, "arm", 10000);
  for (int i = 0; i < 100; i++)
    {
      int frame = g_rand_int_range (random, 0, 250);
      gsize before = anim_scene_rig_count_steps (test_get_rig (jumped));

      g_assert_cmpfloat (heading (jumped, "arm", 40.0 * frame), ==, headings[frame]);
      g_assert_cmpuint (anim_scene_rig_count_steps (test_get_rig (jumped)) - before, <,
                        ANIM_STEPS_A_SECOND / 4);
    }
}

static void
test_an_edit_simulates_only_what_is_looked_at (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (SPRING);

  test_set (&doc, test_get_rig (doc)->id, ANIM_PARAM_OPACITY, 50);
  g_assert_cmpuint (anim_scene_rig_count_steps (test_get_rig (doc)), ==, 0);
  test_locate_shape (doc, "dot", test_ms (500));
  g_assert_cmpuint (anim_scene_rig_count_steps (test_get_rig (doc)), ==, ANIM_STEPS_A_SECOND / 2 + 1);
}

static void
test_loop_modes (void)
{
  g_autoptr (AnimDoc) once = test_open_scene (MACHINE (PLAY ("a", "slow", ", 'speed': 2"), ""));
  g_autoptr (AnimDoc) loop = test_open_scene (MACHINE (PLAY ("a", "slow", ", 'loopMode': 'loop'"), ""));
  g_autoptr (AnimDoc) back = test_open_scene (MACHINE (PLAY ("a", "slow", ", 'loopMode': 'pingPong'"), ""));

  assert_heading (once, "arm", 250, 20);
  assert_heading (once, "arm", 1250, 40);
  assert_heading (loop, "arm", 1000, 0);
  assert_heading (loop, "arm", 1250, 10);
  assert_heading (back, "arm", 1250, 30);
}

static void
test_triggers_and_fades (void)
{
  g_autoptr (AnimDoc) doc =
      test_open_scene (MACHINE (PLAY ("a", "slow", "") "," PLAY ("b", "up", ""),
                                ", {'fromStateId': 'a', 'toStateId': 'b', 'duration': 500, " FIRED
                                "}, {'fromStateId': 'b', 'toStateId': 'a', " FIRED "}"));
  AnimPoint before = test_locate_shape (doc, "dot", test_ms (1250));

  assert_point (before, 100 + 150 * cos (40 * ANIM_DEGREE), 100 + 150 * sin (40 * ANIM_DEGREE), 0.001);
  fire (&doc, 12);
  assert_heading (doc, "arm", 500, 20);
  assert_heading (doc, "arm", 750, (30 - 80) / 2.0);
  assert_heading (doc, "arm", 1250, -80); /* the trigger is spent */
  assert_point (test_locate_shape (doc, "dot", test_ms (1250)), 100 + 150 * cos (80 * ANIM_DEGREE),
                100 - 150 * sin (80 * ANIM_DEGREE), 0.001);
  fire (&doc, 36);
  assert_heading (doc, "arm", 1750, 10);
}

static void
test_exit_time_any_and_exit (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (MACHINE (
      PLAY ("a", "slow", "") "," PLAY ("b", "up", "") "," PLAY ("c", "fast", ""),
      ", {'fromStateId': 'a', 'toStateId': 'b', 'exitTime': 0.5, " FIRED
      "}, {'fromStateId': 'c', 'toStateId': 'out', 'exitTime': 0.25},"
      "{'fromStateId': 'any', 'toStateId': 'c', 'conditionMode': 'any', 'conditions': [{'parameterId': 'on', 'operator': '==', 'value': true},"
      "{'parameterId': 'mix', 'operator': '>', 'value': 5}]}"));

  fire (&doc, 1);
  assert_heading (doc, "arm", 450, 18); /* the trigger waits */
  assert_heading (doc, "arm", 500, -80);
  test_key (&doc, input (doc, "on", 0), (AnimValue){ { FALSE } });
  test_key (&doc, input (doc, "on", 12), (AnimValue){ { TRUE } });
  test_key (&doc, input (doc, "on", 14), (AnimValue){ { FALSE } });
  assert_heading (doc, "arm", 550, 108); /* it came first, and was not started again */
  assert_heading (doc, "arm", 1500, 120);
}

/* Halfway, a lap takes 750 ms. */
static void
test_blend (void)
{
  g_autoptr (AnimDoc) doc =
      test_open_scene (MACHINE ("{'id': 'a', 'type': 'blend1d', 'inputParameterId': 'mix', 'blendAnimations': ["
                                "{'animationId': 'fast', 'value': 10}, {'animationId': 'slow', 'value': 0}]}",
                                ""));

  assert_heading (doc, "arm", 500, 20);
  set_input (&doc, "mix", (AnimValue){ { 5 } });
  assert_heading (doc, "arm", 375, (20 + 140) / 2.0);
  set_input (&doc, "mix", (AnimValue){ { 99 } });
  assert_heading (doc, "arm", 250, 140);
}

static void
test_layers (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (
      MACHINE (PLAY ("a", "slow", ""),
               "]}, {'weight': 0.5, 'states': [{'id': 'in', 'type': 'entry'}," PLAY (
                   "a", "wave", "") "], 'transitions': [{'fromStateId': 'in', 'toStateId': 'a'}"));

  assert_heading (doc, "arm", 500, 20);
  assert_heading (doc, "hand", 500, 20 + 30);
  test_advance (&doc, anim_doc_show_only_clip (doc, (AnimClipRef){ test_get_rig (doc)->id, 1 }));
  assert_heading (doc, "hand", 250, -80);
}

static void
test_a_bone_key_moves_the_shapes (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (MACHINE (PLAY ("a", "slow", ""), ""));
  g_autoptr (AnimDoc) staged =
      anim_doc_stage_clip (doc, (AnimClipRef){ test_get_rig (doc)->id, 0 }, (AnimCursor){ 0 }, NULL, NULL);
  AnimId hand = ANIM_NODE_ID (anim_rig_find_node (anim_layer_get_rig (test_get_rig (doc)), "hand"));

  test_key (&staged,
            (AnimCell){ hand, anim_kind_find_param (anim_doc_get_layer (staged, hand)->kind, "rotation") },
            (AnimValue){ { 90 } });
  test_advance (&doc, anim_doc_unstage (staged, NULL));
  assert_point (test_locate_shape (doc, "dot", ANIM_TIME_ZERO), 200, 150, 0.001);

  g_autoptr (AnimDoc) other =
      anim_doc_stage_clip (doc, (AnimClipRef){ test_get_rig (doc)->id, 1 }, (AnimCursor){ 0 }, NULL, NULL);
  g_autoptr (AnimDoc) posed = anim_stage_ref_posed_shot (other, 0);
  g_autoptr (AnimPlan) plan = anim_plan_new (other, 0, NULL);
  g_autoptr (AnimPlan) again = anim_plan_new (other, 0, NULL);

  assert_point (test_locate_shape (posed, "dot", ANIM_TIME_ZERO), 100 + 150 * cos (80 * ANIM_DEGREE),
                100 - 150 * sin (80 * ANIM_DEGREE), 0.001);
  g_assert_cmpuint (plan->key, ==, again->key);
}

static void
test_inherited_parts (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (
      "'objects': [{'id': 'all', 'type': 'circle', 'x': 10}, {'id': 'upright', 'type': 'circle', 'x': 10},"
      "{'id': 'unscaled', 'type': 'circle', 'x': 10}, {'id': 'home', 'type': 'circle', 'x': 10}],"
      "'skeletons': [{'x': 100, 'y': 100, 'bones': [{'name': 'b', 'rotation': 90, 'scaleX': 2}], 'attachments': ["
      "{'boneName': 'b', 'objectId': 'all'}, {'boneName': 'b', 'objectId': 'upright', 'inheritRotation': false},"
      "{'boneName': 'b', 'objectId': 'unscaled', 'inheritScale': false}, {'boneName': 'b', 'objectId': 'home', 'inheritPosition': false}]}]");

  assert_point (test_locate_shape (doc, "all", ANIM_TIME_ZERO), 100, 120, 1e-6);
  assert_point (test_locate_shape (doc, "upright", ANIM_TIME_ZERO), 120, 100, 1e-6);
  assert_point (test_locate_shape (doc, "unscaled", ANIM_TIME_ZERO), 100, 110, 1e-6);
  assert_point (test_locate_shape (doc, "home", ANIM_TIME_ZERO), 0, 20, 1e-6);
}

#define SLIDE(property)                                                                                        \
  "{'objectId': 'dot', 'property': '" property                                                                 \
  "', 'keyframes': [{'time': 0, 'value': 0}, {'time': 1000, 'value': 100}]}"

static void
test_clips_move_objects (void)
{
  g_autoptr (AnimDoc) doc = test_open_scene (
      "'objects': [{'id': 'dot', 'type': 'circle'}], 'animations': [{'duration': 1000, 'loop': true,"
      "'objectTracks': [" SLIDE ("x") "," SLIDE (
          "y") "]}], 'tracks': [{'objectId': 'dot', 'property': 'y', 'keyframes': [{'time': 0, 'value': 7}]}]");

  assert_point (test_locate_shape (doc, "dot", test_ms (1250)), 25, 7, 1e-6);
  assert_refused (anim_doc_set_param (doc, (AnimCell){ test_get_shape (doc, "dot")->id, ANIM_SHAPE_X },
                                      (AnimValue){ 0 }, TRUE, &error),
                  ANIM_ERROR_REFUSED);
}

static void
test_a_parameter_plays_its_tracks (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("shapes.fmtion");
  AnimId bar = test_get_shape (doc, "Bar")->id;

  test_key (&doc, input (doc, "page/progress", 12), (AnimValue){ { 1 } });
  g_assert_cmpfloat_with_epsilon (
      anim_shape_get_number (test_get_shape (doc, "Bar"), ANIM_SHAPE_WIDTH, test_ms (250)), 305, 1e-4);
  test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ bar, ANIM_SHAPE_WIDTH, 12 }, (AnimValue){ { 110 } },
                                          FALSE, NULL));
  g_assert_cmpint (test_get_shape (doc, "Bar")->params[ANIM_SHAPE_WIDTH].curve->n_keys, ==, 2);
  g_assert_cmpfloat_with_epsilon (
      anim_shape_get_number (test_get_shape (doc, "Bar"), ANIM_SHAPE_WIDTH, test_ms (250)), 60, 1e-4);
}

static void
assert_same_places (AnimDoc *a, AnimDoc *b, double scale, AnimPoint shift)
{
  for (int frame = 0; frame < 48; frame++)
    {
      AnimPoint wanted = test_locate_shape (a, "Lamp", anim_doc_time_of (a, frame));

      assert_point (test_locate_shape (b, "Lamp", anim_doc_time_of (b, frame)), wanted.x * scale + shift.x,
                    wanted.y * scale + shift.y, 1e-4);
    }
}

static void
test_motion_outlives_the_rig (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("rig.fmtion");
  AnimId copy = ANIM_NO_ID;
  g_autoptr (AnimDoc) baked = anim_doc_bake_scene (doc, test_get_rig (doc)->id, &copy, NULL);
  g_autoptr (AnimDoc) bare = anim_doc_remove_layer (doc, test_get_rig (doc)->id, NULL);

  test_advance (&baked,
                anim_doc_remove_layer (baked, anim_doc_get_parent (baked, test_get_rig (baked)->id)->id, NULL));
  g_assert_false (anim_shape_is_bound (test_get_shape (baked, "Lamp")));
  g_assert_nonnull (anim_param_get_keyed (&test_get_shape (bare, "Lamp")->params[ANIM_SHAPE_X]));
  assert_same_places (doc, baked, 1, (AnimPoint){ 0 });
  assert_same_places (doc, bare, 1, (AnimPoint){ 0 });
  g_assert_cmpuint (anim_layer_get_child (anim_doc_get_layer (baked, copy), 0)->sheet->drawings->len, <=, 24);
}

static void
test_the_rig_goes_with_the_shot (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("rig.fmtion");
  g_autoptr (AnimWork) work = anim_work_new (doc, (AnimCursor){ 0 }, NULL, ANIM_AUTO_KEY_OFF);
  g_autoptr (AnimDoc) scaled = anim_work_scale_shot (work, &(AnimShotScale){ 800, 600 }, NULL);
  g_autoptr (AnimDoc) cropped = anim_doc_reframe (scaled, (AnimRect){ 30, 20, 500, 500 }, NULL);

  assert_same_places (doc, cropped, 2, (AnimPoint){ -30, -20 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/scenes/aim", test_aim);
  g_test_add_func ("/scenes/path", test_path);
  g_test_add_func ("/scenes/reach", test_reach);
  g_test_add_func ("/scenes/spring", test_spring);
  g_test_add_func ("/scenes/jiggle", test_jiggle);
  g_test_add_func ("/scenes/chain", test_chain);
  g_test_add_func ("/scenes/any-frame-is-the-same-and-near", test_any_frame_is_the_same_and_near);
  g_test_add_func ("/scenes/an-edit-simulates-only-what-is-looked-at",
                   test_an_edit_simulates_only_what_is_looked_at);
  g_test_add_func ("/scenes/loop-modes", test_loop_modes);
  g_test_add_func ("/scenes/triggers-and-fades", test_triggers_and_fades);
  g_test_add_func ("/scenes/exit-time-any-and-exit", test_exit_time_any_and_exit);
  g_test_add_func ("/scenes/blend", test_blend);
  g_test_add_func ("/scenes/layers", test_layers);
  g_test_add_func ("/scenes/a-bone-key-moves-the-shapes", test_a_bone_key_moves_the_shapes);
  g_test_add_func ("/scenes/inherited-parts", test_inherited_parts);
  g_test_add_func ("/scenes/clips-move-objects", test_clips_move_objects);
  g_test_add_func ("/scenes/a-parameter-plays-its-tracks", test_a_parameter_plays_its_tracks);
  g_test_add_func ("/scenes/motion-outlives-the-rig", test_motion_outlives_the_rig);
  g_test_add_func ("/scenes/the-rig-goes-with-the-shot", test_the_rig_goes_with_the_shot);
  return g_test_run ();
}
