/* tests/cli/test_file_layers.py has the picture formats, and links in files. */
#include "base/path.h"
#include "doc/edit-links.h"
#include "doc/file-layer.h"
#include "media/png-encoder.h"
#include "ops/shot-size.h"
#include "render/stack.h"
#include "support.h"

#include <glib/gstdio.h>

#define RED 0xff0000ffU
#define BLUE 0xffff0000U
#define WHITE 0xffffffffU

static char *
write_picture (const char *name, int width, int height, guint32 colour)
{
  g_autoptr (AnimPngEncoder) encoder = anim_png_encoder_new (width, height, NULL);
  g_autofree guint32 *pixels = g_new (guint32, (gsize) width * height);
  char *path = test_path_new (name);

  for (int i = 0; i < width * height; i++)
    pixels[i] = colour;

  const GByteArray *png = anim_png_encoder_encode (encoder, pixels, (guint64[]){ 1 });

  g_assert_true (g_file_set_contents (path, (const char *) png->data, png->len, NULL));
  return path;
}

static AnimDoc *
shot_new (const char *path, AnimId *out_layer)
{
  g_autoptr (AnimDoc) empty = anim_doc_new_shot (100, 80, (AnimRate){ 24, 1 }, 8);

  return anim_doc_add_file_layer (empty, anim_doc_place_above (empty, ANIM_NO_ID), path, out_layer, NULL);
}

static void
check_files (AnimDoc *doc)
{
  g_autoptr (GPtrArray) files = anim_doc_list_linked_files (doc);

  for (guint i = 0; i < files->len; i++)
    anim_linked_file_check (files->pdata[i]);
}

static void
test_switches_and_fades (void)
{
  g_autofree char *red = write_picture ("red.png", 20, 10, RED);
  g_autofree char *blue = write_picture ("blue.png", 30, 10, BLUE);
  AnimId layer = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = shot_new (red, &layer);
  AnimWay linear = test_way ("linear");

  test_advance (&doc, anim_doc_link_file (doc, (AnimCursor){ 2, layer }, blue, NULL));
  test_advance (&doc, anim_doc_link_file (doc, (AnimCursor){ 4, layer }, red, NULL));
  g_assert_cmpuint (anim_doc_get_layer (doc, layer)->sheet->drawings->len, ==, 2);
  for (int frame = 0; frame < 6; frame++)
    g_assert_cmphex (test_render_pixel (doc, frame, NULL, 5, 5), ==, frame / 2 == 1 ? BLUE : RED);
  test_advance (&doc, anim_doc_set_usual_way (doc, layer, &linear, NULL));
  g_assert_cmphex (test_render_pixel (doc, 1, NULL, 5, 5), ==, 0xff800080);
  test_set (&doc, layer, ANIM_PARAM_LOCKED, TRUE);
  assert_refused (anim_doc_link_file (doc, (AnimCursor){ 0, layer }, red, &error), ANIM_ERROR_LOCKED);
}

static void
test_follows_the_disk (void)
{
  g_autofree char *path = write_picture ("a.png", 20, 10, RED);
  AnimId layer = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = shot_new (path, &layer);
  g_autoptr (GError) error = NULL;

  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 5, 5), ==, RED);
  g_free (write_picture ("a.png", 40, 10, BLUE));
  check_files (doc);
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 35, 5), ==, BLUE);

  g_assert_cmpint (g_remove (path), ==, 0);
  check_files (doc);
  g_assert_cmphex (test_render_pixel (doc, 0, &(AnimPlanOptions){ .placeholders = TRUE }, 50, 40), !=, WHITE);

  g_autoptr (AnimPlan) plan = anim_plan_new (doc, 0, NULL);

  g_assert_null (anim_stack_new (plan, 1, &error));
  g_assert_nonnull (strstr (error->message, path));

  g_autoptr (GHashTable) moves = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);

  g_hash_table_insert (moves, path, write_picture ("b.png", 20, 10, RED));
  test_advance (&doc, anim_doc_relink (doc, moves));
  g_assert_cmphex (test_render_pixel (doc, 0, NULL, 5, 5), ==, RED);
}

static void
assert_covers (AnimDoc *doc, AnimRect box)
{
  g_autoptr (GBytes) bytes = test_render (doc, 0, NULL, 2);
  const guint32 *pixels = g_bytes_get_data (bytes, NULL);

  for (int i = 0; i < doc->width * doc->height; i++)
    g_assert_cmphex (pixels[i], ==, anim_rect_contains (box, i % doc->width, i / doc->width) ? RED : WHITE);
}

static void
test_follows_the_shot (void)
{
  static const AnimRect places[ANIM_N_SCALINGS] = { { 0, 0, 20, 10 }, { 0, 0, 100, 50 }, { 0, 0, 40, 20 } };
  g_autofree char *path = write_picture ("a.png", 20, 10, RED);
  AnimId layer = ANIM_NO_ID;
  g_autoptr (AnimDoc) doc = shot_new (path, &layer);

  test_set (&doc, layer, ANIM_FILE_PARAM_PIXELS_PER_INCH, 144);
  for (int scaling = 0; scaling < ANIM_N_SCALINGS; scaling++)
    {
      AnimRect place = places[scaling];

      test_set (&doc, layer, ANIM_FILE_PARAM_SCALING, scaling);
      assert_covers (doc, place);

      g_autoptr (AnimDoc) wider = anim_doc_reframe (doc, (AnimRect){ -8, -6, 200, 100 }, NULL);
      g_autoptr (AnimDoc) scaled =
          anim_work_scale_shot (&(AnimWork){ .doc = wider }, &(AnimShotScale){ 100, 200 }, NULL);

      assert_covers (wider, anim_rect_shift (place, 8, 6));
      assert_covers (scaled, (AnimRect){ 4, 12, place.width / 2, place.height * 2 });
    }
}

static void
test_paths (void)
{
  static const char *const cases[][3] = {
    { "/a/b/c.png", "/a/b/s.pegbar", "c.png" },
    { "/a/bc/d.png", "/a/b/s.pegbar", "../bc/d.png" },
    { "/a/b/c/d.png", "/a/b/s.pegbar", "c/d.png" },
    { "/x.png", "/a/b/s.pegbar", "../../x.png" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      assert_text (anim_path_make_relative (cases[i][0], cases[i][1]), cases[i][2]);
      assert_text (anim_path_make_absolute (cases[i][2], cases[i][1]), cases[i][0]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/file-layers/switches", test_switches_and_fades);
  g_test_add_func ("/file-layers/disk", test_follows_the_disk);
  g_test_add_func ("/file-layers/shot", test_follows_the_shot);
  g_test_add_func ("/file-layers/paths", test_paths);
  return g_test_run ();
}
