/* The vector tool's modes that draw rectangles and ellipses. */
#include "canvas/vector-tool.h"

static void
begin_box (PbCanvas *self, GdkEvent *event)
{
  pb_vector_press (self, event);
}

/* Shift makes the sides equal, and Ctrl draws from the middle. */
static void
move_box (PbCanvas *self, GdkEvent *event)
{
  cairo_matrix_t matrix = pb_vector_get_layer_matrix (self);
  AnimPoint from = pb_vector_snap (self, pb_vector_unmap (matrix, self->pressed_at));
  AnimPoint to = pb_vector_snap (self, pb_vector_unmap (matrix, self->pointer));
  double side = fmax (fabs (to.x - from.x), fabs (to.y - from.y));

  if (self->modifiers & GDK_SHIFT_MASK)
    to = (AnimPoint){ from.x + copysign (side, to.x - from.x), from.y + copysign (side, to.y - from.y) };
  if (self->modifiers & GDK_CONTROL_MASK)
    from = anim_point_between (to, from, 2);
  if (self->dragged)
    pb_canvas_preview (self,
                       pb_canvas_setting_is (self, "vector-mode", "ellipse") ? "add-ellipse" : "add-rectangle",
                       g_variant_new ("(dddd)", from.x, from.y, to.x, to.y));
}

/* The outline shows which shape the options change. */
static void
draw_outline (PbCanvas *self, const PbPainter *p)
{
  AnimLayer *shape = pb_editor_get_only_shape (self->editor);
  g_autoptr (GArray) box = anim_spline_new ();

  if (!shape || self->gesture)
    return;

  AnimBox around = anim_shape_measure (shape, pb_vector_get_time (self), ANIM_NO_AFFINE);

  if (!anim_box_is_empty (around))
    anim_spline_add_box (box, around, (AnimPoint){ 0 });
  pb_vector_draw_spline (p, box, pb_vector_get_shape_matrix (self, shape));
}

void
pb_vector_snapshot_box (PbCanvas *self, GtkSnapshot *snapshot)
{
  pb_vector_snapshot (self, snapshot, draw_outline);
}

const PbCanvasGesture pb_vector_boxing = {
  "crosshair",      "crosshair", begin_box, move_box, pb_canvas_apply_preview, pb_vector_snapshot_box,
  .escapable = TRUE
};
