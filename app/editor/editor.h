/* One open document and where the user is in it. It knows nothing of widgets: they listen to its signals. Its
 * larger parts have headers of their own, named editor-*.h.
 *
 *   "changed" (guint changes)                   a set of PbChange
 *   "refused" (const GError *error, int param)  an edit did not apply to that track (track.h) of the layer
 *   "notice" (const char *text)                 an edit did something that the user may not expect
 *   "remedy" (const char *label,                what the user may want to do about that notice
 *             const char *detailed_action) */
#pragma once

#include "doc/history.h"
#include "doc/link.h"
#include "doc/selection.h"
#include "io/format.h"
#include "ops/work.h"

#include <gio/gio.h>

#define PB_TYPE_EDITOR (pb_editor_get_type ())
G_DECLARE_FINAL_TYPE (PbEditor, pb_editor, PB, EDITOR, GObject)

typedef enum
{
  PB_CHANGE_DOC = 1 << 0,
  PB_CHANGE_FRAME = 1 << 1,
  PB_CHANGE_LAYER = 1 << 2,
  PB_CHANGE_SELECTION = 1 << 3,
  PB_CHANGE_STROKE = 1 << 4, /* only what pb_editor_get_shown_doc gives */
  PB_CHANGE_PLAYING = 1 << 5,
  PB_CHANGE_FILE = 1 << 6,
  PB_CHANGE_LOADED = 1 << 7, /* another document altogether */
  PB_CHANGE_PREVIEW = 1 << 8,
  PB_CHANGE_VIEW = 1 << 9,  /* flipping, onion skins, or how to play */
  PB_CHANGE_WORK = 1 << 10, /* some has started or ended */
  PB_CHANGE_CLIP = 1 << 11, /* one has been opened or closed */
  PB_CHANGE_ALL = (1 << 12) - 1,
} PbChange;

/* How far the handles of a custom easing may reach below 0 and above 1. */
#define PB_MOST_OVERSHOOT 1.0

PbEditor *pb_editor_new (GSettings *settings);

/* Adds the named actions that edit, move about and play. */
void pb_editor_add_actions (PbEditor *self, GActionMap *map);

/* origin and damage, which is that of its file, may be NULL. */
void pb_editor_load (PbEditor *self, AnimDoc *doc, AnimCursor cursor, const AnimOrigin *origin,
                     AnimDamage *damage);

GSettings *pb_editor_get_settings (PbEditor *self);
AnimHistory *pb_editor_get_history (PbEditor *self);

/* The document is the shot, unless a clip is open; see editor-clips.h. */
AnimDoc *pb_editor_get_doc (PbEditor *self);
AnimDoc *pb_editor_get_shot (PbEditor *self);
AnimCursor pb_editor_get_shot_cursor (PbEditor *self);

/* The document with the preview on it; and with the stroke in progress too. */
AnimDoc *pb_editor_get_previewed_doc (PbEditor *self);
AnimDoc *pb_editor_get_shown_doc (PbEditor *self);

AnimCursor pb_editor_get_cursor (PbEditor *self);

/* NULL only in a document with no layers. */
AnimLayer *pb_editor_get_layer (PbEditor *self);

/* Drops the selection, and stops playback if the frame changes. */
void pb_editor_go_to (PbEditor *self, AnimCursor cursor);
void pb_editor_go_to_frame (PbEditor *self, int frame);
void pb_editor_go_to_layer (PbEditor *self, AnimId layer);

/* Also makes the cell's track the current row. */
void pb_editor_go_to_cell (PbEditor *self, AnimCell cell, gboolean keeps_selection);

/* The current row: the current layer's drawings, or a keyed parameter of it or of one of its shapes. */
AnimTrack pb_editor_get_track (PbEditor *self);
AnimCell pb_editor_get_cell (PbEditor *self);

/* Lends a drawing of the current layer, or for ANIM_NO_ID the one at the cursor. May be NULL. */
AnimDrawing *pb_editor_get_drawing (PbEditor *self, AnimId id);

/* Lends the link of the current layer, or of its drawing at the cursor. May be NULL. */
AnimLink *pb_editor_get_link (PbEditor *self);

/* While it is empty, commands act on the key showing at the cursor on the current row. */
const AnimSelection *pb_editor_get_selection (PbEditor *self);
const AnimSelection *pb_editor_get_previewed_selection (PbEditor *self);

/* selection is copied, and may be NULL. */
void pb_editor_select (PbEditor *self, const AnimSelection *selection);

/* Marks out the rectangle between two cells of the timeline. */
void pb_editor_select_between (PbEditor *self, AnimCell from, AnimCell to);

/* The index of the first key that commands would act on, as previewed, or -1. */
int pb_editor_find_first_chosen (PbEditor *self, AnimTrack *out_track);

/* For a drag: shows what one of the editor's actions would do, in place of the last preview unless it is
 * refused. Applying it runs the action as it was last shown, so the whole drag is one undo step. */
gboolean pb_editor_preview (PbEditor *self, const char *action, GVariant *parameter);
void pb_editor_end_preview (PbEditor *self, gboolean apply);

/* Runs an action in place of the preview, if there is one, which shows until the result is ready. */
void pb_editor_finish_preview (PbEditor *self, const char *action, GVariant *parameter);

/* A clipping (clipping.h) of the chosen keys, or NULL if that is refused. */
AnimDoc *pb_editor_copy (PbEditor *self, gboolean cuts);
void pb_editor_paste (PbEditor *self, AnimDoc *clipping, gboolean as_clones);

/* A switch of a layer's row as its button shows it: at the cursor's frame, and for onion skins whether they
 * show. */
gboolean pb_editor_get_switch (PbEditor *self, AnimLayer *layer, int param);
void pb_editor_toggle_switch (PbEditor *self, AnimId id, int param);

void pb_editor_notify (PbEditor *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Changes made with the same gesture, unless it is 0, are one undo step. */
void pb_editor_set_param (PbEditor *self, AnimId layer, int param, AnimValue value, guint64 gesture);
void pb_editor_set_range (PbEditor *self, int first_frame, int last_frame, guint64 gesture);

/* Puts any stroke or transform in progress into the document at once. Call it before acting on the document. */
void pb_editor_settle (PbEditor *self);

/* Lends the progress of the edit that is running off the main thread, or gives NULL. out_title may be NULL. */
AnimProgress *pb_editor_get_work (PbEditor *self, const char **out_title);

typedef void (*PbEditorFunc) (PbEditor *self, gpointer data);

/* Calls func now, or once that work and the input that waits behind it are done. free_data may be NULL. */
void pb_editor_when_free (PbEditor *self, PbEditorFunc func, gpointer data, GDestroyNotify free_data);

/* Runs one of the editor's actions. parameter may be NULL or floating. */
void pb_editor_run (PbEditor *self, const char *action, GVariant *parameter);

/* The same, for a function that pb_editor_when_free has called. */
void pb_editor_run_now (PbEditor *self, const char *action, GVariant *parameter);

/* Abandons the work and all that waits, for a window that is closing. */
void pb_editor_drop_work (PbEditor *self);

/* Whether the drawings that a command would change may be changed. If not, it refuses as the command would. */
gboolean pb_editor_check_drawings (PbEditor *self);

gboolean pb_editor_is_playing (PbEditor *self);
void pb_editor_set_playing (PbEditor *self, gboolean playing);
