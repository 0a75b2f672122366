/* Replays the inputs in cases/TARGET/, each of which once showed a fault. One whose name starts with "refused-"
 * must be refused, and any other must be read. */
#include "targets.h"

static void
replay (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autofree char *folder = g_build_filename (CASES, target->name, NULL);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name = NULL; (name = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *input = NULL;
      gsize size = 0;

      g_test_message ("%s", name);
      g_assert_true (g_file_get_contents (path, &input, &size, NULL));

      g_autoptr (GError) error = fuzz_target_run (target, (const guint8 *) input, size);

      if (g_str_has_prefix (name, "refused-"))
        g_assert_nonnull (error);
      else
        g_assert_no_error (error);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const FuzzTarget *target = fuzz_targets; target->name; target++)
    {
      g_autofree char *folder = g_build_filename (CASES, target->name, NULL);
      g_autofree char *name = g_strconcat ("/fuzz-cases/", target->name, NULL);

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        g_test_add_data_func (name, target, replay);
    }
  return g_test_run ();
}
