#pragma once

#include "editor/editor-file.h"
#include "editor/editor-fill.h"
#include "editor/editor-paint.h"
#include "editor/editor-play.h"
#include "editor/editor-transform.h"
#include "editor/editor-view.h"
#include "editor/editor.h"
#include "editor/speaker.h"
#include "ops/filter-drawings.h"
#include "paint/stroke.h"

typedef struct
{
  const char *name;
  const char *parameter_type;

  /* amount lets several actions share a function. */
  void (*run) (PbEditor *self, int amount, GVariant *parameter);
  int amount;

  gboolean edits_nothing; /* so it need not wait for work that is running */

  /* For the marks in menus; may be NULL. */
  GVariant *(*get_state) (PbEditor *self);

} PbEditorAction;

/* Each ends with a NULL name. */
extern const PbEditorAction pb_key_actions[], pb_range_actions[], pb_curve_actions[], pb_sheet_actions[],
    pb_select_actions[], pb_layer_actions[], pb_property_actions[], pb_history_actions[], pb_shot_actions[],
    pb_play_actions[], pb_view_actions[], pb_merge_actions[], pb_resize_actions[], pb_filter_actions[],
    pb_palette_actions[], pb_fill_actions[], pb_draw_actions[], pb_mask_actions[], pb_transform_actions[];
extern const PbEditorAction pb_shape_actions[], pb_shape_draw_actions[], pb_shape_style_actions[];
extern const PbEditorAction pb_camera_actions[], pb_link_actions[], pb_strip_actions[];

extern const PbEditorAction pb_transform_mask_actions[], pb_sound_actions[], pb_clip_actions[],
    pb_scene_actions[];

typedef struct PbWork PbWork;
typedef struct PbHeldStroke PbHeldStroke;

/* While an action is running for a preview, what it commits is kept here and not in the history. */
typedef struct
{
  gboolean running, accepted;
  const PbEditorAction *action;
  GVariant *parameter;
  AnimDoc *doc;
  AnimSelection *selection; /* NULL for the editor's own */
  PbWork *work, *next_work; /* that are making doc */
} PbPreview;

typedef struct PbPlayer PbPlayer;

typedef struct PbJournalLink PbJournalLink;

struct _PbEditor
{
  GObject parent_instance;

  GSettings *settings;
  GSettings
      *options; /* a copy for commands to read, which is as it was when the one that is running was given */
  AnimHistory *history;
  AnimCursor cursor;
  int row;           /* the current layer's track that commands act on */
  int current_param; /* the keyable one that was changed or chosen last */
  PbPreview preview;

  AnimDoc *saved;
  AnimExportSettings *export; /* in place of the documents' own */
  AnimOrigin origin;
  AnimDamage *damage;     /* may be NULL */
  PbJournalLink *journal; /* likewise */

  /* editor-clip-files.c */
  GPtrArray *opened_clips, *written_clips; /* AnimLibrary: at most one of each source */

  /* editor-select.c */
  AnimSelection *selection;
  AnimCell corners[2]; /* of its range: the one that stays, and the one that moves */
  gboolean has_corners;

  /* editor-paint.c */
  AnimStroke *stroke;
  AnimPaintTarget target;
  gboolean erasing, pen_lifted;
  AnimDoc *with_stroke;

  /* editor-work.c and editor-waiting.c */
  PbWork *work;
  PbWork *undone_work;          /* that undo cut short, until the next edit */
  AnimDoc *shown_while_working; /* its last preview */
  GQueue waiting;
  gboolean navigated;   /* since input last had to wait */
  gboolean changed_row; /* in the course of that */
  gboolean catching_up; /* going back to where some was given */
  PbHeldStroke *held_stroke;

  /* editor-stage.c */
  AnimDoc *staged;     /* the open clip, or NULL */
  guint stage_changes; /* that the next new document is announced with */

  /* editor-camera.c */
  gboolean looks_through;

  /* editor-fill.c */
  AnimId references[PB_N_READERS];

  /* editor-filter.c */
  AnimFilterSetting last_filter; /* has no filter until one is used */

  /* editor-transform.c */
  PbTransform transform;
  gboolean transforming, transform_is_current;
  GArray *adjustments;  /* PbTransform: as it began, and after each; empty until the first */
  guint adjusted;       /* the one in force */
  guint64 adjusting;    /* the gesture that made it */
  AnimCutout *floating; /* that is being pasted */

  /* editor-shapes.c */
  struct
  {
    GArray *chosen, *previewed; /* AnimId */
    int knot;
    AnimId row; /* the shape that the current row belongs to, if any */
    AnimLayerDraft *pattern;
    AnimColour offered; /* for its fill, by the next shape drawn by hand; transparent for none */
  } shapes;

  /* editor-play.c */
  PbPlayer *player;

  /* editor-sound.c */
  PbSpeaker *speaker; /* NULL until something is heard */
  gboolean told_of_silence;

  /* editor-view.c */
  int flipped_to; /* a frame, or -1 */
  GArray *off_pegs;
};

void pb_editor_emit (PbEditor *self, guint changes);
void pb_editor_refuse (PbEditor *self, const GError *error, int param);

/* A remedy for the notice that has just been given. action is a detailed one, with its prefix. */
void pb_editor_offer (PbEditor *self, const char *label, const char *action);

/* Adds a step to the history, and shows nothing. */
void pb_editor_push (PbEditor *self, AnimDoc *shot, const AnimEdit *edit);

/* Makes edited, which is consumed, the current document, and moves to edit->after. If it is NULL, reports
 * *error. The second also replaces the selection, unless that is NULL. */
gboolean pb_editor_commit (PbEditor *self, AnimDoc *edited, GError **error, AnimEdit edit);
gboolean pb_editor_commit_selecting (PbEditor *self, AnimDoc *edited, GError **error, AnimEdit edit,
                                     const AnimSelection *selection);

/* An edit that leaves the cursor where it is. */
static inline AnimEdit
pb_editor_edit (PbEditor *self, const char *title)
{
  return (AnimEdit){ .title = title, .before = self->cursor, .after = self->cursor };
}

/* The same for one that changes only pixels, or which of them are selected. */
static inline AnimEdit
pb_editor_pixel_edit (PbEditor *self, const char *title)
{
  return (AnimEdit){ title, self->cursor, self->cursor, .only_pixels = TRUE };
}

/* All that an edit to the chosen keys needs. */
typedef struct
{
  AnimDoc *doc; /* lent */
  AnimSelection *keys;
  gboolean selects; /* whether keys, as the edit leaves them, are selected afterwards */
  AnimEdit step;
  GError *error;
} PbKeyEdit;

/* in_force is as for pb_editor_dup_chosen. */
PbKeyEdit pb_editor_begin_keys (PbEditor *self, const char *title, gboolean in_force);
gboolean pb_editor_commit_keys (PbEditor *self, PbKeyEdit *edit, AnimDoc *edited);
void pb_key_edit_clear (PbKeyEdit *edit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PbKeyEdit, pb_key_edit_clear)

/* The selection, or else the key showing at the cursor on the current row. Between the keys of a curve that is
 * none, unless in_force. */
AnimSelection *pb_editor_dup_chosen (PbEditor *self, gboolean in_force);

/* The AnimId of each layer whose drawings the selection is on, or else of the current layer. */
GArray *pb_editor_dup_chosen_layers (PbEditor *self);

/* Moves to cursor after the document has been replaced, and announces both. selection may be NULL. */
void pb_editor_show_new_doc (PbEditor *self, AnimCursor cursor, const AnimSelection *selection);

/* The index of an action's parameter among names, or -1. */
int pb_find_name (const char *const *names, GVariant *name, GError **error);

/* The same, but it refuses any other name. */
int pb_editor_find_name (PbEditor *self, const char *const *names, GVariant *name);

/* And for a member of a tuple. */
int pb_editor_read_name (PbEditor *self, const char *const *names, GVariant *tuple, gsize index);

/* From two numbers of a tuple, and from a list of pairs to an array of AnimPoint. They are kept within limits.
 */
AnimPoint pb_point_from_parameter (GVariant *tuple, gsize index);
GArray *pb_points_from_parameter (GVariant *list);

/* From a property's name and its components, of which any too many are ignored. The name is lent. */
AnimValue pb_value_from_parameter (GVariant *name_and_values, const char **out_name);

/* The colour to paint with, which unless this is a preview becomes the newest recent one. */
AnimColour pb_editor_use_colour (PbEditor *self);

/* pb_editor_preview, but it leaves a transform in progress. */
gboolean pb_editor_preview_unsettled (PbEditor *self, const char *action, GVariant *parameter);

/* Undo and redo, for a direction of -1 and 1, within the transform in progress. FALSE if it has no such step.
 */
gboolean pb_editor_can_step_transform (PbEditor *self, int direction);
gboolean pb_editor_step_transform (PbEditor *self, int direction);

/* From a name, or from the four numbers of a custom curve. */
gboolean pb_way_from_parameter (GVariant *parameter, AnimWay *out_way, GError **error);

/* What an edit that runs off the main thread may change. */
typedef enum
{
  PB_WORK_SHOT,    /* anything */
  PB_WORK_SELECTS, /* which pixels are selected */
  PB_WORK_PIXELS,  /* that, and by anim_work_change_drawings the targets, which are listed for it */
  PB_WORK_MOVES,   /* the same, but a group stands for its layers */
  PB_WORK_PAINTS,  /* as PB_WORK_PIXELS, but it adds paint */
  PB_WORK_DRAWS,   /* the same again, on the drawing at the cursor alone */
} PbWorkScope;

/* For an action: makes func's edit one cancellable job and one undo step. free_data may be NULL. */
void pb_editor_start_work (PbEditor *self, const char *title, PbWorkScope scope, AnimWorkFunc func,
                           gpointer data, GDestroyNotify free_data);

/* Straight after that: has func called with the work's data, if it changes the document and leaves no notice.
 * It does nothing for a preview, or for work that was refused. */
void pb_editor_follow_work (PbEditor *self, PbEditorFunc func);

/* pb_editor_check_drawings, for work of another scope. */
gboolean pb_editor_check_work (PbEditor *self, PbWorkScope scope);

/* Whether the running work changes what a stroke would start from. */
gboolean pb_editor_work_reaches_cursor (PbEditor *self);
void pb_editor_run_waiting (PbEditor *self);

/* TRUE if the stroke has to wait, and so has been put aside. */
gboolean pb_editor_hold_pen_down (PbEditor *self, const AnimBrush *brush, AnimPenSample sample);
gboolean pb_editor_hold_pen_move (PbEditor *self, const AnimPenSample *samples, guint n_samples);
gboolean pb_editor_hold_pen_up (PbEditor *self);

/* Going to a shape's row chooses the shape. Gives the changes. */
guint pb_editor_enter_row (PbEditor *self, AnimCell cell, gboolean of_shape);

/* FALSE unless the cell is on a shape of the drawing at the cursor. All the chosen shapes change. */
gboolean pb_editor_set_shape_param (PbEditor *self, AnimCell at, AnimValue value, guint64 gesture);
/* Keys the current layer as a whole, if it is a transform mask and param is none of its properties. */
gboolean pb_editor_key_transform_mask (PbEditor *self, int param);
/* Forgets the stroke that the pen is making, held or not. FALSE if there is none. */
gboolean pb_editor_abandon_stroke (PbEditor *self);

/* Forgets the newest of the input that waits, if that is a stroke. */
gboolean pb_editor_drop_waiting_stroke (PbEditor *self);

/* Undo does not wait for slow work: it drops the strokes that wait behind it, and then stops it, for redo to
 * start again. These give FALSE where it is the history's turn. */
gboolean pb_editor_undo_work (PbEditor *self);
gboolean pb_editor_redo_work (PbEditor *self);
void pb_editor_drop_undone_work (PbEditor *self);

/* Whether playing would make any sound. */
gboolean pb_editor_is_audible (PbEditor *self);
void pb_editor_play_tape (PbEditor *self, const AnimTape *tape);

/* As pb_speaker_get_heard, and it says once why nothing is heard. */
gboolean pb_editor_get_heard (PbEditor *self, double *out_seconds);

/* The first opens a clip of the current shot, or for all zeros none, and gives the changes without announcing
 * them. The second gives the open clip as another shot has it, or NULL. */
guint pb_editor_set_stage (PbEditor *self, AnimClipRef ref);
AnimDoc *pb_editor_restage (PbEditor *self, AnimDoc *shot);

gboolean pb_editor_open_clip (PbEditor *self, AnimClipRef ref);
void pb_editor_close_clip (PbEditor *self);
void pb_editor_search_tracks (PbEditor *self, const char *text);

/* Refuses while a clip is open. */
gboolean pb_editor_check_in_shot (PbEditor *self);

AnimAutoKey pb_editor_get_auto_key (PbEditor *self);
void pb_editor_drop_stroke (PbEditor *self);
void pb_editor_drop_preview (PbEditor *self);
void pb_editor_drop_player (PbEditor *self);
void pb_editor_drop_preview_work (PbEditor *self);

void pb_editor_drop_waiting (PbEditor *self);

/* editor-file.c. A stroke in progress is no edit yet. */
gboolean pb_editor_has_unsaved_edits (PbEditor *self);

/* editor-journal.c */
void pb_editor_update_journal (PbEditor *self, guint changes);

/* editor-clip-files.c */

void pb_editor_reset_clip_files (PbEditor *self, AnimDoc *opened);

/* editor-shape-style.c. For when the colour has been chosen. */
void pb_editor_offer_fill (PbEditor *self);

/* editor-options.c */
void pb_editor_init_options (PbEditor *self);

/* editor-waiting.c. Calls func with data once all that is waiting now has been run or dropped. */
void pb_editor_after_waiting (PbEditor *self, GDestroyNotify func, gpointer data);
