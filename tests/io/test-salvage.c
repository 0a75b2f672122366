/* Cuts and garbles files everywhere. What salvage gives is either the whole document or comes with a list. */
#include "io/format.h"
#include "support.h"

#include <glib/gstdio.h>
#include <unistd.h>

typedef struct
{
  guint8 *data;
  gsize size;
  AnimOpened *whole;
  char *description;
} Sample;

static void
sample_clear (Sample *sample)
{
  g_free (sample->data);
  anim_opened_free (sample->whole);
  g_free (sample->description);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static Sample
sample_new (gconstpointer extension)
{
  g_autofree char *own = test_path_new ("whole.pegbar");
  g_autoptr (AnimDoc) doc = test_doc_parse ("AB-C");
  const char *path = g_str_equal (extension, "kra") ? SCENES "/../../krita/holds.kra" : own;
  Sample sample = { 0 };

  test_doc_add_sheet (&doc, "D-E");
  g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0 }, own, NULL, NULL));
  g_assert_true (g_file_get_contents (path, (char **) &sample.data, &sample.size, NULL));
  sample.whole = anim_open (path, NULL);
  sample.description = test_doc_describe (sample.whole->doc, TRUE);
  return sample;
}

typedef enum
{
  REFUSED,
  PARTLY,
  WHOLLY,
} Outcome;

static Outcome
salvage (const Sample *sample, gsize size, const char *extension)
{
  g_autofree char *name = g_strconcat ("damaged.", extension, NULL);
  g_autofree char *path = test_path_new (name);
  g_autoptr (AnimDamage) damage = anim_damage_new ();
  g_autoptr (GError) error = NULL;

  g_unlink (path);
  g_assert_true (g_file_set_contents_full (path, (char *) sample->data, (gssize) size, 0, 0600, NULL));

  g_autoptr (AnimOpened) opened = anim_open_with (path, &(AnimOpenOptions){ damage }, &error);

  if (!opened)
    {
      g_assert_true (g_str_has_prefix (error->message, path));
      return REFUSED;
    }
  g_assert_true (anim_doc_detach (opened->doc, damage, 1, NULL, NULL));

  g_autofree char *description = test_doc_describe (opened->doc, TRUE);

  if (g_str_equal (description, sample->description))
    return WHOLLY;
  g_assert_cmpuint (anim_damage_count (damage), >, 0);

  /* What is left can be saved, and is then whole. */
  g_assert_true (anim_format_native.write (opened->doc, opened->cursor, path, NULL, NULL));

  g_autoptr (AnimOpened) again = anim_open (path, &error);

  g_assert_no_error (error);
  return PARTLY;
}

static gsize
find_directory (const Sample *sample)
{
  return (gsize) ((guint8 *) memmem (sample->data, sample->size, "PK\1\2", 4) - sample->data);
}

static void
test_cut_anywhere (gconstpointer extension)
{
  g_auto (Sample) sample = sample_new (extension);

  for (gsize size = 1; size < sample.size; size += sample.size / 97)
    {
      Outcome outcome = salvage (&sample, size, extension);

      g_test_message ("%d of %d: %d", (int) size, (int) sample.size, outcome);
      if (size >= find_directory (&sample))
        g_assert_cmpint (outcome, ==, WHOLLY);
      else if (size > sample.size / 2)
        g_assert_cmpint (outcome, !=, REFUSED);
    }
}

static void
test_garbled_anywhere (gconstpointer extension)
{
  g_auto (Sample) sample = sample_new (extension);
  int n_partly = 0;

  for (gsize at = 0; at < sample.size; at += g_test_thorough () ? 1 : at < 900 ? 11 : sample.size / 131)
    {
      sample.data[at] ^= 0x24;
      g_test_message ("at %d", (int) at);

      Outcome outcome = salvage (&sample, sample.size, extension);

      sample.data[at] ^= 0x24;
      g_assert_cmpint (outcome, >=, at >= find_directory (&sample) ? WHOLLY : PARTLY);
      n_partly += outcome == PARTLY;
    }
  g_assert_cmpint (n_partly, >, 20);
}

static void
test_a_copied_file_may_go (gconstpointer extension)
{
  g_auto (Sample) sample = sample_new (extension);
  g_autofree char *path = test_path_new ("going");

  g_assert_true (g_file_set_contents (path, (char *) sample.data, (gssize) sample.size, NULL));

  g_autoptr (AnimOpened) opened = anim_open_with (path, &(AnimOpenOptions){ .copies = TRUE }, NULL);

  g_assert_no_errno (truncate (path, 0));
  test_assert_same_docs (sample.whole->doc, opened->doc);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/salvage/cut-pegbar", "pegbar", test_cut_anywhere);
  g_test_add_data_func ("/salvage/cut-kra", "kra", test_cut_anywhere);
  g_test_add_data_func ("/salvage/garbled-pegbar", "pegbar", test_garbled_anywhere);
  g_test_add_data_func ("/salvage/garbled-kra", "kra", test_garbled_anywhere);
  g_test_add_data_func ("/salvage/copied-pegbar", "pegbar", test_a_copied_file_may_go);
  g_test_add_data_func ("/salvage/copied-kra", "kra", test_a_copied_file_may_go);
  return g_test_run ();
}
