#include "doc/edit-split.h"
#include "support.h"

static void
test_by_blanks (void)
{
  static const struct
  {
    const char *before;
    int start, end;
    const char *rest, *taken;
  } cases[] = {
    { "A-B-C-", 2, ANIM_FOR_EVER, "A-x---", "--B-C-" },
    { "A-B-C-", 3, ANIM_FOR_EVER, "A-Bx--", "---BC-" },
    { "A-B-C-", 2, 4, "A-x-C-", "--B-x-" },
    { "A-----", 2, 3, "A-xA--", "--Ax--" },
    { "A-B-", 0, 2, "x-B-", "A-x-" },
    { "AB@--CD@-", 5, ANIM_FOR_EVER, "AB@--x---", "-----CD@-" },
    { "A>B-C>D", 4, ANIM_FOR_EVER, "A>B-x--", "----C>D" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].before);
      AnimId taken = ANIM_NO_ID;

      test_advance (&doc, anim_doc_split_layer (doc, TEST_LAYER, cases[i].start, cases[i].end, &taken, NULL));
      assert_sheet (doc, cases[i].rest);
      assert_text (test_doc_print (doc, taken), cases[i].taken);
      g_assert_cmpuint (anim_layer_get_child (doc->root, 1)->id, ==, taken);
      g_assert_null (anim_doc_get_layer (doc, taken)->params[ANIM_PARAM_VISIBLE].curve);
    }
}

static void
test_by_turns (void)
{
  static const char *const sheets[] = { "A>>>B-", "AB@---", "A-BC@-" };

  for (gsize i = 0; i < G_N_ELEMENTS (sheets); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (sheets[i]);
      AnimId taken = ANIM_NO_ID;

      test_advance (&doc, anim_doc_split_layer (doc, TEST_LAYER, 3, ANIM_FOR_EVER, &taken, NULL));
      assert_sheet (doc, sheets[i]);
      assert_text (test_doc_print (doc, taken), sheets[i]);
      for (int frame = 0; frame < 6; frame++)
        {
          AnimTime time = anim_doc_time_of (doc, frame);

          g_assert_cmpfloat (anim_layer_get_visibility (anim_doc_get_layer (doc, TEST_LAYER), time), ==,
                             frame < 3);
          g_assert_cmpfloat (anim_layer_get_visibility (anim_doc_get_layer (doc, taken), time), ==, frame >= 3);
        }
    }
}

static void
test_something_must_stay (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");

  assert_refused (anim_doc_split_layer (doc, TEST_LAYER, 0, ANIM_FOR_EVER, &(AnimId){ 0 }, &error),
                  ANIM_ERROR_REFUSED);
}

/* Twice the range is compared. One frame is always rendered, so that this does not rest on plan keys alone. */
static void
check_split (AnimDoc *doc, AnimId layer, int start, int end, gboolean render)
{
  AnimId taken = ANIM_NO_ID;
  g_autoptr (AnimDoc) split = anim_doc_split_layer (doc, layer, start, end, &taken, NULL);

  g_assert_nonnull (split);
  g_assert_null (anim_doc_get_layer (doc, taken));
  g_assert_true (anim_doc_get_layer (split, taken)->kind == anim_doc_get_layer (doc, layer)->kind);
  for (int frame = 0; frame <= 2 * anim_doc_get_last_frame (doc) + 1; frame++)
    test_assert_same_plan_or_frame (doc, split, frame);
  if (render)
    test_assert_same_frame (doc, split, start);
}

static void
test_no_frame_of_a_random_document_changes (void)
{
  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);

      test_advance (&doc, anim_doc_clear_switch (doc, ANIM_PARAM_LOCKED));

      g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

      for (guint i = 1; i < layers->len; i++)
        {
          AnimId layer = ((AnimLayer *) layers->pdata[i])->id;
          int start = (int) ((seed + i) % 10);

          check_split (doc, layer, start + 1, ANIM_FOR_EVER, i == 1);
          check_split (doc, layer, start, start + 1 + (int) (seed % 3), i == 2);
        }
    }
}

/* A plain layer is cut by blanks wherever that can be done, so here every cut of many sheets is tried. */
static void
test_no_frame_of_a_random_sheet_changes (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  static const char marks[] = "ABCx@~[--->>";

  for (int round = 0; round < 300; round++)
    {
      char sheet[] = "........-";

      for (char *c = sheet; *c == '.'; c++)
        *c = marks[g_rand_int_range (random, 0, sizeof marks - 1)];

      g_autoptr (AnimDoc) doc = test_doc_parse (sheet);

      g_test_message ("%s", sheet);
      if (round % 4 == 0)
        test_advance (&doc, anim_doc_set_usual_way (doc, TEST_LAYER, &(AnimWay){ ANIM_SEGMENT_LINEAR }, NULL));
      for (int start = 0; start < 9; start++)
        {
          check_split (doc, TEST_LAYER, start + 1, ANIM_FOR_EVER, FALSE);
          check_split (doc, TEST_LAYER, start, start + 1 + round % 3, FALSE);
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/split/by-blanks", test_by_blanks);
  g_test_add_func ("/split/by-turns", test_by_turns);
  g_test_add_func ("/split/something-must-stay", test_something_must_stay);
  g_test_add_func ("/split/no-frame-of-a-random-document-changes", test_no_frame_of_a_random_document_changes);
  g_test_add_func ("/split/no-frame-of-a-random-sheet-changes", test_no_frame_of_a_random_sheet_changes);
  return g_test_run ();
}
