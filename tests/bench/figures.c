#include "figures.h"

#include <stdio.h>
#include <time.h>

double
bench_now (void)
{
  return (double) g_get_monotonic_time () / 1000;
}

double
bench_thread_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
compare (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
bench_rank (double *values, int count, double share)
{
  qsort (values, (gsize) count, sizeof *values, compare);
  return values[MIN ((int) (count * share), count - 1)];
}

void
bench_report (double value, const char *name_format, ...)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  va_list arguments;

  va_start (arguments, name_format);
  g_autofree char *name = g_strdup_vprintf (name_format, arguments);
  va_end (arguments);
  printf ("%s\t%s\n", name, g_ascii_dtostr (number, sizeof number, value));
}
