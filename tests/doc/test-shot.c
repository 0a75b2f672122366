#include "doc/edit-shot.h"
#include "support.h"

static void
test_rate_moves_no_key (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABC-D--E");

  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 12, 1 }, NULL));
  assert_sheet (doc, "ACD-");
  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 48, 1 }, NULL));
  assert_sheet (doc, "A-B-C---D-----E-");
  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 24, 1 }, NULL));
  assert_sheet (doc, "ABC-D--E");
}

static void
test_rate_there_and_back (void)
{
  static const AnimRate rates[] = { { 1, 1 }, { 25, 2 }, { 30000, 1001 }, { 1000, 1 } };

  for (guint32 seed = 0; seed < 8; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      g_autoptr (AnimDoc) same_speed = anim_doc_with_rate (doc, rates[seed % 4], NULL);
      g_autoptr (AnimDoc) same_frames = anim_doc_with_rate_keeping_frames (doc, rates[seed % 4]);

      g_assert_cmpint (anim_doc_get_last_frame (same_frames), ==, 7);
      g_assert_nonnull (anim_doc_get_marker_on (same_frames, (int) seed));
      for (int frame = 0; frame < 12; frame++)
        test_assert_same_plan_or_frame (doc, same_frames, frame);
      test_advance (&same_speed, anim_doc_with_rate (same_speed, doc->rate, NULL));
      test_assert_same_docs (doc, same_speed);
    }
}

static void
test_rate_keeping_frames (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A>BC~--D");
  g_autoptr (AnimDoc) slow = anim_doc_with_rate_keeping_frames (doc, (AnimRate){ 25, 2 });

  assert_sheet (slow, "A>BC~--D");
  g_assert_cmpfloat (anim_time_to_seconds (slow->end), ==, 8 / 12.5);
  test_advance (&slow, anim_doc_with_rate_keeping_frames (slow, doc->rate));
  test_assert_same_docs (doc, slow);
}

static void
test_unseen_drawings (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABCDx-E-F-");

  g_assert_cmpint (anim_doc_count_unseen (doc), ==, 0);
  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 8, 1 }, NULL));
  assert_sheet (doc, "ADEF");
  g_assert_cmpint (anim_doc_count_unseen (doc), ==, 2);
  for (int frame = 0; frame < 4; frame++)
    g_assert_cmpint (anim_track_count_unseen (anim_doc_get_track (doc, TEST_LAYER, ANIM_DRAWINGS), frame), ==,
                     frame == 1 ? 2 : 0);
}

static void
test_rate_limit (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B");
  g_autoptr (AnimDoc) long_range = anim_doc_new_shot (9, 9, doc->rate, 600000);

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 600000 }, (AnimValue){ { 0 } });
  assert_refused (anim_doc_with_rate (doc, (AnimRate){ 48, 1 }, &error), ANIM_ERROR_LIMIT);
  assert_refused (anim_doc_with_rate (long_range, (AnimRate){ 48, 1 }, &error), ANIM_ERROR_LIMIT);
}

static void
test_markers (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-------");

  test_advance (&doc, anim_doc_set_marker (doc, 6, "land"));
  test_advance (&doc, anim_doc_set_marker (doc, 2, "jump"));
  test_advance (&doc, anim_doc_set_marker (doc, 2, "leap"));
  g_assert_cmpuint (doc->markers->len, ==, 2);
  g_assert_cmpint (anim_doc_find_marker (doc, 1), ==, -1);
  g_assert_cmpint (anim_doc_find_marker (doc, 5), ==, 0);
  g_assert_null (anim_doc_get_marker_on (doc, 5));
  assert_refused (anim_doc_move_marker (doc, 2, 6, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_remove_marker (doc, 3, &error), ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_move_marker (doc, 2, 8, NULL));
  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 12, 1 }, NULL));
  test_advance (&doc, anim_doc_remove_marker (doc, 3, NULL));
  g_assert_cmpuint (doc->markers->len, ==, 1);
  g_assert_cmpstr (anim_doc_get_marker_on (doc, 4)->name, ==, "leap");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/shot/rate-moves-no-key", test_rate_moves_no_key);
  g_test_add_func ("/shot/rate-there-and-back", test_rate_there_and_back);
  g_test_add_func ("/shot/rate-keeping-frames", test_rate_keeping_frames);
  g_test_add_func ("/shot/unseen-drawings", test_unseen_drawings);
  g_test_add_func ("/shot/rate-limit", test_rate_limit);
  g_test_add_func ("/shot/markers", test_markers);
  return g_test_run ();
}
