/* The tools that a drag gives a path or two corners: fill, gradient, shapes, selection and the picker. */
#include "canvas/canvas-private.h"
#include "ops/draw.h"

#include <glib/gi18n.h>

static void
add_point (PbCanvas *self, AnimPoint on_widget)
{
  AnimPoint point = pb_canvas_widget_to_picture (self, on_widget);

  g_array_append_val (self->tools.path, point);
}

static void
begin_path (PbCanvas *self, GdkEvent *event)
{
  pb_editor_set_playing (self->editor, FALSE);
  g_array_set_size (self->tools.path, 0);
  add_point (self, self->pointer);
  self->tools.pressed_with = self->tools.held_since_press = self->modifiers;
}

/* GTK merges a frame's motion into one event, and keeps the rest in its history. */
static void
extend_path (PbCanvas *self, GdkEvent *event)
{
  const GdkAxisFlags position = GDK_AXIS_FLAG_X | GDK_AXIS_FLAG_Y;
  guint n_merged = 0;
  g_autofree GdkTimeCoord *merged =
      gdk_event_get_event_type (event) == GDK_MOTION_NOTIFY ? gdk_event_get_history (event, &n_merged) : NULL;

  for (guint i = 0; i < n_merged; i++)
    if ((merged[i].flags & position) == position)
      add_point (self, pb_canvas_surface_to_widget (
                           self, (AnimPoint){ merged[i].axes[GDK_AXIS_X], merged[i].axes[GDK_AXIS_Y] }));
  add_point (self, self->pointer);
  self->tools.held_since_press &= self->modifiers;
}

/* A hand that shakes in a click does not make it a drag. */
static GVariant *
path_to_parameter (PbCanvas *self)
{
  G_STATIC_ASSERT (sizeof (AnimPoint) == 2 * sizeof (double));
  return g_variant_new_fixed_array (G_VARIANT_TYPE ("(dd)"), self->tools.path->data,
                                    self->dragged ? self->tools.path->len : 1, sizeof (AnimPoint));
}

static void
draw_path (PbCanvas *self, const PbPainter *p, gboolean closed)
{
  if (!self->dragged)
    return;
  pb_canvas_path_through (self, p, (const AnimPoint *) self->tools.path->data, self->tools.path->len);
  if (closed)
    cairo_close_path (p->cr);
  pb_canvas_stroke_guide (p, closed ? 4 : 0);
}

typedef struct
{
  AnimPoint from, to;
} Span;

/* Shift makes a square, or keeps a line to steps of 15°; Ctrl draws from the middle. */
static Span
get_span (PbCanvas *self, GdkModifierType modifiers, gboolean is_line)
{
  AnimPoint from = g_array_index (self->tools.path, AnimPoint, 0);
  AnimPoint to = g_array_index (self->tools.path, AnimPoint, self->tools.path->len - 1);
  AnimPoint by = { to.x - from.x, to.y - from.y };
  double side = fmax (fabs (by.x), fabs (by.y));

  if (modifiers & GDK_SHIFT_MASK && is_line)
    by = anim_point_turn ((AnimPoint){ hypot (by.x, by.y), 0 },
                          round (atan2 (by.y, by.x) / PB_ANGLE_STEP) * PB_ANGLE_STEP);
  else if (modifiers & GDK_SHIFT_MASK)
    by = (AnimPoint){ copysign (side, by.x), copysign (side, by.y) };
  if (modifiers & GDK_CONTROL_MASK)
    return (Span){ { from.x - by.x, from.y - by.y }, { from.x + by.x, from.y + by.y } };
  return (Span){ from, { from.x + by.x, from.y + by.y } };
}

/* Keeps its size, so that a square stays one. inset is 0 for the edges of pixels and 0.5 for their middles. */
static Span
snap_span (Span span, double inset)
{
  AnimPoint from = { floor (span.from.x + 0.5 - inset) + inset, floor (span.from.y + 0.5 - inset) + inset };
  AnimPoint to = { floor (span.to.x + 0.5 - inset) + inset, floor (span.to.y + 0.5 - inset) + inset };
  double excess = fabs (span.to.x - span.from.x) - fabs (span.to.y - span.from.y);

  if (fabs (excess) < 1e-6)
    to.y = from.y + copysign (to.x - from.x, span.to.y - span.from.y);
  return (Span){ from, to };
}

static void
move_fill (PbCanvas *self, GdkEvent *event)
{
  if (event)
    extend_path (self, event);
  if (pb_canvas_setting_is (self, "fill-mode", "regions") && (self->dragged || !event))
    pb_canvas_preview (self, "fill-regions", path_to_parameter (self));
}

static void
begin_fill (PbCanvas *self, GdkEvent *event)
{
  begin_path (self, event);
  move_fill (self, NULL);
}

static void
end_fill (PbCanvas *self)
{
  AnimPoint start = g_array_index (self->tools.path, AnimPoint, 0);

  if (pb_canvas_setting_is (self, "fill-mode", "colour"))
    pb_editor_finish_preview (self->editor, "replace-colour-at", g_variant_new ("(dd)", start.x, start.y));
  else
    pb_editor_finish_preview (
        self->editor,
        self->dragged && pb_canvas_setting_is (self, "fill-mode", "lasso") ? "fill-enclosed" : "fill-regions",
        path_to_parameter (self));
}

static void
draw_fill (PbCanvas *self, const PbPainter *p)
{
  if (!pb_canvas_setting_is (self, "fill-mode", "colour"))
    draw_path (self, p, pb_canvas_setting_is (self, "fill-mode", "lasso"));
}

const PbCanvasGesture pb_canvas_filling = { "crosshair", "crosshair",       begin_fill,       move_fill,
                                            end_fill,    .draw = draw_fill, .escapable = TRUE };

static GVariant *
gradient_to_parameter (PbCanvas *self)
{
  Span span = get_span (self, self->modifiers, TRUE);

  return g_variant_new ("(dddd)", span.from.x, span.from.y, span.to.x, span.to.y);
}

static void
move_gradient (PbCanvas *self, GdkEvent *event)
{
  extend_path (self, event);
  if (self->dragged)
    pb_canvas_preview (self, "draw-gradient", gradient_to_parameter (self));
}

static void
end_gradient (PbCanvas *self)
{
  if (self->dragged)
    pb_editor_finish_preview (self->editor, "draw-gradient", gradient_to_parameter (self));
}

static void
draw_gradient (PbCanvas *self, const PbPainter *p)
{
  Span span = get_span (self, self->modifiers, TRUE);
  AnimPoint ends[] = { span.from, span.to };

  pb_canvas_path_through (self, p, ends, 2);
  for (int i = 0; i < 2; i++)
    {
      AnimPoint end = pb_canvas_picture_to_widget (self, ends[i]);

      pb_path_key (p, ANIM_SEGMENT_EASING, end.x, end.y, 5);
    }
  pb_canvas_stroke_guide (p, 0);
}

const PbCanvasGesture pb_canvas_shading = { "crosshair",      "crosshair",  begin_path,
                                            move_gradient,    end_gradient, .draw = draw_gradient,
                                            .escapable = TRUE };

/* Level and upright sides lie on whole pixels, where they are crisp. */
static GVariant *
shape_to_parameter (PbCanvas *self)
{
  GSettings *settings = pb_editor_get_settings (self->editor);
  g_autofree char *kind = g_settings_get_string (settings, "shape-kind");
  gboolean is_line = g_str_equal (kind, "line");
  gboolean filled = !is_line && g_settings_get_boolean (settings, "shape-filled");
  gboolean odd = !filled && lround (g_settings_get_double (settings, "brush-size")) % 2 == 1;
  Span span = snap_span (get_span (self, self->modifiers, is_line), odd ? 0.5 : 0);

  return g_variant_new ("(sdddd)", kind, span.from.x, span.from.y, span.to.x, span.to.y);
}

static void
move_shape (PbCanvas *self, GdkEvent *event)
{
  extend_path (self, event);
  if (self->dragged)
    pb_canvas_preview (self, "draw-shape", shape_to_parameter (self));
}

static void
end_shape (PbCanvas *self)
{
  if (self->dragged)
    pb_editor_finish_preview (self->editor, "draw-shape", shape_to_parameter (self));
}

const PbCanvasGesture pb_canvas_shaping = { "crosshair", "crosshair", begin_path,
                                            move_shape,  end_shape,   .escapable = TRUE };

/* Keys held at the press choose the mode, and only those pressed later shape the drag. */
static Span
get_selected_span (PbCanvas *self)
{
  return snap_span (get_span (self, self->modifiers & ~self->tools.held_since_press, FALSE), 0);
}

static char *
dup_mode (PbCanvas *self)
{
  gboolean adds = (self->tools.pressed_with & GDK_SHIFT_MASK) != 0;
  gboolean subtracts = (self->tools.pressed_with & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0;

  if (!adds && !subtracts)
    return g_settings_get_string (pb_editor_get_settings (self->editor), "select-mode");
  return g_strdup (anim_mask_mode_names[adds * ANIM_MASK_ADD + subtracts * ANIM_MASK_SUBTRACT]);
}

static void
end_selection (PbCanvas *self)
{
  g_autofree char *mode = dup_mode (self);
  g_autofree char *kind = g_settings_get_string (pb_editor_get_settings (self->editor), "select-kind");
  Span span = get_selected_span (self);

  if (g_str_equal (kind, "wand"))
    pb_editor_run (self->editor, "select-regions", g_variant_new ("(s@a(dd))", mode, path_to_parameter (self)));
  else if (self->dragged && g_str_equal (kind, "lasso"))
    pb_editor_run (self->editor, "select-lasso", g_variant_new ("(s@a(dd))", mode, path_to_parameter (self)));
  else if (self->dragged)
    pb_editor_run (self->editor, "select-shape",
                   g_variant_new ("(ssdddd)", mode, kind, span.from.x, span.from.y, span.to.x, span.to.y));
  else if (g_str_equal (mode, "replace"))
    pb_editor_run (self->editor, "select-no-pixels", NULL);
}

static void
draw_selection (PbCanvas *self, const PbPainter *p)
{
  gboolean is_ellipse = pb_canvas_setting_is (self, "select-kind", "ellipse");

  if (!self->dragged || !(is_ellipse || pb_canvas_setting_is (self, "select-kind", "rectangle")))
    {
      draw_path (self, p, pb_canvas_setting_is (self, "select-kind", "lasso"));
      return;
    }

  Span span = get_selected_span (self);
  g_autoptr (GArray) outline =
      anim_shape_outline_new (is_ellipse ? ANIM_SHAPE_ELLIPSE : ANIM_SHAPE_RECTANGLE, span.from, span.to);
  g_autofree char *size =
      g_strdup_printf ("%.0f × %.0f", fabs (span.to.x - span.from.x), fabs (span.to.y - span.from.y));

  pb_canvas_path_through (self, p, (const AnimPoint *) outline->data, outline->len);
  pb_canvas_stroke_guide (p, 4);
  pb_paint_badge (p, size, self->pointer.x, self->pointer.y);
}

const PbCanvasGesture pb_canvas_selecting = { "crosshair",      "crosshair",   begin_path,
                                              extend_path,      end_selection, .draw = draw_selection,
                                              .escapable = TRUE };

static void
pick (PbCanvas *self)
{
  AnimPoint point = pb_canvas_widget_to_picture (self, self->pointer);

  pb_editor_run (self->editor, "pick-colour", g_variant_new ("(dd)", point.x, point.y));
}

static void
follow_pick (PbCanvas *self, GdkEvent *event)
{
  if (!pb_editor_get_work (self->editor, NULL))
    pick (self);
}

const PbCanvasGesture pb_canvas_picking = { "cell", "cell", follow_pick, follow_pick, pick };

/* By whole pixels, so that nothing is resampled. Shift keeps to one axis. */
static GVariant *
move_to_parameter (PbCanvas *self)
{
  Span span = get_span (self, 0, FALSE);
  int x = anim_nearest (span.to.x - span.from.x);
  int y = anim_nearest (span.to.y - span.from.y);
  gboolean straight = (self->modifiers & GDK_SHIFT_MASK) != 0;

  return g_variant_new ("(ii)", straight && ABS (x) < ABS (y) ? 0 : x, straight && ABS (x) >= ABS (y) ? 0 : y);
}

static void
move_pixels (PbCanvas *self, GdkEvent *event)
{
  extend_path (self, event);
  if (self->dragged)
    pb_canvas_preview (self, "move-pixels", move_to_parameter (self));
}

static void
end_move (PbCanvas *self)
{
  if (self->dragged)
    pb_editor_finish_preview (self->editor, "move-pixels", move_to_parameter (self));
}

const PbCanvasGesture pb_canvas_moving_pixels = { "move",      "move",   begin_path,
                                                  move_pixels, end_move, .escapable = TRUE };
