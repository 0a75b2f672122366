#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define COPY_STEP ((gsize) 8 << 20)

gboolean
anim_disk_write (int fd, const void *data, gsize size, gint64 offset)
{
  for (gsize done = 0; done < size;)
    {
      ssize_t written = pwrite (fd, (const char *) data + done, size - done, offset + (gint64) done);

      if (written < 0 && errno != EINTR)
        return FALSE;
      done += (gsize) MAX (written, 0);
    }
  return TRUE;
}

gsize
anim_disk_read (int fd, void *out_data, gsize size, gint64 offset)
{
  gsize done = 0;

  while (done < size)
    {
      ssize_t got = pread (fd, (char *) out_data + done, size - done, offset + (gint64) done);

      if (got == 0)
        errno = ENODATA;
      if (got <= 0 && errno != EINTR)
        break;
      done += (gsize) MAX (got, 0);
    }
  return done;
}

GBytes *
anim_disk_read_bytes (int fd, gsize size, gint64 offset)
{
  g_autofree guint8 *data = g_try_malloc (size + 1);

  if (!data || anim_disk_read (fd, data, size, offset) != size)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), size);
}

/* The system can share or copy the blocks by itself only within some file systems. */
static ssize_t
copy_step (int from, int to, gint64 offset)
{
  ssize_t copied = copy_file_range (from, &(off_t){ offset }, to, &(off_t){ offset }, COPY_STEP, 0);

  if (copied > 0)
    return copied;

  g_autofree char *buffer = g_malloc (COPY_STEP / 8);

  copied = pread (from, buffer, COPY_STEP / 8, offset);
  return copied < 0 || anim_disk_write (to, buffer, (gsize) copied, offset) ? copied : -1;
}

gboolean
anim_disk_copy (int from, int to, AnimProgress *progress)
{
  anim_progress_start (progress, (int) (anim_stamp_of_fd (from).size >> 20));
  for (gint64 done = 0; anim_progress_check (progress, NULL);)
    {
      ssize_t copied = copy_step (from, to, done);

      if (copied == 0 || (copied < 0 && errno != EINTR))
        return copied == 0;
      done += MAX (copied, 0);
      anim_progress_advance (progress, (int) (MAX (copied, 0) >> 20));
    }
  errno = ECANCELED;
  return FALSE;
}

gboolean
anim_disk_sync_folder (const char *folder)
{
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  int cause = fd >= 0 && fsync (fd) == 0 ? 0 : errno;

  if (fd >= 0)
    close (fd);
  errno = cause;
  return cause == 0 || cause == EINVAL || cause == ENOTSUP || cause == ENOSYS || cause == EACCES;
}

/* Not the temporary folder, which is often in memory. */
int
anim_disk_open_scratch (void)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "pegbar-XXXXXX", NULL);
  int fd = g_mkdir_with_parents (g_get_user_cache_dir (), 0700) == 0
               ? g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600)
               : -1;

  if (fd >= 0)
    unlink (path);
  return fd;
}

gboolean
anim_path_links_out (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char real_folder[PATH_MAX];
  char real_path[PATH_MAX];

  if (!realpath (folder, real_folder) || !realpath (path, real_path))
    return FALSE;

  g_autofree char *inside = g_build_filename (real_folder, "/", NULL);

  return !g_str_has_prefix (real_path, inside) && !g_str_equal (real_path, real_folder);
}

static AnimStamp
stamp_of (const struct stat *status)
{
  guint64 modified = (guint64) status->st_mtim.tv_sec * 1000000000 + (guint64) status->st_mtim.tv_nsec;

  return S_ISREG (status->st_mode) ? (AnimStamp){ status->st_size, (gint64) modified, status->st_dev }
                                   : (AnimStamp){ 0 };
}

AnimStamp
anim_stamp_of_path (const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 ? stamp_of (&status) : (AnimStamp){ 0 };
}

AnimStamp
anim_stamp_of_fd (int fd)
{
  struct stat status;

  return fstat (fd, &status) == 0 ? stamp_of (&status) : (AnimStamp){ 0 };
}
