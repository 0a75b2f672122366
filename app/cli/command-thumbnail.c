#include "base/error.h"
#include "cli.h"
#include "io/clips/clip-format.h"
#include "io/thumbnail.h"
#include "media/picture-decoder.h"
#include "media/png-writer.h"
#include "pixel/kernels.h"
#include "pixel/resize.h"

#include <glib/gi18n.h>
#include <sys/stat.h>

#define USUAL_SIZE 256

static char *size;

static const GOptionEntry options[] = {
  { "size", 's', 0, G_OPTION_ARG_FILENAME, &size, N_ ("The most pixels on a side (default: 256)"), N_ ("N") },
  G_OPTION_ENTRY_NULL,
};

/* Gives NULL for a file that has none, or whose own is damaged. */
static AnimSurface *
read_stored (const char *path, AnimPictureSize *out_size)
{
  g_autoptr (GBytes) png = anim_thumbnail_read (path);

  return png ? anim_picture_decode (png, "thumbnail.png", NULL, out_size, NULL) : NULL;
}

/* The one that saving the document would store. */
static AnimSurface *
draw (const char *path, AnimPictureSize *out_size, GError **error)
{
  g_autoptr (AnimOpened) opened = cli_open (path, NULL, error);
  g_autoptr (GBytes) png = opened ? anim_thumbnail_new (opened->doc, opened->cursor.frame, error) : NULL;
  AnimSurface *picture = png ? anim_picture_decode (png, "thumbnail.png", NULL, out_size, error) : NULL;

  if (opened && !picture)
    anim_error_name_file (error, path);
  return picture;
}

static GBytes *
shrink_to_png (AnimSurface *picture, AnimPictureSize from, int largest_side, GError **error)
{
  int side = MAX (MAX (from.width, from.height), largest_side);
  int width = MAX ((from.width * largest_side + side / 2) / side, 1);
  int height = MAX ((from.height * largest_side + side / 2) / side, 1);
  g_autofree AnimPixel *pixels = g_new (AnimPixel, (gsize) from.width * from.height);

  if (!anim_surface_read_area (picture, (AnimRect){ 0, 0, from.width, from.height }, pixels, error))
    return NULL;

  g_autoptr (AnimResizer) resizer =
      anim_resizer_new (from.width, from.height, width, height, ANIM_RESAMPLE_SMOOTH);
  AnimRows rows = anim_rows_new (width, height, FALSE);

  for (int y = 0; y < height; y++)
    anim_kernels_get ()->to_straight8 (anim_rows_at (&rows, 0, y), anim_resizer_get_row (resizer, pixels, y),
                                       width);

  GBytes *png = anim_png_write (&rows, ANIM_PNG_FAST, NULL);

  g_free (rows.data);
  return png;
}

static gboolean
is_same_file (const char *path, const char *other)
{
  struct stat a;
  struct stat b;

  return stat (path, &a) == 0 && stat (other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* File managers choose the name, so it need not end in .png. */
static gboolean
check_output (const char *input, const char *output, GError **error)
{
  if (!anim_format_find_writer (output) && !anim_path_names_clips (output) && !is_same_file (input, output))
    return TRUE;
  anim_fail (error, ANIM_ERROR_USAGE,
             _ ("A thumbnail is a PNG, and is not written over a document; give another name"));
  anim_error_name_file (error, output);
  return FALSE;
}

static gboolean
write_png (GBytes *png, const char *path, GError **error)
{
  cli_job_begin (); /* so that Ctrl+C leaves no temporary file */

  g_autoptr (AnimAtomicFile) file = anim_atomic_file_new (path, ANIM_REPEATABLE, error);
  gboolean done = file
                  && anim_atomic_file_write (file, g_bytes_get_data (png, NULL), g_bytes_get_size (png), error)
                  && anim_atomic_file_commit (file, error);

  cli_job_end ();
  return done;
}

static gboolean
run (char **files, GError **error)
{
  guint64 largest_side = USUAL_SIZE;
  AnimPictureSize from = { 0 };

  if (size && !g_ascii_string_to_unsigned (size, 10, 1, ANIM_MAX_CANVAS, &largest_side, NULL))
    return anim_fail (error, ANIM_ERROR_USAGE, _ ("--%s: “%s” is not a number from %d to %d"), "size", size, 1,
                      ANIM_MAX_CANVAS);
  if (!check_output (files[0], files[1], error))
    return FALSE;

  g_autoptr (AnimSurface) picture = read_stored (files[0], &from);

  if (!picture)
    picture = draw (files[0], &from, error);

  g_autoptr (GBytes) png = picture ? shrink_to_png (picture, from, (int) largest_side, error) : NULL;

  return png && write_png (png, files[1], error);
}

const CliCommand cli_thumbnail = { "thumbnail",
                                   N_ ("INPUT OUTPUT"),
                                   N_ ("Write a small PNG of a document, as file managers show it"),
                                   2,
                                   options,
                                   run };
