/* Slow work, run off the main thread. The widget shows the newest job's progress while any is running. */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_JOBS (pb_jobs_get_type ())
G_DECLARE_FINAL_TYPE (PbJobs, pb_jobs, PB, JOBS, GtkBox)

typedef struct PbJob PbJob;

typedef struct
{
  const char *title; /* untranslated */

  gboolean (*work) (gpointer data, AnimProgress *progress, GError **error); /* on another thread */
  void (*done) (gpointer data, const GError *error); /* not called once the window is gone */
  GDestroyNotify free_data;
} PbJobKind;

/* Also shows, and cancels, the editor's own work. */
void pb_jobs_watch_editor (PbJobs *self, PbEditor *editor);

/* Lends the job until its done function is called. */
PbJob *pb_jobs_start (PbJobs *self, const PbJobKind *kind, gpointer data);

/* A running job of that kind, or NULL. */
PbJob *pb_jobs_find (PbJobs *self, const PbJobKind *kind);

gboolean pb_jobs_are_running (PbJobs *self);
void pb_jobs_cancel_newest (PbJobs *self);

AnimProgress *pb_job_get_progress (PbJob *job);
