#include "base/budget.h"
#include "base/parallel.h"
#include "base/parcel.h"
#include "support-journal.h"

#define N_PARCELS 400
#define BUDGET 100000

static GBytes *
bytes_new (int seed)
{
  return g_bytes_new_take (g_strnfill ((gsize) seed * 37 % 9000, (char) (seed + 1)), (gsize) seed * 37 % 9000);
}

/* Each is made several times over, so that slots are freed and taken again while others are read. */
static gboolean
renew (int index, int worker, gpointer parcels, GError **error)
{
  AnimParcel **slot = (AnimParcel **) parcels + index;
  g_autoptr (GBytes) expected = bytes_new (index);
  g_autoptr (GBytes) found = *slot ? anim_parcel_read (*slot, NULL) : g_bytes_ref (expected);

  g_assert_true (g_bytes_equal (found, expected));
  g_clear_pointer (slot, anim_parcel_unref);
  *slot = anim_parcel_new (expected);
  return TRUE;
}

static void
test_they_go_to_disk_and_come_back (void)
{
  AnimParcel *parcels[N_PARCELS] = { 0 };

  anim_budget_set_share (ANIM_SHARE_PARCELS, BUDGET);
  for (int round = 0; round < 6; round++)
    {
      anim_parallel_for (N_PARCELS, 4, renew, parcels, NULL);
      anim_parcels_wait ();
      g_assert_cmpuint (anim_parcels_get_stats ().in_memory, <=, BUDGET);
      g_assert_cmpuint (anim_parcels_get_stats ().on_disk, >, 10 * BUDGET);
    }
  for (int i = 0; i < N_PARCELS; i++)
    anim_parcel_unref (parcels[i]);
}

static void
test_a_document_on_disk_is_saved_whole (void)
{
  g_autofree char *path = test_path_new ("a.pegbar");
  g_autoptr (AnimDoc) doc = test_noisy_doc (40);
  g_autofree char *before = test_doc_describe (doc, TRUE);

  anim_budget_set_share (ANIM_SHARE_PARCELS, BUDGET);
  anim_tiles_set_budget (0);
  anim_parcels_wait ();
  g_assert_cmpuint (anim_parcels_get_stats ().on_disk, >, 5 * BUDGET);
  g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0 }, path, NULL, NULL));

  g_autoptr (AnimOpened) opened = anim_open (path, NULL);

  assert_text (test_doc_describe (opened->doc, TRUE), before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/parcels/spill", test_they_go_to_disk_and_come_back);
  g_test_add_func ("/parcels/saving", test_a_document_on_disk_is_saved_whole);
  return g_test_run ();
}
