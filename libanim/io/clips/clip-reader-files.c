/* Finds and loads a source's files, on the disk or among those that a document has kept. */
#include "io/clips/clip-reader.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/text.h"
#include "io/text-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MOST_FILES 1000

/* The names, in order and below the source's folder, of the files in one folder there, which is "" for itself.
 * When kept files are read, only those are found. */
static GPtrArray *
list_names_in (AnimClipReader *reader, const char *folder)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *prefix = g_strconcat (folder, *folder ? "/" : "", NULL);
  g_autofree char *path = g_build_filename (reader->source->folder, folder, NULL);
  g_autoptr (GDir) listing = reader->only_kept ? NULL : g_dir_open (path, 0, NULL);

  for (const char *name = NULL; listing && (name = g_dir_read_name (listing));)
    g_ptr_array_add (names, g_strconcat (prefix, name, NULL));
  for (guint i = 0; reader->kept && i < reader->kept->len; i++)
    {
      const char *name = ((AnimSourceFile *) reader->kept->pdata[i])->name;

      if (g_str_has_prefix (name, prefix) && !strchr (name + strlen (prefix), '/'))
        g_ptr_array_add (names, g_strdup (name));
    }
  anim_texts_sort (names);
  return names;
}

static const AnimSourceFile *
find_file (GPtrArray *files, const char *name)
{
  const AnimSourceFile *alike = NULL;

  for (guint i = 0; i < files->len; i++)
    if (g_str_equal (((AnimSourceFile *) files->pdata[i])->name, name))
      return files->pdata[i];
    else if (!alike && g_ascii_strcasecmp (((AnimSourceFile *) files->pdata[i])->name, name) == 0)
      alike = files->pdata[i];
  return alike;
}

/* With each part as the disk spells it. */
static char *
dup_as_on_disk (AnimClipReader *reader, const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);
  char *found = g_strdup ("");

  for (char **part = parts; *part; part++)
    {
      g_autofree char *folder = found;

      found = g_strconcat (folder, *folder ? "/" : "", *part, NULL);

      g_autofree char *path = g_build_filename (reader->source->folder, found, NULL);
      g_autoptr (GPtrArray) others =
          g_file_test (path, G_FILE_TEST_EXISTS) ? NULL : list_names_in (reader, folder);

      for (guint i = 0; others && i < others->len; i++)
        if (g_ascii_strcasecmp (others->pdata[i], found) == 0)
          {
            memcpy (found, others->pdata[i], strlen (found));
            break;
          }
    }
  return found;
}

static gboolean
fail_outside (GError **error)
{
  return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It is outside the clip’s folder, so it is not read"));
}

static gboolean
fetch (AnimClipReader *reader, const char *name, GError **error)
{
  const AnimSourceFile *kept = reader->kept ? find_file (reader->kept, name) : NULL;
  g_autofree char *own = kept ? g_strdup (kept->name) : dup_as_on_disk (reader, name);
  g_autofree char *path = g_build_filename (reader->source->folder, own, NULL);
  gsize room = ANIM_MAX_CLIP_BYTES - reader->n_bytes;
  g_autoptr (GBytes) bytes = kept ? g_bytes_ref (kept->bytes) : NULL;
  GStatBuf status;

  if (reader->only_kept && !kept)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (ENOENT));
  if (!kept && reader->stays_inside && anim_path_links_out (reader->source->folder, own))
    return fail_outside (error);
  if (reader->source->files->len >= MOST_FILES
      || (!kept && g_stat (path, &status) == 0 && (gsize) status.st_size > room))
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("A clip’s files can be at most %d, of %d MiB in all"),
                      MOST_FILES, (int) (ANIM_MAX_CLIP_BYTES >> 20));
  if (!kept && !(bytes = anim_file_read_start (path, room, error)))
    return FALSE;
  reader->n_bytes += MIN (g_bytes_get_size (bytes), room);
  anim_clip_source_draft_add_file (reader->source, own, bytes);
  return TRUE;
}

GBytes *
anim_clip_reader_load (AnimClipReader *reader, const char *name, const char **out_name, GError **error)
{
  gboolean is_main = g_str_equal (name, reader->source->main);
  g_autofree char *slashed = is_main ? g_strdup (name) : g_strdelimit (g_strdup (name), "\\", '/');
  g_autofree char *whole = g_canonicalize_filename (slashed, "/\1");
  const char *plain = g_str_has_prefix (whole, "/\1/") ? whole + 3 : NULL;
  GPtrArray *files = reader->source->files;
  const AnimSourceFile *file = plain ? find_file (files, plain) : NULL;

  if (!plain)
    fail_outside (error);
  else if (!file && fetch (reader, plain, error))
    file = files->pdata[files->len - 1];
  if (!file && !is_main)
    anim_error_name_file (error, name);
  if (file && out_name)
    *out_name = file->name;
  return file ? file->bytes : NULL;
}

char *
anim_folder_dup_child (const char *folder, const char *name)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *each = NULL; listing && (each = g_dir_read_name (listing));)
    if (g_ascii_strcasecmp (each, name) == 0)
      return g_build_filename (folder, each, NULL);
  return NULL;
}
