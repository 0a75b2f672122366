/* The liquify mask's brush. */
#include "brushes/brush-outline.h"
#include "canvas/canvas-private.h"

static void
liquify_along (PbCanvas *self, GdkEvent *event)
{
  GSettings *settings = pb_editor_get_settings (self->editor);
  g_auto (PbMaskView) view = pb_mask_view_get (self, FALSE);
  g_autofree char *mode = g_settings_get_string (settings, "liquify-mode");
  GArray *path = self->tools.path;
  AnimPoint point;

  if (!pb_mask_view_find (&view, self->pointer, &point))
    return;
  g_array_append_val (path, point);
  pb_canvas_preview (
      self, "liquify",
      g_variant_new ("(sdd@a(dd))", mode,
                     g_settings_get_double (settings, "liquify-size")
                         / anim_placement_get_scale (view.placement),
                     g_settings_get_double (settings, "liquify-strength"),
                     g_variant_new_fixed_array (G_VARIANT_TYPE ("(dd)"), path->data, path->len, sizeof point)));
}

static void
begin_liquifying (PbCanvas *self, GdkEvent *event)
{
  g_array_set_size (self->tools.path, 0);
  if (pb_canvas_begin_mask_drag (self))
    liquify_along (self, event);
}

static void
snapshot_brush (PbCanvas *self, GtkSnapshot *snapshot)
{
  double radius = g_settings_get_double (pb_editor_get_settings (self->editor), "liquify-size") / 2;
  AnimPoint at = pb_canvas_widget_to_picture (self, self->pointer);
  AnimPoint ends[] = { pb_canvas_picture_to_widget (self, (AnimPoint){ at.x + radius, at.y }),
                       pb_canvas_picture_to_widget (self, (AnimPoint){ at.x, at.y + radius }) };

  if (self->hovering)
    pb_snapshot_outline (snapshot, GTK_WIDGET (self), self->pointer, ends, FALSE);
}

const PbCanvasGesture pb_canvas_liquifying = {
  "crosshair", "crosshair", begin_liquifying, liquify_along, pb_canvas_apply_preview, snapshot_brush
};
