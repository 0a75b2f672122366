/* How far a job has come, and a way to stop it. Any thread may use it, and NULL stands for "nobody asks". */
#pragma once

#include <glib.h>

/* Start from all zeros. */
typedef struct
{
  int done, total, cancelled; /* atomic */
} AnimProgress;

void anim_progress_start (AnimProgress *progress, int total);
void anim_progress_advance (AnimProgress *progress, int steps);
void anim_progress_get (AnimProgress *progress, int *out_done, int *out_total);

/* Safe to call from a signal handler. */
void anim_progress_cancel (AnimProgress *progress);

/* FALSE, with ANIM_ERROR_CANCELLED, once the job has been cancelled. */
gboolean anim_progress_check (AnimProgress *progress, GError **error);
