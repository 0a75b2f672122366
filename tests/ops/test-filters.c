#include "ops/filter-drawings.h"
#include "ops/support-ops.h"

#include <lcms2.h>

#define RED rgba (255, 0, 0, 255)
#define BLACK rgba (0, 0, 0, 255)
#define GREY(level) rgba (level, level, level, 255)

static const AnimCursor first = { 0, TEST_LAYER };
static const AnimRect square = { 40, 40, 40, 40 };

static gboolean
parse (const char *text, AnimFilterSetting *out_setting, GError **error)
{
  g_autoptr (GVariant) variant = g_variant_parse (G_VARIANT_TYPE ("(sa{sv})"), text, NULL, NULL, NULL);

  return anim_filter_setting_parse (variant, out_setting, error);
}

/* keys may be NULL. */
static void
filter_keys (AnimDoc **doc, const char *text, const AnimSelection *keys)
{
  g_autoptr (AnimWork) work = anim_work_new (*doc, first, keys, ANIM_AUTO_KEY_OFF);
  AnimFilterSetting setting;

  g_assert_true (parse (text, &setting, NULL));
  g_assert_true (anim_work_list_targets (work, FALSE, NULL));
  test_advance (doc, anim_work_filter (work, &setting, NULL));
}

static AnimDoc *
block_new (AnimRect area, AnimPixel colour)
{
  AnimDoc *doc = test_doc_parse ("A");

  put_block (&doc, first, area, colour, ANIM_TRANSPARENT);
  return doc;
}

static AnimPixel
filter_colour (const char *text, AnimPixel colour)
{
  g_autoptr (AnimDoc) doc = block_new (square, colour);

  filter_keys (&doc, text, NULL);
  g_assert_cmpint (pixel_at (doc, 0, 30, 30).a, ==, 0);
  return pixel_at (doc, 0, 50, 50);
}

static void
test_tones (void)
{
  assert_pixel (filter_colour ("('levels', {'black': <50>, 'white': <150>})", rgba (100, 20, 200, 128)),
                rgba (127, 0, 255, 128));
  assert_pixel (filter_colour ("('levels', {'gamma': <2>})", GREY (64)), GREY (128));
  assert_pixel (filter_colour ("('levels', {'white': <100>, 'output-black': <200>, 'output-white': <40>})",
                               rgba (0, 50, 250, 255)),
                rgba (200, 120, 40, 255));
  assert_pixel (filter_colour ("('threshold', {'level': <100>})", GREY (99)), BLACK);
  assert_pixel (filter_colour ("('threshold', {'level': <100>})", rgba (100, 100, 100, 90)),
                rgba (255, 255, 255, 90));
  assert_pixel (filter_colour ("('colour-to-alpha', {})", ANIM_WHITE), ANIM_TRANSPARENT);
  assert_pixel (filter_colour ("('colour-to-alpha', {})", GREY (191)), rgba (0, 0, 0, 64));
  assert_pixel (filter_colour ("('colour-to-alpha', {'tolerance': <10>})", GREY (240)), ANIM_TRANSPARENT);
  assert_pixel (filter_colour ("('colour-to-alpha', {'colour': <'#c08040'>})", rgba (192, 128, 64, 255)),
                ANIM_TRANSPARENT);
  assert_pixel (filter_colour ("('hue-saturation', {'hue': <120>})", GREY (90)), GREY (90));

  AnimPixel drained = filter_colour ("('hue-saturation', {'saturation': <-100>})", RED);
  AnimPixel turned = filter_colour ("('hue-saturation', {'hue': <110>})", RED);

  assert_pixel (drained, ((AnimPixel){ drained.g, drained.g, drained.g, ANIM_ONE }));
  g_assert_cmpint (turned.g, >, turned.r + turned.b);
  assert_pixel (filter_colour ("('hue-saturation', {'lightness': <100>})", GREY (90)), ANIM_WHITE);
}

/* A linear 0.25 is seen as 137 of 255. */
static void
test_tones_in_a_linear_document (void)
{
  const cmsCIExyYTRIPLE primaries = { { 0.64, 0.33, 1 }, { 0.3, 0.6, 1 }, { 0.15, 0.06, 1 } };
  cmsToneCurve *line = cmsBuildGamma (NULL, 1);
  cmsHPROFILE linear = cmsCreateRGBProfile (&(cmsCIExyY){ 0.3127, 0.329, 1 }, &primaries,
                                            (cmsToneCurve *[]){ line, line, line });
  guint8 icc[4096];
  cmsUInt32Number size = sizeof icc;

  g_assert_true (cmsSaveProfileToMem (linear, icc, &size));
  cmsCloseProfile (linear);
  cmsFreeToneCurve (line);

  g_autoptr (GBytes) bytes = g_bytes_new (icc, size);
  g_autoptr (AnimDoc) doc = block_new (square, GREY (64));
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);

  g_assert_true (anim_profile_read (bytes, &draft->profile, NULL));
  test_advance (&doc, anim_doc_draft_freeze (draft));
  filter_keys (&doc, "('threshold', {'level': <130>})", NULL);
  assert_pixel (pixel_at (doc, 0, 50, 50), ANIM_WHITE);
  filter_keys (&doc, "('levels', {'output-white': <137>})", NULL);
  assert_pixel (pixel_at (doc, 0, 50, 50), GREY (64));
}

static void
test_blur_grows_without_a_fringe (void)
{
  g_autoptr (AnimDoc) doc = block_new ((AnimRect){ 4, 20, 60, 100 }, RED);

  filter_keys (&doc, "('blur', {'radius': <15>})", NULL);

  g_autofree AnimPixel *row = read_frame (doc, 0, (AnimRect){ -40, 70, 160, 1 });
  double sum = 0;

  for (int x = 0; x < 160; x++)
    {
      g_assert_cmpint (abs (row[x].r - row[x].a) + row[x].g, <=, 1);
      sum += (double) row[x].a / ANIM_ONE;
    }
  g_assert_cmpfloat_with_epsilon (sum, 60, 0.2);
  g_assert_cmpint (row[38].a, >, ANIM_ONE / 20);
  g_assert_cmpint (row[108].a, >, ANIM_ONE / 10);
}

static void
test_motion_blur_has_a_direction (void)
{
  g_autoptr (AnimDoc) doc = block_new (square, RED);

  filter_keys (&doc, "('motion-blur', {'length': <20>, 'angle': <90>})", NULL);
  g_assert_cmpint (pixel_at (doc, 0, 60, 84).a, >, ANIM_ONE / 5);
  g_assert_cmpint (pixel_at (doc, 0, 60, 35).a, >, ANIM_ONE / 5);
  g_assert_cmpint (pixel_at (doc, 0, 82, 60).a, ==, 0);
}

/* A thin line is drawn out evenly, and a dot along the angle alone. */
static void
test_motion_blur_is_even (void)
{
  g_autoptr (AnimDoc) line = block_new ((AnimRect){ 100, 20, 1, 100 }, RED);
  g_autoptr (AnimDoc) dot = block_new ((AnimRect){ 99, 69, 3, 3 }, RED);

  filter_keys (&line, "('motion-blur', {'length': <90>})", NULL);
  filter_keys (&dot, "('motion-blur', {'length': <90>, 'angle': <45>})", NULL);

  g_autofree AnimPixel *row = read_frame (line, 0, (AnimRect){ 0, 70, 200, 1 });

  for (int x = 60; x <= 140; x++)
    g_assert_cmpfloat_with_epsilon (row[x].a, ANIM_ONE / 91.0, 20);
  g_assert_cmpint (row[48].a + row[152].a + pixel_at (line, 0, 100, 19).a, ==, 0);
  g_assert_cmpint (pixel_at (dot, 0, 125, 95).a, >, ANIM_ONE / 50);
  g_assert_cmpint (pixel_at (dot, 0, 103, 67).a, <, ANIM_ONE / 1000);
}

static void
test_sharpen_works_on_a_transparent_layer (void)
{
  g_autoptr (AnimDoc) doc = block_new (square, RED);

  filter_keys (&doc, "('blur', {'radius': <4>})", NULL);

  g_autoptr (AnimDoc) soft = anim_doc_ref (doc);

  filter_keys (&doc, "('sharpen', {'amount': <200>})", NULL);

  AnimPixel inside = pixel_at (doc, 0, 40, 60);

  g_assert_cmpint (inside.a, >, pixel_at (soft, 0, 40, 60).a + ANIM_ONE / 20);
  g_assert_cmpint (pixel_at (doc, 0, 39, 60).a, <, pixel_at (soft, 0, 39, 60).a - ANIM_ONE / 20);
  assert_pixel (inside, anim_pixel_scale (RED, inside.a));
}

static void
test_drop_shadow (void)
{
  g_autoptr (AnimDoc) doc = block_new (square, RED);

  filter_keys (&doc, "('drop-shadow', {'x': <100>, 'y': <-20>, 'radius': <3>, 'colour': <'#004080'>})", NULL);
  assert_pixel (pixel_at (doc, 0, 60, 60), RED);
  assert_pixel (pixel_at (doc, 0, 160, 30), rgba (0, 64, 128, 127));
  assert_pixel (pixel_at (doc, 0, 160, 70), ANIM_TRANSPARENT);
}

static void
test_pixelate_follows_the_canvas (void)
{
  g_autoptr (AnimDoc) doc = block_new ((AnimRect){ -28, 0, 60, 63 }, RED);

  set_offset (&doc, TEST_LAYER, 3, 7);
  filter_keys (&doc, "('pixelate', {'size': <10>})", NULL);
  for (int i = 0; i < 10; i++)
    {
      assert_pixel (pixel_at (doc, 0, 30 + i, 20 + i), anim_pixel_scale (RED, anim_fixed (0.5)));
      assert_pixel (pixel_at (doc, 0, -30 + i, i), anim_pixel_scale (RED, anim_fixed (0.15)));
    }
  assert_pixel (pixel_at (doc, 0, 40, 20), ANIM_TRANSPARENT);
}

static void
test_a_background_gets_no_rim (void)
{
  static const AnimRect backgrounds[] = { { 0, 0, TEST_WIDTH, TEST_HEIGHT }, { -3, -2, 700, TEST_HEIGHT + 2 } };

  for (const AnimFilter *filter = anim_filters; filter->name; filter++)
    for (gsize i = 0; filter->reach && i < G_N_ELEMENTS (backgrounds); i++)
      {
        g_autoptr (AnimDoc) doc = block_new (backgrounds[i], GREY (90));
        g_autofree char *text = g_strdup_printf ("('%s', {})", filter->name);

        filter_keys (&doc, text, NULL);

        g_autofree AnimPixel *pixels = read_frame (doc, 0, backgrounds[i]);

        for (gsize p = 0; p < anim_rect_count (backgrounds[i]); p++)
          g_assert_true (pixels[p].a == ANIM_ONE && distance_between (pixels[p], GREY (90)) < 8);
      }
}

/* Noise that spans several blocks comes out as it does in one piece. */
static void
test_blocks_leave_no_seams (void)
{
  const AnimRect area = { -150, -110, 500, 400 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree AnimPixel *noise = g_new (AnimPixel, anim_rect_count (area));
  AnimRect inner = anim_rect_grow (area, -40);

  for (gsize i = 0; i < anim_rect_count (area); i++)
    noise[i] = test_random_pixel (random);

  g_autoptr (AnimSurface) surface = anim_surface_new_from_pixels (noise, area, NULL);

  for (const AnimFilter *filter = anim_filters; filter->name; filter++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A");
      g_auto (AnimPaintTarget) target = { 0 };
      AnimFilterSetting setting = anim_filter_get_defaults (filter);
      g_autoptr (GVariant) variant = g_variant_ref_sink (anim_filter_setting_to_variant (&setting));
      g_autofree char *text = g_variant_print (variant, TRUE);
      g_autofree AnimPixel *whole = g_new (AnimPixel, anim_rect_count (inner));

      g_test_message ("%s", text);
      anim_paint_target_init (&target, doc, first, ANIM_AUTO_KEY_OFF, NULL);
      test_advance (&doc, anim_doc_put_surface (doc, &target, surface, NULL));
      filter_keys (&doc, text, NULL);
      anim_surface_read_area (surface, anim_rect_grow (inner, anim_filter_get_margin (&setting)), noise, NULL);
      g_assert_true (anim_filter_run (&setting, NULL, inner, noise, whole, NULL));

      g_autofree AnimPixel *in_blocks = read_frame (doc, 0, inner);

      for (gsize i = 0; i < anim_rect_count (inner); i++)
        assert_pixel (in_blocks[i], whole[i]);
    }
}

/* At either end of every range a flat colour stays flat, and only a filter of tones changes it. */
static void
test_ends_of_the_ranges (void)
{
  for (const AnimFilter *filter = anim_filters; filter->name; filter++)
    for (int end = 0; end < 2 * anim_filter_count_params (filter); end++)
      {
        AnimFilterSetting setting = anim_filter_get_defaults (filter);
        const AnimParamSpec *spec = &filter->params[end / 2];
        AnimPixel out[4];

        setting.values[end / 2].v[0] = end % 2 ? spec->highest : spec->lowest;

        AnimRect from = anim_rect_grow ((AnimRect){ 0, 0, 2, 2 }, anim_filter_get_margin (&setting));
        g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (from));

        g_test_message ("%s %s %d", filter->name, spec->name, end % 2);
        anim_pixels_fill (source, (int) anim_rect_count (from), GREY (90));
        g_assert_true (anim_filter_run (&setting, NULL, (AnimRect){ 0, 0, 2, 2 }, source, out, NULL));
        assert_pixel (out[3], filter->reach ? GREY (90) : out[0]);
      }
}

static void
test_selection_and_alpha_lock (void)
{
  g_autoptr (AnimDoc) doc = block_new (square, GREY (200));

  set_offset (&doc, TEST_LAYER, 20, 0);
  select_area (&doc, (AnimRect){ 0, 0, 80, 140 }, FALSE);
  filter_keys (&doc, "('threshold', {})", NULL);
  assert_pixel (pixel_at (doc, 0, 79, 60), ANIM_WHITE);
  assert_pixel (pixel_at (doc, 0, 80, 60), GREY (200));
  test_advance (&doc, anim_doc_with_selected (doc, NULL));
  test_set (&doc, TEST_LAYER, ANIM_PAINT_PARAM_ALPHA_LOCK, TRUE);
  filter_keys (&doc, "('blur', {})", NULL);
  assert_pixel (pixel_at (doc, 0, 60, 40), ANIM_WHITE);
  g_assert_cmpint (pixel_at (doc, 0, 59, 40).a, ==, 0);
  g_assert_cmpint (pixel_at (doc, 0, 79, 60).r, <, GREY (240).r);
}

/* A scan from Krita may have its white as a default pixel. */
static void
test_default_pixel (void)
{
  for (int selects = 0; selects < 3; selects++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse ("A");

      put_block (&doc, first, (AnimRect){ 0, 0, 64, 64 }, BLACK, ANIM_WHITE);
      if (selects > 0)
        select_area (&doc, (AnimRect){ 100, 0, 92, 128 }, selects == 2);
      filter_keys (&doc, "('colour-to-alpha', {})", NULL);
      assert_pixel (pixel_at (doc, 0, 10, 10), BLACK);
      assert_pixel (pixel_at (doc, 0, 150, 100), selects == 2 ? ANIM_WHITE : ANIM_TRANSPARENT);
      assert_pixel (pixel_at (doc, 0, 90, 100), selects == 1 ? ANIM_WHITE : ANIM_TRANSPARENT);
      assert_pixel (pixel_at (doc, 0, 900, 900), selects == 1 ? ANIM_WHITE : ANIM_TRANSPARENT);
    }
}

static void
test_clones_are_filtered_once (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("ABAxC");
  g_autoptr (AnimSelection) keys = KEYS (doc, 0, 1, 2, 3);

  filter_keys (&doc, "('levels', {'output-black': <100>})", keys);
  assert_sheet (doc, "ABAxC");
  assert_pixel (pixel_at (doc, 1, 30, 10), GREY (100));
  assert_pixel (pixel_at (doc, 2, 10, 10), GREY (100));
  assert_pixel (pixel_at (doc, 4, 50, 10), BLACK);
}

static void
test_refusals (void)
{
  static const char *const wrong[] = { "('smudge', {})",
                                       "('blur', {'size': <3>})",
                                       "('blur', {'radius': <301>})",
                                       "('blur', {'radius': <nan>})",
                                       "('blur', {'radius': <'3'>})",
                                       "('drop-shadow', {'colour': <3>})",
                                       "('drop-shadow', {'colour': <'#00000080'>})" };
  g_autoptr (AnimDoc) doc = test_doc_parse ("A");
  g_autoptr (AnimWork) work = work_on (doc, TEST_LAYER);
  AnimFilterSetting setting;

  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    assert_refused (parse (wrong[i], &setting, &error) ? &setting : NULL, ANIM_ERROR_USAGE);
  setting = anim_filter_get_defaults (anim_filters);
  anim_work_list_targets (work, FALSE, NULL);
  anim_progress_cancel (&work->progress);
  assert_refused (anim_work_filter (work, &setting, &error), ANIM_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/filters/tones", test_tones);
  g_test_add_func ("/filters/tones-in-a-linear-document", test_tones_in_a_linear_document);
  g_test_add_func ("/filters/blur-grows-without-a-fringe", test_blur_grows_without_a_fringe);
  g_test_add_func ("/filters/motion-blur-has-a-direction", test_motion_blur_has_a_direction);
  g_test_add_func ("/filters/motion-blur-is-even", test_motion_blur_is_even);
  g_test_add_func ("/filters/sharpen-works-on-a-transparent-layer", test_sharpen_works_on_a_transparent_layer);
  g_test_add_func ("/filters/drop-shadow", test_drop_shadow);
  g_test_add_func ("/filters/pixelate-follows-the-canvas", test_pixelate_follows_the_canvas);
  g_test_add_func ("/filters/a-background-gets-no-rim", test_a_background_gets_no_rim);
  g_test_add_func ("/filters/blocks-leave-no-seams", test_blocks_leave_no_seams);
  g_test_add_func ("/filters/ends-of-the-ranges", test_ends_of_the_ranges);
  g_test_add_func ("/filters/selection-and-alpha-lock", test_selection_and_alpha_lock);
  g_test_add_func ("/filters/default-pixel", test_default_pixel);
  g_test_add_func ("/filters/clones-are-filtered-once", test_clones_are_filtered_once);
  g_test_add_func ("/filters/refusals", test_refusals);
  return g_test_run ();
}
