/* bench-playback FILE: plays a shot once in the real window, straight after opening it. A frame is dropped
 * unless it is painted, or looks the same as the one that was painted last. */
#include "editor/editor-play.h"
#include "figures.h"
#include "window.h"

typedef struct
{
  PbWindow *window;
  GArray *frames; /* int: the one that was asked for at each tick of the player */
  GHashTable *painted;
} Watch;

static void
note_frame (PbEditor *editor, guint changes, Watch *watch)
{
  guint tick = (guint) pb_editor_get_tick (editor);

  if (tick == 0)
    return;
  g_array_set_size (watch->frames, tick + 1);
  g_array_index (watch->frames, int, tick) = pb_editor_get_cursor (editor).frame;
}

static void
note_painting (GdkFrameClock *clock, Watch *watch)
{
  guint64 tick = watch->window->canvas->tick;

  if (tick > 0 && tick < watch->frames->len)
    g_hash_table_add (watch->painted, GINT_TO_POINTER (g_array_index (watch->frames, int, tick)));
}

/* The first is on the screen before playing starts. */
static int
count_dropped (AnimDoc *doc, GHashTable *painted)
{
  guint64 shown = 0;
  int count = 0;

  for (int frame = anim_doc_get_first_frame (doc); frame <= anim_doc_get_last_frame (doc); frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);

      if (frame == anim_doc_get_first_frame (doc) || g_hash_table_contains (painted, GINT_TO_POINTER (frame)))
        shown = plan->key;
      count += plan->key != shown;
    }
  return count;
}

int
main (int argc, char **argv)
{
  PbWindow *window = bench_window_new ();
  g_autoptr (GArray) frames = g_array_new (FALSE, TRUE, sizeof (int));
  g_autoptr (GHashTable) painted = g_hash_table_new (NULL, NULL);
  Watch watch = { window, frames, painted };

  g_settings_set_boolean (pb_editor_get_settings (window->editor), "loop", FALSE);
  bench_window_open (window, argv[argc - 1]);
  g_signal_connect (window->editor, "changed", G_CALLBACK (note_frame), &watch);
  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint", G_CALLBACK (note_painting),
                    &watch);

  AnimDoc *doc = pb_editor_get_doc (window->editor);
  int n_frames = anim_doc_get_last_frame (doc) - anim_doc_get_first_frame (doc) + 1;
  double start = bench_now ();

  pb_editor_go_to_frame (window->editor, anim_doc_get_first_frame (doc));
  pb_editor_set_playing (window->editor, TRUE);
  while (pb_editor_is_playing (window->editor))
    g_main_context_iteration (NULL, TRUE);
  bench_report (n_frames * 1000 / (bench_now () - start), "rate");
  bench_report (pb_editor_get_wanted_rate (window->editor), "wanted rate");
  bench_report (n_frames, "frames");
  bench_report (count_dropped (doc, painted), "dropped");
  return EXIT_SUCCESS;
}
