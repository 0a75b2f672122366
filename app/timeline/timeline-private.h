#pragma once

#include "doc/edit-keys.h"
#include "timeline/timeline.h"

#define NAMES_WIDTH 168
#define RULER_HEIGHT 26
#define LAYER_ROW_HEIGHT 28
#define PARAM_ROW_HEIGHT 22
#define INDENT 14

typedef struct
{
  AnimTrack track;
  int depth;
  int top, height; /* from the top of the first row */
} PbRow;

typedef enum
{
  PB_DRAG_NONE,
  PB_DRAG_SCRUB,
  PB_DRAG_KEYS,
  PB_DRAG_HOLD
} PbDragKind;

typedef struct
{
  PbDragKind kind;
  AnimKeyRef pressed; /* the row and frame under the press */
  AnimKeyRef key;     /* the key there; its frame is -1 if there is none */
  double start_x, x;  /* start_x includes the scroll */
  GdkModifierType modifiers;
  gboolean moved;
  int by_frames;
  guint scroller;
} PbDrag;

struct _PbTimeline
{
  GtkWidget parent_instance;

  PbEditor *editor;
  GtkAdjustment *across, *down;
  int frame_width;

  /* What is drawn: the editor's document and selection, or what they would be if a drag ended now. */
  AnimDoc *doc;
  GArray *selection;
  GArray *rows; /* PbRow */
  int last_key_frame;
  GskRenderNode *sheet; /* all but the playhead, so that playing draws nothing else again */

  PbDrag drag;
  AnimKeyRef anchor; /* where Shift+click selects from */
  double pointer_x;
  double zoom_scroll; /* wheel notches not yet turned into a zoom step */
};

/* doc and selection may be NULL for the editor's. */
void pb_timeline_show (PbTimeline *self, AnimDoc *doc, GArray *selection);

void pb_timeline_zoom (PbTimeline *self, int direction);

double pb_timeline_x_of (PbTimeline *self, int frame);
int pb_timeline_frame_at (PbTimeline *self, double x);
double pb_timeline_y_of (PbTimeline *self, const PbRow *row);

/* NULL on the ruler and below the last row. */
const PbRow *pb_timeline_row_at (PbTimeline *self, double y);

void pb_timeline_draw_sheet (PbTimeline *self, cairo_t *cr);
void pb_timeline_snapshot_playhead (PbTimeline *self, GtkSnapshot *snapshot);
void pb_timeline_init_input (PbTimeline *self);
