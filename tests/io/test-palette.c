#include "io/palette/palette-file.h"
#include "io/zip-writer.h"
#include "support.h"

#include <lcms2.h>

static char *
print (const GArray *palette)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < palette->len; i++)
    g_string_append_printf (text, "%06x %s;", anim_palette_get (palette, i)->rgb,
                            anim_palette_get (palette, i)->name);
  return g_string_free (text, FALSE);
}

/* The swatches and then a line for each warning, or else the error. */
static char *
describe (AnimPaletteFile *opened, const GError *error)
{
  g_autoptr (AnimPaletteFile) file = opened;

  if (!file)
    return g_strdup (error->message);

  g_autofree char *swatches = print (file->swatches);
  GString *text = g_string_new (swatches);

  for (guint i = 0; i < file->warnings->len; i++)
    g_string_append_printf (text, "\n%s", (char *) file->warnings->pdata[i]);
  return g_string_free (text, FALSE);
}

static char *
parse (const char *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  AnimPaletteFile *file = anim_palette_file_parse (bytes, &error);

  return describe (file, error);
}

#define PARSE(literal) parse (literal, sizeof (literal) - 1)

static char *
open_file (const char *path)
{
  g_autoptr (GError) error = NULL;
  AnimPaletteFile *file = anim_palette_file_open (path, &error);

  return describe (file, error);
}

static void
assert_like (char *owned, const char *pattern)
{
  g_autofree char *text = owned;

  if (!g_pattern_match_simple (pattern, text))
    g_assert_cmpstr (text, ==, pattern);
}

static void
test_edits (void)
{
  g_autoptr (AnimDoc) empty = test_doc_parse ("A");
  g_autoptr (GArray) swatches = anim_palette_new ();

  anim_palette_append (swatches, 1, " a\n");
  anim_palette_append (swatches, 2, "b");
  anim_palette_append (swatches, 3, "");

  g_autoptr (AnimDoc) first = anim_doc_add_swatches (empty, swatches, NULL);
  g_autoptr (AnimDoc) doc = anim_doc_move_swatch (first, 0, 2, NULL);
  g_autoptr (AnimDoc) same = anim_doc_rename_swatch (doc, 0, "b", NULL);

  g_assert_true (same == doc);
  test_advance (&doc, anim_doc_rename_swatch (doc, 1, "c", NULL));
  test_advance (&doc, anim_doc_recolour_swatch (doc, 2, 0xff, NULL));
  test_advance (&doc, anim_doc_remove_swatch (doc, 0, NULL));
  assert_text (print (doc->palette), "000003 c;0000ff a;");
  assert_text (print (first->palette), "000001 a;000002 b;000003 ;");
  assert_refused (anim_doc_remove_swatch (doc, 2, &error), ANIM_ERROR_REFUSED);
  assert_refused (anim_doc_move_swatch (doc, 0, -1, &error), ANIM_ERROR_REFUSED);
  while (swatches->len < ANIM_MAX_SWATCHES - 1)
    anim_palette_append (swatches, 0, "");
  assert_refused (anim_doc_add_swatches (doc, swatches, &error), ANIM_ERROR_LIMIT);
  test_advance (&doc, anim_doc_clear_palette (doc));
  g_assert_cmpuint (doc->palette->len + empty->palette->len, ==, 0);
}

static void
test_gpl_as_programs_write_it (void)
{
  const char *plain =
      "GIMP Palette\nName: Fox\nColumns: 4\n# a comment\n\n  1   2   3\tÉté 2\n255\t0\t16\n0 0 0 Untitled";
  const char *expected = "010203 Été 2;ff0010 ;000000 ;";
  gsize size = 0;
  g_autofree char *wide = g_convert (plain, -1, "UTF-16", "UTF-8", NULL, &size, NULL);

  assert_text (parse (plain, strlen (plain)), expected);
  assert_text (parse (wide, size), expected);
  assert_text (PARSE ("\xef\xbb\xbfGIMP Palette \r\n#\r\n1 2 3 Été 2 \r\n255 0 16\r\n0 0 0\r\n\r\n"), expected);
  assert_text (PARSE ("\rGIMP Palette\r1 2 3 Été 2\r255 0 016\r0 0 0\r"), expected);
  assert_like (PARSE ("GIMP Palette\n1 2 3 \xc9t\xe9"), "010203 Été;\n*not UTF-8*");
  assert_like (PARSE ("GIMP Palette\nChannels: RGBA\n#\n0 0 0 0 None\n1 2 3 255 A\n4 5 6 128\n"),
               "010203 A;040506 ;\nLine 4 was left out*\nLine 6*made opaque");
}

static void
test_bad_gpl (void)
{
  g_autoptr (GString) large = g_string_new ("GIMP Palette\n");
  g_autofree char *path = test_path_new ("a.gpl");

  assert_like (PARSE ("GIMP Palette\r\n1 2 3\r\n1 2 256\r\n1 2\r\n1 2 3.5\r\n-1 2 3"),
               "010203 ;\nLine 3*“1 2 256”*\nLine 4*\nLine 5*\nLine 6*");
  assert_like (PARSE ("GIMP Palette\nred\n"), "*no colour*Line 2*");
  assert_like (PARSE ("GIMP Palette\n"), "*no colours");
  assert_like (PARSE (""), "This is not*");
  assert_like (open_file (path), "*a.gpl: No such*");
  g_file_set_contents (path, "JASC-PAL\n", -1, NULL);
  assert_like (open_file (path), "*a.gpl: This is not*line 1*");
  for (int i = 0; i < ANIM_MAX_SWATCHES + 5; i++)
    g_string_append (large, "0 0 0\nx\n");
  assert_like (parse (large->str, large->len), "*3901 more*\nOnly the first 4096 of its 4101*");
}

static void
add_text (AnimZipWriter *zip, const char *name, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  anim_zip_writer_add (zip, name, bytes, TRUE);
}

/* Consumes profile. */
static void
add_profile (AnimZipWriter *zip, const char *name, cmsHPROFILE profile)
{
  guint8 icc[4096];
  cmsUInt32Number size = sizeof icc;

  g_assert_true (cmsSaveProfileToMem (profile, icc, &size));

  g_autoptr (GBytes) bytes = g_bytes_new (icc, size);

  anim_zip_writer_add (zip, name, bytes, TRUE);
  cmsCloseProfile (profile);
}

/* It has two linear profiles: "wide", whose red lies outside sRGB, and "grey". */
static char *
open_kpl (const char *version, const char *entries)
{
  const cmsCIExyY d65 = { 0.3127, 0.3290, 1 };
  const cmsCIExyYTRIPLE wide = { { 0.708, 0.292, 1 }, { 0.17, 0.797, 1 }, { 0.131, 0.046, 1 } };
  g_autoptr (AnimZipWriter) zip = anim_zip_writer_new ();
  g_autofree char *path = test_path_new ("a.kpl");
  g_autofree char *xml = g_strdup_printf ("<ColorSet version='%s'>%s</ColorSet>", version, entries);
  cmsToneCurve *line = cmsBuildGamma (NULL, 1);

  add_text (zip, "colorset.xml", xml);
  add_text (zip, "profiles.xml",
            "<Profiles><Profile name='wide' filename='w.icc'/><Profile name='grey' filename='g.icc'/>"
            "<Profile name='junk' filename='profiles.xml'/></Profiles>");
  add_profile (zip, "w.icc", cmsCreateRGBProfile (&d65, &wide, (cmsToneCurve *[]){ line, line, line }));
  add_profile (zip, "g.icc", cmsCreateGrayProfile (cmsD50_xyY (), line));
  cmsFreeToneCurve (line);
  g_assert_true (anim_zip_writer_save (zip, path, ANIM_REPEATABLE, NULL));
  return open_file (path);
}

#define ENTRY(name, inside) "<ColorSetEntry name='" name "'>" inside "</ColorSetEntry>"
#define BLACK_AT(name, row, column)                                                                            \
  ENTRY (name, "<sRGB r='0' g='0' b='0'/><Position row='" #row "' column='" #column "'/>")

static void
test_kpl_models (void)
{
  static const char *const cases[][2] = {
    { "<sRGB r='1' g='0,2' b='0'/>", "ff3300 a;" },
    { "<RGB space='sRGB-elle-V2-srgbtrc.icc' r='1' g='0.2' b='0'/>", "ff3300 a;" },
    { "<RGB space='sRGB-elle-V2-g10.icc' r='1' g='0.2' b='0'/>", "ff7c00 a;" },
    { "<RGB space='wide' r='0.2' g='0.2' b='0.2'/>", "7c7c7c a;" },
    { "<RGB space='wide' r='1' g='0' b='0'/>", "ff0000 a;\n“a”, on line 1*clipped*" },
    { "<RGB space='junk' r='1' g='0.2' b='0'/>", "ff3300 a;\n*“junk”*sRGB" },
    { "<RGB space='grey' r='1' g='0.2' b='0'/>", "ff3300 a;\n*“grey”*sRGB" },
    { "<Gray space='grey' g='0.2'/>", "7c7c7c a;" },
    { "<CMYK space='press' c='0' m='1' y='1' k='0.2'/>", "cc0000 a;\n*“press”*roughly*" },
    { "<Lab L='54.29' a='80.81' b='69.89'/>", "ff0000 a;" },
    { "<XYZ x='0.19284' y='0.2' z='0.16498'/>", "7c7c7c a;" },
    { "<YCbCr Y='1' Cb='0' Cr='0'/>", "*a.kpl: *“a”, on line 1*left out*" },
    { "<sRGB r='1' g='nan' b='0'/>", "*a.kpl: *“nan”*" },
    { "<sRGB r='1' b='0'/>", "*a.kpl: *“g”*" },
    { "\n<sRGB", "*a.kpl: *not valid XML: line 2*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *entry = g_strdup_printf (ENTRY ("a", "%s"), cases[i][0]);

      assert_like (open_kpl ("2.0", entry), cases[i][1]);
    }
  assert_like (open_kpl ("1.0", ENTRY ("a", "<Lab L='0.5' a='0.501961' b='0.501961'/>")), "777777 a;");
  assert_like (PARSE ("PK\3\4 cut"), "*damaged*");
}

static void
test_kpl_order (void)
{
  assert_like (open_kpl ("2.0", BLACK_AT ("c", 1, 0) "<Group name='Fox'>" BLACK_AT ("e", 0, 5)
                                    BLACK_AT ("", 0, 1) "</Group>" BLACK_AT ("b", 0, 7) BLACK_AT ("d", x, x)
                                        BLACK_AT ("a", 0, 2)),
               "000000 a;000000 b;000000 c;000000 d;000000 Fox;000000 Fox / e;\nThe group “Fox”*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/palette/edits", test_edits);
  g_test_add_func ("/palette/gpl", test_gpl_as_programs_write_it);
  g_test_add_func ("/palette/bad-gpl", test_bad_gpl);
  g_test_add_func ("/palette/kpl-models", test_kpl_models);
  g_test_add_func ("/palette/kpl-order", test_kpl_order);
  return g_test_run ();
}
