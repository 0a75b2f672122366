#include "base/atomic-file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct AnimAtomicFile
{
  char *path;   /* as the user gave it, for messages */
  char *target; /* with links resolved */
  char *folder;
  char *temporary; /* NULL when there is none to remove */
  int fd;
  gboolean replaces;
  AnimDurability durability;
};

static gboolean
open_temporary (AnimAtomicFile *file, GError **error)
{
  struct stat old;
  gboolean replaces = stat (file->target, &old) == 0;

  if (replaces && !S_ISREG (old.st_mode))
    {
      anim_fail (error, ANIM_ERROR_IO, _ ("A folder or a device already has this name"));
      anim_error_name_file (error, file->path);
      return FALSE;
    }
  /* Renaming would replace a write-protected file without complaint. */
  if ((replaces && access (file->target, W_OK) != 0) || g_mkdir_with_parents (file->folder, 0777) != 0)
    return anim_fail_errno (error, file->path, errno);

  g_autofree char *temporary = g_build_filename (file->folder, ".pegbar-XXXXXX", NULL);

  file->fd = g_mkstemp_full (temporary, O_RDWR | O_CLOEXEC, 0666);
  if (file->fd < 0)
    return anim_fail_errno (error, file->path, errno);
  file->temporary = g_steal_pointer (&temporary);
  file->replaces = replaces;
  if (replaces)
    fchmod (file->fd, old.st_mode & 0777); /* fails on file systems without permissions, harmlessly */
  return TRUE;
}

AnimAtomicFile *
anim_atomic_file_new (const char *path, AnimDurability durability, GError **error)
{
  g_autoptr (AnimAtomicFile) file = g_new0 (AnimAtomicFile, 1);
  char resolved[PATH_MAX];

  file->path = g_strdup (path);
  file->target = g_strdup (realpath (path, resolved) ? resolved : path);
  file->folder = g_path_get_dirname (file->target);
  file->fd = -1;
  file->durability = durability;
  return open_temporary (file, error) ? g_steal_pointer (&file) : NULL;
}

void
anim_atomic_file_free (AnimAtomicFile *file)
{
  if (file->fd >= 0)
    close (file->fd);
  if (file->temporary)
    unlink (file->temporary);
  g_free (file->temporary);
  g_free (file->folder);
  g_free (file->target);
  g_free (file->path);
  g_free (file);
}

gboolean
anim_atomic_file_write (AnimAtomicFile *file, const void *data, gsize size, GError **error)
{
  for (gsize done = 0; done < size;)
    {
      ssize_t written = write (file->fd, (const char *) data + done, size - done);

      if (written < 0 && errno != EINTR)
        return anim_fail_errno (error, file->path, errno);
      done += (gsize) MAX (written, 0);
    }
  return TRUE;
}

const char *
anim_atomic_file_get_path (AnimAtomicFile *file)
{
  return file->path;
}

gboolean
anim_atomic_file_replaces (AnimAtomicFile *file)
{
  return file->replaces;
}

const char *
anim_atomic_file_get_temporary_path (AnimAtomicFile *file)
{
  return file->temporary;
}

gint64
anim_atomic_file_seek (AnimAtomicFile *file, gint64 offset, int whence)
{
  return lseek (file->fd, offset, whence);
}

/* Makes the rename itself durable. Some file systems cannot sync a folder; the file is whole either way. */
static void
sync_folder (const char *folder)
{
  int fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd >= 0)
    {
      fsync (fd);
      close (fd);
    }
}

gboolean
anim_atomic_file_close (AnimAtomicFile *file, GError **error)
{
  if (file->fd >= 0
      && ((file->durability == ANIM_DURABLE && fsync (file->fd) != 0) || close (g_steal_fd (&file->fd)) != 0))
    return anim_fail_errno (error, file->path, errno);
  return TRUE;
}

gboolean
anim_atomic_file_commit (AnimAtomicFile *file, GError **error)
{
  if (!anim_atomic_file_close (file, error))
    return FALSE;
  if (rename (file->temporary, file->target) != 0)
    return anim_fail_errno (error, file->path, errno);
  g_clear_pointer (&file->temporary, g_free);
  if (file->durability == ANIM_DURABLE)
    sync_folder (file->folder);
  return TRUE;
}
