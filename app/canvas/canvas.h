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

/* Keys that change what the pen does while they are down. */
typedef enum
{
  PB_HELD_NONE,
  PB_HELD_PAN,
  PB_HELD_FLIP, /* moving sideways shows the neighbouring poses */
  PB_HELD_PEGS, /* dragging shifts an onion skin, or with Shift turns it */
  PB_N_HELD_KEYS
} PbHeldKey;

void pb_canvas_hold_key (PbCanvas *self, PbHeldKey key, gboolean down);
