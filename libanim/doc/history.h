/* Undo and redo: a list of documents that share what they have in common. */
#pragma once

#include "doc/stage.h"

typedef struct AnimHistory AnimHistory;

typedef struct
{
  const char *title;        /* translated, for "Undo …" */
  AnimCursor before, after; /* where undo and redo go */
  guint64 gesture;          /* unless 0, a run of edits with the same one is a single step */
  gboolean only_pixels;     /* so the keys that are selected mean the same before and after it */
  AnimClipRef clip;         /* that was open, in which the cursors are */
} AnimEdit;

AnimHistory *anim_history_new (AnimDoc *doc);
void anim_history_free (AnimHistory *history);

AnimDoc *anim_history_get_doc (AnimHistory *history);

/* Makes doc the current document, and forgets what could have been redone. */
void anim_history_push (AnimHistory *history, AnimDoc *doc, const AnimEdit *edit);

/* How many of the oldest steps have gone, to stay within the memory budget. */
guint anim_history_count_forgotten (AnimHistory *history);

/* These lend the edit, or give NULL when there is none. */
const AnimEdit *anim_history_peek_undo (AnimHistory *history);
const AnimEdit *anim_history_peek_redo (AnimHistory *history);
const AnimEdit *anim_history_undo (AnimHistory *history);
const AnimEdit *anim_history_redo (AnimHistory *history);

/* Of the steps that are kept: how many there are, and how many of them are done rather than undone. */
guint anim_history_count_steps (AnimHistory *history);
guint anim_history_count_done (AnimHistory *history);

/* Lends one of them; 0 is the oldest. */
const AnimEdit *anim_history_get_step (AnimHistory *history, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimHistory, anim_history_free)
