/* What the pen does on the canvas with each tool. */
#pragma once

#include "canvas/canvas.h"
#include "widgets/painter.h"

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
} PbCanvasGesture;

extern const PbCanvasGesture pb_canvas_painting, pb_canvas_moving, pb_canvas_unpegging;

typedef struct
{
  /* canvas-move.c */
  AnimDoc *anchor_doc;
  AnimId anchor_layer;
  AnimPoint anchor;
} PbToolState;

void pb_canvas_init_tools (PbCanvas *self);
void pb_canvas_clear_tools (PbCanvas *self);
void pb_canvas_tools_follow_editor (PbCanvas *self, guint changes);

const PbCanvasGesture *pb_canvas_get_tool_gesture (PbCanvas *self);
void pb_canvas_snapshot_tool (PbCanvas *self, const PbCanvasGesture *gesture, GtkSnapshot *snapshot);
