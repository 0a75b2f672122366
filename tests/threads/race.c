/* Has two of the engine's workers write one number, under a lock or not, to show that ThreadSanitizer as it is
 * set up here tells the two apart. */
#include "base/parallel.h"

static GMutex lock;
static int total, n_done;

static gboolean
add (int index, int worker, gpointer locks, GError **error)
{
  g_autoptr (GMutexLocker) locker = locks ? g_mutex_locker_new (&lock) : NULL;

  total += index + 1;
  g_clear_pointer (&locker, g_mutex_locker_free);

  /* Each waits for the other, so that one thread cannot do both. A relaxed count orders nothing. */
  __atomic_add_fetch (&n_done, 1, __ATOMIC_RELAXED);
  while (__atomic_load_n (&n_done, __ATOMIC_RELAXED) < 2)
    g_thread_yield ();
  return TRUE;
}

int
main (int argc, char **argv)
{
  anim_parallel_for (2, 2, add, g_strcmp0 (argv[1], "locked") == 0 ? &lock : NULL, NULL);
  return total == 3 ? EXIT_SUCCESS : EXIT_FAILURE;
}
