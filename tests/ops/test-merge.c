#include "io/format.h"
#include "ops/grouping.h"
#include "ops/merge.h"
#include "ops/support-ops.h"

#define N_SEEDS 24

/* All that a random document draws on, which is well past its canvas. */
static const AnimRect plane = { -150, -120, 620, 480 };

/* In the range, just past it, and where only cycles go on. */
static const int frames[] = { 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 14, 101, 5003 };

/* Some blend modes jump at a threshold, so that rounding alone can tip a pixel; `strays` allows for those. */
static void
assert_same_plane (AnimDoc *a, AnimDoc *b, int strays)
{
  g_autoptr (GHashTable) compared = g_hash_table_new (NULL, NULL);

  for (gsize f = 0; f < G_N_ELEMENTS (frames); f++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (a, frames[f], NULL);
      g_autoptr (AnimPlan) other = anim_plan_new (b, frames[f], NULL);

      if (plan->key == other->key || !g_hash_table_add (compared, GSIZE_TO_POINTER (plan->key - other->key)))
        continue;

      g_autofree AnimPixel *first = read_frame (a, frames[f], plane);
      g_autofree AnimPixel *second = read_frame (b, frames[f], plane);
      int differing = 0;

      for (gsize i = 0; i < anim_rect_count (plane); i++)
        differing += distance_between (first[i], second[i]) > (int) ANIM_ONE / 512;
      if (differing > strays)
        g_error ("%d pixels of frame %d differ", differing, frames[f]);
    }
}

/* A random document without locks. If plain, it is also without all that can make a merge inexact. */
static AnimDoc *
random_doc (guint32 seed, gboolean plain)
{
  static const int blending[] = { ANIM_PARAM_BLEND, ANIM_PARAM_INHERIT_ALPHA, ANIM_PARAM_RED, ANIM_PARAM_GREEN,
                                  ANIM_PARAM_BLUE };
  g_autoptr (AnimDoc) doc = test_random_doc (seed);
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  g_test_message ("seed %u", seed);
  for (guint i = 1; i < layers->len; i++)
    {
      AnimLayerDraft *layer = anim_layer_draft_new_from (layers->pdata[i]);

      anim_layer_draft_set_number (layer, ANIM_PARAM_LOCKED, FALSE);
      for (gsize p = 0; plain && p < G_N_ELEMENTS (blending); p++)
        {
          anim_layer_draft_take_curve (layer, blending[p], NULL);
          anim_layer_draft_set_number (layer, blending[p],
                                       anim_kind_get_param (layer->kind, blending[p])->initial);
        }
      anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (layer));
    }
  return anim_doc_draft_freeze (draft);
}

static gboolean
says (const AnimWork *work, const char *words)
{
  return work->notice && strstr (work->notice, words);
}

static AnimId
run (AnimDoc **doc, AnimWorkFunc func, AnimId layer, const char *notice)
{
  g_autoptr (AnimWork) work = work_on (*doc, layer);
  g_autoptr (GError) error = NULL;
  AnimDoc *edited = func (work, NULL, &error);

  g_assert_no_error (error);
  if (notice ? !says (work, notice) : work->notice != NULL)
    g_error ("The notice is: %s", work->notice);
  if (!says (work, "change") && !says (work, "line up"))
    assert_same_plane (*doc, edited, 0);
  test_advance (doc, edited);
  return work->at.layer;
}

static void
test_flatten_random_shots (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (AnimDoc) doc = random_doc (seed, FALSE);
      g_autoptr (AnimWork) work = work_on (doc, ANIM_NO_ID);
      g_autoptr (AnimDoc) flat = anim_work_flatten_shot (work, NULL, NULL);

      g_assert_false (says (work, "change"));
      if (!says (work, "line up"))
        assert_same_plane (doc, flat, 0);

      g_autofree char *path = test_path_new ("flat.pegbar");

      g_assert_true (anim_format_native.write (flat, work->at, path, NULL, NULL));

      g_autoptr (AnimOpened) opened = anim_open (path, NULL);

      test_assert_same_docs (flat, opened->doc);
      for (int i = 1; i < anim_layer_count_children (flat->root); i++)
        g_assert_false (anim_layer_get_setting (anim_layer_get_child (flat->root, i), ANIM_PARAM_VISIBLE));
    }
}

static void
test_merge_random_plain_layers (void)
{
  int merged = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (AnimDoc) doc = random_doc (seed, TRUE);
      g_autoptr (AnimWork) work = work_on (doc, anim_layer_get_child (doc->root, 1 + (int) seed % 2)->id);
      g_autoptr (AnimDoc) edited = anim_work_merge_down (work, NULL, NULL);

      if (!edited)
        continue;
      g_assert_false (says (work, "change"));
      assert_same_plane (doc, edited, 0);
      merged++;
    }
  g_assert_cmpint (merged, >, N_SEEDS / 2);
}

static int
count_differences (AnimDoc *a, AnimDoc *b, int frame)
{
  const AnimRect canvas = { 0, 0, TEST_WIDTH, TEST_HEIGHT };
  g_autofree AnimPixel *first = read_frame (a, frame, canvas);
  g_autofree AnimPixel *second = read_frame (b, frame, canvas);
  int differing = 0;

  for (gsize i = 0; i < anim_rect_count (canvas); i++)
    differing += distance_between (first[i], second[i]) > (int) ANIM_ONE / 255;
  return differing;
}

/* Whichever layer it is done to, the canvas stays the same unless the notice says otherwise. */
static void
test_no_change_is_silent (gconstpointer func)
{
  int told = 0;
  int same = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (AnimDoc) doc = random_doc (seed, seed % 3 == 0);
      g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

      for (guint i = 1; i < layers->len; i++)
        {
          g_autoptr (AnimWork) work = work_on (doc, ((AnimLayer *) layers->pdata[i])->id);
          g_autoptr (AnimDoc) edited = (*(const AnimWorkFunc *) func) (work, NULL, NULL);
          gboolean silent = edited && edited != doc && !says (work, "change");

          told += says (work, "change");
          same += silent;
          for (int frame = 0; silent && frame < 8; frame++)
            g_assert_cmpint (count_differences (doc, edited, frame), <=, 30);
        }
    }
  g_assert_cmpint (told, >, 0);
  g_assert_cmpint (same, >, N_SEEDS);
}

static void
test_group_and_ungroup_random_layers (void)
{
  int ungrouped = 0;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (AnimDoc) doc = random_doc (seed, seed % 2);
      g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
      g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (AnimId));
      AnimId group = ANIM_NO_ID;
      int others = 0;

      for (guint i = 0; i < 2; i++)
        g_array_append_val (chosen, ((AnimLayer *) layers->pdata[1 + (seed + 2 * i) % (layers->len - 1)])->id);

      g_autoptr (AnimDoc) grouped = anim_doc_group_layers (doc, chosen, &group, &others, NULL);

      assert_same_plane (doc, grouped, 30);
      for (guint i = 1; i < layers->len; i++)
        {
          gboolean may_differ = FALSE;
          g_autoptr (AnimDoc) loose =
              anim_doc_ungroup (doc, ((AnimLayer *) layers->pdata[i])->id, &may_differ, NULL);

          if (loose && !may_differ)
            assert_same_plane (doc, loose, 30);
          ungrouped += loose && !may_differ;
        }
    }
  g_assert_cmpint (ungrouped, >, 3);
}

static void
assert_merges_to (const char *lower, const char *upper, const char *expected)
{
  g_autoptr (AnimDoc) doc = test_doc_parse (lower);
  AnimId merged = run (&doc, anim_work_merge_down, test_doc_add_sheet (&doc, upper), NULL);

  g_assert_cmpint (anim_layer_count_children (doc->root), ==, 1);
  assert_text (test_doc_print (doc, merged), expected);
}

static void
test_timing_stays_sparse (void)
{
  assert_merges_to ("A-B-A-B-", "C", "A-B-A-B-");
  assert_merges_to ("A---B---", "C-D---C-", "1-2-3-4-");
  assert_merges_to ("A-x---A-", "C-x---C-", "C-x---C-");
  assert_merges_to ("A-A-A-B-", "C", "A-----B-");
  assert_merges_to ("A>>B----", "C", "1234----");
}

static void
test_cycles_stay_live (void)
{
  assert_merges_to ("A-B-@-----", "C", "A-B-@-----");
  assert_merges_to ("AB@-------", "CDE@", "123456@---");
  assert_merges_to ("ABC~------", "D", "ABCB@-----");
  assert_merges_to ("AB@-------", "C---D", "1212[34@---");
}

static void
test_cycles_that_never_line_up (void)
{
  g_autofree char *holds = g_strnfill (100, '-');
  g_autofree char *lower = g_strconcat ("AB", holds, "@", NULL);
  g_autofree char *upper = g_strconcat ("CD-", holds, "@", NULL);
  g_autoptr (AnimDoc) doc = test_doc_parse (lower);

  run (&doc, anim_work_merge_down, test_doc_add_sheet (&doc, upper), "stop at frame 103");
}

static AnimId
group_all (AnimDoc **doc)
{
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (AnimId));
  AnimId group = ANIM_NO_ID;
  int others = -1;

  for (int i = 0; i < anim_layer_count_children ((*doc)->root); i++)
    g_array_append_val (chosen, anim_layer_get_child ((*doc)->root, i)->id);
  test_advance (doc, anim_doc_group_layers (*doc, chosen, &group, &others, NULL));
  g_assert_cmpint (others, ==, 0);
  return group;
}

static void
test_a_group_keeps_its_curves (gconstpointer distance)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-@---");

  test_doc_add_sheet (&doc, "C");

  AnimId group = group_all (&doc);
  gboolean whole = GPOINTER_TO_INT (distance) % 4 == 0;

  test_key (&doc, (AnimCell){ group, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ 0 });
  test_key (&doc, (AnimCell){ group, ANIM_PARAM_OFFSET, 4 }, (AnimValue){ { GPOINTER_TO_INT (distance) } });
  test_key (&doc, (AnimCell){ group, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 100 } });
  test_key (&doc, (AnimCell){ group, ANIM_PARAM_OPACITY, 7 }, (AnimValue){ { 30 } });

  AnimId flat = run (&doc, anim_work_flatten_layer, group, whole ? NULL : "between pixels");

  g_assert_nonnull (anim_doc_get_layer (doc, flat)->params[ANIM_PARAM_OPACITY].curve);
  g_assert_cmpint (anim_doc_get_layer (doc, flat)->params[ANIM_PARAM_OFFSET].curve != NULL, ==, whole);
  assert_text (test_doc_print (doc, flat), whole ? "A-B-@---" : "1234[5-6-");
}

static void
test_shared_blending_is_kept (void)
{
  static const struct
  {
    int param, value;
  } shared[] = { { ANIM_PARAM_BLEND, ANIM_BLEND_MULTIPLY }, { ANIM_PARAM_BLEND, ANIM_BLEND_SCREEN },
                 { ANIM_PARAM_BLEND, ANIM_BLEND_BEHIND },   { ANIM_PARAM_BLEND, ANIM_BLEND_ERASE },
                 { ANIM_PARAM_BLEND, ANIM_BLEND_MASK },     { ANIM_PARAM_INHERIT_ALPHA, TRUE } };

  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A");
      AnimId layers[] = { TEST_LAYER, test_doc_add_sheet (&doc, "B"), test_doc_add_sheet (&doc, "C") };

      for (int n = 0; n < 3; n++)
        {
          put_block (&doc, (AnimCursor){ 0, layers[n] }, (AnimRect){ 10 * n, 20 * n, 80, 80 },
                     rgba (200, 90 * n, 60, 180), ANIM_TRANSPARENT);
          if (n > 0)
            test_set (&doc, layers[n], shared[i].param, shared[i].value);
        }

      AnimId merged = run (&doc, anim_work_merge_down, layers[2], NULL);

      g_assert_cmpint (anim_layer_get_setting (anim_doc_get_layer (doc, merged), shared[i].param), ==,
                       shared[i].value);
    }
}

static void
test_a_change_is_told_only_if_real (void)
{
  for (int spills = FALSE; spills <= TRUE; spills++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
      AnimId colour = test_doc_add_sheet (&doc, "B");
      AnimId shade = test_doc_add_sheet (&doc, "x-C");

      put_block (&doc, (AnimCursor){ 0, TEST_LAYER }, (AnimRect){ 0, 0, 200, 140 }, rgba (0, 90, 200, 255),
                 ANIM_TRANSPARENT);
      put_block (&doc, (AnimCursor){ 0, colour }, (AnimRect){ 20, 20, 60, 60 }, rgba (250, 200, 0, 255),
                 ANIM_TRANSPARENT);
      put_block (&doc, (AnimCursor){ 2, shade }, (AnimRect){ 40, 40, spills ? 60 : 20, 20 },
                 rgba (128, 128, 128, 255), ANIM_TRANSPARENT);
      test_set (&doc, shade, ANIM_PARAM_BLEND, ANIM_BLEND_MULTIPLY);
      run (&doc, anim_work_merge_down, shade, spills ? "changes from frame 2" : NULL);
      assert_pixel (pixel_at (doc, 2, 50, 50), rgba (125, 100, 0, 255));
    }
}

static void
test_nothing_is_dropped (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId rough = test_doc_add_sheet (&doc, "C");

  test_set (&doc, rough, ANIM_PARAM_VISIBLE, FALSE);
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_VISIBLE, 0 }, (AnimValue){ { TRUE } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_VISIBLE, 2 }, (AnimValue){ { FALSE } });
  group_all (&doc);

  AnimId flat = run (&doc, anim_work_flatten_shot, rough, "Hidden layers are kept apart. 1 drawing");

  g_assert_nonnull (anim_doc_get_layer (doc, rough));
  g_assert_nonnull (anim_sheet_find_drawing (anim_doc_get_layer (doc, flat)->sheet, "line B"));
  assert_text (test_doc_print (doc, flat), "A-x-");
}

static void
test_paper_stays_paper (void)
{
  g_autoptr (AnimDoc) doc = anim_doc_new_shot (100, 100, (AnimRate){ 24, 1 }, 4);
  AnimId line = anim_layer_get_child (doc->root, 1)->id;

  test_advance (&doc, anim_doc_remove_layer (doc, line, NULL));
  test_advance (&doc,
                anim_doc_add_layer (doc, &anim_kind_paint, FALSE, (AnimPlace){ ANIM_ROOT_ID, 1 }, &line, NULL));
  put_block (&doc, (AnimCursor){ 0, line }, (AnimRect){ 5, 5, 9, 9 }, rgba (0, 0, 0, 255), ANIM_TRANSPARENT);

  g_autoptr (AnimWork) work = work_on (doc, line);

  assert_refused (anim_work_merge_down (work, NULL, &error), ANIM_ERROR_REFUSED);

  AnimId id = run (&doc, anim_work_flatten_shot, line, NULL);
  AnimLayer *flat = anim_doc_get_layer (doc, id);

  g_assert_false (anim_layer_is_animated (flat));
  g_assert_cmpfloat (flat->params[ANIM_PAINT_PARAM_DEFAULT_PIXEL].value.v[3], ==, 1);
}

static void
test_refusals (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId upper = test_doc_add_sheet (&doc, "C");
  g_autoptr (AnimWork) lowest = work_on (doc, TEST_LAYER);
  g_autoptr (AnimWork) cancelled = work_on (doc, upper);

  assert_refused (anim_work_merge_down (lowest, NULL, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_ungroup (doc, upper, &(gboolean){ 0 }, &error), ANIM_ERROR_REFUSED);
  anim_progress_cancel (&cancelled->progress);
  assert_refused (anim_work_merge_down (cancelled, NULL, &error), ANIM_ERROR_CANCELLED);
  g_assert_cmpuint (run (&doc, anim_work_flatten_layer, upper, "has no opacity"), ==, upper);

  test_key (&doc, (AnimCell){ upper, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ 0 });
  test_key (&doc, (AnimCell){ upper, ANIM_PARAM_OFFSET, ANIM_MAX_FRAME }, (AnimValue){ { ANIM_MAX_FRAME } });

  g_autoptr (AnimWork) endless = work_on (doc, upper);

  assert_refused (anim_work_merge_down (endless, NULL, &error), ANIM_ERROR_LIMIT);
  test_set (&doc, upper, ANIM_PARAM_VISIBLE, FALSE);

  g_autoptr (AnimWork) hidden = work_on (doc, upper);

  assert_refused (anim_work_merge_down (hidden, NULL, &error), ANIM_ERROR_HIDDEN);
}

static void
test_duplicate (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-A-@-");
  AnimId copy = ANIM_NO_ID;

  test_advance (&doc, anim_doc_duplicate_layer (doc, TEST_LAYER, &copy, NULL));
  assert_text (test_doc_print (doc, copy), "A-B-A-@-");
  g_assert_cmpstr (anim_layer_get_child (doc->root, 1)->name, ==, "line copy");
  put_block (&doc, (AnimCursor){ 0, copy }, (AnimRect){ 50, 50, 9, 9 }, ANIM_WHITE, ANIM_TRANSPARENT);
  assert_pixel (pixel_at (doc, 4, 52, 52), ANIM_WHITE);
  assert_pixel (pixel_at (doc, 4, 10, 10), rgba (0, 0, 0, 255));
}

int
main (int argc, char **argv)
{
  static const AnimWorkFunc funcs[] = { anim_work_merge_down, anim_work_flatten_layer };

  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/merge/flatten-random-shots", test_flatten_random_shots);
  g_test_add_func ("/merge/random-plain-layers", test_merge_random_plain_layers);
  g_test_add_data_func ("/merge/no-change-by-merging-is-silent", &funcs[0], test_no_change_is_silent);
  g_test_add_data_func ("/merge/no-change-by-flattening-is-silent", &funcs[1], test_no_change_is_silent);
  g_test_add_func ("/merge/group-and-ungroup-random-layers", test_group_and_ungroup_random_layers);
  g_test_add_func ("/merge/timing-stays-sparse", test_timing_stays_sparse);
  g_test_add_func ("/merge/cycles-stay-live", test_cycles_stay_live);
  g_test_add_func ("/merge/cycles-that-never-line-up", test_cycles_that_never_line_up);
  g_test_add_data_func ("/merge/a-group-keeps-its-curves", GINT_TO_POINTER (40), test_a_group_keeps_its_curves);
  g_test_add_data_func ("/merge/movement-between-pixels-is-baked", GINT_TO_POINTER (41),
                        test_a_group_keeps_its_curves);
  g_test_add_func ("/merge/shared-blending-is-kept", test_shared_blending_is_kept);
  g_test_add_func ("/merge/a-change-is-told-only-if-real", test_a_change_is_told_only_if_real);
  g_test_add_func ("/merge/nothing-is-dropped", test_nothing_is_dropped);
  g_test_add_func ("/merge/paper-stays-paper", test_paper_stays_paper);
  g_test_add_func ("/merge/refusals", test_refusals);
  g_test_add_func ("/merge/duplicate", test_duplicate);
  return g_test_run ();
}
