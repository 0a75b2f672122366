/* Tells ThreadSanitizer of the order that GLib puts threads in. GLib is not instrumented, and its locks are
 * futexes, so every access that they guard would otherwise be reported. This is preloaded; in a program without
 * the sanitizer it only passes calls on. */
#include <dlfcn.h>
#include <glib.h>
#include <sched.h>

/* The sanitizer's, or NULL. */
void tsan_acquire (void *object) __asm__("__tsan_acquire") __attribute__ ((weak));
void tsan_release (void *object) __asm__("__tsan_release") __attribute__ ((weak));
void tsan_begin_ignoring (const char *file, int line) __asm__("AnnotateIgnoreWritesBegin")
    __attribute__ ((weak));
void tsan_end_ignoring (const char *file, int line) __asm__("AnnotateIgnoreWritesEnd") __attribute__ ((weak));

/* GLib's own function. */
#define REAL(name)                                                                                             \
  ({                                                                                                           \
    static __typeof__ (&(name)) found;                                                                         \
    found ? found : (found = dlsym (RTLD_NEXT, #name));                                                        \
  })

static void
acquire (const volatile void *object)
{
  if (tsan_acquire && object)
    tsan_acquire ((void *) object);
}

static void
release (const volatile void *object)
{
  if (tsan_release && object)
    tsan_release ((void *) object);
}

/* For GLib's own memory, such as a queue's link, which the other thread frees before it can be told that it
 * comes later. */
static void
ignore_writes (gboolean ignore)
{
  if (tsan_begin_ignoring)
    (ignore ? tsan_begin_ignoring : tsan_end_ignoring) (__FILE__, __LINE__);
}

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  acquire (mutex);
}

gboolean
g_mutex_trylock (GMutex *mutex)
{
  gboolean locked = REAL (g_mutex_trylock) (mutex);

  acquire (locked ? mutex : NULL);
  return locked;
}

void
g_mutex_unlock (GMutex *mutex)
{
  release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

/* These are pthread's underneath, which the sanitizer knows. But the first thread to take one allocates it
 * unseen; and each ends with a jump, which would seem to come from a library that the sanitizer is told to
 * ignore. */
#define PASS_ON(name, Lock)                                                                                    \
  void (name) (__typeof__ (Lock) *lock)                                                                        \
  {                                                                                                            \
    ignore_writes (TRUE);                                                                                      \
    REAL (name) (lock);                                                                                        \
    ignore_writes (FALSE);                                                                                     \
  }

PASS_ON (g_rec_mutex_lock, GRecMutex)
PASS_ON (g_rec_mutex_unlock, GRecMutex)
PASS_ON (g_rw_lock_reader_lock, GRWLock)
PASS_ON (g_rw_lock_reader_unlock, GRWLock)
PASS_ON (g_rw_lock_writer_lock, GRWLock)
PASS_ON (g_rw_lock_writer_unlock, GRWLock)

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  acquire (mutex);
}

gboolean
g_cond_wait_until (GCond *cond, GMutex *mutex, gint64 end_time)
{
  release (mutex);

  gboolean signalled = REAL (g_cond_wait_until) (cond, mutex, end_time);

  acquire (mutex);
  return signalled;
}

typedef struct
{
  GOnce *once;
  GThreadFunc func;
  gpointer arg;
} OnceCall;

/* The inline part of g_once reads the status, which the sanitizer sees. */
static gpointer
call_once (gpointer data)
{
  const OnceCall *call = data;
  gpointer result = call->func (call->arg);

  release (&call->once->status);
  return result;
}

gpointer
g_once_impl (GOnce *once, GThreadFunc func, gpointer arg)
{
  gpointer result = REAL (g_once_impl) (once, call_once, &(OnceCall){ once, func, arg });

  acquire (&once->status);
  return result;
}

#undef g_once_init_enter
#undef g_once_init_leave

gboolean
g_once_init_enter (volatile void *location)
{
  gboolean first = REAL (g_once_init_enter) (location);

  acquire (location);
  return first;
}

void
g_once_init_leave (volatile void *location, gsize result)
{
  release (location);
  REAL (g_once_init_leave) (location, result);
}

void
g_async_queue_push (GAsyncQueue *queue, gpointer data)
{
  release (queue);
  ignore_writes (TRUE);
  REAL (g_async_queue_push) (queue, data);
  ignore_writes (FALSE);
}

gpointer
g_async_queue_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_pop) (queue);

  acquire (queue);
  return data;
}

gpointer
g_async_queue_try_pop (GAsyncQueue *queue)
{
  gpointer data = REAL (g_async_queue_try_pop) (queue);

  acquire (data ? queue : NULL);
  return data;
}

gpointer
g_async_queue_timeout_pop (GAsyncQueue *queue, guint64 timeout)
{
  gpointer data = REAL (g_async_queue_timeout_pop) (queue, timeout);

  acquire (data ? queue : NULL);
  return data;
}

/* A pool's user data, which is never freed. */
typedef struct
{
  GFunc func;
  gpointer user_data;
  char pushed, done; /* only their addresses are used */
} PoolCall;

static void
call_in_pool (gpointer data, gpointer user_data)
{
  const PoolCall *call = user_data;

  acquire (&call->pushed);
  call->func (data, call->user_data);
  release (&call->done);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads, gboolean exclusive, GError **error)
{
  PoolCall *call = g_new (PoolCall, 1);

  *call = (PoolCall){ func, user_data };
  return REAL (g_thread_pool_new) (call_in_pool, call, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  release (&((PoolCall *) pool->user_data)->pushed);
  ignore_writes (TRUE);

  gboolean pushed = REAL (g_thread_pool_push) (pool, data, error);

  ignore_writes (FALSE);
  return pushed;
}

void
g_thread_pool_free (GThreadPool *pool, gboolean immediate, gboolean wait_)
{
  const PoolCall *call = pool->user_data;

  REAL (g_thread_pool_free) (pool, immediate, wait_);
  acquire (wait_ ? &call->done : NULL);
}

/* Whoever drops the last reference comes after all who dropped the others. To tell the sanitizer so in the
 * order of the count itself, one thread at a time drops a reference to any one object. */
typedef struct Turn
{
  gconstpointer object;
  struct Turn *next;
} Turn;

static GMutex turns_lock;
static Turn *turns;

static Turn **
find_turn (gconstpointer object)
{
  Turn **place = &turns;

  while (*place && (*place)->object != object)
    place = &(*place)->next;
  return place;
}

static void
begin_turn (Turn *turn)
{
  for (gboolean mine = FALSE; !mine;)
    {
      REAL (g_mutex_lock) (&turns_lock);

      Turn **place = find_turn (turn->object);

      mine = *place == NULL;
      if (mine)
        *place = turn;
      REAL (g_mutex_unlock) (&turns_lock);
      if (!mine)
        sched_yield ();
    }
  acquire (turn->object);
  release (turn->object);
}

static void
end_turn (Turn *turn)
{
  REAL (g_mutex_lock) (&turns_lock);
  *find_turn (turn->object) = turn->next;
  REAL (g_mutex_unlock) (&turns_lock);
}

#define IN_TURN(object)                                                                                        \
  Turn turn __attribute__ ((cleanup (end_turn))) = { (object) };                                               \
  begin_turn (&turn)

gboolean
g_atomic_ref_count_dec (gatomicrefcount *arc)
{
  IN_TURN (arc);
  return REAL (g_atomic_ref_count_dec) (arc);
}

gboolean
g_atomic_ref_count_compare (gatomicrefcount *arc, gint val)
{
  gboolean equal = REAL (g_atomic_ref_count_compare) (arc, val);

  acquire (arc);
  return equal;
}

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  IN_TURN (mem_block);
  REAL (g_atomic_rc_box_release_full) (mem_block, clear_func);
}

void
g_atomic_rc_box_release (gpointer mem_block)
{
  g_atomic_rc_box_release_full (mem_block, NULL);
}

void
g_array_unref (GArray *array)
{
  IN_TURN (array);
  REAL (g_array_unref) (array);
}

void
g_ptr_array_unref (GPtrArray *array)
{
  IN_TURN (array);
  REAL (g_ptr_array_unref) (array);
}

void
g_bytes_unref (GBytes *bytes)
{
  IN_TURN (bytes);
  REAL (g_bytes_unref) (bytes);
}

void
g_hash_table_unref (GHashTable *hash_table)
{
  IN_TURN (hash_table);
  REAL (g_hash_table_unref) (hash_table);
}
