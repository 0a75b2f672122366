#include "io/format.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

const AnimFormat *const anim_formats[] = {
  &anim_format_native, &anim_format_kra, &anim_format_journal, &anim_format_ora,   &anim_format_oca,
  &anim_format_xdts,   &anim_format_svg, &anim_format_clips,   &anim_format_media, NULL
};

const AnimFormat *
anim_format_find_writer (const char *path)
{
  g_autofree char *name = g_path_get_basename (path); /* a folder's may end in a slash */

  for (const AnimFormat *const *format = anim_formats; *format; format++)
    if (((*format)->write || (*format)->translate) && anim_path_has_extension (name, (*format)->extension))
      return *format;
  return NULL;
}

void
anim_origin_set (AnimOrigin *origin, const AnimOrigin *from)
{
  g_autofree char *earlier = origin->path;

  *origin = from ? *from : (AnimOrigin){ 0 };
  origin->path = g_strdup (origin->path);
}

static gboolean
read_head (int fd, char *head, gsize size, GError **error)
{
  struct stat status;

  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode))
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is a device or a pipe, not a document"));

  ssize_t got = read (fd, head, size);

  if (got < 0)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));
  return got > 0 || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is empty"));
}

/* Where there is no room for a copy, the file itself has to do. */
static gboolean
swap_for_copy (int *inout_fd, AnimStamp stamp, AnimProgress *progress, GError **error)
{
  int copy = anim_disk_open_scratch ();
  gboolean copied = copy >= 0 && anim_disk_copy (*inout_fd, copy, progress);
  gboolean is_same = anim_stamp_equal (stamp, anim_stamp_of_fd (*inout_fd));

  if (copy >= 0)
    close (copied ? *inout_fd : copy);
  *inout_fd = copied ? copy : *inout_fd;
  return anim_progress_check (progress, error)
         && (is_same || anim_fail (error, ANIM_ERROR_CHANGED, _ ("Something else is writing to the file")));
}

/* Leaves *out_zip alone if the file is none. One whose start is damaged is still tried, if it is named as one.
 */
static gboolean
open_zip (const char *path, const AnimOpenOptions *options, AnimZip **out_zip, AnimStamp *out_stamp,
          GError **error)
{
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); /* so that a pipe is not waited for */
  char head[2] = { 0 };

  if (fd < 0)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));

  AnimStamp stamp = anim_stamp_of_fd (fd);
  gboolean readable = read_head (fd, head, sizeof head, error);
  gboolean is_zip = head[0] == 'P' && head[1] == 'K';
  gboolean may_be_zip = is_zip || anim_path_has_extension (path, anim_format_native.extension)
                        || anim_path_has_extension (path, anim_format_kra.extension);

  if (!readable || !may_be_zip || (options->copies && !swap_for_copy (&fd, stamp, options->progress, error)))
    {
      close (fd);
      return readable && !may_be_zip;
    }
  *out_zip = anim_zip_open_fd (fd, options->damage, is_zip ? error : NULL);
  *out_stamp = *out_zip ? stamp : (AnimStamp){ 0 };
  return *out_zip || !is_zip;
}

static const AnimFormat *
recognise (const AnimInput *input)
{
  const AnimFormat *const *format = anim_formats;

  while (*format && !(*format)->recognise (input))
    format++;
  return *format;
}

const AnimFormat *
anim_format_find_reader (const char *path)
{
  const AnimOpenOptions options = { 0 };
  g_autoptr (AnimZip) zip = NULL;
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  if (!is_folder && !open_zip (path, &options, &zip, &(AnimStamp){ 0 }, NULL))
    return NULL;
  return recognise (&(AnimInput){ path, zip, is_folder, &options });
}

static gboolean
read_any (const char *path, const AnimOpenOptions *options, AnimOpened *opened, GError **error)
{
  g_autoptr (AnimZip) zip = NULL;
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  if (!is_folder && !open_zip (path, options, &zip, &opened->origin.stamp, error))
    return FALSE;

  AnimInput input = { path, zip, is_folder, options };

  opened->format = recognise (&input);
  opened->origin.is_native = opened->format == &anim_format_native;
  if (!opened->format)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is not a Pegbar or Krita document"));
  return opened->format->read (&input, opened, error);
}

AnimOpened *
anim_open_with (const char *path, const AnimOpenOptions *options, GError **error)
{
  g_autoptr (AnimOpened) opened = g_new0 (AnimOpened, 1);

  opened->warnings = g_ptr_array_new_with_free_func (g_free);
  opened->origin.path = g_strdup (path);
  if (read_any (path, options, opened, error))
    return g_steal_pointer (&opened);
  anim_error_name_file (error, path);
  return NULL;
}

AnimOpened *
anim_open (const char *path, GError **error)
{
  return anim_open_with (path, &(AnimOpenOptions){ 0 }, error);
}

void
anim_opened_free (AnimOpened *opened)
{
  g_clear_pointer (&opened->doc, anim_doc_unref);
  g_ptr_array_unref (opened->warnings);
  anim_origin_set (&opened->origin, NULL);
  g_free (opened);
}

void
anim_opened_warn (AnimOpened *opened, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (opened->warnings, anim_text_format_line (format, arguments));
  va_end (arguments);
}

typedef struct
{
  GPtrArray *surfaces;
  AnimDamage *damage;
  AnimProgress *progress;
} Detaching;

static gboolean
detach_one (int index, int worker, gpointer data, GError **error)
{
  Detaching *job = data;

  anim_progress_advance (job->progress, 1);
  return anim_surface_detach (job->surfaces->pdata[index], job->damage, error)
         && anim_progress_check (job->progress, error);
}

gboolean
anim_doc_detach (AnimDoc *doc, AnimDamage *damage, int threads, AnimProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) surfaces = anim_doc_list_surfaces (doc);

  anim_progress_start (progress, (int) surfaces->len);
  return anim_parallel_for ((int) surfaces->len, threads, detach_one,
                            &(Detaching){ surfaces, damage, progress }, error);
}
