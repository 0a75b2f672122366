/* The vector tool's mode that selects shapes, and moves, scales and turns them by a box. */
#include "canvas/vector-tool.h"

#define KNOB_DISTANCE 24.0

/* Handles are numbered row by row over the box, from 0 to 8. */
enum
{
  BODY = 4,
  KNOB = 9,
  PIVOT,
  MARQUEE
};

/* One shape has its own box and pivot, and several have the layer's axes. */
typedef struct
{
  AnimBox box;
  AnimPoint pivot;
  cairo_matrix_t matrix; /* to the widget */
} Frame;

static Frame
find_frame (PbCanvas *self)
{
  g_autoptr (GPtrArray) chosen = pb_editor_list_shapes (self->editor);
  AnimShapes *shapes = pb_vector_get_shapes (self);
  AnimTime time = pb_vector_get_time (self);
  AnimBox box = ANIM_EMPTY_BOX;

  if (chosen->len == 1)
    return (Frame){ anim_shape_measure (chosen->pdata[0], time, ANIM_NO_AFFINE),
                    anim_shape_get_pivot (chosen->pdata[0], time),
                    pb_vector_get_shape_matrix (self, chosen->pdata[0]) };
  for (guint i = 0; i < chosen->len; i++)
    {
      AnimLayer *shape = chosen->pdata[i];
      cairo_matrix_t matrix = anim_affine_then (anim_shape_get_matrix (shape, time),
                                                anim_shapes_get_matrix_around (shapes, shape->id, time));

      box = anim_box_unite (box, anim_shape_measure (shape, time, matrix));
    }
  return (Frame){ box, anim_point_between (box.low, box.high, 0.5), pb_vector_get_layer_matrix (self) };
}

static AnimPoint
place_of (AnimBox box, int handle)
{
  int row = handle / 3;

  return anim_affine_map (anim_affine_onto (box), (AnimPoint){ handle % 3 / 2.0, row / 2.0 });
}

static AnimPoint
shown_at (const Frame *frame, int grip)
{
  AnimPoint place = anim_affine_map (
      frame->matrix, grip == PIVOT ? frame->pivot : place_of (frame->box, grip == KNOB ? 1 : grip));
  double length = fmax (hypot (frame->matrix.xy, frame->matrix.yy), 1e-9);

  if (grip != KNOB)
    return place;
  return (AnimPoint){ place.x - frame->matrix.xy / length * KNOB_DISTANCE,
                      place.y - frame->matrix.yy / length * KNOB_DISTANCE };
}

/* In a small box the handles give way to the middle, which is -1 as all else is. */
static int
find_grip (PbCanvas *self, const Frame *frame)
{
  double nearest = PB_GRIP_REACH;
  int found = -1;

  if (anim_box_is_empty (frame->box))
    return -1;
  if (self->modifiers & GDK_CONTROL_MASK && pb_editor_get_only_shape (self->editor)
      && pb_vector_distance (self, frame->matrix, frame->pivot) < PB_GRIP_REACH)
    return PIVOT;
  for (int i = 0; i <= KNOB; i++)
    {
      int grip = (i + BODY) % (KNOB + 1);
      double distance = pb_vector_distance (self, ANIM_NO_AFFINE, shown_at (frame, grip));

      if (distance < nearest)
        {
          nearest = distance;
          found = grip;
        }
    }
  return found == BODY ? -1 : found;
}

/* Inside a group that has been entered, its own shapes come first. */
static AnimLayer *
pick (PbCanvas *self, GPtrArray *chosen)
{
  AnimShapes *shapes = pb_vector_get_shapes (self);
  AnimLayer *group = chosen->len > 0 ? anim_shapes_get_parent (shapes, ((AnimLayer *) chosen->pdata[0])->id)
                     : shapes        ? shapes->root
                                     : NULL;
  AnimLayer *found = NULL;

  for (; group && !found; group = anim_shapes_get_parent (shapes, group->id))
    found = pb_vector_pick_in (self, group);
  return found;
}

static void
choose (PbCanvas *self, GPtrArray *shapes)
{
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (AnimId));

  for (guint i = 0; i < shapes->len; i++)
    g_array_append_vals (ids, &((AnimLayer *) shapes->pdata[i])->id, 1);
  pb_editor_choose_shapes (self->editor, (AnimId *) ids->data, ids->len);
}

static void
open_shape (PbCanvas *self, AnimLayer *shape)
{
  AnimLayer *inside = pb_vector_pick_in (self, shape);

  pb_editor_choose_shapes (self->editor, inside ? &inside->id : &shape->id, 1);
  if (shape->kind == &anim_kind_text)
    pb_vector_edit_text (self, shape);
  else if (!inside)
    pb_vector_set_mode (self, "points");
}

static void
begin (PbCanvas *self, GdkEvent *event)
{
  PbVectorState *state = pb_vector_press (self, event);

  if (!pb_vector_get_shapes (self))
    pb_vector_go_to_picked_layer (self);

  g_autoptr (GPtrArray) chosen = pb_editor_list_shapes (self->editor);
  Frame frame = find_frame (self);

  state->grip = find_grip (self, &frame);
  state->box = frame.box;
  state->point = frame.pivot;
  state->matrix = frame.matrix;
  state->index = 0;
  if (state->grip >= 0)
    return;

  AnimLayer *shape = pick (self, chosen);
  gboolean was_chosen = g_ptr_array_find (chosen, shape, NULL);

  state->grip = shape ? BODY : MARQUEE;
  state->index = shape && was_chosen ? (int) shape->id : 0; /* which a click acts on when it ends */
  if (!was_chosen && !(self->modifiers & GDK_SHIFT_MASK))
    g_ptr_array_set_size (chosen, 0);
  if (!was_chosen && shape)
    g_ptr_array_add (chosen, (gpointer) shape);
  choose (self, chosen);
}

static cairo_matrix_t
about (AnimPoint centre, cairo_matrix_t matrix)
{
  return anim_affine_then (anim_affine_then (anim_affine_move (-centre.x, -centre.y), matrix),
                           anim_affine_move (centre.x, centre.y));
}

/* The opposite handle stays put, or with Ctrl the pivot. A corner keeps the proportions unless Shift is down.
 */
static void
scale (PbCanvas *self, const PbVectorState *state)
{
  AnimPoint from = pb_vector_unmap (state->matrix, self->pressed_at);
  AnimPoint to = pb_vector_unmap (state->matrix, self->pointer);
  AnimPoint anchor = self->modifiers & GDK_CONTROL_MASK ? state->point : place_of (state->box, 8 - state->grip);
  AnimPoint handle = place_of (state->box, state->grip);
  AnimPoint arm = { state->grip % 3 == 1 ? 0 : handle.x - anchor.x,
                    state->grip / 3 == 1 ? 0 : handle.y - anchor.y };
  AnimPoint factor = { arm.x == 0 ? 1 : 1 + (to.x - from.x) / arm.x,
                       arm.y == 0 ? 1 : 1 + (to.y - from.y) / arm.y };
  cairo_matrix_t to_layer =
      anim_affine_then (state->matrix, anim_affine_invert (pb_vector_get_layer_matrix (self)));

  if (arm.x != 0 && arm.y != 0 && !(self->modifiers & GDK_SHIFT_MASK))
    factor.x = factor.y =
        (factor.x * arm.x * arm.x + factor.y * arm.y * arm.y) / (arm.x * arm.x + arm.y * arm.y);
  if (fabs (factor.x) > 1e-3 && fabs (factor.y) > 1e-3)
    pb_vector_preview_transform (
        self,
        anim_affine_then (anim_affine_then (anim_affine_invert (to_layer),
                                            about (anchor, (cairo_matrix_t){ factor.x, 0, 0, factor.y, 0, 0 })),
                          to_layer));
}

static void
turn (PbCanvas *self, const PbVectorState *state)
{
  cairo_matrix_t layer = pb_vector_get_layer_matrix (self);
  cairo_matrix_t to_layer = anim_affine_then (state->matrix, anim_affine_invert (layer));
  AnimPoint pivot = anim_affine_map (to_layer, state->point);
  AnimPoint from = pb_vector_unmap (layer, self->pressed_at);
  AnimPoint to = pb_vector_unmap (layer, self->pointer);
  double by = atan2 (to.y - pivot.y, to.x - pivot.x) - atan2 (from.y - pivot.y, from.x - pivot.x);
  double before = atan2 (to_layer.yx, to_layer.xx);
  cairo_matrix_t matrix;

  cairo_matrix_init_rotate (&matrix, self->modifiers & GDK_SHIFT_MASK
                                         ? round ((before + by) / PB_ANGLE_STEP) * PB_ANGLE_STEP - before
                                         : by);
  pb_vector_preview_transform (self, about (pivot, matrix));
}

static void
move (PbCanvas *self, GdkEvent *event)
{
  const PbVectorState *state = pb_vector_get_state (self);
  AnimPoint point = pb_vector_unmap (state->matrix, self->pointer);

  if (!self->dragged || state->grip == MARQUEE)
    return;
  if (state->grip == BODY)
    pb_vector_drag_shapes (self);
  else if (state->grip == PIVOT)
    pb_canvas_preview (self, "set-shape-pivot", g_variant_new ("(dd)", point.x, point.y));
  else
    (state->grip == KNOB ? turn : scale) (self, state);
}

static void
choose_within_marquee (PbCanvas *self)
{
  g_autoptr (GPtrArray) chosen = pb_editor_list_shapes (self->editor);
  g_autoptr (GHashTable) had = g_hash_table_new (NULL, NULL);
  AnimShapes *shapes = pb_vector_get_shapes (self);
  AnimBox marquee = anim_box_between (self->pressed_at, self->pointer);
  cairo_matrix_t layer = pb_vector_get_layer_matrix (self);
  AnimTime time = pb_vector_get_time (self);

  for (guint i = 0; i < chosen->len; i++)
    g_hash_table_add (had, chosen->pdata[i]);
  for (int i = 0; shapes && i < anim_layer_count_children (shapes->root); i++)
    {
      AnimLayer *shape = anim_layer_get_child (shapes->root, i);
      AnimBox box =
          anim_shape_measure (shape, time, anim_affine_then (anim_shape_get_matrix (shape, time), layer));

      if (box.low.x >= marquee.low.x && box.low.y >= marquee.low.y && box.high.x <= marquee.high.x
          && box.high.y <= marquee.high.y && !g_hash_table_contains (had, shape))
        g_ptr_array_add (chosen, (gpointer) shape);
    }
  choose (self, chosen);
}

/* A click on a shape of another layer takes it. Only a click does, so a marquee can start over anything. */
static gboolean
choose_on_other_layer (PbCanvas *self)
{
  int grip = pb_vector_get_state (self)->grip;

  if (self->dragged || self->modifiers & GDK_SHIFT_MASK || (grip != MARQUEE && grip != BODY)
      || !pb_vector_go_to_picked_layer (self))
    return FALSE;

  AnimLayer *shape = pb_vector_pick_in (self, pb_vector_get_shapes (self)->root);

  pb_editor_choose_shapes (self->editor, shape ? &shape->id : NULL, shape != NULL);
  return TRUE;
}

/* A click on a chosen shape drops it with Shift, and otherwise the others. */
static void
end (PbCanvas *self)
{
  if (choose_on_other_layer (self))
    return;

  const PbVectorState *state = pb_vector_get_state (self);
  g_autoptr (GPtrArray) chosen = pb_editor_list_shapes (self->editor);
  AnimLayer *clicked =
      self->dragged ? NULL : anim_shapes_find (pb_vector_get_shapes (self), (AnimId) state->index);

  if (state->grip == MARQUEE && self->dragged)
    choose_within_marquee (self);
  else if (clicked && self->modifiers & GDK_SHIFT_MASK)
    {
      g_ptr_array_remove (chosen, (gpointer) clicked);
      choose (self, chosen);
    }
  else if (clicked && state->clicks.doubled)
    open_shape (self, clicked);
  else if (clicked)
    pb_editor_choose_shapes (self->editor, &clicked->id, 1);
  pb_canvas_apply_preview (self);
}

static void
hover (PbCanvas *self)
{
  Frame frame = find_frame (self);
  int grip = find_grip (self, &frame);
  const char *cursor = grip == KNOB ? "grab" : grip == PIVOT ? "crosshair" : "default";

  if (grip >= 0 && grip < KNOB)
    cursor = pb_canvas_choose_resize_cursor (shown_at (&frame, BODY), shown_at (&frame, grip));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursor);
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  g_autoptr (GArray) lines = anim_spline_new ();
  Frame frame = find_frame (self);

  if (self->gesture && self->dragged && pb_vector_get_state (self)->grip == MARQUEE)
    {
      cairo_rectangle (p->cr, self->pressed_at.x, self->pressed_at.y, self->pointer.x - self->pressed_at.x,
                       self->pointer.y - self->pressed_at.y);
      pb_canvas_stroke_guide (p, 4);
    }
  if (anim_box_is_empty (frame.box))
    return;
  anim_spline_add_box (lines, frame.box, (AnimPoint){ 0 });
  anim_spline_move_to (lines, place_of (frame.box, 1));
  anim_spline_line_to (lines, pb_vector_unmap (frame.matrix, shown_at (&frame, KNOB)));
  pb_vector_draw_spline (p, lines, frame.matrix);
  for (int grip = 0; grip <= PIVOT; grip++)
    if (grip != BODY)
      pb_vector_draw_grip (p, shown_at (&frame, grip), grip >= KNOB ? ANIM_SEGMENT_EASING : ANIM_SEGMENT_HOLD,
                           grip == PIVOT);
}

static void
snapshot (PbCanvas *self, GtkSnapshot *snapshot)
{
  pb_vector_snapshot (self, snapshot, draw);
}

const PbCanvasGesture pb_vector_selecting = { "default", "default", begin,          move,
                                              end,       snapshot,  .hover = hover, .escapable = TRUE };
