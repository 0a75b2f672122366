#include "io/format.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

const AnimFormat *const anim_formats[] = { &anim_format_native, &anim_format_kra,   &anim_format_ora,
                                           &anim_format_oca,    &anim_format_xdts,  &anim_format_svg,
                                           &anim_format_clips,  &anim_format_media, NULL };

const AnimFormat *
anim_format_find_writer (const char *path)
{
  g_autofree char *name = g_path_get_basename (path); /* a folder's may end in a slash */

  for (const AnimFormat *const *format = anim_formats; *format; format++)
    if (((*format)->write || (*format)->translate) && anim_path_has_extension (name, (*format)->extension))
      return *format;
  return NULL;
}

/* Opens without blocking, so that a pipe is refused and not waited for. */
static gboolean
read_head (const char *path, char *head, gsize size, GError **error)
{
  struct stat status;
  int fd = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

  if (fd < 0)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (errno));

  gboolean regular = fstat (fd, &status) == 0 && S_ISREG (status.st_mode);
  ssize_t got = regular ? read (fd, head, size) : 0;
  int cause = errno;

  close (fd);
  if (!regular)
    return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is a device or a pipe, not a document"));
  if (got < 0)
    return anim_fail (error, ANIM_ERROR_IO, "%s", g_strerror (cause));
  return got > 0 || anim_fail (error, ANIM_ERROR_DAMAGED, _ ("The file is empty"));
}

static gboolean
read_any (const char *path, AnimOpened *opened, GError **error)
{
  g_autoptr (AnimZip) zip = NULL;
  char head[2] = { 0 };
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  if (!is_folder && !read_head (path, head, sizeof head, error))
    return FALSE;
  if (head[0] == 'P' && head[1] == 'K')
    {
      zip = anim_zip_open (path, error);
      if (!zip)
        return FALSE;
    }

  AnimInput input = { path, zip, is_folder };

  for (const AnimFormat *const *format = anim_formats; *format; format++)
    if ((*format)->recognise (&input))
      {
        opened->format = *format;
        return (*format)->read (&input, opened, error);
      }
  return anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("This is not a Pegbar or Krita document"));
}

AnimOpened *
anim_open (const char *path, GError **error)
{
  g_autoptr (AnimOpened) opened = g_new0 (AnimOpened, 1);

  opened->warnings = g_ptr_array_new_with_free_func (g_free);
  if (read_any (path, opened, error))
    return g_steal_pointer (&opened);
  anim_error_name_file (error, path);
  return NULL;
}

void
anim_opened_free (AnimOpened *opened)
{
  g_clear_pointer (&opened->doc, anim_doc_unref);
  g_ptr_array_unref (opened->warnings);
  g_free (opened);
}

void
anim_opened_warn (AnimOpened *opened, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (opened->warnings, anim_text_make_name (text));
}

typedef struct
{
  GPtrArray *surfaces;
  AnimProgress *progress;
} Detaching;

static gboolean
detach_one (int index, int worker, gpointer data, GError **error)
{
  Detaching *job = data;

  if (anim_surface_detach (job->surfaces->pdata[index], NULL))
    job->surfaces->pdata[index] = NULL;
  anim_progress_advance (job->progress, 1);
  return anim_progress_check (job->progress, error);
}

GPtrArray *
anim_doc_detach (AnimDoc *doc, int threads, AnimProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) surfaces = anim_doc_list_surfaces (doc);

  anim_progress_start (progress, (int) surfaces->len);
  if (!anim_parallel_for ((int) surfaces->len, threads, detach_one, &(Detaching){ surfaces, progress }, error))
    return NULL;
  for (guint i = surfaces->len; i-- > 0;)
    if (!surfaces->pdata[i])
      g_ptr_array_remove_index_fast (surfaces, i);
  return g_steal_pointer (&surfaces);
}
