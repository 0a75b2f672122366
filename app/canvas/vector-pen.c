/* The vector tool's pen: a click adds a corner and a drag a smooth point. From the second point on the path is
 * in the document, so each can be undone. */
#include "canvas/vector-tool.h"

enum
{
  STARTING,
  ADDING, /* the second point, which makes the shape */
  EXTENDING,
  CLOSING,
  RESUMING
};

/* The one chosen path, if it ends open. */
static AnimLayer *
find_open_path (PbCanvas *self)
{
  AnimLayer *shape = pb_editor_get_only_shape (self->editor);
  GArray *spline = pb_editor_get_spline (self->editor, shape);

  return spline && spline->len > 0 && !anim_spline_get (spline, spline->len - 1)->closes ? shape : NULL;
}

/* Fills spline with what the next point would be added to, which may be nothing, and gives the matrix of that.
 */
static cairo_matrix_t
load_path (PbCanvas *self, AnimLayer *path, GArray *spline)
{
  const PbVectorState *state = pb_vector_get_state (self);

  g_array_set_size (spline, 0);
  if (!path)
    {
      if (state->pen_layer != ANIM_NO_ID && state->pen_layer == pb_editor_get_cursor (self->editor).layer)
        g_array_append_val (spline, state->pen_knot);
      return pb_vector_get_layer_matrix (self);
    }
  anim_spline_add_spline (spline, pb_editor_get_spline (self->editor, path), ANIM_NO_AFFINE);

  AnimKnot *last = anim_spline_get (spline, spline->len - 1);

  if (anim_points_coincide (last->at, state->pen_knot.at))
    last->out = state->pen_knot.out;
  return pb_vector_get_shape_matrix (self, path);
}

static AnimKnot *
find_first (GArray *spline)
{
  AnimKnot *knot = anim_spline_get (spline, spline->len - 1);

  while (!knot->starts)
    knot--;
  return knot;
}

/* Shift keeps to steps of 15° from another point. */
static AnimPoint
aim (PbCanvas *self, cairo_matrix_t matrix, const AnimPoint *from)
{
  AnimPoint to = pb_vector_unmap (matrix, self->pointer);

  if (!from || !(self->modifiers & GDK_SHIFT_MASK))
    return to;

  AnimPoint arm =
      anim_point_turn ((AnimPoint){ hypot (to.x - from->x, to.y - from->y), 0 },
                       round (atan2 (to.y - from->y, to.x - from->x) / PB_ANGLE_STEP) * PB_ANGLE_STEP);

  return (AnimPoint){ from->x + arm.x, from->y + arm.y };
}

static void
preview (PbCanvas *self, const PbVectorState *state)
{
  if (state->grip != STARTING && state->grip != RESUMING)
    pb_vector_preview_spline (self, state->grip == ADDING ? "add-path" : "set-shape-path", state->spline);
}

/* A click on the last point ends the path, or takes up one that is only chosen. */
static void
begin (PbCanvas *self, GdkEvent *event)
{
  PbVectorState *state = pb_vector_press (self, event);
  AnimLayer *path = find_open_path (self);
  gboolean goes_on = path && path->id == state->pen_path;
  GArray *spline = state->spline;

  state->matrix = load_path (self, path, spline);
  if (spline->len > 0
      && pb_vector_distance (self, state->matrix, anim_spline_get (spline, spline->len - 1)->at)
             < PB_GRIP_REACH)
    {
      state->grip = RESUMING;
      state->pen_path = state->pen_layer = ANIM_NO_ID;
      if (goes_on || !path)
        self->gesture = NULL;
      if (goes_on)
        pb_editor_choose_shapes (self->editor, &path->id, 1);
      return;
    }
  if (!goes_on)
    {
      state->matrix = load_path (self, NULL, spline);
      pb_editor_choose_shapes (self->editor, NULL, 0);
    }
  state->grip = goes_on ? EXTENDING : spline->len > 0 ? ADDING : STARTING;
  if (goes_on && pb_vector_distance (self, state->matrix, find_first (spline)->at) < PB_GRIP_REACH)
    {
      state->grip = CLOSING;
      if (anim_points_coincide (find_first (spline)->at, state->pen_first.at))
        find_first (spline)->in = state->pen_first.in;
      anim_spline_close (spline);
    }
  else if (state->grip == STARTING)
    anim_spline_move_to (spline, aim (self, state->matrix, NULL));
  else
    anim_spline_line_to (spline, aim (self, state->matrix, &anim_spline_get (spline, spline->len - 1)->at));
  preview (self, state);
}

static void
move (PbCanvas *self, GdkEvent *event)
{
  const PbVectorState *state = pb_vector_get_state (self);
  AnimKnot *knot = state->grip == CLOSING ? find_first (state->spline)
                                          : anim_spline_get (state->spline, state->spline->len - 1);

  if (!self->dragged)
    return;
  knot->out = aim (self, state->matrix, &knot->at);
  if (state->grip != RESUMING && !(self->modifiers & GDK_CONTROL_MASK))
    knot->in = anim_point_between (knot->out, knot->at, 2);
  preview (self, state);
}

static void
end (PbCanvas *self)
{
  PbVectorState *state = pb_vector_get_state (self);

  pb_canvas_apply_preview (self);

  AnimLayer *path = find_open_path (self);

  state->pen_knot = *anim_spline_get (state->spline, state->spline->len - 1);
  if (state->grip == STARTING)
    state->pen_first = state->pen_knot;
  state->pen_path = path ? path->id : ANIM_NO_ID;
  state->pen_layer = state->grip == STARTING ? pb_editor_get_cursor (self->editor).layer : ANIM_NO_ID;
}

gboolean
pb_canvas_end_path (PbCanvas *self)
{
  PbVectorState *state = pb_vector_get_state (self);
  AnimLayer *path = find_open_path (self);

  if (state->pen_layer == ANIM_NO_ID && !(path && path->id == state->pen_path))
    return FALSE;
  if (!self->gesture) /* a drag is still shaping its point */
    state->pen_path = state->pen_layer = ANIM_NO_ID;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return TRUE;
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  const PbVectorState *state = pb_vector_get_state (self);
  AnimLayer *path = find_open_path (self);
  g_autoptr (GArray) spline =
      self->gesture == &pb_vector_penning ? g_array_copy (state->spline) : anim_spline_new ();
  cairo_matrix_t matrix = spline->len > 0 ? state->matrix : load_path (self, path, spline);
  guint count = spline->len;

  if (count == 0)
    return;
  if (!self->gesture && self->hovering && (!path || path->id == state->pen_path))
    anim_spline_line_to (spline, aim (self, matrix, &anim_spline_get (spline, count - 1)->at));
  pb_vector_draw_spline (p, spline, matrix);
  pb_vector_draw_handles (p, anim_spline_get (spline, count - 1), matrix);
  for (guint i = 0; i < count; i++)
    pb_vector_draw_grip (p, anim_affine_map (matrix, anim_spline_get (spline, i)->at), ANIM_SEGMENT_HOLD,
                         i + 1 == count);
}

static void
snapshot (PbCanvas *self, GtkSnapshot *snapshot)
{
  pb_vector_snapshot (self, snapshot, draw);
}

const PbCanvasGesture pb_vector_penning = { "crosshair", "crosshair",      begin, move, end,
                                            snapshot,    .escapable = TRUE };
