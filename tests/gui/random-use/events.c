/* GTK has no way to make an event, and real ones would tie every step to the X server's pace. So input goes
 * straight to a widget's controllers, and the functions by which Pegbar reads it answer from here. */
#include "random-use.h"
#include "wrap.h"

#define MILLISECONDS_APART 8

ANIM_WRAP (gdk_button_event_get_button);
ANIM_WRAP (gdk_event_get_axes);
ANIM_WRAP (gdk_event_get_event_sequence);
ANIM_WRAP (gdk_event_get_event_type);
ANIM_WRAP (gdk_event_get_history);
ANIM_WRAP (gdk_event_get_modifier_state);
ANIM_WRAP (gdk_event_get_position);
ANIM_WRAP (gdk_event_get_time);
ANIM_WRAP (gtk_event_controller_get_current_event_state);
ANIM_WRAP (gtk_event_controller_get_current_event_time);
ANIM_WRAP (gtk_gesture_drag_get_start_point);
ANIM_WRAP (gtk_gesture_single_get_current_button);

/* An empty motion event stands for it. The canvas keeps a finger's landing, so a few have to be remembered. */
typedef struct
{
  GdkEvent *event;
  Input input;
  guint32 time;
  double axes[GDK_AXIS_LAST];
} MadeUp;

static MadeUp made_up[64];
static const Input *current;
static guint32 now = 1;

static MadeUp *
find (GdkEvent *event)
{
  for (gsize i = 0; i < G_N_ELEMENTS (made_up); i++)
    if (made_up[i].event == event)
      return &made_up[i];
  return NULL;
}

/* Those that are remembered are kept alive, so that no real event can have the address of one. */
static GdkEvent *
make_event (GtkWidget *widget, const Input *input)
{
  static gsize n_made;
  MadeUp *made = &made_up[n_made++ % G_N_ELEMENTS (made_up)];
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t corner = { 0, 0 };
  AnimPoint shadow = { 0 };

  g_clear_pointer (&made->event, gdk_event_unref);
  *made = (MadeUp){ (GdkEvent *) g_type_create_instance (gdk_motion_event_get_type ()), *input, now };
  gtk_native_get_surface_transform (native, &shadow.x, &shadow.y);
  if (gtk_widget_compute_point (widget, GTK_WIDGET (native), &GRAPHENE_POINT_INIT (0, 0), &corner))
    made->input.at = (AnimPoint){ input->at.x + corner.x + shadow.x, input->at.y + corner.y + shadow.y };
  made->axes[GDK_AXIS_PRESSURE] = input->pressure;
  made->axes[GDK_AXIS_XTILT] = input->pressure > 0 ? between (-1, 1) : 0;
  made->axes[GDK_AXIS_YTILT] = input->pressure > 0 ? between (-1, 1) : 0;
  return made->event;
}

guint
wrapped_gdk_button_event_get_button (GdkEvent *event)
{
  return find (event) ? find (event)->input.button : real_gdk_button_event_get_button (event);
}

gboolean
wrapped_gdk_event_get_axes (GdkEvent *event, double **axes, guint *n_axes)
{
  if (!find (event))
    return real_gdk_event_get_axes (event, axes, n_axes);
  *axes = find (event)->axes;
  *n_axes = GDK_AXIS_LAST;
  return TRUE;
}

GdkEventSequence *
wrapped_gdk_event_get_event_sequence (GdkEvent *event)
{
  return find (event) ? GINT_TO_POINTER (find (event)->input.finger)
                      : real_gdk_event_get_event_sequence (event);
}

GdkEventType
wrapped_gdk_event_get_event_type (GdkEvent *event)
{
  return find (event) ? find (event)->input.type : real_gdk_event_get_event_type (event);
}

GdkTimeCoord *
wrapped_gdk_event_get_history (GdkEvent *event, guint *out_n_coords)
{
  *out_n_coords = 0;
  return find (event) ? NULL : real_gdk_event_get_history (event, out_n_coords);
}

GdkModifierType
wrapped_gdk_event_get_modifier_state (GdkEvent *event)
{
  return find (event) ? find (event)->input.modifiers : real_gdk_event_get_modifier_state (event);
}

gboolean
wrapped_gdk_event_get_position (GdkEvent *event, double *x, double *y)
{
  if (!find (event))
    return real_gdk_event_get_position (event, x, y);
  *x = find (event)->input.at.x;
  *y = find (event)->input.at.y;
  return TRUE;
}

guint32
wrapped_gdk_event_get_time (GdkEvent *event)
{
  return find (event) ? find (event)->time : real_gdk_event_get_time (event);
}

GdkModifierType
wrapped_gtk_event_controller_get_current_event_state (GtkEventController *controller)
{
  return current ? current->modifiers : real_gtk_event_controller_get_current_event_state (controller);
}

guint32
wrapped_gtk_event_controller_get_current_event_time (GtkEventController *controller)
{
  return current ? now : real_gtk_event_controller_get_current_event_time (controller);
}

gboolean
wrapped_gtk_gesture_drag_get_start_point (GtkGestureDrag *gesture, double *x, double *y)
{
  if (!current)
    return real_gtk_gesture_drag_get_start_point (gesture, x, y);
  if (x)
    *x = current->start.x;
  if (y)
    *y = current->start.y;
  return TRUE;
}

guint
wrapped_gtk_gesture_single_get_current_button (GtkGestureSingle *gesture)
{
  return current ? current->button : real_gtk_gesture_single_get_current_button (gesture);
}

static void
send_to_gesture (gpointer gesture, const Input *input)
{
  guint button = gtk_gesture_single_get_button (gesture);
  gboolean pressed = input->type == GDK_BUTTON_PRESS;
  gboolean released = input->type == GDK_BUTTON_RELEASE;
  AnimPoint moved = { input->at.x - input->start.x, input->at.y - input->start.y };

  if (!input->button || (button && button != input->button))
    return;
  if (GTK_IS_GESTURE_DRAG (gesture) && pressed)
    g_signal_emit_by_name (gesture, "drag-begin", input->at.x, input->at.y);
  else if (GTK_IS_GESTURE_DRAG (gesture))
    g_signal_emit_by_name (gesture, released ? "drag-end" : "drag-update", moved.x, moved.y);
  else if (GTK_IS_GESTURE_CLICK (gesture) && (pressed || (released && moved.x == 0 && moved.y == 0)))
    g_signal_emit_by_name (gesture, pressed ? "pressed" : "released", 1 + one_in (4), input->at.x, input->at.y);
}

static GPtrArray *
list_controllers (GtkWidget *widget)
{
  g_autoptr (GListModel) model = gtk_widget_observe_controllers (widget);
  GPtrArray *controllers = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < g_list_model_get_n_items (model); i++)
    g_ptr_array_add (controllers, g_list_model_get_item (model, i));
  return controllers;
}

void
send_input (GtkWidget *widget, const Input *input)
{
  g_autoptr (GtkWidget) held = g_object_ref (widget);
  g_autoptr (GPtrArray) controllers = list_controllers (widget);
  gboolean handled = FALSE;

  current = input;
  now += MILLISECONDS_APART;
  for (guint i = 0; i < controllers->len && gtk_widget_get_realized (widget); i++)
    if (GTK_IS_EVENT_CONTROLLER_LEGACY (controllers->pdata[i]))
      g_signal_emit_by_name (controllers->pdata[i], "event", make_event (widget, input), &handled);
    else if (GTK_IS_EVENT_CONTROLLER_MOTION (controllers->pdata[i]) && input->type == GDK_MOTION_NOTIFY)
      g_signal_emit_by_name (controllers->pdata[i], "motion", input->at.x, input->at.y);
    else if (GTK_IS_GESTURE_SINGLE (controllers->pdata[i]))
      send_to_gesture (controllers->pdata[i], input);
  current = NULL;
}

void
send_scroll (GtkWidget *widget, GdkModifierType modifiers, double dx, double dy)
{
  g_autoptr (GPtrArray) controllers = list_controllers (widget);
  const Input input = { GDK_SCROLL, .modifiers = modifiers };
  gboolean handled = FALSE;

  current = &input;
  for (guint i = 0; i < controllers->len; i++)
    if (GTK_IS_EVENT_CONTROLLER_SCROLL (controllers->pdata[i]))
      g_signal_emit_by_name (controllers->pdata[i], "scroll", dx, dy, &handled);
  current = NULL;
}

void
send_key (GtkWidget *widget, guint key, GdkModifierType modifiers, gboolean down)
{
  g_autoptr (GtkWidget) held = g_object_ref (widget);
  g_autoptr (GPtrArray) controllers = list_controllers (widget);
  gboolean handled = FALSE;

  for (guint i = 0; i < controllers->len && !handled; i++)
    if (GTK_IS_EVENT_CONTROLLER_KEY (controllers->pdata[i]))
      g_signal_emit_by_name (controllers->pdata[i], down ? "key-pressed" : "key-released", key, key, modifiers,
                             &handled);
}
