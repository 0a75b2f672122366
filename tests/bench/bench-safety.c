/* bench-safety BUDGET FILE: in the real window, how soon a stroke is safe in that shot beside a new one, and
 * the peak memory of drawing on it, playing it and saving it beside the budget in MiB. */
#include "editor/editor-journal.h"
#include "editor/editor-paint.h"
#include "figures.h"
#include "support.h"
#include "window.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

#define N_STROKES 200

static void
draw (PbEditor *editor, const char *name)
{
  AnimJournal *journal = pb_editor_get_journal (editor);
  double lags[N_STROKES];

  pb_editor_run (editor, "new-layer", NULL);
  for (int i = 0; i < N_STROKES; i++)
    {
      pb_editor_go_to_frame (editor, i * 4);
      pb_editor_pen_down (editor, &INK (12), (AnimPenSample){ 100, 100 + i, 1 });
      pb_editor_pen_move (editor, SAMPLES ({ 900, 500, 1 }, { 1700, 900 - i, 1 }));
      pb_editor_pen_up (editor);
      pb_editor_settle (editor);

      double start = bench_now ();

      anim_journal_wait (journal, FALSE);
      lags[i] = bench_now () - start;
      while (g_main_context_iteration (NULL, FALSE))
        continue;
    }
  bench_report (bench_median (lags, N_STROKES), "%s", name);
  bench_report (bench_rank (lags, N_STROKES, 1), "slowest %s", name);
}

int
main (int argc, char **argv)
{
  PbWindow *window = bench_window_new ();
  PbEditor *editor = window->editor;
  g_autofree char *copy = g_build_filename (g_get_home_dir (), "copy.pegbar", NULL);
  int budget = (int) g_ascii_strtoll (argv[1], NULL, 10);
  struct rusage usage;

  g_settings_set_int (pb_editor_get_settings (editor), "memory-budget", budget);
  g_settings_set_boolean (pb_editor_get_settings (editor), "auto-key", TRUE);
  g_settings_set_boolean (pb_editor_get_settings (editor), "loop", FALSE);
  draw (editor, "new");
  bench_window_open (window, argv[2]);
  draw (editor, "opened");
  pb_editor_go_to_frame (editor, 0);
  pb_editor_set_playing (editor, TRUE);
  while (pb_editor_is_playing (editor))
    g_main_context_iteration (NULL, TRUE);
  anim_journal_wait (pb_editor_get_journal (editor), TRUE);
  g_assert_true (anim_format_native.write (pb_editor_get_shot (editor), (AnimCursor){ 0 }, copy, NULL, NULL));
  getrusage (RUSAGE_SELF, &usage);
  bench_report ((double) usage.ru_maxrss / 1024, "peak");
  anim_journal_put (pb_editor_get_journal (editor), &(AnimJournalState){ 0 });
  anim_journal_wait (pb_editor_get_journal (editor), TRUE);
  return g_unlink (copy) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
