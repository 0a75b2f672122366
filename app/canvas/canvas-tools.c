/* Which gesture the chosen tool has, and what is drawn over the picture for it. */
#include "canvas/canvas-private.h"
#include "editor/editor-clips.h"

static const struct
{
  const char *name;
  const PbCanvasGesture *gesture;
  gboolean picks_with_control;
} tools[] = {
  { "brush", &pb_canvas_painting, TRUE }, { "eraser", &pb_canvas_painting },
  { "fill", &pb_canvas_filling, TRUE },   { "gradient", &pb_canvas_shading, TRUE },
  { "shape", &pb_canvas_shaping, TRUE },  { "pick", &pb_canvas_picking },
  { "select", &pb_canvas_selecting },     { "transform", &pb_canvas_transforming },
  { "move", &pb_canvas_moving },
};

void
pb_canvas_init_tools (PbCanvas *self)
{
  self->tools.path = g_array_new (FALSE, FALSE, sizeof (AnimPoint));
}

void
pb_canvas_clear_tools (PbCanvas *self)
{
  g_clear_pointer (&self->tools.anchor_doc, anim_doc_unref);
  g_clear_pointer (&self->tools.path, g_array_unref);
  g_clear_pointer (&self->tools.outline, pb_outline_free);
  pb_mask_state_clear (&self->tools.mask);
}

/* Escape ends a drag. So does an undo, unless the drag only collects a path. */
static gboolean
ends_drag (PbCanvas *self, guint changes)
{
  if (self->gesture && self->gesture == pb_canvas_get_mask_gesture (self))
    return self->dragged && changes & (PB_CHANGE_DOC | PB_CHANGE_SELECTION | PB_CHANGE_FRAME | PB_CHANGE_LAYER);
  if (self->gesture == &pb_canvas_transforming)
    return self->tools.holds_transform && !pb_editor_is_transforming (self->editor);
  if (self->gesture == &pb_canvas_moving || self->gesture == &pb_canvas_aiming
      || self->gesture == &pb_canvas_moving_pixels || self->gesture == &pb_canvas_orbiting)
    return self->dragged && changes & (PB_CHANGE_DOC | PB_CHANGE_SELECTION);
  return self->gesture && self->gesture->escapable
         && (changes & (PB_CHANGE_DOC | PB_CHANGE_SELECTION)) == PB_CHANGE_SELECTION;
}

void
pb_canvas_tools_follow_editor (PbCanvas *self, guint changes)
{
  if (ends_drag (self, changes))
    self->gesture = NULL;
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_SELECTION | PB_CHANGE_PREVIEW | PB_CHANGE_WORK | PB_CHANGE_LAYER))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

const PbCanvasGesture *
pb_canvas_get_tool_gesture (PbCanvas *self)
{
  g_autofree char *name = g_settings_get_string (pb_editor_get_settings (self->editor), "tool");
  gsize index = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (tools); i++)
    if (g_str_equal (tools[i].name, self->eraser_end ? "eraser" : name))
      index = i;
  if (pb_editor_get_stage (self->editor))
    return tools[index].gesture == &pb_canvas_transforming ? &pb_canvas_orbiting : &pb_canvas_in_clip;
  if (tools[index].gesture == &pb_canvas_transforming && !pb_canvas_get_mask_gesture (self)
      && anim_doc_get_rig_around (pb_editor_get_doc (self->editor), pb_editor_get_cursor (self->editor).layer))
    return &pb_canvas_orbiting;
  if (!self->eraser_end && g_str_equal (name, "vector"))
    return pb_canvas_get_vector_gesture (self);
  if (tools[index].picks_with_control && self->modifiers & GDK_CONTROL_MASK)
    return &pb_canvas_picking;
  if ((tools[index].gesture == &pb_canvas_moving || tools[index].gesture == &pb_canvas_transforming)
      && pb_canvas_get_mask_gesture (self) && !pb_editor_is_transforming (self->editor))
    return pb_canvas_get_mask_gesture (self);
  if (tools[index].gesture == &pb_canvas_moving && pb_editor_moves_pixels (self->editor))
    return &pb_canvas_moving_pixels;
  return tools[index].gesture;
}

gboolean
pb_canvas_preview (PbCanvas *self, const char *action, GVariant *parameter)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (parameter);

  if (pb_editor_get_work (self->editor, NULL) || pb_editor_preview (self->editor, action, owned))
    return TRUE;
  self->gesture = NULL;
  pb_editor_end_preview (self->editor, TRUE); /* which says why */
  return FALSE;
}

void
pb_canvas_apply_preview (PbCanvas *self)
{
  pb_editor_end_preview (self->editor, TRUE);
}

gboolean
pb_canvas_setting_is (PbCanvas *self, const char *key, const char *value)
{
  g_autofree char *text = g_settings_get_string (pb_editor_get_settings (self->editor), key);

  return g_str_equal (text, value);
}

const char *
pb_canvas_choose_resize_cursor (AnimPoint middle, AnimPoint handle)
{
  static const char *const arrows[] = { "ew-resize", "nwse-resize", "ns-resize", "nesw-resize" };

  return arrows[(lround (atan2 (handle.y - middle.y, handle.x - middle.x) / G_PI_4) + 4) % 4];
}

cairo_matrix_t
pb_canvas_get_view_matrix (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimPoint centre = pb_canvas_widget_to_picture (self, (AnimPoint){ 0, 0 });
  AnimPoint across = pb_canvas_widget_to_picture (self, (AnimPoint){ doc->width, 0 });
  AnimPoint down = pb_canvas_widget_to_picture (self, (AnimPoint){ 0, doc->height });
  cairo_matrix_t matrix = { (across.x - centre.x) / doc->width,
                            (across.y - centre.y) / doc->width,
                            (down.x - centre.x) / doc->height,
                            (down.y - centre.y) / doc->height,
                            centre.x,
                            centre.y };

  cairo_matrix_invert (&matrix);
  return matrix;
}

void
pb_canvas_path_through (PbCanvas *self, const PbPainter *p, const AnimPoint *points, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      AnimPoint point = pb_canvas_picture_to_widget (self, points[i]);

      (i == 0 ? cairo_move_to : cairo_line_to) (p->cr, point.x, point.y);
    }
}

void
pb_canvas_stroke_guide (const PbPainter *p, double dash)
{
  cairo_set_source_rgba (p->cr, 1, 1, 1, 0.9);
  cairo_set_line_join (p->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (p->cr, 2.5);
  cairo_stroke_preserve (p->cr);
  cairo_set_source_rgb (p->cr, 0.1, 0.1, 0.12);
  pb_paint_stroke (p, 1.2, dash);
}

static void
snapshot_selection (PbCanvas *self, GtkSnapshot *snapshot)
{
  AnimMask *selected = pb_editor_get_shown_doc (self->editor)->selected;
  cairo_matrix_t view = pb_canvas_get_view_matrix (self);

  if (self->tools.outline && pb_outline_get_mask (self->tools.outline) != selected)
    g_clear_pointer (&self->tools.outline, pb_outline_free);
  if (!selected || pb_editor_is_playing (self->editor))
    return;
  if (!self->tools.outline)
    self->tools.outline = pb_outline_new (selected);
  pb_outline_snapshot (self->tools.outline, GTK_WIDGET (self), &view, snapshot);
}

void
pb_canvas_snapshot_drawn (PbCanvas *self, GtkSnapshot *snapshot,
                          void (*func) (PbCanvas *self, const PbPainter *p))
{
  GtkWidget *widget = GTK_WIDGET (self);
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                                (float) gtk_widget_get_height (widget)));
  g_auto (PbPainter) p = { 0 };

  pb_painter_init (&p, widget, cr);
  func (self, &p);
  cairo_destroy (cr);
}

void
pb_canvas_snapshot_tool (PbCanvas *self, const PbCanvasGesture *gesture, GtkSnapshot *snapshot)
{
  pb_canvas_snapshot_waiting (self, snapshot);
  snapshot_selection (self, snapshot);
  if (gesture->snapshot)
    gesture->snapshot (self, snapshot);
  if (gesture->draw && (self->gesture || !gesture->escapable))
    pb_canvas_snapshot_drawn (self, snapshot, gesture->draw);
}
