#include "base/parallel.h"
#include "support.h"

#define COUNT 5000
#define THREADS 4

typedef struct
{
  int calls[COUNT];
  int busy[THREADS];
  int fail_at;
} Record;

static gboolean
record_call (int index, int worker, gpointer data, GError **error)
{
  Record *record = data;

  g_assert_cmpint (worker, <, THREADS);
  g_assert_cmpint (g_atomic_int_add (&record->busy[worker], 1), ==, 0);
  record->calls[index]++;
  g_atomic_int_add (&record->busy[worker], -1);
  return index < record->fail_at || anim_fail (error, ANIM_ERROR_IO, "at %d", index);
}

static void
test_each_index_once (void)
{
  Record record = { .fail_at = COUNT };

  g_assert_true (anim_parallel_for (COUNT, THREADS, record_call, &record, NULL));
  for (int i = 0; i < COUNT; i++)
    g_assert_cmpint (record.calls[i], ==, 1);
}

static void
test_failure_stops_it (void)
{
  Record record = { .fail_at = 10 };
  g_autoptr (GError) error = NULL;

  g_assert_false (anim_parallel_for (COUNT, THREADS, record_call, &record, &error));
  g_assert_error (error, ANIM_ERROR, ANIM_ERROR_IO);
  g_assert_cmpint (record.calls[10 + THREADS], ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/parallel/each-index-once", test_each_index_once);
  g_test_add_func ("/parallel/failure-stops-it", test_failure_stops_it);
  return g_test_run ();
}
