/* What the vector tool's modes share. */
#include "canvas/vector-tool.h"

#include "doc/edit-layers.h"
#include "doc/placement.h"
#include "doc/scene.h"
#include "vector/path-data.h"

#define STATE "pb-vector-state"

static void
state_free (gpointer state)
{
  g_array_unref (((PbVectorState *) state)->spline);
  g_free (state);
}

/* Escape, and turning to another tool or mode, lift the pen. */
static void
lift_pen (PbCanvas *self)
{
  pb_vector_get_state (self)->pen_path = ANIM_NO_ID;
  pb_vector_get_state (self)->pen_layer = ANIM_NO_ID;
  pb_editor_choose_knot (self->editor, -1);
  pb_canvas_update_cursor (self);
}

static void
on_editor_changed (PbCanvas *self, guint changes)
{
  if (changes == PB_CHANGE_SELECTION || changes & (PB_CHANGE_FRAME | PB_CHANGE_LOADED))
    lift_pen (self);
  else if (changes & PB_CHANGE_LAYER)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

PbVectorState *
pb_vector_get_state (PbCanvas *self)
{
  PbVectorState *state = g_object_get_data (G_OBJECT (self), STATE);
  GSettings *settings = pb_editor_get_settings (self->editor);

  if (state)
    return state;
  state = g_new0 (PbVectorState, 1);
  state->spline = anim_spline_new ();
  g_object_set_data_full (G_OBJECT (self), STATE, state, state_free);
  g_signal_connect_object (settings, "changed::tool", G_CALLBACK (lift_pen), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::vector-mode", G_CALLBACK (lift_pen), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  return state;
}

PbVectorState *
pb_vector_press (PbCanvas *self, GdkEvent *event)
{
  PbVectorState *state = pb_vector_get_state (self);

  pb_clicks_add_press (&state->clicks, GTK_WIDGET (self), gdk_event_get_time (event), self->pointer);
  pb_editor_set_playing (self->editor, FALSE);
  pb_editor_settle (self->editor);
  pb_editor_take_offered_fill (self->editor);
  return state;
}

void
pb_vector_set_mode (PbCanvas *self, const char *mode)
{
  self->gesture = NULL;
  g_settings_set_string (pb_editor_get_settings (self->editor), "vector-mode", mode);
}

const PbCanvasGesture *
pb_canvas_get_vector_gesture (PbCanvas *self)
{
  if (pb_canvas_setting_is (self, "vector-mode", "select"))
    return &pb_vector_selecting;
  if (pb_canvas_setting_is (self, "vector-mode", "points"))
    return &pb_vector_reshaping;
  if (pb_canvas_setting_is (self, "vector-mode", "pen"))
    return &pb_vector_penning;
  return pb_canvas_setting_is (self, "vector-mode", "text") ? &pb_vector_lettering : &pb_vector_boxing;
}

AnimTime
pb_vector_get_time (PbCanvas *self)
{
  return anim_doc_time_of (pb_editor_get_doc (self->editor), pb_editor_get_cursor (self->editor).frame);
}

AnimShapes *
pb_vector_get_shapes (PbCanvas *self)
{
  return anim_doc_get_shapes_at (pb_editor_get_previewed_doc (self->editor),
                                 pb_editor_get_cursor (self->editor));
}

/* Through masks that bend the layer, it is right only at three corners of the canvas. */
static cairo_matrix_t
find_layer_matrix (PbCanvas *self, AnimId id)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  g_autoptr (AnimPlacement) placement = anim_placement_new (doc, id, pb_vector_get_time (self));
  AnimPoint p[] = { { 0, 0 }, { doc->width, 0 }, { 0, doc->height } };

  for (gsize i = 0; i < G_N_ELEMENTS (p); i++)
    anim_placement_map (placement, p[i], &p[i]);
  return anim_affine_then ((cairo_matrix_t){ (p[1].x - p[0].x) / doc->width, (p[1].y - p[0].y) / doc->width,
                                             (p[2].x - p[0].x) / doc->height, (p[2].y - p[0].y) / doc->height,
                                             p[0].x, p[0].y },
                           pb_canvas_get_view_matrix (self));
}

cairo_matrix_t
pb_vector_get_layer_matrix (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimLayer *layer = pb_editor_get_layer (self->editor);

  return find_layer_matrix (
      self, layer && layer->kind == &anim_kind_vector
                ? layer->id
                : anim_doc_place_for (doc, &anim_kind_vector, layer ? layer->id : ANIM_NO_ID).parent);
}

static cairo_matrix_t
get_matrix_in_layer (PbCanvas *self, AnimLayer *shape)
{
  AnimTime time = pb_vector_get_time (self);

  return anim_affine_then (anim_shape_get_matrix (shape, time),
                           anim_shapes_get_matrix_around (pb_vector_get_shapes (self), shape->id, time));
}

cairo_matrix_t
pb_vector_get_shape_matrix (PbCanvas *self, AnimLayer *shape)
{
  return anim_affine_then (get_matrix_in_layer (self, shape), pb_vector_get_layer_matrix (self));
}

static AnimLayer *
pick_child (PbCanvas *self, AnimLayer *group, cairo_matrix_t matrix)
{
  AnimTime time = pb_vector_get_time (self);

  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    if (anim_shape_is_at (anim_layer_get_child (group, i), time, matrix, self->pointer, PB_SHAPE_REACH))
      return anim_layer_get_child (group, i);
  return NULL;
}

AnimLayer *
pb_vector_pick_in (PbCanvas *self, AnimLayer *group)
{
  return pick_child (self, group, pb_vector_get_shape_matrix (self, group));
}

/* A scene's background is paper, where a click lets go of what was chosen. */
static gboolean
has_shape_at_pointer (PbCanvas *self, AnimLayer *layer)
{
  AnimShapes *shapes = anim_doc_get_shapes_at (
      pb_editor_get_doc (self->editor), (AnimCursor){ pb_editor_get_cursor (self->editor).frame, layer->id });
  AnimLayer *shape = shapes ? pick_child (self, shapes->root, find_layer_matrix (self, layer->id)) : NULL;

  return shape && g_strcmp0 (anim_shape_get_figure (shape)->origin, ANIM_SCENE_BACKGROUND) != 0;
}

static AnimLayer *
pick_layer_in (PbCanvas *self, AnimLayer *group)
{
  AnimLayer *found = NULL;

  for (int i = anim_layer_count_layers (group) - 1; i >= 0 && !found; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      if (anim_layer_get_setting (layer, ANIM_PARAM_LOCKED)
          || anim_layer_get_visibility (layer, pb_vector_get_time (self)) == 0)
        continue;
      if (layer->kind == &anim_kind_vector)
        found = has_shape_at_pointer (self, layer) ? layer : NULL;
      else
        found = pick_layer_in (self, layer);
    }
  return found;
}

gboolean
pb_vector_go_to_picked_layer (PbCanvas *self)
{
  AnimLayer *layer = pick_layer_in (self, pb_editor_get_doc (self->editor)->root);

  if (!layer || layer == pb_editor_get_layer (self->editor))
    return FALSE;
  pb_editor_go_to_layer (self->editor, layer->id);
  return TRUE;
}

AnimLayer *
pb_vector_pick_innermost (PbCanvas *self)
{
  AnimLayer *shape = pb_vector_get_shapes (self) ? pb_vector_get_shapes (self)->root : NULL;

  while (shape && anim_shape_is_group (shape))
    shape = pb_vector_pick_in (self, shape);
  return shape;
}

void
pb_vector_preview_transform (PbCanvas *self, cairo_matrix_t in_layer)
{
  pb_canvas_preview (
      self, "transform-shapes",
      g_variant_new ("(dddddd)", in_layer.xx, in_layer.yx, in_layer.xy, in_layer.yy, in_layer.x0, in_layer.y0));
}

AnimPoint
pb_vector_snap (PbCanvas *self, AnimPoint point)
{
  return self->zoom > 4 ? point : (AnimPoint){ round (point.x), round (point.y) };
}

void
pb_vector_drag_shapes (PbCanvas *self)
{
  cairo_matrix_t matrix = pb_vector_get_layer_matrix (self);
  AnimPoint from = pb_vector_unmap (matrix, self->pressed_at);
  AnimPoint to = pb_vector_unmap (matrix, self->pointer);
  AnimPoint by = pb_vector_snap (self, (AnimPoint){ to.x - from.x, to.y - from.y });

  if (self->modifiers & GDK_SHIFT_MASK)
    by = fabs (by.x) > fabs (by.y) ? (AnimPoint){ by.x, 0 } : (AnimPoint){ 0, by.y };
  pb_vector_preview_transform (self, anim_affine_move (by.x, by.y));
}

void
pb_vector_preview_spline (PbCanvas *self, const char *action, GArray *spline)
{
  pb_canvas_preview (self, action, g_variant_new_take_string (anim_spline_to_string (spline)));
}

void
pb_vector_snapshot (PbCanvas *self, GtkSnapshot *snapshot, void (*func) (PbCanvas *self, const PbPainter *p))
{
  if (!pb_editor_is_playing (self->editor))
    pb_canvas_snapshot_drawn (self, snapshot, func);
}

static void
stroke_thinly (const PbPainter *p)
{
  cairo_set_source_rgba (p->cr, 1, 1, 1, 0.7);
  cairo_set_line_width (p->cr, 2.5);
  cairo_stroke_preserve (p->cr);
  pb_paint_colour (p, p->accent, 1);
  pb_paint_stroke (p, 1.2, 0);
}

void
pb_vector_draw_spline (const PbPainter *p, GArray *spline, cairo_matrix_t matrix)
{
  g_autoptr (GArray) shown = anim_spline_new ();

  anim_spline_add_spline (shown, spline, matrix);
  anim_spline_trace (shown, p->cr);
  stroke_thinly (p);
}

void
pb_vector_draw_grip (const PbPainter *p, AnimPoint place, AnimSegment look, gboolean chosen)
{
  if (place.x < -PB_GRIP_REACH || place.y < -PB_GRIP_REACH || place.x > p->width + PB_GRIP_REACH
      || place.y > p->height + PB_GRIP_REACH)
    return;
  pb_path_key (p, look, place.x, place.y, 5);
  pb_paint_colour (p, chosen ? p->accent : (GdkRGBA){ 1, 1, 1, 1 }, 1);
  cairo_fill_preserve (p->cr);
  pb_canvas_stroke_guide (p, 0);
}

void
pb_vector_draw_handles (const PbPainter *p, const AnimKnot *knot, cairo_matrix_t matrix)
{
  AnimPoint at = anim_affine_map (matrix, knot->at);

  for (int side = 0; side < 2; side++)
    {
      AnimPoint end = anim_affine_map (matrix, side ? knot->out : knot->in);

      if (anim_points_coincide (at, end))
        continue;
      cairo_move_to (p->cr, at.x, at.y);
      cairo_line_to (p->cr, end.x, end.y);
      stroke_thinly (p);
      pb_vector_draw_grip (p, end, ANIM_SEGMENT_EASING, FALSE);
    }
}
