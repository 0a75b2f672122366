/* Shows the current frame, and takes the pen. It emits
 *
 *   "zoomed" ()
 *   "failed" (const GError *error)  the frame's pixels could not be read */
#pragma once

#include "editor/editor.h"

#include <gtk/gtk.h>

#define PB_TYPE_CANVAS (pb_canvas_get_type ())
G_DECLARE_FINAL_TYPE (PbCanvas, pb_canvas, PB, CANVAS, GtkWidget)

void pb_canvas_set_editor (PbCanvas *self, PbEditor *editor);

/* Screen pixels to a canvas pixel. */
double pb_canvas_get_zoom (PbCanvas *self);

/* These zoom about the pointer if it is on the canvas, and otherwise about the middle. */
void pb_canvas_set_zoom (PbCanvas *self, double zoom);
void pb_canvas_step_zoom (PbCanvas *self, int direction);

/* Fits the whole picture, and goes on doing so until the user zooms or pans. */
void pb_canvas_fit (PbCanvas *self);

/* While set, the pen pans instead of drawing. */
void pb_canvas_set_pan_key (PbCanvas *self, gboolean held);
