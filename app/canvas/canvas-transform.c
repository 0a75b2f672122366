/* The transform tool: a box with handles. Inside it moves, outside it turns, and the handles scale or shear. */
#include "canvas/canvas-private.h"

/* In the widget's pixels. */
#define HANDLE_REACH 10.0
#define HANDLE_RADIUS 5.5

/* Handles are numbered row by row over the box, from 0 to 8. */
#define INSIDE 4
#define PIVOT 9
#define OUTSIDE 10

static AnimPoint
map (const cairo_matrix_t *matrix, AnimPoint point)
{
  cairo_matrix_transform_point (matrix, &point.x, &point.y);
  return point;
}

static AnimPoint
unmap (cairo_matrix_t matrix, AnimPoint point)
{
  cairo_matrix_invert (&matrix);
  return map (&matrix, point);
}

/* Before the transform. */
static AnimPoint
place_of (const PbTransform *transform, int handle)
{
  AnimRect box = transform->box;
  int row = handle / 3;

  return handle == PIVOT ? transform->pivot
                         : (AnimPoint){ box.x + handle % 3 * box.width / 2.0, box.y + row * box.height / 2.0 };
}

static AnimPoint
shown_at (PbCanvas *self, const PbTransform *transform, int handle)
{
  return pb_canvas_picture_to_widget (self, map (&transform->matrix, place_of (transform, handle)));
}

static double
distance (AnimPoint a, AnimPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

/* The pivot is taken only with Ctrl, since the middle is where people take hold to move. In a small box, the
 * handles give way to the inside. */
static int
find_handle (PbCanvas *self, const PbTransform *transform)
{
  AnimPoint point = unmap (transform->matrix, pb_canvas_widget_to_picture (self, self->pointer));
  AnimRect box = transform->box;
  gboolean inside =
      point.x >= box.x && point.y >= box.y && point.x <= box.x + box.width && point.y <= box.y + box.height;
  double nearest =
      fmin (HANDLE_REACH, inside ? distance (self->pointer, shown_at (self, transform, INSIDE)) : G_MAXDOUBLE);
  int found = inside ? INSIDE : OUTSIDE;

  for (int handle = 0; handle < PIVOT; handle++)
    if (distance (self->pointer, shown_at (self, transform, handle)) < nearest)
      {
        nearest = distance (self->pointer, shown_at (self, transform, handle));
        found = handle;
      }
  return (found == INSIDE || found == OUTSIDE) && self->modifiers & GDK_CONTROL_MASK ? PIVOT : found;
}

static void
drag_inside (PbTransform *transform, AnimPoint from, AnimPoint to, gboolean straight)
{
  AnimPoint by = { round (to.x - from.x), round (to.y - from.y) };

  if (straight)
    by = fabs (by.x) > fabs (by.y) ? (AnimPoint){ by.x, 0 } : (AnimPoint){ 0, by.y };
  transform->matrix.x0 += by.x;
  transform->matrix.y0 += by.y;
}

static void
drag_outside (PbTransform *transform, AnimPoint from, AnimPoint to, gboolean in_steps)
{
  AnimPoint pivot = map (&transform->matrix, transform->pivot);
  double by = atan2 (to.y - pivot.y, to.x - pivot.x) - atan2 (from.y - pivot.y, from.x - pivot.x);
  double before = pb_transform_get_turn (transform);

  pb_transform_turn (transform, in_steps ? round ((before + by) / PB_ANGLE_STEP) * PB_ANGLE_STEP - before : by);
}

/* The opposite handle stays put. A corner keeps the proportions unless Shift is down, and with Ctrl scales
 * about the pivot; a side shears with Ctrl. */
static void
drag_handle (PbTransform *transform, int handle, AnimPoint from, AnimPoint to, GdkModifierType modifiers)
{
  gboolean across = handle % 3 != 1;
  gboolean down = handle / 3 != 1;
  gboolean control = (modifiers & GDK_CONTROL_MASK) != 0;
  AnimPoint anchor = place_of (transform, control && across && down ? PIVOT : 8 - handle);
  AnimPoint arm = { place_of (transform, handle).x - anchor.x, place_of (transform, handle).y - anchor.y };
  AnimPoint by = { unmap (transform->matrix, to).x - unmap (transform->matrix, from).x,
                   unmap (transform->matrix, to).y - unmap (transform->matrix, from).y };
  cairo_matrix_t change = { 1, 0, 0, 1, 0, 0 };

  if ((across && arm.x == 0) || (down && arm.y == 0))
    return;
  if (across && down && !(modifiers & GDK_SHIFT_MASK))
    change.xx = change.yy = 1 + (by.x * arm.x + by.y * arm.y) / (arm.x * arm.x + arm.y * arm.y);
  else if (control && !down)
    change.yx = by.y / arm.x;
  else if (control && !across)
    change.xy = by.x / arm.y;
  else
    cairo_matrix_init_scale (&change, across ? 1 + by.x / arm.x : 1, down ? 1 + by.y / arm.y : 1);
  pb_transform_reshape (transform, &change, anchor);
}

static void
move (PbCanvas *self, GdkEvent *event)
{
  PbTransform transform = self->tools.pressed_transform;
  AnimPoint from = pb_canvas_widget_to_picture (self, self->pressed_at);
  AnimPoint to = pb_canvas_widget_to_picture (self, self->pointer);
  gboolean shift = (self->modifiers & GDK_SHIFT_MASK) != 0;
  int handle = self->tools.handle;

  if (!self->dragged && handle != PIVOT)
    return;
  if (handle == PIVOT)
    transform.pivot = unmap (transform.matrix, to);
  else if (handle == INSIDE || handle == OUTSIDE)
    (handle == INSIDE ? drag_inside : drag_outside) (&transform, from, to, shift);
  else
    drag_handle (&transform, handle, from, to, self->modifiers);
  self->tools.holds_transform = pb_editor_adjust_transform (self->editor, &transform, self->tools.drag);
  if (!self->tools.holds_transform)
    self->gesture = NULL;
}

static void
begin (PbCanvas *self, GdkEvent *event)
{
  const PbTransform *transform = pb_editor_get_transform (self->editor);

  self->tools.holds_transform = FALSE;
  if (!transform || pb_editor_get_work (self->editor, NULL))
    {
      self->gesture = NULL;
      pb_editor_explain_no_transform (self->editor);
      return;
    }
  self->tools.pressed_transform = *transform;
  self->tools.drag = (guint64) g_get_monotonic_time ();
  self->tools.handle = find_handle (self, transform);
  move (self, event);
}

void
pb_canvas_nudge (PbCanvas *self, AnimPoint way, int pixels)
{
  AnimPoint from = pb_canvas_widget_to_picture (self, (AnimPoint){ 0, 0 });
  AnimPoint to = pb_canvas_widget_to_picture (self, way);

  if (fabs (to.x - from.x) > fabs (to.y - from.y))
    pb_editor_nudge_transform (self->editor, to.x > from.x ? pixels : -pixels, 0);
  else
    pb_editor_nudge_transform (self->editor, 0, to.y > from.y ? pixels : -pixels);
}

static const char *
choose_cursor (PbCanvas *self, const PbTransform *transform, int handle)
{
  if (handle == INSIDE)
    return "move";
  if (handle >= PIVOT)
    return handle == PIVOT ? "crosshair" : "grab";

  return pb_canvas_choose_resize_cursor (shown_at (self, transform, INSIDE),
                                         shown_at (self, transform, handle));
}

static void
hover (PbCanvas *self)
{
  const PbTransform *transform = pb_editor_get_transform (self->editor);

  if (transform)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     choose_cursor (self, transform, find_handle (self, transform)));
}

static void
draw (PbCanvas *self, const PbPainter *p)
{
  static const int corners[] = { 0, 2, 8, 6 };
  const PbTransform *transform =
      pb_editor_is_playing (self->editor) ? NULL : pb_editor_get_transform (self->editor);

  if (!transform)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (corners); i++)
    cairo_line_to (p->cr, shown_at (self, transform, corners[i]).x, shown_at (self, transform, corners[i]).y);
  cairo_close_path (p->cr);
  pb_canvas_stroke_guide (p, 0);
  for (int handle = 0; handle <= PIVOT; handle++)
    {
      AnimPoint place = shown_at (self, transform, handle);

      if (handle == INSIDE)
        continue;
      pb_path_key (p, handle == PIVOT ? ANIM_SEGMENT_EASING : ANIM_SEGMENT_HOLD, place.x, place.y,
                   HANDLE_RADIUS);
      pb_paint_colour (p, handle == PIVOT ? p->accent : (GdkRGBA){ 1, 1, 1, 1 }, 1);
      cairo_fill_preserve (p->cr);
      pb_canvas_stroke_guide (p, 0);
    }
}

const PbCanvasGesture pb_canvas_transforming = { "default", "grabbing",   begin,
                                                 move,      .draw = draw, .hover = hover };
