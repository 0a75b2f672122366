/* Finds the journals that no running program holds. The system drops a lock however its program ends. */
#include "io/journal/journal-private.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Gives a locked descriptor, or -1. A program that compacts lets go of the old file only after giving its name
 * to the new one, so the name must still be this file's. */
static int
claim (const char *path)
{
  int fd = open (path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
  struct stat held;
  struct stat named;

  if (fd >= 0
      && ((flock (fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || fstat (fd, &held) != 0
          || stat (path, &named) != 0 || held.st_ino != named.st_ino || !S_ISREG (held.st_mode)))
    close (g_steal_fd (&fd));
  return fd;
}

/* One that cannot be read is listed too, so that trying it says why. */
static AnimLeftover *
leftover_new (const char *path, int lock)
{
  AnimLeftover *leftover = g_new (AnimLeftover, 1);

  *leftover = (AnimLeftover){ .path = g_strdup (path),
                              .time = anim_stamp_of_fd (lock).modified / 1000000000,
                              .lock = lock };
  journal_read_heading (leftover);
  return leftover;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  gint64 first = (*(AnimLeftover *const *) a)->time;
  gint64 second = (*(AnimLeftover *const *) b)->time;

  return (first < second) - (first > second);
}

static void
free_unless_taken (gpointer leftover)
{
  if (leftover)
    anim_leftover_free (leftover);
}

GPtrArray *
anim_leftovers_claim (void)
{
  GPtrArray *leftovers = g_ptr_array_new_with_free_func (free_unless_taken);
  g_autofree char *folder = journal_dup_folder ();
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name = NULL; listing && (name = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      gboolean is_journal = g_str_has_suffix (name, JOURNAL_SUFFIX);
      int lock = is_journal || g_str_has_suffix (name, JOURNAL_UNFINISHED_SUFFIX) ? claim (path) : -1;

      if (lock >= 0 && is_journal)
        g_ptr_array_add (leftovers, leftover_new (path, lock));
      else if (lock >= 0)
        { /* an empty one may be so new that it is not locked yet */
          if (anim_stamp_of_fd (lock).size > 0)
            unlink (path);
          close (lock);
        }
    }
  g_ptr_array_sort (leftovers, compare_times);
  return leftovers;
}

void
anim_leftover_free (AnimLeftover *leftover)
{
  if (leftover->lock >= 0)
    close (leftover->lock);
  g_free (leftover->path);
  g_free (leftover->source);
  g_free (leftover);
}

void
anim_leftover_discard (AnimLeftover *leftover)
{
  g_autofree char *folder = g_path_get_dirname (leftover->path);

  if (unlink (leftover->path) == 0)
    anim_disk_sync_folder (folder);
  anim_leftover_free (leftover);
}
