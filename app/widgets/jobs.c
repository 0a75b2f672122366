#include "widgets/jobs.h"

#include <glib/gi18n.h>

/* Also how long a job runs before it is shown, so that quick ones do not flicker. */
#define UPDATE_MILLISECONDS 150

struct PbJob
{
  const PbJobKind *kind;
  gpointer data;
  AnimProgress progress;
  PbJobs *owner; /* NULL once that is gone */
};

struct _PbJobs
{
  GtkBox parent_instance;

  GList *running; /* newest first */
  PbEditor *editor;
  guint timer;
  GtkWidget *title, *bar;
};

G_DEFINE_FINAL_TYPE (PbJobs, pb_jobs, GTK_TYPE_BOX)

/* NULL if nothing is running. */
static AnimProgress *
get_newest (PbJobs *self, const char **out_title)
{
  AnimProgress *work = self->editor ? pb_editor_get_work (self->editor, out_title) : NULL;
  PbJob *job = self->running ? self->running->data : NULL;

  if (work || !job)
    return work;
  *out_title = _ (job->kind->title);
  return &job->progress;
}

static gboolean
update (gpointer jobs)
{
  PbJobs *self = jobs;
  const char *title = NULL;
  int done = 0;
  int total = 0;

  anim_progress_get (get_newest (self, &title), &done, &total);
  gtk_label_set_text (GTK_LABEL (self->title), title);
  if (total > 0)
    gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), (double) done / total);
  else
    gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->bar));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  return G_SOURCE_CONTINUE;
}

static void
follow (PbJobs *self)
{
  if (!pb_jobs_are_running (self))
    {
      g_clear_handle_id (&self->timer, g_source_remove);
      gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    }
  else if (!self->timer)
    self->timer = g_timeout_add (UPDATE_MILLISECONDS, update, self);
}

void
pb_jobs_watch_editor (PbJobs *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (follow), self, G_CONNECT_SWAPPED);
}

static void
work (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  PbJob *job = data;
  GError *error = NULL;

  if (job->kind->work (job->data, &job->progress, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
finish (GObject *unused, GAsyncResult *result, gpointer data)
{
  PbJob *job = data;
  PbJobs *self = job->owner;
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (self)
    {
      self->running = g_list_remove (self->running, job);
      follow (self);
      job->kind->done (job->data, error);
    }
  job->kind->free_data (job->data);
  g_free (job);
  g_application_release (g_application_get_default ());
}

PbJob *
pb_jobs_start (PbJobs *self, const PbJobKind *kind, gpointer data)
{
  PbJob *job = g_new (PbJob, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, finish, job);

  *job = (PbJob){ .kind = kind, .data = data, .owner = self };
  self->running = g_list_prepend (self->running, job);
  follow (self);
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
  return job;
}

PbJob *
pb_jobs_find (PbJobs *self, const PbJobKind *kind)
{
  for (GList *link = self->running; link; link = link->next)
    if (((PbJob *) link->data)->kind == kind)
      return link->data;
  return NULL;
}

gboolean
pb_jobs_are_running (PbJobs *self)
{
  const char *title = NULL;

  return get_newest (self, &title) != NULL;
}

void
pb_jobs_cancel_newest (PbJobs *self)
{
  const char *title = NULL;
  AnimProgress *newest = get_newest (self, &title);

  if (newest)
    anim_progress_cancel (newest);
}

AnimProgress *
pb_job_get_progress (PbJob *job)
{
  return &job->progress;
}

static void
abandon (gpointer data)
{
  PbJob *job = data;

  job->owner = NULL;
  anim_progress_cancel (&job->progress);
}

static void
pb_jobs_dispose (GObject *object)
{
  PbJobs *self = PB_JOBS (object);

  g_clear_list (&self->running, abandon);
  g_clear_object (&self->editor);
  g_clear_handle_id (&self->timer, g_source_remove);
  G_OBJECT_CLASS (pb_jobs_parent_class)->dispose (object);
}

static void
pb_jobs_class_init (PbJobsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_jobs_dispose;
}

static void
pb_jobs_init (PbJobs *self)
{
  self->title = gtk_label_new (NULL);
  self->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_set_spacing (GTK_BOX (self), 6);
  gtk_box_append (GTK_BOX (self), self->title);
  gtk_box_append (GTK_BOX (self), self->bar);
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_BUTTON, "action-name", "win.cancel-job", "has-frame", FALSE, NULL));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
