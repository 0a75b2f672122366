/* The journal's thread. Edits come first. Between them it compacts: it copies the latest document to a new
 * file, a slice at a time, which then takes the old one's name. */
#include "io/journal/journal-private.h"

#include <unistd.h>

#define SLICE_MICROSECONDS (G_USEC_PER_SEC / 20)
#define RETRY_MICROSECONDS (5 * G_USEC_PER_SEC)

/* A file is compacted when it has grown to twice its size and this much more, so each byte is copied about
 * once. */
#define SLACK_BYTES ((gint64) 16 << 20)

typedef struct
{
  JournalFile *file;
  AnimDoc *doc;
  GPtrArray *surfaces; /* of that */
  guint next;
} Compacting;

struct AnimJournal
{
  AnimJournalFunc func;
  gpointer data;
  GDestroyNotify free_data;
  GThread *thread;

  /* The thread's own. */
  AnimJournalState state;
  guint64 number;      /* of that */
  AnimLeftover *place; /* the file that would be recovered; NULL if there is none */
  JournalFile *file;   /* the same, unless it takes no more */
  AnimStamp lender;    /* of the file that it borrows from */
  gint64 compact_size;
  Compacting compacting;  /* its file is NULL when it is not */
  gint64 no_retry_before; /* for compacting; for a commit, when to try again */
  guint64 written;        /* to files that are gone */

  GMutex lock; /* guards the rest */
  GCond changed;
  AnimJournalState waiting;
  AnimLeftover *adopted;
  guint64 n_tried;
  gboolean busy, quit;
  AnimJournalStatus status;
  GError *error;
};

static void
state_clear (AnimJournalState *state)
{
  g_clear_pointer (&state->doc, anim_doc_unref);
  g_clear_pointer (&state->saved, anim_doc_unref);
  anim_origin_set (&state->origin, NULL);
}

static void
close_file (AnimJournal *self, JournalFile **file)
{
  self->written += *file ? (guint64) journal_file_get_size (*file) : 0;
  g_clear_pointer (file, journal_file_free);
}

static void
stop_compacting (AnimJournal *self)
{
  close_file (self, &self->compacting.file);
  g_clear_pointer (&self->compacting.surfaces, g_ptr_array_unref);
  g_clear_pointer (&self->compacting.doc, anim_doc_unref);
}

static AnimLeftover *
place_new (void)
{
  AnimLeftover *place = g_new0 (AnimLeftover, 1);
  g_autofree char *folder = journal_dup_folder ();
  g_autofree char *name = g_uuid_string_random ();

  place->path = g_strconcat (folder, "/", name, JOURNAL_SUFFIX, NULL);
  place->lock = -1;
  return place;
}

/* Consumes *file, which becomes the journal once it holds the latest state. */
static gboolean
switch_to (AnimJournal *self, JournalFile **file, GError **error)
{
  int lock = -1;

  self->place = self->place ? self->place : place_new ();

  gboolean done = journal_file_commit (*file, &self->state, error)
                  && journal_file_put_in_place (*file, self->place->path, &lock, error);

  if (lock >= 0)
    {
      close_file (self, &self->file);
      if (self->place->lock >= 0)
        close (self->place->lock);
      self->place->lock = lock;
    }
  if (done)
    {
      self->file = g_steal_pointer (file);
      self->compact_size = journal_file_get_size (self->file);
    }
  close_file (self, file);
  return done;
}

static gboolean
write_state (AnimJournal *self, GError **error)
{
  const AnimJournalState *state = &self->state;

  if (!state->doc)
    {
      stop_compacting (self);
      close_file (self, &self->file);
      g_clear_pointer (&self->place, anim_leftover_discard);
      return TRUE;
    }

  gboolean may_borrow = state->saved && anim_stamp_exists (state->origin.stamp) && !state->origin.lacks_work;
  gboolean has_lender = may_borrow && anim_stamp_equal (self->lender, state->origin.stamp);

  if (self->file && (has_lender || !journal_file_borrows (self->file))
      && journal_file_commit (self->file, state, NULL))
    return TRUE;
  close_file (self, &self->file);

  JournalFile *file = journal_file_new (may_borrow ? state->saved : NULL, error);

  self->lender = state->origin.stamp;
  return file && switch_to (self, &file, error);
}

static gboolean
wants_compacting (AnimJournal *self)
{
  return self->file && g_get_monotonic_time () >= self->no_retry_before
         && (journal_file_borrows (self->file)
             || journal_file_get_size (self->file) > 2 * self->compact_size + SLACK_BYTES);
}

/* Each slice is synced, or the last would keep an edit waiting for all of them. */
static gboolean
compact_a_slice (AnimJournal *self)
{
  Compacting *job = &self->compacting;
  gint64 deadline = g_get_monotonic_time () + SLICE_MICROSECONDS;

  if (!job->file)
    {
      *job = (Compacting){ journal_file_new (NULL, NULL), anim_doc_ref (self->state.doc),
                           anim_doc_list_surfaces (self->state.doc), 0 };
      if (!job->file)
        return FALSE;
    }
  while (job->next < job->surfaces->len && g_get_monotonic_time () < deadline)
    if (!journal_file_add_surface (job->file, job->surfaces->pdata[job->next++], NULL))
      return FALSE;
  return job->next < job->surfaces->len ? journal_file_sync (job->file, NULL)
                                        : switch_to (self, &job->file, NULL);
}

/* A failure here loses nothing, since the old file stays. */
static void
compact (AnimJournal *self)
{
  gboolean works = compact_a_slice (self);

  if (!works)
    self->no_retry_before = g_get_monotonic_time () + RETRY_MICROSECONDS;
  if (!works || !self->compacting.file)
    stop_compacting (self);
}

static void
adopt (AnimJournal *self, AnimLeftover *leftover)
{
  stop_compacting (self);
  close_file (self, &self->file);
  g_clear_pointer (&self->place, anim_leftover_discard);
  self->place = leftover;
}

static void
publish_locked (AnimJournal *self)
{
  self->status.borrows = self->file && journal_file_borrows (self->file);
  self->status.written = self->written + (self->file ? (guint64) journal_file_get_size (self->file) : 0);
  g_cond_broadcast (&self->changed);
}

static void
commit_locked (AnimJournal *self)
{
  AnimLeftover *adopted = g_steal_pointer (&self->adopted);
  AnimJournalState earlier = { 0 };
  GError *error = NULL;

  if (self->number != self->status.n_put)
    {
      earlier = self->state;
      self->state = self->waiting;
      self->waiting = (AnimJournalState){ 0 };
      self->number = self->status.n_put;
    }
  g_mutex_unlock (&self->lock);
  state_clear (&earlier);
  if (adopted)
    adopt (self, adopted);
  if (!write_state (self, &error))
    {
      stop_compacting (self);
      self->no_retry_before = g_get_monotonic_time () + RETRY_MICROSECONDS;
    }

  g_mutex_lock (&self->lock);
  g_clear_error (&self->error);
  self->error = error;
  self->n_tried = self->number;
  self->status.safe = error ? self->status.safe : self->number;
  publish_locked (self);
  g_mutex_unlock (&self->lock);
  if (self->func)
    self->func (self->data);
  g_mutex_lock (&self->lock);
}

static void
rest_locked (AnimJournal *self)
{
  self->busy = FALSE;
  publish_locked (self);
  if (self->error)
    g_cond_wait_until (&self->changed, &self->lock, self->no_retry_before);
  else
    g_cond_wait (&self->changed, &self->lock);
}

static gpointer
serve (gpointer data)
{
  AnimJournal *self = data;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gboolean has_committed =
      FALSE; /* they take turns, so that steady drawing cannot put compacting off for ever */

  while (!self->quit || self->number != self->status.n_put)
    {
      gboolean has_edit = self->number != self->status.n_put
                          || (self->error && g_get_monotonic_time () >= self->no_retry_before);
      gboolean compacts =
          !self->quit && (self->compacting.file || wants_compacting (self)) && (!has_edit || has_committed);

      if (compacts)
        {
          g_mutex_unlock (&self->lock);
          compact (self);
          g_mutex_lock (&self->lock);
        }
      else if (has_edit)
        commit_locked (self);
      else
        rest_locked (self);
      has_committed = has_edit && !compacts;
    }
  return NULL;
}

AnimJournal *
anim_journal_new (AnimJournalFunc func, gpointer data, GDestroyNotify free_data)
{
  AnimJournal *self = g_atomic_rc_box_new0 (AnimJournal);

  self->func = func;
  self->data = data;
  self->free_data = free_data;
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->thread = g_thread_new ("journal", serve, self);
  return self;
}

AnimJournal *
anim_journal_ref (AnimJournal *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
journal_clear (gpointer data)
{
  AnimJournal *self = data;

  g_mutex_lock (&self->lock);
  self->quit = TRUE;
  g_cond_broadcast (&self->changed);
  g_mutex_unlock (&self->lock);
  g_thread_join (self->thread);

  stop_compacting (self);
  close_file (self, &self->file);
  g_clear_pointer (&self->place, anim_leftover_free);
  state_clear (&self->state);
  g_clear_error (&self->error);
  if (self->free_data)
    self->free_data (self->data);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
}

void
anim_journal_unref (AnimJournal *self)
{
  g_atomic_rc_box_release_full (self, journal_clear);
}

void
anim_journal_put_recovered (AnimJournal *self, const AnimJournalState *state, AnimLeftover *leftover)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  state_clear (&self->waiting);
  self->waiting =
      (AnimJournalState){ .doc = state->doc ? anim_doc_ref (state->doc) : NULL,
                          .cursor = state->cursor,
                          .saved = state->doc && state->saved ? anim_doc_ref (state->saved) : NULL };
  anim_origin_set (&self->waiting.origin, &state->origin);
  if (leftover)
    {
      g_clear_pointer (&self->adopted, anim_leftover_free);
      self->adopted = leftover;
    }
  self->busy = TRUE;
  g_cond_broadcast (&self->changed);
  self->status.n_put++;
}

void
anim_journal_put (AnimJournal *self, const AnimJournalState *state)
{
  anim_journal_put_recovered (self, state, NULL);
}

AnimJournalStatus
anim_journal_get_status (AnimJournal *self, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (self->error)
    g_propagate_error (error, g_error_copy (self->error));
  return self->status;
}

void
anim_journal_wait (AnimJournal *self, gboolean until_idle)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  for (guint64 wanted = self->status.n_put; self->n_tried < wanted || (until_idle && self->busy);)
    g_cond_wait (&self->changed, &self->lock);
}
