#include "doc/clipping.h"
#include "doc/edit-shot.h"
#include "support.h"

#include <lcms2.h>

static AnimDoc *
copy_range (AnimDoc *doc, int start, int end)
{
  g_autoptr (AnimSelection) range = test_select_range (doc, start, end);

  return anim_clipping_new (doc, range, NULL);
}

static void
paste (AnimDoc **doc, AnimDoc *clipping, AnimCursor at, gboolean as_clones)
{
  g_autoptr (AnimSelection) pasted = anim_selection_new ();

  test_advance (doc, anim_doc_paste (*doc, clipping, at, as_clones, pasted, NULL));
  g_assert_cmpuint (pasted->keys->len, >, 0);
}

static void
test_within_a_layer (void)
{
  static const struct
  {
    const char *before;
    int start, end, frame;
    gboolean as_clones;
    const char *after;
  } cases[] = {
    { "A-B-----", 0, 4, 4, FALSE, "A-B-1-2-" },
    { "A-B-----", 0, 4, 4, TRUE, "A-B-A-B-" },
    { "A-B-CDEFG", 0, 4, 4, TRUE, "A-B-A-B-G" },
    { "A--B----", 1, 4, 5, TRUE, "A--B-A-B" },
    { "ABA", 0, 3, 3, FALSE, "ABA121" },
    { "A>Bx----", 0, 4, 4, TRUE, "A>BxA>Bx" },
    { "AB@-C-----", 0, 4, 6, TRUE, "AB@-C-[AB@-" },
    { "ABC@----D---", 4, 7, 9, TRUE, "ABC@----DBCA" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (AnimDoc) doc = test_doc_parse (cases[i].before);
      g_autoptr (AnimDoc) clipping = copy_range (doc, cases[i].start, cases[i].end);

      paste (&doc, clipping, (AnimCursor){ cases[i].frame, TEST_LAYER }, cases[i].as_clones);
      assert_sheet (doc, cases[i].after);
    }
}

static void
test_cut_keeps_identity (void)
{
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-B-C---");
  g_autoptr (AnimSelection) keys = KEYS (doc, 2);
  g_autoptr (AnimDoc) clipping = anim_clipping_new (doc, keys, NULL);

  test_advance (&doc, anim_doc_remove_keys (doc, keys, NULL));
  assert_refused (anim_clipping_new (doc, keys, &error), ANIM_ERROR_REFUSED);
  paste (&doc, clipping, (AnimCursor){ 6, TEST_LAYER }, FALSE);
  g_assert_cmpint (anim_sheet_count_uses (anim_doc_get_layer (doc, TEST_LAYER)->sheet, 'B'), ==, 1);
  paste (&doc, clipping, (AnimCursor){ 1, TEST_LAYER }, FALSE);
  assert_sheet (doc, "A1-AC-B-");
}

static void
test_another_document_and_rate (void)
{
  g_autoptr (AnimDoc) source = test_doc_parse ("A-BC");
  g_autoptr (AnimDoc) doc = test_doc_parse ("B-----");

  test_key (&source, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 0 }, (AnimValue){ { 100 } });
  test_key (&source, (AnimCell){ TEST_LAYER, ANIM_PARAM_OPACITY, 3 }, (AnimValue){ { 40 } });
  test_advance (&doc, anim_doc_with_rate_keeping_frames (doc, (AnimRate){ 25, 2 }));

  g_autoptr (AnimDoc) clipping = copy_range (source, 0, 4);

  paste (&doc, clipping, (AnimCursor){ 1, TEST_LAYER }, TRUE);
  assert_sheet (doc, "BA-1C-");
  g_assert_cmphex (test_render_pixel (doc, 3, NULL, 30, 10), ==, 0x99000000);
}

static void
test_several_layers (void)
{
  g_autoptr (AnimDoc) source = test_doc_parse ("AB");
  g_autoptr (AnimDoc) doc = test_doc_parse ("x--");
  AnimId top = test_doc_add_sheet (&doc, "x");

  test_doc_add_sheet (&source, "C-");
  test_doc_add_sheet (&source, "-D");

  g_autoptr (AnimDoc) clipping = copy_range (source, 0, 2);

  paste (&doc, clipping, (AnimCursor){ 1, top }, FALSE);
  assert_text (test_doc_print (doc, top), "x-D");
  assert_sheet (doc, "xC-");
  assert_text (test_doc_print (doc, anim_layer_get_child (doc->root, 0)->id), "xAB");
  test_set (&doc, TEST_LAYER, ANIM_PARAM_LOCKED, TRUE);

  g_autoptr (AnimSelection) pasted = anim_selection_new ();

  assert_refused (anim_doc_paste (doc, clipping, (AnimCursor){ 0, top }, FALSE, pasted, &error),
                  ANIM_ERROR_LOCKED);
}

static AnimProfile *
linear_profile_new (void)
{
  cmsToneCurve *line = cmsBuildGamma (NULL, 1);
  cmsHPROFILE grey = cmsCreateGrayProfile (cmsD50_xyY (), line);
  guint8 bytes[4096];
  cmsUInt32Number size = sizeof bytes;
  AnimProfile *profile = NULL;

  g_assert_true (cmsSaveProfileToMem (grey, bytes, &size));
  cmsCloseProfile (grey);
  cmsFreeToneCurve (line);

  g_autoptr (GBytes) icc = g_bytes_new (bytes, size);

  g_assert_true (anim_profile_read (icc, &profile, NULL));
  return profile;
}

static void
test_another_profile (void)
{
  g_autoptr (AnimDoc) source = test_doc_parse ("x");
  AnimDocDraft *linear = anim_doc_draft_new_from (source);
  AnimBrush grey = { .size = 9, .hardness = 1, .colour = { 0.5, 0.5, 0.5, 1 } };

  linear->profile = linear_profile_new ();
  test_advance (&source, test_paint (source, (AnimCursor){ 0, TEST_LAYER }, ANIM_AUTO_KEY_OFF, grey,
                                     SAMPLES ({ 50, 50, 1 }), NULL));

  g_autoptr (AnimDoc) doc = anim_doc_draft_freeze (linear);
  g_autoptr (AnimDoc) clipping = copy_range (source, 0, 1);

  paste (&doc, clipping, (AnimCursor){ 0, TEST_LAYER }, FALSE);
  /* sRGB's middle grey is 21.4% of the light. */
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 50, 50), ==, 0xff373737);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/clipping/within-a-layer", test_within_a_layer);
  g_test_add_func ("/clipping/cut-keeps-identity", test_cut_keeps_identity);
  g_test_add_func ("/clipping/another-document-and-rate", test_another_document_and_rate);
  g_test_add_func ("/clipping/several-layers", test_several_layers);
  g_test_add_func ("/clipping/another-profile", test_another_profile);
  return g_test_run ();
}
