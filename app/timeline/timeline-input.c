/* Selecting and dragging on the timeline's rows. A drag makes its one edit, through a named action, when it
 * ends. */
#include "timeline/timeline-private.h"
#include "widgets/menus.h"

#define EDGE_GRIP 6
#define CYCLE_BADGE_RADIUS 8

static gboolean
cycles (const PbRow *row, int frame)
{
  int index = anim_track_find_key (row->track, frame);

  return index >= 0 && anim_track_get_key (row->track, index)->cycle;
}

/* The frame of the key whose block, shape or badge is at x, or -1. */
static int
key_at (PbTimeView *view, const PbRow *row, double x)
{
  int frame = pb_time_view_frame_at (view, x);
  int start = anim_track_previous_frame (row->track, frame + 1);
  int next = anim_track_next_frame (row->track, frame);

  if (anim_track_interpolates (row->track))
    {
      double reach = fmax (view->frame_width / 2, EDGE_GRIP);
      double to_start = start >= 0 ? fabs (x - pb_time_view_x_of (view, start + 0.5)) : INFINITY;
      double to_next = next >= 0 ? fabs (x - pb_time_view_x_of (view, next + 0.5)) : INFINITY;

      if (to_next < to_start && to_next <= reach)
        return next;
      return to_start <= reach + (cycles (row, frame) ? 2 * CYCLE_BADGE_RADIUS : 0) ? start : -1;
    }
  if (anim_track_has_brief_keys (row->track) && anim_track_get_block (row->track, frame).start != frame)
    return -1;
  /* Beyond its badge, a cycle's repeat stands for its original. */
  if (anim_track_get_block (row->track, frame).repeated
      && x > pb_time_view_x_of (view, start) + CYCLE_BADGE_RADIUS + 3)
    return anim_track_get_frame (row->track, anim_track_get_block (row->track, frame).key);
  return start >= 0 && (frame < anim_track_hold_end (row->track, start) || cycles (row, frame)) ? start : -1;
}

static gboolean
is_on_edge (PbTimeView *view, const PbRow *row, double x)
{
  int start = row && row->track.param == ANIM_DRAWINGS && x >= NAMES_WIDTH ? key_at (view, row, x) : -1;

  if (start < 0 || anim_track_has_brief_keys (row->track) || cycles (row, pb_time_view_frame_at (view, x)))
    return FALSE;

  int end = anim_track_hold_end (row->track, start);

  return pb_time_view_x_of (view, end) - x <= MIN (EDGE_GRIP, (end - start) * view->frame_width / 3);
}

static AnimTrack
pressed_track (PbTimeline *self)
{
  return anim_doc_get_track (self->rows_doc, self->pressed.layer, self->pressed.param);
}

static gboolean
pressed_key_is_selected (PbTimeline *self)
{
  AnimTrack track = pressed_track (self);

  return self->pressed_key >= 0
         && anim_selection_get_components (pb_editor_get_selection (PB_TIME_VIEW (self)->editor), track,
                                           anim_track_find_key (track, self->pressed_key));
}

static gboolean
press_is_on_range (PbTimeline *self)
{
  const AnimSelection *selection = pb_editor_get_selection (PB_TIME_VIEW (self)->editor);

  return self->pressed.frame >= selection->start && self->pressed.frame < selection->end
         && anim_selection_range_has_track (selection, pressed_track (self));
}

static gboolean
press_is_on_selection (PbTimeline *self)
{
  return pressed_key_is_selected (self) || press_is_on_range (self);
}

static void
note_press (PbTimeline *self, const PbRow *row, double x)
{
  self->pressed =
      (AnimCell){ row->track.layer->id, row->track.param, pb_time_view_frame_at (PB_TIME_VIEW (self), x) };
  self->pressed_key = key_at (PB_TIME_VIEW (self), row, x);
  if (self->pressed_key >= 0 && anim_track_interpolates (row->track))
    self->pressed.frame = self->pressed_key;
}

static void
select_pressed_key (PbTimeline *self, gboolean toggles)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  g_autoptr (AnimSelection) selection =
      toggles ? anim_selection_copy (pb_editor_get_selection (editor)) : anim_selection_new ();
  gboolean removes = toggles && pressed_key_is_selected (self);

  pb_editor_go_to_cell (editor, self->pressed, TRUE);

  const PbRow *row = pb_timeline_find_row (self, self->pressed.layer, self->pressed.param);

  if (row && pb_row_is_group (row) && pb_row_has_key_inside (row, self->pressed.frame))
    {
      pb_timeline_select_between (self, self->pressed, self->pressed);
      return;
    }
  anim_selection_drop_range (selection);
  if (self->pressed_key >= 0)
    (removes ? anim_selection_remove_frames : anim_selection_add_frames) (
        selection, pressed_track (self), self->pressed_key, self->pressed_key + 1);
  anim_selection_settle (selection);
  pb_editor_select (editor, selection);
}

/* From the anchor to the press, taking in the whole of the drawings at both ends. */
static void
select_from_anchor (PbTimeline *self)
{
  PbEditor *editor = PB_TIME_VIEW (self)->editor;
  AnimCell ends[] = { self->anchor, self->pressed };

  if (anim_selection_is_empty (pb_editor_get_selection (editor))
      || !pb_timeline_find_row (self, ends[0].layer, ends[0].param))
    ends[0] = self->anchor = pb_editor_get_cell (editor);

  int left = ends[1].frame < ends[0].frame;

  for (int i = 0; i < 2; i++)
    {
      AnimTrack track = anim_doc_get_track (self->rows_doc, ends[i].layer, ends[i].param);
      int start = anim_track_previous_frame (track, ends[i].frame + 1);
      int last = start >= 0 ? start + anim_track_get_pace (track, start) - 1 : -1;

      if (ends[i].frame <= last && !anim_track_interpolates (track)
          && !anim_track_get_block (track, start).repeated)
        ends[i].frame = i == left ? start : last;
    }
  pb_editor_go_to_cell (editor, self->pressed, TRUE);
  pb_timeline_select_between (self, ends[0], ends[1]);
}

/* A press and release that went nowhere. */
static void
click (PbTimeView *view)
{
  PbTimeline *self = PB_TIMELINE (view);

  if (view->drag.modifiers & GDK_SHIFT_MASK)
    select_from_anchor (self);
  else
    {
      self->anchor = self->pressed;
      select_pressed_key (self, (view->drag.modifiers & GDK_CONTROL_MASK) != 0);
    }
}

static void
mark_out (PbTimeView *view)
{
  PbTimeline *self = PB_TIMELINE (view);
  const PbRow *row = pb_timeline_row_near (self, view->drag.point.y);

  if (!view->drag.moved)
    pb_editor_go_to_cell (view->editor, self->pressed, TRUE);
  self->anchor = self->pressed;
  pb_timeline_select_between (
      self, self->pressed,
      (AnimCell){ row->track.layer->id, row->track.param, pb_time_view_frame_at (view, view->drag.point.x) });
}

static int
find_earliest (const AnimSelection *selection, AnimDoc *doc)
{
  int earliest = selection->end > 0 ? selection->start : ANIM_MAX_FRAME;

  for (guint i = 0; i < selection->keys->len; i++)
    {
      int frame = anim_doc_frame_of (doc, g_array_index (selection->keys, AnimKeyRef, i).time);

      earliest = MIN (earliest, frame);
    }
  return earliest;
}

static void
move_keys (PbTimeView *view)
{
  PbTimeline *self = PB_TIMELINE (view);
  PbLanding landing = { PB_LANDING_KEYS, ANIM_DRAG_MOVE };

  if (!view->drag.moved)
    {
      if (!press_is_on_selection (self))
        select_pressed_key (self, FALSE);
      self->room_before = find_earliest (pb_editor_get_selection (view->editor), self->rows_doc);
    }
  if (view->drag.modifiers & GDK_CONTROL_MASK)
    landing.mode = view->drag.modifiers & GDK_SHIFT_MASK ? ANIM_DRAG_CLONE : ANIM_DRAG_COPY;
  landing.by_frames = (int) fmax (round (pb_time_view_get_dragged_frames (view)), -self->room_before);

  /* A drawing belongs to one layer, so its clones stay there. A hand that only wavers stays on its row too. */
  if (landing.mode != ANIM_DRAG_CLONE
      && fabs (view->drag.point.y - view->drag.start.y) > LAYER_ROW_HEIGHT * 0.7)
    landing.by_layers = pb_timeline_row_near (self, view->drag.point.y)->place
                        - pb_timeline_find_row (self, self->pressed.layer, self->pressed.param)->place;
  self->landing = landing;
  pb_time_view_redraw (view);
}

static void
drop_keys (PbTimeView *view, gboolean apply)
{
  static const char *const actions[] = {
    [ANIM_DRAG_MOVE] = "win.move-keys", [ANIM_DRAG_COPY] = "win.copy-keys", [ANIM_DRAG_CLONE] = "win.clone-keys"
  };
  PbLanding landing = PB_TIMELINE (view)->landing;

  PB_TIMELINE (view)->landing = (PbLanding){ PB_LANDING_NONE };
  pb_editor_end_preview (view->editor, FALSE);
  if (!apply || (landing.by_frames == 0 && landing.by_layers == 0))
    return;
  if (landing.kind != PB_LANDING_KEYS)
    gtk_widget_activate_action (GTK_WIDGET (view), "win.change-hold", "i", landing.by_frames);
  else if (landing.by_layers == 0)
    gtk_widget_activate_action (GTK_WIDGET (view), actions[landing.mode], "i", landing.by_frames);
  else
    gtk_widget_activate_action (
        GTK_WIDGET (view), landing.mode == ANIM_DRAG_MOVE ? "win.move-keys-across" : "win.copy-keys-across",
        "(ii)", landing.by_frames, landing.by_layers);
}

/* If the drawing is one of several that are selected, all their holds change. */
static void
move_edge (PbTimeView *view)
{
  PbTimeline *self = PB_TIMELINE (view);

  if (!view->drag.moved)
    {
      if (!pressed_key_is_selected (self))
        select_pressed_key (self, FALSE);
      self->landing = (PbLanding){
        pb_editor_get_selection (view->editor)->keys->len > 1 ? PB_LANDING_HOLDS : PB_LANDING_HOLD,
        .hold = anim_track_hold_end (pressed_track (self), self->pressed_key) - self->pressed_key
      };
    }

  int by_frames = (int) fmax (round (pb_time_view_get_dragged_frames (view)), 1 - self->landing.hold);

  if (self->landing.kind == PB_LANDING_HOLDS && by_frames != self->landing.by_frames)
    pb_editor_preview (view->editor, "change-hold", g_variant_new_int32 (by_frames));
  self->landing.by_frames = by_frames;
  pb_time_view_redraw (view);
}

/* A row's last hold is most of an unfinished row, so only its head is a handle. */
static gboolean
press_is_on_handle (PbTimeline *self, const PbRow *row)
{
  int key = self->pressed_key;

  if (pb_row_is_group (row))
    return pb_row_has_key_inside (row, self->pressed.frame);
  if (key < 0 || self->pressed.frame == key)
    return key >= 0;
  return !cycles (row, self->pressed.frame)
         && self->pressed.frame < key + anim_track_get_pace (row->track, key);
}

static const PbGrip *
press (PbTimeView *view, AnimPoint point)
{
  static const PbGrip marking_out = { mark_out, NULL, click, TRUE, TRUE };
  static const PbGrip below_rows = { mark_out, NULL, NULL, TRUE, TRUE };
  static const PbGrip keys = { move_keys, drop_keys, click, TRUE, TRUE };
  static const PbGrip edge = { move_edge, drop_keys, click, TRUE };
  PbTimeline *self = PB_TIMELINE (view);
  GdkModifierType modifiers = view->drag.modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK);

  pb_editor_settle (view->editor); /* which may replace the rows */

  const PbRow *row = pb_timeline_row_at (self, point.y);

  if (point.x < NAMES_WIDTH)
    return row ? pb_timeline_press_name (self, row, point.x) : NULL;
  if (!row)
    {
      pb_editor_go_to_frame (view->editor, pb_time_view_frame_at (view, point.x));
      if (self->rows->len == 0)
        return NULL;
      note_press (self, pb_timeline_row_near (self, point.y), point.x);
      return &below_rows;
    }
  note_press (self, row, point.x);
  if (modifiers == GDK_SHIFT_MASK)
    return &marking_out;

  const PbGrip *bar = pb_row_is_strip (row) ? pb_timeline_press_strip (self, row, point.x) : NULL;

  if (bar)
    return bar;

  gboolean on_range = pb_editor_get_selection (view->editor)->keys->len > 0 && press_is_on_range (self);
  const PbGrip *grip = on_range || press_is_on_handle (self, row) ? &keys : &marking_out;

  if (is_on_edge (view, row, point.x) && !modifiers)
    grip = &edge;
  if (!modifiers && !press_is_on_selection (self))
    select_pressed_key (self, FALSE);
  else
    pb_editor_go_to_cell (view->editor, self->pressed, TRUE);
  return grip;
}

static void
double_click (PbTimeView *view, AnimPoint point)
{
  const PbRow *row = pb_timeline_row_at (PB_TIMELINE (view), point.y);

  if (!row)
    return;
  if (pb_timeline_is_on_name (row, point.x))
    gtk_widget_activate_action (GTK_WIDGET (view), "win.rename-layer", NULL);
  else if (point.x >= NAMES_WIDTH && row->track.param != ANIM_DRAWINGS)
    gtk_widget_activate_action (GTK_WIDGET (view), "win.toggle-property-key", "s",
                                anim_track_get_spec (row->track)->name);
  else if (point.x >= NAMES_WIDTH && row->track.layer->sheet)
    gtk_widget_activate_action (GTK_WIDGET (view), "win.type-name", NULL);
}

static const char *
choose_menu (PbTimeView *view, const AnimPoint *point)
{
  PbTimeline *self = PB_TIMELINE (view);
  const PbRow *row = point ? pb_timeline_row_at (self, point->y) : NULL;

  if (point && point->x < NAMES_WIDTH)
    {
      if (row)
        pb_timeline_press_name (self, row, NAMES_WIDTH);
      return pb_menu_for_layer (pb_editor_get_layer (view->editor));
    }
  if (point && !row)
    return PB_RULER_MENU;
  if (row)
    {
      note_press (self, row, point->x);
      if (press_is_on_selection (self))
        pb_editor_go_to_cell (view->editor, self->pressed, TRUE);
      else
        select_pressed_key (self, FALSE);
    }

  AnimTrack track = pb_editor_get_track (view->editor);

  if (track.param == ANIM_DRAWINGS && track.layer && (track.layer->kind->holder || track.doc->is_clip))
    return track.doc->is_clip ? PB_NODE_MENU : PB_CLIP_BAR_MENU;
  if (track.param == ANIM_DRAWINGS && track.layer && track.layer->kind->data)
    return PB_CLIPS_MENU;
  if (track.param == ANIM_DRAWINGS && track.layer && track.layer->kind->is_strip)
    return track.layer->kind == &anim_kind_sound ? PB_BAR_MENU : PB_REFERENCE_MENU;
  if (track.param == ANIM_DRAWINGS)
    return PB_DRAWING_MENU;
  return anim_track_interpolates (track) ? PB_CURVE_MENU : PB_HELD_KEY_MENU;
}

static const char *
choose_cursor (PbTimeView *view, AnimPoint point)
{
  const PbRow *row = pb_timeline_row_at (PB_TIMELINE (view), point.y);

  if (pb_row_is_strip (row))
    return pb_timeline_choose_strip_cursor (PB_TIMELINE (view), row, point.x);
  return is_on_edge (view, row, point.x) ? "col-resize" : NULL;
}

static char *
describe (PbTimeView *view, AnimPoint point)
{
  const PbRow *row = pb_timeline_row_at (PB_TIMELINE (view), point.y);

  if (!row)
    return NULL;
  if (pb_row_is_strip (row) && point.x >= NAMES_WIDTH)
    return pb_timeline_describe_strip (PB_TIMELINE (view), row, point.x);
  return point.x < NAMES_WIDTH ? pb_timeline_describe_name (row, point.x)
                               : pb_timeline_describe_block (row, pb_time_view_frame_at (view, point.x + 3));
}

void
pb_timeline_class_init_input (PbTimeViewClass *class)
{
  class->press = press;
  class->double_click = double_click;
  class->choose_menu = choose_menu;
  class->choose_cursor = choose_cursor;
  class->describe = describe;
}
