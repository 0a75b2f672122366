/* Takes random steps in the real window, and prints counts of what came of them. A warning from any library
 * ends it, as does an object of Pegbar's that outlives its window.
 *
 * The steps come in sittings, each with a new window and the default settings, so --first can start at the
 * sitting that failed. A seed fixes the choices, but not how far playback and jobs have got at each. */
#include "application.h"
#include "random-use.h"

#include <locale.h>
#include <stdio.h>

#define STEPS_A_SITTING 500
#define STEPS_A_SPELL 50 /* in every other one, playback is started again and again */
#define STEPS_A_TURN 10  /* of the next action in the list */

static int seed = 1, first_step, n_steps = 20000;
static int n_while_playing, n_while_exporting;

static void
reset_settings (GSettings *settings)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (settings, "settings-schema", &schema, NULL);

  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);

  for (char **key = keys; *key; key++)
    g_settings_reset (settings, *key);
}

/* Painting costs more than all the rest, so most steps follow one another with no turn of the main loop. */
static void
breathe (void)
{
  if (one_in (3))
    wait_for_jobs (FALSE);
  if (one_in (12))
    wait_for_paint ();
}

static void
end_sitting (void)
{
  g_autoptr (GSettings) settings = g_object_ref (pb_editor_get_settings (get_window ()->editor));

  note ("close the windows");
  go_on_dragging (TRUE);
  close_windows (0);
  wait_for_survivors ();
  reset_settings (settings);
}

static gboolean
is_exporting (PbWindow *window)
{
  return window->export_dialog && pb_export_dialog_is_running (PB_EXPORT_DIALOG (window->export_dialog));
}

static gboolean
use (gpointer application)
{
  for (int step = first_step; step < first_step + n_steps; step++)
    {
      seed_chance ((guint32) seed, (guint32) step);
      begin_step (step);
      keep_shot_small (get_window ());
      if (step / STEPS_A_SPELL % 2 == 1 && one_in (3))
        start_playing (get_window ());
      n_while_playing += pb_editor_is_playing (get_window ()->editor);
      n_while_exporting += is_exporting (get_window ());
      if (step % STEPS_A_TURN == 0)
        take_turn_of_action (step / STEPS_A_TURN);
      else
        take_step ();
      go_on_dragging (FALSE);
      breathe ();
      close_windows (2);
      if ((step + 1) % STEPS_A_SITTING == 0 || step + 1 == first_step + n_steps)
        end_sitting ();
    }
  g_application_release (application);
  return G_SOURCE_REMOVE;
}

int
main (int argc, char **argv)
{
  gboolean verbose = FALSE;
  const GOptionEntry options[] = {
    { "seed", 0, 0, G_OPTION_ARG_INT, &seed, "Which run to make", "N" },
    { "steps", 0, 0, G_OPTION_ARG_INT, &n_steps, "How many steps to take", "N" },
    { "first", 0, 0, G_OPTION_ARG_INT, &first_step, "The step to start at", "N" },
    { "verbose", 0, 0, G_OPTION_ARG_NONE, &verbose, "Print every step" },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  finish_loading ();
  hook_objects ();
  setlocale (LC_ALL, "");
  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    g_error ("%s", error->message);
  start_trail ((guint32) seed, verbose);
  find_files ();

  g_autoptr (PbApplication) application = pb_application_new ();

  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  watch_new_objects ();
  expect_library_leaks ();
  g_application_hold (G_APPLICATION (application));
  g_idle_add_full (G_PRIORITY_HIGH, use, application, NULL);

  int status = g_application_run (G_APPLICATION (application), 1, argv);

  printf (
      "{ \"edits\": %d, \"strokes\": %d, \"loads\": %d, \"saves\": %d, \"exports\": %d, \"frames played\": %d, "
      "\"steps while playing\": %d, \"steps while exporting\": %d, \"actions not run\": %d }\n",
      changes_seen.edits, changes_seen.strokes, changes_seen.loads, changes_seen.saves, count_exports (),
      changes_seen.frames_played, n_while_playing, n_while_exporting, count_actions_not_run ());
  forget_actions ();
  forget_files ();
  return status;
}
