/* An OCA, an XDTS sheet or an OpenRaster file that we write shows, when it is read again, what the shot showed.
 */
#include "doc/camera.h"
#include "doc/edit-strips.h"
#include "io/format.h"
#include "support-kinds.h"
#include "support-sound.h"

#define N_SEEDS 30

/* notes may be NULL. */
static AnimDoc *
through (const AnimFormat *format, AnimDoc *doc, int frame, GString *notes)
{
  g_autofree char *name = g_strconcat ("shot.", format->extension, NULL);
  g_autofree char *path = test_path_new (name);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  format->translate (doc, (AnimCursor){ frame }, path, lines, NULL, &error);
  g_assert_no_error (error);
  for (guint i = 0; notes && i < lines->len; i++)
    g_string_append_printf (notes, "%s\n", (const char *) lines->pdata[i]);

  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);
  g_assert_true (opened->format == format);
  g_assert_cmpuint (opened->warnings->len, ==, 0);
  return anim_doc_ref (opened->doc);
}

static AnimLayer *
top_layer (AnimDoc *doc)
{
  return anim_layer_get_child (doc->root, anim_layer_count_children (doc->root) - 1);
}

static void
assert_alike (AnimDoc *a, AnimDoc *b, double most)
{
  g_assert_cmpint (anim_doc_get_last_frame (a), ==, anim_doc_get_last_frame (b));
  for (int frame = 0; frame <= anim_doc_get_last_frame (a); frame++)
    g_assert_cmpfloat (test_measure_frames_apart (a, b, frame), <=, most);
}

static void
test_random_shots_look_the_same (gconstpointer data)
{
  const AnimFormat *format = data;

  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_kinds_doc (seed);
      int frame = (int) seed % TEST_KINDS_FRAMES;
      g_autoptr (AnimDoc) back = through (format, doc, frame, NULL);

      g_test_message ("seed %u", seed);
      if (format == &anim_format_ora)
        g_assert_cmpfloat (test_measure_frames_apart (doc, back, frame), <=, 1);
      else
        assert_alike (doc, back, 1);
    }
}

static void
test_oca_keeps_holds_blanks_clones_and_names (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("--A-Bx-AxC");
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (AnimDoc) back = through (&anim_format_oca, doc, 0, notes);

  assert_sheet (back, "x-A-Bx-AxC");
  g_assert_cmpstr (notes->str, ==, "");
}

static void
test_xdts_numbers_a_cycle_as_clones (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-BC~-----");
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autoptr (AnimDoc) back = through (&anim_format_xdts, doc, 0, notes);

  assert_sheet (back, "1-2321-232");
  g_assert_nonnull (strstr (notes->str, "cycles"));
  g_assert_nonnull (strstr (notes->str, "lose their names"));
}

static void
test_oca_moves_and_fades_a_drawing_without_baking_it (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-A---");
  g_autoptr (GString) notes = g_string_new (NULL);

  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 0 }, (AnimValue){ { -20, 3 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OFFSET, 7 }, (AnimValue){ { 55, 13 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 90 } });
  test_key (&doc, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 7 }, (AnimValue){ { 20 } });

  g_autoptr (AnimDoc) back = through (&anim_format_oca, doc, 0, notes);

  assert_sheet (back, "A-B-A---");
  assert_alike (doc, back, 0.001);
  g_assert_cmpstr (notes->str, ==, "");
}

static void
test_xdts_merges_only_a_blend_that_shows (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId upper = test_doc_add_sheet (&doc, "A-B-");

  test_set (&doc, upper, ANIM_PARAM_BLEND, ANIM_BLEND_MULTIPLY);

  g_autoptr (AnimDoc) apart = through (&anim_format_xdts, doc, 0, NULL);

  g_assert_cmpint (anim_layer_count_children (apart->root), ==, 2);
  test_set (&doc, upper, ANIM_PARAM_BLEND, ANIM_BLEND_ERASE);

  g_autoptr (AnimDoc) merged = through (&anim_format_xdts, doc, 0, NULL);

  g_assert_cmpint (anim_layer_count_children (merged->root), ==, 1);
  assert_alike (doc, merged, 0.01);
}

static void
test_every_blend_mode_is_kept_or_baked (void)
{
  for (int mode = 0; mode < ANIM_N_BLEND_MODES; mode++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A");
      AnimId upper = test_doc_add_sheet (&doc, "A");

      test_set (&doc, upper, ANIM_PARAM_BLEND, mode);

      g_autoptr (AnimDoc) ora = through (&anim_format_ora, doc, 0, NULL);
      g_autoptr (AnimDoc) oca = through (&anim_format_oca, doc, 0, NULL);
      gboolean lacking = mode == ANIM_BLEND_BEHIND || mode == ANIM_BLEND_SOFT_LIGHT_SVG;

      g_assert_cmpint (anim_layer_get_setting (top_layer (ora), ANIM_PARAM_BLEND), ==, mode);
      g_assert_cmpint (anim_layer_get_setting (top_layer (oca), ANIM_PARAM_BLEND), ==, lacking ? 0 : mode);
    }
}

static void
test_the_camera_is_baked_into_each_layer (gconstpointer format)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  AnimId far = test_doc_add_sheet (&doc, "C---");
  AnimId camera = test_add (&doc, "camera", ANIM_ROOT_ID);

  test_set (&doc, far, ANIM_PARAM_DEPTH, 100);
  test_key (&doc, (AnimCell){ camera, ANIM_CAMERA_PARAM_ZOOM, 0 }, (AnimValue){ { 100 } });
  test_key (&doc, (AnimCell){ camera, ANIM_CAMERA_PARAM_ZOOM, 3 }, (AnimValue){ { 70 } });

  g_autoptr (AnimDoc) back = through (format, doc, 0, NULL);

  g_assert_cmpint (anim_layer_count_children (back->root), ==, 2);
  for (int frame = 0; frame < 4; frame++)
    {
      g_autoptr (GBytes) filmed = test_render (doc, frame, &(AnimPlanOptions){ .camera = TRUE }, 1);
      g_autoptr (GBytes) baked = test_render (back, frame, NULL, 1);

      g_assert_true (g_bytes_equal (filmed, baked));
    }
}

static void
test_sounds_and_references_are_left_out (gconstpointer format)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  g_autoptr (GString) notes = g_string_new (NULL);
  g_autofree char *path = test_sound_new ("line.wav", "0", 8000, 0.1);
  g_autoptr (AnimContent) link = anim_link_new ("/gone.mp4", NULL, NULL);
  AnimId reference = ANIM_NO_ID;

  test_add_sound (&doc, path, 0);
  test_advance (&doc, anim_doc_add_strip (doc, &anim_kind_reference, (AnimPlace){ ANIM_ROOT_ID }, link, 0,
                                          &reference, NULL));

  g_autoptr (AnimDoc) back = through (format, doc, 0, notes);

  g_assert_cmpint (anim_layer_count_children (back->root), ==, 1);
  g_assert_nonnull (strstr (notes->str, "The sound “"));
  g_assert_nonnull (strstr (notes->str, "The reference “gone” is left out"));
}

static void
test_a_cancelled_write_leaves_nothing (gconstpointer data)
{
  const AnimFormat *format = data;
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-");
  g_autofree char *folder = test_path_new ("new");
  g_autofree char *path = g_strconcat (folder, "/shot.", format->extension, NULL);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  g_assert_false (
      format->translate (doc, (AnimCursor){ 0 }, path, notes, &(AnimProgress){ .cancelled = TRUE }, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_CANCELLED);
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/oca/random", &anim_format_oca, test_random_shots_look_the_same);
  g_test_add_data_func ("/xdts/random", &anim_format_xdts, test_random_shots_look_the_same);
  g_test_add_data_func ("/ora/random", &anim_format_ora, test_random_shots_look_the_same);
  g_test_add_func ("/oca/timing", test_oca_keeps_holds_blanks_clones_and_names);
  g_test_add_func ("/oca/moves", test_oca_moves_and_fades_a_drawing_without_baking_it);
  g_test_add_func ("/xdts/cycle", test_xdts_numbers_a_cycle_as_clones);
  g_test_add_func ("/xdts/blends", test_xdts_merges_only_a_blend_that_shows);
  g_test_add_func ("/exchange/blends", test_every_blend_mode_is_kept_or_baked);
  g_test_add_data_func ("/oca/camera", &anim_format_oca, test_the_camera_is_baked_into_each_layer);
  g_test_add_data_func ("/xdts/camera", &anim_format_xdts, test_the_camera_is_baked_into_each_layer);
  g_test_add_data_func ("/oca/strips", &anim_format_oca, test_sounds_and_references_are_left_out);
  g_test_add_data_func ("/oca/cancel", &anim_format_oca, test_a_cancelled_write_leaves_nothing);
  g_test_add_data_func ("/xdts/cancel", &anim_format_xdts, test_a_cancelled_write_leaves_nothing);
  g_test_add_data_func ("/ora/cancel", &anim_format_ora, test_a_cancelled_write_leaves_nothing);
  return g_test_run ();
}
