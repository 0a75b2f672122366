/* What the timeline and the curve editor share: a column of names, a ruler over a body that scrolls in time,
 * the playhead, and the mechanics of a drag. Only what is in view is ever drawn. */
#pragma once

#include "editor/editor.h"
#include "widgets/clicks.h"
#include "widgets/painter.h"

#define NAMES_WIDTH 220
#define RULER_HEIGHT 38
#define USUAL_FRAME_WIDTH 22

/* The ruler's bands, from the top: seconds and markers, frame numbers, and the playback range. */
#define RULER_NUMBERS_TOP 15
#define RULER_RANGE_TOP 31
#define MARKER_MOST_WIDTH 140

#define PB_TYPE_TIME_VIEW (pb_time_view_get_type ())
#define PB_TIME_VIEW(object) G_TYPE_CHECK_INSTANCE_CAST (object, PB_TYPE_TIME_VIEW, PbTimeView)
#define PB_TIME_VIEW_GET_CLASS(object) G_TYPE_INSTANCE_GET_CLASS (object, PB_TYPE_TIME_VIEW, PbTimeViewClass)

typedef struct PbTimeView PbTimeView;

/* What a press does. move is called once the pointer has gone far enough to mean it, and click if it never did.
 * end follows a drag, with FALSE if that was cancelled. Any may be NULL. */
typedef struct
{
  void (*move) (PbTimeView *view);
  void (*end) (PbTimeView *view, gboolean apply);
  void (*click) (PbTimeView *view);
  gboolean scrolls_time, scrolls_rows; /* when the pointer leaves the body */
} PbGrip;

typedef struct
{
  const PbGrip *grip; /* NULL when nothing is pressed */
  AnimPoint start, point;
  double start_frames; /* as pb_time_view_frames_at gave for the press */
  GdkModifierType modifiers;
  gboolean moved; /* FALSE until the first move has returned */
  guint scroller;
} PbTimeDrag;

struct PbTimeView
{
  GtkWidget parent_instance;

  PbEditor *editor;
  AnimDoc *doc;                 /* with any preview on it */
  GtkAdjustment *across, *down; /* in pixels */
  double frame_width;
  int last_key_frame;
  GdkTexture *sheet; /* all but the playhead, so that playing draws nothing else again */

  PbTimeDrag drag;
  PbClicks clicks;
  gboolean handling; /* a change to the editor is this view's own doing */
  AnimPoint pointer, panned;
  gboolean hovering;
  double zoom_scroll; /* wheel notches not yet turned into a zoom step */
};

typedef struct
{
  GtkWidgetClass parent_class;

  gboolean scrubbing_deselects;

  /* Follows the editor, or with no changes a zoom or a new size, and gives the height of the rows of names. */
  int (*update) (PbTimeView *view, guint changes);
  void (*draw_names) (PbTimeView *view, const PbPainter *p);
  void (*draw_body) (PbTimeView *view, const PbPainter *p);
  void (*draw_over) (PbTimeView *view, const PbPainter *p); /* after what is out of range has been dimmed */
  void (*fit) (PbTimeView *view);

  /* These are given points below the ruler, and the last two may give NULL. */
  const PbGrip *(*press) (PbTimeView *view, AnimPoint point);
  void (*double_click) (PbTimeView *view, AnimPoint point);
  const char *(*choose_menu) (PbTimeView *view, const AnimPoint *point); /* NULL when asked by keyboard */
  const char *(*choose_cursor) (PbTimeView *view, AnimPoint point);
  char *(*describe) (PbTimeView *view, AnimPoint point);

  /* Upright movement over the body: a plain wheel, by notches, or a pan, by pixels. NULL scrolls the rows. */
  void (*wheel) (PbTimeView *view, double notches);
  void (*pan) (PbTimeView *view, double pixels);
} PbTimeViewClass;

GType pb_time_view_get_type (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PbTimeView, g_object_unref)

void pb_time_view_set_editor (PbTimeView *self, PbEditor *editor);
void pb_time_view_redraw (PbTimeView *self);

/* Works out the rows and the scrollbars again, and redraws. */
void pb_time_view_refresh (PbTimeView *self);

/* About the pointer if it is on the view, and otherwise about the playhead. */
void pb_time_view_zoom (PbTimeView *self, int direction);
void pb_time_view_show_frames (PbTimeView *self, double start, double end);

/* A frame's left edge, and the reverse. */
double pb_time_view_x_of (PbTimeView *self, double frames);
double pb_time_view_frames_at (PbTimeView *self, double x);
int pb_time_view_frame_at (PbTimeView *self, double x);

/* The same x, whole and kept near the view, since Cairo's coordinates are fixed-point. */
double pb_time_view_near_x_of (PbTimeView *self, double frames);

/* Of the top of the first row. */
double pb_time_view_get_rows_y (PbTimeView *self);

/* time-view-input.c */
void pb_time_view_init_input (PbTimeView *self);
void pb_time_view_cancel_drag (PbTimeView *self);
double pb_time_view_get_dragged_frames (PbTimeView *self);

/* For the end of a grip that previews an action. */
void pb_time_view_end_preview (PbTimeView *self, gboolean apply);

/* The context menu at the playhead. */
void pb_time_view_pop_up_menu (PbTimeView *self);

/* ruler.c */
void pb_ruler_draw (PbTimeView *view, const PbPainter *p);
void pb_ruler_draw_range (PbTimeView *view, const PbPainter *p);
void pb_ruler_snapshot_playhead (PbTimeView *view, GtkSnapshot *snapshot);

/* ruler-input.c */
const PbGrip *pb_ruler_press (PbTimeView *view, AnimPoint point);
void pb_ruler_double_click (PbTimeView *view, AnimPoint point);
const char *pb_ruler_choose_cursor (PbTimeView *view, AnimPoint point);
char *pb_ruler_describe (PbTimeView *view, AnimPoint point);
