/* Clicks, drags and touches. */
#include "canvas/canvas-private.h"
#include "random-use.h"
#include "timeline/time-view.h"

static GtkWidget *dragged; /* weak */
static Input input;

GdkModifierType
pick_modifiers (void)
{
  return (one_in (7) ? GDK_SHIFT_MASK : 0) | (one_in (9) ? GDK_CONTROL_MASK : 0)
         | (one_in (15) ? GDK_ALT_MASK : 0);
}

/* Places come up again, so that a press can land on what an earlier one made. */
static AnimPoint
pick_point (GtkWidget *widget)
{
  AnimPoint size = { gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  AnimPoint part = { between (0, 1), between (0, 1) };

  if (one_in (2))
    part = (AnimPoint){ pick (5) / 4.0, pick (5) / 4.0 };
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, PB_TYPE_TIME_VIEW) && !one_in (4))
    return (AnimPoint){ between (0, fmin (size.x, 700)), between (0, fmin (size.y, 150)) };
  if (!PB_IS_CANVAS (widget) || one_in (12))
    return (AnimPoint){ part.x * (size.x - 1), part.y * (size.y - 1) };

  AnimDoc *doc = pb_editor_get_doc (PB_CANVAS (widget)->editor);
  AnimPoint point = pb_canvas_picture_to_widget (PB_CANVAS (widget),
                                                 (AnimPoint){ part.x * doc->width, part.y * doc->height });

  return (AnimPoint){ fmin (fmax (point.x, 0), size.x), fmin (fmax (point.y, 0), size.y) };
}

static void
send (GdkEventType type)
{
  input.type = type;
  if (dragged)
    send_input (dragged, &input);
}

static void
move (void)
{
  AnimPoint from = input.at;
  AnimPoint to = one_in (30) ? (AnimPoint){ between (-500, 1500), between (-500, 1000) } : pick_point (dragged);

  for (int count = 1 + pick (4), i = 1; i <= count; i++)
    {
      input.at = (AnimPoint){ from.x + (to.x - from.x) * i / count, from.y + (to.y - from.y) * i / count };
      input.pressure = input.pressure > 0 ? between (0.01, 1) : 0;
      send (GDK_MOTION_NOTIFY);
    }
}

static void
release (void)
{
  send (GDK_BUTTON_RELEASE);
  g_clear_weak_pointer (&dragged);
}

void
go_on_dragging (gboolean must_end)
{
  if (dragged && gtk_widget_get_mapped (dragged))
    {
      note ("drag on");
      move ();
    }
  if (must_end || !dragged || !gtk_widget_get_mapped (dragged) || one_in (3))
    release ();
}

void
drag_on (GtkWidget *widget)
{
  static const guint buttons[] = { GDK_BUTTON_MIDDLE, GDK_BUTTON_SECONDARY };
  g_autoptr (GtkWidget) held = g_object_ref (widget);

  release ();
  if (!gtk_widget_get_mapped (widget))
    return;
  g_set_weak_pointer (&dragged, widget);
  input = (Input){ .at = one_in (6) ? input.at : pick_point (widget), .modifiers = pick_modifiers () };
  send (GDK_MOTION_NOTIFY);
  input.start = input.at;
  input.button = one_in (10) ? PICK (buttons) : GDK_BUTTON_PRIMARY;
  input.pressure = one_in (2) ? between (0.01, 1) : 0;
  note ("press button %u at %.0f, %.0f of %s with %#x", input.button, input.at.x, input.at.y,
        G_OBJECT_TYPE_NAME (widget), input.modifiers);
  send (GDK_BUTTON_PRESS);
  input.modifiers |= GDK_BUTTON1_MASK << (input.button - 1);
  for (int legs = pick (4); legs > 0 && dragged && gtk_widget_get_mapped (dragged); legs--)
    move ();
  if (!one_in (6))
    release ();
}

void
touch_canvas (PbCanvas *canvas)
{
  GtkWidget *widget = GTK_WIDGET (canvas);
  int n_fingers = 1 + pick (3);

  note ("touch with %d fingers", n_fingers);
  for (int finger = 1; finger <= n_fingers; finger++)
    send_input (widget, &(Input){ GDK_TOUCH_BEGIN, pick_point (widget), .finger = finger });
  for (int moves = pick (6); moves > 0; moves--)
    send_input (widget, &(Input){ GDK_TOUCH_UPDATE, pick_point (widget), .finger = 1 + pick (n_fingers) });
  for (int finger = 1; finger <= n_fingers; finger++)
    send_input (widget, &(Input){ one_in (8) ? GDK_TOUCH_CANCEL : GDK_TOUCH_END, pick_point (widget),
                                  .finger = finger });
}
