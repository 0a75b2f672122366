/* bench-safety BUDGET FILE: in the real window, how soon a stroke is safe in that shot beside a new one, and
 * the peak memory of drawing on it, playing it and saving it beside the budget in MiB. */
#include "application.h"
#include "editor/editor-journal.h"
#include "support.h"
#include "window/window-private.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>

#define N_STROKES 200

typedef struct
{
  double milliseconds[N_STROKES]; /* in order of size */
} Lags;

static gboolean
wake (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static Lags
draw (PbEditor *editor)
{
  AnimJournal *journal = pb_editor_get_journal (editor);
  Lags lags;

  pb_editor_run (editor, "new-layer", NULL);
  for (int i = 0; i < N_STROKES; i++)
    {
      pb_editor_go_to_frame (editor, i * 4);
      pb_editor_pen_down (editor, &INK (12), (AnimPenSample){ 100, 100 + i, 1 });
      pb_editor_pen_move (editor, SAMPLES ({ 900, 500, 1 }, { 1700, 900 - i, 1 }));
      pb_editor_pen_up (editor);
      pb_editor_settle (editor);

      gint64 start = g_get_monotonic_time ();

      anim_journal_wait (journal, FALSE);
      lags.milliseconds[i] = (double) (g_get_monotonic_time () - start) / 1000;
      while (g_main_context_iteration (NULL, FALSE))
        continue;
    }
  qsort (lags.milliseconds, N_STROKES, sizeof (double), compare);
  return lags;
}

int
main (int argc, char **argv)
{
  g_autoptr (PbApplication) application = pb_application_new ();
  g_autofree char *copy = g_build_filename (g_get_home_dir (), "copy.pegbar", NULL);
  int budget = (int) g_ascii_strtoll (argv[1], NULL, 10);
  struct rusage usage;

  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_application_activate (G_APPLICATION (application));
  g_timeout_add (20, wake, NULL);

  PbWindow *window = gtk_application_get_windows (GTK_APPLICATION (application))->data;
  PbEditor *editor = window->editor;

  g_settings_set_int (pb_editor_get_settings (editor), "memory-budget", budget);
  g_settings_set_boolean (pb_editor_get_settings (editor), "auto-key", TRUE);
  g_settings_set_boolean (pb_editor_get_settings (editor), "loop", FALSE);

  Lags small = draw (editor);

  pb_window_open (window, argv[2]);
  while (!pb_editor_get_source (editor))
    g_main_context_iteration (NULL, TRUE);

  Lags large = draw (editor);

  pb_editor_go_to_frame (editor, 0);
  pb_editor_set_playing (editor, TRUE);
  while (pb_editor_is_playing (editor))
    g_main_context_iteration (NULL, TRUE);
  anim_journal_wait (pb_editor_get_journal (editor), TRUE);
  g_assert_true (anim_format_native.write (pb_editor_get_shot (editor), (AnimCursor){ 0 }, copy, NULL, NULL));
  getrusage (RUSAGE_SELF, &usage);
  printf ("a stroke is safe after %.1fx the time of a new shot (%.1f ms against %.1f), and at worst %.0f ms\n",
          large.milliseconds[N_STROKES / 2] / small.milliseconds[N_STROKES / 2],
          large.milliseconds[N_STROKES / 2], small.milliseconds[N_STROKES / 2],
          large.milliseconds[N_STROKES - 1]);
  printf ("peak memory is %.2f of a budget of %d MiB, with %d MiB on disk\n",
          (double) usage.ru_maxrss / 1024 / budget, budget, (int) (anim_parcels_get_stats ().on_disk >> 20));
  anim_journal_put (pb_editor_get_journal (editor), &(AnimJournalState){ 0 });
  anim_journal_wait (pb_editor_get_journal (editor), TRUE);
  return g_unlink (copy) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
