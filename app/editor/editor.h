/* One open document and where the user is in it. It knows nothing of widgets: they listen to two signals.
 *
 *   "changed" (guint changes)                   a set of PbChange
 *   "refused" (const GError *error, int param)  an edit did not apply to that track (track.h) of the layer */
#pragma once

#include "doc/history.h"
#include "doc/track.h"
#include "paint/brush.h"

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
  PB_CHANGE_ALL = (1 << 8) - 1,
} PbChange;

PbEditor *pb_editor_new (GSettings *settings);

/* Adds the named actions that edit, move about and play. */
void pb_editor_add_actions (PbEditor *self, GActionMap *map);

/* source is the file the document came from, or NULL; it is saved to only if is_native. */
void pb_editor_load (PbEditor *self, AnimDoc *doc, AnimCursor cursor, const char *source, gboolean is_native);

/* saved is the document that went to path, which need not be the current one any more. */
void pb_editor_mark_saved (PbEditor *self, AnimDoc *saved, const char *path);

/* Empties the drawings whose surfaces cannot be read, so that the rest can be saved, though no longer over the
 * source. Gives a line naming each. */
GPtrArray *pb_editor_clear_damaged (PbEditor *self, GPtrArray *surfaces);

gboolean pb_editor_is_modified (PbEditor *self);

/* These lend, and give NULL where there is no such file. */
const char *pb_editor_get_source (PbEditor *self);
const char *pb_editor_get_save_path (PbEditor *self);

/* For titles: the source's name, or "Untitled". */
char *pb_editor_dup_name (PbEditor *self);

/* A path beside the source, or in fallback_folder, with the source's name but no extension. */
char *pb_editor_dup_stem (PbEditor *self, const char *fallback_folder);

GSettings *pb_editor_get_settings (PbEditor *self);
AnimHistory *pb_editor_get_history (PbEditor *self);
AnimDoc *pb_editor_get_doc (PbEditor *self);

/* The document with the stroke in progress on it. */
AnimDoc *pb_editor_get_shown_doc (PbEditor *self);

AnimCursor pb_editor_get_cursor (PbEditor *self);

/* NULL only in a document with no layers. */
AnimLayer *pb_editor_get_layer (PbEditor *self);

/* Drops the selection, and stops playback if the frame changes. */
void pb_editor_go_to (PbEditor *self, AnimCursor cursor);
void pb_editor_go_to_frame (PbEditor *self, int frame);
void pb_editor_go_to_layer (PbEditor *self, AnimId layer);

/* Sorted AnimKeyRef. While it is empty, commands act on the key showing at the cursor. */
GArray *pb_editor_get_selection (PbEditor *self);
gboolean pb_editor_is_selected (PbEditor *self, AnimKeyRef key);
void pb_editor_select (PbEditor *self, const AnimKeyRef *keys, guint n_keys);

/* Changes made with the same gesture, unless it is 0, are one undo step. */
void pb_editor_set_param (PbEditor *self, AnimId layer, int param, AnimValue value, guint64 gesture);
void pb_editor_set_range (PbEditor *self, int first_frame, int last_frame, guint64 gesture);

/* A stroke, in canvas pixels. The brush's colour is sRGB. */
void pb_editor_pen_down (PbEditor *self, const AnimBrush *brush, AnimPenSample sample);
void pb_editor_pen_move (PbEditor *self, const AnimPenSample *samples, guint n_samples);
void pb_editor_pen_up (PbEditor *self);

/* Puts any stroke in progress into the document at once. Call it before acting on the document. */
void pb_editor_settle (PbEditor *self);

gboolean pb_editor_is_playing (PbEditor *self);
void pb_editor_set_playing (PbEditor *self, gboolean playing);
