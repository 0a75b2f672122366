#include "bundle.h"

#include "io/journal/journal-private.h"

#include <glib/gstdio.h>
#include <isa-l/crc.h>

#define MARK "\n--8<--"
#define MOST_PARTS 200
#define LONGEST_NAME 200

static void
part_clear (gpointer data)
{
  FuzzPart *part = data;

  g_free (part->file);
  g_free (part->piece);
}

static FuzzPart
read_part (const guint8 *name, const guint8 *end)
{
  const guint8 *line_end = memchr (name, '\n', (gsize) (end - name));
  const guint8 *start = line_end ? line_end + 1 : end;
  char *file = g_strndup ((const char *) name, MIN ((line_end ? line_end : end) - name, LONGEST_NAME));
  char *colon = strchr (file, ':');

  if (colon)
    *colon = '\0';
  return (FuzzPart){ file, colon ? g_strdup (colon + 1) : NULL, start, (gsize) (end - start) };
}

GArray *
fuzz_bundle_split (const guint8 *data, gsize size, const char *usual_name)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (FuzzPart));
  gsize length = strlen (MARK);
  const guint8 *name = size >= length && memcmp (data, &MARK[1], length - 1) == 0 ? data + length - 1 : NULL;

  g_array_set_clear_func (parts, part_clear);
  if (!name)
    g_array_append_vals (parts, &(FuzzPart){ g_strdup (usual_name), NULL, data, size }, 1);
  while (name && parts->len < MOST_PARTS)
    {
      const guint8 *next = memmem (name, (gsize) (data + size - name), MARK, length);
      FuzzPart part = read_part (name, next ? next : data + size);

      g_array_append_val (parts, part);
      name = next ? next + length : NULL;
    }
  return parts;
}

static void
put_number (GString *out, guint64 number, int size)
{
  for (int i = 0; i < size; i++)
    g_string_append_c (out, (char) (number >> 8 * i));
}

static void
put_data (GString *out, const FuzzPart *part)
{
  g_string_append_len (out, (const char *) part->data, (gssize) part->size);
}

static void
pack_glb (GString *out, const FuzzPart *parts, guint count)
{
  gsize size = 12;

  for (guint i = 0; i < count; i++)
    size += 8 + parts[i].size;
  g_string_append (out, "glTF");
  put_number (out, 2, 4);
  put_number (out, size, 4);
  for (guint i = 0; i < count; i++)
    {
      put_number (out, parts[i].size, 4);
      g_string_append_len (out, i == 0 ? "JSON" : "BIN", 4);
      put_data (out, &parts[i]);
    }
}

static void
pack_stf (GString *out, const FuzzPart *parts, guint count)
{
  g_string_append (out, "STF0");
  put_number (out, 0, 8);
  put_number (out, count, 4);
  for (guint i = 0; i < count; i++)
    put_number (out, parts[i].size, 8);
  for (guint i = 0; i < count; i++)
    put_data (out, &parts[i]);
}

/* The fields that an entry's two headers share. */
static void
put_zip_fields (GString *out, const FuzzPart *part)
{
  put_number (out, 10, 2); /* the version that is needed */
  put_number (out, 0, 8);  /* flags, method, time and date */
  put_number (out, crc32_gzip_refl (0, part->data, part->size), 4);
  put_number (out, part->size, 4);
  put_number (out, part->size, 4);
  put_number (out, strlen (part->piece), 4); /* and no extra field */
}

static void
pack_zip (GString *out, const FuzzPart *parts, guint count)
{
  g_autoptr (GString) directory = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      put_number (g_string_append (directory, "PK\1\2"), 10, 2);
      put_zip_fields (directory, &parts[i]);
      put_number (directory, 0, 6); /* comment, disk and attributes */
      put_number (directory, 0, 4);
      put_number (directory, out->len, 4);
      g_string_append (directory, parts[i].piece);
      put_zip_fields (g_string_append (out, "PK\3\4"), &parts[i]);
      put_data (g_string_append (out, parts[i].piece), &parts[i]);
    }

  gsize start = out->len;

  g_string_append_len (out, directory->str, (gssize) directory->len);
  put_number (g_string_append (out, "PK\5\6"), 0, 4);
  put_number (out, count, 2);
  put_number (out, count, 2);
  put_number (out, directory->len, 4);
  put_number (out, start, 4);
  put_number (out, 0, 2);
}

/* Each piece is a record, named by its type and its offset, so that it can grow without moving the next. */
static void
pack_journal (GString *out, const FuzzPart *parts, guint count)
{
  g_string_append (out, JOURNAL_SIGNATURE);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (GByteArray) record = g_byte_array_new ();
      guint64 offset = 0;

      if (strlen (parts[i].piece) <= 4
          || !g_ascii_string_to_unsigned (parts[i].piece + 4, 10, out->len, 1 << 22, &offset, NULL))
        continue;
      while (out->len < offset)
        g_string_append_c (out, '\0');
      journal_append_record (record, (gint64) offset, parts[i].piece, parts[i].data, parts[i].size);
      g_string_append_len (out, (const char *) record->data, record->len);
    }
}

static void
write_file (const FuzzPart *parts, guint count, const char *folder)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_autofree char *path = g_build_filename (folder, parts->file, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  if (!parts->piece)
    put_data (out, parts);
  else if (g_str_has_suffix (path, ".glb"))
    pack_glb (out, parts, count);
  else if (g_str_has_suffix (path, ".stf"))
    pack_stf (out, parts, count);
  else if (g_str_has_suffix (path, JOURNAL_SUFFIX))
    pack_journal (out, parts, count);
  else
    pack_zip (out, parts, count);
  g_mkdir_with_parents (parent, 0700);
  g_file_set_contents_full (path, out->str, (gssize) out->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

char *
fuzz_bundle_write (GArray *parts, const char *folder)
{
  const FuzzPart *all = (const FuzzPart *) parts->data;

  for (guint first = 0, end = 1; first < parts->len; first = end++)
    {
      while (end < parts->len && all[first].piece && all[end].piece
             && g_str_equal (all[first].file, all[end].file))
        end++;
      if (!strstr (all[first].file, ".."))
        write_file (all + first, end - first, folder);
    }
  return g_build_filename (folder, strstr (all->file, "..") ? "none" : all->file, NULL);
}

void
fuzz_folder_remove (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name = NULL; listing && (name = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (g_unlink (path) != 0)
        fuzz_folder_remove (path);
    }
  g_rmdir (folder);
}
