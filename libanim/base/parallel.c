#include "base/parallel.h"

typedef struct
{
  AnimParallelFunc func;
  gpointer data;
  int count;

  GMutex lock; /* guards the rest */
  GCond idle;
  int next, workers, running;
  GError *error;
} Batch;

static void
batch_clear (gpointer data)
{
  Batch *batch = data;

  g_mutex_clear (&batch->lock);
  g_cond_clear (&batch->idle);
}

static void
work (Batch *batch)
{
  g_mutex_lock (&batch->lock);
  int worker = batch->workers++;

  batch->running++;
  while (batch->next < batch->count)
    {
      g_autoptr (GError) error = NULL;
      int index = batch->next++;

      g_mutex_unlock (&batch->lock);
      gboolean done = batch->func (index, worker, batch->data, &error);
      g_mutex_lock (&batch->lock);

      if (!done && !batch->error)
        {
          batch->error = g_steal_pointer (&error);
          batch->next = batch->count;
        }
    }
  if (--batch->running == 0)
    g_cond_signal (&batch->idle);
  g_mutex_unlock (&batch->lock);
}

static void
help (gpointer batch, gpointer unused)
{
  work (batch);
  g_atomic_rc_box_release_full (batch, batch_clear);
}

static gpointer
pool_new (gpointer unused)
{
  return g_thread_pool_new (help, NULL, -1, FALSE, NULL);
}

int
anim_parallel_threads (int wanted)
{
  return MIN (wanted > 0 ? wanted : (int) g_get_num_processors (), ANIM_MAX_THREADS);
}

gboolean
anim_parallel_for (int count, int threads, AnimParallelFunc func, gpointer data, GError **error)
{
  static GOnce pool = G_ONCE_INIT;
  /* Counted, because a helper that starts late may outlive this call; it then finds nothing left to do. */
  Batch *batch = g_atomic_rc_box_new0 (Batch);

  batch->func = func;
  batch->data = data;
  batch->count = count;
  g_mutex_init (&batch->lock);
  g_cond_init (&batch->idle);
  for (int i = 1; i < MIN (count, threads); i++)
    g_thread_pool_push (g_once (&pool, pool_new, NULL), g_atomic_rc_box_acquire (batch), NULL);
  work (batch);

  g_mutex_lock (&batch->lock);
  while (batch->running > 0)
    g_cond_wait (&batch->idle, &batch->lock);
  GError *failure = g_steal_pointer (&batch->error);
  g_mutex_unlock (&batch->lock);

  g_atomic_rc_box_release_full (batch, batch_clear);
  if (failure)
    g_propagate_error (error, failure);
  return failure == NULL;
}
