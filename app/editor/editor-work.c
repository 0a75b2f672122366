/* Edits that run off the main thread, one at a time. A preview of one works on the current drawing alone. */
#include "base/error.h"
#include "editor/editor-private.h"

#include <glib/gi18n.h>

/* A preview that has run this long gives way to a newer one. A quicker one is finished, or a steady drag would
 * never show any. */
#define SLOW_PREVIEW (250 * G_TIME_SPAN_MILLISECOND)

/* Undo waits for work that is younger than this, and so takes back what it would if work took no time. */
#define SLOW_WORK (300 * G_TIME_SPAN_MILLISECOND)

struct PbWork
{
  PbEditor *editor; /* NULL once the result is not wanted */
  const char *title;
  PbWorkScope scope;
  AnimWorkFunc func;
  gpointer data;
  GDestroyNotify free_data;

  AnimWork *work;
  AnimCursor from;
  gint64 started;
  gboolean undone;
  AnimDoc *edited;
  GError *error;
  PbEditorFunc afterwards; /* may be NULL */
};

static void
work_free (PbWork *job)
{
  if (job->free_data)
    job->free_data (job->data);
  anim_work_free (job->work);
  g_clear_pointer (&job->edited, anim_doc_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
abandon (PbWork *job)
{
  job->editor = NULL;
  anim_progress_cancel (&job->work->progress);
}

static void
run_in_thread (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  PbWork *job = data;

  job->edited = job->func (job->work, job->data, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void on_finished (GObject *unused, GAsyncResult *result, gpointer data);

static void
launch (PbWork *job)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_finished, job);

  job->started = g_get_monotonic_time ();
  g_application_hold (g_application_get_default ());
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

/* Only the newest preview that is waiting its turn is ever made. */
static void
finish_preview (PbEditor *self, PbWork *job)
{
  self->preview.work = g_steal_pointer (&self->preview.next_work);
  if (self->preview.work)
    launch (self->preview.work);
  if (job->edited)
    {
      g_clear_pointer (&self->preview.doc, anim_doc_unref);
      self->preview.doc = g_steal_pointer (&job->edited);
      pb_editor_emit (self, PB_CHANGE_PREVIEW);
    }
  else if (job->error->code != ANIM_ERROR_CANCELLED)
    pb_editor_refuse (self, job->error, ANIM_DRAWINGS);
}

static gboolean
list_targets (AnimWork *work, PbWorkScope scope, GError **error)
{
  if (scope == PB_WORK_SHOT || scope == PB_WORK_SELECTS)
    return TRUE;
  return scope == PB_WORK_MOVES ? anim_work_list_targets_to_move (work, error)
                                : anim_work_list_targets (work, scope != PB_WORK_PIXELS, error);
}

/* Work that has targets starts again only on the document that they were first listed in. */
static void
start_again (PbEditor *self, PbWork *job)
{
  g_autoptr (AnimWork) stale = job->work;

  job->work = anim_work_new (pb_editor_get_doc (self), job->from, stale->keys, stale->auto_key);
  list_targets (job->work, job->scope, NULL);
  job->undone = FALSE;
  g_clear_pointer (&job->edited, anim_doc_unref);
  g_clear_error (&job->error);
  launch (job);
}

/* Commands wait for the work, but a switch, a slider or a stroke on another drawing may have changed the
 * document meanwhile. FALSE if the work has had to start again. */
static gboolean
finish (PbEditor *self, PbWork *job)
{
  AnimDoc *current = pb_editor_get_doc (self);
  gboolean wanted = job->edited && anim_progress_check (&job->work->progress, &job->error);
  gboolean changed = wanted && job->edited != job->work->doc;
  gboolean moved = job->work->at.frame != job->from.frame || job->work->at.layer != job->from.layer;

  if (changed && current != job->work->doc && job->scope == PB_WORK_SHOT)
    {
      start_again (self, job);
      return FALSE;
    }
  self->work = NULL;
  g_clear_pointer (&self->shown_while_working, anim_doc_unref);

  AnimDoc *edited = NULL;

  if (changed)
    edited = current == job->work->doc ? anim_doc_ref (job->edited)
                                       : anim_work_carry_over (job->work, job->edited, current, &job->error);
  if (edited)
    {
      pb_editor_drop_undone_work (self);
      pb_editor_push (
          self, edited,
          &(AnimEdit){ job->title, job->from, job->work->at, .only_pixels = job->scope != PB_WORK_SHOT });
      anim_doc_unref (edited);
      pb_editor_show_new_doc (self, moved ? job->work->at : self->cursor, NULL);
    }
  if (job->error && job->error->code != ANIM_ERROR_CANCELLED)
    pb_editor_refuse (self, job->error, ANIM_DRAWINGS);
  else if (wanted && job->work->notice)
    pb_editor_notify (self, "%s", job->work->notice);
  else if (changed && job->afterwards)
    job->afterwards (self, job->data);
  pb_editor_emit (self, PB_CHANGE_WORK);
  return TRUE;
}

static void
on_finished (GObject *unused, GAsyncResult *result, gpointer data)
{
  PbWork *job = data;
  g_autoptr (PbEditor) self = job->editor ? g_object_ref (job->editor) : NULL;

  if (self && job == self->preview.work)
    finish_preview (self, job);
  else if (self && !finish (self, job))
    job = NULL;
  if (self && job && job->undone)
    {
      pb_editor_drop_undone_work (self);
      self->undone_work = g_steal_pointer (&job);
      pb_editor_emit (self, PB_CHANGE_WORK);
    }
  g_clear_pointer (&job, work_free);
  if (self && !self->work)
    pb_editor_run_waiting (self);
  g_application_release (g_application_get_default ());
}

static void
start_preview (PbEditor *self, PbWork *job)
{
  self->preview.accepted = TRUE;
  g_clear_pointer (&self->preview.next_work, work_free);
  if (self->preview.work && g_get_monotonic_time () - self->preview.work->started > SLOW_PREVIEW)
    anim_progress_cancel (&self->preview.work->work->progress);
  if (self->preview.work)
    self->preview.next_work = job;
  else
    launch (self->preview.work = job);
}

static AnimWork *
work_new (PbEditor *self, PbWorkScope scope, GError **error)
{
  if (self->staged)
    {
      anim_fail (error, ANIM_ERROR_IN_CLIP, _ ("That is for the shot, and a clip is open"));
      return NULL;
    }

  g_autoptr (AnimWork) work =
      anim_work_new (pb_editor_get_doc (self), self->cursor, scope == PB_WORK_DRAWS ? NULL : self->selection,
                     pb_editor_get_auto_key (self));

  if (!list_targets (work, scope, error))
    return NULL;
  for (guint i = work->targets ? work->targets->len : 0; self->preview.running && i-- > 0;)
    if (!anim_paint_target_shows (&g_array_index (work->targets, AnimPaintTarget, i), work->doc,
                                  self->cursor.frame))
      g_array_remove_index (work->targets, i);
  return g_steal_pointer (&work);
}

gboolean
pb_editor_check_work (PbEditor *self, PbWorkScope scope)
{
  g_autoptr (GError) error = NULL;

  pb_editor_set_playing (self, FALSE);
  pb_editor_settle (self);

  g_autoptr (AnimWork) work = work_new (self, scope, &error);

  if (!work)
    pb_editor_refuse (self, error, ANIM_DRAWINGS);
  return work != NULL;
}

gboolean
pb_editor_check_drawings (PbEditor *self)
{
  return pb_editor_check_work (self, PB_WORK_PIXELS);
}

void
pb_editor_start_work (PbEditor *self, const char *title, PbWorkScope scope, AnimWorkFunc func, gpointer data,
                      GDestroyNotify free_data)
{
  g_autoptr (GError) error = NULL;

  pb_editor_set_playing (self, FALSE);

  AnimWork *work = work_new (self, scope, &error);

  if (!work)
    {
      if (free_data)
        free_data (data);
      pb_editor_refuse (self, error, ANIM_DRAWINGS);
      return;
    }

  PbWork *job = g_new (PbWork, 1);

  *job = (PbWork){ self, title, scope, func, data, free_data, work, self->cursor };
  if (self->preview.running)
    {
      start_preview (self, job);
      return;
    }
  g_assert (!self->work);
  self->changed_row = FALSE;
  launch (self->work = job);
  pb_editor_emit (self, PB_CHANGE_WORK);
}

void
pb_editor_follow_work (PbEditor *self, PbEditorFunc func)
{
  if (self->work && !self->preview.running)
    self->work->afterwards = func;
}

AnimProgress *
pb_editor_get_work (PbEditor *self, const char **out_title)
{
  if (self->work && out_title)
    *out_title = self->work->title;
  return self->work ? &self->work->work->progress : NULL;
}

gboolean
pb_editor_work_reaches_cursor (PbEditor *self)
{
  AnimWork *work = self->work->work;

  for (guint i = 0; self->work->scope != PB_WORK_SHOT && work->targets && i < work->targets->len; i++)
    {
      const AnimPaintTarget *target = &g_array_index (work->targets, AnimPaintTarget, i);

      if (target->at.layer == anim_doc_find_painted_layer (work->doc, self->cursor)
          && anim_paint_target_shows (target, work->doc, self->cursor.frame))
        return TRUE;
    }
  return self->work->scope == PB_WORK_SHOT || self->work->scope == PB_WORK_SELECTS;
}

gboolean
pb_editor_undo_work (PbEditor *self)
{
  PbWork *job = self->work;

  if (!job || self->stroke || g_get_monotonic_time () - job->started < SLOW_WORK)
    return FALSE;
  if (!g_queue_is_empty (&self->waiting))
    return pb_editor_drop_waiting_stroke (self);
  if (job->work->doc != pb_editor_get_doc (self) || !anim_progress_check (&job->work->progress, NULL))
    return FALSE;
  job->undone = TRUE;
  anim_progress_cancel (&job->work->progress);
  return TRUE;
}

gboolean
pb_editor_redo_work (PbEditor *self)
{
  if (!self->undone_work || self->undone_work->work->doc != pb_editor_get_doc (self))
    return FALSE;
  self->work = g_steal_pointer (&self->undone_work);
  start_again (self, self->work);
  pb_editor_emit (self, PB_CHANGE_WORK);
  return TRUE;
}

void
pb_editor_drop_undone_work (PbEditor *self)
{
  g_clear_pointer (&self->undone_work, work_free);
}

void
pb_editor_drop_preview_work (PbEditor *self)
{
  g_clear_pointer (&self->preview.work, abandon);
  g_clear_pointer (&self->preview.next_work, work_free);
}

void
pb_editor_drop_work (PbEditor *self)
{
  g_clear_pointer (&self->work, abandon);
  pb_editor_drop_undone_work (self);
  g_clear_pointer (&self->shown_while_working, anim_doc_unref);
  pb_editor_drop_waiting (self);
}
