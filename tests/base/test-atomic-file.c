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

  AnimAtomicFile *file = anim_atomic_file_new (path, ANIM_DURABLE, NULL);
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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/atomic-file/abandoned", test_abandoned_write_leaves_no_trace);
  g_test_add_func ("/atomic-file/links-and-permissions", test_links_and_permissions_stay);
  return g_test_run ();
}
