/* What the gestures of transform masks share, and which of them a mask has. */
#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

#define HANDLE_OUTLINE 1.2

/* A line that later masks may bend is drawn in this many pieces. */
#define LINE_PIECES 12

/* In the widget's pixels: Cairo's coordinates overflow not far beyond. */
#define FAR 1e6

PbMaskView
pb_mask_view_get (PbCanvas *self, gboolean previewed)
{
  AnimDoc *doc = (previewed ? pb_editor_get_previewed_doc : pb_editor_get_doc) (self->editor);
  AnimId id = pb_editor_get_cursor (self->editor).layer;
  AnimLayer *layer = anim_doc_get_layer (doc, id);
  AnimTime time = anim_doc_time_of (doc, pb_editor_get_shown_frame (self->editor));
  gboolean shows = anim_layer_is_transform (layer) && !pb_editor_is_playing (self->editor);

  return (PbMaskView){ self, anim_doc_ref (doc), shows ? layer : NULL, time,
                       anim_placement_new (doc, id, time) };
}

void
pb_mask_view_clear (PbMaskView *view)
{
  anim_doc_unref (view->doc);
  anim_placement_unref (view->placement);
}

AnimPoint
pb_mask_view_show (const PbMaskView *view, AnimPoint point)
{
  if (!anim_placement_map (view->placement, point, &point))
    return (AnimPoint){ FAR, FAR };
  point = pb_canvas_picture_to_widget (view->canvas, point);
  return (AnimPoint){ fmax (fmin (point.x, FAR), -FAR), fmax (fmin (point.y, FAR), -FAR) };
}

gboolean
pb_mask_view_find (const PbMaskView *view, AnimPoint place, AnimPoint *out_point)
{
  return anim_placement_unmap (view->placement, pb_canvas_widget_to_picture (view->canvas, place), out_point);
}

void
pb_mask_view_add_line (const PbMaskView *view, const PbPainter *p, AnimPoint from, AnimPoint to)
{
  for (int i = 0; i <= LINE_PIECES; i++)
    {
      AnimPoint place = pb_mask_view_show (view, anim_point_between (from, to, (double) i / LINE_PIECES));

      (i == 0 ? cairo_move_to : cairo_line_to) (p->cr, place.x, place.y);
    }
}

void
pb_mask_draw_handle (const PbPainter *p, AnimPoint place, AnimSegment shape, double radius, gboolean marked)
{
  pb_path_key (p, shape, place.x, place.y, radius);
  pb_paint_colour (p, marked ? p->accent : (GdkRGBA){ 1, 1, 1, 1 }, 1);
  cairo_fill_preserve (p->cr);
  cairo_set_source_rgb (p->cr, 0.1, 0.1, 0.12);
  pb_paint_stroke (p, HANDLE_OUTLINE, 0);
}

gboolean
pb_canvas_begin_mask_drag (PbCanvas *self)
{
  pb_editor_set_playing (self->editor, FALSE);
  pb_editor_settle (self->editor);

  g_auto (PbMaskView) view = pb_mask_view_get (self, FALSE);
  AnimLayer *owner = view.mask ? anim_doc_get_parent (view.doc, view.mask->id) : NULL;
  AnimLayer *baked = owner ? anim_layer_find_baked_mask (view.doc, owner, view.time) : NULL;
  guint own = 0;
  guint last = 0;

  if (baked && g_ptr_array_find (owner->children, view.mask, &own)
      && g_ptr_array_find (owner->children, baked, &last) && own < last)
    pb_editor_notify (self->editor, "%s", _ ("This frame is baked, so the mask does not act on it"));
  else if (view.mask && pb_mask_view_find (&view, self->pointer, &self->tools.mask.pressed))
    return TRUE;
  else
    pb_editor_notify (self->editor, "%s", _ ("Other masks show no part of this one there"));
  self->gesture = NULL;
  return FALSE;
}

void
pb_mask_state_clear (PbMaskState *state)
{
  g_clear_pointer (&state->box_doc, anim_doc_unref);
  g_clear_pointer (&state->chosen, g_array_unref);
}

const PbCanvasGesture *
pb_canvas_get_mask_gesture (PbCanvas *self)
{
  AnimLayer *mask = pb_editor_get_layer (self->editor);

  if (!anim_layer_is_deform_mask (mask))
    return anim_layer_is_transform (mask) ? &pb_canvas_posing_mask : NULL;
  return anim_deform_mask_get_type (mask) == ANIM_DEFORM_LIQUIFY ? &pb_canvas_liquifying
                                                                 : &pb_canvas_shaping_mask;
}
