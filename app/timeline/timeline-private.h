#pragma once

#include "doc/edit-keys.h"
#include "doc/edit-strips.h"
#include "timeline/timeline.h"
#include "timeline/waveforms.h"

#define LAYER_ROW_HEIGHT 28
#define PICTURE_ROW_HEIGHT (PB_THUMBNAIL_HEIGHT + 12)
#define PARAM_ROW_HEIGHT 22
#define KEY_RADIUS 5.5
/* From this zoom on, blocks show their drawings. */
#define PICTURE_FRAME_WIDTH 42

typedef struct
{
  AnimTrack track;
  int depth;
  int place;       /* of its layer among those on the timeline, from the top */
  int top, height; /* from the top of the first row */
  int last_param;  /* of a row that folds, its layer's last keyed one; otherwise ANIM_DRAWINGS */
} PbRow;

/* What a drag would do if it ended now. It is drawn over the document as it is, so that it costs no more on a
 * long shot than on a short one. */
typedef struct
{
  enum
  {
    PB_LANDING_NONE,
    PB_LANDING_KEYS,
    PB_LANDING_HOLD,
    PB_LANDING_HOLDS, /* several, which the editor previews */
    PB_LANDING_BAR,   /* which the editor previews too */
    PB_LANDING_ROW
  } kind;
  AnimDragMode mode;
  int by_frames, by_layers;
  int hold; /* the length of the one being changed, as it was */
  AnimStripDrag bar_drag;
} PbLanding;

struct _PbTimeline
{
  PbTimeView parent_instance;

  GArray *rows; /* PbRow, of rows_doc */
  AnimDoc *rows_doc;
  gboolean folds_changed; /* since they were listed */
  gboolean shows_pictures;
  gboolean names_change; /* with the frame, since a layer's visibility is keyed */
  GHashTable *twins;     /* the ids of the selected drawings */
  GHashTable *refolded;  /* the ids of the layers that are not folded as their kind is at first */
  PbThumbnails *thumbnails;
  PbWaveforms *waveforms;

  AnimCell pressed; /* the row and frame under the press */
  int pressed_key;  /* the frame of the key there, or -1 */
  AnimCell anchor;  /* where Shift+click selects from */
  int room_before;  /* the frame of the earliest key being dragged */
  PbLanding landing;

  GtkWidget *field; /* for typing names */
};

double pb_timeline_y_of (PbTimeline *self, const PbRow *row);

/* These give NULL where there is no row. */
const PbRow *pb_timeline_row_at (PbTimeline *self, double y);
const PbRow *pb_timeline_find_row (PbTimeline *self, AnimId layer, int param);

/* The nearest. There must be at least one. */
const PbRow *pb_timeline_row_near (PbTimeline *self, double y);

/* Calls func for each row in view. */
void pb_timeline_draw_rows (PbTimeline *self, const PbPainter *p,
                            void (*func) (PbTimeline *, const PbPainter *, const PbRow *));

/* timeline-names.c */
void pb_timeline_draw_names (PbTimeView *view, const PbPainter *p);
void pb_timeline_draw_row_landing (PbTimeline *self, const PbPainter *p);
const PbGrip *pb_timeline_press_name (PbTimeline *self, const PbRow *row, double x);
gboolean pb_timeline_is_on_name (const PbRow *row, double x);
char *pb_timeline_describe_name (const PbRow *row, double x);

/* timeline-keys.c */
void pb_timeline_draw_body (PbTimeView *view, const PbPainter *p);
void pb_timeline_draw_over (PbTimeView *view, const PbPainter *p);

/* timeline-blocks.c. A block is drawn where its start and end say, which a drag may have changed. */
void pb_timeline_draw_block (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block,
                             gboolean selected);
void pb_timeline_draw_value (PbTimeline *self, const PbPainter *p, const PbRow *row, AnimBlock block,
                             gboolean selected);
char *pb_timeline_describe_block (const PbRow *row, int frame);

/* timeline-groups.c */
gboolean pb_row_is_group (const PbRow *row);
gboolean pb_row_has_key_inside (const PbRow *row, int frame);
void pb_timeline_draw_group (PbTimeline *self, const PbPainter *p, const PbRow *row);

/* timeline-folds.c */
void pb_timeline_note_param_row (PbTimeline *self, AnimTrack track);
gboolean pb_row_folds (const PbRow *row);
gboolean pb_timeline_is_folded (PbTimeline *self, AnimLayer *layer);
void pb_timeline_toggle_fold (PbTimeline *self, AnimLayer *layer);

/* Unfolds the layer whose property is the current row. */
void pb_timeline_unfold_current (PbTimeline *self);

/* As pb_editor_select_between, but a row that folds stands for its properties too. */
void pb_timeline_select_between (PbTimeline *self, AnimCell from, AnimCell to);

/* timeline-strips.c. row may be NULL for the first. */
gboolean pb_row_is_strip (const PbRow *row);
void pb_timeline_draw_strip (PbTimeline *self, const PbPainter *p, const PbRow *row);

/* timeline-strip-input.c. These give NULL off the bar. */
const PbGrip *pb_timeline_press_strip (PbTimeline *self, const PbRow *row, double x);
const char *pb_timeline_choose_strip_cursor (PbTimeline *self, const PbRow *row, double x);
char *pb_timeline_describe_strip (PbTimeline *self, const PbRow *row, double x);
char *pb_timeline_describe_strip_drag (PbTimeline *self);

/* timeline-input.c */
void pb_timeline_class_init_input (PbTimeViewClass *class);

/* timeline-waves.c. It draws nothing for a layer with no sound. */
void pb_timeline_draw_waveform (PbTimeline *self, const PbPainter *p, AnimLayer *layer, double top,
                                double height);

/* timeline-field.c */
void pb_timeline_init_field (PbTimeline *self);
void pb_timeline_place_field (PbTimeline *self);
