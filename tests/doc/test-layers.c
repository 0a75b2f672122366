#include "support.h"

static void
print_tree (GString *text, AnimLayer *group)
{
  for (int i = 0; i < anim_layer_count_children (group); i++)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      if (layer->kind->has_children)
        g_string_append (text, "[");
      else
        g_string_append_printf (text, "(%s)", layer->name);
      print_tree (text, layer);
      g_string_append (text, layer->kind->has_children ? "]" : "");
    }
}

static void
assert_tree (AnimDoc *doc, const char *bottom_first)
{
  g_autoptr (GString) text = g_string_new (NULL);

  print_tree (text, doc->root);
  g_assert_cmpstr (text->str, ==, bottom_first);
}

static AnimId
add (AnimDoc **doc, const AnimKind *kind, AnimId parent)
{
  AnimId id = ANIM_NO_ID;

  test_advance (doc, anim_doc_add_layer (*doc, kind, TRUE, (AnimPlace){ parent, G_MAXINT }, &id, NULL));
  return id;
}

static void
test_steps_through_groups (void)
{
  static const char *const climbing[] = { "[(line)(Layer 1)]", "[(Layer 1)(line)]", "[(Layer 1)](line)",
                                          "[(Layer 1)](line)" };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  add (&doc, &anim_kind_paint, add (&doc, &anim_kind_group, ANIM_ROOT_ID));
  for (gsize i = 0; i < G_N_ELEMENTS (climbing); i++)
    {
      test_advance (&doc, anim_doc_step_layer (doc, TEST_LAYER, 1, NULL));
      assert_tree (doc, climbing[i]);
    }
  for (int i = 0; i < 3; i++)
    test_advance (&doc, anim_doc_step_layer (doc, TEST_LAYER, -1, NULL));
  assert_tree (doc, "(line)[(Layer 1)]");
}

static void
test_a_group_cannot_enter_itself (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (GError) error = NULL;
  AnimId outer = add (&doc, &anim_kind_group, ANIM_ROOT_ID);
  AnimId inner = add (&doc, &anim_kind_group, outer);

  g_assert_null (anim_doc_move_layer (doc, outer, (AnimPlace){ inner, 0 }, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_REFUSED);
}

static void
test_the_root_has_no_switches (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");

  assert_refused (anim_doc_set_param (doc, (AnimCell){ ANIM_ROOT_ID, ANIM_PARAM_LOCKED }, (AnimValue){ { 1 } },
                                      FALSE, &error),
                  ANIM_ERROR_REFUSED);
}

static void
test_nesting_limit (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (GError) error = NULL;
  AnimId group = ANIM_ROOT_ID;

  for (int depth = 0; depth < ANIM_MAX_NESTING; depth++)
    group = add (&doc, &anim_kind_group, group);
  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group, 0 }, NULL));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 10, 10), ==, 0xff000000);
  g_assert_null (anim_doc_add_layer (doc, &anim_kind_group, FALSE, (AnimPlace){ group, 0 }, &group, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_LIMIT);
}

static void
test_a_locked_group_protects_its_layers (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0);
  g_autoptr (GError) error = NULL;
  AnimId group = add (&doc, &anim_kind_group, ANIM_ROOT_ID);

  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group, 0 }, NULL));
  test_set (&doc, group, ANIM_PARAM_LOCKED, TRUE);
  g_assert_null (anim_doc_remove_keys (doc, keys, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_LOCKED);
  g_assert_null (anim_doc_remove_layer (doc, TEST_LAYER, NULL));
  g_assert_null (test_paint (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_BLANK, INK (4),
                             SAMPLES ({ 5, 5, 1 }), NULL));
  test_advance (&doc, anim_doc_set_switch_along_path (doc, (AnimCursor){ 0, TEST_LAYER }, ANIM_PARAM_LOCKED,
                                                      FALSE, NULL));
  test_advance (&doc, anim_doc_remove_layer (doc, TEST_LAYER, NULL));
  assert_tree (doc, "[]");
}

static void
test_edits_share_the_rest (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  AnimId other = add (&doc, &anim_kind_paint, ANIM_ROOT_ID);
  g_autoptr (AnimDoc) renamed = anim_doc_rename_layer (doc, TEST_LAYER, "two\nlines\x01\xff", NULL);

  assert_tree (renamed, "(two lines \uFFFD)(Layer 1)");
  g_assert_true (anim_doc_get_layer (renamed, other) == anim_doc_get_layer (doc, other));
  g_assert_true (anim_doc_get_layer (renamed, TEST_LAYER)->sheet
                 == anim_doc_get_layer (doc, TEST_LAYER)->sheet);
}

static void
assert_rows (AnimDoc *doc, const char *expected)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (doc);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const AnimRow *row = &g_array_index (rows, AnimRow, i);
      const AnimParamSpec *spec = anim_track_get_spec (row->track);

      g_string_append_printf (text, "(%d %s)", row->depth, spec ? spec->name : row->track.layer->name);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_rows (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B");
  AnimId group = add (&doc, &anim_kind_group, ANIM_ROOT_ID);

  add (&doc, &anim_kind_paint, group);
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 1 }, (AnimValue){ { 50 } });
  assert_rows (doc, "(0 Layer 1)(0 line)(0 opacity)");
  test_key (&doc, (AnimCell){ group, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 5, 5 } });
  assert_rows (doc, "(0 Group 1)(0 offset)(1 Layer 1)(0 line)(0 opacity)");
  test_set (&doc, group, ANIM_PARAM_COLLAPSED, TRUE);
  test_set (&doc, TEST_LAYER, ANIM_PARAM_SOLO, TRUE);
  test_advance (&doc, anim_doc_set_in_timeline (doc, TEST_LAYER, FALSE, NULL));
  assert_rows (doc, "(0 Group 1)(0 offset)");
  assert_sheet (doc, "A-B");
  g_assert_false (anim_doc_has_switch (doc, ANIM_PARAM_SOLO));
}

static void
test_a_row_makes_a_layer_animated (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-");
  AnimId still = ANIM_NO_ID;

  test_advance (&doc,
                anim_doc_add_layer (doc, &anim_kind_paint, FALSE, (AnimPlace){ ANIM_ROOT_ID }, &still, NULL));
  assert_rows (doc, "(0 line)");
  test_advance (&doc, anim_doc_set_in_timeline (doc, still, TRUE, NULL));
  assert_rows (doc, "(0 line)(0 Layer 1)");
  assert_text (test_doc_print (doc, still), "x-");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/layers/step", test_steps_through_groups);
  g_test_add_func ("/layers/no-loops", test_a_group_cannot_enter_itself);
  g_test_add_func ("/layers/root", test_the_root_has_no_switches);
  g_test_add_func ("/layers/nesting-limit", test_nesting_limit);
  g_test_add_func ("/layers/lock", test_a_locked_group_protects_its_layers);
  g_test_add_func ("/layers/sharing", test_edits_share_the_rest);
  g_test_add_func ("/layers/rows", test_rows);
  g_test_add_func ("/layers/row-animates", test_a_row_makes_a_layer_animated);
  return g_test_run ();
}
