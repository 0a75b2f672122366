#include "doc/edit-curves.h"
#include "support.h"

/* The offset goes straight through (0, 0), (20, 10) and (40, 50) on frames 0, 4 and 8. */
static AnimDoc *
moving_doc_new (void)
{
  AnimDoc *doc = test_doc_parse ("A-B-C-------");

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 0, 0 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 4 }, (AnimValue){ { 20, 10 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 8 }, (AnimValue){ { 40, 50 } });
  return doc;
}

static AnimCurve *
curve_of (AnimDoc *doc)
{
  return anim_doc_get_layer (doc, TEST_LAYER)->params[ANIM_PARAM_OFFSET].curve;
}

static char *
print_keys (AnimDoc *doc)
{
  GString *text = g_string_new (NULL);
  AnimCurve *curve = curve_of (doc);

  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    g_string_append_printf (text, "%s%g:%g,%g", text->len > 0 ? " " : "",
                            anim_time_to_frames (key->head.time, doc->rate), key->value.v[0], key->value.v[1]);
  return g_string_free (text, FALSE);
}

static void
test_stretch (void)
{
  static const struct
  {
    int keys[4];
    AnimStretch frames, values;
    gboolean snap;
    const char *after; /* NULL if refused */
  } cases[] = {
    { { 4, -1 }, { 1, 1, 0 }, { 5, 1, 0 }, TRUE, "0:0,0 5:25,15 8:40,50" },
    { { 4, -1 }, { 0.5, 1, 0 }, { 0, 1, 0 }, FALSE, "0:0,0 4.5:20,10 8:40,50" },
    { { 4, -1 }, { 4, 1, 0 }, { 0, 1, 0 }, TRUE, NULL },
    { { 4, 8, -1 }, { 0, 2, 4 }, { 0, -1, 20 }, TRUE, "0:0,0 4:20,30 12:0,-10" },
    { { 0, 4, 8, -1 }, { 0, 0.6, 0 }, { 0, 1, 0 }, TRUE, "0:0,0 2:20,10 5:40,50" },
    { { 0, 4, 8, -1 }, { 0, 0.6, 0 }, { 0, 1, 0 }, FALSE, "0:0,0 2.4:20,10 4.8:40,50" },
    { { 0, 4, 8, -1 }, { 0, 0.1, 0 }, { 0, 1, 0 }, TRUE, NULL },
    { { 0, 4, -1 }, { -1, 1, 0 }, { 0, 1, 0 }, TRUE, NULL },
    { { 0, 4, -1 }, { 0, -1, 4 }, { 0, 1, 0 }, TRUE, NULL },
    { { 4, -1 }, { 0, 1, 0 }, { NAN, 1, 0 }, TRUE, NULL },
  };
  g_autoptr (AnimDoc) doc = moving_doc_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimSelection) keys = test_select_keys (doc, ANIM_PARAM_OFFSET, cases[i].keys);
      g_autoptr (AnimDoc) edited =
          anim_doc_stretch_keys (doc, keys, cases[i].frames, cases[i].values, cases[i].snap, NULL);

      assert_text (edited ? print_keys (edited) : NULL, cases[i].after);
    }
}

static void
test_stretch_one_component_and_drawings (void)
{
  g_autoptr (AnimDoc) doc = moving_doc_new ();
  g_autoptr (AnimSelection) keys = KEYS (doc, 2, 4);

  anim_selection_add_key (keys, anim_doc_get_track (doc, TEST_LAYER, ANIM_PARAM_OFFSET), 1, 1 << 1);
  anim_selection_settle (keys);
  test_advance (&doc, anim_doc_stretch_keys (doc, keys, (AnimStretch){ 0, 1.5, 0 }, (AnimStretch){ 7, 1, 0 },
                                             TRUE, NULL));
  assert_text (print_keys (doc), "0:0,0 6:20,17 8:40,50");
  assert_sheet (doc, "A--B--C-----");
}

static void
test_handles (void)
{
  g_autoptr (AnimDoc) doc = moving_doc_new ();
  g_autoptr (AnimSelection) middle = PARAM_KEYS (doc, ANIM_PARAM_OFFSET, 4);
  g_autoptr (AnimSelection) drawing = KEYS (doc, 0);

  assert_refused (anim_doc_set_handle_mode (doc, drawing, ANIM_HANDLES_ALIGNED, &error), ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_set_handle_mode (doc, middle, ANIM_HANDLES_AUTOMATIC, NULL));
  g_assert_cmpint (curve_of (doc)->keys[0].head.way.segment, ==, ANIM_SEGMENT_BEZIER);
  g_assert_cmpfloat_with_epsilon (curve_of (doc)->keys[1].out[0].value, 20.0 / 3, 1e-9);

  /* The other handle reaches a third of four frames, which is 1/18 of a second. */
  test_advance (&doc, anim_doc_move_handle (doc, middle, ANIM_HANDLE_OUT, (AnimHandle){ 0.1, 18 }, NULL));
  g_assert_cmpint (curve_of (doc)->keys[1].handles, ==, ANIM_HANDLES_ALIGNED);
  g_assert_cmpfloat_with_epsilon (curve_of (doc)->keys[1].in[0].value, -10, 1e-9);

  test_advance (&doc, anim_doc_set_handle_mode (doc, middle, ANIM_HANDLES_BROKEN, NULL));
  test_advance (&doc, anim_doc_move_handle (doc, middle, ANIM_HANDLE_OUT, (AnimHandle){ -1, 3 }, NULL));
  g_assert_cmpfloat (curve_of (doc)->keys[1].out[0].seconds, ==, 0);
  g_assert_cmpfloat_with_epsilon (curve_of (doc)->keys[1].in[0].value, -10, 1e-9);
}

static void
test_simplify (void)
{
  g_autoptr (AnimDoc) doc = moving_doc_new ();
  g_autoptr (AnimSelection) one = PARAM_KEYS (doc, ANIM_PARAM_OFFSET, 4);

  assert_refused (anim_doc_simplify_curves (doc, one, 0.01, &error), ANIM_ERROR_REFUSED);

  g_autoptr (AnimDoc) labelled = anim_doc_label_keys (doc, one, 3, NULL);

  assert_refused (anim_doc_simplify_curves (labelled, one, 20, &error), ANIM_ERROR_REFUSED);
  test_advance (&doc, anim_doc_simplify_curves (doc, one, 20, NULL));
  assert_text (print_keys (doc), "0:0,0 8:40,50");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/curve-edits/stretch", test_stretch);
  g_test_add_func ("/curve-edits/stretch-one-component-and-drawings", test_stretch_one_component_and_drawings);
  g_test_add_func ("/curve-edits/handles", test_handles);
  g_test_add_func ("/curve-edits/simplify", test_simplify);
  return g_test_run ();
}
