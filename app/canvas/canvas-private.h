#pragma once

#include "canvas/canvas-paint.h"
#include "canvas/canvas-tools.h"
#include "canvas/canvas.h"
#include "canvas/renderer.h"
#include "widgets/painter.h"

typedef struct
{
  AnimRect area;
  guint64 key;
  GdkTexture *texture;
} PbTexture;

struct _PbCanvas
{
  GtkWidget parent_instance;

  PbEditor *editor;
  PbRenderer *renderer;

  /* The view, in device pixels. */
  double zoom;
  AnimPoint corner; /* of the picture; drawn at the nearest whole pixel */
  gboolean fitted;

  GArray *textures; /* PbTexture, of the last rendering */
  double textures_zoom;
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

  double pinch_zoom;

  PbPenState pen;
  PbToolState tools;

  /* canvas-skins.c */
  double flip_from;
  AnimOffPegs off_pegs; /* the skin taken last, as it lay then */
  AnimPoint pivot;
  gboolean turning;
};

void pb_canvas_init_input (PbCanvas *self);
void pb_canvas_update_cursor (PbCanvas *self);

/* What a press of the pen would do now. */
const PbCanvasGesture *pb_canvas_choose_gesture (PbCanvas *self);

void pb_canvas_follow_flip (PbCanvas *self);

/* Events give positions on the window's surface. */
AnimPoint pb_canvas_surface_to_widget (PbCanvas *self, AnimPoint point);

/* In the widget's coordinates. */
void pb_canvas_pan (PbCanvas *self, double dx, double dy);
AnimPoint pb_canvas_widget_to_picture (PbCanvas *self, AnimPoint point);
AnimPoint pb_canvas_picture_to_widget (PbCanvas *self, AnimPoint point);
