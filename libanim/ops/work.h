/* Edits that read or render pixels, and so run off the main thread. */
#pragma once

#include "base/progress.h"
#include "doc/edit-drawing.h"
#include "doc/selection.h"

typedef struct
{
  AnimDoc *doc;
  AnimCursor at;       /* an edit may move it */
  AnimSelection *keys; /* those selected on the timeline */
  AnimAutoKey auto_key;
  AnimProgress progress;
  char *notice; /* an edit may leave a translated line for the user */

  GArray *targets;    /* AnimPaintTarget, once listed */
  GPtrArray *results; /* the new surface of each, once changed */
} AnimWork;

/* Gives the edited document, or work->doc itself if there was nothing to change. */
typedef AnimDoc *(*AnimWorkFunc) (AnimWork *work, gconstpointer data, GError **error);

/* keys is copied, and may be NULL. */
AnimWork *anim_work_new (AnimDoc *doc, AnimCursor at, const AnimSelection *keys, AnimAutoKey auto_key);
void anim_work_free (AnimWork *work);

/* Adds a translated sentence to the notice. */
void anim_work_tell (AnimWork *work, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Finds the drawings to work on: those of the selected keys if there are several, clones once, and otherwise
 * the one at the cursor, by the rules of painting. Every one is placed where its layer is at the cursor's
 * frame, so that a point or a selection follows a layer that moves. Touches no pixels.
 *
 * An edit that adds no paint leaves blanks out, and its auto-key always copies the held drawing. */
gboolean anim_work_list_targets (AnimWork *work, gboolean adds_paint, GError **error);

/* The same for an edit that moves pixels, but on a group it finds what each visible layer inside shows. */
gboolean anim_work_list_targets_to_move (AnimWork *work, GError **error);

/* Gives the target's new surface, or a reference to its own for no change. */
typedef AnimSurface *(*AnimDrawingFunc) (const AnimPaintTarget *target, gconstpointer data,
                                         AnimProgress *progress, GError **error);

/* Calls func for each of the listed targets. */
AnimDoc *anim_work_change_drawings (AnimWork *work, AnimDrawingFunc func, gconstpointer data, GError **error);

/* Makes the changes of that, and edited's change to the selected pixels, to a document that has moved on since
 * the work began. */
AnimDoc *anim_work_carry_over (AnimWork *work, AnimDoc *edited, AnimDoc *current, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimWork, anim_work_free)
