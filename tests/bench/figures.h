/* What the benchmark programs share: clocks, medians, and printing figures for bench.py. */
#pragma once

#include <glib.h>

double bench_now (void); /* in milliseconds, as is the next */

/* The processor time of this thread, which leaves out other programs' turns. */
double bench_thread_time (void);

/* Sorts the values, and gives the one that this share of them are below. */
double bench_rank (double *values, int count, double share);

static inline double
bench_median (double *values, int count)
{
  return bench_rank (values, count, 0.5);
}

/* A line of the name, a tab and the value. */
void bench_report (double value, const char *name_format, ...) G_GNUC_PRINTF (2, 3);
