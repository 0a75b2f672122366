#include "io/file-set.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/text-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define SUM_DIGITS 16

typedef struct
{
  char *name, *target;
  char *fresh, *old; /* in the staging folder */
  char *sum;
  gboolean set_aside, placed;
} Member;

struct AnimFileSet
{
  char *folder, *name, *list_name;
  char *staging;
  GHashTable *earlier; /* from each name in the earlier list to its checksum */
  GPtrArray *made;     /* folders, outermost first */

  GMutex lock; /* guards members */
  GPtrArray *members;
};

static void
member_free (gpointer data)
{
  Member *member = data;

  unlink (member->fresh);
  if (!member->set_aside) /* or it is the only copy of a file that could not be put back */
    unlink (member->old);
  g_free (member->name);
  g_free (member->target);
  g_free (member->fresh);
  g_free (member->old);
  g_free (member->sum);
  g_free (member);
}

static char *
dup_sum (GBytes *bytes)
{
  return g_strdup_printf ("%016" G_GINT64_MODIFIER "x",
                          (guint64) XXH3_64bits (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
}

static gboolean
make_folder (AnimFileSet *set, const char *folder, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (folder);

  if (g_file_test (folder, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!g_str_equal (parent, folder) && !make_folder (set, parent, error))
    return FALSE;
  if (mkdir (folder, 0777) != 0)
    return anim_fail_errno (error, folder, errno);
  g_ptr_array_add (set->made, g_strdup (folder));
  return TRUE;
}

/* A list whose main file is gone is not trusted: nobody has been asked about replacing its files. */
static void
read_list (AnimFileSet *set, const char *path)
{
  g_autofree char *list = g_build_filename (set->folder, set->list_name, NULL);
  g_autofree char *text =
      g_file_test (path, G_FILE_TEST_EXISTS) ? anim_text_file_read (list, ANIM_MAX_XML_BYTES, NULL) : NULL;
  g_auto (GStrv) lines = g_strsplit (text ? text : "", "\n", -1);

  for (char **line = lines; *line; line++)
    if (strlen (*line) > SUM_DIGITS + 1 && !strstr (*line, ".."))
      g_hash_table_insert (set->earlier, g_strdup (*line + SUM_DIGITS + 1), g_strndup (*line, SUM_DIGITS));
}

AnimFileSet *
anim_file_set_new (const char *path, GError **error)
{
  g_autoptr (AnimFileSet) set = g_new0 (AnimFileSet, 1);

  g_mutex_init (&set->lock);
  set->folder = g_path_get_dirname (path);
  set->name = g_path_get_basename (path);
  set->list_name = g_strconcat (".", set->name, ".files", NULL);
  set->earlier = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  set->made = g_ptr_array_new_with_free_func (g_free);
  set->members = g_ptr_array_new_with_free_func (member_free);
  if (!make_folder (set, set->folder, error))
    return NULL;

  g_autofree char *staging = g_build_filename (set->folder, ".pegbar-XXXXXX", NULL);

  if (!g_mkdtemp (staging))
    {
      anim_fail_errno (error, path, errno);
      return NULL;
    }
  set->staging = g_steal_pointer (&staging);
  read_list (set, path);
  return g_steal_pointer (&set);
}

void
anim_file_set_free (AnimFileSet *set)
{
  g_ptr_array_unref (set->members);
  if (set->staging)
    rmdir (set->staging);
  for (guint i = set->made->len; i-- > 0;)
    rmdir (set->made->pdata[i]); /* only if it is empty */
  g_ptr_array_unref (set->made);
  g_hash_table_unref (set->earlier);
  g_mutex_clear (&set->lock);
  g_free (set->staging);
  g_free (set->list_name);
  g_free (set->name);
  g_free (set->folder);
  g_free (set);
}

GPtrArray *
anim_file_set_list_neighbours (AnimFileSet *set)
{
  g_autoptr (GHashTable) own = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GList) earlier = g_hash_table_get_keys (set->earlier);
  g_autoptr (GDir) dir = g_dir_open (set->folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (GList *name = earlier; name; name = name->next)
    g_hash_table_add (own, g_path_get_dirname (name->data));
  for (const char *name = NULL; dir && (name = g_dir_read_name (dir));)
    if (!g_hash_table_contains (own, name))
      g_ptr_array_add (names, g_strdup (name));
  return names;
}

static Member *
add_member (AnimFileSet *set, const char *name, GBytes *bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&set->lock);
  Member *member = g_new (Member, 1);

  *member = (Member){ g_strdup (name), g_build_filename (set->folder, name, NULL),
                      g_strdup_printf ("%s/%u", set->staging, set->members->len),
                      g_strdup_printf ("%s/%u.old", set->staging, set->members->len), dup_sum (bytes) };
  g_ptr_array_add (set->members, member);
  return member;
}

gboolean
anim_file_set_add (AnimFileSet *set, const char *name, GBytes *bytes, GError **error)
{
  const Member *member = add_member (set, name, bytes);
  gsize size = g_bytes_get_size (bytes);
  FILE *file = fopen (member->fresh, "wbe");
  gboolean written = file && (size == 0 || fwrite (g_bytes_get_data (bytes, NULL), size, 1, file) == 1);

  if (file && fclose (file) != 0)
    written = FALSE;
  return written || anim_fail_errno (error, member->target, errno);
}

/* A folder that came from someone else may hold links. */
static gboolean
leads_out (const AnimFileSet *set, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (name);

  return anim_path_links_out (set->folder, folder);
}

static gboolean
place (AnimFileSet *set, Member *member, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (member->target);
  struct stat old;

  if (leads_out (set, member->name))
    {
      anim_fail (error, ANIM_ERROR_IO, _ ("This is a link to another folder, so nothing is written there"));
      anim_error_name_file (error, folder);
      return FALSE;
    }
  if (!make_folder (set, folder, error))
    return FALSE;
  if (stat (member->target, &old) == 0)
    {
      if (!S_ISREG (old.st_mode))
        {
          anim_fail (error, ANIM_ERROR_IO, _ ("A folder or a device already has this name"));
          anim_error_name_file (error, member->target);
          return FALSE;
        }
      /* Renaming would replace a write-protected file without complaint. */
      if (access (member->target, W_OK) != 0 || rename (member->target, member->old) != 0)
        return anim_fail_errno (error, member->target, errno);
      member->set_aside = TRUE;
    }
  member->placed = rename (member->fresh, member->target) == 0;
  return member->placed || anim_fail_errno (error, member->target, errno);
}

static void
put_back (Member *member)
{
  if (member->set_aside)
    member->set_aside = rename (member->old, member->target) != 0;
  else if (member->placed)
    unlink (member->target);
}

static void
remove_if_unchanged (gpointer name, gpointer sum, gpointer data)
{
  const AnimFileSet *set = data;
  g_autofree char *path = g_build_filename (set->folder, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) bytes = anim_file_read_start (path, ANIM_MAX_ENTRY_BYTES, NULL);
  g_autofree char *now = bytes ? dup_sum (bytes) : NULL;

  if (g_strcmp0 (now, sum) == 0 && !leads_out (set, name) && unlink (path) == 0)
    rmdir (folder);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(Member *const *) a)->name, (*(Member *const *) b)->name);
}

static GBytes *
list_new (AnimFileSet *set)
{
  GString *text = g_string_new (NULL);

  g_ptr_array_sort (set->members, compare_names);
  for (guint i = 0; i < set->members->len; i++)
    {
      const Member *member = set->members->pdata[i];

      g_string_append_printf (text, "%s %s\n", member->sum, member->name);
      g_hash_table_remove (set->earlier, member->name);
    }
  return g_string_free_to_bytes (text);
}

gboolean
anim_file_set_commit (AnimFileSet *set, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) list = list_new (set);
  gboolean done =
      anim_file_set_add (set, set->list_name, list, error) && anim_file_set_add (set, set->name, bytes, error);

  for (guint i = 0; done && i < set->members->len; i++)
    done = place (set, set->members->pdata[i], error);
  for (guint i = 0; i < set->members->len; i++)
    if (done)
      ((Member *) set->members->pdata[i])->set_aside = FALSE;
    else
      put_back (set->members->pdata[i]);
  if (done)
    g_hash_table_foreach (set->earlier, remove_if_unchanged, set);
  return done;
}
