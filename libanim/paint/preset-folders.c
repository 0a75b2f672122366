/* Where presets are kept: the user's own folder, and MyPaint's sets. */
#include "paint/preset-file.h"

#include "paint/mypaint-folder.h"

#include "base/atomic-file.h"
#include "base/error.h"
#include "base/path.h"
#include "base/text.h"

#include <errno.h>
#include <glib/gstdio.h>

static char *
dup_own_folder (void)
{
  return g_build_filename (g_get_user_data_dir (), "pegbar", "brushes", NULL);
}

/* The digest keeps names apart whatever they hold, and however the disk treats letter case. */
static char *
dup_own_path (const AnimPreset *preset)
{
  g_autofree char *folder = dup_own_folder ();
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, preset->name, -1);
  g_autofree char *hint =
      g_strcanon (g_strndup (preset->name, 40), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

  return g_strdup_printf ("%s/%s-%.12s.json", folder, hint, digest);
}

gboolean
anim_preset_save (const AnimPreset *preset, GError **error)
{
  g_autofree char *path = dup_own_path (preset);
  g_autofree char *text = anim_preset_print (preset, error);

  if (!text)
    {
      anim_error_name_file (error, path);
      return FALSE;
    }

  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_DURABLE, error);

  return file && anim_atomic_file_write (file, text, strlen (text), error)
         && anim_atomic_file_commit (file, error);
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (*(char *const *) a, *(char *const *) b);
}

/* extension may be NULL. */
static GPtrArray *
list_folder (const char *folder, const char *extension)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name = NULL; listing && (name = g_dir_read_name (listing)) != NULL;)
    if (name[0] != '.' && (!extension || anim_path_has_extension (name, extension)))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  return paths;
}

/* By what the files hold, since the user may have copied one in under another name. */
gboolean
anim_preset_delete (const AnimPreset *preset, GError **error)
{
  g_autofree char *folder = dup_own_folder ();
  g_autoptr (GPtrArray) paths = list_folder (folder, "json");
  AnimPreset found;

  for (guint i = 0; i < paths->len; i++)
    if (anim_preset_read (paths->pdata[i], &found, NULL) && g_str_equal (found.id, preset->id)
        && g_unlink (paths->pdata[i]) != 0)
      return anim_fail_errno (error, paths->pdata[i], errno);
  return TRUE;
}

static gboolean
read_listed (const char *path, AnimPreset *out_preset, GPtrArray *out_problems)
{
  g_autoptr (GError) error = NULL;

  if (!anim_preset_read (path, out_preset, &error))
    g_ptr_array_add (out_problems, g_strdup (error->message));
  return error == NULL;
}

/* Of two files with one name in them, the one that saving would write counts. */
void
anim_presets_add_own (GArray *presets, GPtrArray *out_problems)
{
  g_autofree char *folder = dup_own_folder ();
  g_autoptr (GPtrArray) paths = list_folder (folder, "json");
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  AnimPreset preset;

  for (guint i = 0; i < paths->len; i++)
    {
      if (!read_listed (paths->pdata[i], &preset, out_problems))
        continue;

      g_autofree char *usual = dup_own_path (&preset);

      if ((g_str_equal (usual, paths->pdata[i]) || !g_file_test (usual, G_FILE_TEST_EXISTS))
          && g_hash_table_add (listed, (gpointer) preset.id))
        g_array_append_val (presets, preset);
    }
}

static void
add_set (GArray *presets, const char *folder, GPtrArray *out_problems)
{
  g_autoptr (GPtrArray) paths = list_folder (folder, "myb");
  g_autofree char *set = g_filename_display_basename (folder);
  AnimPreset preset;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *stem = anim_path_dup_display_stem (paths->pdata[i]);
      g_autofree char *id = g_strdup_printf ("mypaint/%s/%s", set, stem);

      if (!read_listed (paths->pdata[i], &preset, out_problems))
        continue;
      preset.id = g_intern_string (id);
      preset.set = g_intern_string (set);
      g_array_append_val (presets, preset);
    }
}

static char *
find_mypaint_folder (void)
{
  for (const char *const *data = g_get_system_data_dirs (); *data; data++)
    {
      g_autofree char *folder = g_build_filename (*data, "mypaint-data", "2.0", "brushes", NULL);

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&folder);
    }
  return g_strdup (ANIM_MYPAINT_FOLDER);
}

void
anim_presets_add_mypaint (GArray *presets, GPtrArray *out_problems)
{
  g_autofree char *folder = find_mypaint_folder ();
  g_autoptr (GPtrArray) sets = list_folder (folder, NULL);

  for (guint i = 0; i < sets->len; i++)
    add_set (presets, sets->pdata[i], out_problems);
}
