#include "canvas/canvas-private.h"
#include "doc/edit-params.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>
#include <math.h>

G_DEFINE_FINAL_TYPE (PbCanvas, pb_canvas, GTK_TYPE_WIDGET)

static guint view_signal, failed_signal;

/* Solo layers are shown on white, since the paper is not one of them. */
void
pb_canvas_request_render (PbCanvas *self)
{
  AnimDoc *doc = pb_editor_get_shown_doc (self->editor);
  gboolean solo = anim_doc_has_switch (doc, ANIM_PARAM_SOLO);
  AnimOnionSkins skins;
  AnimPlanOptions options = { .onion_skins = pb_editor_get_onion_skins (self->editor, &skins) ? &skins : NULL,
                              .matte = solo || !self->checker ? &(AnimColour){ 1, 1, 1, 1 } : NULL,
                              .solo = solo,
                              .to_srgb = TRUE,
                              .camera = pb_editor_looks_through (self->editor),
                              .placeholders = TRUE,
                              .references = ANIM_REFERENCES_ALL };
  g_autoptr (AnimPlan) plan = anim_plan_new (doc, pb_editor_get_shown_frame (self->editor), &options);
  g_autoptr (AnimPlan) next = pb_editor_is_playing (self->editor)
                                  ? anim_plan_new (doc, pb_editor_get_next_played (self->editor), &options)
                                  : NULL;
  PbRenderRequest request = { plan,
                              next,
                              doc != pb_editor_get_doc (self->editor) || self->gesture == &pb_canvas_unpegging,
                              pb_canvas_get_viewport (self),
                              self->pixel_grid,
                              pb_editor_get_tick (self->editor) };

  if (request.port.size.x > 0 && request.port.size.y > 0)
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

static gboolean
lie_alike (AnimView a, AnimView b)
{
  return a.degrees == b.degrees && a.mirrored == b.mirrored;
}

static void
on_rendered (const PbRendering *rendering, gpointer canvas)
{
  PbCanvas *self = canvas;
  g_autoptr (GArray) earlier = self->textures;
  AnimView before = self->textures_port.view;

  self->textures = textures_new ();
  self->tick = rendering->tick;
  self->textures_port = rendering->port;
  /* Here, since fitting happens during layout, too late for a label to change. */
  if (before.zoom != rendering->port.view.zoom || !lie_alike (before, rendering->port.view))
    g_signal_emit (self, view_signal, 0);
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
on_editor_changed (PbCanvas *self, guint changes)
{
  pb_canvas_tools_follow_editor (self, changes);
  if (self->camera.looked_through != pb_editor_looks_through (self->editor))
    {
      self->camera.looked_through = pb_editor_looks_through (self->editor);
      pb_canvas_release (self); /* a stroke would jump */
      g_array_set_size (self->textures, 0);
      pb_canvas_fit (self);
    }
  if (changes & PB_CHANGE_LOADED)
    {
      g_array_set_size (self->textures, 0);
      self->degrees = 0;
      self->mirrored = FALSE;
      pb_canvas_fit (self);
    }
  else if (changes & PB_CHANGE_DOC) /* its size may have changed */
    pb_canvas_set_viewport (self, pb_canvas_get_viewport (self), self->fitted);
  else if (changes & ~(PB_CHANGE_SELECTION | PB_CHANGE_FILE))
    pb_canvas_request_render (self);
}

static void
follow_settings (PbCanvas *self)
{
  GSettings *settings = pb_editor_get_settings (self->editor);

  self->pixel_grid = g_settings_get_boolean (settings, "show-pixel-grid");
  self->checker = g_settings_get_boolean (settings, "show-checker");
  pb_guides_follow_settings (&self->guides, settings);
  pb_canvas_request_render (self);
}

static void
on_setting_changed (PbCanvas *self, const char *key)
{
  if (g_str_has_prefix (key, "show-") || g_str_equal (key, "grid-spacing"))
    follow_settings (self);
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
  follow_settings (self);
  pb_canvas_update_cursor (self);
}

/* A slanted view has its edge in the textures. */
static void
snapshot_edge (GtkSnapshot *snapshot, const AnimViewport *port, float to_widget)
{
  AnimPoint from = anim_viewport_to_screen (port, (AnimPoint){ 0, 0 });
  AnimPoint to = anim_viewport_to_screen (port, (AnimPoint){ port->width, port->height });
  graphene_rect_t edge =
      GRAPHENE_RECT_INIT ((float) from.x * to_widget, (float) from.y * to_widget,
                          (float) (to.x - from.x) * to_widget, (float) (to.y - from.y) * to_widget);

  graphene_rect_inset (&edge, -1, -1);
  gtk_snapshot_append_color (snapshot, &(GdkRGBA){ 0, 0, 0, ANIM_VIEW_EDGE_ALPHA / 255.0F }, &edge);
}

/* Until a new view has been rendered, the last rendering is shifted and stretched to it. It is not turned,
 * since that would open seams between the textures. */
static void
snapshot_picture (PbCanvas *self, GtkSnapshot *snapshot)
{
  int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  AnimViewport port = pb_canvas_get_viewport (self);

  if (self->textures->len > 0 && !lie_alike (port.view, self->textures_port.view))
    port = self->textures_port;

  AnimPoint corner = anim_viewport_get_drawn_corner (&port);
  double stretch = port.view.zoom / self->textures_port.view.zoom;

  if (anim_view_is_square (port.view))
    snapshot_edge (snapshot, &port, 1 / (float) scale);
  for (guint i = 0; i < self->textures->len; i++)
    {
      const PbTexture *texture = &g_array_index (self->textures, PbTexture, i);
      AnimRect at = texture->area;

      gtk_snapshot_append_texture (snapshot, texture->texture,
                                   &GRAPHENE_RECT_INIT ((float) ((corner.x + at.x * stretch) / scale),
                                                        (float) ((corner.y + at.y * stretch) / scale),
                                                        (float) (at.width * stretch / scale),
                                                        (float) (at.height * stretch / scale)));
    }
  pb_guides_snapshot (&self->guides, snapshot, &port, scale, pb_canvas_shows_frame (self));
  pb_canvas_snapshot_camera (self, snapshot);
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

/* What was in the middle stays there. */
static void
pb_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PbCanvas *self = PB_CANVAS (widget);
  AnimViewport port = pb_canvas_get_viewport (self);

  port.corner.x += (port.size.x - self->size.x) / 2;
  port.corner.y += (port.size.y - self->size.y) / 2;
  pb_canvas_set_viewport (self, port, self->fitted);
}

static void
pb_canvas_dispose (GObject *object)
{
  PbCanvas *self = PB_CANVAS (object);

  g_clear_pointer (&self->renderer, pb_renderer_free);
  g_clear_pointer (&self->textures, g_array_unref);
  g_clear_pointer (&self->last_failure, g_free);
  g_clear_pointer (&self->touch.undecided, gdk_event_unref);
  pb_guides_clear (&self->guides);
  g_clear_pointer (&self->camera.frame, gsk_render_node_unref);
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
  view_signal =
      g_signal_new ("view-changed", PB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  failed_signal = g_signal_new ("failed", PB_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                1, G_TYPE_POINTER);
}

static void
pb_canvas_init (PbCanvas *self)
{
  self->zoom = self->textures_port.view.zoom = 1;
  self->fitted = TRUE;
  self->textures = textures_new ();
  self->renderer = pb_renderer_new (on_rendered, self);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  pb_widget_set_name (GTK_WIDGET (self), _ ("Canvas"));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (gtk_widget_queue_allocate), NULL);
  pb_canvas_init_input (self);
}
