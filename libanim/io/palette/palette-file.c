#include "base/error.h"
#include "base/text.h"
#include "io/palette/palette-reader.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>

/* The rest are counted. */
#define MOST_WARNINGS 200

void
anim_palette_file_free (AnimPaletteFile *file)
{
  g_array_unref (file->swatches);
  g_ptr_array_unref (file->warnings);
  g_free (file);
}

void
palette_warn (PaletteReader *reader, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);

  g_autofree char *text = g_strdup_vprintf (format, arguments);

  va_end (arguments);
  if (reader->file->warnings->len < MOST_WARNINGS)
    g_ptr_array_add (reader->file->warnings, anim_text_make_name (text));
  else
    reader->n_unlisted++;
}

void
palette_add (PaletteReader *reader, guint32 rgb, const char *name)
{
  if (reader->file->swatches->len == ANIM_MAX_SWATCHES)
    {
      reader->n_past_limit++;
      return;
    }
  anim_palette_append (reader->file->swatches, rgb, name);
  if (g_utf8_strlen (name, -1) > ANIM_MAX_SWATCH_NAME)
    palette_warn (reader, _ ("The name of swatch %u was cut to %d characters"), reader->file->swatches->len,
                  ANIM_MAX_SWATCH_NAME);
}

AnimPaletteFile *
anim_palette_file_parse (GBytes *bytes, GError **error)
{
  g_autoptr (AnimPaletteFile) file = g_new (AnimPaletteFile, 1);
  PaletteReader reader = { file };
  gboolean is_zip = g_bytes_get_size (bytes) >= 2 && memcmp (g_bytes_get_data (bytes, NULL), "PK", 2) == 0;

  *file = (AnimPaletteFile){ anim_palette_new (), g_ptr_array_new_with_free_func (g_free) };
  if (!(is_zip ? palette_read_kpl : palette_read_gpl) (&reader, bytes, error))
    return NULL;
  if (file->swatches->len == 0)
    {
      if (file->warnings->len > 0)
        anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The palette has no colour that can be read. %s"),
                   (char *) file->warnings->pdata[0]);
      else
        anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The palette has no colours"));
      return NULL;
    }
  if (reader.n_unlisted > 0)
    g_ptr_array_add (file->warnings,
                     g_strdup_printf (ngettext ("%u more remark like these is not listed",
                                                "%u more remarks like these are not listed", reader.n_unlisted),
                                      reader.n_unlisted));
  if (reader.n_past_limit > 0)
    g_ptr_array_add (
        file->warnings,
        g_strdup_printf (
            _ ("Only the first %d of its %u colours were read, which is as many as a palette can have"),
            ANIM_MAX_SWATCHES, ANIM_MAX_SWATCHES + reader.n_past_limit));
  return g_steal_pointer (&file);
}

AnimPaletteFile *
anim_palette_file_open (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;
  AnimPaletteFile *file = NULL;
  char *contents = NULL;
  gsize size = 0;
  struct stat status;

  if (stat (path, &status) != 0)
    {
      anim_fail_errno (error, path, errno);
      return NULL;
    }
  if (!S_ISREG (status.st_mode))
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is not a GIMP (.gpl) or Krita (.kpl) palette"));
  else if ((gsize) status.st_size > ANIM_MAX_PALETTE_BYTES)
    anim_fail (error, ANIM_ERROR_LIMIT, _ ("A palette’s file can have at most %d MiB"),
               (int) (ANIM_MAX_PALETTE_BYTES >> 20));
  else if (!g_file_get_contents (path, &contents, &size, error))
    return NULL;
  else
    file = anim_palette_file_parse (bytes = g_bytes_new_take (contents, size), error);
  if (!file)
    anim_error_name_file (error, path);
  return file;
}
