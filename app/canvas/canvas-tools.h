/* What the pen does on the canvas with each tool. */
#pragma once

#include "canvas/canvas-masks.h"
#include "canvas/canvas.h"
#include "canvas/outline.h"
#include "editor/transform.h"
#include "widgets/painter.h"

/* Radians that Shift keeps a line or a turn to. */
#define PB_ANGLE_STEP (G_PI / 12)

/* From the pen going down to its coming up. The functions may be NULL, and may clear the canvas's gesture to
 * ignore the rest of the drag. */
typedef struct
{
  const char *cursor, *pressed_cursor;
  void (*begin) (PbCanvas *self, GdkEvent *event);
  void (*move) (PbCanvas *self, GdkEvent *event);
  void (*end) (PbCanvas *self);

  /* What it shows over the picture, also before the pen is down. The second costs a surface of the canvas's
   * size. */
  void (*snapshot) (PbCanvas *self, GtkSnapshot *snapshot);
  void (*draw) (PbCanvas *self, const PbPainter *p);

  void (*hover) (PbCanvas *self); /* the pointer has moved with the pen up */
  gboolean escapable;             /* Escape abandons its drag, outside which it draws nothing */
} PbCanvasGesture;

extern const PbCanvasGesture pb_canvas_painting, pb_canvas_moving, pb_canvas_unpegging, pb_canvas_filling,
    pb_canvas_shading, pb_canvas_shaping, pb_canvas_picking, pb_canvas_selecting, pb_canvas_transforming,
    pb_canvas_moving_pixels, pb_canvas_orbiting, pb_canvas_in_clip;

extern const PbCanvasGesture pb_canvas_posing_mask, pb_canvas_shaping_mask, pb_canvas_liquifying;

/* NULL unless a transform mask is current. */
const PbCanvasGesture *pb_canvas_get_mask_gesture (PbCanvas *self);

typedef struct
{
  PbOutline *outline;
  PbMaskState mask;

  /* canvas-paths.c */
  GArray *path; /* AnimPoint, on the picture */
  GdkModifierType pressed_with, held_since_press;

  /* canvas-transform.c */
  PbTransform pressed_transform;
  guint64 drag; /* tells one from the next */
  int handle;
  gboolean holds_transform;

  /* canvas-move.c */
  AnimDoc *anchor_doc;
  AnimId anchor_layer;
  AnimPoint anchor;
} PbToolState;

void pb_canvas_init_tools (PbCanvas *self);
void pb_canvas_clear_tools (PbCanvas *self);
void pb_canvas_tools_follow_editor (PbCanvas *self, guint changes);

const PbCanvasGesture *pb_canvas_get_tool_gesture (PbCanvas *self);
const PbCanvasGesture *pb_canvas_get_vector_gesture (PbCanvas *self);
void pb_canvas_snapshot_tool (PbCanvas *self, const PbCanvasGesture *gesture, GtkSnapshot *snapshot);

/* A faint line for each stroke that waits behind work. */
void pb_canvas_snapshot_waiting (PbCanvas *self, GtkSnapshot *snapshot);

/* Previews an action for a drag. If it is refused, says why and ends the drag. */
gboolean pb_canvas_preview (PbCanvas *self, const char *action, GVariant *parameter);

/* For the end of such a drag. */
void pb_canvas_apply_preview (PbCanvas *self);

gboolean pb_canvas_setting_is (PbCanvas *self, const char *key, const char *value);

/* The cursor for a handle that scales a box. Both places are on the widget. */
const char *pb_canvas_choose_resize_cursor (AnimPoint middle, AnimPoint handle);

/* Calls func with a painter over the whole canvas. */
void pb_canvas_snapshot_drawn (PbCanvas *self, GtkSnapshot *snapshot,
                               void (*func) (PbCanvas *self, const PbPainter *p));

/* From the picture's pixels to the widget's. */
cairo_matrix_t pb_canvas_get_view_matrix (PbCanvas *self);

/* Adds points of the picture to the path; and strokes that dark on light, so that it shows on any picture. */
void pb_canvas_path_through (PbCanvas *self, const PbPainter *p, const AnimPoint *points, guint count);
void pb_canvas_stroke_guide (const PbPainter *p, double dash);
