#include "doc/edit-range.h"
#include "doc/edit-shot.h"
#include "support.h"

typedef struct
{
  const char *before;
  int start, end;
  const char *after; /* NULL if refused */
} Case;

typedef AnimDoc *(*RangeFunc) (AnimDoc *doc, AnimSelection *selection, GError **error);

static void
run_cases (RangeFunc edit, const Case *cases, gsize n_cases)
{
  for (const Case *each = cases; each < cases + n_cases; each++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (each->before);
      g_autoptr (AnimSelection) range = test_select_range (doc, each->start, each->end);
      g_autoptr (AnimDoc) edited = edit (doc, range, NULL);

      assert_text (edited ? test_doc_print (edited, TEST_LAYER) : NULL, each->after);
    }
}

static AnimDoc *
repeat_once (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  return anim_doc_repeat_range (doc, selection, 1, ANIM_DRAG_CLONE, error);
}

static void
test_repeat (void)
{
  static const Case cases[] = {
    { "A-B-", 0, 4, "A-B-A-B-" },         { "A-B-C-------", 0, 4, "A-B-A-B-C---" },
    { "A--B-C", 1, 5, "A--B-A-B-C" },     { "--AB", 0, 4, "--ABx-AB" },
    { "A>B-", 0, 4, "A>B-A>B-" },         { "AB@--", 0, 5, "AB@--AB@--" },
    { "ABC@----", 1, 3, "ABCBC@--" },     { "A---", 1, 3, NULL },
    { "AB@---C-", 4, 8, "AB@---C-ABC-" }, { "AB@-C-", 2, 6, "AB@-C-ABC-" },
  };

  run_cases (repeat_once, cases, G_N_ELEMENTS (cases));
}

static void
test_repeat_keys_as_copies (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B---------");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 2);

  assert_refused (anim_doc_repeat_range (doc, keys, ANIM_MAX_FRAME, ANIM_DRAG_COPY, &error), ANIM_ERROR_LIMIT);
  test_advance (&doc, anim_doc_repeat_range (doc, keys, 2, ANIM_DRAG_COPY, NULL));
  assert_sheet (doc, "A-B-1-2-3-4-");
  g_assert_true (keys->start == 8 && keys->end == 12 && keys->keys->len == 2);
}

static void
test_reverse (void)
{
  static const Case cases[] = {
    { "A--B-C", 0, 6, "CB-A--" },     { "AB--CD", 1, 5, "ACB--D" },
    { "A--B--C", 1, 5, "AB-A-BC" },   { "A-B-C-----", 0, 6, "C-B-A-C---" },
    { "AB-C@---", 0, 8, "CB-A@---" }, { "D[ABC@-", 1, 4, "D[CBA@-" },
    { "--AB", 0, 4, "BAx-" },         { "A-B-", 0, 2, NULL },
    { "A>B-C-", 0, 6, "C-B>A-" },     { "AB@---C-", 4, 8, "AB@-C-BA" },
  };

  run_cases (anim_doc_reverse_range, cases, G_N_ELEMENTS (cases));
}

static void
test_reversed_keys_hand_on_the_last_hold (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C-----");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 2, 4);

  test_advance (&doc, anim_doc_reverse_range (doc, keys, NULL));
  assert_sheet (doc, "C-B-A-----");
}

static void
test_a_cycle_has_no_turn_in_a_repeat (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-@-------");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 2, 4);

  test_advance (&doc, anim_doc_repeat_range (doc, keys, 1, ANIM_DRAG_CLONE, NULL));
  assert_shown (doc, "AABBAABBAABB");
}

static AnimDoc *
loop (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  return anim_doc_set_cycle (doc, selection, ANIM_CYCLE_LOOP, error);
}

static void
test_a_loop_starts_where_its_range_does (void)
{
  static const Case cases[] = { { "A--B-----", 1, 5, "A[A-B-@---" } };

  run_cases (loop, cases, G_N_ELEMENTS (cases));
}

static void
test_unroll (void)
{
  static const Case cases[] = { { "A-B-@---C-", 0, 5, "A-B-A-B-C-" },
                                { "ABC~----", 0, 4, "ABCBABCB" },
                                { "A-B-", 0, 4, NULL } };

  run_cases (anim_doc_unroll_cycle, cases, G_N_ELEMENTS (cases));
}

static void
test_holds_leave_other_rows_their_time (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C-D-");
  AnimId other = test_doc_add_sheet (&doc, "E-----F-");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 2, 4, 6);

  test_advance (&doc, anim_doc_set_holds (doc, keys, 1, NULL));
  assert_sheet (doc, "ABCD----");
  assert_text (test_doc_print (doc, other), "E-----F-");
}

static void
test_add_beside_several_keys (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C-");
  int frames[] = { 0, 2 };

  test_advance (&doc, anim_doc_add_keys (doc, TEST_LAYER, frames, 2, ANIM_KEY_COPY, NULL));
  assert_sheet (doc, "A-1-B-2-C-");
  g_assert_true (frames[0] == 2 && frames[1] == 6);
}

static AnimDoc *
insert_as_long (AnimDoc *doc, AnimSelection *selection, GError **error)
{
  return anim_doc_insert_time (doc, selection, 0, error);
}

static void
test_insert_time (void)
{
  static const Case cases[] = {
    { "A-B-C---", 2, 4, "A---B-C-" }, { "ABC", 1, 3, "A--BC" }, { "AB--", 0, 1, "-AB-" },
    { "AB@----", 2, 3, "AB-@---" },   { "AB--", 2, 4, NULL },
  };

  run_cases (insert_as_long, cases, G_N_ELEMENTS (cases));
}

static void
test_remove_time (void)
{
  static const Case cases[] = {
    { "A-B-C-", 2, 4, "A-C---" }, { "A-B--C", 1, 3, "AB-C--" },   { "A---B-", 1, 3, "A-B---" },
    { "ABC--D", 0, 3, "C-D---" }, { "D[ABC@-", 1, 2, "D[BC@--" }, { "AB--", 2, 4, NULL },
  };

  run_cases (anim_doc_remove_time, cases, G_N_ELEMENTS (cases));
}

static double
opacity_at (AnimDoc *doc, int frame)
{
  return anim_layer_evaluate (anim_doc_get_layer (doc, TEST_LAYER), ANIM_PARAM_OPACITY,
                              anim_doc_time_of (doc, frame))
      .v[0];
}

static void
test_the_whole_shot (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C-");
  AnimId top = test_doc_add_sheet (&doc, "D--E");

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 4 }, (AnimValue){ { 70 } });
  test_advance (&doc, anim_doc_set_marker (doc, 1, "stays"));
  test_advance (&doc, anim_doc_set_marker (doc, 2, "moves"));

  g_autoptr (AnimSelection) gap = anim_selection_new_whole_shot (doc, 2, 3);
  g_autoptr (AnimDoc) longer = anim_doc_insert_time (doc, gap, 3, NULL);

  assert_sheet (longer, "A----B-C-");
  assert_text (test_doc_print (longer, top), "D-----E--");
  g_assert_cmpfloat_with_epsilon (opacity_at (longer, 1), 10, 1e-9);
  g_assert_cmpstr (anim_doc_get_marker_on (longer, 1)->name, ==, "stays");
  g_assert_cmpstr (anim_doc_get_marker_on (longer, 5)->name, ==, "moves");
  test_advance (&longer, anim_doc_set_marker (longer, 3, "goes"));
  test_advance (&longer, anim_doc_remove_time (longer, gap, NULL));
  test_assert_same_docs (doc, longer);
}

static void
test_reverse_a_curve (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 2 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 3 }, (AnimValue){ { 90 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 8 }, (AnimValue){ { 40 } });

  g_autoptr (AnimSelection) keys = PARAM_KEYS (doc, ANIM_PARAM_OPACITY, 2, 3, 8);
  g_autoptr (AnimDoc) reversed = anim_doc_reverse_range (doc, keys, NULL);

  for (int frame = 0; frame <= 10; frame++)
    g_assert_cmpfloat_with_epsilon (opacity_at (reversed, frame), opacity_at (doc, 10 - frame), 1e-9);
}

static void
test_duplicate_frame (void)
{
  static const struct
  {
    const char *lower, *upper;
    int frame, lands;
    const char *lower_after, *upper_after;
  } cases[] = {
    { "A-B-", "C---", 0, 2, "A-1-B-", "C-1---" }, { "A-B-", "C---", 1, 1, "A1B-", "C1--" },
    { "A-B-", "CD--", 0, 1, "A1-B-", "C1D--" },   { "A-B-", "C-D-", 2, 4, "A-B-1-", "C-D-1-" },
    { "A-B-", "---C", 0, 2, "A-1-B-", "--x--C" }, { "A----", "BC@--", 3, 3, "A--1-", "BC@--" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].lower);
      AnimId upper = test_doc_add_sheet (&doc, cases[i].upper);
      int frame = cases[i].frame;

      test_advance (&doc, anim_doc_duplicate_frame (doc, &frame, NULL));
      assert_sheet (doc, cases[i].lower_after);
      assert_text (test_doc_print (doc, upper), cases[i].upper_after);
      g_assert_cmpint (frame, ==, cases[i].lands);
    }
}

static void
test_a_lock_refuses_only_what_would_change_it (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId locked = test_doc_add_sheet (&doc, "CD");

  test_set (&doc, locked, ANIM_PARAM_LOCKED, TRUE);

  g_autoptr (AnimSelection) early = anim_selection_new_whole_shot (doc, 1, 2);

  assert_refused (anim_doc_insert_time (doc, early, 0, &error), ANIM_ERROR_LOCKED);
  test_advance (&doc, anim_doc_duplicate_frame (doc, &(int){ 0 }, NULL));
  assert_sheet (doc, "A-1-B-");
  assert_text (test_doc_print (doc, locked), "CD----");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/ranges/repeat", test_repeat);
  g_test_add_func ("/ranges/repeat-keys-as-copies", test_repeat_keys_as_copies);
  g_test_add_func ("/ranges/reverse", test_reverse);
  g_test_add_func ("/ranges/reversed-keys-hand-on-the-last-hold", test_reversed_keys_hand_on_the_last_hold);
  g_test_add_func ("/ranges/a-cycle-has-no-turn-in-a-repeat", test_a_cycle_has_no_turn_in_a_repeat);
  g_test_add_func ("/ranges/a-loop-starts-where-its-range-does", test_a_loop_starts_where_its_range_does);
  g_test_add_func ("/ranges/unroll", test_unroll);
  g_test_add_func ("/ranges/holds-leave-other-rows-their-time", test_holds_leave_other_rows_their_time);
  g_test_add_func ("/ranges/add-beside-several-keys", test_add_beside_several_keys);
  g_test_add_func ("/ranges/insert-time", test_insert_time);
  g_test_add_func ("/ranges/remove-time", test_remove_time);
  g_test_add_func ("/ranges/the-whole-shot", test_the_whole_shot);
  g_test_add_func ("/ranges/reverse-a-curve", test_reverse_a_curve);
  g_test_add_func ("/ranges/duplicate-frame", test_duplicate_frame);
  g_test_add_func ("/ranges/a-lock-refuses-only-what-would-change-it",
                   test_a_lock_refuses_only_what_would_change_it);
  return g_test_run ();
}
