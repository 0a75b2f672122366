#include "base/progress.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

void
anim_progress_start (AnimProgress *progress, int total)
{
  if (!progress)
    return;
  g_atomic_int_set (&progress->done, 0);
  g_atomic_int_set (&progress->total, total);
}

void
anim_progress_advance (AnimProgress *progress, int steps)
{
  if (progress)
    g_atomic_int_add (&progress->done, steps);
}

void
anim_progress_get (AnimProgress *progress, int *out_done, int *out_total)
{
  *out_done = g_atomic_int_get (&progress->done);
  *out_total = g_atomic_int_get (&progress->total);
}

void
anim_progress_cancel (AnimProgress *progress)
{
  g_atomic_int_set (&progress->cancelled, TRUE);
}

gboolean
anim_progress_check (AnimProgress *progress, GError **error)
{
  if (progress && g_atomic_int_get (&progress->cancelled))
    return anim_fail (error, ANIM_ERROR_CANCELLED, _ ("Cancelled"));
  return TRUE;
}
