/* Turns the toolkit's events into presses, drags, scrolls and menus for the ruler or the body. */
#include "timeline/time-view.h"
#include "widgets/menus.h"

#define DRAG_THRESHOLD 5
/* Pixels a frame, for each pixel that a drag is outside the body. */
#define EDGE_SCROLL 0.25
#define WHEEL_STEP 28

static gboolean
is_on_ruler (AnimPoint point)
{
  return point.y < RULER_HEIGHT;
}

static gboolean
is_on_child (PbTimeView *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self);
}

static void
scroll_by (GtkAdjustment *adjustment, double pixels)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + pixels);
}

double
pb_time_view_get_dragged_frames (PbTimeView *self)
{
  return pb_time_view_frames_at (self, self->drag.point.x) - self->drag.start_frames;
}

void
pb_time_view_end_preview (PbTimeView *self, gboolean apply)
{
  pb_editor_end_preview (self->editor, apply);
}

static void
follow_pointer (PbTimeView *self)
{
  self->handling = TRUE;
  if (self->drag.grip->move)
    self->drag.grip->move (self);
  self->handling = FALSE;
}

static gboolean
scroll_at_edge (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  PbTimeView *self = PB_TIME_VIEW (widget);
  AnimPoint point = self->drag.point;
  double beside =
      point.x - fmax (fmin (point.x, gtk_widget_get_width (widget) - USUAL_FRAME_WIDTH), NAMES_WIDTH);
  double below = point.y - fmax (fmin (point.y, gtk_widget_get_height (widget)), RULER_HEIGHT);

  beside *= self->drag.grip->scrolls_time;
  below *= self->drag.grip->scrolls_rows;
  if (beside != 0 || below != 0)
    {
      scroll_by (self->across, beside * EDGE_SCROLL);
      scroll_by (self->down, below * EDGE_SCROLL);
      follow_pointer (self);
    }
  return G_SOURCE_CONTINUE;
}

static void
end_drag (PbTimeView *self, gboolean apply)
{
  const PbGrip *grip = self->drag.grip;

  if (!grip)
    return;
  if (self->drag.scroller)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->drag.scroller);
  self->handling = TRUE;
  self->drag.grip = NULL;
  if (self->drag.moved && grip->end)
    grip->end (self, apply);
  else if (!self->drag.moved && apply && grip->click)
    grip->click (self);
  self->handling = FALSE;
  if (self->drag.moved)
    pb_time_view_redraw (self);
  self->drag = (PbTimeDrag){ NULL };
}

void
pb_time_view_cancel_drag (PbTimeView *self)
{
  end_drag (self, FALSE);
}

static void
on_drag_begin (PbTimeView *self, double x, double y, GtkEventController *gesture)
{
  AnimPoint point = { x, y };

  pb_clicks_add_press (&self->clicks, GTK_WIDGET (self), gtk_event_controller_get_current_event_time (gesture),
                       point);
  if (is_on_child (self, x, y))
    return;
  end_drag (self, FALSE);
  self->drag = (PbTimeDrag){ NULL, point, point, pb_time_view_frames_at (self, x),
                             gtk_event_controller_get_current_event_state (gesture) };
  self->handling = TRUE;
  self->drag.grip = (is_on_ruler (point) ? pb_ruler_press : PB_TIME_VIEW_GET_CLASS (self)->press) (self, point);
  self->handling = FALSE;
}

static void
on_drag_update (PbTimeView *self, double dx, double dy, GtkEventController *gesture)
{
  PbTimeDrag *drag = &self->drag;

  if (!drag->grip || (!drag->moved && hypot (dx, dy) < DRAG_THRESHOLD))
    return;
  if (!drag->moved)
    drag->scroller = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_at_edge, NULL, NULL);
  drag->point = (AnimPoint){ drag->start.x + dx, drag->start.y + dy };
  drag->modifiers = gtk_event_controller_get_current_event_state (gesture);
  follow_pointer (self);
  drag->moved = TRUE;
  self->clicks = (PbClicks){ 0 };
}

static void
on_drag_end (PbTimeView *self)
{
  end_drag (self, TRUE);
}

static void
on_released (PbTimeView *self, int n_presses, double x, double y, GtkEventController *gesture)
{
  if (!self->clicks.doubled || self->drag.moved || is_on_child (self, x, y)
      || gtk_event_controller_get_current_event_state (gesture) & (GDK_CONTROL_MASK | GDK_SHIFT_MASK))
    return;
  end_drag (self, TRUE);
  (y < RULER_HEIGHT ? pb_ruler_double_click
                    : PB_TIME_VIEW_GET_CLASS (self)->double_click) (self, (AnimPoint){ x, y });
}

static void
pop_up (PbTimeView *self, const char *commands, double x, double y)
{
  g_autoptr (GMenu) menu = pb_menu_new (commands);

  pb_menu_pop_up (GTK_WIDGET (self), menu, x, y);
}

static void
on_context_click (PbTimeView *self, int n_presses, double x, double y)
{
  AnimPoint point = { x, y };
  const AnimSelection *selection = pb_editor_get_selection (self->editor);
  int frame = pb_time_view_frame_at (self, x);

  if (self->drag.grip)
    end_drag (self, FALSE);
  else if (!is_on_ruler (point))
    pop_up (self, PB_TIME_VIEW_GET_CLASS (self)->choose_menu (self, &point), x, y);
  else
    {
      self->drag = (PbTimeDrag){ NULL, point, point };
      if (frame < selection->start || frame >= selection->end)
        pb_ruler_press (self, point);
      pop_up (self, PB_RULER_MENU, x, y);
    }
}

void
pb_time_view_pop_up_menu (PbTimeView *self)
{
  pop_up (self, PB_TIME_VIEW_GET_CLASS (self)->choose_menu (self, NULL),
          fmax (pb_time_view_near_x_of (self, pb_editor_get_cursor (self->editor).frame + 1), NAMES_WIDTH),
          RULER_HEIGHT);
}

static void
on_motion (PbTimeView *self, double x, double y)
{
  self->pointer = (AnimPoint){ x, y };
  self->hovering = TRUE;
  if (!self->drag.grip)
    gtk_widget_set_cursor_from_name (
        GTK_WIDGET (self),
        (is_on_ruler (self->pointer) ? pb_ruler_choose_cursor
                                     : PB_TIME_VIEW_GET_CLASS (self)->choose_cursor) (self, self->pointer));
}

static void
on_leave (PbTimeView *self)
{
  self->hovering = FALSE;
}

static gboolean
on_query_tooltip (PbTimeView *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  if (by_keyboard || self->drag.grip)
    return FALSE;

  g_autofree char *text = (y < RULER_HEIGHT ? pb_ruler_describe : PB_TIME_VIEW_GET_CLASS (self)->describe) (
      self, (AnimPoint){ x, y });

  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 4, y - 4, 8, 8 });
  return text != NULL;
}

/* The wheel scrolls the rows if they overflow and time if not, or with Shift. Ctrl zooms. */
static gboolean
on_scroll (PbTimeView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  const PbTimeViewClass *class = PB_TIME_VIEW_GET_CLASS (self);
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double step = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? WHEEL_STEP : 1;
  gboolean rows_fit = gtk_adjustment_get_upper (self->down) <= gtk_adjustment_get_page_size (self->down);
  gboolean own_wheel = class->wheel && self->pointer.x >= NAMES_WIDTH;

  if (modifiers & GDK_CONTROL_MASK)
    {
      self->zoom_scroll += dy * step / WHEEL_STEP;
      if (fabs (self->zoom_scroll) >= 1 && !self->drag.grip)
        {
          pb_time_view_zoom (self, self->zoom_scroll < 0 ? 1 : -1);
          self->zoom_scroll = 0;
        }
      return GDK_EVENT_STOP;
    }
  if (modifiers & GDK_SHIFT_MASK || (rows_fit && !own_wheel))
    dx += dy;
  else if (!own_wheel)
    scroll_by (self->down, dy * step);
  else if (!self->drag.grip)
    class->wheel (self, dy * step / WHEEL_STEP);
  scroll_by (self->across, dx * step * 2);
  return GDK_EVENT_STOP;
}

static void
on_pan_begin (PbTimeView *self)
{
  self->panned = (AnimPoint){ 0, 0 };
}

static void
on_pan (PbTimeView *self, double dx, double dy)
{
  scroll_by (self->across, self->panned.x - dx);
  if (PB_TIME_VIEW_GET_CLASS (self)->pan)
    PB_TIME_VIEW_GET_CLASS (self)->pan (self, self->panned.y - dy);
  else
    scroll_by (self->down, self->panned.y - dy);
  self->panned = (AnimPoint){ dx, dy };
}

static gpointer
add (PbTimeView *self, gpointer controller, guint button)
{
  if (button)
    gtk_gesture_single_set_button (controller, button);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
pb_time_view_init_input (PbTimeView *self)
{
  GtkGesture *drag = add (self, gtk_gesture_drag_new (), GDK_BUTTON_PRIMARY);
  GtkGesture *click = add (self, gtk_gesture_click_new (), GDK_BUTTON_PRIMARY);
  GtkGesture *pan = add (self, gtk_gesture_drag_new (), GDK_BUTTON_MIDDLE);
  GtkGesture *context = add (self, gtk_gesture_click_new (), GDK_BUTTON_SECONDARY);
  GtkEventController *motion = add (self, gtk_event_controller_motion_new (), 0);
  GtkEventController *scroll =
      add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), 0);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (pb_time_view_cancel_drag), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (pan, "drag-begin", G_CALLBACK (on_pan_begin), self);
  g_signal_connect_swapped (pan, "drag-update", G_CALLBACK (on_pan), self);
  g_signal_connect_swapped (context, "pressed", G_CALLBACK (on_context_click), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}
