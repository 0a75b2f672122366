/* Undo under the memory budget. */
#include "base/budget.h"
#include "doc/history.h"
#include "support.h"

#define N_STEPS 100

/* Gives a description of the document before each step. */
static GPtrArray *
draw (AnimHistory *history)
{
  GPtrArray *descriptions = g_ptr_array_new_with_free_func (g_free);

  for (int i = 0; i < N_STEPS; i++)
    {
      AnimDoc *doc = anim_history_get_doc (history);
      g_autoptr (AnimDoc) edited = test_paint (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, INK (9),
                                               SAMPLES ({ 5 + i, 5, 1 }, { 60, 20 + i, 1 }), NULL);

      g_ptr_array_add (descriptions, test_doc_describe (doc, TRUE));
      anim_history_push (history, edited, &(AnimEdit){ "stroke" });
      anim_parcels_wait ();
    }
  return descriptions;
}

static int
count_true_undos (AnimHistory *history, GPtrArray *descriptions)
{
  int count = 0;

  while (anim_history_undo (history))
    assert_text (test_doc_describe (anim_history_get_doc (history), TRUE),
                 descriptions->pdata[N_STEPS - ++count]);
  return count;
}

static AnimHistory *
history_new (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  anim_tiles_set_budget (0);
  anim_budget_set_share (ANIM_SHARE_PARCELS, 1000);
  return anim_history_new (doc);
}

static void
test_pixels_go_to_disk_and_no_step_is_lost (void)
{
  g_autoptr (AnimHistory) history = history_new ();
  g_autoptr (GPtrArray) descriptions = draw (history);

  g_assert_cmpuint (anim_parcels_get_stats ().in_memory, <=, 1000);
  g_assert_cmpint (count_true_undos (history, descriptions), ==, N_STEPS);
}

static void
test_a_full_disk_costs_steps_but_no_drawing (void)
{
  g_autofree char *parent = g_path_get_dirname (g_get_user_cache_dir ());

  g_mkdir_with_parents (parent, 0700);
  g_assert_true (g_file_set_contents (g_get_user_cache_dir (), "in the way", -1, NULL));

  g_autoptr (AnimHistory) history = history_new ();
  g_autoptr (GPtrArray) descriptions = draw (history);

  g_assert_true (anim_parcels_get_stats ().stuck);
  g_assert_cmpint (count_true_undos (history, descriptions), ==, 20);
}

static void
test_the_oldest_steps_go_past_their_share (void)
{
  g_autoptr (AnimHistory) history = history_new ();

  anim_budget_set_share (ANIM_SHARE_UNDO, 200000);

  g_autoptr (GPtrArray) descriptions = draw (history);
  int count = count_true_undos (history, descriptions);

  g_assert_cmpint (count, >, 20);
  g_assert_cmpint (count, <, N_STEPS);
  g_assert_cmpuint (anim_history_count_forgotten (history), ==, N_STEPS - count);
}

static void
assert_selected_width (AnimHistory *history, int width)
{
  AnimMask *mask = anim_history_get_doc (history)->selected;

  g_assert_cmpint (mask ? mask->bounds.width : 0, ==, width);
  g_assert_true (!mask || (anim_mask_get (mask, 7, 9) == width && mask->outside == 0));
}

static void
test_selections_are_put_away_and_come_back (void)
{
  g_autoptr (AnimHistory) history = history_new ();

  for (int width = 1; width <= N_STEPS; width++)
    {
      AnimMaskDraft *draft = anim_mask_draft_new ((AnimRect){ 7, 9, width, 50 });

      memset (draft->values, width, (gsize) width * 50);

      g_autoptr (AnimMask) mask = anim_mask_draft_freeze (draft);
      g_autoptr (AnimDoc) doc = anim_doc_with_selected (anim_history_get_doc (history), mask);

      anim_history_push (history, doc, &(AnimEdit){ "select" });
    }
  anim_parcels_wait ();
  g_assert_cmpuint (anim_parcels_get_stats ().on_disk, >, 2000);
  for (int width = N_STEPS - 1; anim_history_undo (history); width--)
    assert_selected_width (history, width);
  for (int width = 1; anim_history_redo (history); width++)
    assert_selected_width (history, width);
  assert_selected_width (history, N_STEPS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/history/spill", test_pixels_go_to_disk_and_no_step_is_lost);
  g_test_add_func ("/history/full-disk", test_a_full_disk_costs_steps_but_no_drawing);
  g_test_add_func ("/history/share", test_the_oldest_steps_go_past_their_share);
  g_test_add_func ("/history/selections", test_selections_are_put_away_and_come_back);
  return g_test_run ();
}
