#include "support-journal.h"

char *
test_find_journal (void)
{
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "pegbar", "recovery", NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  char *found = NULL;

  for (const char *name = NULL; listing && (name = g_dir_read_name (listing));)
    if (g_str_has_suffix (name, ".journal"))
      {
        g_assert_null (found);
        found = g_build_filename (folder, name, NULL);
      }
  return found;
}

void
test_assert_journal_holds (AnimJournal *journal, AnimDoc *doc)
{
  g_autoptr (GError) error = NULL;

  anim_journal_wait (journal, TRUE);

  AnimJournalStatus status = anim_journal_get_status (journal, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (status.safe, ==, status.n_put);

  g_autofree char *path = test_find_journal ();
  g_autoptr (AnimOpened) opened = anim_open (path, &error);

  g_assert_no_error (error);
  test_assert_same_docs (doc, opened->doc);
}

AnimDoc *
test_noisy_doc (int n_tiles)
{
  g_autoptr (AnimDoc) doc = anim_doc_new_shot (1024, 1024, (AnimRate){ 24, 1 }, 8);
  g_autoptr (GArray) tiles = anim_tile_changes_new ();
  guint64 noise = 0;

  for (int t = 0; t < n_tiles; t++)
    {
      AnimPixel pixels[ANIM_TILE_PIXELS];

      for (int i = 0; i < ANIM_TILE_PIXELS; i++)
        {
          noise = noise * 6364136223846793005U + 1;
          pixels[i] = (AnimPixel){ noise >> 49, noise >> 34 & 0x7fff, noise >> 19 & 0x7fff, ANIM_ONE };
        }
      anim_tile_changes_take (tiles, t % 16, t / 16, anim_tile_new (pixels));
    }

  g_autoptr (AnimTileMap) map = anim_tile_map_new (NULL, tiles);
  g_autoptr (AnimSurface) surface = anim_surface_new (ANIM_TRANSPARENT, map);
  AnimDocDraft *draft = anim_doc_draft_new_from (doc);
  AnimLayerDraft *paper = anim_layer_draft_new_from (anim_layer_get_child (doc->root, 0));
  AnimSheetDraft *sheet = anim_sheet_draft_new (paper->sheet);
  AnimId id = anim_doc_draft_new_id (draft);

  anim_sheet_draft_take_drawing (sheet, anim_drawing_new (id, "noise", surface, 0, 0));
  g_array_index (sheet->keys, AnimKey, 0).drawing = id;
  anim_layer_draft_take_sheet (paper, anim_sheet_draft_freeze (sheet));
  anim_doc_draft_take_layer (draft, anim_layer_draft_freeze (paper));
  return anim_doc_draft_freeze (draft);
}
