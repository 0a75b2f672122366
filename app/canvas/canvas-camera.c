#include "base/identity.h"
#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

#define SHADE 0.22

/* In the widget's pixels. */
#define TOP_MARK 7

typedef struct
{
  AnimPoint corners[4];
  AnimPoint deep[4]; /* of what it sees of the current layer; all zero if that is the same */
  AnimPoint paper[4];
  AnimPoint size; /* of the widget */
  double scale, safe_areas;
} Frame;

static AnimTime
shown_time (PbCanvas *self)
{
  return anim_doc_time_of (pb_editor_get_doc (self->editor), pb_editor_get_shown_frame (self->editor));
}

static double
current_depth (PbCanvas *self)
{
  return anim_doc_get_layer_depth (pb_editor_get_previewed_doc (self->editor),
                                   pb_editor_get_cursor (self->editor).layer, shown_time (self));
}

gboolean
pb_canvas_get_layer_view (PbCanvas *self, AnimMatrix *out_view)
{
  *out_view = ANIM_IDENTITY;
  if (!pb_editor_looks_through (self->editor))
    return TRUE;

  AnimLens lens = anim_doc_get_lens (pb_editor_get_previewed_doc (self->editor), shown_time (self));

  return anim_lens_get_view (&lens, current_depth (self), out_view);
}

static void
explain_out_of_sight (PbCanvas *self, GdkEvent *event)
{
  pb_editor_notify (self->editor, _ ("The camera has gone past “%s” on this frame. Work on it on the paper."),
                    pb_editor_get_layer (self->editor)->name);
}

const PbCanvasGesture *
pb_canvas_get_camera_gesture (PbCanvas *self)
{
  static const PbCanvasGesture out_of_sight = { "not-allowed", "not-allowed", explain_out_of_sight };
  AnimMatrix view;

  if (pb_editor_get_camera (self->editor))
    return &pb_canvas_aiming;
  return pb_canvas_get_layer_view (self, &view) ? NULL : &out_of_sight;
}

static AnimPoint
corner_of (int width, int height, int index)
{
  return (AnimPoint){ (index == 1 || index == 2) * width, (index > 1) * height };
}

gboolean
pb_canvas_find_frame (PbCanvas *self, const AnimLens *lens, double depth, AnimPoint out_corners[4])
{
  AnimLens own = *lens;
  AnimMatrix view;

  own.placing = ANIM_IDENTITY;
  if (!anim_lens_get_view (&own, depth, &view) || !anim_matrix_invert (&view, &view))
    return FALSE;
  for (int i = 0; i < 4; i++)
    {
      AnimPoint corner = corner_of (own.frame.width, own.frame.height, i);

      anim_matrix_map (&view, corner, &corner);
      out_corners[i] = pb_canvas_picture_to_widget (self, corner);
    }
  return TRUE;
}

/* share of the frame's size, about its middle. */
static void
add_outline (cairo_t *cr, const AnimPoint corners[4], double share)
{
  AnimPoint middle = { (corners[0].x + corners[2].x) / 2, (corners[0].y + corners[2].y) / 2 };

  cairo_new_sub_path (cr);
  for (int i = 0; i < 4; i++)
    cairo_line_to (cr, middle.x + (corners[i].x - middle.x) * share,
                   middle.y + (corners[i].y - middle.y) * share);
  cairo_close_path (cr);
}

/* So that a camera which is upside down looks it. */
static void
add_top_mark (cairo_t *cr, const AnimPoint corners[4])
{
  static const AnimPoint mark[] = { { -TOP_MARK, 0 }, { 0, -TOP_MARK }, { TOP_MARK, 0 } };
  AnimPoint top = { (corners[0].x + corners[1].x) / 2, (corners[0].y + corners[1].y) / 2 };
  double angle = atan2 (corners[0].y - corners[3].y, corners[0].x - corners[3].x) + G_PI_2;

  cairo_new_sub_path (cr);
  for (gsize i = 0; i < G_N_ELEMENTS (mark); i++)
    cairo_line_to (cr, top.x + anim_point_turn (mark[i], angle).x, top.y + anim_point_turn (mark[i], angle).y);
}

static void
stroke (cairo_t *cr, double width, double dash)
{
  cairo_set_dash (cr, &dash, dash > 0, 0);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.55);
  cairo_set_line_width (cr, width + 1.5);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgb (cr, 1, 0.55, 0.15);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
}

static GskRenderNode *
frame_node_new (const Frame *frame)
{
  GskRenderNode *node =
      gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, (float) frame->size.x, (float) frame->size.y));
  cairo_t *cr = gsk_cairo_node_get_draw_context (node);
  gboolean deep = frame->deep[0].x != frame->deep[2].x || frame->deep[0].y != frame->deep[2].y;

  add_outline (cr, frame->paper, 1);
  cairo_clip_preserve (cr);
  add_outline (cr, deep ? frame->deep : frame->corners, 1);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba (cr, 0, 0, 0, SHADE);
  cairo_fill (cr);
  cairo_reset_clip (cr);
  add_outline (cr, frame->corners, 1);
  add_top_mark (cr, frame->corners);
  stroke (cr, 1.5, 0);
  if (deep)
    {
      add_outline (cr, frame->deep, 1);
      stroke (cr, 1.5, 6);
    }
  if (frame->safe_areas != 0)
    {
      add_outline (cr, deep ? frame->deep : frame->corners, PB_ACTION_SAFE);
      add_outline (cr, deep ? frame->deep : frame->corners, PB_TITLE_SAFE);
      stroke (cr, 0.6, 0);
    }
  cairo_destroy (cr);
  return node;
}

/* The one being worked on comes before the one in force. */
static AnimLayer *
find_framed (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_previewed_doc (self->editor);
  AnimLayer *current = pb_editor_get_camera (self->editor);

  if (pb_editor_looks_through (self->editor))
    return NULL;
  return current ? anim_doc_get_layer (doc, current->id) : anim_doc_find_camera (doc, shown_time (self));
}

gboolean
pb_canvas_shows_frame (PbCanvas *self)
{
  return find_framed (self) != NULL;
}

/* Handing GTK the same node again tells it that nothing there needs drawing. */
void
pb_canvas_snapshot_camera (PbCanvas *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  AnimLayer *camera = find_framed (self);

  if (!camera)
    return;

  AnimLens lens = anim_camera_get_lens (camera, shown_time (self));
  Frame frame = { .size = { gtk_widget_get_width (widget), gtk_widget_get_height (widget) },
                  .scale = gtk_widget_get_scale_factor (widget),
                  .safe_areas = self->guides.safe_areas };

  for (int i = 0; i < 4; i++)
    frame.paper[i] = pb_canvas_picture_to_widget (
        self, corner_of (pb_canvas_get_viewport (self).width, pb_canvas_get_viewport (self).height, i));
  pb_canvas_find_frame (self, &lens, 0, frame.corners);
  if (current_depth (self) != 0)
    pb_canvas_find_frame (self, &lens, current_depth (self), frame.deep);

  guint64 key = anim_key_mix_numbers (0, (const double *) &frame, sizeof frame / sizeof (double));

  if (!self->camera.frame || key != self->camera.frame_key)
    {
      g_clear_pointer (&self->camera.frame, gsk_render_node_unref);
      self->camera.frame = frame_node_new (&frame);
      self->camera.frame_key = key;
    }
  gtk_snapshot_append_node (snapshot, self->camera.frame);
}
