/* The masks that have control points: dragging them, choosing several with a box, and adding and removing them.
 */
#include "canvas/canvas-private.h"

#define POINT_RADIUS 6.0
#define ARM_RADIUS 4.5

/* The lines across a perspective, and the pieces of an edge of a mesh. */
#define PERSPECTIVE_CELLS 3
#define CURVE_PIECES 12

/* In place of a point's index: a box is being drawn. */
#define BOXING (-1)

typedef struct
{
  PbMaskView view;
  AnimDeformation *shape; /* NULL if there is none to edit */
  GArray *chosen;
} Points;

/* The choice is dropped when it may mean other points. */
static Points
points_get (PbCanvas *self, gboolean previewed)
{
  PbMaskState *state = &self->tools.mask;
  Points points = { pb_mask_view_get (self, previewed) };

  if (!anim_layer_is_deform_mask (points.view.mask))
    return points;
  points.shape = anim_deform_mask_dup_shape (points.view.doc, points.view.mask, points.view.time);
  if (!state->chosen || state->chosen_mask != points.view.mask->id
      || state->chosen_among != points.shape->n_points)
    {
      g_clear_pointer (&state->chosen, g_array_unref);
      state->chosen = g_array_new (FALSE, FALSE, sizeof (int));
      state->chosen_mask = points.view.mask->id;
      state->chosen_among = points.shape->n_points;
    }
  points.chosen = state->chosen;
  return points;
}

static void
points_clear (Points *points)
{
  pb_mask_view_clear (&points->view);
  g_clear_pointer (&points->shape, anim_deformation_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Points, points_clear)

static int
find_chosen (const Points *points, int index)
{
  for (guint i = 0; i < points->chosen->len; i++)
    if (g_array_index (points->chosen, int, i) == index)
      return (int) i;
  return -1;
}

/* For a handle of a mesh, its node; any other point is its own. */
static int
node_of (const Points *points, int index)
{
  return points->shape->type == ANIM_DEFORM_MESH ? index - index % ANIM_MESH_STRIDE : index;
}

/* A node's handles show while it is chosen, other than those that would point out of the mesh. */
static gboolean
is_shown (const Points *points, int index)
{
  const AnimPoint *from = points->shape->from;
  int node = node_of (points, index);

  return node == index
         || ((from[index].x != from[node].x || from[index].y != from[node].y)
             && find_chosen (points, node) >= 0);
}

static AnimPoint
shown_at (const Points *points, int index)
{
  return pb_mask_view_show (&points->view, points->shape->to[index]);
}

static int
find_point (const Points *points)
{
  AnimPoint pointer = points->view.canvas->pointer;
  double nearest = PB_MASK_HANDLE_REACH;
  int found = BOXING;

  for (int i = 0; i < points->shape->n_points; i++)
    {
      AnimPoint place = is_shown (points, i) ? shown_at (points, i) : (AnimPoint){ INFINITY, INFINITY };

      if (hypot (place.x - pointer.x, place.y - pointer.y) < nearest)
        {
          nearest = hypot (place.x - pointer.x, place.y - pointer.y);
          found = i;
        }
    }
  return found;
}

static gboolean
adds_and_removes (const Points *points)
{
  PbCanvas *self = points->view.canvas;

  return points->shape->type != ANIM_DEFORM_PERSPECTIVE
         && (self->modifiers & GDK_CONTROL_MASK || pb_canvas_setting_is (self, "mask-mode", "add"));
}

static gboolean
is_inside_perspective (const Points *points, AnimPoint point)
{
  const AnimPoint *to = points->shape->to;
  int turns = 0;

  for (int i = 0; points->shape->type == ANIM_DEFORM_PERSPECTIVE && i < 4; i++)
    turns += (to[i].x - point.x) * (to[(i + 1) % 4].y - point.y)
                     > (to[i].y - point.y) * (to[(i + 1) % 4].x - point.x)
                 ? 1
                 : -1;
  return ABS (turns) == 4;
}

/* Shift adds a point to the choice, or takes it out. */
static void
choose (const Points *points, int index, gboolean toggles)
{
  int place = index == BOXING ? -1 : find_chosen (points, index);

  if (place >= 0 && toggles)
    g_array_remove_index (points->chosen, (guint) place);
  if (place >= 0)
    return;
  if (!toggles)
    g_array_set_size (points->chosen, 0);
  if (index != BOXING)
    g_array_append_val (points->chosen, index);
}

static void
begin (PbCanvas *self, GdkEvent *event)
{
  PbMaskState *state = &self->tools.mask;

  if (!pb_canvas_begin_mask_drag (self))
    return;

  g_auto (Points) points = points_get (self, FALSE);

  if (!points.shape)
    {
      self->gesture = NULL;
      return;
    }
  state->handle = find_point (&points);
  if (adds_and_removes (&points))
    {
      self->gesture = NULL;
      if (state->handle == BOXING)
        pb_editor_run (self->editor, "add-mask-point",
                       g_variant_new ("(dd)", state->pressed.x, state->pressed.y));
      else
        pb_editor_run (self->editor, "remove-mask-point", g_variant_new_int32 (state->handle));
    }
  else if (state->handle == BOXING && is_inside_perspective (&points, state->pressed))
    {
      g_array_append_vals (g_array_set_size (points.chosen, 0), (int[]){ 0, 1, 2, 3 }, 4);
      state->handle = 4;
    }
  else if (state->handle == BOXING || node_of (&points, state->handle) == state->handle)
    choose (&points, state->handle, (self->modifiers & GDK_SHIFT_MASK) != 0);
}

/* A drag that would fold a perspective stays at the last place that did not. */
static void
move (PbCanvas *self, GdkEvent *event)
{
  const PbMaskState *state = &self->tools.mask;
  g_auto (Points) points = points_get (self, FALSE);
  AnimPoint to;

  if (!points.shape || !self->dragged || state->handle == BOXING
      || !pb_mask_view_find (&points.view, self->pointer, &to))
    return;

  gboolean is_arm = node_of (&points, state->handle) != state->handle;
  gboolean places = points.shape->type != ANIM_DEFORM_MESH && pb_canvas_setting_is (self, "mask-mode", "place");
  double grain = points.chosen->len == (guint) points.shape->n_points ? 1 : 16; /* a whole move blurs nothing */
  GVariant *parameter = g_variant_new (
      "(@aidd)",
      g_variant_new_fixed_array (G_VARIANT_TYPE_INT32,
                                 is_arm ? &state->handle : (const int *) points.chosen->data,
                                 is_arm ? 1 : points.chosen->len, sizeof (int)),
      round ((to.x - state->pressed.x) * grain) / grain, round ((to.y - state->pressed.y) * grain) / grain);
  const char *action = places ? "place-mask-points" : "move-mask-points";

  if (pb_editor_get_previewed_doc (self->editor) != points.view.doc)
    pb_editor_preview (self->editor, action, parameter);
  else
    pb_canvas_preview (self, action, parameter);
}

static gboolean
lies_between (double value, double a, double b)
{
  return value >= fmin (a, b) && value <= fmax (a, b);
}

static void
end (PbCanvas *self)
{
  pb_canvas_apply_preview (self);

  g_auto (Points) points = points_get (self, FALSE);

  if (!points.shape)
    return;
  if (self->tools.mask.handle == points.shape->n_points)
    g_array_set_size (points.chosen, 0);
  for (int i = 0; self->tools.mask.handle == BOXING && i < points.shape->n_points; i++)
    if (node_of (&points, i) == i && find_chosen (&points, i) < 0
        && lies_between (shown_at (&points, i).x, self->pressed_at.x, self->pointer.x)
        && lies_between (shown_at (&points, i).y, self->pressed_at.y, self->pointer.y))
      g_array_append_val (points.chosen, i);
}

static void
hover (PbCanvas *self)
{
  g_auto (Points) points = points_get (self, FALSE);
  gboolean on_point = points.shape && find_point (&points) != BOXING;
  const char *cursor = on_point ? "move" : "default";

  if (points.shape && adds_and_removes (&points))
    cursor = on_point ? "pointer" : "copy";
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), cursor);
}

gboolean
pb_canvas_remove_mask_points (PbCanvas *self)
{
  if (pb_canvas_get_tool_gesture (self) != &pb_canvas_shaping_mask)
    return FALSE;

  g_auto (Points) points = points_get (self, FALSE);

  if (!points.shape || points.chosen->len == 0)
    return FALSE;
  if (!self->gesture) /* a drag holds on to its points */
    pb_editor_run_now (self->editor, "remove-mask-points",
                       g_variant_new_fixed_array (G_VARIANT_TYPE_INT32, points.chosen->data, points.chosen->len,
                                                  sizeof (int)));
  return TRUE;
}

static void
add_polygon (const Points *points, const PbPainter *p, const AnimPoint *corners)
{
  for (int i = 0; i < points->shape->n_points; i++)
    pb_mask_view_add_line (&points->view, p, corners[i], corners[(i + 1) % points->shape->n_points]);
}

static void
add_perspective_grid (const Points *points, const PbPainter *p)
{
  AnimMatrix matrix = anim_perspective_get_matrix (points->shape);
  const AnimPoint *from = points->shape->from;

  for (int side = 0; side < 2; side++)
    for (int i = 1; i < PERSPECTIVE_CELLS; i++)
      {
        AnimPoint a = anim_point_between (from[side], from[side + 1], (double) i / PERSPECTIVE_CELLS);
        AnimPoint b = anim_point_between (from[(side + 3) % 4], from[side + 2], (double) i / PERSPECTIVE_CELLS);

        if (anim_matrix_map (&matrix, a, &a) && anim_matrix_map (&matrix, b, &b))
          pb_mask_view_add_line (&points->view, p, a, b);
      }
}

static void
add_curve (const Points *points, const PbPainter *p, int first, int last, int handle)
{
  const AnimPoint *to = points->shape->to;

  for (int i = 0; i <= CURVE_PIECES; i++)
    {
      AnimPoint c[] = { to[first], to[first + handle], to[last + handle - 1], to[last] };

      for (int left = 3; left > 0; left--)
        for (int j = 0; j < left; j++)
          c[j] = anim_point_between (c[j], c[j + 1], (double) i / CURVE_PIECES);
      c[0] = pb_mask_view_show (&points->view, c[0]);
      (i == 0 ? cairo_move_to : cairo_line_to) (p->cr, c[0].x, c[0].y);
    }
}

static void
add_mesh (const Points *points, const PbPainter *p)
{
  AnimDeformation *mesh = points->shape;

  for (int row = 0; row < mesh->rows; row++)
    for (int column = 0; column < mesh->columns; column++)
      {
        int node = anim_deformation_get_node (mesh, column, row);

        if (column + 1 < mesh->columns)
          add_curve (points, p, node, anim_deformation_get_node (mesh, column + 1, row), ANIM_MESH_RIGHT);
        if (row + 1 < mesh->rows)
          add_curve (points, p, node, anim_deformation_get_node (mesh, column, row + 1), ANIM_MESH_DOWN);
      }
}

/* Dashed lines lead to where a pin came from, and from a node to its handles. */
static void
draw_lines (const Points *points, const PbPainter *p)
{
  AnimDeformation *shape = points->shape;

  if (shape->type == ANIM_DEFORM_PERSPECTIVE)
    add_perspective_grid (points, p);
  for (int i = 0; i < shape->n_points; i++)
    if (shape->type == ANIM_DEFORM_WARP || (node_of (points, i) != i && is_shown (points, i)))
      pb_mask_view_add_line (&points->view, p, shape->to[i],
                             shape->type == ANIM_DEFORM_WARP ? shape->from[i] : shape->to[node_of (points, i)]);
  if (shape->type == ANIM_DEFORM_CAGE && !anim_deformation_is_at_rest (shape))
    add_polygon (points, p, shape->from);
  pb_canvas_stroke_guide (p, 4);
  cairo_set_dash (p->cr, NULL, 0, 0);
  if (shape->type == ANIM_DEFORM_MESH)
    add_mesh (points, p);
  else if (shape->type != ANIM_DEFORM_WARP)
    add_polygon (points, p, shape->to);
  pb_canvas_stroke_guide (p, 0);
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  g_auto (Points) points = points_get (self, TRUE);

  if (!points.shape)
    return;
  draw_lines (&points, p);
  for (int i = 0; i < points.shape->n_points; i++)
    if (node_of (&points, i) == i)
      pb_mask_draw_handle (p, shown_at (&points, i), ANIM_SEGMENT_EASING, POINT_RADIUS,
                           find_chosen (&points, i) >= 0);
    else if (is_shown (&points, i))
      pb_mask_draw_handle (p, shown_at (&points, i), ANIM_SEGMENT_LINEAR, ARM_RADIUS, FALSE);
  if (self->gesture == &pb_canvas_shaping_mask && self->dragged && self->tools.mask.handle == BOXING)
    {
      cairo_rectangle (p->cr, self->pressed_at.x, self->pressed_at.y, self->pointer.x - self->pressed_at.x,
                       self->pointer.y - self->pressed_at.y);
      pb_canvas_stroke_guide (p, 4);
    }
}

const PbCanvasGesture pb_canvas_shaping_mask = { "default", "grabbing",   begin,         move,
                                                 end,       .draw = draw, .hover = hover };
