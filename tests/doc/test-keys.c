#include "doc/edit-match.h"
#include "doc/edit-sheet.h"
#include "doc/history.h"
#include "support.h"

static void
test_add (void)
{
  static const struct
  {
    const char *before;
    int frame;
    AnimKeyContent content;
    const char *after;
    int lands;
  } cases[] = {
    { "A--B-", 1, ANIM_KEY_BLANK, "Ax-B-", 1 },
    { "A--B-", 2, ANIM_KEY_COPY, "A-1B-", 2 },
    { "A--B-", 4, ANIM_KEY_CLONE, "A--BB", 4 },
    { "A--B-", 0, ANIM_KEY_BLANK, "A--x--B-", 3 },
    { "A-B-----", 2, ANIM_KEY_CLONE, "A-B-B---", 4 },
    { "A-B-", 2, ANIM_KEY_BLANK, "A-B-x-", 4 },
    { "A---", 0, ANIM_KEY_BLANK, "Ax--", 1 },
    { "AB-C", 0, ANIM_KEY_COPY, "A1B-C", 1 },
    { "--A", 0, ANIM_KEY_COPY, "x-A", 0 },
    { "A", 3, ANIM_KEY_BLANK, "A--x", 3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      int frame = cases[i].frame;
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].before);
      g_autoptr (AnimDoc) edited = anim_doc_add_key (doc, TEST_LAYER, &frame, cases[i].content, NULL);

      assert_sheet (edited, cases[i].after);
      assert_sheet (doc, cases[i].before);
      g_assert_cmpint (frame, ==, cases[i].lands);
    }
}

static void
test_remove_keeps_the_drawing (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C-");
  g_autoptr (AnimSelection) keys = KEYS (doc, 2, 0);

  test_advance (&doc, anim_doc_remove_keys (doc, keys, NULL));
  assert_sheet (doc, "----C-");
  g_assert_nonnull (anim_sheet_get_drawing (anim_doc_get_layer (doc, TEST_LAYER)->sheet, 'B'));
}

static void
test_drag (void)
{
  static const struct
  {
    int by;
    AnimDragMode mode;
    const char *after;
  } cases[] = {
    { 1, ANIM_DRAG_MOVE, "A--B-C-D" }, { 2, ANIM_DRAG_MOVE, "A---B-CD" },  { -2, ANIM_DRAG_MOVE, "B-C----D" },
    { 1, ANIM_DRAG_COPY, "A-B1C2-D" }, { 1, ANIM_DRAG_CLONE, "A-BBCC-D" }, { 5, ANIM_DRAG_MOVE, "A------B-C" },
  };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C--D");
  g_autoptr (AnimSelection) keys = KEYS (doc, 2, 4);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimSelection) dragged = anim_selection_copy (keys);
      g_autoptr (AnimDoc) edited = anim_doc_drag_keys (doc, dragged, cases[i].by, cases[i].mode, NULL);

      assert_sheet (edited, cases[i].after);
    }
  assert_refused (anim_doc_drag_keys (doc, keys, -3, ANIM_DRAG_MOVE, &error), ANIM_ERROR_LIMIT);
}

static void
test_holds (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A--BC-");
  g_autoptr (AnimSelection) first_two = KEYS (doc, 0, 3);

  test_advance (&doc, anim_doc_change_holds (doc, first_two, 2, NULL));
  assert_sheet (doc, "A----B--C");
  g_assert_cmpint (anim_doc_frame_of (doc, g_array_index (first_two->keys, AnimKeyRef, 1).time), ==, 5);
  test_advance (&doc, anim_doc_change_holds (doc, first_two, -3, NULL));
  assert_sheet (doc, "A-BC");
  test_advance (&doc, anim_doc_set_holds (doc, first_two, 2, NULL));
  assert_sheet (doc, "A-B-C");

  g_autoptr (AnimSelection) last = KEYS (doc, 4);

  test_advance (&doc, anim_doc_change_holds (doc, last, 1, NULL));
  assert_sheet (doc, "A-B-C-");

  /* The drawings now fill the range, so its end follows them. */
  test_advance (&doc, anim_doc_change_holds (doc, first_two, 1, NULL));
  assert_sheet (doc, "A--B--C-");
}

static void
test_twos_include_the_last_drawing (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABC---------");
  g_autoptr (AnimSelection) all = KEYS (doc, 0, 1, 2);

  test_advance (&doc, anim_doc_set_holds (doc, all, 2, NULL));
  assert_sheet (doc, "A-B-C-");
}

static void
test_make_unique (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABABAxx");
  g_autoptr (AnimSelection) some = KEYS (doc, 0, 1, 3, 5);

  test_advance (&doc, anim_doc_make_unique (doc, some, NULL));
  assert_sheet (doc, "1BA2Axx");
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 10, 10), ==, 0xff000000);
  assert_refused (anim_doc_make_unique (doc, some, &error), ANIM_ERROR_REFUSED);
}

static void
test_copies_of_clones_are_clones (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABA---");
  g_autoptr (AnimSelection) all = KEYS (doc, 0, 1, 2);

  test_advance (&doc, anim_doc_drag_keys (doc, all, 3, ANIM_DRAG_COPY, NULL));
  assert_sheet (doc, "ABA121");
  test_advance (&doc, anim_doc_remove_keys (doc, all, NULL)); /* the selection went with the copies */
  assert_sheet (doc, "ABA---");
}

static void
test_ways_suit_their_tracks (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 50 } });

  g_autoptr (AnimSelection) drawing = KEYS (doc, 0);
  g_autoptr (AnimSelection) number = PARAM_KEYS (doc, ANIM_PARAM_OPACITY, 0);

  assert_refused (anim_doc_set_way (doc, drawing, &(AnimWay){ ANIM_SEGMENT_BEZIER }, &error),
                  ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_set_way (doc, number, &(AnimWay){ ANIM_SEGMENT_DEFAULT }, &error),
                  ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_set_way (doc, drawing, &(AnimWay){ ANIM_SEGMENT_LINEAR }, NULL));
  assert_sheet (doc, "A>B-");
}

static void
test_expose_by_name (void)
{
  static const struct
  {
    int frame;
    const char *typed, *after;
  } cases[] = {
    { 1, "B", "ABB-" }, { 3, " a ", "A-BA" }, { 2, "x", "A-x-" }, { 1, "N", "ANB-" }, { 5, "A", "A-B--A" },
  };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) edited =
          anim_doc_expose_name (doc, (AnimCursor){ cases[i].frame, TEST_LAYER }, cases[i].typed, NULL);

      assert_sheet (edited, cases[i].after);
      g_assert_cmpuint (anim_doc_get_layer (edited, TEST_LAYER)->sheet->drawings->len, ==,
                        *cases[i].typed == 'N' ? 3 : 2);
    }
  assert_refused (anim_doc_expose_name (doc, (AnimCursor){ 0, TEST_LAYER }, " ", &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_expose (doc, (AnimCursor){ 0, TEST_LAYER }, 'C', &error), ANIM_ERROR_REFUSED);
}

static void
test_drawing_list (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABAC");

  assert_refused (anim_doc_rename_drawing (doc, TEST_LAYER, 'A', "B", &error), ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_rename_drawing (doc, TEST_LAYER, 'A', "7", NULL));
  assert_sheet (doc, "7B7C");
  test_set (&doc, TEST_LAYER, ANIM_PARAM_LOCKED, TRUE);
  test_advance (&doc, anim_doc_pin_drawing (doc, TEST_LAYER, 'A', TRUE, NULL));
  g_assert_true (anim_sheet_is_pinned (anim_doc_get_layer (doc, TEST_LAYER)->sheet, 'A'));
  assert_refused (anim_doc_remove_drawing (doc, TEST_LAYER, 'A', &error), ANIM_ERROR_LOCKED);
  test_set (&doc, TEST_LAYER, ANIM_PARAM_LOCKED, FALSE);
  test_advance (&doc, anim_doc_remove_drawing (doc, TEST_LAYER, 'A', NULL));
  g_assert_false (anim_sheet_is_pinned (anim_doc_get_layer (doc, TEST_LAYER)->sheet, 'A'));
  test_advance (&doc, anim_doc_add_key (doc, TEST_LAYER, &(int){ 3 }, ANIM_KEY_COPY, NULL));
  assert_sheet (doc, "xBxC8");
}

static void
test_keyed_parameter (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A----");
  g_autoptr (GError) error = NULL;
  AnimCell at = { TEST_LAYER, ANIM_PARAM_OPACITY, 0 };

  test_advance (&doc, anim_doc_key_param (doc, at, NULL));
  at.frame = 4;
  g_assert_null (anim_doc_set_param (doc, at, (AnimValue){ { 0 } }, FALSE, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_NO_KEY);
  test_advance (&doc, anim_doc_set_param (doc, at, (AnimValue){ { 0 } }, TRUE, NULL));
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 10, 10) >> 24, ==, 191);

  g_autoptr (AnimSelection) keys = PARAM_KEYS (doc, at.param, at.frame);

  test_advance (&doc, anim_doc_drag_keys (doc, keys, -3, ANIM_DRAG_MOVE, NULL));
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 10, 10), ==, 0);
}

static void
test_history (void)
{
  g_autoptr (AnimDoc) a = test_doc_parse ("A");
  g_autoptr (AnimDoc) b = test_doc_parse ("B");
  g_autoptr (AnimDoc) c = test_doc_parse ("C");
  g_autoptr (AnimHistory) history = anim_history_new (a);

  g_assert_null (anim_history_undo (history));
  anim_history_push (history, b, &(AnimEdit){ "drag", .before = { 1 }, .gesture = 7 });
  anim_history_push (history, c, &(AnimEdit){ "drag", .before = { 2 }, .gesture = 7 });
  g_assert_cmpint (anim_history_undo (history)->before.frame, ==, 1);
  g_assert_true (anim_history_get_doc (history) == a);
  g_assert_cmpstr (anim_history_redo (history)->title, ==, "drag");
  g_assert_true (anim_history_get_doc (history) == c);
  anim_history_undo (history);
  anim_history_push (history, b, &(AnimEdit){ "other", .gesture = 7 });
  g_assert_null (anim_history_redo (history));
  anim_history_undo (history);
  g_assert_true (anim_history_get_doc (history) == a);
}

static void
test_matching_another_layer (void)
{
  static const char *const cases[][3] = {
    { "x-------", "A-B-C--x", "x-x-x--x" },
    { "x-------", "A-B-A-C-", "1-x-1-x-" },
    { "P--Q----", "A-B-A-C-", "P-xQP-x-" },
    { "x-------", "A[B-C-@--", "x[x-x-@--" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i][0]);
      AnimId lines = test_doc_add_sheet (&doc, cases[i][1]);

      test_doc_add_sheet (&doc, "A");
      g_assert_cmpuint (anim_doc_find_animated_neighbour (doc, TEST_LAYER), ==, lines);
      test_advance (&doc, anim_doc_match_keys (doc, TEST_LAYER, lines, NULL));
      assert_sheet (doc, cases[i][2]);
      assert_refused (anim_doc_match_keys (doc, TEST_LAYER, lines, &error), ANIM_ERROR_REFUSED);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/keys/add", test_add);
  g_test_add_func ("/keys/remove", test_remove_keeps_the_drawing);
  g_test_add_func ("/keys/drag", test_drag);
  g_test_add_func ("/keys/holds", test_holds);
  g_test_add_func ("/keys/twos", test_twos_include_the_last_drawing);
  g_test_add_func ("/keys/unique", test_make_unique);
  g_test_add_func ("/keys/copied-clones", test_copies_of_clones_are_clones);
  g_test_add_func ("/keys/ways", test_ways_suit_their_tracks);
  g_test_add_func ("/keys/expose", test_expose_by_name);
  g_test_add_func ("/keys/drawing-list", test_drawing_list);
  g_test_add_func ("/keys/parameter", test_keyed_parameter);
  g_test_add_func ("/keys/history", test_history);
  g_test_add_func ("/keys/matching", test_matching_another_layer);
  return g_test_run ();
}
