/* Plays a shot once in the real window, straight after opening it, and counts the pictures that reach the
 * screen. */
#include "application.h"
#include "base/identity.h"
#include "canvas/canvas-private.h"
#include "window/window-private.h"

#include <stdio.h>

static int pictures_shown;

static void
count_picture (GdkFrameClock *clock, PbCanvas *canvas)
{
  static guint64 last;
  guint64 key = 0;

  for (guint i = 0; i < canvas->textures->len; i++)
    key = anim_key_mix (key, g_array_index (canvas->textures, PbTexture, i).key);
  pictures_shown += key != last;
  last = key;
}

static int
count_pictures (AnimDoc *doc)
{
  guint64 last = 0;
  int count = 0;

  for (int frame = anim_doc_get_first_frame (doc); frame <= anim_doc_get_last_frame (doc); frame++)
    {
      g_autoptr (AnimPlan) plan = anim_plan_new (doc, frame, NULL);

      count += plan->key != last;
      last = plan->key;
    }
  return count;
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (PbApplication) application = pb_application_new ();
  gboolean drained = FALSE;

  g_application_register (G_APPLICATION (application), NULL, NULL);
  g_application_activate (G_APPLICATION (application));

  PbWindow *window = gtk_application_get_windows (GTK_APPLICATION (application))->data;

  g_settings_set_boolean (pb_editor_get_settings (window->editor), "loop", FALSE);
  g_signal_connect (gtk_widget_get_frame_clock (GTK_WIDGET (window)), "after-paint", G_CALLBACK (count_picture),
                    window->canvas);
  pb_window_open (window, argv[argc - 1]);
  while (!pb_editor_get_source (window->editor) || window->canvas->textures->len == 0
         || g_main_context_pending (NULL))
    g_main_context_iteration (NULL, TRUE);

  AnimDoc *doc = pb_editor_get_doc (window->editor);
  gint64 start = g_get_monotonic_time ();

  pictures_shown = 1;
  pb_editor_set_playing (window->editor, TRUE);
  while (pb_editor_is_playing (window->editor))
    g_main_context_iteration (NULL, TRUE);

  double seconds = (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;

  g_timeout_add_once (200, set_flag, &drained);
  while (!drained)
    g_main_context_iteration (NULL, TRUE);
  printf ("%d of %d pictures shown, in %.3f times the shot's length\n",
          MIN (pictures_shown, count_pictures (doc)), count_pictures (doc),
          seconds / (anim_time_to_seconds (doc->end) - anim_time_to_seconds (doc->start)));
  return EXIT_SUCCESS;
}
