#include "window.h"

#include "application.h"
#include "base/identity.h"
#include "editor/editor-file.h"

PbWindow *
bench_window_new (void)
{
  GApplication *application = G_APPLICATION (pb_application_new ());

  g_application_register (application, NULL, NULL);
  g_application_activate (application);

  PbWindow *window = gtk_application_get_windows (GTK_APPLICATION (application))->data;

  pb_window_leave_welcome (window);
  while (window->canvas->textures->len == 0)
    g_main_context_iteration (NULL, TRUE);
  return window;
}

void
bench_window_open (PbWindow *window, const char *path)
{
  pb_window_open (window, path);
  while (pb_window_is_opening (window))
    g_main_context_iteration (NULL, TRUE);
  if (!pb_editor_get_source (window->editor))
    g_error ("%s did not open", path);
  while (window->canvas->textures->len == 0)
    g_main_context_iteration (NULL, TRUE);
}

void
bench_window_wait_for_jobs (PbWindow *window)
{
  while (pb_jobs_are_running (window->jobs))
    g_main_context_iteration (NULL, TRUE);
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

void
bench_window_rest (int milliseconds)
{
  gboolean over = FALSE;

  g_timeout_add_once ((guint) milliseconds, set_flag, &over);
  while (!over)
    g_main_context_iteration (NULL, TRUE);
}

guint64
bench_window_get_picture_key (PbWindow *window)
{
  guint64 key = 0;

  for (guint i = 0; i < window->canvas->textures->len; i++)
    key = anim_key_mix (key, g_array_index (window->canvas->textures, PbTexture, i).key);
  return key;
}
