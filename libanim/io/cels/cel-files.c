#include "io/cels/cel-files.h"

#include "base/disk.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "io/text-file.h"
#include "media/picture-decoder.h"

#include <glib/gi18n-lib.h>

#define HEAD_BYTES 24

struct CelFiles
{
  char *path, *folder;
  AnimZip *zip;
  GHashTable *listings; /* by folder */
  GHashTable *known;    /* CelFile, by the name that it really has */
};

typedef struct
{
  char *path;   /* of the picture, or of the zip */
  AnimZip *zip; /* may be NULL */
  char *entry;
} Source;

static void
file_free (gpointer data)
{
  CelFile *file = data;

  g_clear_pointer (&file->surface, anim_surface_unref);
  g_free (file->problem);
  g_free (file);
}

CelFiles *
cel_files_new (const char *path, AnimZip *zip)
{
  g_autofree char *folder = g_path_get_dirname (path);
  char resolved[PATH_MAX];
  CelFiles files = { g_strdup (path), g_strdup (realpath (folder, resolved) ? resolved : folder),
                     zip ? anim_zip_ref (zip) : NULL,
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) cel_listing_free),
                     g_hash_table_new_full (g_str_hash, g_str_equal, g_free, file_free) };

  return g_memdup2 (&files, sizeof files);
}

void
cel_files_free (CelFiles *files)
{
  g_clear_pointer (&files->zip, anim_zip_unref);
  g_hash_table_unref (files->listings);
  g_hash_table_unref (files->known);
  g_free (files->folder);
  g_free (files->path);
  g_free (files);
}

CelListing *
cel_files_list (CelFiles *files, const char *folder)
{
  CelListing *listing = g_hash_table_lookup (files->listings, folder);

  if (listing)
    return listing;

  g_autofree char *path = g_build_filename (files->folder, folder, NULL);

  listing = files->zip ? cel_listing_new (anim_zip_get_names (files->zip)) : cel_listing_new_of_folder (path);
  g_hash_table_insert (files->listings, g_strdup (folder), listing);
  return listing;
}

/* The name as the folder or the zip spells it. */
static char *
resolve (CelFiles *files, const char *name, GError **error)
{
  g_autofree char *slashed = g_strdelimit (g_strdup (name), "\\", '/');
  g_auto (GStrv) parts = g_strsplit (slashed, "/", -1);
  g_autoptr (GString) found = g_string_new (NULL);
  gboolean is_absolute =
      slashed[0] == '/' || (g_ascii_isalpha (slashed[0]) && g_str_has_prefix (slashed + 1, ":/"));
  gboolean leaves = (is_absolute && !files->zip) || g_strv_contains ((const char *const *) parts, "..");

  for (char **part = parts; *part && !leaves && found->len < PATH_MAX; part++)
    if (**part && !g_str_equal (*part, "."))
      {
        const char *spelt =
            files->zip ? *part : cel_listing_respell (cel_files_list (files, found->str), *part);

        g_string_append_printf (found, "%s%s", found->len > 0 ? "/" : "", spelt);
        leaves = !files->zip && anim_path_links_out (files->folder, found->str);
      }
  if (!leaves)
    return g_strdup (files->zip ? cel_listing_respell (cel_files_list (files, ""), found->str) : found->str);

  g_autofree char *shown = anim_text_make_name (name);

  anim_fail (error, ANIM_ERROR_DAMAGED, _ ("“%s” lies outside the document’s folder, and is not read"), shown);
  return NULL;
}

static void
source_free (gpointer data)
{
  Source *source = data;

  g_clear_pointer (&source->zip, anim_zip_unref);
  g_free (source->entry);
  g_free (source->path);
  g_free (source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, source_free)

static Source *
source_new (const CelFiles *files, const char *name)
{
  Source source = { files->zip ? g_strdup (files->path) : g_build_filename (files->folder, name, NULL),
                    files->zip ? anim_zip_ref (files->zip) : NULL, g_strdup (name) };

  return g_memdup2 (&source, sizeof source);
}

static GBytes *
read_source (const Source *source, gsize limit, GError **error)
{
  return source->zip ? anim_zip_read (source->zip, source->entry, limit, error)
                     : anim_file_read_start (source->path, limit, error);
}

static AnimSurface *
decode (const Source *source, AnimPictureSize *out_size, GError **error)
{
  g_autoptr (GBytes) bytes = read_source (source, ANIM_MAX_ENTRY_BYTES, error);

  return bytes ? anim_picture_decode (bytes, source->entry, NULL, out_size, error) : NULL;
}

static AnimTileMap *
read_tiles (gpointer data, GError **error)
{
  const Source *source = data;
  AnimPictureSize size;
  g_autoptr (AnimSurface) surface = decode (source, &size, error);

  /* Packed tiles count against the budget of streamed surfaces, and so are dropped again. */
  if (surface && anim_surface_detach (surface, NULL, error))
    return anim_surface_read_tiles (surface, error);
  if (source->zip)
    anim_error_name_file (error, source->entry);
  anim_error_name_file (error, source->path);
  return NULL;
}

/* From the header, for the two formats that whole shots come in. */
static gboolean
measure_quickly (const Source *source, AnimPictureSize *out_size)
{
  g_autoptr (GBytes) bytes = source->zip ? anim_zip_read_part (source->zip, source->entry, 0, HEAD_BYTES, NULL)
                                         : read_source (source, HEAD_BYTES, NULL);
  const guint8 *head = bytes && g_bytes_get_size (bytes) == HEAD_BYTES ? g_bytes_get_data (bytes, NULL) : NULL;

  if (head && memcmp (head, "\x89PNG", 4) == 0)
    *out_size = (AnimPictureSize){ head[17] << 16 | head[18] << 8 | head[19],
                                   head[21] << 16 | head[22] << 8 | head[23] };
  else if (head && head[1] <= 1 && anim_path_has_extension (source->entry, "tga"))
    *out_size = (AnimPictureSize){ head[13] << 8 | head[12], head[15] << 8 | head[14] };
  else
    return FALSE;
  return out_size->width > 0 && out_size->height > 0;
}

static CelFile *
file_new (const CelFiles *files, const char *name)
{
  CelFile *file = g_new0 (CelFile, 1);
  g_autoptr (Source) source = source_new (files, name);
  g_autoptr (GError) error = NULL;
  AnimPictureSize size = { 0 };

  if (files->zip ? !anim_zip_has (files->zip, name) : !g_file_test (source->path, G_FILE_TEST_IS_REGULAR))
    return file;

  g_autoptr (AnimSurface) decoded = measure_quickly (source, &size) ? NULL : decode (source, &size, &error);

  if (error)
    file->problem = g_strdup (error->message);
  else
    *file = (CelFile){ anim_surface_new_streamed (ANIM_TRANSPARENT, read_tiles, g_steal_pointer (&source),
                                                  source_free),
                       size.width, size.height };
  return file;
}

const CelFile *
cel_files_get (CelFiles *files, const char *name, GError **error)
{
  g_autofree char *found = resolve (files, name, error);

  if (found && !g_hash_table_contains (files->known, found))
    g_hash_table_insert (files->known, g_strdup (found), file_new (files, found));
  return found ? g_hash_table_lookup (files->known, found) : NULL;
}

GBytes *
cel_files_read (CelFiles *files, const char *name, gsize limit, GError **error)
{
  g_autofree char *found = resolve (files, name, error);
  g_autoptr (Source) source = found ? source_new (files, found) : NULL;
  GBytes *bytes = source ? read_source (source, limit, error) : NULL;

  if (source && !bytes && !files->zip)
    anim_error_name_file (error, found);
  return bytes;
}
