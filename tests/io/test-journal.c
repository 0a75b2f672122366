#include "doc/edit-clips.h"
#include "doc/rig-layer.h"
#include "support-journal.h"
#include "support-kinds.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void
put (AnimJournal *journal, AnimDoc *doc)
{
  anim_journal_put (journal, &(AnimJournalState){ doc });
  anim_journal_wait (journal, TRUE);
}

static void
draw_dot (AnimDoc **doc, AnimId layer, int frame, int place)
{
  test_advance (doc, test_paint (*doc, (AnimCursor){ frame, layer }, ANIM_AUTO_KEY_BLANK, INK (6),
                                 SAMPLES ({ 20 + place % 10 * 15, 20 + place % 7 * 15, 1 }), NULL));
}

static GBytes *
read_file (const char *path)
{
  char *bytes = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  return g_bytes_new_take (bytes, size);
}

static AnimOpened *
open_bytes (const void *bytes, gsize size, AnimDamage *damage, GError **error)
{
  g_autofree char *path = test_path_new ("copy");

  g_unlink (path);
  g_assert_true (g_file_set_contents_full (path, bytes, (gssize) size, 0, 0600, NULL));
  return anim_open_with (path, &(AnimOpenOptions){ damage }, error);
}

static void
test_every_kind_of_document (void)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);

  for (guint32 seed = 0; seed < 6; seed++)
    {
      g_autoptr (AnimDoc) doc = seed % 2 ? test_random_doc (seed) : test_random_kinds_doc (seed);

      put (journal, doc);
      test_assert_journal_holds (journal, doc);
    }
  for (int version = 1; version <= 7; version++)
    {
      g_autofree char *path = g_strdup_printf (SCENES "/../../version-%d.pegbar", version);
      g_autoptr (AnimOpened) opened = anim_open (path, NULL);

      put (journal, opened->doc);
      test_assert_journal_holds (journal, opened->doc);
    }
}

static void
test_edits_to_a_clip (void)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimOpened) opened = anim_open (SCENES "/../gltf/encodings.glb", NULL);
  g_autoptr (GPtrArray) rigs = anim_doc_list_rigs (opened->doc);
  AnimId rig = ((AnimLayer *) rigs->pdata[0])->id;

  for (int frames = 10; frames < 14; frames++)
    {
      AnimLibraryDraft *library =
          anim_library_draft_new_from (anim_layer_get_library (anim_doc_get_layer (opened->doc, rig)));
      g_autoptr (AnimDoc) clip = anim_clip_retime (anim_library_get_clip (library, 0), frames, FALSE, NULL);

      anim_library_draft_take_clip (library, 0, anim_doc_ref (clip));
      test_advance (&opened->doc, anim_doc_with_library (opened->doc, rig, library));
      put (journal, opened->doc);

      g_autofree char *path = test_find_journal ();
      g_autoptr (AnimOpened) back = anim_open (path, NULL);

      g_assert_true (anim_clips_equal (
          clip, anim_library_get_clip (anim_layer_get_library (anim_doc_get_layer (back->doc, rig)), 0)));
    }
}

/* Each layer has a drawing of its own on each of that many frames. */
static AnimDoc *
long_doc_new (int n_layers, int n_keys)
{
  g_autoptr (AnimDoc) noisy = test_noisy_doc (1);
  AnimSurface *surface =
      ((AnimDrawing *) anim_layer_get_child (noisy->root, 0)->sheet->drawings->pdata[0])->surface;
  AnimDocDraft *doc = anim_doc_draft_new (200, 200, (AnimRate){ 24, 1 });
  AnimLayerDraft *root = anim_layer_draft_new_from (doc->root);

  for (int l = 0; l < n_layers; l++)
    {
      AnimLayerDraft *layer = anim_layer_draft_new (&anim_kind_paint, anim_doc_draft_new_id (doc), "layer");
      AnimSheetDraft *sheet = anim_sheet_draft_new (NULL);

      sheet->animated = TRUE;
      for (int i = 0; i < n_keys; i++)
        {
          AnimKey key = { { anim_doc_time_of (doc, 2 * i) }, anim_doc_draft_new_id (doc) };

          anim_sheet_draft_take_drawing (sheet, anim_drawing_new (key.drawing, "drawing", surface, 100, 100));
          g_array_append_val (sheet->keys, key);
        }
      anim_layer_draft_take_sheet (layer, anim_sheet_draft_freeze (sheet));
      anim_layer_draft_take_child (root, -1, anim_layer_draft_freeze (layer));
    }
  anim_doc_draft_take_layer (doc, anim_layer_draft_freeze (root));
  return anim_doc_draft_freeze (doc);
}

/* Strokes near the start, every other one making a key. */
static guint64
count_bytes_of_edits (int n_layers, int n_keys)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimDoc) doc = long_doc_new (n_layers, n_keys);

  put (journal, doc);

  guint64 before = anim_journal_get_status (journal, NULL).written;

  for (int i = 0; i < 20; i++)
    {
      draw_dot (&doc, TEST_LAYER, i, i);
      put (journal, doc);
    }

  guint64 after = anim_journal_get_status (journal, NULL).written;

  put (journal, NULL);
  g_test_message ("%d layers of %d keys: %d bytes, then %d an edit", n_layers, n_keys, (int) before,
                  (int) (after - before) / 20);
  return (after - before) / 20;
}

/* Where runs are cut goes by addresses, so the cost varies from run to run. The whole is 2 MB. */
static void
test_cost_follows_the_edit (void)
{
  g_assert_cmpuint (count_bytes_of_edits (2, 10), <, 32 << 10);
  g_assert_cmpuint (count_bytes_of_edits (4, 5000), <, 32 << 10);
  g_assert_cmpuint (count_bytes_of_edits (2000, 10), <, 64 << 10);
}

static void
test_a_torn_end_is_ignored (void)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimDoc) first = test_doc_parse ("AB");
  g_autoptr (AnimDoc) second = anim_doc_ref (first);

  put (journal, first);

  g_autofree char *path = test_find_journal ();
  gsize whole = (gsize) anim_stamp_of_path (path).size;

  draw_dot (&second, TEST_LAYER, 0, 3);
  put (journal, second);

  g_autoptr (GBytes) bytes = read_file (path);
  gsize size = g_bytes_get_size (bytes);
  g_autofree guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), size);

  for (gsize at = whole; at < size; at += 13)
    {
      g_autoptr (AnimOpened) cut = open_bytes (data, at, NULL, NULL);

      data[at] ^= 4; /* as when blocks reach the disk out of order */

      g_autoptr (AnimOpened) holed = open_bytes (data, size, NULL, NULL);

      data[at] ^= 4;
      test_assert_same_docs (first, cut->doc);
      test_assert_same_docs (first, holed->doc);
    }
}

static void
test_damage_is_never_misread (void)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");

  put (journal, doc);

  g_autofree char *path = test_find_journal ();
  gsize whole = (gsize) anim_stamp_of_path (path).size;

  draw_dot (&doc, TEST_LAYER, 0, 3);
  put (journal, doc);

  g_autoptr (GBytes) bytes = read_file (path);
  g_autofree guint8 *data = g_memdup2 (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  int n_damaged = 0;

  for (gsize at = 20; at < whole; at += 7)
    {
      g_autoptr (AnimDamage) damage = anim_damage_new ();

      data[at] ^= 4;

      g_autoptr (AnimOpened) strict = open_bytes (data, g_bytes_get_size (bytes), NULL, NULL);
      g_autoptr (AnimOpened) salvaged = open_bytes (data, g_bytes_get_size (bytes), damage, NULL);

      data[at] ^= 4;
      g_assert_nonnull (salvaged);
      g_assert_cmpint (strict == NULL, ==, anim_damage_count (damage) > 0);
      if (strict)
        test_assert_same_docs (doc, strict->doc);
      n_damaged += strict == NULL;
    }
  g_assert_cmpint (n_damaged, >, 10);
}

static void
test_it_is_compacted (void)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimDoc) doc = NULL;

  for (int i = 0; i < 30; i++)
    {
      g_clear_pointer (&doc, anim_doc_unref);
      doc = test_noisy_doc (64);
      put (journal, doc);
    }

  g_autofree char *path = test_find_journal ();

  g_assert_cmpuint (anim_journal_get_status (journal, NULL).written, >, 40 << 20);
  g_assert_cmpint (anim_stamp_of_path (path).size, <, 22 << 20);
  test_assert_journal_holds (journal, doc);
}

static guint
count_leftovers (void)
{
  g_autoptr (GPtrArray) leftovers = anim_leftovers_claim ();

  return leftovers->len;
}

static void
test_only_one_program_has_it (void)
{
  AnimJournal *journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");
  AnimJournalState state = { doc,
                             { 1, TEST_LAYER },
                             { (char *) "/film/<a> & \377.pegbar", { 5, G_MAXINT64, 7 }, TRUE } };

  anim_journal_put (journal, &state);
  anim_journal_wait (journal, TRUE);
  g_assert_cmpuint (count_leftovers (), ==, 0);
  anim_journal_unref (journal);

  g_autoptr (GPtrArray) leftovers = anim_leftovers_claim ();
  AnimLeftover *leftover = g_steal_pointer (&leftovers->pdata[0]);
  g_autoptr (AnimOpened) opened = anim_open (leftover->path, NULL);

  g_assert_cmpuint (count_leftovers (), ==, 0);
  g_assert_cmpstr (leftover->source, ==, state.origin.path);
  g_assert_true (anim_stamp_equal (opened->origin.stamp, state.origin.stamp) && opened->origin.is_native);
  g_assert_cmpint (opened->cursor.frame, ==, 1);

  journal = anim_journal_new (NULL, NULL, NULL);
  anim_journal_put_recovered (journal, &(AnimJournalState){ opened->doc }, leftover);
  test_assert_journal_holds (journal, doc);
  g_assert_cmpuint (count_leftovers (), ==, 0);
  put (journal, NULL);
  g_assert_null (test_find_journal ());
  anim_journal_unref (journal);
}

/* The journal's thread calls this after a commit, and before it goes on to copy what that borrowed. */
static void
copy_first_commit (gpointer out_bytes)
{
  g_autofree char *path = test_find_journal ();

  if (path && !*(GBytes **) out_bytes)
    *(GBytes **) out_bytes = read_file (path);
}

static void
assert_recovers (GBytes *journal, AnimDoc *doc)
{
  g_autoptr (AnimOpened) opened =
      open_bytes (g_bytes_get_data (journal, NULL), g_bytes_get_size (journal), NULL, NULL);

  test_assert_same_docs (doc, opened->doc);
}

static void
test_borrowing (void)
{
  g_autofree char *path = test_path_new ("shot.pegbar");
  g_autofree char *backup = anim_path_dup_backup (path);
  g_autoptr (AnimDoc) saved = test_noisy_doc (64);
  g_autoptr (AnimDoc) doc = anim_doc_ref (saved);
  g_autoptr (GBytes) early = NULL;
  g_autoptr (AnimJournal) journal = anim_journal_new (copy_first_commit, &early, NULL);
  g_autoptr (AnimDamage) damage = anim_damage_new ();

  g_assert_true (anim_format_native.write (saved, (AnimCursor){ 0 }, path, NULL, NULL));
  draw_dot (&doc, TEST_NOISY_LAYER, 0, 0);
  anim_journal_put (journal,
                    &(AnimJournalState){ doc, { 0 }, { path, anim_stamp_of_path (path), TRUE }, saved });
  anim_journal_wait (journal, TRUE);
  g_assert_cmpuint (g_bytes_get_size (early), <, 10000);
  assert_recovers (early, doc);

  g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, NULL));
  assert_recovers (early, doc);

  g_assert_no_errno (unlink (path) + unlink (backup));
  g_assert_false (anim_journal_get_status (journal, NULL).borrows);
  test_assert_journal_holds (journal, doc);
  anim_opened_free (open_bytes (g_bytes_get_data (early, NULL), g_bytes_get_size (early), damage, NULL));
  g_assert_cmpuint (anim_damage_count (damage), ==, 1);
}

static void
test_it_recovers_from_a_lost_folder (void)
{
  g_autoptr (AnimJournal) journal = anim_journal_new (NULL, NULL, NULL);
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB");
  g_autoptr (GError) error = NULL;

  put (journal, doc);

  g_autofree char *path = test_find_journal ();
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (unlink (path));
  g_assert_no_errno (rmdir (folder));
  g_assert_true (g_file_set_contents (folder, "in the way", -1, NULL));
  put (journal, doc);
  g_assert_cmpuint (anim_journal_get_status (journal, &error).safe, ==, 1);
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_IO);
  g_assert_no_errno (unlink (folder));
  put (journal, doc);
  test_assert_journal_holds (journal, doc);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/journal/every-kind", test_every_kind_of_document);
  g_test_add_func ("/journal/clips", test_edits_to_a_clip);
  g_test_add_func ("/journal/cost", test_cost_follows_the_edit);
  g_test_add_func ("/journal/torn", test_a_torn_end_is_ignored);
  g_test_add_func ("/journal/damage", test_damage_is_never_misread);
  g_test_add_func ("/journal/compacted", test_it_is_compacted);
  g_test_add_func ("/journal/one-holder", test_only_one_program_has_it);
  g_test_add_func ("/journal/borrowing", test_borrowing);
  g_test_add_func ("/journal/lost-folder", test_it_recovers_from_a_lost_folder);
  return g_test_run ();
}
