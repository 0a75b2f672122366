#include "canvas/canvas-private.h"
#include "doc/edit-params.h"

#include <glib/gi18n.h>
#include <math.h>

#define FRAME_CACHE_BYTES ((gsize) 768 << 20)
#define FIT_MARGIN 16
#define MIN_ZOOM (1.0 / 64)
#define MAX_ZOOM 128.0

/* A pan always leaves this much of the picture in sight. */
#define KEPT_IN_SIGHT 32

G_DEFINE_FINAL_TYPE (PbCanvas, pb_canvas, GTK_TYPE_WIDGET)

static guint zoomed_signal, failed_signal;

static double
scale_of (PbCanvas *self)
{
  return gtk_widget_get_scale_factor (GTK_WIDGET (self));
}

static AnimPoint
view_size (PbCanvas *self)
{
  return (AnimPoint){ gtk_widget_get_width (GTK_WIDGET (self)) * scale_of (self),
                      gtk_widget_get_height (GTK_WIDGET (self)) * scale_of (self) };
}

/* Where the picture is, in whole device pixels. */
static AnimRect
picture_area (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);

  return (AnimRect){ (int) lround (self->corner.x), (int) lround (self->corner.y),
                     anim_view_scale_length (doc->width, self->zoom),
                     anim_view_scale_length (doc->height, self->zoom) };
}

AnimPoint
pb_canvas_widget_to_picture (PbCanvas *self, AnimPoint point)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimRect area = picture_area (self);

  return (AnimPoint){ (point.x * scale_of (self) - area.x) * doc->width / area.width,
                      (point.y * scale_of (self) - area.y) * doc->height / area.height };
}

/* Kept within the range of Cairo's fixed-point coordinates. */
AnimPoint
pb_canvas_picture_to_widget (PbCanvas *self, AnimPoint point)
{
  const double far = 1e6;
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimRect area = picture_area (self);

  point = (AnimPoint){ (point.x * area.width / doc->width + area.x) / scale_of (self),
                       (point.y * area.height / doc->height + area.y) / scale_of (self) };
  return (AnimPoint){ CLAMP (point.x, -far, far), CLAMP (point.y, -far, far) };
}

/* Solo layers are shown on white, since the paper is not one of them. */
static void
request_render (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_shown_doc (self->editor);
  gboolean solo = anim_doc_has_switch (doc, ANIM_PARAM_SOLO);
  AnimOnionSkins skins;
  AnimPlanOptions options = { .onion_skins = pb_editor_get_onion_skins (self->editor, &skins) ? &skins : NULL,
                              .matte = solo ? &(AnimColour){ 1, 1, 1, 1 } : NULL,
                              .solo = solo,
                              .to_srgb = TRUE };
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, pb_editor_get_shown_frame (self->editor), &options);
  g_autoptr (AnimPlan) next = pb_editor_is_playing (self->editor)
                                  ? anim_plan_new (doc, pb_editor_get_next_played (self->editor), &options)
                                  : NULL;
  AnimRect area = picture_area (self);
  AnimPoint size = view_size (self);
  PbRenderRequest request = { plan,
                              next,
                              doc != pb_editor_get_doc (self->editor) || self->gesture == &pb_canvas_unpegging,
                              self->zoom,
                              { -area.x, -area.y, (int) size.x, (int) size.y },
                              pb_editor_get_tick (self->editor) };

  if (size.x > 0 && size.y > 0)
    pb_renderer_request (self->renderer, &request);
}

static void
texture_clear (gpointer texture)
{
  g_object_unref (((PbTexture *) texture)->texture);
}

static GArray *
textures_new (void)
{
  GArray *textures = g_array_new (FALSE, FALSE, sizeof (PbTexture));

  g_array_set_clear_func (textures, texture_clear);
  return textures;
}

/* Keeping the texture of an unchanged block tells GTK that it need not be uploaded or drawn again. */
static GdkTexture *
ref_texture (GArray *earlier, const PbBlock *block)
{
  for (guint i = 0; i < earlier->len; i++)
    if (g_array_index (earlier, PbTexture, i).key == block->key)
      return g_object_ref (g_array_index (earlier, PbTexture, i).texture);
  return gdk_memory_texture_new (block->area.width, block->area.height, GDK_MEMORY_DEFAULT, block->pixels,
                                 (gsize) block->area.width * 4);
}

static void
on_rendered (const PbRendering *rendering, gpointer canvas)
{
  PbCanvas *self = canvas;
  g_autoptr (GArray) earlier = self->textures;

  self->textures = textures_new ();
  self->tick = rendering->tick;
  if (self->textures_zoom != rendering->zoom)
    {
      self->textures_zoom = rendering->zoom;
      g_signal_emit (self, zoomed_signal,
                     0); /* here, since fitting happens during layout, too late for a label to change */
    }
  for (guint i = 0; i < rendering->blocks->len; i++)
    {
      const PbBlock *block = &g_array_index (rendering->blocks, PbBlock, i);
      PbTexture texture = { block->area, block->key, ref_texture (earlier, block) };

      g_array_append_val (self->textures, texture);
    }
  if (rendering->error && g_strcmp0 (rendering->error->message, self->last_failure) != 0)
    {
      g_free (self->last_failure);
      self->last_failure = g_strdup (rendering->error->message);
      g_signal_emit (self, failed_signal, 0, rendering->error);
    }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
set_view (PbCanvas *self, double zoom, AnimPoint corner)
{
  AnimPoint size = view_size (self);

  self->zoom = zoom;

  AnimRect area = picture_area (self);
  double kept = MIN (KEPT_IN_SIGHT, MIN (area.width, area.height));

  self->corner = (AnimPoint){ CLAMP (corner.x, kept - area.width, size.x - kept),
                              CLAMP (corner.y, kept - area.height, size.y - kept) };
  request_render (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
pb_canvas_fit (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  AnimPoint size = view_size (self);
  double zoom = MIN ((size.x - 2 * FIT_MARGIN) / doc->width, (size.y - 2 * FIT_MARGIN) / doc->height);

  /* Enlarged pixels look best when all are the same size. */
  zoom = CLAMP (zoom >= 2 || (zoom > 1 && zoom < 1.25) ? floor (zoom) : zoom, MIN_ZOOM, MAX_ZOOM);
  self->fitted = TRUE;
  set_view (self, zoom, (AnimPoint){ (size.x - doc->width * zoom) / 2, (size.y - doc->height * zoom) / 2 });
}

double
pb_canvas_get_zoom (PbCanvas *self)
{
  return self->zoom;
}

void
pb_canvas_set_zoom (PbCanvas *self, double zoom)
{
  AnimPoint size = view_size (self);
  AnimPoint about = { size.x / 2, size.y / 2 };
  double change = CLAMP (zoom, MIN_ZOOM, MAX_ZOOM) / self->zoom;

  if (self->hovering)
    about = (AnimPoint){ self->pointer.x * scale_of (self), self->pointer.y * scale_of (self) };
  self->fitted = FALSE;
  set_view (self, CLAMP (zoom, MIN_ZOOM, MAX_ZOOM),
            (AnimPoint){ about.x - (about.x - self->corner.x) * change,
                         about.y - (about.y - self->corner.y) * change });
}

/* The stops are the powers of two and the points half-way between them: 50%, 75%, 100%, 150%, 200%, 300%… */
void
pb_canvas_step_zoom (PbCanvas *self, int direction)
{
  double from = self->zoom * (direction > 0 ? 1.05 : 0.95);
  double octave = exp2 (floor (log2 (from)));
  double below = from >= 1.5 * octave ? 1.5 * octave : octave;

  pb_canvas_set_zoom (self, direction > 0 ? below + octave / 2 : below);
}

void
pb_canvas_pan (PbCanvas *self, double dx, double dy)
{
  self->fitted = FALSE;
  set_view (self, self->zoom,
            (AnimPoint){ self->corner.x + dx * scale_of (self), self->corner.y + dy * scale_of (self) });
}

static void
on_editor_changed (PbCanvas *self, guint changes)
{
  pb_canvas_tools_follow_editor (self, changes);
  if (changes & PB_CHANGE_LOADED)
    {
      g_array_set_size (self->textures, 0);
      pb_canvas_fit (self);
    }
  else if (changes & ~(PB_CHANGE_SELECTION | PB_CHANGE_FILE))
    request_render (self);
}

static void
on_setting_changed (PbCanvas *self, const char *key)
{
  pb_canvas_update_cursor (self);
}

void
pb_canvas_set_editor (PbCanvas *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  pb_canvas_init_tools (self);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (pb_editor_get_settings (editor), "changed", G_CALLBACK (on_setting_changed), self,
                           G_CONNECT_SWAPPED);
  pb_canvas_update_cursor (self);
}

static void
snapshot_picture (PbCanvas *self, GtkSnapshot *snapshot)
{
  AnimRect area = picture_area (self);
  float to_widget = (float) (1 / scale_of (self));
  /* 1, but for the moment between a zoom and its rendering. */
  float stretch = (float) (self->zoom / self->textures_zoom) * to_widget;
  graphene_rect_t paper = GRAPHENE_RECT_INIT ((float) area.x * to_widget, (float) area.y * to_widget,
                                              (float) area.width * to_widget, (float) area.height * to_widget);
  graphene_rect_t edge;

  graphene_rect_inset_r (&paper, -1, -1, &edge);
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, 0.35F }, &edge);
  for (guint i = 0; i < self->textures->len; i++)
    {
      const PbTexture *texture = &g_array_index (self->textures, PbTexture, i);
      AnimRect at = texture->area;

      gtk_snapshot_append_texture (
          snapshot, texture->texture,
          &GRAPHENE_RECT_INIT (paper.origin.x + (float) at.x * stretch, paper.origin.y + (float) at.y * stretch,
                               (float) at.width * stretch, (float) at.height * stretch));
    }
}

static void
pb_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbCanvas *self = PB_CANVAS (widget);
  const PbCanvasGesture *gesture = self->gesture ? self->gesture : pb_canvas_choose_gesture (self);

  snapshot_picture (self, snapshot);
  pb_editor_count_shown (self->editor, self->tick);
  pb_canvas_snapshot_tool (self, gesture, snapshot);
}

static void
pb_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PbCanvas *self = PB_CANVAS (widget);

  if (self->fitted)
    pb_canvas_fit (self);
  else
    set_view (self, self->zoom, self->corner);
}

static void
pb_canvas_dispose (GObject *object)
{
  PbCanvas *self = PB_CANVAS (object);

  g_clear_pointer (&self->renderer, pb_renderer_free);
  g_clear_pointer (&self->textures, g_array_unref);
  g_clear_pointer (&self->last_failure, g_free);
  pb_canvas_clear_tools (self);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (pb_canvas_parent_class)->dispose (object);
}

static void
pb_canvas_class_init (PbCanvasClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_canvas_dispose;
  widget_class->snapshot = pb_canvas_snapshot;
  widget_class->size_allocate = pb_canvas_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  zoomed_signal =
      g_signal_new ("zoomed", PB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", PB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_POINTER);
}

static void
pb_canvas_init (PbCanvas *self)
{
  self->zoom = self->textures_zoom = 1;
  self->fitted = TRUE;
  self->textures = textures_new ();
  self->renderer = pb_renderer_new (FRAME_CACHE_BYTES, on_rendered, self);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Canvas"), -1);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
  pb_canvas_init_input (self);
}
