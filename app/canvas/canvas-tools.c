#include "canvas/canvas-private.h"
#include "editor/tools.h"

void
pb_canvas_init_tools (PbCanvas *self)
{
  self->tools = (PbToolState){ 0 };
}

void
pb_canvas_clear_tools (PbCanvas *self)
{
  g_clear_pointer (&self->tools.anchor_doc, anim_doc_unref);
}

void
pb_canvas_tools_follow_editor (PbCanvas *self, guint changes)
{
  /* Escape, or an undo, in the middle of a drag. */
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_SELECTION) && self->gesture == &pb_canvas_moving && self->dragged)
    self->gesture = NULL;
}

const PbCanvasGesture *
pb_canvas_get_tool_gesture (PbCanvas *self)
{
  return pb_tool_get (pb_editor_get_settings (self->editor), self->eraser_end)->paints ? &pb_canvas_painting
                                                                                       : &pb_canvas_moving;
}

void
pb_canvas_snapshot_tool (PbCanvas *self, const PbCanvasGesture *gesture, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (gesture->snapshot)
    gesture->snapshot (self, snapshot);
  if (gesture->draw)
    {
      cairo_t *cr =
          gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                                    (float) gtk_widget_get_height (widget)));
      g_auto (PbPainter) p = { 0 };

      pb_painter_init (&p, widget, cr);
      gesture->draw (self, &p);
      cairo_destroy (cr);
    }
}
