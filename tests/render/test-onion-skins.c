#include "doc/edit-sheet.h"
#include "doc/neighbours.h"
#include "support.h"

#define BLACK 0xff000000
#define RED 0xff0000ff
#define GREEN 0xff00ff00
#define BLUE 0xffff0000

static char *
print_neighbours (AnimDoc *doc, AnimId layer, int frame, int direction, AnimNeighbourFilter filter)
{
  GString *text = g_string_new (NULL);
  int frames[4];
  int found =
      anim_doc_find_neighbours (doc, anim_doc_get_layer (doc, layer), frame, direction, filter, frames, 4);

  for (int i = 0; i < found; i++)
    g_string_append_printf (text, "%s%d", i > 0 ? " " : "", frames[i]);
  return g_string_free (text, FALSE);
}

static void
test_neighbours (void)
{
  static const struct
  {
    const char *sheet;
    int frame;
    AnimNeighbourFilter filter;
    const char *before, *after;
  } cases[] = {
    { "A-B-C-D-", 3, { 0 }, "0", "4 6" },
    { "A-x-C-x-E", 4, { 0 }, "2 0", "6 8" },
    { "A-x-C-x-E", 4, { .skips_blanks = TRUE }, "0", "8" },
    { "--A-B", 0, { 0 }, "", "2 4" },
    { "A-B-C-", 1, { .wraps = TRUE }, "4 2", "2 4" },
    { "A-B-C-", 5, { .wraps = TRUE }, "2 0", "0 2" },
    { "A-B-C-", 9, { .wraps = TRUE }, "2 0", "" },
    { "A---", 1, { .wraps = TRUE }, "", "" },
    { "A-B@", 5, { 0 }, "3 2 0", "6 8 9 11" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].sheet);

      assert_text (print_neighbours (doc, TEST_LAYER, cases[i].frame, -1, cases[i].filter), cases[i].before);
      assert_text (print_neighbours (doc, TEST_LAYER, cases[i].frame, 1, cases[i].filter), cases[i].after);
    }
}

static AnimOnionSkins
one_each_side (AnimId layer)
{
  return (AnimOnionSkins){ .opacities = { { 1 }, { 1 } },
                           .pinned_opacity = 1,
                           .tints = { { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 0, 0, 1, 1 } },
                           .layer = layer };
}

static guint32
pixel (AnimDoc *doc, int frame, const AnimOnionSkins *skins, int x, int y)
{
  return test_render_pixel (doc, frame, &(AnimPlanOptions){ .onion_skins = skins }, x, y);
}

/* The colours at the dots of A to E. */
static void
assert_dots (AnimDoc *doc, int frame, const AnimOnionSkins *skins, const guint32 *expected)
{
  for (int i = 0; i < 5; i++)
    g_assert_cmphex (pixel (doc, frame, skins, 10 + 20 * i, 10), ==, expected[i]);
}

#define DOTS(...) ((const guint32[5]){ __VA_ARGS__ })

static void
test_opacities_and_tints (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABx-C-DE");
  AnimOnionSkins skins = one_each_side (TEST_LAYER);

  skins.opacities[ANIM_SKINS_BEFORE][0] = skins.opacities[ANIM_SKINS_AFTER][0] = 0.8;
  skins.opacities[ANIM_SKINS_BEFORE][1] = 0.4;
  assert_dots (doc, 5, &skins, DOTS (0x660000ff, 0xcc0000ff, BLACK, 0xcc00ff00, 0));
  skins.opacities[ANIM_SKINS_BEFORE][0] = 0;
  skins.tints[ANIM_SKINS_AFTER].a = 0;
  assert_dots (doc, 5, &skins, DOTS (0x660000ff, 0, BLACK, 0xcc000000, 0));
  skins.layer = ANIM_NO_ID;
  assert_dots (doc, 5, &skins, DOTS (0, 0, BLACK));
  test_set (&doc, TEST_LAYER, ANIM_PARAM_ONION_SKINS, TRUE);
  assert_dots (doc, 5, &skins, DOTS (0x660000ff, 0, BLACK, 0xcc000000, 0));
  assert_dots (doc, 5, NULL, DOTS (0, 0, BLACK));
}

static void
test_labels_and_wrapping (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABCDE");
  g_autoptr (AnimSelection) extremes = KEYS (doc, 0, 3);
  AnimOnionSkins skins = one_each_side (TEST_LAYER);

  skins.wraps = TRUE;
  assert_dots (doc, 0, &skins, DOTS (BLACK, GREEN, 0, 0, RED));
  test_advance (&doc, anim_doc_label_keys (doc, extremes, 2, NULL));
  skins.labels = 1 << 2;
  assert_dots (doc, 1, &skins, DOTS (RED, BLACK, 0, GREEN, 0));
  assert_dots (doc, 4, &skins, DOTS (GREEN, 0, 0, RED, BLACK));
  skins.labels = 1 << 0;
  assert_dots (doc, 2, &skins, DOTS (0, RED, BLACK, 0, GREEN));
}

static void
test_on_top (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-");
  AnimOnionSkins skins = one_each_side (TEST_LAYER);

  test_advance (&doc, anim_doc_add_key (doc, TEST_LAYER, &(int){ 1 }, ANIM_KEY_COPY, NULL));
  assert_dots (doc, 1, &skins, DOTS (BLACK));
  skins.on_top = TRUE;
  assert_dots (doc, 1, &skins, DOTS (RED));
}

static void
test_pinned (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABCDE");
  AnimOnionSkins skins = one_each_side (TEST_LAYER);

  skins.on_top = TRUE;
  test_advance (&doc, anim_doc_pin_drawing (doc, TEST_LAYER, 'E', TRUE, NULL));
  assert_dots (doc, 1, &skins, DOTS (RED, BLACK, GREEN, 0, BLUE));
  assert_dots (doc, 4, &skins, DOTS (0, 0, 0, RED, BLACK));
  assert_dots (doc, 1, NULL, DOTS (0, BLACK));
}

static void
test_groups (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B---");
  AnimId other = test_doc_add_sheet (&doc, "C---D-");
  AnimId group = ANIM_NO_ID;

  test_advance (&doc,
                anim_doc_add_layer (doc, &anim_kind_group, FALSE, (AnimPlace){ ANIM_ROOT_ID }, &group, NULL));
  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group }, NULL));
  test_advance (&doc, anim_doc_move_layer (doc, other, (AnimPlace){ group }, NULL));

  AnimOnionSkins skins = one_each_side (group);

  assert_text (print_neighbours (doc, group, 0, 1, (AnimNeighbourFilter){ 0 }), "2 4");
  assert_dots (doc, 3, &skins, DOTS (RED, BLACK, BLACK, GREEN));
  test_set (&doc, other, ANIM_PARAM_VISIBLE, FALSE);
  assert_text (print_neighbours (doc, group, 0, 1, (AnimNeighbourFilter){ 0 }), "2");
}

static void
test_a_moving_drawing_has_a_skin_at_each_key (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A----");
  AnimOnionSkins skins = one_each_side (TEST_LAYER);

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 0, 0 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 4 }, (AnimValue){ { 80, 0 } });
  assert_dots (doc, 1, &skins, DOTS (RED, BLACK, 0, 0, GREEN));
}

static void
test_off_pegs_and_picking (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABC");
  g_autoptr (GArray) off_pegs = g_array_new (FALSE, FALSE, sizeof (AnimOffPegs));
  AnimOnionSkins skins = one_each_side (TEST_LAYER);
  AnimSkinRef picked = { 0 };

  g_assert_cmpfloat_with_epsilon (anim_onion_skins_pick (&skins, doc, 1, (AnimPoint){ 50, 25 }, 30, &picked),
                                  10, 1);
  g_assert_true (picked.layer == TEST_LAYER && picked.drawing == 'C');

  /* A quarter turn takes the dot from (50, 10) to (-10, 50). */
  skins.off_pegs = g_array_append_vals (off_pegs, &(AnimOffPegs){ picked, G_PI_2, { 110, 30 } }, 1);
  assert_dots (doc, 1, &skins, DOTS (RED, BLACK, 0));
  g_assert_cmphex (pixel (doc, 1, &skins, 100, 80), ==, GREEN);
  assert_dots (doc, 2, &skins, DOTS (0, RED, BLACK));

  g_assert_cmpfloat (anim_onion_skins_pick (&skins, doc, 1, (AnimPoint){ 190, 130 }, 30, &picked), ==, 30);
  g_assert_cmpuint (picked.drawing, ==, 'A');
  g_assert_cmpfloat (anim_onion_skins_pick (&skins, doc, 1, (AnimPoint){ 100, 80 }, 30, &picked), <, 1);
  g_assert_cmpuint (picked.drawing, ==, 'C');
  skins.layer = ANIM_NO_ID;
  g_assert_cmpfloat (anim_onion_skins_pick (&skins, doc, 1, (AnimPoint){ 100, 80 }, 30, &picked), ==, -1);
}

static void
test_hidden_skins_are_not_picked (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");
  AnimOnionSkins skins = one_each_side (TEST_LAYER);
  AnimId group = ANIM_NO_ID;

  test_advance (&doc,
                anim_doc_add_layer (doc, &anim_kind_group, FALSE, (AnimPlace){ ANIM_ROOT_ID }, &group, NULL));
  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group }, NULL));
  test_set (&doc, group, ANIM_PARAM_VISIBLE, FALSE);
  assert_dots (doc, 1, &skins, DOTS (0));
  g_assert_cmpfloat (anim_onion_skins_pick (&skins, doc, 1, (AnimPoint){ 10, 10 }, 30, &(AnimSkinRef){ 0 }), ==,
                     -1);
  test_set (&doc, group, ANIM_PARAM_VISIBLE, TRUE);

  AnimId other = test_doc_add_sheet (&doc, "C");

  test_set (&doc, other, ANIM_PARAM_SOLO, TRUE);
  g_assert_cmpfloat (anim_onion_skins_pick (&skins, doc, 1, (AnimPoint){ 10, 10 }, 30, &(AnimSkinRef){ 0 }), ==,
                     -1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/onion-skins/neighbours", test_neighbours);
  g_test_add_func ("/onion-skins/opacities-and-tints", test_opacities_and_tints);
  g_test_add_func ("/onion-skins/labels-and-wrapping", test_labels_and_wrapping);
  g_test_add_func ("/onion-skins/on-top", test_on_top);
  g_test_add_func ("/onion-skins/pinned", test_pinned);
  g_test_add_func ("/onion-skins/groups", test_groups);
  g_test_add_func ("/onion-skins/a-moving-drawing-has-a-skin-at-each-key",
                   test_a_moving_drawing_has_a_skin_at_each_key);
  g_test_add_func ("/onion-skins/off-pegs-and-picking", test_off_pegs_and_picking);
  g_test_add_func ("/onion-skins/hidden-skins-are-not-picked", test_hidden_skins_are_not_picked);
  return g_test_run ();
}
