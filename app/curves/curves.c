/* The curve editor's channels and its geometry. */
#include "curves/curves-private.h"
#include "doc/edit-layers.h"
#include "doc/shape.h"
#include "doc/stage.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define FIT_MARGIN 1.3
#define LEAST_SPAN 1e-3
#define MOST_SPAN 1e8
#define GRIP_DISTANCE 13
#define MOST_CLIP_CHANNELS 32

G_DEFINE_FINAL_TYPE (PbCurves, pb_curves, PB_TYPE_TIME_VIEW)

static double
body_height (PbCurves *self)
{
  return fmax (gtk_widget_get_height (GTK_WIDGET (self)) - RULER_HEIGHT, 1);
}

double
pb_curves_y_of (PbCurves *self, double value)
{
  return RULER_HEIGHT + body_height (self) * (0.5 - (value - self->middle) / self->span);
}

double
pb_curves_value_at (PbCurves *self, double y)
{
  return self->middle + (0.5 - (y - RULER_HEIGHT) / body_height (self)) * self->span;
}

AnimPoint
pb_channel_get_point (const PbChannel *channel, int key)
{
  return (AnimPoint){ anim_time_to_frames (channel->curve->keys[key].head.time, channel->track.doc->rate),
                      channel->curve->keys[key].value.v[channel->component] * channel->unit };
}

double
pb_channel_evaluate (const PbChannel *channel, AnimTime time)
{
  return anim_layer_evaluate_keys (channel->track.layer, channel->track.param, time).from.v[channel->component]
         * channel->unit;
}

char *
pb_channel_dup_title (const PbChannel *channel)
{
  const AnimParamSpec *spec = anim_track_get_spec (channel->track);

  return channel->components == 1U << channel->component ? anim_param_spec_dup_title (spec, channel->component)
                                                         : g_strdup (_ (spec->title));
}

AnimPoint
pb_curves_to_widget (PbCurves *self, AnimPoint point)
{
  return (AnimPoint){ pb_time_view_x_of (PB_TIME_VIEW (self), point.x + 0.5), pb_curves_y_of (self, point.y) };
}

gboolean
pb_channel_get_handle (const PbChannel *channel, int key, AnimHandleSide side, AnimPoint *out_point)
{
  const AnimCurveKey *keys = channel->curve->keys;
  int segment = side == ANIM_HANDLE_IN ? key - 1 : key;
  AnimRate rate = channel->track.doc->rate;

  if (segment < 0 || segment + 1 >= channel->curve->n_keys
      || keys[segment].head.way.segment != ANIM_SEGMENT_BEZIER)
    return FALSE;

  AnimHandle handle = (side == ANIM_HANDLE_IN ? keys[key].in : keys[key].out)[channel->component];
  AnimPoint point = pb_channel_get_point (channel, key);

  *out_point = (AnimPoint){ point.x + handle.seconds * rate.num / rate.den, point.y + handle.value };
  return TRUE;
}

gboolean
pb_curves_is_selected (PbCurves *self, const PbChannel *channel, int key)
{
  const AnimSelection *selection = pb_editor_get_previewed_selection (PB_TIME_VIEW (self)->editor);

  return (anim_selection_get_components (selection, channel->track, key) >> channel->component & 1) != 0;
}

void
pb_curves_find_keys (PbCurves *self, const PbChannel *channel, double left, double right, int *out_first,
                     int *out_last)
{
  int first = anim_track_find_key (channel->track, pb_time_view_frame_at (PB_TIME_VIEW (self), left) - 1);
  int last = anim_track_find_key (channel->track, pb_time_view_frame_at (PB_TIME_VIEW (self), right) + 1) + 1;

  *out_first = MAX (first, 0);
  *out_last = MIN (last, channel->curve->n_keys - 1);
}

gboolean
pb_curves_get_grip (PbCurves *self, PbEdge edge, AnimPoint *out_place)
{
  AnimPoint low = pb_curves_to_widget (self, (AnimPoint){ self->selected.first, self->selected.lowest });
  AnimPoint high = pb_curves_to_widget (self, (AnimPoint){ self->selected.last, self->selected.highest });
  AnimPoint middle = { (low.x + high.x) / 2, (low.y + high.y) / 2 };
  const AnimPoint places[] = { { low.x - GRIP_DISTANCE, middle.y },
                               { high.x + GRIP_DISTANCE, middle.y },
                               { middle.x, low.y + GRIP_DISTANCE },
                               { middle.x, high.y - GRIP_DISTANCE } };

  *out_place = places[edge];
  return self->selected.first < self->selected.last
         && (edge <= PB_EDGE_RIGHT || self->selected.lowest < self->selected.highest);
}

static void
take_in (PbExtent *extent, AnimPoint point)
{
  if (extent->n_points++ == 0)
    *extent = (PbExtent){ point.x, point.x, point.y, point.y, 1 };
  *extent = (PbExtent){ MIN (extent->first, point.x), MAX (extent->last, point.x),
                        MIN (extent->lowest, point.y), MAX (extent->highest, point.y), extent->n_points };
}

/* What lies between a key and the next: an easing may overshoot, and handles must stay within reach. */
static void
take_in_segment (PbExtent *extent, const PbChannel *channel, int key)
{
  AnimPoint point = pb_channel_get_point (channel, key);
  const AnimCurveKey *own = &channel->curve->keys[key];

  for (int i = 1; i < 8 && own->head.way.segment == ANIM_SEGMENT_EASING && key + 1 < channel->curve->n_keys;
       i++)
    take_in (extent, (AnimPoint){ point.x, channel->unit
                                               * anim_curve_evaluate_segment (
                                                     channel->curve, key, anim_curve_key_get_span (own) * i / 8)
                                                     .v[channel->component] });
  for (AnimHandleSide side = ANIM_HANDLE_IN; side <= ANIM_HANDLE_OUT; side++)
    if (pb_channel_get_handle (channel, key, side, &point))
      take_in (extent, point);
}

static gboolean
has_selected_key (PbCurves *self, const PbChannel *channel)
{
  for (int key = 0; key < channel->curve->n_keys; key++)
    if (pb_curves_is_selected (self, channel, key))
      return TRUE;
  return FALSE;
}

static PbExtent
measure (PbCurves *self, gboolean selected_only, gboolean with_segments)
{
  PbExtent extent = { 0 };

  if (selected_only && pb_editor_get_previewed_selection (PB_TIME_VIEW (self)->editor)->keys->len == 0)
    return extent;
  for (guint i = 0; i < self->channels->len; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);

      if (!channel->shown || (self->close_up && !selected_only && !has_selected_key (self, channel)))
        continue;
      for (int key = 0; key < channel->curve->n_keys; key++)
        if (!selected_only || pb_curves_is_selected (self, channel, key))
          {
            take_in (&extent, pb_channel_get_point (channel, key));
            if (with_segments)
              take_in_segment (&extent, channel, key);
          }
    }
  return extent;
}

static void
fit_values (PbCurves *self, PbExtent extent)
{
  double flat_span = PB_TIME_VIEW (self)->doc->is_clip ? 2 : 200;

  self->middle = (extent.lowest + extent.highest) / 2;
  self->span = extent.highest > extent.lowest
                   ? CLAMP ((extent.highest - extent.lowest) * FIT_MARGIN, LEAST_SPAN, MOST_SPAN)
                   : flat_span;
}

void
pb_curves_set_values_in_view (PbCurves *self, double middle, double span)
{
  self->middle = CLAMP (middle, -MOST_SPAN, MOST_SPAN);
  self->span = CLAMP (span, LEAST_SPAN, MOST_SPAN);
  self->fitted = FALSE;
  pb_time_view_redraw (PB_TIME_VIEW (self));
}

/* The selection if it has any length, and otherwise all on show. */
static void
fit (PbTimeView *view)
{
  PbCurves *self = PB_CURVES (view);

  self->fitted = self->selected.first == self->selected.last;
  self->close_up = FALSE;

  PbExtent extent = measure (self, !self->fitted, TRUE);

  fit_values (self, extent);
  if (extent.first == extent.last)
    extent = (PbExtent){ 0, fmax (anim_doc_get_last_frame (view->doc), extent.last) };
  pb_time_view_show_frames (view, extent.first, extent.last + 1);
}

static char *
name_channel (const PbChannel *channel)
{
  return g_strdup_printf ("%u %d %d", channel->track.layer->id, channel->track.param, channel->component);
}

/* A clip has too many curves to read at once: those of the current node and of selected keys, or what a search
 * finds, until there are too many to tell apart. */
static gboolean
is_listed (PbCurves *self, AnimTrack track)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  AnimStage *stage = anim_doc_get_stage (track.doc);

  if (!anim_track_has_curve (track)
      || !anim_layer_get_setting (anim_track_get_owner (track), ANIM_PARAM_IN_TIMELINE))
    return FALSE;
  if (!stage || !anim_stage_lists (stage, track.layer, track.param))
    return !stage;
  return track.layer->id == pb_editor_get_cursor (editor).layer
         || (self->channels->len < MOST_CLIP_CHANNELS
             && (*stage->search
                 || anim_selection_has_layer (pb_editor_get_selection (editor), track.layer->id)));
}

/* A circle's size is one channel, so that it stays round. A colour that is always opaque has no need of a
 * fourth. */
static int
count_channels (AnimTrack track, AnimCurve *curve)
{
  if (track.param == ANIM_SHAPE_SIZE && anim_shape_is_circle (track.layer))
    return 1;
  return curve->n_components
         - (anim_track_get_spec (track)->type == ANIM_PARAM_COLOUR && curve->keys[0].value.v[3] == 1
            && anim_curve_is_still (curve, 3));
}

static void
list_channels (PbCurves *self, AnimDoc *doc)
{
  g_autoptr (GArray) tracks = anim_doc_list_tracks (doc);
  guint before = self->channels->len;
  AnimId first = before > 0 ? pb_curves_get_channel (self, 0)->track.layer->id : ANIM_NO_ID;

  g_clear_pointer (&self->channels_doc, anim_doc_unref);
  self->channels_doc = anim_doc_ref (doc);
  g_array_set_size (self->channels, 0);
  for (guint i = 0; i < tracks->len; i++)
    {
      PbChannel channel = { g_array_index (tracks, AnimTrack, i) };

      if (!is_listed (self, channel.track))
        continue;
      channel.curve = channel.track.layer->params[channel.track.param].curve;
      channel.unit = anim_param_spec_get_unit (anim_track_get_spec (channel.track));
      for (int count = count_channels (channel.track, channel.curve); channel.component < count;
           channel.component++)
        {
          g_autofree char *name = name_channel (&channel);

          channel.components = count == 1 ? (1U << channel.curve->n_components) - 1 : 1U << channel.component;
          channel.shown =
              !g_hash_table_contains (self->hidden, name) && !g_hash_table_contains (self->aside, name);
          channel.index = (int) self->channels->len;
          g_array_append_val (self->channels, channel);
        }
    }
  self->needs_fitting |= self->channels->len != before
                         || (before > 0 && pb_curves_get_channel (self, 0)->track.layer->id != first);
}

static void
set_aside (PbCurves *self, const PbChannel *channel, gboolean aside)
{
  g_autofree char *name = name_channel (channel);
  gboolean shown = !aside && !g_hash_table_contains (self->hidden, name);

  self->needs_fitting |= channel->shown != shown;
  g_array_index (self->channels, PbChannel, channel->index).shown = shown;
  if (aside)
    g_hash_table_add (self->aside, g_steal_pointer (&name));
  else
    g_hash_table_remove (self->aside, name);
}

/* Whether it is the current layer's, or that of a mask, a shape or a layer inside it. */
static gboolean
is_of_current_layer (PbCurves *self, const PbChannel *channel)
{
  AnimPath path = anim_doc_find_path (channel->track.doc, anim_track_get_owner (channel->track)->id);

  for (int i = 0; i < path.length; i++)
    if (path.layers[i]->id == pb_editor_get_cursor (PB_TIME_VIEW (self)->editor).layer)
      return TRUE;
  return FALSE;
}

/* A layer that has curves shows them alone, unless it became current by a press on one. Gives the first of
 * them, or -1 if nothing has changed. */
static int
show_current_layer (PbCurves *self)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  AnimId earlier = self->subject;
  guint first = 0;

  while (first < self->channels->len && !is_of_current_layer (self, pb_curves_get_channel (self, first)))
    first++;
  self->subject = first < self->channels->len ? pb_editor_get_cursor (view->editor).layer : ANIM_NO_ID;
  if (self->subject == earlier || view->handling)
    return -1;
  for (guint i = 0; i < self->channels->len; i++)
    set_aside (self, pb_curves_get_channel (self, i),
               self->subject != ANIM_NO_ID && !is_of_current_layer (self, pb_curves_get_channel (self, i)));
  return self->subject != ANIM_NO_ID ? (int) first : 0;
}

/* So that no edit reaches keys that have only been set aside. */
static void
show_selected_channels (PbCurves *self)
{
  const AnimSelection *selection = pb_editor_get_selection (PB_TIME_VIEW (self)->editor);

  for (guint i = 0; i < self->channels->len; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);

      if (!channel->shown && selection->keys->len > 0 && has_selected_key (self, channel))
        set_aside (self, channel, FALSE);
    }
}

static void
choose_channels (PbCurves *self)
{
  GtkAdjustment *down = PB_TIME_VIEW (self)->down;
  int first = show_current_layer (self);

  show_selected_channels (self);
  if (first < 0)
    return;
  gtk_adjustment_set_upper (down, fmax (gtk_adjustment_get_upper (down), self->channels->len * CHANNEL_HEIGHT));
  gtk_adjustment_set_value (down, first * CHANNEL_HEIGHT);
}

/* The view stays as it is while it has room for the curves, so that a key stays where it was dropped. */
static void
follow (PbCurves *self)
{
  PbTimeView *view = PB_TIME_VIEW (self);

  self->selected = measure (self, TRUE, FALSE);
  if (self->fitted && !view->drag.grip && view->doc == pb_editor_get_doc (view->editor))
    {
      self->needs_fitting |= self->close_up && self->selected.n_points == 0;
      self->close_up &= self->selected.n_points > 0;

      PbExtent extent = measure (self, FALSE, TRUE);

      if (self->needs_fitting
          || fmax (extent.highest - self->middle, self->middle - extent.lowest) > self->span / 2)
        fit_values (self, extent);
      self->needs_fitting = extent.lowest == extent.highest;
    }
  pb_time_view_redraw (view);
}

/* Nothing is worked out while the other tab is in front. */
static int
update (PbTimeView *view, guint changes)
{
  PbCurves *self = PB_CURVES (view);

  if (changes & (PB_CHANGE_LOADED | PB_CHANGE_CLIP))
    {
      g_hash_table_remove_all (self->hidden);
      g_hash_table_remove_all (self->aside);
      self->subject = ANIM_NO_ID;
      self->fitted = self->needs_fitting = TRUE;
    }
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && changes != PB_CHANGE_FRAME)
    {
      if (view->doc != self->channels_doc
          || (view->doc->stage && changes & (PB_CHANGE_LAYER | PB_CHANGE_SELECTION)))
        list_channels (self, view->doc);
      if (!view->doc->stage && view->doc == pb_editor_get_doc (view->editor))
        choose_channels (self);
      follow (self);
    }
  return (int) self->channels->len * CHANNEL_HEIGHT;
}

static void
mark_shown (PbCurves *self, const PbChannel *channel, gboolean shown)
{
  g_autofree char *name = name_channel (channel);

  if (shown)
    g_hash_table_remove (self->hidden, name);
  else
    g_hash_table_add (self->hidden, g_steal_pointer (&name));
  set_aside (self, channel, FALSE);
}

void
pb_curves_look_closely (PbCurves *self)
{
  self->close_up = self->fitted = self->needs_fitting = TRUE;
  follow (self);
}

void
pb_curves_set_shown (PbCurves *self, const PbChannel *channel, gboolean shown)
{
  mark_shown (self, channel, shown);
  follow (self);
}

void
pb_curves_show_all (PbCurves *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    mark_shown (self, pb_curves_get_channel (self, i), TRUE);
  pb_time_view_refresh (PB_TIME_VIEW (self));
}

void
pb_curves_isolate (PbCurves *self)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  AnimTrack current = pb_editor_get_track (editor);
  gboolean any = FALSE;

  for (guint i = 0; i < self->channels->len; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);
      gboolean shown = pb_editor_get_selection (editor)->keys->len == 0 && current.layer
                       && channel->track.layer->id == current.layer->id
                       && (current.param == ANIM_DRAWINGS || current.param == channel->track.param);

      shown |= has_selected_key (self, channel);
      mark_shown (self, channel, shown);
      any |= shown;
    }
  self->fitted = TRUE;
  if (any)
    pb_time_view_refresh (PB_TIME_VIEW (self));
  else
    pb_curves_show_all (self);
}

void
pb_curves_select_all (PbCurves *self, gboolean of_every_layer)
{
  g_autoptr (AnimSelection) selection = anim_selection_new ();

  for (guint i = 0; i < self->channels->len; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);

      if (of_every_layer)
        set_aside (self, channel, FALSE);
      for (int key = 0; channel->shown && key < channel->curve->n_keys; key++)
        anim_selection_add_key (selection, channel->track, key, channel->components);
    }
  anim_selection_settle (selection);
  pb_editor_select (PB_TIME_VIEW (self)->editor, selection);
}

static void
on_map (PbCurves *self)
{
  self->needs_fitting = TRUE;
  pb_time_view_refresh (PB_TIME_VIEW (self));
}

static void
pb_curves_finalize (GObject *object)
{
  PbCurves *self = PB_CURVES (object);

  g_array_unref (self->channels);
  g_hash_table_unref (self->hidden);
  g_hash_table_unref (self->aside);
  g_clear_pointer (&self->channels_doc, anim_doc_unref);
  g_clear_pointer (&self->earlier, anim_selection_free);
  g_free (self->readout);
  G_OBJECT_CLASS (pb_curves_parent_class)->finalize (object);
}

static void
pb_curves_class_init (PbCurvesClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_curves_finalize;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_GRID);
  class->parent_class.update = update;
  class->parent_class.fit = fit;
  pb_curves_class_init_drawing (&class->parent_class);
  pb_curves_class_init_input (&class->parent_class);
}

static void
pb_curves_init (PbCurves *self)
{
  self->channels = g_array_new (FALSE, FALSE, sizeof (PbChannel));
  self->hidden = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->aside = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->span = 1;
  self->fitted = TRUE;

  pb_widget_set_name (GTK_WIDGET (self), _ ("Curve editor"));
  g_signal_connect_after (self, "map", G_CALLBACK (on_map), NULL);
}
