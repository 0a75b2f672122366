/* The timeline's rows, geometry and scrolling. */
#include "timeline/timeline-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define USUAL_FRAME_WIDTH 22

/* Room to scroll on past the last frame in use. */
#define SPARE_FRAMES 48

G_DEFINE_FINAL_TYPE (PbTimeline, pb_timeline, GTK_TYPE_WIDGET)

static double
scroll_of (GtkAdjustment *adjustment)
{
  return round (gtk_adjustment_get_value (adjustment));
}

double
pb_timeline_x_of (PbTimeline *self, int frame)
{
  return NAMES_WIDTH + (double) frame * self->frame_width - scroll_of (self->across);
}

int
pb_timeline_frame_at (PbTimeline *self, double x)
{
  return (int) CLAMP (floor ((x - pb_timeline_x_of (self, 0)) / self->frame_width), 0, ANIM_MAX_FRAME);
}

double
pb_timeline_y_of (PbTimeline *self, const PbRow *row)
{
  return RULER_HEIGHT + row->top - scroll_of (self->down);
}

const PbRow *
pb_timeline_row_at (PbTimeline *self, double y)
{
  for (guint i = 0; y >= RULER_HEIGHT && i < self->rows->len; i++)
    {
      const PbRow *row = &g_array_index (self->rows, PbRow, i);

      if (y < pb_timeline_y_of (self, row) + row->height)
        return row;
    }
  return NULL;
}

static int
rows_height (PbTimeline *self)
{
  const PbRow *last = self->rows->len > 0 ? &g_array_index (self->rows, PbRow, self->rows->len - 1) : NULL;

  return last ? last->top + last->height : 0;
}

static void
add_rows (PbTimeline *self, AnimLayer *group, int depth)
{
  for (int i = anim_layer_count_children (group) - 1; i >= 0; i--)
    {
      AnimLayer *layer = anim_layer_get_child (group, i);

      for (int param = ANIM_DRAWINGS; param < anim_kind_count_params (layer->kind); param++)
        if (param == ANIM_DRAWINGS || layer->params[param].curve)
          {
            PbRow row = { { self->doc, layer, param },
                          depth,
                          rows_height (self),
                          param == ANIM_DRAWINGS ? LAYER_ROW_HEIGHT : PARAM_ROW_HEIGHT };

            g_array_append_val (self->rows, row);
          }
      if (!anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED))
        add_rows (self, layer, depth + 1);
    }
}

static void
redraw (PbTimeline *self)
{
  g_clear_pointer (&self->sheet, gsk_render_node_unref);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
configure (GtkAdjustment *adjustment, double extent, double page)
{
  page = MAX (page, 1);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0, MAX (extent, page),
                            LAYER_ROW_HEIGHT, page * 0.9, page);
}

static void
update_extents (PbTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int last = MAX (MAX (self->last_key_frame, anim_doc_get_last_frame (self->doc)),
                  pb_editor_get_cursor (self->editor).frame);

  int frames = (last / SPARE_FRAMES + 2) * SPARE_FRAMES;

  configure (self->across, (double) frames * self->frame_width, gtk_widget_get_width (widget) - NAMES_WIDTH);
  configure (self->down, rows_height (self), gtk_widget_get_height (widget) - RULER_HEIGHT);
}

void
pb_timeline_show (PbTimeline *self, AnimDoc *doc, GArray *selection)
{
  g_autoptr (AnimDoc) earlier = self->doc;
  g_autoptr (GArray) earlier_selection = self->selection;

  self->doc = anim_doc_ref (doc ? doc : pb_editor_get_doc (self->editor));
  self->selection = g_array_copy (selection ? selection : pb_editor_get_selection (self->editor));
  self->last_key_frame = anim_doc_get_last_key_frame (self->doc);
  g_array_set_size (self->rows, 0);
  add_rows (self, self->doc->root, 0);
  update_extents (self);
  redraw (self);
}

void
pb_timeline_zoom (PbTimeline *self, int direction)
{
  static const int widths[] = { 2, 3, 4, 6, 8, 11, 16, USUAL_FRAME_WIDTH, 30, 42 };
  double about = MAX (self->pointer_x - NAMES_WIDTH, 0);
  double frames = (gtk_adjustment_get_value (self->across) + about) / self->frame_width;
  int index = 0;

  while (widths[index] < self->frame_width)
    index++;
  self->frame_width = widths[CLAMP (index + direction, 0, (int) G_N_ELEMENTS (widths) - 1)];
  update_extents (self);
  gtk_adjustment_set_value (self->across, frames * self->frame_width - about);
  redraw (self);
}

/* Playback turns the page rather than creeping, which would draw the whole sheet on every frame. */
static void
reveal_frame (PbTimeline *self)
{
  double left = (double) pb_editor_get_cursor (self->editor).frame * self->frame_width;
  double page = gtk_adjustment_get_page_size (self->across);

  update_extents (self);
  if (page > self->frame_width)
    gtk_adjustment_clamp_page (self->across, left, left + self->frame_width);
  if (pb_editor_is_playing (self->editor)
      && left + self->frame_width >= gtk_adjustment_get_value (self->across) + page)
    gtk_adjustment_set_value (self->across, left);
}

static void
reveal_layer (PbTimeline *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const PbRow *row = &g_array_index (self->rows, PbRow, i);

      if (row->track.layer->id == pb_editor_get_cursor (self->editor).layer
          && row->track.param == ANIM_DRAWINGS)
        gtk_adjustment_clamp_page (self->down, row->top, row->top + row->height);
    }
}

static void
on_editor_changed (PbTimeline *self, guint changes)
{
  if (changes & (PB_CHANGE_DOC | PB_CHANGE_LAYER | PB_CHANGE_SELECTION))
    pb_timeline_show (self, NULL, NULL);
  if (changes & PB_CHANGE_LOADED)
    {
      gtk_adjustment_set_value (self->across, 0);
      gtk_adjustment_set_value (self->down, 0);
    }
  if (changes & PB_CHANGE_FRAME)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  /* The sheet must not slide under a pointer that is pressed on it. */
  if (self->drag.kind != PB_DRAG_NONE || gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;
  if (changes & PB_CHANGE_FRAME)
    reveal_frame (self);
  if (changes & PB_CHANGE_LAYER)
    reveal_layer (self);
}

void
pb_timeline_set_editor (PbTimeline *self, PbEditor *editor)
{
  self->editor = g_object_ref (editor);
  g_signal_connect_object (editor, "changed", G_CALLBACK (on_editor_changed), self, G_CONNECT_SWAPPED);
  pb_timeline_show (self, NULL, NULL);
}

GtkAdjustment *
pb_timeline_get_adjustment (PbTimeline *self, GtkOrientation orientation)
{
  return orientation == GTK_ORIENTATION_HORIZONTAL ? self->across : self->down;
}

static void
pb_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbTimeline *self = PB_TIMELINE (widget);

  if (!self->sheet)
    {
      self->sheet = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                                             (float) gtk_widget_get_height (widget)));

      cairo_t *cr = gsk_cairo_node_get_draw_context (self->sheet);

      pb_timeline_draw_sheet (self, cr);
      cairo_destroy (cr);
    }
  gtk_snapshot_append_node (snapshot, self->sheet);
  pb_timeline_snapshot_playhead (self, snapshot);
}

static void
pb_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  update_extents (PB_TIMELINE (widget));
  redraw (PB_TIMELINE (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child;
       child = gtk_widget_get_next_sibling (child))
    gtk_popover_present (GTK_POPOVER (child));
}

static void
pb_timeline_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (pb_timeline_parent_class)->css_changed (widget, change);
  redraw (PB_TIMELINE (widget));
}

static void
pb_timeline_dispose (GObject *object)
{
  PbTimeline *self = PB_TIMELINE (object);

  while (gtk_widget_get_first_child (GTK_WIDGET (self)))
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  g_clear_pointer (&self->sheet, gsk_render_node_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->selection, g_array_unref);
  g_clear_pointer (&self->doc, anim_doc_unref);
  g_clear_object (&self->across);
  g_clear_object (&self->down);
  g_clear_object (&self->editor);
  G_OBJECT_CLASS (pb_timeline_parent_class)->dispose (object);
}

static void
pb_timeline_class_init (PbTimelineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_timeline_dispose;
  widget_class->snapshot = pb_timeline_snapshot;
  widget_class->size_allocate = pb_timeline_size_allocate;
  widget_class->css_changed = pb_timeline_css_changed;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GRID);
}

static void
pb_timeline_init (PbTimeline *self)
{
  self->frame_width = USUAL_FRAME_WIDTH;
  self->rows = g_array_new (FALSE, FALSE, sizeof (PbRow));
  self->across = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->down = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  g_signal_connect_object (self->across, "value-changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->down, "value-changed", G_CALLBACK (redraw), self, G_CONNECT_SWAPPED);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_size_request (GTK_WIDGET (self), NAMES_WIDTH * 2, RULER_HEIGHT + 4 * LAYER_ROW_HEIGHT);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Timeline"), -1);
  pb_timeline_init_input (self);
}
