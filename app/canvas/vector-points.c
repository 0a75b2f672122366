/* The vector tool's mode that moves a path's points and handles, a box's corners and a gradient's ends. */
#include "canvas/vector-tool.h"

#define MOST_STEPS 400  /* at which a segment is tried */
#define MOST_DRAWN 2000 /* points in view */

enum
{
  NOTHING,
  BODY,
  KNOT,
  IN,
  OUT,
  CORNER,   /* index has a bit for each side that is the high one */
  GRADIENT, /* index is twice the part, and 1 more for its far end */
};

/* Something to take hold of, in the shape's space. */
typedef struct
{
  int grip, index;
  AnimPoint place;
} Grip;

static void
add_grip (GArray *grips, int grip, int index, AnimPoint place)
{
  g_array_append_vals (grips, &(Grip){ grip, index, place }, 1);
}

/* Those of the chosen point and of its neighbours. */
static gboolean
shows_handles (GArray *spline, int index, int chosen)
{
  return chosen >= 0
         && (index == chosen || anim_spline_find_next (spline, (guint) chosen) == index
             || anim_spline_find_next (spline, (guint) index) == chosen);
}

/* Of two in one place the earlier is taken. */
static GArray *
list_grips (PbCanvas *self, AnimLayer *shape)
{
  GArray *grips = g_array_new (FALSE, FALSE, sizeof (Grip));
  GArray *spline = pb_editor_get_spline (self->editor, shape);
  AnimTime time = pb_vector_get_time (self);
  int chosen = pb_editor_get_knot (self->editor);

  if (!shape || anim_shape_is_group (shape))
    return grips;
  for (int i = 0; spline && i < (int) spline->len; i++)
    {
      const AnimKnot *knot = anim_spline_get (spline, (guint) i);

      add_grip (grips, KNOT, i, knot->at);
      if (!shows_handles (spline, i, chosen))
        continue;
      add_grip (grips, IN, i, knot->in);
      add_grip (grips, OUT, i, knot->out);
    }
  for (int i = 0; i < 4 && anim_shape_is_box (shape); i++)
    {
      AnimPoint size = anim_shape_get_point (shape, ANIM_SHAPE_SIZE, time);

      add_grip (grips, CORNER, i, (AnimPoint){ size.x * ((i & 1) - 0.5), size.y * ((i >> 1) - 0.5) });
    }
  for (int i = 0; i < 2 * ANIM_N_PARTS; i++)
    if (anim_layer_get_setting (shape, ANIM_PART_PARAM (i / 2)) >= ANIM_PAINT_LINEAR)
      add_grip (grips, GRADIENT, i,
                anim_affine_map (anim_shape_get_gradient_matrix (shape, i / 2, time), (AnimPoint){ i % 2, 0 }));
  return grips;
}

static gboolean
take_grip (PbCanvas *self, PbVectorState *state, AnimLayer *shape)
{
  g_autoptr (GArray) grips = list_grips (self, shape);
  const Grip *all = (Grip *) grips->data;
  double nearest = PB_GRIP_REACH;

  for (guint i = 0; i < grips->len; i++)
    if (pb_vector_distance (self, state->matrix, all[i].place) < nearest)
      {
        nearest = pb_vector_distance (self, state->matrix, all[i].place);
        state->grip = all[i].grip;
        state->index = all[i].index;
        state->point = all[i].place;
        if (state->grip >= CORNER) /* what stays is the opposite corner, or the other end */
          state->box.low = all[(int) i - state->index + (state->index ^ (state->grip == CORNER ? 3 : 1))].place;
      }
  return state->grip != NOTHING;
}

/* Where the outline passes the pointer, if it does. */
static gboolean
add_knot (PbCanvas *self, PbVectorState *state)
{
  double nearest = PB_GRIP_REACH;
  double part = 0;

  for (guint i = 0; i < state->spline->len; i++)
    {
      int next = anim_spline_find_next (state->spline, i);
      int steps = MOST_STEPS / (1 + (int) state->spline->len / 500);

      for (int step = 1; next >= 0 && step < steps; step++)
        {
          double distance = pb_vector_distance (
              self, state->matrix,
              anim_segment_get_point (anim_spline_get (state->spline, i),
                                      anim_spline_get (state->spline, (guint) next), (double) step / steps));

          if (distance >= nearest)
            continue;
          nearest = distance;
          part = (double) step / steps;
          state->index = (int) i;
        }
    }
  if (part == 0)
    return FALSE;
  anim_spline_split (state->spline, (guint) state->index++, part);
  state->grip = KNOT;
  state->point = anim_spline_get (state->spline, (guint) state->index)->at;
  return TRUE;
}

/* A point with handles loses them, and one without gets them along the line between its neighbours. */
static void
toggle_smooth (GArray *spline, int index)
{
  AnimKnot *knot = anim_spline_get (spline, (guint) index);
  int next = anim_spline_find_next (spline, (guint) index);
  AnimPoint after = next < 0 ? knot->at : anim_spline_get (spline, (guint) next)->at;
  AnimPoint before = knot->at;
  gboolean sharp = anim_points_coincide (knot->in, knot->at) && anim_points_coincide (knot->out, knot->at);

  for (guint i = 0; i < spline->len; i++)
    if (anim_spline_find_next (spline, i) == index)
      before = anim_spline_get (spline, i)->at;

  double reach = sharp ? 0.2 : 0;

  knot->out =
      (AnimPoint){ knot->at.x + (after.x - before.x) * reach, knot->at.y + (after.y - before.y) * reach };
  knot->in = anim_point_between (knot->out, knot->at, 2);
}

static void
begin (PbCanvas *self, GdkEvent *event)
{
  PbVectorState *state = pb_vector_press (self, event);
  AnimLayer *shape = pb_editor_get_only_shape (self->editor);
  GArray *spline = pb_editor_get_spline (self->editor, shape);

  state->grip = NOTHING;
  g_array_append_vals (g_array_set_size (state->spline, 0), spline ? spline->data : NULL,
                       spline ? spline->len : 0);
  if (shape)
    state->matrix = pb_vector_get_shape_matrix (self, shape);

  gboolean taken = take_grip (self, state, shape);

  if (!taken && !(state->clicks.doubled && add_knot (self, state)))
    {
      shape = pb_vector_pick_innermost (self);
      if (!shape && pb_vector_go_to_picked_layer (self))
        shape = pb_vector_pick_innermost (self);
      state->grip = shape ? BODY : NOTHING;
      pb_editor_choose_shapes (self->editor, shape ? &shape->id : NULL, shape != NULL);
      return;
    }
  if (state->grip != KNOT)
    return;
  pb_editor_choose_knot (self->editor, state->index);
  if (taken && state->clicks.doubled)
    toggle_smooth (state->spline, state->index);
  if (state->clicks.doubled)
    pb_vector_preview_spline (self, "set-shape-path", state->spline);
}

/* On a smooth point the other handle keeps in line, unless Ctrl is down. */
static void
move_handle (PbCanvas *self, AnimPoint at, AnimPoint *handle, AnimPoint *other, AnimPoint to)
{
  double was = atan2 (handle->y - at.y, handle->x - at.x);
  double bend = remainder (atan2 (at.y - other->y, at.x - other->x) - was, 2 * G_PI);
  AnimPoint arm =
      anim_point_turn ((AnimPoint){ other->x - at.x, other->y - at.y }, atan2 (to.y - at.y, to.x - at.x) - was);

  if (fabs (bend) < 0.02 && !(self->modifiers & GDK_CONTROL_MASK))
    *other = (AnimPoint){ at.x + arm.x, at.y + arm.y };
  *handle = to;
}

static void
move_knot (PbCanvas *self, const PbVectorState *state, AnimPoint to)
{
  g_autoptr (GArray) spline = g_array_copy (state->spline);
  AnimKnot *knot = anim_spline_get (spline, (guint) state->index);
  cairo_matrix_t by = anim_affine_move (to.x - knot->at.x, to.y - knot->at.y);

  if (state->grip == KNOT)
    *knot = (AnimKnot){ to, anim_affine_map (by, knot->in), anim_affine_map (by, knot->out), knot->starts,
                        knot->closes };
  else if (state->grip == IN)
    move_handle (self, knot->at, &knot->in, &knot->out, to);
  else
    move_handle (self, knot->at, &knot->out, &knot->in, to);
  pb_vector_preview_spline (self, "set-shape-path", spline);
}

static void
move (PbCanvas *self, GdkEvent *event)
{
  const PbVectorState *state = pb_vector_get_state (self);
  AnimPoint start = pb_vector_unmap (state->matrix, self->pressed_at);
  AnimPoint now = pb_vector_unmap (state->matrix, self->pointer);
  AnimPoint to = { state->point.x + now.x - start.x, state->point.y + now.y - start.y };
  const AnimPoint ends[] = { to, state->box.low, to };
  const AnimPoint *pair = ends + (state->index & 1);

  if (!self->dragged || state->grip == NOTHING)
    return;
  if (state->grip == BODY)
    pb_vector_drag_shapes (self);
  else if (state->grip == CORNER)
    pb_canvas_preview (self, "set-shape-box",
                       g_variant_new ("(dddd)", pair[0].x, pair[0].y, pair[1].x, pair[1].y));
  else if (state->grip == GRADIENT)
    pb_canvas_preview (self, "set-shape-gradient",
                       g_variant_new ("(sdddd)", anim_part_names[state->index / 2], pair[0].x, pair[0].y,
                                      pair[1].x, pair[1].y));
  else
    move_knot (self, state, to);
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  AnimLayer *shape = pb_editor_get_only_shape (self->editor);

  if (!shape || anim_shape_is_group (shape))
    return;

  g_autoptr (GArray) outline = anim_shape_ref_outline (shape, pb_vector_get_time (self));
  g_autoptr (GArray) grips = list_grips (self, shape);
  const Grip *all = (Grip *) grips->data;
  cairo_matrix_t matrix = pb_vector_get_shape_matrix (self, shape);
  int chosen = pb_editor_get_knot (self->editor);
  int n_drawn = 0;

  pb_vector_draw_spline (p, outline, matrix);
  for (guint i = 0; i < grips->len; i++)
    if (all[i].grip == IN)
      pb_vector_draw_handles (p, anim_spline_get (outline, (guint) all[i].index), matrix);
    else if (all[i].grip == GRADIENT && all[i].index % 2 == 1)
      {
        AnimPoint from = anim_affine_map (matrix, all[i - 1].place);
        AnimPoint to = anim_affine_map (matrix, all[i].place);

        cairo_move_to (p->cr, from.x, from.y);
        cairo_line_to (p->cr, to.x, to.y);
        pb_canvas_stroke_guide (p, 4);
      }
  for (guint i = 0; i < grips->len && n_drawn < MOST_DRAWN; i++)
    {
      AnimPoint place = anim_affine_map (matrix, all[i].place);

      n_drawn += place.x > 0 && place.y > 0 && place.x < p->width && place.y < p->height;
      if (all[i].grip != IN && all[i].grip != OUT)
        pb_vector_draw_grip (p, place, all[i].grip == GRADIENT ? ANIM_SEGMENT_LINEAR : ANIM_SEGMENT_HOLD,
                             all[i].grip == KNOT && all[i].index == chosen);
    }
}

static void
snapshot (PbCanvas *self, GtkSnapshot *snapshot)
{
  pb_vector_snapshot (self, snapshot, draw);
}

const PbCanvasGesture pb_vector_reshaping = { "default", "default",        begin, move, pb_canvas_apply_preview,
                                              snapshot,  .escapable = TRUE };
