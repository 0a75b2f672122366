#include "random-use.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define N_KEPT 40
#define LINE_LENGTH 240

/* Only ends a run that has hung; nothing is timed. */
#define MOST_SECONDS_A_STEP 180

static char heading[LINE_LENGTH], lines[N_KEPT][LINE_LENGTH];
static int n_lines, current_step;
static gboolean prints_all;
static struct sigaction earlier_handler;

static void
put (const char *line)
{
  if (write (STDERR_FILENO, line, strlen (line)) < 0 || write (STDERR_FILENO, "\n", 1) < 0)
    _exit (EXIT_FAILURE);
}

/* Then a sanitizer's handler, if there is one, prints the stack. */
static void
on_abort (int number)
{
  put (heading);
  for (int i = MAX (n_lines - N_KEPT, 0); i < n_lines; i++)
    put (lines[i % N_KEPT]);
  sigaction (SIGABRT, &earlier_handler, NULL);
  raise (SIGABRT);
}

static void
on_alarm (int number)
{
  put ("The step has hung");
  abort ();
}

/* GTK 4.8 starts a field's cursor blinking in a window that is not active, and then warns and stops it. */
static gboolean
is_harmless (const GLogField *fields, gsize n_fields)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (fields[i].key, "MESSAGE"))
      return strstr (fields[i].value, "did not receive a focus-out event") != NULL;
  return FALSE;
}

static GLogWriterOutput
write_log (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer unused)
{
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING)
      && !is_harmless (fields, n_fields))
    {
      g_log_writer_standard_streams (level, fields, n_fields, NULL);
      abort ();
    }
  return G_LOG_WRITER_HANDLED;
}

void
start_trail (guint32 seed, gboolean verbose)
{
  g_snprintf (heading, sizeof heading, "The last steps of seed %u:", seed);
  prints_all = verbose;
  sigaction (SIGABRT, &(struct sigaction){ .sa_handler = on_abort }, &earlier_handler);
  sigaction (SIGALRM, &(struct sigaction){ .sa_handler = on_alarm }, NULL);
  g_log_set_writer_func (write_log, NULL, NULL);
}

void
begin_step (int step)
{
  current_step = step;
  alarm (MOST_SECONDS_A_STEP);
}

int
get_step (void)
{
  return current_step;
}

void
note (const char *format, ...)
{
  char *line = lines[n_lines++ % N_KEPT];
  int used = g_snprintf (line, LINE_LENGTH, "%6d ", current_step);
  va_list arguments;

  va_start (arguments, format);
  g_vsnprintf (line + used, LINE_LENGTH - used, format, arguments);
  va_end (arguments);
  if (prints_all)
    put (line);
}
