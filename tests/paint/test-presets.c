#include "brushes.h"
#include "paint/dab-budget.h"
#include "paint/myb.h"
#include "paint/swatch.h"

#define MYB(settings) "{\"version\": 3, \"settings\": {" settings "}}"
#define CURVE(points) MYB ("\"opaque\": {\"base_value\": 1, \"inputs\": {\"pressure\": " points "}}")

static gboolean
read_text (const char *text, AnimPreset *out_preset, GError **error)
{
  g_autofree char *path = test_path_new ("my_brush %s.myb");

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return anim_preset_read (path, out_preset, error);
}

static void
assert_unreadable (const char *text, const char *cause)
{
  g_autoptr (GError) error = NULL;
  AnimPreset preset;

  g_assert_false (read_text (text, &preset, &error));
  g_assert_nonnull (strstr (error->message, "my_brush %s.myb: "));
  if (!strstr (error->message, cause))
    g_error ("“%s” does not say “%s”", error->message, cause);
}

static void
test_bad_files (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "\x89PNG", "not a MyPaint brush" },
    { "# mypaint brush file\r\nversion 2\r\nopaque 1.0\r\n", "old text format" },
    { "{\"version\": 3, \"settings\": {\"opa", "cut short" },
    { "{\"notes\": \"\xe9\"}", "UTF-8" },
    { "{}", "not a MyPaint brush" },
    { "{\"version\": 4}", "version 4" },
    { "{\"version\": 3, \"settings\": []}", "no settings" },
    { MYB ("\"opaque\": null"), "“opaque” has no value" },
    { MYB ("\"opaque\": {\"base_value\": \"1\"}"), "“opaque” has no value" },
    { CURVE ("[[0, 1]]"), "2 to 64 points" },
    { CURVE ("7"), "2 to 64 points" },
    { CURVE ("[[1, 1], [0, 0]]"), "backwards" },
    { CURVE ("[[0, 1], [1]]"), "not two numbers" },
    { CURVE ("[[0, 1], [1e300, null]]"), "not two numbers" },
    { "{\"pegbar-brush\": 2}", "newer version" },
    { "{\"pegbar-brush\": 1, \"name\": \"a\", \"kind\": \"mop\"}", "no known kind" },
    { "{\"pegbar-brush\": 1, \"name\": \"a\", \"kind\": \"ink\", \"size\": 0}", "“size” must be" },
    { "{\"pegbar-brush\": 1, \"name\": \"a\", \"kind\": \"mypaint\"}", "not a MyPaint brush" },
  };
  g_autofree char *brackets = g_strnfill (200000, '[');
  g_autofree char *deep = g_strconcat ("{\"a\": ", brackets, NULL);
  g_autofree char *large = g_strnfill (ANIM_MAX_PRESET_BYTES + 1, ' ');

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_unreadable (cases[i][0], cases[i][1]);
  assert_unreadable (deep, "nested");
  assert_unreadable (large, "too large");
}

static void
test_a_file_from_windows (void)
{
  AnimPreset preset;

  g_assert_true (read_text ("\xef\xbb\xbf{\r\n\"version\": 3, \"notes\": \"it's [#1\",\r\n\"settings\": {\r\n"
                            "\"radius_logarithmic\": {\"base_value\": 2, \"inputs\": {\"moon\": [[0, 1]]}},\r\n"
                            "\"of_the_future\": 1}}\r\n",
                            &preset, NULL));
  g_assert_cmpstr (preset.name, ==, "My brush %s");
  g_assert_cmpfloat (preset.options[ANIM_OPTION_SIZE], ==, 14.8);
}

static GArray *
list_own (guint n_problems)
{
  GArray *presets = g_array_new (FALSE, FALSE, sizeof (AnimPreset));
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_free);

  anim_presets_add_own (presets, problems);
  g_assert_cmpuint (problems->len, ==, n_problems);
  return presets;
}

static void
test_any_name_is_saved (void)
{
  g_autofree char *long_name = g_strnfill (1000, 'a');
  const char *const names[] = { "../../up", "a/b", "a_b", "A_b", "\"%s\" <b>&\\", "筆 🖌", ".", long_name };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      AnimPreset preset =
          anim_preset_as_own (test_preset (i % 2 ? "soft-eraser" : "mypaint/classic/pen"), names[i]);
      int found = 0;

      g_assert_true (anim_preset_save (&preset, NULL));
      preset.options[ANIM_OPTION_SIZE] = 12.3;
      g_assert_true (anim_preset_save (&preset, NULL));

      g_autoptr (GArray) own = list_own (0);

      g_assert_cmpuint (own->len, ==, i + 1);
      for (guint k = 0; k < own->len; k++)
        {
          const AnimPreset *read = &g_array_index (own, AnimPreset, k);

          if (!g_str_equal (read->name, names[i]))
            continue;
          found++;
          g_assert_true (read->kind == preset.kind && read->erases == preset.erases && read->myb == preset.myb);
          g_assert_cmpmem (read->options, sizeof read->options, preset.options, sizeof preset.options);
        }
      g_assert_cmpint (found, ==, 1);
    }
}

static void
test_deleting_beside_a_damaged_file (void)
{
  AnimPreset kept = anim_preset_as_own (test_preset ("ink"), "Kept");
  AnimPreset gone = anim_preset_as_own (test_preset ("ink"), "Gone");
  g_autofree char *damaged = g_build_filename (g_get_user_data_dir (), "pegbar/brushes/a.json", NULL);

  g_assert_true (anim_preset_save (&kept, NULL) && anim_preset_save (&gone, NULL));
  g_assert_true (g_file_set_contents (damaged, "{", -1, NULL));
  g_assert_true (anim_preset_delete (&gone, NULL));

  g_autoptr (GArray) own = list_own (1);

  g_assert_cmpuint (own->len, ==, 1);
  g_assert_cmpstr (g_array_index (own, AnimPreset, 0).name, ==, "Kept");
}

static void
test_every_preset_has_a_preview (void)
{
  const GArray *presets = test_get_presets ();
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  g_assert_cmpuint (presets->len, >, 190);
  for (guint i = 0; i < presets->len; i++)
    g_hash_table_add (
        seen, anim_swatch_draw (anim_preset_get_brush (&g_array_index (presets, AnimPreset, i), 1), 96, 32, 1));
  g_assert_cmpuint (g_hash_table_size (seen), >, presets->len - 5);
}

static char *
random_brush (GRand *random)
{
  GString *text = g_string_new ("{\"version\": 3, \"settings\": {\"opaque\": {\"base_value\": 1}");

  for (int id = 1; id < MYPAINT_BRUSH_SETTINGS_COUNT; id++)
    if (id != MYPAINT_BRUSH_SETTING_RADIUS_LOGARITHMIC && id != MYPAINT_BRUSH_SETTING_RADIUS_BY_RANDOM
        && id != MYPAINT_BRUSH_SETTING_SMUDGE_RADIUS_LOG && g_rand_int_range (random, 0, 5) == 0)
      g_string_append_printf (
          text, ", \"%s\": {\"base_value\": %de9, \"inputs\": {\"%s\": [[0, %de9], [%de-9, %de9]]}}",
          mypaint_brush_setting_info (id)->cname, g_rand_int_range (random, -1, 2),
          mypaint_brush_input_info (g_rand_int_range (random, 0, MYPAINT_BRUSH_INPUTS_COUNT))->cname,
          g_rand_int_range (random, -1, 2), g_rand_int_range (random, 0, 2) * 999999999,
          g_rand_int_range (random, -1, 2));
  return g_string_free (g_string_append (text, "}}"), FALSE);
}

static void
test_absurd_numbers_paint_valid_pixels (void)
{
  for (guint32 seed = 0; seed < (g_test_thorough () ? 3000 : 60); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *text = random_brush (random);
      AnimPreset preset;

      g_assert_true (read_text (text, &preset, NULL));
      preset.options[ANIM_OPTION_SIZE] = seed % 2 ? 1 : 8;

      g_autoptr (AnimSurface) line =
          test_draw (anim_preset_get_brush (&preset, 1),
                     SAMPLES ({ 16000, 0, 0.2, 1 }, { 16010, 0, 1, 1.03, 1, -1 }, { 16020, 0, 0, 9 }), TRUE);

      for (int x = 16000; x < 16020; x++)
        {
          AnimPixel pixel = test_surface_pixel (line, x, 0);

          g_assert_cmphex (anim_pixel_bits (anim_pixel_make_valid (pixel)), ==, anim_pixel_bits (pixel));
        }
    }
}

static void
test_any_number_is_saved (void)
{
  AnimPreset preset;

  g_assert_true (read_text (MYB ("\"opaque\": {\"base_value\": 1e+30}, \"hardness\": {\"base_value\": 1e-10},"
                                 "\"other\": [[-1e+20, 1e+22, 1e999, null]]"),
                            &preset, NULL));
  preset = anim_preset_as_own (preset, "Numbers");
  preset.options[ANIM_OPTION_TAPER] = 1e-10;
  g_assert_true (anim_preset_save (&preset, NULL));

  g_autoptr (GArray) own = list_own (0);

  g_assert_cmpuint (own->len, ==, 1);
  g_assert_true (g_array_index (own, AnimPreset, 0).myb == preset.myb);
  g_assert_cmpfloat (preset.myb->values[MYPAINT_BRUSH_SETTING_OPAQUE], ==, 2);
}

/* It asks for about a million dabs, each 2,000 pixels across. */
static void
test_an_extreme_brush_is_bounded (void)
{
  AnimDabBudget budget = { 0 };
  AnimPenSample samples[50];
  AnimPreset preset;
  int allowed = 0;

  for (int i = 0; i < 100000; i++)
    allowed += anim_dab_budget_spend (&budget, i / 100.0, (AnimPoint){ i / 100.0, 0 }, 250, 1);
  g_assert_cmpfloat_with_epsilon (allowed, (ANIM_DAB_RESERVE + 1000 * ANIM_DAB_ALLOWANCE) / (500 * 500), 2);

  g_assert_true (read_text (
      MYB ("\"radius_logarithmic\": {\"base_value\": -2, \"inputs\": {\"pressure\": [[0, 30], [1, 30]]}},"
           "\"opaque_multiply\": {\"base_value\": 1}, \"dabs_per_basic_radius\": {\"base_value\": 200},"
           "\"dabs_per_actual_radius\": {\"base_value\": 200}"),
      &preset, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
    samples[i] = (AnimPenSample){ 10.0 * (double) i, 0, 1 };

  g_autoptr (AnimSurface) line =
      test_draw (anim_preset_get_brush (&preset, 1), samples, G_N_ELEMENTS (samples), FALSE);

  for (int x = 0; x < 490; x += 7)
    g_assert_true (test_alpha_at (line, x, 0) > 0.95 && test_alpha_at (line, x, 380) == 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/presets/bad-files", test_bad_files);
  g_test_add_func ("/presets/bom-and-crlf", test_a_file_from_windows);
  g_test_add_func ("/presets/names", test_any_name_is_saved);
  g_test_add_func ("/presets/deleting", test_deleting_beside_a_damaged_file);
  g_test_add_func ("/presets/previews", test_every_preset_has_a_preview);
  g_test_add_func ("/presets/absurd-numbers", test_absurd_numbers_paint_valid_pixels);
  g_test_add_func ("/presets/numbers", test_any_number_is_saved);
  g_test_add_func ("/presets/extreme", test_an_extreme_brush_is_bounded);
  return g_test_run ();
}
