#include "doc/clones.h"
#include "doc/filter-kinds.h"
#include "doc/kinds.h"
#include "ops/convert.h"
#include "support-shapes.h"
#include "support-work.h"

#define TOP ((AnimPlace){ ANIM_ROOT_ID, G_MAXINT })
#define BALL "<circle id='ball' cx='-4' cy='40' r='20.5' fill='red' stroke='blue' opacity='.8'/>"

static AnimDoc *
try_converting (AnimDoc *doc, AnimId layer, GError **error)
{
  g_autoptr (AnimWork) work = anim_work_new (doc, FIRST_FRAME (layer), NULL, ANIM_AUTO_KEY_OFF);

  return anim_work_convert_to_paint (work, NULL, error);
}

/* Past the end of the range too. */
static void
convert (AnimDoc **doc, AnimId layer)
{
  g_autoptr (AnimDoc) before = anim_doc_ref (*doc);

  test_advance (doc, try_converting (before, layer, NULL));
  g_assert_true (anim_doc_get_layer (*doc, layer)->kind == &anim_kind_paint);
  for (int frame = 0; frame < 14; frame++)
    g_assert_cmpint (test_compare_frames (before, *doc, frame), <=, 1);
}

static void
test_drawings_keep_their_keys (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (TRUE);
  AnimWay fade = test_way ("linear");
  AnimId mask = ANIM_NO_ID;

  test_shapes_add (&edit, BALL);
  edit.at.frame = 3;
  edit.auto_key = ANIM_AUTO_KEY_COPY;
  test_advance (&edit.doc, anim_shape_edit_transform (&edit, anim_affine_move (30, 0), NULL));
  test_advance (&edit.doc, anim_doc_set_usual_way (edit.doc, TEST_LAYER, &fade, NULL));
  test_key (&edit.doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 0, 0 } });
  test_key (&edit.doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 6 }, (AnimValue){ { 60, 6 } });
  test_advance (&edit.doc, anim_doc_add_layer (edit.doc, &anim_kind_transparency_mask, FALSE,
                                               (AnimPlace){ TEST_LAYER }, &mask, NULL));
  test_draw_box (&edit.doc, FIRST_FRAME (mask), (AnimRect){ 0, 30, 50, 8 }, TEST_BLUE);

  g_autofree char *keys = test_doc_print (edit.doc, TEST_LAYER);

  convert (&edit.doc, TEST_LAYER);
  assert_sheet (edit.doc, keys);
  g_assert_nonnull (anim_doc_get_layer (edit.doc, mask));
  assert_refused (try_converting (edit.doc, TEST_LAYER, &error), ANIM_ERROR_REFUSED);
  assert_refused (try_converting (edit.doc, mask, &error), ANIM_ERROR_REFUSED);
}

static void
test_keyed_shapes (void)
{
  g_auto (AnimShapeEdit) edit = test_shapes_begin (FALSE);
  AnimWay fade = test_way ("linear");

  test_shapes_add (&edit, BALL);

  AnimId ball = test_shapes_choose (&edit, "ball");

  test_key (&edit.doc, (AnimCell){ ball, ANIM_SHAPE_POSITION, 2 }, (AnimValue){ { 0, 40 } });
  test_key (&edit.doc, (AnimCell){ ball, ANIM_SHAPE_POSITION, 11 }, (AnimValue){ { 150, 90 } });
  test_advance (&edit.doc, anim_doc_set_usual_way (edit.doc, TEST_LAYER, &fade, NULL));
  convert (&edit.doc, TEST_LAYER);
  g_assert_cmpuint (anim_doc_get_layer (edit.doc, TEST_LAYER)->sheet->drawings->len, ==, 10);
}

static void
test_fills_and_clones (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B>C-@-");
  AnimId clone = ANIM_NO_ID;
  AnimId fill = ANIM_NO_ID;

  test_advance (&doc, anim_doc_add_layer (doc, &anim_kind_clone, FALSE, TOP, &clone, NULL));
  test_set (&doc, clone, ANIM_CLONE_PARAM_DELAY, 3);
  test_set (&doc, clone, ANIM_PARAM_OFFSET, 12);
  test_advance (&doc, anim_doc_add_layer (doc, &anim_kind_fill, FALSE, TOP, &fill, NULL));
  test_set (&doc, fill, ANIM_PARAM_OPACITY, 40);
  test_key (&doc, (AnimCell){ fill, ANIM_FILL_PARAM_COLOUR, 0 }, anim_value_from_colour (TEST_RED));
  test_key (&doc, (AnimCell){ fill, ANIM_FILL_PARAM_COLOUR, 5 }, anim_value_from_colour (TEST_BLUE));
  convert (&doc, clone);
  convert (&doc, fill);
}

/* On paper the result hides what it was made from. Without, that has to be put away. */
static void
test_filter_layers (void)
{
  for (int on_paper = FALSE; on_paper <= TRUE; on_paper++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
      AnimId blur = ANIM_NO_ID;

      if (on_paper)
        test_advance (&doc, anim_doc_set_param (doc, (AnimCell){ TEST_LAYER, ANIM_PAINT_PARAM_DEFAULT_PIXEL },
                                                anim_value_from_colour (TEST_RED), FALSE, NULL));
      test_advance (&doc, anim_doc_add_layer (doc, anim_kind_find ("blur-layer"), FALSE, TOP, &blur, NULL));
      convert (&doc, blur);
      g_assert_cmpint (anim_layer_is_hidden (anim_layer_get_child (doc->root, 0)), ==, !on_paper);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/convert/drawings-keep-their-keys", test_drawings_keep_their_keys);
  g_test_add_func ("/convert/keyed-shapes", test_keyed_shapes);
  g_test_add_func ("/convert/fills-and-clones", test_fills_and_clones);
  g_test_add_func ("/convert/filter-layers", test_filter_layers);
  return g_test_run ();
}
