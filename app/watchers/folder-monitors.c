#include "watchers/folder-monitors.h"

#include "doc/link.h"

static void
add_folder_of (GHashTable *monitors, const char *path, GHashTable *earlier)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (g_hash_table_contains (monitors, folder) || g_str_equal (folder, path))
    return;
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      add_folder_of (monitors, folder, earlier);
      return;
    }

  g_autoptr (GFile) file = g_file_new_for_path (folder);
  GFileMonitor *known = earlier ? g_hash_table_lookup (earlier, folder) : NULL;
  GFileMonitor *monitor =
      known ? g_object_ref (known) : g_file_monitor_directory (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor)
    g_hash_table_insert (monitors, g_steal_pointer (&folder), monitor);
}

GHashTable *
pb_folder_monitors_new (GPtrArray *links, GHashTable *earlier)
{
  GHashTable *monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);

  for (guint i = 0; i < links->len; i++)
    {
      const char *path = anim_linked_file_get_path (((AnimLink *) links->pdata[i])->file);
      char resolved[PATH_MAX];

      add_folder_of (monitors, path, earlier);
      if (g_file_test (path, G_FILE_TEST_IS_SYMLINK) && realpath (path, resolved))
        add_folder_of (monitors, resolved, earlier);
    }
  return monitors;
}
