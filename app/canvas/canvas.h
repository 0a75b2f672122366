/* Shows the current frame, and takes the pen. It emits
 *
 *   "view-changed" ()               another zoom, angle or mirroring has reached the screen
 *   "failed" (const GError *error)  the frame's pixels could not be read */
#pragma once

#include "editor/editor.h"
#include "render/viewport.h"

#include <gtk/gtk.h>

#define PB_TYPE_CANVAS (pb_canvas_get_type ())
G_DECLARE_FINAL_TYPE (PbCanvas, pb_canvas, PB, CANVAS, GtkWidget)

void pb_canvas_set_editor (PbCanvas *self, PbEditor *editor);

/* Screen pixels to a canvas pixel. */
double pb_canvas_get_zoom (PbCanvas *self);

AnimView pb_canvas_get_view (PbCanvas *self);

/* These zoom about the pointer if it is on the canvas, and otherwise about the middle. */
void pb_canvas_set_zoom (PbCanvas *self, double zoom);
void pb_canvas_step_zoom (PbCanvas *self, int direction);

/* Both are about the middle of the view. They do nothing while the pen is using a tool, whose stroke would
 * jump. */
void pb_canvas_set_turn (PbCanvas *self, double degrees);
void pb_canvas_set_mirrored (PbCanvas *self, gboolean mirrored);

/* Fits the whole picture, and goes on doing so until the user zooms, pans or turns it. */
void pb_canvas_fit (PbCanvas *self);

/* Moves the transform's box along the picture's axis that is nearest to a way on the screen. */
void pb_canvas_nudge (PbCanvas *self, AnimPoint way, int pixels);

/* Keys that change what the pen does while they are down. */
typedef enum
{
  PB_HELD_NONE,
  PB_HELD_PAN,  /* with Shift it turns the view, and with Ctrl zooms */
  PB_HELD_FLIP, /* moving sideways shows the neighbouring poses */
  PB_HELD_PEGS, /* dragging shifts an onion skin, or with Shift turns it */
  PB_N_HELD_KEYS
} PbHeldKey;

void pb_canvas_hold_key (PbCanvas *self, PbHeldKey key, gboolean down);

/* So that the cursor answers Shift and Ctrl before the pointer moves. */
void pb_canvas_hold_modifier (PbCanvas *self, GdkModifierType modifier, gboolean down);

/* Leaves the path that the pen is drawing open. FALSE if it is drawing none. */
gboolean pb_canvas_end_path (PbCanvas *self);

/* Removes the chosen points of the mask whose handles show. FALSE if there are none. */
gboolean pb_canvas_remove_mask_points (PbCanvas *self);
