/* The worker pool. */
#pragma once

#include <glib.h>

#define ANIM_MAX_THREADS 256

/* worker is below the thread count, and no two calls with the same worker overlap: use it to index scratch
 * memory. */
typedef gboolean (*AnimParallelFunc) (int index, int worker, gpointer data, GError **error);

/* The number of threads to use when asked for `wanted`, where 0 means one per core. */
int anim_parallel_threads (int wanted);

/* Calls func for each index below count, handed out in order, and stops at the first failure. The calling
 * thread does its share, so urgent work never queues behind a long job. */
gboolean anim_parallel_for (int count, int threads, AnimParallelFunc func, gpointer data, GError **error);
