/* Where the mouths of a lip-sync file fall when they follow a sound, and what they replace. */
#include "io/lip-sync/lip-sync.h"
#include "support-sound.h"

#define SPEECH "0.00\tX\n0.25\tA\n0.50\tB\n0.75\tA\n1.00\tX\n"

static AnimDoc *
with_speech (AnimDoc *doc, AnimLipSyncTiming timing, GError **error)
{
  g_autofree char *path = test_path_new ("line.tsv");

  g_assert_true (g_file_set_contents (path, SPEECH, -1, NULL));

  g_autoptr (AnimLipSync) file = anim_lip_sync_open (path, NULL);
  g_autoptr (GPtrArray) new_names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) keys =
      anim_lip_sync_place (file, doc, anim_doc_get_layer (doc, TEST_LAYER), timing, error);

  return keys ? anim_doc_expose_names (doc, TEST_LAYER, keys, new_names, error) : NULL;
}

static AnimId
add_sound (AnimDoc **doc, const char *name, int frame)
{
  g_autofree char *path = test_sound_new (name, "0", 8000, 1);

  return test_add_sound (doc, path, frame);
}

static void
test_only_its_own_frames_are_replaced (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("D-C-C-------------------C----D");

  test_advance (&doc, with_speech (doc, (AnimLipSyncTiming){ .frame = 3 }, NULL));
  assert_sheet (doc, "D-CX-----A-----B-----A-----X-D");
}

static void
test_mouths_follow_a_trimmed_and_hurried_bar (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("D-----------");
  AnimId sound = add_sound (&doc, "line.wav", 2);

  test_set (&doc, sound, ANIM_STRIP_PARAM_IN, 1.0 / 3);
  test_set (&doc, sound, ANIM_STRIP_PARAM_OUT, 2.0 / 3);
  test_set (&doc, sound, ANIM_STRIP_PARAM_SPEED, 200);
  test_advance (&doc, with_speech (doc, (AnimLipSyncTiming){ sound }, NULL));
  assert_sheet (doc, "D-A-B-X-----");
}

static void
test_a_bar_may_start_before_the_shot (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("D-----------------");
  AnimId sound = add_sound (&doc, "line.wav", 0);

  test_set (&doc, sound, ANIM_STRIP_PARAM_START, -8);
  test_advance (&doc, with_speech (doc, (AnimLipSyncTiming){ sound }, NULL));
  assert_sheet (doc, "A---B-----A-----X-");
}

static void
test_the_sound_of_the_same_name_is_guessed (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("D");
  AnimId line = add_sound (&doc, "line.wav", 100);
  AnimId other = add_sound (&doc, "other.wav", 0);

  g_assert_cmpuint (anim_lip_sync_guess_sound (doc, "/Line.tsv", 0), ==, line);
  g_assert_cmpuint (anim_lip_sync_guess_sound (doc, "/take.tsv", 0), ==, other);
  g_assert_cmpuint (anim_lip_sync_guess_sound (doc, "/take.tsv", 110), ==, line);
}

static void
test_refusals (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("D");
  AnimId sound = add_sound (&doc, "line.wav", 0);

  test_set (&doc, sound, ANIM_STRIP_PARAM_REVERSE, TRUE);
  assert_refused (with_speech (doc, (AnimLipSyncTiming){ sound }, &error), ANIM_ERROR_REFUSED);
  assert_refused (with_speech (doc, (AnimLipSyncTiming){ .frame = ANIM_MAX_FRAME }, &error), ANIM_ERROR_LIMIT);
  test_set (&doc, TEST_LAYER, ANIM_PARAM_LOCKED, TRUE);
  assert_refused (with_speech (doc, (AnimLipSyncTiming){ 0 }, &error), ANIM_ERROR_LOCKED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/lip-sync/replaces", test_only_its_own_frames_are_replaced);
  g_test_add_func ("/lip-sync/trimmed", test_mouths_follow_a_trimmed_and_hurried_bar);
  g_test_add_func ("/lip-sync/early", test_a_bar_may_start_before_the_shot);
  g_test_add_func ("/lip-sync/guess", test_the_sound_of_the_same_name_is_guessed);
  g_test_add_func ("/lip-sync/refusals", test_refusals);
  return g_test_run ();
}
