#include "doc/edit-range.h"
#include "doc/edit-sheet.h"
#include "support.h"

static void
test_what_is_shown (void)
{
  static const char *const cases[][2] = {
    { "ABC@------", "ABCABCABCA" },
    { "A--BC-@--------", "AAABCCAAABCCAAA" },
    { "ABCD~--------", "ABCDCBABCDCBA" },
    { "A-B--CD-~-------------", "AABBBCDDCBBBAABBBCDDCB" },
    { "AB~---", "ABABAB" },
    { "A[BC@----", "ABCBCBCB" },
    { "A-B-@--C-", "AABBAABCC" },
    { "AB@--CD@--", "ABABACDCDC" },
    { "Ax@---", "A.A.A." },
    { "--AB@--", "..ABABA" },
    { "@-AB", "..AB" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i][0]);

      assert_sheet (doc, cases[i][0]);
      assert_shown (doc, cases[i][1]);
    }
}

static void
test_blocks (void)
{
  static const struct
  {
    int frame;
    AnimBlock block;
  } cases[] = {
    { 1, { 0, 0, 2, FALSE } },
    { 6, { 1, 6, 9, TRUE } },
    { 10, { 0, 9, 11, TRUE } },
    { 12, { 1, 11, 13, TRUE } },
    { 99, { 4, 13, ANIM_FOR_EVER, FALSE } },
  };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B--C~------D");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      AnimBlock block =
          anim_track_get_block (anim_doc_get_track (doc, TEST_LAYER, ANIM_DRAWINGS), cases[i].frame);

      g_assert_cmpmem (&block, sizeof block, &cases[i].block, sizeof block);
    }
}

static void
test_making_and_ending (void)
{
  static const struct
  {
    const char *before;
    int frames[4];
    AnimCycle cycle;
    const char *after; /* NULL if refused */
  } cases[] = {
    { "A-B-C-------", { 0, 2, 4, -1 }, ANIM_CYCLE_LOOP, "A-B-C-@-----" },
    { "A-B-C-------", { 2, -1 }, ANIM_CYCLE_PING_PONG, "A-B-C-~-----" },
    { "A-B-C-------", { 2, 4, -1 }, ANIM_CYCLE_LOOP, "A-[B-C-@-----" },
    { "A-B-", { 0, 2, -1 }, ANIM_CYCLE_LOOP, "A-B-@---" },
    { "AB-----C", { 0, 1, -1 }, ANIM_CYCLE_LOOP, "AB@----C" },
    { "AB@-CD---", { 5, -1 }, ANIM_CYCLE_LOOP, "AB@-CD@--" },
    { "ABC@--", { 3, -1 }, ANIM_CYCLE_PING_PONG, "ABC~--" },
    { "ABC@--", { 0, 1, -1 }, ANIM_CYCLE_PING_PONG, "ABC~--" },
    { "ABC@--", { 1, 2, -1 }, ANIM_CYCLE_LOOP, "A[BC@--" },
    { "A[BC@--", { 1, -1 }, ANIM_CYCLE_NONE, "ABC---" },
    { "ABC@--", { 0, 1, -1 }, ANIM_CYCLE_NONE, "ABC---" },
    { "A-B-C-", { 0, 2, -1 }, ANIM_CYCLE_LOOP, NULL },
    { "A---", { 0, -1 }, ANIM_CYCLE_LOOP, NULL },
    { "AB--", { 0, -1 }, ANIM_CYCLE_NONE, NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].before);
      g_autoptr (AnimSelection) keys = test_select_keys (doc, ANIM_DRAWINGS, cases[i].frames);
      g_autoptr (AnimDoc) edited = anim_doc_set_cycle (doc, keys, cases[i].cycle, NULL);

      assert_text (edited ? test_doc_print (edited, TEST_LAYER) : NULL, cases[i].after);
    }
}

static void
test_a_marked_range_is_the_lap (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB--------");
  g_autoptr (AnimSelection) range = test_select_range (doc, 0, 4);

  test_advance (&doc, anim_doc_set_cycle (doc, range, ANIM_CYCLE_LOOP, NULL));
  assert_shown (doc, "ABBBABBBAB");
}

static void
test_follows_edits (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("D[ABC@-------");
  g_autoptr (AnimSelection) first = KEYS (doc, 1);

  test_advance (&doc, anim_doc_change_holds (doc, first, 1, NULL));
  assert_shown (doc, "DAABCAABCAAB");
  test_advance (&doc, anim_doc_expose_name (doc, (AnimCursor){ 1, TEST_LAYER }, "E", NULL));
  assert_shown (doc, "DEEBCEEBCEEB");
  test_advance (&doc, anim_doc_add_key (doc, TEST_LAYER, &(int){ 5 }, ANIM_KEY_BLANK, NULL));
  assert_sheet (doc, "D[E-BCx@-----");
  test_advance (&doc, anim_doc_drag_keys (doc, first, 1, ANIM_DRAG_MOVE, NULL));
  assert_sheet (doc, "D-[EBCx@-----");
  test_advance (&doc, anim_doc_remove_keys (doc, first, NULL));
  assert_sheet (doc, "D--[BCx@-----");
  assert_shown (doc, "DDDBC.BC.BC.");
}

static void
test_twos_keep_it_running (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABC@--------");
  g_autoptr (AnimSelection) all = test_select_range (doc, 0, 12);

  test_advance (&doc, anim_doc_set_holds (doc, all, 2, NULL));
  assert_sheet (doc, "A-B-C-@-----");
}

static void
test_painting_a_repeat_paints_the_original (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-@-----");

  test_advance (&doc, test_paint (doc, (AnimCursor){ 6, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (6),
                                  SAMPLES ({ 100, 100, 1 }), NULL));
  assert_sheet (doc, "A-B-@-----");
  g_assert_cmphex (test_render_pixel (doc, 2, NULL, 100, 100), ==, 0xff000000);
  g_assert_cmphex (test_render_pixel (doc, 4, NULL, 100, 100), ==, 0);
}

static void
assert_values (AnimDoc *doc, int param, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int frame = 0; expected[frame]; frame++)
    g_string_append_printf (
        text, "%.0f",
        anim_layer_evaluate (anim_doc_get_layer (doc, TEST_LAYER), param, anim_doc_time_of (doc, frame)).v[0]);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_curves (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 1 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 4 }, (AnimValue){ { 3 } });

  g_autoptr (AnimSelection) key = PARAM_KEYS (doc, ANIM_PARAM_OFFSET, 1);

  test_advance (&doc, anim_doc_set_cycle (doc, key, ANIM_CYCLE_LOOP, NULL));
  assert_values (doc, ANIM_PARAM_OFFSET, "00123123123");
  test_advance (&doc, anim_doc_set_cycle (doc, key, ANIM_CYCLE_PING_PONG, NULL));
  assert_values (doc, ANIM_PARAM_OFFSET, "0012321012321");
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 4 }, (AnimValue){ { 6 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 9 }, (AnimValue){ { 1 } });
  assert_values (doc, ANIM_PARAM_OFFSET, "002464202111");
  test_advance (&doc, anim_doc_set_cycle (doc, key, ANIM_CYCLE_NONE, NULL));
  assert_values (doc, ANIM_PARAM_OFFSET, "002465432111");
}

static void
test_blinking (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---------");

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_VISIBLE, 0 }, (AnimValue){ { 1 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_VISIBLE, 2 }, (AnimValue){ { 0 } });

  g_autoptr (AnimSelection) key = PARAM_KEYS (doc, ANIM_PARAM_VISIBLE, 0);

  test_advance (&doc, anim_doc_set_cycle (doc, key, ANIM_CYCLE_LOOP, NULL));
  assert_values (doc, ANIM_PARAM_VISIBLE, "1100110011");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cycles/what-is-shown", test_what_is_shown);
  g_test_add_func ("/cycles/blocks", test_blocks);
  g_test_add_func ("/cycles/making-and-ending", test_making_and_ending);
  g_test_add_func ("/cycles/a-marked-range-is-the-lap", test_a_marked_range_is_the_lap);
  g_test_add_func ("/cycles/follows-edits", test_follows_edits);
  g_test_add_func ("/cycles/twos-keep-it-running", test_twos_keep_it_running);
  g_test_add_func ("/cycles/painting-a-repeat-paints-the-original", test_painting_a_repeat_paints_the_original);
  g_test_add_func ("/cycles/curves", test_curves);
  g_test_add_func ("/cycles/blinking", test_blinking);
  return g_test_run ();
}
