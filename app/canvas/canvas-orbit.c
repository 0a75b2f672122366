/* Turning a rig's view by dragging. With Ctrl, dragging up zooms in. */
#include "canvas/canvas-private.h"
#include "editor/editor-clips.h"

#include <glib/gi18n.h>

#define DEGREES_A_PIXEL 0.4
#define PIXELS_TO_DOUBLE 200.0

static void
move (PbCanvas *self, GdkEvent *event)
{
  AnimLayer *rig = pb_editor_get_rig (self->editor);
  AnimTime time =
      anim_doc_time_of (pb_editor_get_shot (self->editor), pb_editor_get_shot_cursor (self->editor).frame);
  AnimPoint by = { self->pointer.x - self->pressed_at.x, self->pointer.y - self->pressed_at.y };
  gboolean zooms = (gdk_event_get_modifier_state (event) & GDK_CONTROL_MASK) != 0;

  if (!rig || !self->dragged)
    return;

  double turn = anim_layer_evaluate (rig, ANIM_RIG_PARAM_TURN, time).v[0];
  double tilt = anim_layer_evaluate (rig, ANIM_RIG_PARAM_TILT, time).v[0];
  double zoom = anim_layer_evaluate (rig, ANIM_RIG_PARAM_ZOOM, time).v[0];

  pb_canvas_preview (self, "orbit-rig",
                     zooms ? g_variant_new ("(ddd)", turn, tilt, round (zoom * exp2 (-by.y / PIXELS_TO_DOUBLE)))
                           : g_variant_new ("(ddd)", round (turn - by.x * DEGREES_A_PIXEL),
                                            round (tilt + by.y * DEGREES_A_PIXEL), zoom));
}

const PbCanvasGesture pb_canvas_orbiting = { "grab", "grabbing", .move = move, .end = pb_canvas_apply_preview };

static void
refuse (PbCanvas *self, GdkEvent *event)
{
  pb_editor_refuse_in_clip (self->editor,
                            _ ("A clip is open, and drawing is for the shot. The transform tool orbits"));
}

/* For every other tool while a clip is open. */
const PbCanvasGesture pb_canvas_in_clip = { "default", "default", refuse };
