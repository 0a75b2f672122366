/* What the samples' expected.json has beside the values of tracks: trims, places, bones, the mesh and IK. */
#include "doc/scene-pose.h"
#include "doc/shape-geometry.h"
#include "doc/shape-trim.h"
#include "io/clips/clip-shot.h"
#include "io/literal.h"
#include "support-scenes.h"
#include "vector/arc-length.h"

#define TOLERANCE 0.001

static AnimLiteralTree *expected;

static const AnimLiteral *
of_file (const char *file, const char *member)
{
  const AnimLiteral *value =
      anim_literal_get (anim_literal_get (anim_literal_get (&expected->root, "files"), file), member);

  g_assert_cmpuint (anim_literal_count (value), >, 0);
  return value;
}

static double
number_at (const AnimLiteral *list, guint index)
{
  return anim_literal_number (anim_literal_at (list, index), NAN);
}

static double
find_stroked_part (AnimDoc *doc, const char *name, AnimTime time)
{
  AnimLayer *shape = test_get_shape (doc, name);
  AnimShapeHome home = anim_doc_find_shape (doc, shape->id);
  g_autoptr (AnimTrimSequence) sequence =
      anim_trim_sequence_new (doc, home.layer, anim_drawing_get_shapes (home.drawing), time);
  g_autoptr (GArray) outline = anim_shape_ref_outline (shape, time);
  g_autoptr (GArray) stroked = anim_shape_ref_stroked (shape, outline, time, sequence);

  return anim_spline_get_length (stroked) / anim_spline_get_length (outline);
}

static void
test_trims_and_places (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("shapes.fmtion");
  const AnimLiteral *times = of_file ("shapes.fmtion", "times_ms");
  const AnimLiteral *trim = of_file ("shapes.fmtion", "trim");

  for (guint i = 0; i < times->count; i++)
    {
      AnimTime time = test_ms (number_at (times, i));
      const AnimLiteral *wheel = anim_literal_at (of_file ("shapes.fmtion", "wheel_world_centre"), i);
      double start = number_at (anim_literal_get (trim, "hill_start"), i);
      double end = number_at (anim_literal_get (trim, "hill_end"), i);

      g_assert_cmpfloat_with_epsilon (
          anim_shape_get_number (test_get_shape (doc, "Hill"), ANIM_SHAPE_TRIM_START, time) / 100, start,
          TOLERANCE);
      g_assert_cmpfloat_with_epsilon (
          anim_shape_get_number (test_get_shape (doc, "Hill"), ANIM_SHAPE_TRIM_END, time) / 100, end,
          TOLERANCE);
      g_assert_cmpfloat_with_epsilon (find_stroked_part (doc, "Hill", time), end - start, TOLERANCE);
      g_assert_cmpfloat_with_epsilon (find_stroked_part (doc, "Short", time),
                                      number_at (anim_literal_get (trim, "short_visible_fraction"), i),
                                      TOLERANCE);
      g_assert_cmpfloat_with_epsilon (find_stroked_part (doc, "Long", time),
                                      number_at (anim_literal_get (trim, "long_visible_fraction"), i),
                                      TOLERANCE);
      assert_point (test_locate_shape (doc, "Wheel", time), number_at (wheel, 0), number_at (wheel, 1),
                    TOLERANCE);
    }
}

static AnimBone
get_bone (const AnimRig *rig, double *pose, const char *name)
{
  return (AnimBone){ rig, pose, anim_rig_get_node (rig, anim_rig_find_node (rig, name)) };
}

static void
check_pose (const AnimRig *rig, double *pose, const AnimLiteral *wanted)
{
  const AnimLiteral *bones = anim_literal_get (wanted, "bones");
  const AnimNode *skin = anim_rig_get_node (rig, anim_rig_find_node (rig, "Skin"));
  g_autofree AnimSpace *worlds = anim_pose_dup_worlds (rig, pose);
  g_autofree AnimVector *vertices = anim_pose_dup_vertices (pose, worlds, skin, skin->meshes->pdata[0]);

  for (const AnimLiteral *own = bones->items; own < bones->items + bones->count; own++)
    {
      assert_point (anim_bone_get_start (get_bone (rig, pose, own->name)), number_at (own, 0),
                    number_at (own, 1), TOLERANCE);
      g_assert_cmpfloat_with_epsilon (anim_bone_get_heading (get_bone (rig, pose, own->name)),
                                      number_at (own, 2), TOLERANCE);
    }
  for (guint i = 0; i < 4; i++)
    {
      const AnimLiteral *vertex = anim_literal_at (anim_literal_get (wanted, "mesh"), i);

      g_assert_cmpfloat_with_epsilon (vertices[i].x, number_at (vertex, 0), TOLERANCE);
      g_assert_cmpfloat_with_epsilon (vertices[i].y, number_at (vertex, 1), TOLERANCE);
    }
}

/* The state machine loops the first clip, so the shot's second lap is that too. */
static void
test_bones_and_mesh (void)
{
  g_autoptr (AnimDoc) doc = test_open_sample ("rig.fmtion");
  AnimLayer *rig = test_get_rig (doc);
  AnimLibrary *library = anim_layer_get_library (rig);

  for (int clip = 0; clip < 2; clip++)
    {
      const AnimLiteral *poses = anim_literal_at (of_file ("rig.fmtion", "clips"), clip);

      for (const AnimLiteral *wanted = poses->items; wanted < poses->items + poses->count; wanted++)
        {
          double ms = g_ascii_strtod (wanted->name, NULL);
          g_autofree double *pose =
              anim_library_dup_pose (library, clip, anim_library_get_clip (library, clip), test_ms (ms), -1);
          g_autofree double *played = anim_rig_layer_dup_pose (rig, doc->rate, test_ms (1000 + ms), -1);
          const AnimLiteral *hook = anim_literal_get (anim_literal_get (wanted, "bones"), "hook");

          check_pose (library->source->rig, pose, wanted);
          if (clip > 0)
            continue;
          check_pose (library->source->rig, played, wanted);
          assert_point (test_locate_shape (doc, "Lamp", test_ms (1000 + ms)), number_at (hook, 0),
                        number_at (hook, 1), TOLERANCE);
        }
    }
}

static void
test_reach (void)
{
  g_autoptr (AnimDoc) first = test_open_sample ("rig.fmtion");
  g_autoptr (AnimDoc) doc =
      anim_doc_choose_scene (first, &(AnimId){ test_get_rig (first)->id }, "Reach", NULL, NULL);
  const AnimLiteral *wanted = of_file ("rig.fmtion", "reach");
  const AnimLiteral *knee = anim_literal_get (wanted, "knee");
  const AnimLiteral *tip = anim_literal_get (wanted, "tip");
  double tolerance = anim_literal_number (anim_literal_get (wanted, "tolerance"), 0);
  g_autofree double *pose = anim_rig_layer_dup_pose (test_get_rig (doc), doc->rate, ANIM_TIME_ZERO, -1);
  AnimBone thigh = get_bone (anim_layer_get_rig (test_get_rig (doc)), pose, "thigh");
  AnimBone shin = get_bone (thigh.rig, pose, "shin");

  g_assert_cmpint (anim_doc_get_last_frame (doc), ==, 23);
  assert_point (anim_bone_get_start (shin), number_at (knee, 0), number_at (knee, 1), tolerance);
  assert_point (test_locate_shape (doc, "Tip", ANIM_TIME_ZERO), number_at (tip, 0), number_at (tip, 1),
                tolerance);
  g_assert_cmpfloat_with_epsilon (*anim_bone_get_angle (thigh),
                                  anim_literal_number (anim_literal_get (wanted, "thigh_degrees"), NAN),
                                  tolerance);
  g_assert_cmpfloat_with_epsilon (*anim_bone_get_angle (shin),
                                  anim_literal_number (anim_literal_get (wanted, "shin_degrees"), NAN),
                                  tolerance);
}

int
main (int argc, char **argv)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (SCENES "/expected.json", FALSE, NULL);
  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autoptr (AnimLiteralTree) tree = expected = anim_literal_parse_json (bytes, NULL);

  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/fmtion/samples/trims-and-places", test_trims_and_places);
  g_test_add_func ("/fmtion/samples/bones-and-mesh", test_bones_and_mesh);
  g_test_add_func ("/fmtion/samples/reach", test_reach);
  return g_test_run ();
}
