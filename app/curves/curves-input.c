/* Selecting and dragging in the curve editor. A drag previews a named action, and runs it when it ends. */
#include "curves/curves-private.h"
#include "widgets/menus.h"

#include <glib/gi18n.h>

#define REACH 8
#define ZOOM_PER_NOTCH 1.25

typedef enum
{
  HIT_NOTHING,
  HIT_CURVE,
  HIT_GRIP,
  HIT_KEY,
  HIT_HANDLE
} HitKind;

typedef struct
{
  HitKind kind;
  double distance;
  const PbChannel *channel;
  int key;
  int part; /* an AnimHandleSide or a PbEdge */
} Hit;

static void
consider (Hit *best, Hit hit, AnimPoint place, AnimPoint point)
{
  hit.distance += hypot (place.x - point.x, place.y - point.y);
  if (hit.distance < best->distance)
    *best = hit;
}

/* Of keys that lie on each other the selected one is taken, and a key before a handle of no length. */
static void
hit_channel (PbCurves *self, const PbChannel *channel, AnimPoint point, Hit *best)
{
  int first = 0;
  int last = 0;
  AnimPoint handle;

  pb_curves_find_keys (self, channel, point.x - REACH, point.x + REACH, &first, &last);
  for (int key = first; key <= last; key++)
    {
      gboolean selected = pb_curves_is_selected (self, channel, key);

      consider (best, (Hit){ HIT_KEY, selected ? 0 : 0.5, channel, key },
                pb_curves_to_widget (self, pb_channel_get_point (channel, key)), point);
      for (AnimHandleSide side = ANIM_HANDLE_IN; selected && side <= ANIM_HANDLE_OUT; side++)
        if (pb_channel_get_handle (channel, key, side, &handle))
          consider (best, (Hit){ HIT_HANDLE, 0.25, channel, key, side }, pb_curves_to_widget (self, handle),
                    point);
    }
}

static Hit
hit_at (PbCurves *self, AnimPoint point)
{
  PbTimeView *view = PB_TIME_VIEW (self);
  AnimTime time = anim_time_from_frames (pb_time_view_frames_at (view, point.x) - 0.5, view->doc->rate);
  Hit best = { HIT_NOTHING, REACH };
  Hit curve = best;
  AnimPoint place;

  for (guint i = 0; i < self->channels->len && point.x >= NAMES_WIDTH; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);

      if (!channel->shown)
        continue;
      hit_channel (self, channel, point, &best);
      place.y = pb_curves_y_of (self, pb_channel_evaluate (channel, time));
      consider (&curve, (Hit){ HIT_CURVE, 0, channel }, (AnimPoint){ point.x, place.y }, point);
    }
  for (PbEdge edge = 0; edge < PB_N_EDGES; edge++)
    if (pb_curves_get_grip (self, edge, &place))
      consider (&best, (Hit){ HIT_GRIP, .part = edge }, place, point);
  return best.kind != HIT_NOTHING ? best : curve;
}

static const PbChannel *
channel_at (PbCurves *self, AnimPoint point)
{
  double index = floor ((point.y - pb_time_view_get_rows_y (PB_TIME_VIEW (self))) / CHANNEL_HEIGHT);

  return point.x < NAMES_WIDTH && index >= 0 && index < self->channels->len
             ? pb_curves_get_channel (self, (guint) index)
             : NULL;
}

static void
go_to_channel (PbCurves *self, const PbChannel *channel, int frame)
{
  pb_editor_go_to_cell (PB_TIME_VIEW (self)->editor,
                        (AnimCell){ channel->track.layer->id, channel->track.param, frame }, TRUE);
}

/* Selects a run of a channel's keys. With keeps, a single key that is selected already is let go instead. */
static void
select_keys (PbCurves *self, const PbChannel *channel, int first, int last, gboolean keeps)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  g_autoptr (AnimSelection) selection =
      keeps ? anim_selection_copy (pb_editor_get_selection (editor)) : anim_selection_new ();
  gboolean removes = keeps && first == last && pb_curves_is_selected (self, channel, first);

  anim_selection_drop_range (selection);
  for (int key = first; key <= last; key++)
    (removes ? anim_selection_remove_key : anim_selection_add_key) (selection, channel->track, key,
                                                                    channel->components);
  anim_selection_settle (selection);
  go_to_channel (self, channel, pb_editor_get_cursor (editor).frame);
  pb_editor_select (editor, selection);
}

static gboolean
adds (PbTimeView *view)
{
  return (view->drag.modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) != 0;
}

static void G_GNUC_PRINTF (2, 3) read_out (PbCurves *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_free (self->readout);
  self->readout = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  pb_time_view_redraw (PB_TIME_VIEW (self));
}

static void
end_drag (PbTimeView *view, gboolean apply)
{
  PB_CURVES (view)->boxing = FALSE;
  g_clear_pointer (&PB_CURVES (view)->readout, g_free);
  pb_editor_end_preview (view->editor, apply);
}

static gboolean
snaps (PbTimeView *view)
{
  return g_settings_get_boolean (pb_editor_get_settings (view->editor), "snap-to-frames");
}

/* No finer than a pixel can tell. */
static double
round_value (PbCurves *self, double value)
{
  double unit = pow (10, floor (log10 (pb_curves_value_at (self, 0) - pb_curves_value_at (self, 1))));

  return round (value / unit) * unit + 0.0;
}

static double
dragged_value (PbCurves *self)
{
  const PbTimeDrag *drag = &PB_TIME_VIEW (self)->drag;

  return pb_curves_value_at (self, drag->point.y) - pb_curves_value_at (self, drag->start.y);
}

static void
preview_stretch (PbTimeView *view, AnimStretch frames, AnimStretch values)
{
  pb_editor_preview (view->editor, "stretch-keys",
                     g_variant_new ("((ddd)(ddd))", frames.shift, frames.scale, frames.pivot, values.shift,
                                    values.scale, values.pivot));
}

/* Shift keeps to the axis that the drag is nearer to. */
static void
move_keys (PbTimeView *view)
{
  PbCurves *self = PB_CURVES (view);
  double by_frames = pb_time_view_get_dragged_frames (view);
  double frame =
      snaps (view) ? round (self->grabbed.x + by_frames) : round ((self->grabbed.x + by_frames) * 100) / 100;
  double value = round_value (self, self->grabbed.y + dragged_value (self));
  gboolean is_level = fabs (by_frames * view->frame_width) > fabs (view->drag.point.y - view->drag.start.y);

  if ((view->drag.modifiers & GDK_SHIFT_MASK && is_level) || fabs (view->drag.point.y - view->drag.start.y) < 1)
    value = self->grabbed.y;
  if (view->drag.modifiers & GDK_SHIFT_MASK && !is_level)
    frame = self->grabbed.x;
  frame = fmax (frame, self->grabbed.x - self->scaled.first);
  preview_stretch (view, (AnimStretch){ frame - self->grabbed.x, 1 },
                   (AnimStretch){ value - self->grabbed.y, 1 });
  read_out (self, _ ("Frame %.10g: %.6g"), frame + view->doc->first_number, value);
}

static void
click_key (PbTimeView *view)
{
  Hit hit = hit_at (PB_CURVES (view), view->drag.start);

  if (hit.kind == HIT_KEY)
    select_keys (PB_CURVES (view), hit.channel, hit.key, hit.key, adds (view));
}

/* Ctrl breaks the handles apart. */
static void
move_handle (PbTimeView *view)
{
  PbCurves *self = PB_CURVES (view);

  pb_editor_preview (
      view->editor, view->drag.modifiers & GDK_CONTROL_MASK ? "break-handle" : "move-handle",
      g_variant_new ("(sdd)", self->side == ANIM_HANDLE_IN ? "in" : "out",
                     self->grabbed.x + pb_time_view_get_dragged_frames (view),
                     view->drag.modifiers & GDK_SHIFT_MASK ? 0 : self->grabbed.y + dragged_value (self)));
}

static void
move_grip (PbTimeView *view)
{
  PbCurves *self = PB_CURVES (view);
  const double edges[] = { self->scaled.first, self->scaled.last, self->scaled.lowest, self->scaled.highest };
  gboolean in_time = self->edge <= PB_EDGE_RIGHT;
  double from = edges[self->edge];
  double pivot = edges[self->edge ^ 1];
  double to =
      in_time ? from + pb_time_view_get_dragged_frames (view) : round_value (self, from + dragged_value (self));
  AnimStretch stretch = { 0, ((in_time && snaps (view) ? round (to) : to) - pivot) / (from - pivot), pivot };

  preview_stretch (view, in_time ? stretch : ANIM_NO_STRETCH, in_time ? ANIM_NO_STRETCH : stretch);
  read_out (self, "%.0f%%", stretch.scale * 100);
}

static void
move_box (PbTimeView *view)
{
  PbCurves *self = PB_CURVES (view);
  g_autoptr (AnimSelection) selection = anim_selection_copy (self->earlier);
  AnimPoint from = { pb_time_view_x_of (view, view->drag.start_frames), view->drag.start.y };
  AnimPoint to = view->drag.point;

  for (guint i = 0; i < self->channels->len; i++)
    {
      const PbChannel *channel = pb_curves_get_channel (self, i);
      int first = 0;
      int last = 0;

      pb_curves_find_keys (self, channel, MIN (from.x, to.x), MAX (from.x, to.x), &first, &last);
      for (int key = first; channel->shown && key <= last; key++)
        {
          AnimPoint place = pb_curves_to_widget (self, pb_channel_get_point (channel, key));

          if ((place.x - from.x) * (place.x - to.x) <= 0 && (place.y - from.y) * (place.y - to.y) <= 0)
            anim_selection_add_key (selection, channel->track, key, channel->components);
        }
    }
  anim_selection_settle (selection);
  self->boxing = TRUE;
  pb_editor_select (view->editor, selection);
}

static void
click_nothing (PbTimeView *view)
{
  if (!adds (view))
    pb_editor_select (view->editor, NULL);
}

static void
press_name (PbCurves *self, AnimPoint point)
{
  const PbChannel *channel = channel_at (self, point);

  if (!channel)
    return;
  pb_curves_set_shown (self, channel, point.x >= CHECK_WIDTH || !channel->shown);
  if (point.x < CHECK_WIDTH)
    return;
  select_keys (self, channel, 0, channel->curve->n_keys - 1, adds (PB_TIME_VIEW (self)));
  pb_curves_look_closely (self);
}

static const PbGrip *
press (PbTimeView *view, AnimPoint point)
{
  static const PbGrip box = { move_box, end_drag, click_nothing, TRUE };
  static const PbGrip edge = { move_grip, end_drag, NULL, TRUE };
  static const PbGrip selected_key = { move_keys, end_drag, click_key, TRUE };
  static const PbGrip new_key = { move_keys, end_drag, NULL, TRUE };
  static const PbGrip handle = { move_handle, end_drag };
  PbCurves *self = PB_CURVES (view);

  pb_editor_settle (view->editor);
  if (point.x < NAMES_WIDTH)
    {
      press_name (self, point);
      return NULL;
    }

  Hit hit = hit_at (self, point);
  gboolean is_new = hit.kind == HIT_KEY && !pb_curves_is_selected (self, hit.channel, hit.key);

  if (is_new || hit.kind == HIT_HANDLE)
    select_keys (self, hit.channel, hit.key, hit.key, is_new && adds (view));
  self->scaled = self->selected;
  if (hit.kind == HIT_GRIP)
    {
      self->edge = hit.part;
      return &edge;
    }
  if (hit.kind < HIT_GRIP)
    {
      g_clear_pointer (&self->earlier, anim_selection_free);
      self->earlier =
          adds (view) ? anim_selection_copy (pb_editor_get_selection (view->editor)) : anim_selection_new ();
      anim_selection_drop_range (self->earlier);
      return &box;
    }

  AnimPoint key = self->grabbed = pb_channel_get_point (hit.channel, hit.key);

  if (hit.kind == HIT_KEY)
    return is_new ? &new_key : &selected_key;
  self->side = hit.part;
  pb_channel_get_handle (hit.channel, hit.key, self->side, &self->grabbed);
  self->grabbed = (AnimPoint){ self->grabbed.x - key.x, self->grabbed.y - key.y };
  return &handle;
}

static void
double_click (PbTimeView *view, AnimPoint point)
{
  PbCurves *self = PB_CURVES (view);
  Hit hit = hit_at (self, point);

  if (channel_at (self, point) && point.x >= CHECK_WIDTH)
    pb_curves_isolate (self);
  else if (hit.kind == HIT_KEY)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.edit-key", NULL);
  else if (hit.kind == HIT_CURVE)
    {
      const char *name = anim_track_get_spec (hit.channel->track)->name;
      int frame = pb_time_view_frame_at (view, point.x);
      gboolean has_key = anim_track_find_key_on (hit.channel->track, frame) >= 0;

      go_to_channel (self, hit.channel, frame);
      if (!has_key)
        gtk_widget_activate_action (GTK_WIDGET (self), "win.toggle-property-key", "s", name);
    }
}

static const char *
choose_menu (PbTimeView *view, const AnimPoint *point)
{
  PbCurves *self = PB_CURVES (view);
  Hit hit = point ? hit_at (self, *point) : (Hit){ HIT_NOTHING };

  if (hit.kind == HIT_CURVE) /* the key that governs that stretch */
    hit.key = (int) fmax (anim_track_find_key (hit.channel->track, pb_time_view_frame_at (view, point->x)), 0);
  if (hit.channel && !pb_curves_is_selected (self, hit.channel, hit.key))
    select_keys (self, hit.channel, hit.key, hit.key, FALSE);
  return point && point->x < NAMES_WIDTH ? PB_CHANNEL_MENU : PB_CURVE_MENU;
}

static const char *
choose_cursor (PbTimeView *view, AnimPoint point)
{
  Hit hit = hit_at (PB_CURVES (view), point);

  if (hit.kind == HIT_GRIP)
    return hit.part <= PB_EDGE_RIGHT ? "ew-resize" : "ns-resize";
  return hit.kind > HIT_GRIP ? "move" : NULL;
}

static char *
describe (PbTimeView *view, AnimPoint point)
{
  Hit hit = hit_at (PB_CURVES (view), point);

  if (hit.kind != HIT_KEY)
    return NULL;

  g_autofree char *title = pb_channel_dup_title (hit.channel);

  return g_strdup_printf (_ ("%s of “%s”: %.6g"), title, hit.channel->track.layer->name,
                          pb_channel_get_point (hit.channel, hit.key).y);
}

static void
wheel (PbTimeView *view, double notches)
{
  PbCurves *self = PB_CURVES (view);
  double about = pb_curves_value_at (self, view->pointer.y);
  double change = pow (ZOOM_PER_NOTCH, notches);

  pb_curves_set_values_in_view (self, about + (self->middle - about) * change, self->span * change);
}

static void
pan (PbTimeView *view, double pixels)
{
  PbCurves *self = PB_CURVES (view);

  pb_curves_set_values_in_view (self, pb_curves_value_at (self, pb_curves_y_of (self, self->middle) + pixels),
                                self->span);
}

void
pb_curves_class_init_input (PbTimeViewClass *class)
{
  class->press = press;
  class->double_click = double_click;
  class->choose_menu = choose_menu;
  class->choose_cursor = choose_cursor;
  class->describe = describe;
  class->wheel = wheel;
  class->pan = pan;
}
