#include "io/format.h"
#include "support.h"

#include <unistd.h>

static AnimOpened *
save_and_open (AnimDoc *doc, const char *path)
{
  g_autoptr (GError) error = NULL;

  anim_format_native.write (doc, (AnimCursor){ 3, TEST_LAYER }, path, NULL, &error);
  g_assert_no_error (error);

  AnimOpened *opened = anim_open (path, &error);

  g_assert_no_error (error);
  return opened;
}

static void
assert_same_frames (AnimDoc *a, AnimDoc *b)
{
  for (int frame = 0; frame <= anim_doc_get_last_frame (a); frame++)
    test_assert_same_frame (a, b, frame);
}

static GBytes *
read_entry (const char *path, const char *name)
{
  g_autoptr (AnimZip) zip = anim_zip_open (path, NULL);

  return anim_zip_read (zip, name, ANIM_MAX_ENTRY_BYTES, NULL);
}

static void
test_round_trip (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");

  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (AnimDoc) doc = test_random_doc (seed);
      g_autoptr (AnimOpened) opened = save_and_open (doc, path);
      g_autoptr (GBytes) first = read_entry (path, "document.xml");
      g_autoptr (AnimOpened) again = save_and_open (opened->doc, path); /* over the file it streams from */
      g_autoptr (GBytes) second = read_entry (path, "document.xml");

      g_assert_cmpint (opened->cursor.frame, ==, 3);
      g_assert_true (g_bytes_equal (first, second));
      test_assert_same_docs (doc, again->doc);
      assert_same_frames (doc, opened->doc);
      assert_same_frames (doc, again->doc);
    }
}

static AnimTile *
first_tile (AnimDoc *doc, int frame)
{
  AnimDrawing *drawing =
      anim_sheet_get_drawing_at (anim_doc_get_layer (doc, TEST_LAYER)->sheet, anim_doc_time_of (doc, frame));
  g_autoptr (AnimTileMap) map = anim_surface_read_tiles (drawing->surface, NULL);

  return map->tiles[0].tile;
}

static void
test_a_tile_is_stored_once (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");
  g_autoptr (AnimDoc) doc = test_doc_parse ("A-");

  test_advance (&doc, test_paint (doc, (AnimCursor){ 1, TEST_LAYER }, ANIM_AUTO_KEY_COPY, INK (4),
                                  SAMPLES ({ 100, 100, 1 }), NULL));

  g_autoptr (AnimOpened) opened = save_and_open (doc, path);
  g_autoptr (GBytes) index = read_entry (path, "tiles/index");

  g_assert_cmpuint (g_bytes_get_size (index), ==, 2 * 24);
  g_assert_true (first_tile (opened->doc, 0) == first_tile (opened->doc, 1));
}

static void
test_opening_reads_only_what_is_shown (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");
  g_autoptr (AnimOpened) opened = save_and_open (doc, path);
  g_autoptr (GBytes) shown = test_render (opened->doc, 0, NULL, 1);
  AnimSheet *sheet = anim_doc_get_layer (opened->doc, TEST_LAYER)->sheet;

  g_assert_true (anim_surface_is_in_memory (anim_sheet_get_drawing (sheet, 'A')->surface));
  g_assert_false (anim_surface_is_in_memory (anim_sheet_get_drawing (sheet, 'B')->surface));
}

static void
test_a_detached_document_needs_no_file (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");
  g_autoptr (AnimDoc) doc = test_random_doc (3);
  g_autoptr (AnimOpened) opened = save_and_open (doc, path);

  anim_surfaces_set_stream_budget (0);
  g_assert_true (anim_doc_detach (opened->doc, NULL, 2, NULL, NULL));
  g_assert_no_errno (truncate (path, 0));
  assert_same_frames (doc, opened->doc);
}

static void
test_a_cancelled_save_keeps_the_old_file (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");
  g_autoptr (AnimDoc) old = test_doc_parse ("A-B");
  g_autoptr (AnimDoc) new = test_doc_parse ("CD");
  g_autoptr (GError) error = NULL;

  anim_opened_free (save_and_open (old, path));
  g_assert_false (
      anim_format_native.write (new, (AnimCursor){ 0 }, path, &(AnimProgress){ .cancelled = TRUE }, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_CANCELLED);

  g_autoptr (AnimOpened) opened = anim_open (path, NULL);

  assert_sheet (opened->doc, "A-B");
}

/* Whichever byte is changed, the file is refused or looks as it did. */
static void
test_damage_is_never_misread (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");
  g_autofree char *bytes = NULL;
  gsize size = 0;
  int refused = 0;

  anim_opened_free (save_and_open (doc, path));
  g_file_get_contents (path, &bytes, &size, NULL);
  for (gsize at = 0; at < size; at += 3)
    {
      g_autoptr (GError) error = NULL;

      bytes[at] ^= 0x10;
      g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
      bytes[at] ^= 0x10;

      g_autoptr (AnimOpened) opened = anim_open (path, &error);
      if (opened && anim_doc_detach (opened->doc, NULL, 1, NULL, &error))
        assert_same_frames (doc, opened->doc);
      else
        g_assert_true (g_str_has_prefix (error->message, path));
      refused += error != NULL;
    }
  g_assert_cmpint (refused, >, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/native/round-trip", test_round_trip);
  g_test_add_func ("/native/stored-once", test_a_tile_is_stored_once);
  g_test_add_func ("/native/reads-what-is-shown", test_opening_reads_only_what_is_shown);
  g_test_add_func ("/native/detached", test_a_detached_document_needs_no_file);
  g_test_add_func ("/native/cancelled", test_a_cancelled_save_keeps_the_old_file);
  g_test_add_func ("/native/damage", test_damage_is_never_misread);
  return g_test_run ();
}
