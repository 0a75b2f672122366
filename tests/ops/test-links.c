/* Linking media, finding it again, collecting it and turning it into drawings. */
#include "doc/edit-links.h"
#include "ops/collect.h"
#include "ops/import-drawings.h"
#include "ops/link-media.h"
#include "support-sound.h"
#include "support-work.h"

#include <glib/gstdio.h>

static char *
video_new (const char *name, int n_frames)
{
  return test_ffmpeg (name, "-y -f lavfi -i testsrc=size=%dx%d:rate=24 -frames:v %d -c:v png", TEST_WIDTH,
                      TEST_HEIGHT, n_frames);
}

static char *
picture_new (const char *name, const char *colour)
{
  return test_ffmpeg (name, "-y -f lavfi -i color=%s:size=16x16 -frames:v 1 -update 1", colour);
}

/* Gives the layer that the edit leaves the cursor on. */
static AnimId
run (AnimDoc **doc, AnimCursor at, AnimWorkFunc func, gconstpointer data)
{
  g_autoptr (AnimWork) work = anim_work_new (*doc, at, NULL, ANIM_AUTO_KEY_OFF);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = func (work, data, &error);

  g_assert_no_error (error);
  test_advance (doc, edited);
  return work->at.layer;
}

static AnimId
add_reference (AnimDoc **doc, const char *path, int frame)
{
  g_autofree AnimLinking *linking = anim_linking_new (&anim_kind_reference, path, FALSE);

  return run (doc, (AnimCursor){ frame, TEST_LAYER }, anim_work_link_media, linking);
}

static AnimLink *
link_of (AnimDoc *doc, AnimId layer)
{
  return anim_layer_get_link (anim_doc_get_layer (doc, layer));
}

static void
assert_linked_to (AnimDoc *doc, AnimId layer, const char *name)
{
  assert_text (test_path_new (name), anim_linked_file_get_path (link_of (doc, layer)->file));
}

static void
write_file (const char *name, const char *text)
{
  g_autofree char *path = test_path_new (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

/* NULL if there is no such file. */
static char *
dup_checksum (const char *name)
{
  g_autofree char *path = test_path_new (name);
  g_autofree char *bytes = NULL;
  gsize size = 0;

  return g_file_get_contents (path, &bytes, &size, NULL)
             ? g_compute_checksum_for_string (G_CHECKSUM_SHA256, bytes, (gssize) size)
             : NULL;
}

static void
assert_same_files (const char *a, const char *b)
{
  g_autofree char *first = dup_checksum (a);

  g_assert_nonnull (first);
  assert_text (dup_checksum (b), first);
}

static AnimDoc *
collect (AnimDoc *doc, AnimProgress *progress, const char *expected_notice, GError **error)
{
  g_autofree char *path = test_path_new ("work/shot.pegbar");
  g_autofree char *notice = NULL;
  AnimDoc *collected = anim_doc_collect_files (doc, path, progress, &notice, error);

  g_assert_cmpstr (notice, ==, expected_notice);
  return collected;
}

static void
test_collecting (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
  g_autofree char *video = video_new ("take.mov", 4);
  g_autofree char *first = picture_new ("walk_1.png", "red");
  g_autofree char *paper = picture_new ("paper.png", "white");
  AnimId still = ANIM_NO_ID;

  g_free (picture_new ("walk_2.png", "blue"));
  test_advance (&doc, anim_doc_add_file_layer (doc, (AnimPlace){ ANIM_ROOT_ID, 0 }, paper, &still, NULL));

  AnimId take = add_reference (&doc, video, 0);
  AnimId walk = add_reference (&doc, first, 0);
  g_autoptr (AnimDoc) collected = collect (doc, NULL, "4 files are now in “shot media”.", NULL);

  assert_linked_to (collected, take, "work/shot media/take.mov");
  assert_linked_to (collected, walk, "work/shot media/walk/walk_1.png");
  assert_same_files ("take.mov", "work/shot media/take.mov");
  assert_same_files ("paper.png", "work/shot media/paper.png");
  assert_same_files ("walk_2.png", "work/shot media/walk/walk_2.png");
  test_assert_same_frame (doc, collected, 1);

  g_autoptr (AnimDoc) again =
      collect (collected, NULL, "Every linked file is beside the document already.", NULL);

  g_assert_true (again == collected);
}

static void
test_collecting_replaces_nothing (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
  g_autofree char *video = video_new ("take.mov", 4);
  AnimId take = add_reference (&doc, video, 0);

  write_file ("precious", "another take");
  write_file ("work/shot media/take.mov", "another take");
  for (int round = 0; round < 2; round++) /* the second finds the first one's copy */
    {
      g_autoptr (AnimDoc) collected = collect (doc, NULL, "1 file is now in “shot media”.", NULL);

      assert_linked_to (collected, take, "work/shot media/take/take.mov");
      assert_same_files ("precious", "work/shot media/take.mov");
    }
}

static void
test_collecting_that_fails (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
  g_autofree char *video = video_new ("take.mov", 4);

  add_reference (&doc, video, 0);
  assert_refused (collect (doc, &(AnimProgress){ .cancelled = TRUE }, NULL, &error), ANIM_ERROR_CANCELLED);
  assert_text (dup_checksum ("work/shot media/take.mov"), NULL);
  g_assert_cmpint (g_unlink (video), ==, 0);

  g_autoptr (AnimDoc) same = collect (doc, NULL, "1 linked file is missing, and could not be collected.", NULL);

  g_assert_true (same == doc);
}

static void
test_a_changed_file_is_reloaded (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
  g_autofree char *video = video_new ("take.mov", 6);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  AnimId take = add_reference (&doc, video, 0);

  g_assert_false (anim_link_is_stale (link_of (doc, take)));
  g_free (video_new ("take.mov", 12));
  g_assert_true (anim_link_is_stale (link_of (doc, take)));
  test_advance (&doc, anim_doc_reload_media (doc, notes));
  g_assert_cmpuint (notes->len, ==, 1);
  g_assert_cmpfloat_with_epsilon (anim_layer_get_strip (anim_doc_get_layer (doc, take), doc->rate).length, 0.5,
                                  1e-3);
}

static void
test_relinking (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
  g_autofree char *video = video_new ("take.mov", 4);
  g_autofree char *moved = test_path_new ("moved.mov");
  g_autoptr (GHashTable) moves = g_hash_table_new (g_str_hash, g_str_equal);
  AnimId take = add_reference (&doc, video, 2);

  g_hash_table_insert (moves, video, moved);
  assert_refused (test_work (doc, FIRST_FRAME (TEST_LAYER), NULL, anim_work_relink, moves, &error),
                  ANIM_ERROR_IO);
  g_assert_cmpint (g_rename (video, moved), ==, 0);
  run (&doc, FIRST_FRAME (TEST_LAYER), anim_work_relink, moves);
  assert_linked_to (doc, take, "moved.mov");
  g_assert_cmpint (anim_layer_get_setting (anim_doc_get_layer (doc, take), ANIM_STRIP_PARAM_START), ==, 2);
}

static void
test_importing_drawings (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-------");
  g_autofree char *video = video_new ("take.mov", 5);
  AnimId take = add_reference (&doc, video, 1);

  test_set (&doc, take, ANIM_PARAM_OPACITY, 100);
  test_set (&doc, take, anim_kind_reference.exported_param, TRUE);

  g_autoptr (AnimDoc) imported = anim_doc_ref (doc);
  AnimId drawings = run (&imported, FIRST_FRAME (take), anim_work_import_drawings, &(int){ 2 });

  assert_text (test_doc_print_shown (imported, drawings), ".11223..");
  g_assert_true (anim_layer_is_hidden (anim_doc_get_layer (imported, take)));
  for (int frame = 1; frame < 8; frame += 2)
    test_assert_same_frame (doc, imported, frame);
  assert_refused (
      test_work (doc, FIRST_FRAME (TEST_LAYER), NULL, anim_work_import_drawings, &(int){ 1 }, &error),
      ANIM_ERROR_REFUSED);
}

static void
test_a_loop_is_imported_as_clones (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-------");
  g_autofree char *video = video_new ("take.mov", 3);
  AnimId take = add_reference (&doc, video, 0);

  test_set (&doc, take, ANIM_STRIP_PARAM_AFTER, ANIM_AFTER_LOOP);

  AnimId drawings = run (&doc, FIRST_FRAME (take), anim_work_import_drawings, &(int){ 1 });

  assert_text (test_doc_print_shown (doc, drawings), "12312312");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/links/collecting", test_collecting);
  g_test_add_func ("/links/collecting-replaces-nothing", test_collecting_replaces_nothing);
  g_test_add_func ("/links/collecting-that-fails", test_collecting_that_fails);
  g_test_add_func ("/links/a-changed-file-is-reloaded", test_a_changed_file_is_reloaded);
  g_test_add_func ("/links/relinking", test_relinking);
  g_test_add_func ("/links/importing-drawings", test_importing_drawings);
  g_test_add_func ("/links/a-loop-is-imported-as-clones", test_a_loop_is_imported_as_clones);
  return g_test_run ();
}
