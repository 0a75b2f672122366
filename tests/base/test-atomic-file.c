#include "base/atomic-file.h"
#include "support.h"

#include <sys/stat.h>
#include <unistd.h>

static void
assert_contents (const char *path, const char *expected)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, expected);
}

static void
test_abandoned_write_leaves_no_trace (void)
{
  g_autofree char *path = test_path_new ("shot");

  g_file_set_contents (path, "old", -1, NULL);

  AnimAtomicFile *file = anim_atomic_file_new (path, ANIM_REPEATABLE, NULL);
  g_autofree char *temporary = g_strdup (anim_atomic_file_get_temporary_path (file));

  g_assert_true (anim_atomic_file_write (file, "new", 3, NULL));
  anim_atomic_file_free (file);
  assert_contents (path, "old");
  g_assert_false (g_file_test (temporary, G_FILE_TEST_EXISTS));
}

static void
test_links_and_permissions_stay (void)
{
  g_autofree char *path = test_path_new ("shot");
  g_autofree char *link = test_path_new ("link");
  struct stat status;

  g_file_set_contents (path, "old", -1, NULL);
  g_assert_no_errno (chmod (path, 0640));
  g_assert_no_errno (symlink ("shot", link));

  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (link, ANIM_DURABLE, NULL);

  g_assert_true (anim_atomic_file_write (file, "new", 3, NULL) && anim_atomic_file_commit (file, NULL));
  assert_contents (path, "new");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
replace (const char *path, const char *text)
{
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_BACKED_UP, NULL);

  g_assert_true (anim_atomic_file_write (file, text, strlen (text), NULL)
                 && anim_atomic_file_commit (file, NULL));
}

static void
test_the_previous_version_is_kept (void)
{
  g_autofree char *longest = g_strnfill (NAME_MAX, 'n');
  const char *const names[] = { "shot", longest };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = test_path_new (names[i]);
      g_autofree char *backup = anim_path_dup_backup (path);

      replace (path, "one");
      g_assert_false (g_file_test (backup, G_FILE_TEST_EXISTS));
      replace (path, "two");
      replace (path, "three");
      assert_contents (path, "three");
      assert_contents (backup, "two");
    }
}

static void
test_a_link_to_nothing_is_written_through (void)
{
  g_autofree char *path = test_path_new ("shot");
  g_autofree char *link = test_path_new ("link");

  g_assert_no_errno (symlink ("shot", link));
  replace (link, "new");
  assert_contents (path, "new");
}

static void
test_another_version_is_not_replaced (void)
{
  g_autofree char *path = test_path_new ("shot");

  replace (path, "ours");

  AnimStamp ours = anim_stamp_of_path (path);
  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new_over (path, ours, NULL);
  g_autoptr (GError) late = NULL;

  replace (path, "theirs");
  g_assert_false (anim_atomic_file_commit (file, &late));
  g_assert_error (late, ANIM_ERROR, ANIM_ERROR_CHANGED);
  assert_refused (anim_atomic_file_new_over (path, ours, &error), ANIM_ERROR_CHANGED);
  assert_contents (path, "theirs");
}

static void
test_a_vanished_drive_is_not_made_again (void)
{
  g_autofree char *folder = test_path_new ("drive");
  g_autofree char *path = g_build_filename (folder, "shot", NULL);

  replace (path, "ours");

  AnimStamp ours = anim_stamp_of_path (path);
  AnimStamp elsewhere = { ours.size, ours.modified, ours.device + 1 };

  g_assert_no_errno (unlink (path));
  anim_atomic_file_free (anim_atomic_file_new_over (path, ours, NULL));
  assert_refused (anim_atomic_file_new_over (path, elsewhere, &error), ANIM_ERROR_IO);
  g_assert_no_errno (rmdir (folder));
  assert_refused (anim_atomic_file_new_over (path, ours, &error), ANIM_ERROR_IO);
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/atomic-file/abandoned", test_abandoned_write_leaves_no_trace);
  g_test_add_func ("/atomic-file/links-and-permissions", test_links_and_permissions_stay);
  g_test_add_func ("/atomic-file/backup", test_the_previous_version_is_kept);
  g_test_add_func ("/atomic-file/dangling-link", test_a_link_to_nothing_is_written_through);
  g_test_add_func ("/atomic-file/changed", test_another_version_is_not_replaced);
  g_test_add_func ("/atomic-file/vanished-drive", test_a_vanished_drive_is_not_made_again);
  return g_test_run ();
}
