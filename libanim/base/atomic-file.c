#include "base/atomic-file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#define MAX_LINKS 40
#define MAX_ATTRIBUTE_BYTES 4096
#define LARGE_BYTES (16 << 20)

/* After this many a sync starts beside the writing, so that the last finds little left to wait for. */
#define SYNCED_BEHIND_BYTES ((gsize) 8 << 20)

struct AnimAtomicFile
{
  char *path;   /* as the user gave it, for messages */
  char *target; /* with links resolved */
  char *folder;
  char *temporary; /* NULL when there is none to remove */
  int fd;
  gboolean replaces, replaces_damaged;
  AnimDurability durability;
  AnimStamp known, written;

  gsize unsynced;
  GThread *syncer; /* may be NULL */
  atomic_bool is_syncing;
  atomic_int sync_error; /* which the system reports only once */
};

/* A link to a file that does not exist yet is followed too. */
static char *
follow_links (const char *path)
{
  char *target = g_strdup (path);

  for (int i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (target, NULL);
      g_autofree char *folder = g_path_get_dirname (target);

      if (!link)
        break;
      g_free (target);
      target = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return target;
}

static char *
dup_with_suffix (const char *path, const char *suffix)
{
  g_autofree char *target = follow_links (path);
  const char *slash = strrchr (target, '/');
  char *name = slash ? (char *) slash + 1 : target;

  if (strlen (name) + strlen (suffix) > NAME_MAX) /* there is no room to add to it */
    *g_utf8_find_prev_char (name, name + NAME_MAX - strlen (suffix)) = '\0';
  return g_strconcat (target, suffix, NULL);
}

char *
anim_path_dup_backup (const char *path)
{
  return dup_with_suffix (path, "~");
}

static char *
new_temporary_name (const AnimAtomicFile *file)
{
  g_autofree char *random = g_uuid_string_random ();

  return g_strdup_printf ("%s/.pegbar-%.13s", file->folder, random);
}

static char *
path_of_fd (int fd)
{
  return g_strdup_printf ("/proc/self/fd/%d", fd);
}

/* A file with no name leaves nothing behind if the program is killed, but not every system can make one. */
static int
open_nameless (const char *folder)
{
  int fd = open (folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
  g_autofree char *path = path_of_fd (fd);

  if (fd >= 0 && access (path, F_OK) != 0)
    close (g_steal_fd (&fd));
  return fd;
}

/* Each of these fails where a file system lacks the thing or the user the right, harmlessly. Access lists are
 * among the attributes. */
static void
copy_permissions (const char *from, const struct stat *status, int to)
{
  char names[MAX_ATTRIBUTE_BYTES];
  char value[MAX_ATTRIBUTE_BYTES];
  ssize_t length = listxattr (from, names, sizeof names);

  if (fchown (to, status->st_uid, status->st_gid) != 0 && fchown (to, (uid_t) -1, status->st_gid) != 0)
    g_debug ("The owner of %s cannot be kept", from);
  fchmod (to, status->st_mode & 0777);
  for (const char *name = names; length > 0 && name < names + length; name += strlen (name) + 1)
    {
      ssize_t size = getxattr (from, name, value, sizeof value);

      if (size >= 0)
        fsetxattr (to, name, value, (gsize) size, 0);
    }
}

static gboolean
open_temporary (AnimAtomicFile *file, GError **error)
{
  struct stat old;

  file->replaces = stat (file->target, &old) == 0;
  if (!file->replaces && errno == ELOOP)
    return anim_fail_errno (error, file->path, errno);
  if (file->replaces && !S_ISREG (old.st_mode))
    {
      anim_fail (error, ANIM_ERROR_IO, _ ("A folder or a device already has this name"));
      anim_error_name_file (error, file->path);
      return FALSE;
    }
  /* Renaming would replace a write-protected file without complaint. */
  if ((file->replaces && access (file->target, W_OK) != 0) || g_mkdir_with_parents (file->folder, 0777) != 0)
    return anim_fail_errno (error, file->path, errno);

  g_autofree char *temporary = NULL;

  if (file->durability != ANIM_REPEATABLE)
    file->fd = open_nameless (file->folder);
  if (file->fd < 0)
    {
      temporary = new_temporary_name (file);
      file->fd = open (temporary, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
  if (file->fd < 0)
    return anim_fail_errno (error, file->path, errno);
  file->temporary = g_steal_pointer (&temporary);
  if (file->replaces)
    copy_permissions (file->target, &old, file->fd);
  return TRUE;
}

/* A file that was only deleted is written again. Where a drive was, there is an empty folder on another device.
 */
static gboolean
check_known (const AnimAtomicFile *file, GError **error)
{
  if (!anim_stamp_exists (file->known))
    return TRUE;

  AnimStamp now = anim_stamp_of_path (file->target);
  struct stat folder;

  if (anim_stamp_exists (now) && !anim_stamp_equal (now, file->known))
    anim_fail (error, ANIM_ERROR_CHANGED, _ ("Something else has changed the file"));
  else if (!anim_stamp_exists (now)
           && (stat (file->folder, &folder) != 0 || folder.st_dev != file->known.device))
    anim_fail (error, ANIM_ERROR_IO, _ ("Its folder or drive is no longer there"));
  else
    return TRUE;
  anim_error_name_file (error, file->path);
  return FALSE;
}

static AnimAtomicFile *
file_new (const char *path, AnimDurability durability, AnimStamp known, GError **error)
{
  g_autoptr (AnimAtomicFile) file = g_new0 (AnimAtomicFile, 1);

  file->path = g_strdup (path);
  file->target = follow_links (path);
  file->folder = g_path_get_dirname (file->target);
  file->fd = -1;
  file->durability = durability;
  file->known = known;
  return check_known (file, error) && open_temporary (file, error) ? g_steal_pointer (&file) : NULL;
}

AnimAtomicFile *
anim_atomic_file_new (const char *path, AnimDurability durability, GError **error)
{
  return file_new (path, durability, (AnimStamp){ 0 }, error);
}

AnimAtomicFile *
anim_atomic_file_new_over (const char *path, AnimStamp known, GError **error)
{
  return file_new (path, ANIM_BACKED_UP, known, error);
}

void
anim_atomic_file_free (AnimAtomicFile *file)
{
  g_clear_pointer (&file->syncer, g_thread_join);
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

static gpointer
sync_behind (gpointer data)
{
  AnimAtomicFile *file = data;

  if (fdatasync (file->fd) != 0)
    file->sync_error = errno;
  file->is_syncing = FALSE;
  return NULL;
}

static void
start_syncing (AnimAtomicFile *file)
{
  g_clear_pointer (&file->syncer, g_thread_join);
  file->unsynced = 0;
  file->is_syncing = TRUE;
  file->syncer = g_thread_try_new ("sync", sync_behind, file, NULL);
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
  file->unsynced += size;
  if (file->durability != ANIM_REPEATABLE && file->unsynced >= SYNCED_BEHIND_BYTES && !file->is_syncing)
    start_syncing (file);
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

gboolean
anim_atomic_file_risks_backup (AnimAtomicFile *file)
{
  g_autofree char *backup = anim_path_dup_backup (file->target);

  return file->durability == ANIM_BACKED_UP && file->replaces && !anim_stamp_exists (file->known)
         && anim_stamp_exists (anim_stamp_of_path (backup));
}

void
anim_atomic_file_spare_backup (AnimAtomicFile *file)
{
  file->replaces_damaged = TRUE;
}

const char *
anim_atomic_file_get_temporary_path (AnimAtomicFile *file)
{
  return file->temporary;
}

AnimStamp
anim_atomic_file_get_stamp (AnimAtomicFile *file)
{
  return file->written;
}

gint64
anim_atomic_file_seek (AnimAtomicFile *file, gint64 offset, int whence)
{
  return lseek (file->fd, offset, whence);
}

static gboolean
give_name (AnimAtomicFile *file)
{
  if (file->temporary)
    return TRUE;

  g_autofree char *nameless = path_of_fd (file->fd);
  g_autofree char *name = new_temporary_name (file);

  if (linkat (AT_FDCWD, nameless, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0)
    file->temporary = g_steal_pointer (&name);
  return file->temporary != NULL;
}

gboolean
anim_atomic_file_close (AnimAtomicFile *file, GError **error)
{
  g_clear_pointer (&file->syncer, g_thread_join);
  if (file->sync_error != 0)
    return anim_fail_errno (error, file->path, file->sync_error);
  if (file->fd >= 0
      && ((file->durability != ANIM_REPEATABLE && fsync (file->fd) != 0) || !give_name (file)
          || close (g_steal_fd (&file->fd)) != 0))
    return anim_fail_errno (error, file->path, errno);
  return TRUE;
}

/* It keeps the time of the file, by which a journal knows it. */
static gboolean
copy_file (const char *from_path, const char *to_path)
{
  struct stat status;
  int from = open (from_path, O_RDONLY | O_CLOEXEC);
  int to = from >= 0 && fstat (from, &status) == 0
               ? open (to_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600)
               : -1;
  gboolean copied = to >= 0 && anim_disk_copy (from, to, NULL);

  if (copied)
    {
      copy_permissions (from_path, &status, to);
      futimens (to, (struct timespec[]){ status.st_atim, status.st_mtim });
      copied = fsync (to) == 0;
    }

  int cause = errno;

  if (to >= 0)
    close (to);
  if (from >= 0)
    close (from);
  errno = cause;
  return copied;
}

static gpointer
close_held (gpointer fd)
{
  close (GPOINTER_TO_INT (fd));
  return NULL;
}

/* A large file that loses its last name takes long to free. That falls to whoever closes it last. */
static gboolean
rename_over_large (const char *from, const char *to)
{
  int held = anim_stamp_of_path (to).size > LARGE_BYTES ? open (to, O_PATH | O_NOFOLLOW | O_CLOEXEC) : -1;
  gboolean renamed = rename (from, to) == 0;
  int cause = errno;
  g_autoptr (GThread) closer =
      held >= 0 ? g_thread_try_new ("free", close_held, GINT_TO_POINTER (held), NULL) : NULL;

  if (held >= 0 && !closer)
    close (held);
  errno = cause;
  return renamed;
}

/* The old file gets a second name, so that at no moment is its own missing. FAT and some servers need a copy.
 */
static gboolean
back_up (const AnimAtomicFile *file, GError **error)
{
  if (file->durability != ANIM_BACKED_UP || anim_stamp_of_path (file->target).size == 0)
    return TRUE;

  g_autofree char *backup = dup_with_suffix (file->target, file->replaces_damaged ? ".damaged~" : "~");
  g_autofree char *second = new_temporary_name (file);
  gboolean kept = (link (file->target, second) == 0 || copy_file (file->target, second))
                  && rename_over_large (second, backup);
  int cause = errno;

  unlink (second); /* renaming leaves both names if they were one file already */
  if (kept)
    return TRUE;

  g_autofree char *name = g_filename_display_basename (backup);

  anim_fail (error, ANIM_ERROR_IO, _ ("The previous version cannot be kept as “%s”: %s"), name,
             g_strerror (cause));
  anim_error_name_file (error, file->path);
  return FALSE;
}

gboolean
anim_atomic_file_commit (AnimAtomicFile *file, GError **error)
{
  if (!anim_atomic_file_close (file, error) || !check_known (file, error) || !back_up (file, error))
    return FALSE;

  AnimStamp written = anim_stamp_of_path (file->temporary);

  if (rename (file->temporary, file->target) != 0)
    return anim_fail_errno (error, file->path, errno);
  g_clear_pointer (&file->temporary, g_free);
  file->written = written;
  return file->durability == ANIM_REPEATABLE || anim_disk_sync_folder (file->folder)
         || anim_fail_errno (error, file->path, errno);
}
