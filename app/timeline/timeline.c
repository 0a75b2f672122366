/* The timeline's rows and their geometry. */
#include "doc/strip.h"
#include "timeline/timeline-private.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (PbTimeline, pb_timeline, PB_TYPE_TIME_VIEW)

static const PbRow *
row_of (PbTimeline *self, guint index)
{
  return &g_array_index (self->rows, PbRow, index);
}

double
pb_timeline_y_of (PbTimeline *self, const PbRow *row)
{
  return pb_time_view_get_rows_y (PB_TIME_VIEW (self)) + row->top;
}

/* The first row that ends below y. */
static guint
index_at (PbTimeline *self, double y)
{
  guint low = 0;

  y -= pb_time_view_get_rows_y (PB_TIME_VIEW (self));
  for (guint high = self->rows->len; low < high;)
    {
      guint middle = (low + high) / 2;

      if (row_of (self, middle)->top + row_of (self, middle)->height <= y)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const PbRow *
pb_timeline_row_at (PbTimeline *self, double y)
{
  guint index = index_at (self, y);

  return y >= RULER_HEIGHT && index < self->rows->len ? row_of (self, index) : NULL;
}

const PbRow *
pb_timeline_row_near (PbTimeline *self, double y)
{
  guint index = index_at (self, y);

  return row_of (self, MIN (index, self->rows->len - 1));
}

const PbRow *
pb_timeline_find_row (PbTimeline *self, AnimId layer, int param)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (row_of (self, i)->track.layer->id == layer && row_of (self, i)->track.param == param)
      return row_of (self, i);
  return NULL;
}

void
pb_timeline_draw_rows (PbTimeline *self, const PbPainter *p,
                       void (*func) (PbTimeline *, const PbPainter *, const PbRow *))
{
  for (guint i = index_at (self, RULER_HEIGHT);
       i < self->rows->len && pb_timeline_y_of (self, row_of (self, i)) < p->height; i++)
    func (self, p, row_of (self, i));
}

static void
list_rows (PbTimeline *self, AnimDoc *doc)
{
  g_autoptr (GArray) rows = anim_doc_list_rows (doc);
  PbRow row = { .place = -1, .last_param = ANIM_DRAWINGS };

  g_clear_pointer (&self->rows_doc, anim_doc_unref);
  self->rows_doc = anim_doc_ref (doc);
  self->names_change = self->folds_changed = FALSE;
  pb_waveforms_prune (self->waveforms, doc);
  g_array_set_size (self->rows, 0);
  for (guint i = 0; i < rows->len; i++)
    {
      row.track = g_array_index (rows, AnimRow, i).track;
      if (row.track.param != ANIM_DRAWINGS)
        pb_timeline_note_param_row (self, row.track);
      if (row.track.param != ANIM_DRAWINGS && pb_timeline_is_folded (self, row.track.layer))
        continue;
      row.depth = g_array_index (rows, AnimRow, i).depth;
      row.place += row.track.param == ANIM_DRAWINGS;
      row.top += row.height;
      row.height =
          self->shows_pictures
                  && (anim_layer_is_animated (row.track.layer) || anim_layer_has_sound (row.track.layer))
              ? PICTURE_ROW_HEIGHT
              : LAYER_ROW_HEIGHT;
      if (row.track.param != ANIM_DRAWINGS)
        row.height = PARAM_ROW_HEIGHT;
      self->names_change |= row.track.layer->params[ANIM_PARAM_VISIBLE].curve != NULL;
      g_array_append_val (self->rows, row);
    }
}

static void
find_twins (PbTimeline *self)
{
  GArray *keys = pb_editor_get_previewed_selection (PB_TIME_VIEW (self)->editor)->keys;
  AnimTrack track = { 0 };

  g_hash_table_remove_all (self->twins);
  for (guint i = 0; i < keys->len; i++)
    {
      const AnimKeyRef *key = &g_array_index (keys, AnimKeyRef, i);

      if (!track.layer || track.layer->id != key->layer)
        track = anim_doc_get_track (self->rows_doc, key->layer, ANIM_DRAWINGS);

      int index = key->param == ANIM_DRAWINGS ? anim_key_ref_find (key, track) : -1;

      if (index >= 0)
        g_hash_table_add (self->twins,
                          GUINT_TO_POINTER (anim_sheet_get_key (track.layer->sheet, index)->drawing));
    }
}

static void
reveal_row (PbTimeline *self, int height)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  const PbRow *row = pb_timeline_find_row (self, pb_editor_get_cell (view->editor).layer,
                                           pb_editor_get_track (view->editor).param);

  if (!row || view->handling || gtk_widget_get_height (GTK_WIDGET (self)) == 0)
    return;
  gtk_adjustment_set_upper (view->down, fmax (gtk_adjustment_get_upper (view->down), height));
  gtk_adjustment_clamp_page (view->down, row->top, row->top + row->height);
}

static int
update (PbTimeView *view, guint changes)
{
  PbTimeline *self = PB_TIMELINE (view);
  gboolean zoomed = self->shows_pictures != (view->frame_width >= PICTURE_FRAME_WIDTH);

  self->shows_pictures ^= zoomed;
  if (changes & PB_CHANGE_LOADED)
    g_hash_table_remove_all (self->refolded);
  pb_timeline_unfold_current (self);
  if (view->doc != self->rows_doc || zoomed || self->folds_changed)
    list_rows (self, view->doc);
  if (changes & (PB_CHANGE_SELECTION | PB_CHANGE_PREVIEW))
    find_twins (self);
  if (changes & PB_CHANGE_FRAME && self->names_change && !pb_editor_is_playing (view->editor))
    pb_time_view_redraw (view);

  const PbRow *last = self->rows->len > 0 ? row_of (self, self->rows->len - 1) : NULL;
  int height = last ? last->top + last->height : 0;

  if (changes & PB_CHANGE_LAYER || zoomed)
    reveal_row (self, height);
  if (changes && gtk_widget_get_visible (self->field))
    gtk_widget_queue_allocate (GTK_WIDGET (self));
  return height;
}

static void
fit (PbTimeView *view)
{
  pb_time_view_show_frames (view, 0, fmax (anim_doc_get_last_frame (view->doc), view->last_key_frame) + 1);
}

void
pb_timeline_set_thumbnails (PbTimeline *self, PbThumbnails *thumbnails)
{
  self->thumbnails = g_object_ref (thumbnails);
  g_signal_connect_object (thumbnails, "ready", G_CALLBACK (pb_time_view_redraw), self, G_CONNECT_SWAPPED);
}

static void
pb_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GTK_WIDGET_CLASS (pb_timeline_parent_class)->size_allocate (widget, width, height, baseline);
  pb_timeline_place_field (PB_TIMELINE (widget));
}

static void
pb_timeline_finalize (GObject *object)
{
  PbTimeline *self = PB_TIMELINE (object);

  g_array_unref (self->rows);
  g_hash_table_unref (self->twins);
  g_hash_table_unref (self->refolded);
  g_clear_pointer (&self->rows_doc, anim_doc_unref);
  g_clear_object (&self->thumbnails);
  pb_waveforms_prune (self->waveforms, NULL);
  g_object_unref (self->waveforms);
  G_OBJECT_CLASS (pb_timeline_parent_class)->finalize (object);
}

static void
pb_timeline_class_init (PbTimelineClass *class)
{
  PbTimeViewClass *view_class = &class->parent_class;

  G_OBJECT_CLASS (class)->finalize = pb_timeline_finalize;
  GTK_WIDGET_CLASS (class)->size_allocate = pb_timeline_size_allocate;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_GRID);
  view_class->scrubbing_deselects = TRUE;
  view_class->update = update;
  view_class->fit = fit;
  view_class->draw_names = pb_timeline_draw_names;
  view_class->draw_body = pb_timeline_draw_body;
  view_class->draw_over = pb_timeline_draw_over;
  pb_timeline_class_init_input (view_class);
}

static void
pb_timeline_init (PbTimeline *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (PbRow));
  self->twins = g_hash_table_new (NULL, NULL);
  self->refolded = g_hash_table_new (NULL, NULL);
  self->waveforms = pb_waveforms_new ();
  g_signal_connect_object (self->waveforms, "ready", G_CALLBACK (pb_time_view_redraw), self, G_CONNECT_SWAPPED);

  pb_widget_set_name (GTK_WIDGET (self), _ ("Exposure sheet"));
  pb_timeline_init_field (self);
}
