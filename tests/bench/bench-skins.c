/* bench-skins FILE: in the real window, how long the step to the next drawing takes to reach the canvas with
 * one onion skin on each side, and with ten. Each layer with enough drawings is tried, in a shot that has just
 * been opened, so no step finds its picture in a cache. */
#include "figures.h"
#include "window.h"

#include <time.h>

#define MOST_SKINS 10
#define MOST_STEPS 30

/* About as long as a held key leaves between two steps. */
#define PAUSE_MILLISECONDS 40

static void
step (PbWindow *window)
{
  guint64 before = bench_window_get_picture_key (window);

  pb_editor_run (window->editor, "next-drawing", NULL);
  while (bench_window_get_picture_key (window) == before)
    g_main_context_iteration (NULL, TRUE);
}

static double
time_of_other_threads (void)
{
  return (double) clock () * 1000 / CLOCKS_PER_SEC - bench_thread_time ();
}

/* Medians, from where there are ten drawings behind until there are fewer than ten ahead. */
static void
report_steps (PbWindow *window, const char *path, AnimId layer, int n_steps, int n_skins)
{
  GSettings *settings = pb_editor_get_settings (window->editor);
  double times[MOST_STEPS];
  double rendering[MOST_STEPS];

  g_settings_set_double (settings, "onion-before", n_skins);
  g_settings_set_double (settings, "onion-after", n_skins);
  bench_window_open (window, path);
  bench_window_wait_for_jobs (window);
  pb_editor_go_to_layer (window->editor, layer);
  pb_editor_go_to_frame (window->editor, 0);
  for (int i = 0; i < MOST_SKINS; i++)
    pb_editor_run (window->editor, "next-drawing", NULL);
  bench_window_rest (1000);
  for (int i = 0; i < n_steps; i++)
    {
      double start = bench_now ();
      double used = time_of_other_threads ();

      step (window);
      times[i] = bench_now () - start;
      bench_window_rest (PAUSE_MILLISECONDS);
      rendering[i] = time_of_other_threads () - used;
    }
  bench_report (bench_median (times, n_steps), "wait %u %d", layer, n_skins);
  bench_report (bench_median (rendering, n_steps), "rendering %u %d", layer, n_skins);
}

int
main (int argc, char **argv)
{
  const char *path = argv[argc - 1];
  PbWindow *window = bench_window_new ();

  g_settings_set_boolean (pb_editor_get_settings (window->editor), "onion-skins", TRUE);
  bench_window_open (window, path);

  g_autoptr (AnimDoc) doc = anim_doc_ref (pb_editor_get_doc (window->editor));
  g_autoptr (GPtrArray) layers = anim_layer_list_tree (doc->root);

  for (guint i = 0; i < layers->len; i++)
    {
      AnimLayer *layer = layers->pdata[i];
      int n_steps =
          layer->sheet ? MIN (anim_sheet_count_keys (layer->sheet) - 2 * MOST_SKINS - 1, MOST_STEPS) : 0;

      if (n_steps < 1 || layer->kind->is_mask || !anim_layer_get_setting (layer, ANIM_PARAM_VISIBLE))
        continue;
      report_steps (window, path, layer->id, n_steps, 1);
      report_steps (window, path, layer->id, n_steps, MOST_SKINS);
    }
  return EXIT_SUCCESS;
}
