/* Where the nodes of STF and Bedrock files come to be in the world. */
#include "io/bedrock/bedrock.h"
#include "io/clips/clip-reader.h"
#include "rig/pose.h"

#define LEVER "bedrock/animations/item/lever.animation.json"

static AnimClipSource *
read_source (const AnimClipFormat *format, const char *name)
{
  g_autofree char *path = g_build_filename (CLIPS, name, NULL);
  g_autoptr (GError) error = NULL;
  AnimClipSource *source = anim_clip_source_read (format, path, NULL, &error);

  g_assert_no_error (error);
  return source;
}

static void
assert_place (AnimClipSource *source, int clip, int frame, const char *name, AnimVector wanted)
{
  AnimLibraryDraft *library = anim_library_draft_new (source);
  g_autoptr (AnimContent) own = &library->content;
  AnimDoc *doc = anim_library_get_clip (library, clip);
  g_autofree double *pose = anim_library_dup_pose (
      library, clip, doc, anim_clip_time_from_file (doc, anim_time_from_frame (frame, doc->rate)), -1);
  AnimSpace world = anim_pose_get_world (source->rig, pose, anim_rig_find_node (source->rig, name));

  g_assert_cmpfloat (anim_vector_length (anim_vector_add (anim_space_get_column (&world, 3), wanted, -1)), <,
                     1e-5);
}

static void
test_stf (void)
{
  g_autoptr (AnimClipSource) source = read_source (&anim_clip_format_stf, "stf/all_features.stf");

  assert_place (source, 2, 1, "Prop é", (AnimVector){ 1.8, 1, 0 });
  assert_place (source, 2, 7, "Prop é", (AnimVector){ -0.772741, 2.207055, 0 });
  assert_place (source, 1, -2, "Box", (AnimVector){ 0, 0, 0.75 }); /* Z is the reset animation's */
  assert_place (source, 2, 1, "Box", (AnimVector){ 0, 0, 0.5 });
}

static void
test_bedrock (void)
{
  g_autoptr (AnimClipSource) source = read_source (&anim_clip_format_bedrock, LEVER);

  assert_place (source, 0, 0, "tip", (AnimVector){ -1, 2, 0 });
  assert_place (source, 0, 30, "tip", (AnimVector){ -3, 1, 0.5 });
}

static double arm_scale;

/* The lever as a glTF model would have it. */
static gboolean
read_onto_nodes (AnimClipReader *reader, GError **error)
{
  AnimNode *base = anim_rig_add_node (reader->source->rig, "BASE", 0, error);
  AnimNode *arm = anim_rig_add_node (reader->source->rig, "Arm", 0, error);
  AnimNode *tip = anim_rig_add_node (reader->source->rig, "tip", 0, error);
  const double rest[] = { -1, 1, 0, 0, 0, sin (G_PI / 12), cos (G_PI / 12) };

  arm->parent = base->index;
  tip->parent = arm->index;
  memcpy (anim_node_get_rest (arm, ANIM_SLOT_TRANSLATION), rest, sizeof rest);
  *anim_node_get_rest (arm, ANIM_SLOT_SCALE + 1) = arm_scale;
  *anim_node_get_rest (tip, ANIM_SLOT_TRANSLATION + 1) = 1;

  g_autoptr (AnimBedrock) file =
      anim_bedrock_read_clips (reader, reader->source->main, (AnimRate){ 10, 1 }, error);

  return file != NULL;
}

static void
test_bedrock_on_other_nodes (void)
{
  static const AnimClipFormat format = { .read = read_onto_nodes };

  for (int scale = 1; scale <= 2; scale++)
    {
      arm_scale = scale;

      g_autoptr (AnimClipSource) source = read_source (&format, LEVER);

      assert_place (source, 0, 0, "tip", (AnimVector){ -1, 1 + arm_scale, 0 });
      assert_place (source, 0, 10, "tip", (AnimVector){ -2 - arm_scale, 1, 0.5 });
    }
}

static AnimSpace
turn_by (const AnimAxes *axes, const double *angles)
{
  AnimSpace rotation = ANIM_SPACE_IDENTITY;

  for (const int *axis = axes->order; axis < axes->order + 3; axis++)
    rotation = anim_space_multiply (rotation, anim_space_turn (*axis, angles[*axis] * axes->turn[*axis]));
  return rotation;
}

static void
test_angles (void)
{
  static const AnimAxes all[] = { { .turn = { 1, -1, 1 }, .order = { 1, 2, 0 } },
                                  { .turn = { -1, -1, 1 }, .order = { 2, 1, 0 } } };
  static const double cases[][3] = { { 0.3, -1.1, 2.5 }, { 0.4, G_PI_2, 0.2 }, { 0.4, 0.7, -G_PI_2 } };

  for (const AnimAxes *axes = all; axes < all + G_N_ELEMENTS (all); axes++)
    for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
      {
        AnimSpace wanted = turn_by (axes, cases[i]);
        double angles[3];

        anim_axes_find_angles (axes, wanted, angles);

        AnimSpace got = turn_by (axes, angles);

        for (int cell = 0; cell < 9; cell++)
          g_assert_cmpfloat_with_epsilon (got.m[cell / 3][cell % 3], wanted.m[cell / 3][cell % 3], 1e-9);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/clip-poses/stf", test_stf);
  g_test_add_func ("/clip-poses/bedrock", test_bedrock);
  g_test_add_func ("/clip-poses/bedrock-on-other-nodes", test_bedrock_on_other_nodes);
  g_test_add_func ("/clip-poses/angles", test_angles);
  return g_test_run ();
}
