/* Fill, clone and filter layers, and transparency and filter masks. */
#include "doc/clones.h"
#include "doc/edit-shot.h"
#include "doc/edit-split.h"
#include "doc/kinds.h"
#include "ops/grouping.h"
#include "ops/merge.h"
#include "ops/support-ops.h"
#include "support-kinds.h"

#define RED rgba (255, 0, 0, 255)
#define BLACK rgba (0, 0, 0, 255)
#define BLOCK ((AnimRect){ 20, 20, 40, 40 })
#define LEFT_HALF ((AnimRect){ 0, 0, 40, TEST_HEIGHT })

static AnimDoc *
block_doc (AnimPixel colour)
{
  AnimDoc *doc = test_doc_parse ("A-----");

  put_block (&doc, (AnimCursor){ 0, TEST_LAYER }, BLOCK, colour, ANIM_TRANSPARENT);
  return doc;
}

static void
test_a_mask_hides_where_dark (void)
{
  g_autoptr (AnimDoc) doc = block_doc (RED);
  AnimId mask = test_add (&doc, "transparency-mask", TEST_LAYER);

  put_block (&doc, (AnimCursor){ 0, mask }, LEFT_HALF, BLACK, ANIM_TRANSPARENT);
  test_key (&doc, (AnimCell){ mask, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 100 } });
  test_key (&doc, (AnimCell){ mask, ANIM_PARAM_OPACITY, 4 }, (AnimValue){ { 0 } });
  assert_pixel (pixel_at (doc, 0, 30, 30), ANIM_TRANSPARENT);
  assert_pixel (pixel_at (doc, 0, 50, 30), RED);
  assert_pixel (pixel_at (doc, 1, 30, 30), rgba (255, 0, 0, 64));
  put_block (&doc, (AnimCursor){ 0, mask }, LEFT_HALF, ANIM_WHITE, BLACK);
  assert_pixel (pixel_at (doc, 0, 30, 30), RED);
  test_set_named (&doc, mask, "offset", (AnimValue){ { 100, 0 } });
  assert_pixel (pixel_at (doc, 0, 30, 30), ANIM_TRANSPARENT);
}

static void
test_a_fill_has_keys_and_a_stencil (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("x-----");
  AnimId fill = test_add (&doc, "fill", ANIM_ROOT_ID);

  test_key (&doc, (AnimCell){ fill, ANIM_FILL_PARAM_COLOUR, 0 }, (AnimValue){ { 1, 0, 0, 1 } });
  test_key (&doc, (AnimCell){ fill, ANIM_FILL_PARAM_COLOUR, 3 }, (AnimValue){ { 0, 0, 1, 1 } });
  put_block (&doc, (AnimCursor){ 0, fill }, BLOCK, BLACK, ANIM_TRANSPARENT);
  assert_pixel (pixel_at (doc, 2, -500, 900), RED);
  assert_pixel (pixel_at (doc, 3, 5, 5), rgba (0, 0, 255, 255));
  assert_pixel (pixel_at (doc, 3, 30, 30), ANIM_TRANSPARENT);
}

static void
test_a_clone_follows_after_its_delay (void)
{
  g_autoptr (AnimDoc) source = test_doc_parse ("ABCDEF");
  g_autoptr (AnimDoc) doc = anim_doc_ref (source);
  g_autoptr (AnimDoc) late = test_doc_parse ("A--BCD");
  AnimId clone = test_add (&doc, "clone", ANIM_ROOT_ID);

  test_set (&doc, TEST_LAYER, ANIM_PARAM_VISIBLE, FALSE);
  test_set (&doc, TEST_LAYER, ANIM_PARAM_OPACITY, 10);
  test_set (&doc, clone, ANIM_CLONE_PARAM_DELAY, 2);
  for (int frame = 0; frame < 6; frame++)
    test_assert_same_frame (doc, late, frame);
  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 25, 1 }, NULL));
  test_advance (&doc, anim_doc_with_rate (doc, (AnimRate){ 12, 1 }, NULL));
  g_assert_cmpfloat (anim_doc_get_layer (doc, clone)->params[ANIM_CLONE_PARAM_DELAY].value.v[0], ==, 1);

  g_autoptr (AnimWork) work = work_on (doc, clone);
  g_autoptr (AnimDoc) flat = anim_work_flatten_layer (work, NULL, NULL);

  for (int frame = 0; frame < 6; frame++)
    test_assert_same_frame (doc, flat, frame);
}

static void
test_clones_never_loop (void)
{
  g_autoptr (AnimDoc) doc = block_doc (RED);
  AnimId group = test_add (&doc, "group", ANIM_ROOT_ID);
  AnimId clone = test_add (&doc, "clone", ANIM_ROOT_ID);
  AnimId second = test_add (&doc, "clone", ANIM_ROOT_ID);

  assert_refused (anim_doc_set_param (doc, (AnimCell){ clone, ANIM_CLONE_PARAM_SOURCE },
                                      (AnimValue){ { second } }, FALSE, &error),
                  ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group, 0 }, NULL));
  test_advance (&doc, anim_doc_move_layer (doc, clone, (AnimPlace){ group, 1 }, NULL));
  assert_pixel (pixel_at (doc, 0, 30, 30), RED);
}

static void
test_a_copied_clone_shows_the_copied_source (void)
{
  g_autoptr (AnimDoc) doc = block_doc (RED);
  AnimId clone = test_add (&doc, "clone", ANIM_ROOT_ID);
  AnimId group = test_add (&doc, "group", ANIM_ROOT_ID);
  AnimId copy = ANIM_NO_ID;

  test_advance (&doc, anim_doc_move_layer (doc, clone, (AnimPlace){ group, 0 }, NULL));
  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group, 1 }, NULL));
  test_advance (&doc, anim_doc_duplicate_layer (doc, group, &copy, NULL));

  AnimLayer *copied = anim_doc_get_layer (doc, copy);

  g_assert_true (anim_clone_get_source (doc, anim_layer_get_child (copied, 0))
                 == anim_layer_get_child (copied, 1));
}

static void
test_a_filter_layer_stays_in_its_group (void)
{
  g_autoptr (AnimDoc) doc = block_doc (RED);
  AnimId group = test_add (&doc, "group", ANIM_ROOT_ID);
  AnimId filter = test_add (&doc, "invert-layer", group);

  assert_pixel (pixel_at (doc, 0, 30, 30), RED);
  test_set (&doc, group, ANIM_GROUP_PARAM_PASS_THROUGH, TRUE);
  assert_pixel (pixel_at (doc, 0, 30, 30), rgba (0, 255, 255, 255));
  assert_pixel (pixel_at (doc, 0, 5, 5), ANIM_TRANSPARENT);
  put_block (&doc, (AnimCursor){ 0, filter }, LEFT_HALF, BLACK, ANIM_TRANSPARENT);
  test_set (&doc, filter, ANIM_PARAM_OPACITY, 20);
  assert_pixel (pixel_at (doc, 0, 30, 30), RED);
  assert_pixel (pixel_at (doc, 0, 50, 30), rgba (204, 51, 51, 255));
}

static void
test_a_filter_mask_follows_its_keys (void)
{
  g_autoptr (AnimDoc) doc = block_doc (RED);
  AnimId mask = test_add (&doc, "adjust-hsl-mask", TEST_LAYER);

  test_key (&doc, (AnimCell){ mask, ANIM_N_COMMON_PARAMS, 0 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ mask, ANIM_N_COMMON_PARAMS, 4 }, (AnimValue){ { 120 } });
  assert_pixel (pixel_at (doc, 2, 30, 30), rgba (255, 255, 0, 255));
  assert_pixel (pixel_at (doc, 4, 30, 30), rgba (0, 255, 0, 255));
}

static void
test_a_blurred_background_keeps_its_edge (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  put_block (&doc, (AnimCursor){ 0, TEST_LAYER }, (AnimRect){ 0, 0, TEST_WIDTH, TEST_HEIGHT }, RED,
             ANIM_TRANSPARENT);
  test_set (&doc, test_add (&doc, "blur-mask", TEST_LAYER), ANIM_N_COMMON_PARAMS, 20);
  assert_pixel (pixel_at (doc, 0, 0, 0), RED);
  assert_pixel (pixel_at (doc, 0, TEST_WIDTH - 1, TEST_HEIGHT - 1), RED);
  assert_pixel (pixel_at (doc, 0, -90, 50), ANIM_TRANSPARENT);
}

static void
test_threads_change_nothing (void)
{
  for (guint32 seed = 0; seed < 20; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_kinds_doc (seed);
      g_autoptr (AnimDoc) twin = test_random_kinds_doc (seed);
      g_autoptr (GBytes) one = test_render (doc, 1, NULL, 1);
      g_autoptr (GBytes) several = test_render (twin, 1, NULL, 3);

      g_assert_true (g_bytes_equal (one, several));
    }
}

/* Gives NULL if it is refused, or says that the picture may change. */
static AnimDoc *
rearrange (AnimDoc *doc, AnimId layer, guint how)
{
  static const AnimWorkFunc funcs[] = { anim_work_merge_down, anim_work_flatten_layer, anim_work_flatten_shot };
  g_autoptr (AnimWork) work = work_on (doc, layer);
  g_autoptr (GArray) chosen = g_array_append_val (g_array_new (FALSE, FALSE, sizeof layer), layer);
  g_autoptr (AnimDoc) edited = NULL;
  gboolean may_differ = FALSE;
  AnimId made = ANIM_NO_ID;

  if (how < G_N_ELEMENTS (funcs))
    edited = funcs[how](work, NULL, NULL);
  else if (how == 3)
    edited = anim_doc_split_layer (doc, layer, 2, 4, &made, NULL);
  else if (how == 4)
    edited = anim_doc_group_layers (doc, chosen, &made, &(int){ 0 }, NULL);
  else
    edited = anim_doc_ungroup (doc, layer, &may_differ, NULL);
  return may_differ || (work->notice && strstr (work->notice, "change")) ? NULL : g_steal_pointer (&edited);
}

static void
test_rearranging_changes_nothing_silently (void)
{
  int n_done = 0;

  for (guint32 seed = 0; seed < 180; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_kinds_doc (seed);
      g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);
      g_autoptr (AnimDoc) edited =
          rearrange (doc, ((AnimLayer *) layers->pdata[1 + seed / 6 % (layers->len - 1)])->id, seed % 6);

      g_test_message ("seed %u", seed);
      for (int frame = 1; edited && frame < TEST_KINDS_FRAMES; frame += 2)
        g_assert_cmpfloat (test_measure_frames_apart (doc, edited, frame), <, 0.2);
      n_done += edited != NULL;
    }
  g_assert_cmpint (n_done, >, 60);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/kinds/a-mask-hides-where-dark", test_a_mask_hides_where_dark);
  g_test_add_func ("/kinds/a-fill-has-keys-and-a-stencil", test_a_fill_has_keys_and_a_stencil);
  g_test_add_func ("/kinds/a-clone-follows-after-its-delay", test_a_clone_follows_after_its_delay);
  g_test_add_func ("/kinds/clones-never-loop", test_clones_never_loop);
  g_test_add_func ("/kinds/a-copied-clone-shows-the-copied-source",
                   test_a_copied_clone_shows_the_copied_source);
  g_test_add_func ("/kinds/a-filter-layer-stays-in-its-group", test_a_filter_layer_stays_in_its_group);
  g_test_add_func ("/kinds/a-filter-mask-follows-its-keys", test_a_filter_mask_follows_its_keys);
  g_test_add_func ("/kinds/a-blurred-background-keeps-its-edge", test_a_blurred_background_keeps_its_edge);
  g_test_add_func ("/kinds/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func ("/kinds/rearranging-changes-nothing-silently", test_rearranging_changes_nothing_silently);
  return g_test_run ();
}
