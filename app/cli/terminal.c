/* Messages, the progress bar and Ctrl+C. */
#include "cli.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 30
#define REDRAW_MICROSECONDS 100000

static const int stop_signals[] = { SIGINT, SIGTERM, SIGHUP };

static AnimProgress progress;
static volatile sig_atomic_t caught;
static GThread *bar;
static GAsyncQueue *bar_done;

void
cli_report (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fprintf (stderr, "pegbar-cli: %s\n", text);
}

static gpointer
draw_bar (gpointer unused)
{
  do
    {
      char cells[BAR_WIDTH + 1] = { 0 };
      int done = 0;
      int total = 0;

      anim_progress_get (&progress, &done, &total);
      for (int i = 0; i < BAR_WIDTH; i++)
        cells[i] = i * total < done * BAR_WIDTH ? '#' : '-';
      fprintf (stderr, "\r[%s] %3d%%  %d/%d", cells, done * 100 / MAX (total, 1), done, total);
    }
  while (!g_async_queue_timeout_pop (bar_done, REDRAW_MICROSECONDS));
  fputs ("\r\033[K", stderr);
  return NULL;
}

static void
cancel (int signal_number)
{
  caught = signal_number;
  anim_progress_cancel (&progress);
}

AnimProgress *
cli_job_begin (void)
{
  struct sigaction action = { .sa_handler = cancel, .sa_flags = SA_RESTART };
  struct sigaction before;

  /* Under nohup a hang-up is ignored, and must stay so. */
  for (gsize i = 0; i < G_N_ELEMENTS (stop_signals); i++)
    if (sigaction (stop_signals[i], NULL, &before) == 0
        && (before.sa_handler != SIG_IGN || stop_signals[i] != SIGHUP))
      sigaction (stop_signals[i], &action, NULL);
  signal (SIGXFSZ, SIG_IGN); /* so that a size limit is an error that can be reported */
  if (isatty (STDERR_FILENO))
    {
      bar_done = g_async_queue_new ();
      bar = g_thread_new ("progress", draw_bar, NULL);
    }
  return &progress;
}

void
cli_job_end (void)
{
  if (!bar)
    return;
  g_async_queue_push (bar_done, &progress);
  g_thread_join (g_steal_pointer (&bar));
  g_clear_pointer (&bar_done, g_async_queue_unref);
}

void
cli_resume_signal (void)
{
  if (!caught)
    return;
  signal (caught, SIG_DFL);
  raise (caught);
}
