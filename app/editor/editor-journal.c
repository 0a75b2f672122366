/* Keeps the recovery journal in step with the shot: it holds the shot while that is unsaved, and is gone
 * otherwise. */
#include "editor/editor-journal.h"

#include "editor/editor-private.h"

/* The journal's thread may outlive the editor. */
struct PbJournalLink
{
  GWeakRef editor;
  AnimJournal *journal;
  AnimLeftover *leftover; /* of the shot that is being loaded, or NULL */

  /* What it was last given. */
  AnimDoc *doc; /* NULL for no work */
  AnimOrigin origin;

  GError *error;
};

static void
link_clear (gpointer data)
{
  PbJournalLink *link = data;

  g_weak_ref_clear (&link->editor);
  g_clear_pointer (&link->doc, anim_doc_unref);
  anim_origin_set (&link->origin, NULL);
  g_clear_error (&link->error);
}

static void
link_unref (gpointer link)
{
  g_atomic_rc_box_release_full (link, link_clear);
}

static gboolean
take_status (gpointer data)
{
  PbJournalLink *link = data;
  g_autoptr (PbEditor) editor = g_weak_ref_get (&link->editor);
  g_autoptr (GError) earlier = g_steal_pointer (&link->error);

  if (!editor || editor->journal != link)
    return G_SOURCE_REMOVE;
  anim_journal_get_status (link->journal, &link->error);
  if (!earlier != !link->error)
    pb_editor_emit (editor, PB_CHANGE_FILE);
  return G_SOURCE_REMOVE;
}

static void
on_status (gpointer link)
{
  g_idle_add_full (G_PRIORITY_DEFAULT, take_status, g_atomic_rc_box_acquire (link), link_unref);
}

void
pb_editor_open_journal (PbEditor *self)
{
  self->journal = g_atomic_rc_box_new0 (PbJournalLink);
  g_weak_ref_init (&self->journal->editor, self);
  self->journal->journal = anim_journal_new (on_status, g_atomic_rc_box_acquire (self->journal), link_unref);
}

static gboolean
holds (const PbJournalLink *link, PbEditor *self, AnimDoc *doc)
{
  if (!doc || !link->doc)
    return doc == link->doc;
  return doc->revision == link->doc->revision && self->export == link->doc->export
         && g_strcmp0 (self->origin.path, link->origin.path) == 0
         && anim_stamp_equal (self->origin.stamp, link->origin.stamp)
         && self->origin.is_native == link->origin.is_native
         && self->origin.lacks_work == link->origin.lacks_work;
}

static void
put (PbEditor *self, AnimLeftover *leftover)
{
  PbJournalLink *link = self->journal;
  AnimDoc *shot = pb_editor_has_unsaved_edits (self) ? pb_editor_get_shot (self) : NULL;

  if (!leftover && holds (link, self, shot))
    return;
  g_clear_pointer (&link->doc, anim_doc_unref);
  link->doc = shot ? anim_doc_with_export (shot, self->export) : NULL;
  anim_origin_set (&link->origin, &self->origin);
  anim_journal_put_recovered (
      link->journal,
      &(AnimJournalState){ link->doc, pb_editor_get_shot_cursor (self), self->origin, self->saved }, leftover);
}

void
pb_editor_update_journal (PbEditor *self, guint changes)
{
  if (self->journal && changes & (PB_CHANGE_DOC | PB_CHANGE_FILE))
    put (self, changes & PB_CHANGE_LOADED ? g_steal_pointer (&self->journal->leftover) : NULL);
}

void
pb_editor_adopt_journal (PbEditor *self, AnimLeftover *leftover)
{
  self->journal->leftover = leftover;
}

static void
finish (GTask *task, gpointer unused, gpointer data, GCancellable *cancellable)
{
  PbJournalLink *link = data;

  anim_journal_unref (link->journal);
  g_task_return_boolean (task, TRUE);
}

static void
on_finished (GObject *application, GAsyncResult *result, gpointer unused)
{
  if (application)
    g_application_release (G_APPLICATION (application));
}

void
pb_editor_close_journal (PbEditor *self, gboolean discards)
{
  PbJournalLink *link = g_steal_pointer (&self->journal);
  GApplication *application = g_application_get_default ();

  if (!link)
    return;
  if (discards)
    anim_journal_put (link->journal, &(AnimJournalState){ 0 });
  if (application)
    g_application_hold (application);

  g_autoptr (GTask) task = g_task_new (application, NULL, on_finished, NULL);

  g_task_set_task_data (task, link, link_unref);
  g_task_run_in_thread (task, finish);
}

AnimJournal *
pb_editor_get_journal (PbEditor *self)
{
  return self->journal ? self->journal->journal : NULL;
}

const GError *
pb_editor_get_journal_error (PbEditor *self)
{
  return self->journal ? self->journal->error : NULL;
}
