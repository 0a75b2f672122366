/* The camera on the canvas: its frame, the drags that move it, and the view through it. */
#pragma once

#include "canvas/canvas-tools.h"
#include "doc/camera.h"

typedef struct
{
  gboolean looked_through; /* when the view was last fitted */
  int handle;              /* that is being dragged */
  GskRenderNode *frame;    /* may be NULL */
  guint64 frame_key;
} PbCameraState;

/* From the current layer's paper to what the canvas shows, which differ while it looks through the camera.
 * FALSE, with the identity, if the camera has gone past that layer. */
gboolean pb_canvas_get_layer_view (PbCanvas *self, AnimMatrix *out_view);

/* The gesture that takes the place of the tool's because of the camera, or NULL. */
const PbCanvasGesture *pb_canvas_get_camera_gesture (PbCanvas *self);

/* Whether the paper is shown with a camera's frame on it. */
gboolean pb_canvas_shows_frame (PbCanvas *self);
void pb_canvas_snapshot_camera (PbCanvas *self, GtkSnapshot *snapshot);

/* The corners on the widget, clockwise from the top left, of what a lens sees of the layers at a depth. */
gboolean pb_canvas_find_frame (PbCanvas *self, const AnimLens *lens, double depth, AnimPoint out_corners[4]);

extern const PbCanvasGesture pb_canvas_aiming;
