/* What the command line does not show of a weapon: its groups, its poses in the world, and retiming. */
#include "doc/edit-clips.h"
#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/clips/lint.h"
#include "io/literal.h"
#include "io/text-file.h"
#include "rig/pose.h"

#define PACK TEST_DATA "/clips/gwo/clean"
#define LIBRARY PACK "/assets/demo/gltf/animations/shotgun.anim.glb"

static AnimLibraryDraft *
library_new (const char *path)
{
  g_autoptr (AnimClipSource) source =
      anim_clip_source_read (anim_clip_format_recognise (path), path, NULL, NULL);

  g_assert_nonnull (source);
  return anim_library_draft_new (source);
}

static void
assert_places (AnimLibrary *library, const AnimLiteral *wanted)
{
  const AnimRig *rig = library->source->rig;
  const AnimLiteral *places = anim_literal_get (wanted, "world");
  AnimDoc *clip = anim_library_get_clip (
      library, anim_library_find_clip (library, anim_literal_get (wanted, "clip")->text));
  AnimTime time = anim_time_from_frames (anim_literal_get (wanted, "frame")->number, clip->rate);
  g_autoptr (GArray) curves = anim_clip_list_curves (library->source, clip);
  g_autofree double *pose = anim_pose_new (rig);

  for (guint i = 0; i < curves->len; i++)
    {
      const AnimClipCurve *curve = &g_array_index (curves, AnimClipCurve, i);

      anim_pose_blend (pose, curve->node, anim_node_get_channel (curve->node, curve->channel),
                       anim_curve_evaluate (curve->curve, time), 1);
    }
  for (guint i = 0; i < places->count; i++)
    {
      AnimSpace world = anim_pose_get_world (rig, pose, anim_rig_find_node (rig, places->items[i].name));

      for (int c = 0; c < 3; c++)
        g_assert_cmpfloat_with_epsilon (world.m[c][3], places->items[i].items[c].number, 1e-4);
    }
}

static void
test_nodes_are_where_blender_has_them (gconstpointer path)
{
  AnimLibraryDraft *library = library_new (path);
  g_autoptr (AnimContent) own = &library->content;
  g_autoptr (GBytes) bytes = anim_file_read_start (TEST_DATA "/clips/gwo/expected.json", 1 << 20, NULL);
  g_autoptr (AnimLiteralTree) expected = anim_literal_parse_json (bytes, NULL);
  const AnimLiteral *poses = anim_literal_get (&expected->root, "world");

  g_assert_cmpuint (poses->count, >, 0);
  for (guint i = 0; i < poses->count; i++)
    assert_places (library, &poses->items[i]);
}

static void
test_clips_have_groups (gconstpointer path)
{
  static const char *const groups[][2] = {
    { "raise_first", "Base" },          { "ads_up_additive", "Aim" }, { "fire_last_ads", "Fire" },
    { "reload_empty_start", "Reload" }, { "melee_hit_02", "Melee" },  { "shell_additive_5", "State Layers" }
  };
  AnimLibraryDraft *library = library_new (path);
  g_autoptr (AnimContent) own = &library->content;
  const AnimRig *rig = library->source->rig;

  for (gsize i = 0; i < G_N_ELEMENTS (groups); i++)
    g_assert_cmpstr (anim_library_get_info (library, anim_library_find_clip (library, groups[i][0]))->group, ==,
                     groups[i][1]);
  g_assert_cmpint (anim_rig_find_camera (rig), ==, anim_rig_find_node (rig, "tag_camera"));
}

static gboolean
holds (GPtrArray *files, const char *text)
{
  for (guint i = 0; i < files->len; i++)
    {
      GBytes *bytes = ((AnimSourceFile *) files->pdata[i])->bytes;

      if (g_strstr_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes), text))
        return TRUE;
    }
  return FALSE;
}

static void
test_retiming_reaches_the_configuration (void)
{
  AnimLibraryDraft *library = library_new (PACK);
  g_autoptr (AnimContent) own = &library->content;
  int clip = anim_library_find_clip (library, "reload_loop");

  anim_library_draft_take_clip (library, clip,
                                anim_clip_retime (anim_library_get_clip (library, clip), 27, TRUE, NULL));

  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) files = anim_library_dup_files (library, notes, NULL);
  g_autoptr (GArray) findings = anim_library_lint (library);

  g_assert_true (holds (files, "\"insert\": 27,"));
  g_assert_true (holds (files, "\"insert_commit_frame\": 21,"));
  g_assert_true (holds (files, "[\"duration_frame\"] = 27,"));
  g_assert_true (holds (files, "[\"frame\"] = 21,"));
  g_assert_cmpuint (notes->len, ==, 0);
  g_assert_cmpuint (findings->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/weapon/world/pack", PACK, test_nodes_are_where_blender_has_them);
  g_test_add_data_func ("/weapon/world/library", LIBRARY, test_nodes_are_where_blender_has_them);
  g_test_add_data_func ("/weapon/groups/pack", PACK, test_clips_have_groups);
  g_test_add_data_func ("/weapon/groups/library", LIBRARY, test_clips_have_groups);
  g_test_add_func ("/weapon/retime", test_retiming_reaches_the_configuration);
  return g_test_run ();
}
