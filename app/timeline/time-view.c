#include "timeline/time-view.h"

#include "editor/editor-play.h"
#include "editor/whereabouts.h"

/* Room to scroll on past the last frame in use. */
#define SPARE_FRAMES 48
#define SCROLL_STEP 28
#define LEAST_HEIGHT 190
#define LEAST_FRAME_WIDTH 0.001
#define MOST_FRAME_WIDTH 84

G_DEFINE_ABSTRACT_TYPE (PbTimeView, pb_time_view, GTK_TYPE_WIDGET)

static double
scroll_of (GtkAdjustment *adjustment)
{
  return round (gtk_adjustment_get_value (adjustment));
}

double
pb_time_view_x_of (PbTimeView *self, double frames)
{
  return NAMES_WIDTH + frames * self->frame_width - scroll_of (self->across);
}

double
pb_time_view_near_x_of (PbTimeView *self, double frames)
{
  return floor (
      fmin (fmax (pb_time_view_x_of (self, frames), -100), gtk_widget_get_width (GTK_WIDGET (self)) + 100));
}

double
pb_time_view_frames_at (PbTimeView *self, double x)
{
  return (x - pb_time_view_x_of (self, 0)) / self->frame_width;
}

int
pb_time_view_frame_at (PbTimeView *self, double x)
{
  return (int) fmin (fmax (floor (pb_time_view_frames_at (self, x)), 0), ANIM_MAX_FRAME);
}

double
pb_time_view_get_rows_y (PbTimeView *self)
{
  return RULER_HEIGHT - scroll_of (self->down);
}

void
pb_time_view_redraw (PbTimeView *self)
{
  g_clear_object (&self->sheet);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
configure (GtkAdjustment *adjustment, double extent, double page)
{
  page = MAX (page, 1);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, MAX (extent, page),
                            SCROLL_STEP, page * 0.9, page);
}

static void
update_length (PbTimeView *self)
{
  int last = MAX (self->last_key_frame, anim_doc_get_last_frame (self->doc));
  int spares = MAX (last, pb_editor_get_cursor (self->editor).frame) / SPARE_FRAMES + 2;

  configure (self->across, (double) spares * SPARE_FRAMES * self->frame_width,
             gtk_widget_get_width (GTK_WIDGET (self)) - NAMES_WIDTH);
}

static void
update (PbTimeView *self, guint changes)
{
  g_autoptr (AnimDoc) earlier = self->doc;

  self->doc = anim_doc_ref (pb_editor_get_previewed_doc (self->editor));
  if (self->doc != earlier)
    self->last_key_frame = (int) fmin (anim_doc_get_last_key_frame (self->doc), ANIM_MAX_FRAME);
  update_length (self);
  configure (self->down, PB_TIME_VIEW_GET_CLASS (self)->update (self, changes),
             gtk_widget_get_height (GTK_WIDGET (self)) - RULER_HEIGHT);
  pb_time_view_redraw (self);
}

void
pb_time_view_refresh (PbTimeView *self)
{
  update (self, 0);
}

static void
set_frame_width (PbTimeView *self, double width, double frames, double x)
{
  self->frame_width = CLAMP (width, LEAST_FRAME_WIDTH, MOST_FRAME_WIDTH);
  update (self, 0);
  gtk_adjustment_set_value (self->across, frames * self->frame_width - (x - NAMES_WIDTH));
}

void
pb_time_view_zoom (PbTimeView *self, int direction)
{
  static const double widths[] = {
    1. / 64, 1. / 16, 1. / 8,          0.25, 0.5, 1, 2, 3, 4, 6, 8, 11, 16, USUAL_FRAME_WIDTH, 30,
    42,      60,      MOST_FRAME_WIDTH
  };
  double x =
      self->hovering ? self->pointer.x : pb_time_view_x_of (self, pb_editor_get_cursor (self->editor).frame);
  double width = self->frame_width;

  x = fmax (fmin (x, gtk_widget_get_width (GTK_WIDGET (self))), NAMES_WIDTH);
  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++)
    if (direction > 0 ? widths[i] > self->frame_width && width == self->frame_width
                      : widths[i] < self->frame_width)
      width = widths[i];
  set_frame_width (self, width, pb_time_view_frames_at (self, x), x);
}

void
pb_time_view_show_frames (PbTimeView *self, double start, double end)
{
  double width = (gtk_widget_get_width (GTK_WIDGET (self)) - NAMES_WIDTH - SCROLL_STEP) / MAX (end - start, 1);

  set_frame_width (self, width >= 4 ? floor (width) : width, start, NAMES_WIDTH + SCROLL_STEP / 2.0);
}

/* Playback turns the page rather than creeping, which would draw the whole sheet on every frame. */
static void
reveal_frame (PbTimeView *self)
{
  int frame = pb_editor_get_cursor (self->editor).frame;
  gboolean playing = pb_editor_is_playing (self->editor);
  double left = frame * self->frame_width;
  double page = gtk_adjustment_get_page_size (self->across);
  double value = gtk_adjustment_get_value (self->across);

  update_length (self);
  if (playing && left + self->frame_width > value + page)
    gtk_adjustment_set_value (self->across, left);
  else if (playing && left < value && pb_editor_get_next_played (self->editor) < frame)
    gtk_adjustment_set_value (self->across, left + self->frame_width - page);
  else if (page > self->frame_width)
    gtk_adjustment_clamp_page (self->across, left, left + self->frame_width);
}

/* A shot is shown whole if its drawings on twos would still have room for their names. */
static void
suit_range (PbTimeView *self)
{
  double room = gtk_widget_get_width (GTK_WIDGET (self)) - NAMES_WIDTH;
  double width = floor (room / (anim_doc_get_last_frame (self->doc) + 1));

  set_frame_width (self, width >= USUAL_FRAME_WIDTH / 2.0 ? fmin (width, USUAL_FRAME_WIDTH) : USUAL_FRAME_WIDTH,
                   0, NAMES_WIDTH);
}

/* A screen reader speaks it while the view has the focus. */
static void
describe_cursor (PbTimeView *self)
{
  g_autofree char *text = pb_editor_dup_whereabouts (self->editor);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
on_editor_changed (PbTimeView *self, guint changes)
{
  /* Escape, or an undo, in the middle of a drag. */
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_SELECTION) && !self->handling)
    pb_time_view_cancel_drag (self);
  if (changes & ~(PB_CHANGE_FRAME | PB_CHANGE_STROKE | PB_CHANGE_FILE))
    update (self, changes);
  else if (changes & PB_CHANGE_FRAME)
    PB_TIME_VIEW_GET_CLASS (self)->update (self, changes);
  if (changes & PB_CHANGE_LOADED)
    suit_range (self);
  if (changes & (PB_CHANGE_LOADED | PB_CHANGE_CLIP))
    {
      gtk_adjustment_set_value (self->across, 0);
      gtk_adjustment_set_value (self->down, 0);
    }
  if (changes & PB_CHANGES_WHEREABOUTS && gtk_widget_is_focus (GTK_WIDGET (self))
      && !pb_editor_is_playing (self->editor))
    describe_cursor (self);
  if (!(changes & PB_CHANGE_FRAME))
    return;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  /* The sheet must not slide under a pointer that is pressed on it. */
  if (!self->drag.grip && !self->handling && gtk_widget_get_mapped (GTK_WIDGET (self))
      && gtk_widget_get_width (GTK_WIDGET (self)) > 0)
    reveal_frame (self);
}

void
pb_time_view_set_editor (PbTimeView *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::has-focus", G_CALLBACK (describe_cursor), NULL);
  update (self, PB_CHANGE_ALL);
}

static void
draw_clipped (PbTimeView *self, const PbPainter *p, void (*draw) (PbTimeView *, const PbPainter *),
              AnimRect area)
{
  cairo_save (p->cr);
  cairo_rectangle (p->cr, area.x, area.y, area.width, area.height);
  cairo_clip (p->cr);
  draw (self, p);
  cairo_restore (p->cr);
}

static void
draw_sheet (PbTimeView *self, const PbPainter *p)
{
  const PbTimeViewClass *class = PB_TIME_VIEW_GET_CLASS (self);

  pb_paint_colour (p, p->back, 1);
  cairo_paint (p->cr);
  pb_paint_colour (p, p->text, 0.05);
  pb_paint_fill (p, 0, 0, p->width, RULER_HEIGHT);
  draw_clipped (self, p, class->draw_names, (AnimRect){ 0, RULER_HEIGHT, NAMES_WIDTH - 1, p->height });
  pb_paint_colour (p, p->text, 0.2);
  pb_paint_fill (p, NAMES_WIDTH - 1, 0, 1, p->height);
  draw_clipped (self, p, pb_ruler_draw, (AnimRect){ NAMES_WIDTH, 0, p->width, p->height });
  draw_clipped (self, p, class->draw_body, (AnimRect){ NAMES_WIDTH, RULER_HEIGHT, p->width, p->height });
  draw_clipped (self, p, pb_ruler_draw_range, (AnimRect){ NAMES_WIDTH, 0, p->width, p->height });
  class->draw_over (self, p);
}

static GdkTexture *
sheet_new (PbTimeView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int scale = gtk_widget_get_scale_factor (widget);
  int width = MAX (gtk_widget_get_width (widget) * scale, 1);
  int height = MAX (gtk_widget_get_height (widget) * scale, 1);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  gsize stride = (gsize) cairo_image_surface_get_stride (surface);
  g_auto (PbPainter) p = { 0 };

  cairo_surface_set_device_scale (surface, scale, scale);
  pb_painter_init (&p, widget, cairo_create (surface));
  draw_sheet (self, &p);
  cairo_destroy (p.cr);
  cairo_surface_flush (surface);

  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (surface), stride * height, (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

static void
pb_time_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbTimeView *self = PB_TIME_VIEW (widget);

  if (!self->sheet)
    self->sheet = sheet_new (self);
  gtk_snapshot_append_texture (snapshot, self->sheet,
                               &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                    (float) gtk_widget_get_height (widget)));
  pb_ruler_snapshot_playhead (self, snapshot);
  GTK_WIDGET_CLASS (pb_time_view_parent_class)->snapshot (widget, snapshot);
}

static void
pb_time_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update (PB_TIME_VIEW (widget), 0);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child))
      gtk_popover_present (GTK_POPOVER (child));
}

static void
pb_time_view_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (pb_time_view_parent_class)->css_changed (widget, change);
  pb_time_view_redraw (PB_TIME_VIEW (widget));
}

static void
pb_time_view_dispose (GObject *object)
{
  PbTimeView *self = PB_TIME_VIEW (object);

  if (self->editor)
    g_signal_handlers_disconnect_by_data (self->editor, self);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)))
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  G_OBJECT_CLASS (pb_time_view_parent_class)->dispose (object);
}

static void
pb_time_view_finalize (GObject *object)
{
  PbTimeView *self = PB_TIME_VIEW (object);

  g_clear_object (&self->sheet);
  g_clear_pointer (&self->doc, anim_doc_unref);
  g_clear_object (&self->across);
  g_clear_object (&self->down);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (pb_time_view_parent_class)->finalize (object);
}

static void
pb_time_view_class_init (PbTimeViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_time_view_dispose;
  G_OBJECT_CLASS (class)->finalize = pb_time_view_finalize;
  widget_class->snapshot = pb_time_view_snapshot;
  widget_class->size_allocate = pb_time_view_size_allocate;
  widget_class->css_changed = pb_time_view_css_changed;
}

static void
pb_time_view_init (PbTimeView *self)
{
  self->frame_width = USUAL_FRAME_WIDTH;
  self->across = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->down = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->across, "value-changed", G_CALLBACK (pb_time_view_redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->down, "value-changed", G_CALLBACK (pb_time_view_redraw), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (pb_time_view_redraw), NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self), NAMES_WIDTH * 2, LEAST_HEIGHT);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "time-view");
  pb_time_view_init_input (self);
}
