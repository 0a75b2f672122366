#include "media/travel.h"

#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

#define JUMP_SECONDS 2
#define STRONGEST_TREND 3

typedef struct
{
  void (*func) (gpointer data);
  gpointer data;
} Task;

static struct
{
  GMutex lock;
  GCond idle;
  GThreadPool *pool;
  int n_running;
  gboolean exiting;
} tasks;

gboolean
anim_travel_has_jumped (const AnimTravel *travel)
{
  return fabs (travel->last_move) > JUMP_SECONDS;
}

void
anim_travel_move (AnimTravel *travel, double to)
{
  if (fabs (to - travel->place) < 1e-6)
    {
      travel->place = to;
      return;
    }
  travel->last_move = to - travel->place;
  travel->place = to;
  travel->trend = CLAMP (travel->trend + (travel->last_move > 0 ? 1 : -1), -STRONGEST_TREND, STRONGEST_TREND);
  if (anim_travel_has_jumped (travel))
    travel->trend = 0;
}

/* Codecs tidy up at exit, and must not be running then. */
static void
finish_tasks (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&tasks.lock);

  tasks.exiting = TRUE;
  while (tasks.n_running > 0)
    g_cond_wait (&tasks.idle, &tasks.lock);
}

static void
run (gpointer data, gpointer unused)
{
  g_autofree Task *task = data;

  task->func (task->data);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&tasks.lock);

  if (--tasks.n_running == 0)
    g_cond_signal (&tasks.idle);
}

void
anim_travel_start_task (void (*func) (gpointer data), gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&tasks.lock);

  if (!tasks.pool)
    {
      tasks.pool = g_thread_pool_new (run, NULL, anim_parallel_threads (0), FALSE, NULL);
      atexit (finish_tasks);
    }
  tasks.n_running++;
  g_thread_pool_push (tasks.pool, g_memdup2 (&(Task){ func, data }, sizeof (Task)), NULL);
}

gboolean
anim_travel_is_over (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&tasks.lock);

  return tasks.exiting;
}
