/* A Krita document that we write shows, when it is read again, what the shot showed. */
#include "doc/clones.h"
#include "io/format.h"
#include "support-kinds.h"
#include "support-sound.h"

/* notes may be NULL. */
static AnimDoc *
through_krita (AnimDoc *doc, GString *notes)
{
  g_autofree char *path = test_path_new ("shot.kra");
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  anim_format_kra.translate (doc, (AnimCursor){ 0 }, path, lines, NULL, &error);
  g_assert_no_error (error);
  for (guint i = 0; notes && i < lines->len; i++)
    g_string_append_printf (notes, "%s\n", (const char *) lines->pdata[i]);

  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);
  return anim_doc_ref (opened->doc);
}

static void
assert_alike (AnimDoc *a, AnimDoc *b, double most)
{
  for (int frame = 0; frame <= anim_doc_get_last_frame (a); frame++)
    g_assert_cmpfloat (test_measure_frames_apart (a, b, frame), <=, most);
}

static void
test_random_shots_look_the_same (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_kinds_doc (seed);
      g_autoptr (AnimDoc) back = through_krita (doc, NULL);

      g_test_message ("seed %u", seed);
      assert_alike (doc, back, 1);
    }
}

static void
test_random_shots_survive_saving (void)
{
  for (guint32 seed = 0; seed < 40; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_kinds_doc (seed);
      g_autofree char *path = test_path_new ("shot.pegbar");

      g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, NULL));

      g_autoptr (AnimOpened) opened = anim_open (path, NULL);

      test_assert_same_docs (doc, opened->doc);
      assert_alike (doc, opened->doc, 0);
    }
}

static void
test_holds_blanks_and_clones_stay (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("--A-Bx-AxC");
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (AnimDoc) back = through_krita (doc, notes);

  assert_sheet (back, "x-1-2x-1x3");
  g_assert_cmpstr (notes->str, ==, "The names of the drawings are left out\n");
}

static void
assert_sound_noted (AnimDoc *doc, const char *note, gboolean kept)
{
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (AnimDoc) back = through_krita (doc, notes);

  g_assert_nonnull (strstr (notes->str, note));
  g_assert_cmpint (anim_layer_has_sound (anim_layer_get_child (back->root, 0)), ==, kept);
}

static void
test_a_sound_stays_only_in_step (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
  g_autofree char *path = test_sound_new ("line.wav", "0.5", 8000, 1);
  AnimId id = test_add_sound (&doc, path, 12);

  assert_sound_noted (doc, "starts on the first frame", FALSE);
  test_set (&doc, id, ANIM_STRIP_PARAM_IN, 0.5);
  assert_sound_noted (doc, "cannot trim", TRUE);
  test_key (&doc, (AnimCell){ id, ANIM_STRIP_PARAM_VOLUME, 0 }, (AnimValue){ { 0 } });
  test_key (&doc, (AnimCell){ id, ANIM_STRIP_PARAM_VOLUME, 3 }, (AnimValue){ { 60 } });
  assert_sound_noted (doc, "60% throughout", TRUE);
  test_set (&doc, id, ANIM_STRIP_PARAM_REVERSE, TRUE);
  assert_sound_noted (doc, "cannot reverse", FALSE);
}

static void
test_a_cycle_becomes_clones (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-BC~-----");
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (AnimDoc) back = through_krita (doc, notes);

  assert_sheet (back, "1-2321-232");
  g_assert_nonnull (strstr (notes->str, "cycles"));
}

static void
test_a_fade_is_baked_under_its_curve (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A>>B--");
  g_autoptr (GString) notes = g_string_new (NULL);

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 90 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 5 }, (AnimValue){ { 20 } });

  g_autoptr (AnimDoc) back = through_krita (doc, notes);

  assert_sheet (back, "1234--");
  g_assert_cmpint (anim_doc_get_layer (back, TEST_LAYER)->params[ANIM_PARAM_OPACITY].curve->n_keys, ==, 2);
  g_assert_nonnull (strstr (notes->str, "cross-fades"));
  assert_alike (doc, back, 0.05);
}

static void
test_what_is_baked_stays_hidden (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId filter = test_add (&doc, "blur-layer", ANIM_ROOT_ID);
  g_autoptr (GString) notes = g_string_new (NULL);

  test_key (&doc, (AnimCell){ filter, ANIM_N_COMMON_PARAMS, 0 }, (AnimValue){ { 2 } });
  test_key (&doc, (AnimCell){ filter, ANIM_N_COMMON_PARAMS, 3 }, (AnimValue){ { 9 } });

  g_autoptr (AnimDoc) back = through_krita (doc, notes);
  AnimLayer *originals = anim_layer_get_child (back->root, 0);

  g_assert_true (anim_layer_is_hidden (originals));
  assert_text (test_doc_print (back, anim_layer_get_child (originals, 0)->id), "1-2-");
  assert_text (test_doc_print (back, anim_layer_get_child (back->root, 1)->id), "1234");
  g_assert_nonnull (strstr (notes->str, "“Blur 1” is baked"));
}

static void
test_a_clone_keeps_its_place_among_moved_groups (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId around_source = test_add (&doc, "group", ANIM_ROOT_ID);
  AnimId around_clone = test_add (&doc, "group", ANIM_ROOT_ID);
  AnimId clone = test_add (&doc, "clone", around_clone);

  test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ around_source, 0 }, NULL));
  test_set (&doc, clone, ANIM_CLONE_PARAM_SOURCE, TEST_LAYER);
  test_set_named (&doc, TEST_LAYER, "offset", (AnimValue){ { 3, 4 } });
  test_set_named (&doc, around_source, "offset", (AnimValue){ { 40, 10 } });
  test_set_named (&doc, around_clone, "offset", (AnimValue){ { 5, 60 } });

  g_autoptr (AnimDoc) back = through_krita (doc, NULL);

  g_assert_true (anim_layer_get_child (anim_layer_get_child (back->root, 1), 0)->kind == &anim_kind_clone);
  assert_alike (doc, back, 0);
}

static void
test_only_what_comes_from_off_the_canvas_is_baked (void)
{
  for (int far = 0; far < 2; far++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A---");
      AnimId group = test_add (&doc, "group", ANIM_ROOT_ID);

      test_advance (&doc, anim_doc_move_layer (doc, TEST_LAYER, (AnimPlace){ group, 0 }, NULL));
      test_set (&doc, group, ANIM_PARAM_ONION_SKINS, TRUE);
      test_set_named (&doc, TEST_LAYER, "offset", (AnimValue){ { far ? -150 : 0 } });
      test_key (&doc, (AnimCell){ group, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { 0 } });
      test_key (&doc, (AnimCell){ group, ANIM_PARAM_OFFSET, 3 }, (AnimValue){ { 180 } });

      g_autoptr (AnimDoc) back = through_krita (doc, NULL);

      g_assert_true (anim_layer_get_child (back->root, far)->kind
                     == (far ? &anim_kind_paint : &anim_kind_group));
      assert_alike (doc, back, 0.05);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/kra-write/random-shots-look-the-same", test_random_shots_look_the_same);
  g_test_add_func ("/kra-write/random-shots-survive-saving", test_random_shots_survive_saving);
  g_test_add_func ("/kra-write/holds-blanks-and-clones-stay", test_holds_blanks_and_clones_stay);
  g_test_add_func ("/kra-write/a-cycle-becomes-clones", test_a_cycle_becomes_clones);
  g_test_add_func ("/kra-write/a-fade-is-baked-under-its-curve", test_a_fade_is_baked_under_its_curve);
  g_test_add_func ("/kra-write/what-is-baked-stays-hidden", test_what_is_baked_stays_hidden);
  g_test_add_func ("/kra-write/a-clone-keeps-its-place", test_a_clone_keeps_its_place_among_moved_groups);
  g_test_add_func ("/kra-write/only-what-comes-from-afar-is-baked",
                   test_only_what_comes_from_off_the_canvas_is_baked);
  g_test_add_func ("/kra-write/a-sound-stays-only-in-step", test_a_sound_stays_only_in_step);
  return g_test_run ();
}
