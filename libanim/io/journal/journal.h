/* The recovery journal: a file in the user's state folder that holds a document's unsaved work. A thread of its
 * own appends what each edit changed. docs/file-format.md describes the file. */
#pragma once

#include "io/format.h"

/* A journal whose program has gone. While one program holds it, no other finds it. */
typedef struct
{
  char *path;
  char *source;                  /* the document's file, or NULL if it had none */
  gint64 time;                   /* of its last edit, in seconds since 1970 */
  gboolean is_stale;             /* that file is not the version that the work started from */
  int width, height, n_drawings; /* 0 if it cannot be read */
  int lock;
} AnimLeftover;

/* Waits for the disk. Gives an array of them, newest first, which frees those that are not NULL. To recover
 * one, open its path. */
GPtrArray *anim_leftovers_claim (void);

/* The first leaves it to be found again. */
void anim_leftover_free (AnimLeftover *leftover);
void anim_leftover_discard (AnimLeftover *leftover);

typedef struct AnimJournal AnimJournal;

typedef struct
{
  AnimDoc *doc; /* NULL if there is no unsaved work, and so should be no file */
  AnimCursor cursor;
  AnimOrigin origin;

  /* What the origin's file holds, or NULL. Its drawings are borrowed from there until they have been copied, so
   * that the first edit to a large shot is safe as soon as any other. */
  AnimDoc *saved;
} AnimJournalState;

/* Called on the journal's thread when its status has changed. */
typedef void (*AnimJournalFunc) (gpointer data);

/* func and free_data may be NULL. */
AnimJournal *anim_journal_new (AnimJournalFunc func, gpointer data, GDestroyNotify free_data);
AnimJournal *anim_journal_ref (AnimJournal *self);

/* The last waits until all that was put is dealt with. Any file is left to be recovered. */
void anim_journal_unref (AnimJournal *self);

/* Copies state, in place of any that is still waiting. Never waits. */
void anim_journal_put (AnimJournal *self, const AnimJournalState *state);

/* The same for work that was recovered from leftover, which is consumed. Its file is replaced once the journal
 * holds the work. */
void anim_journal_put_recovered (AnimJournal *self, const AnimJournalState *state, AnimLeftover *leftover);

typedef struct
{
  guint64 n_put;
  guint64 safe; /* how many of those states have reached the disk itself, or been overtaken by one that has */
  gboolean borrows;
  guint64 written; /* bytes, ever */
} AnimJournalStatus;

/* error is set while the journal cannot be written. It tries again by itself. */
AnimJournalStatus anim_journal_get_status (AnimJournal *self, GError **error);

/* Waits until what has been put is safe or has failed; with until_idle, until any compacting is done too. */
void anim_journal_wait (AnimJournal *self, gboolean until_idle);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimJournal, anim_journal_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimLeftover, anim_leftover_free)
