#pragma once

#include "canvas/canvas-camera.h"
#include "canvas/canvas-paint.h"
#include "canvas/canvas-tools.h"
#include "canvas/canvas.h"
#include "canvas/renderer.h"
#include "editor/editor-paint.h"
#include "editor/editor-play.h"
#include "editor/editor-transform.h"
#include "editor/editor-view.h"
#include "widgets/painter.h"

typedef struct
{
  AnimRect area;
  guint64 key;
  GdkTexture *texture;
} PbTexture;

/* Of the picture's width and height, as in SMPTE ST 2046-1 and EBU R 95. */
#define PB_ACTION_SAFE 0.93
#define PB_TITLE_SAFE 0.90

typedef struct
{
  double grid_spacing; /* 0 for no grid */
  gboolean safe_areas;
  gboolean framed;     /* the safe areas are in the camera's frame instead */
  GskRenderNode *node; /* may be NULL */
  AnimViewport port;   /* that it was made for, as is scale */
  int scale;
} PbGuides;

typedef struct
{
  GdkEventSequence *fingers[2];
  AnimPoint places[2]; /* in device pixels */
  int n_fingers;
  GdkEvent *undecided; /* the landing of a finger that will draw unless a second joins it */
  gboolean drawing;
  AnimPinch pinch;
  double pad_scale; /* of a touchpad's pinch so far, or 0 if there is none to follow */
} PbTouchState;

struct _PbCanvas
{
  GtkWidget parent_instance;

  PbEditor *editor;
  PbRenderer *renderer;

  /* canvas-view.c; the first five are those of an AnimViewport */
  double zoom, degrees;
  gboolean mirrored;
  AnimPoint size, corner;
  gboolean fitted;
  double unsnapped_degrees; /* during a drag */

  PbGuides guides;
  gboolean pixel_grid, checker;

  GArray *textures; /* PbTexture, of the last rendering */
  AnimViewport textures_port;
  guint64 tick; /* of the playback that the textures belong to */
  char *last_failure;

  /* canvas-input.c */
  AnimPoint pointer, last_pointer, pressed_at;
  gboolean hovering, eraser_end;
  GdkModifierType modifiers; /* of the last event */
  gboolean dragged;          /* far enough from the press to mean it */
  PbHeldKey held;
  const PbCanvasGesture *gesture;
  guint button; /* the one that is down, or 0 */

  PbTouchState touch;

  PbPenState pen;
  PbToolState tools;
  PbCameraState camera;

  /* canvas-skins.c */
  double flip_from;
  AnimOffPegs off_pegs; /* the skin taken last, as it lay then */
  AnimPoint pivot;
  gboolean turning;
};

extern const PbCanvasGesture pb_canvas_panning, pb_canvas_turning, pb_canvas_zooming;

void pb_canvas_request_render (PbCanvas *self);

AnimViewport pb_canvas_get_viewport (PbCanvas *self);
void pb_canvas_set_viewport (PbCanvas *self, AnimViewport port, gboolean fitted);
gboolean pb_canvas_is_using_tool (PbCanvas *self);

void pb_guides_follow_settings (PbGuides *guides, GSettings *settings);
void pb_guides_snapshot (PbGuides *guides, GtkSnapshot *snapshot, const AnimViewport *port, int scale,
                         gboolean framed);
void pb_guides_clear (PbGuides *guides);

/* What a pen does, and a finger that draws. */
void pb_canvas_track_pointer (PbCanvas *self, GdkEvent *event);
void pb_canvas_press (PbCanvas *self, GdkEvent *event, guint button);
void pb_canvas_release (PbCanvas *self);

/* FALSE for an event that is not a finger's. */
gboolean pb_canvas_offer_touch (PbCanvas *self, GdkEvent *event);

/* Ignores the fingers that are down until they lift. */
void pb_canvas_drop_touches (PbCanvas *self);

void pb_canvas_init_input (PbCanvas *self);
void pb_canvas_update_cursor (PbCanvas *self);

/* What a press of the pen would do now. */
const PbCanvasGesture *pb_canvas_choose_gesture (PbCanvas *self);

void pb_canvas_follow_flip (PbCanvas *self);

/* Events give positions on the window's surface. */
AnimPoint pb_canvas_surface_to_widget (PbCanvas *self, AnimPoint point);

/* In the widget's coordinates. */
void pb_canvas_pan (PbCanvas *self, double dx, double dy);
AnimPoint pb_canvas_widget_to_device (PbCanvas *self, AnimPoint point);
AnimPoint pb_canvas_widget_to_picture (PbCanvas *self, AnimPoint point);
AnimPoint pb_canvas_picture_to_widget (PbCanvas *self, AnimPoint point);
