/* What an edit of pixels works on, and how its result reaches a document that has moved on. */
#include "ops/fill.h"
#include "ops/grouping.h"
#include "ops/transform.h"
#include "support-work.h"

static const AnimRect box = { 100, 100, 10, 10 };

/* Two layers with a red box each, in a group. Only the lower has a key on frame 2. */
static AnimDoc *
shot_new (AnimId *out_upper, AnimId *out_group)
{
  AnimDoc *doc = test_doc_parse ("A-B-");
  AnimId layers[] = { TEST_LAYER, *out_upper = test_doc_add_sheet (&doc, "C---") };
  g_autoptr (GArray) ids = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (AnimId)), layers, 2);

  test_draw_box (&doc, FIRST_FRAME (layers[0]), box, TEST_RED);
  test_draw_box (&doc, FIRST_FRAME (layers[1]), box, TEST_RED);
  test_advance (&doc, anim_doc_group_layers (doc, ids, out_group, &(int){ 0 }, NULL));
  return doc;
}

static AnimDoc *
move_right (AnimDoc *doc, AnimCursor at, GError **error)
{
  g_autoptr (AnimWork) work = anim_work_new (doc, at, NULL, ANIM_AUTO_KEY_OFF);

  return anim_work_list_targets_to_move (work, error)
             ? anim_work_transform (work, &(AnimTransform){ { 1, 0, 0, 1, 20, 0 } }, error)
             : NULL;
}

static gboolean
is_red (AnimDoc *doc, AnimId layer, int x)
{
  return test_drawn_pixel (doc, FIRST_FRAME (layer), x, box.y).r == ANIM_ONE;
}

static void
test_a_group_moves_its_visible_layers (void)
{
  AnimId upper = ANIM_NO_ID;
  AnimId group = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = shot_new (&upper, &group);
  g_autoptr (AnimDoc) both = move_right (doc, FIRST_FRAME (group), NULL);

  g_assert_true (is_red (both, TEST_LAYER, box.x + 20) && is_red (both, upper, box.x + 20));
  test_set (&doc, upper, ANIM_PARAM_VISIBLE, FALSE);
  test_advance (&doc, move_right (doc, FIRST_FRAME (group), NULL));
  g_assert_true (is_red (doc, TEST_LAYER, box.x + 20) && is_red (doc, upper, box.x));
}

static void
test_a_group_moves_whole_or_not_at_all (void)
{
  AnimId upper = ANIM_NO_ID;
  AnimId group = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = shot_new (&upper, &group);

  assert_refused (move_right (doc, (AnimCursor){ 2, group }, &error), ANIM_ERROR_REFUSED);
  test_set (&doc, upper, ANIM_PARAM_LOCKED, TRUE);
  assert_refused (move_right (doc, FIRST_FRAME (group), &error), ANIM_ERROR_REFUSED);
}

static void
test_edits_made_meanwhile_are_kept (void)
{
  AnimId upper = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = shot_new (&upper, &(AnimId){ 0 });
  g_autoptr (AnimWork) work = anim_work_new (doc, FIRST_FRAME (TEST_LAYER), NULL, ANIM_AUTO_KEY_OFF);

  g_assert_true (anim_work_list_targets (work, TRUE, NULL));

  g_autoptr (AnimDoc) filled = anim_work_fill_selection (work, &TEST_RED, NULL);

  test_draw_box (&doc, FIRST_FRAME (upper), anim_rect_shift (box, 50, 0), TEST_RED);

  g_autoptr (AnimDoc) carried = anim_work_carry_over (work, filled, doc, NULL);

  g_assert_true (is_red (carried, TEST_LAYER, 0) && is_red (carried, upper, box.x + 50));
  test_set (&doc, TEST_LAYER, ANIM_PARAM_LOCKED, TRUE);
  assert_refused (anim_work_carry_over (work, filled, doc, &error), ANIM_ERROR_LOCKED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/work/a-group-moves-its-visible-layers", test_a_group_moves_its_visible_layers);
  g_test_add_func ("/work/a-group-moves-whole-or-not-at-all", test_a_group_moves_whole_or_not_at_all);
  g_test_add_func ("/work/edits-made-meanwhile-are-kept", test_edits_made_meanwhile_are_kept);
  return g_test_run ();
}
