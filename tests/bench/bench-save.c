/* bench-save FILE.pegbar: in the real window, saving over the file after one stroke, beside copying it. It also
 * finds the longest that the main loop is kept waiting meanwhile. */
#include "base/disk.h"
#include "editor/editor-file.h"
#include "editor/editor-paint.h"
#include "figures.h"
#include "support.h"
#include "window.h"

#include <fcntl.h>
#include <unistd.h>

#define N_RUNS 5

static double last_turn, longest_wait;

static gboolean
note_turn (gpointer unused)
{
  longest_wait = MAX (longest_wait, bench_now () - last_turn);
  last_turn = bench_now ();
  return G_SOURCE_CONTINUE;
}

static double
time_save (PbWindow *window, int run)
{
  PbEditor *editor = window->editor;

  pb_editor_pen_down (editor, &INK (12), (AnimPenSample){ 100, 100 + 20 * run, 1 });
  pb_editor_pen_move (editor, SAMPLES ({ 900, 500, 1 }, { 1700, 900, 1 }));
  pb_editor_pen_up (editor);
  g_assert_true (pb_editor_is_modified (editor));
  bench_window_rest (500); /* to reach for the keys */

  double start = last_turn = bench_now ();
  guint watch = g_timeout_add (1, note_turn, NULL);

  g_action_group_activate_action (G_ACTION_GROUP (window), "save", NULL);
  bench_window_wait_for_jobs (window);
  note_turn (NULL);
  g_source_remove (watch);
  g_assert_false (pb_editor_is_modified (editor));
  return bench_now () - start;
}

/* As cp does it, and then onto the disk, as a save must. */
static void
time_copy (const char *path, double *out_cached, double *out_synced)
{
  g_autofree char *copy = g_strconcat (path, ".copy", NULL);
  double start = bench_now ();
  int from = open (path, O_RDONLY | O_CLOEXEC);
  int to = open (copy, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

  g_assert_true (anim_disk_copy (from, to, NULL));
  *out_cached = bench_now () - start;
  g_assert_true (fsync (to) == 0);
  *out_synced = bench_now () - start;
  close (from);
  close (to);
  unlink (copy);
}

static void
settle (void)
{
  bench_window_rest (500);
  sync ();
}

int
main (int argc, char **argv)
{
  const char *path = argv[argc - 1];
  PbWindow *window = bench_window_new ();
  double saves[N_RUNS];
  double cached[N_RUNS];
  double synced[N_RUNS];

  bench_window_open (window, path);
  bench_window_wait_for_jobs (window);
  pb_editor_run (window->editor, "new-layer", NULL);
  for (int run = 0; run < N_RUNS; run++)
    {
      settle ();
      saves[run] = time_save (window, run);
      settle ();
      time_copy (path, &cached[run], &synced[run]);
    }
  bench_report (bench_median (saves, N_RUNS), "save");
  bench_report (bench_median (cached, N_RUNS), "copy");
  bench_report (bench_median (synced, N_RUNS), "synced copy");
  bench_report (longest_wait, "longest wait");
  return EXIT_SUCCESS;
}
