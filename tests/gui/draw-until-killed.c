/* The real program, drawing dots and now and then saving, for test_power_cut.py to kill.
 *
 *   draw-until-killed SEED [FILE]     the file is made if it is missing; without one, nothing is saved
 *
 * It accepts any offer to recover and prints "has N" for the dots that it then finds. After that it prints
 * "shown N TIME" for each that it draws, and "safe N TIME" as the journal acknowledges them. */
#include "application.h"
#include "editor/editor-journal.h"
#include "support-journal.h"
#include "window/window-private.h"

#include <stdio.h>

#define PER_ROW 16
#define PER_DRAWING (PER_ROW * PER_ROW)

typedef struct
{
  guint64 put; /* how many states the journal had been given */
  int dots;
} Pending;

static struct
{
  PbWindow *window; /* the newest, since work that may be older than its file gets one of its own */
  GRand *random;
  gboolean saves, expects_offer, has_begun, pen_is_down;
  int dots;
  GArray *pending;
} run;

static void
report (const char *word, int dots)
{
  printf ("%s %d %" G_GINT64_FORMAT "\n", word, dots, g_get_monotonic_time ());
  fflush (stdout);
}

static AnimPenSample
place_of (int dot)
{
  int row = dot % PER_DRAWING / PER_ROW;

  return (AnimPenSample){ 20 + dot % PER_ROW * 50, 20 + row * 50, 1 };
}

static gboolean
has_dot (AnimDoc *doc, int dot)
{
  AnimSheet *sheet = anim_doc_get_layer (doc, TEST_NOISY_LAYER)->sheet;
  int key = dot / PER_DRAWING;
  AnimDrawing *drawing = key < anim_sheet_count_keys (sheet)
                             ? anim_sheet_get_drawing (sheet, anim_sheet_get_key (sheet, key)->drawing)
                             : NULL;

  return drawing && test_surface_pixel (drawing->surface, (int) place_of (dot).x, (int) place_of (dot).y).a > 0;
}

static void
begin (PbWindow *window)
{
  AnimDoc *doc = pb_editor_get_doc (window->editor);
  AnimDamage *damage = pb_editor_get_damage (window->editor);

  g_assert_true (anim_doc_detach (doc, damage, 1, NULL, NULL));
  g_assert_cmpuint (anim_damage_count (damage), ==, 0);
  g_assert_cmpint (pb_editor_get_save_path (window->editor) != NULL, ==, run.saves);
  while (has_dot (doc, run.dots))
    run.dots++;
  for (int i = 1; i <= PER_DRAWING; i++)
    g_assert_false (has_dot (doc, run.dots + i));
  if (run.saves) /* the paper, which no edit touches */
    g_assert_cmpint (
        test_surface_pixel (
            anim_sheet_get_drawing_at (anim_layer_get_child (doc->root, 0)->sheet, ANIM_TIME_ZERO)->surface,
            1000, 100)
            .a,
        ==, ANIM_ONE);
  g_settings_set_boolean (pb_editor_get_settings (window->editor), "auto-key", TRUE);
  report ("has", run.dots);
  run.has_begun = TRUE;
}

static void
draw (PbWindow *window)
{
  PbEditor *editor = window->editor;
  AnimPenSample sample = place_of (run.dots);

  run.pen_is_down = !run.pen_is_down;
  if (run.pen_is_down)
    {
      pb_editor_go_to (editor, (AnimCursor){ run.dots / PER_DRAWING, TEST_NOISY_LAYER });
      pb_editor_pen_down (editor, &INK (12), sample);
      return;
    }
  sample.x += 10;
  pb_editor_pen_move (editor, &sample, 1);
  pb_editor_pen_up (editor);
  pb_editor_settle (editor);
  report ("shown", ++run.dots);
  g_array_append_vals (
      run.pending, &(Pending){ anim_journal_get_status (pb_editor_get_journal (editor), NULL).n_put, run.dots },
      1);
  if (run.saves && g_rand_int_range (run.random, 0, 6) == 0)
    pb_window_save (window);
}

/* A kill just after a save can leave a journal that does not know the file for its own, so the next save asks.
 */
static void
answer (const char *response)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (ADW_IS_MESSAGE_DIALOG (link->data) && adw_message_dialog_has_response (link->data, response))
      {
        adw_message_dialog_response (link->data, response);
        gtk_window_destroy (link->data);
        run.expects_offer = FALSE;
      }
}

static gboolean
step (gpointer unused)
{
  PbWindow *window = run.window;
  guint64 safe = anim_journal_get_status (pb_editor_get_journal (window->editor), NULL).safe;

  for (; run.pending->len > 0 && g_array_index (run.pending, Pending, 0).put <= safe;
       g_array_remove_index (run.pending, 0))
    report ("safe", g_array_index (run.pending, Pending, 0).dots);
  if (gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (window)))->next)
    return G_SOURCE_CONTINUE;
  if (run.has_begun)
    {
      answer ("replace");
      draw (window);
    }
  else if (!pb_window_is_opening (window) && run.expects_offer)
    answer ("recover");
  else if (!pb_window_is_opening (window))
    begin (window);
  return G_SOURCE_CONTINUE;
}

static void
follow_window (PbApplication *application, PbWindow *window)
{
  if (!run.window)
    g_timeout_add (4, step, NULL);
  else /* it would count as unsaved once this one had saved over its file */
    gtk_window_close (GTK_WINDOW (run.window));
  run.window = window;
}

int
main (int argc, char **argv)
{
  g_autoptr (PbApplication) application = pb_application_new ();
  g_autofree char *journal = test_find_journal ();
  run.random = g_rand_new_with_seed ((guint32) g_ascii_strtoll (argv[1], NULL, 10));
  run.saves = argc > 2;
  run.expects_offer = journal != NULL;
  run.pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  if (run.saves && !g_file_test (argv[2], G_FILE_TEST_EXISTS))
    {
      g_autoptr (AnimDoc) doc = test_noisy_doc (32);

      g_assert_true (anim_format_native.write (doc, (AnimCursor){ 0 }, argv[2], NULL, NULL));
    }
  g_signal_connect (application, "window-added", G_CALLBACK (follow_window), NULL);
  argv[1] = argv[0];
  return g_application_run (G_APPLICATION (application), argc - 1, argv + 1);
}
