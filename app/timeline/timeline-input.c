/* Scrubbing, selecting and dragging on the timeline. A drag shows its result as it goes, and makes its one
 * edit, through a named action, when it ends. */
#include "timeline/timeline-private.h"
#include "widgets/commands.h"

#include <glib/gi18n.h>
#include <math.h>

#define DRAG_THRESHOLD 5
#define EDGE_GRIP 6

/* Pixels a frame, for each pixel that a drag is outside the sheet. */
#define EDGE_SCROLL 0.25

static gboolean
same_track (AnimKeyRef a, const PbRow *row)
{
  return a.layer == row->track.layer->id && a.param == row->track.param;
}

/* The frame of the key whose block or shape covers frame, or -1. */
static int
key_under (const PbRow *row, int frame)
{
  int start = anim_track_previous_frame (row->track, frame + 1);

  if (start < 0 || row->track.param != ANIM_DRAWINGS)
    return start == frame ? frame : -1;
  return frame < anim_track_hold_end (row->track, start) ? start : -1;
}

static gboolean
is_on_edge (PbTimeline *self, const PbRow *row, double x)
{
  int start = row && row->track.param == ANIM_DRAWINGS && x >= NAMES_WIDTH
                  ? key_under (row, pb_timeline_frame_at (self, x))
                  : -1;
  int end = start >= 0 ? anim_track_hold_end (row->track, start) : 0;

  return start >= 0
         && pb_timeline_x_of (self, end) - x <= MIN (EDGE_GRIP, (end - start) * self->frame_width / 3);
}

/* Every key in the rectangle from the anchor to the press. */
static GArray *
dup_keys_between (PbTimeline *self, AnimKeyRef from, AnimKeyRef to)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof from);
  int ends_passed = 0;

  for (guint i = 0; i < self->rows->len && ends_passed < 2; i++)
    {
      const PbRow *row = &g_array_index (self->rows, PbRow, i);
      AnimKeyRef key = { row->track.layer->id, row->track.param, key_under (row, MIN (from.frame, to.frame)) };

      ends_passed += same_track (from, row) + same_track (to, row);
      if (key.frame < 0)
        key.frame = anim_track_next_frame (row->track, MIN (from.frame, to.frame));
      for (; ends_passed > 0 && key.frame >= 0 && key.frame <= MAX (from.frame, to.frame);
           key.frame = anim_track_next_frame (row->track, key.frame))
        g_array_append_val (keys, key);
    }
  return keys;
}

static gboolean
has_row (PbTimeline *self, AnimKeyRef key)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (same_track (key, &g_array_index (self->rows, PbRow, i)))
      return TRUE;
  return FALSE;
}

static void
go_to_press (PbTimeline *self, GArray *selection)
{
  pb_editor_go_to (self->editor, (AnimCursor){ self->drag.pressed.frame, self->drag.pressed.layer });
  pb_editor_select (self->editor, (AnimKeyRef *) selection->data, selection->len);
}

static void
select_pressed_key (PbTimeline *self, gboolean keep_others)
{
  g_autoptr (GArray) keys = g_array_copy (pb_editor_get_selection (self->editor));

  if (!keep_others)
    g_array_set_size (keys, 0);
  if (self->drag.key.frame >= 0 && !(keep_others && pb_editor_is_selected (self->editor, self->drag.key)))
    g_array_append_val (keys, self->drag.key);
  go_to_press (self, keys);
}

/* A press and release that went nowhere. */
static void
click (PbTimeline *self)
{
  g_autoptr (GArray) keys = g_array_copy (pb_editor_get_selection (self->editor));
  AnimCursor cursor = pb_editor_get_cursor (self->editor);
  guint index = 0;

  if (self->drag.modifiers & GDK_SHIFT_MASK)
    {
      if (keys->len == 0 || !has_row (self, self->anchor))
        self->anchor = (AnimKeyRef){ cursor.layer, ANIM_DRAWINGS, cursor.frame };

      g_autoptr (GArray) between = dup_keys_between (
          self, has_row (self, self->anchor) ? self->anchor : self->drag.pressed, self->drag.pressed);

      go_to_press (self, between);
      return;
    }
  self->anchor = self->drag.pressed;
  if (self->drag.modifiers & GDK_CONTROL_MASK
      && g_array_binary_search (keys, &self->drag.key, anim_key_ref_compare, &index))
    go_to_press (self, g_array_remove_index (keys, index));
  else
    select_pressed_key (self, (self->drag.modifiers & GDK_CONTROL_MASK) != 0);
}

static void
press_name (PbTimeline *self, const PbRow *row, double x)
{
  AnimLayer *layer = row->track.layer;
  AnimId id = layer->id;
  gboolean on_expander =
      layer->kind->has_children && row->track.param == ANIM_DRAWINGS && x < 10 + (row->depth + 1) * INDENT;

  if (on_expander)
    pb_editor_set_param (self->editor, id, ANIM_PARAM_COLLAPSED,
                         (AnimValue){ { !anim_layer_get_setting (layer, ANIM_PARAM_COLLAPSED) } }, 0);
  else
    pb_editor_go_to_layer (self->editor, id);
}

static PbDrag
drag_at (PbTimeline *self, double x, double y)
{
  const PbRow *row = pb_timeline_row_at (self, y);
  int frame = pb_timeline_frame_at (self, x);
  PbDrag drag = { .kind = PB_DRAG_SCRUB,
                  .pressed = { pb_editor_get_cursor (self->editor).layer, ANIM_DRAWINGS, frame },
                  .start_x = x - pb_timeline_x_of (self, 0),
                  .x = x };

  if (row)
    drag.pressed = (AnimKeyRef){ row->track.layer->id, row->track.param, frame };
  drag.key = (AnimKeyRef){ drag.pressed.layer, drag.pressed.param, row ? key_under (row, frame) : -1 };
  if (drag.key.frame < 0)
    return drag;
  /* The last drawing's hold is most of an unfinished row, and dragging there is meant as scrubbing. */
  if (is_on_edge (self, row, x))
    drag.kind = PB_DRAG_HOLD;
  else if (frame == drag.key.frame || anim_track_next_frame (row->track, frame) >= 0)
    drag.kind = PB_DRAG_KEYS;
  return drag;
}

static AnimDragMode
drag_mode (const PbDrag *drag)
{
  if (!(drag->modifiers & GDK_CONTROL_MASK))
    return ANIM_DRAG_MOVE;
  return drag->modifiers & GDK_SHIFT_MASK ? ANIM_DRAG_CLONE : ANIM_DRAG_COPY;
}

static void
preview_drag (PbTimeline *self)
{
  PbDrag *drag = &self->drag;
  AnimDoc *doc = pb_editor_get_doc (self->editor);
  g_autoptr (GArray) keys = g_array_copy (pb_editor_get_selection (self->editor));
  g_autoptr (AnimDoc) edited = NULL;

  drag->by_frames = (int) lround ((drag->x - pb_timeline_x_of (self, 0) - drag->start_x) / self->frame_width);
  if (drag->kind == PB_DRAG_HOLD)
    edited = anim_doc_change_holds (doc, keys, drag->by_frames, NULL);
  else
    {
      for (guint i = 0; i < keys->len; i++)
        drag->by_frames = MAX (drag->by_frames, -g_array_index (keys, AnimKeyRef, i).frame);
      edited = anim_doc_drag_keys (doc, keys, drag->by_frames, drag_mode (drag), NULL);
      for (guint i = 0; i < keys->len; i++)
        g_array_index (keys, AnimKeyRef, i).frame += drag->by_frames;
    }
  pb_timeline_show (self, edited, edited ? keys : NULL);
}

static void
follow_pointer (PbTimeline *self)
{
  if (self->drag.kind == PB_DRAG_SCRUB)
    pb_editor_go_to_frame (self->editor,
                           pb_timeline_frame_at (self, CLAMP (self->drag.x, NAMES_WIDTH,
                                                              gtk_widget_get_width (GTK_WIDGET (self)) - 1)));
  else
    preview_drag (self);
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  PbTimeline *self = PB_TIMELINE (widget);
  double inside = CLAMP (self->drag.x, NAMES_WIDTH, gtk_widget_get_width (widget) - self->frame_width);

  if (inside != self->drag.x)
    {
      gtk_adjustment_set_value (self->across, gtk_adjustment_get_value (self->across)
                                                  + (self->drag.x - inside) * EDGE_SCROLL);
      follow_pointer (self);
    }
  return G_SOURCE_CONTINUE;
}

static void
on_drag_begin (PbTimeline *self, double x, double y, GtkEventController *gesture)
{
  const PbRow *row = pb_timeline_row_at (self, y);

  if (x < NAMES_WIDTH)
    {
      if (row)
        press_name (self, row, x);
      return;
    }
  self->drag = drag_at (self, x, y);
  self->drag.modifiers = gtk_event_controller_get_current_event_state (gesture);
  if (!(self->drag.modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) || y < RULER_HEIGHT)
    select_pressed_key (self, pb_editor_is_selected (self->editor, self->drag.key));
}

static void
on_drag_update (PbTimeline *self, double dx, double dy, GtkGestureDrag *gesture)
{
  PbDrag *drag = &self->drag;
  double start_x = 0;

  if (drag->kind == PB_DRAG_NONE || (!drag->moved && fabs (dx) < DRAG_THRESHOLD))
    return;
  if (!drag->moved)
    {
      if (drag->kind != PB_DRAG_SCRUB)
        select_pressed_key (self,
                            drag->kind == PB_DRAG_KEYS && pb_editor_is_selected (self->editor, drag->key));
      drag->moved = TRUE;
      drag->scroller = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);
    }
  gtk_gesture_drag_get_start_point (gesture, &start_x, NULL);
  drag->x = start_x + dx;
  drag->modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  follow_pointer (self);
}

static void
on_drag_end (PbTimeline *self)
{
  static const char *const actions[] = {
    [ANIM_DRAG_MOVE] = "win.move-keys", [ANIM_DRAG_COPY] = "win.copy-keys", [ANIM_DRAG_CLONE] = "win.clone-keys"
  };
  PbDrag *drag = &self->drag;

  if (drag->kind == PB_DRAG_NONE)
    return;
  if (drag->scroller)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), drag->scroller);
  if (!drag->moved)
    click (self);
  else if (drag->kind != PB_DRAG_SCRUB && drag->by_frames != 0)
    gtk_widget_activate_action (GTK_WIDGET (self),
                                drag->kind == PB_DRAG_HOLD ? "win.change-hold" : actions[drag_mode (drag)], "i",
                                drag->by_frames);
  *drag = (PbDrag){ .kind = PB_DRAG_NONE };
  pb_timeline_show (self, NULL, NULL);
}

static GMenu *
easing_menu_new (void)
{
  GMenu *menu = pb_commands_new_menu ("win.delete-keys | win.set-easing::hold win.set-easing::linear");

  for (const AnimEasing *easing = anim_easings; easing->name; easing++)
    {
      g_autofree char *action = g_strconcat ("win.set-easing::", easing->name, NULL);

      g_menu_append (menu, _ (easing->title), action);
    }
  return menu;
}

static GMenu *
context_menu_new (PbTimeline *self, double x, double y)
{
  const PbRow *row = pb_timeline_row_at (self, y);

  if (x < NAMES_WIDTH)
    {
      if (row)
        press_name (self, row, NAMES_WIDTH);
      return pb_commands_new_menu (PB_LAYER_MENU);
    }

  PbDrag at = self->drag = drag_at (self, x, y);

  select_pressed_key (self, pb_editor_is_selected (self->editor, at.key));
  self->drag.kind = PB_DRAG_NONE;
  if (row && at.key.param == ANIM_DRAWINGS)
    return pb_commands_new_menu (PB_DRAWING_MENU);
  return at.key.frame >= 0 ? easing_menu_new ()
                           : pb_commands_new_menu ("win.start-range-here win.end-range-here");
}

static void
on_context_click (PbTimeline *self, int n_presses, double x, double y)
{
  g_autoptr (GMenu) menu = self->drag.kind == PB_DRAG_NONE ? context_menu_new (self, x, y) : NULL;

  if (menu)
    pb_commands_pop_up (GTK_WIDGET (self), menu, x, y);
}

static void
on_motion (PbTimeline *self, double x, double y)
{
  self->pointer_x = x;
  if (self->drag.kind == PB_DRAG_NONE)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                     is_on_edge (self, pb_timeline_row_at (self, y), x) ? "col-resize" : NULL);
}

static void
scroll_by (GtkAdjustment *adjustment, double pixels)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + pixels);
}

/* The wheel scrolls the rows if they overflow and time if not, or with Shift. Ctrl zooms. */
static gboolean
on_scroll (PbTimeline *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double step =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? LAYER_ROW_HEIGHT : 1;
  gboolean rows_fit = gtk_adjustment_get_upper (self->down) <= gtk_adjustment_get_page_size (self->down);

  if (modifiers & GDK_CONTROL_MASK)
    {
      self->zoom_scroll += dy * step / LAYER_ROW_HEIGHT;
      if (fabs (self->zoom_scroll) >= 1 && self->drag.kind == PB_DRAG_NONE)
        {
          pb_timeline_zoom (self, self->zoom_scroll < 0 ? 1 : -1);
          self->zoom_scroll = 0;
        }
    }
  else if (modifiers & GDK_SHIFT_MASK || rows_fit)
    scroll_by (self->across, (dx + dy) * step * 2);
  else
    {
      scroll_by (self->across, dx * step * 2);
      scroll_by (self->down, dy * step);
    }
  return GDK_EVENT_STOP;
}

void
pb_timeline_init_input (PbTimeline *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *context = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (context), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (context, "pressed", G_CALLBACK (on_context_click), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (context));
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
}
