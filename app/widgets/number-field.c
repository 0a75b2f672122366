#include "widgets/number-field.h"

#include "base/identity.h"
#include "widgets/focus.h"

#include <math.h>

#define DRAG_THRESHOLD 3
#define TEXT_MARGIN 8

struct _PbNumberField
{
  GtkWidget parent_instance;

  GtkWidget *title, *number, *text;
  PbNumberSpec spec; /* its strings are not kept */
  char *suffix;
  double value, drag_from;
  guint64 gesture;

  GSettings *settings;
  char *key;
};

G_DEFINE_FINAL_TYPE (PbNumberField, pb_number_field, GTK_TYPE_WIDGET)

static guint edited_signal, released_signal;

/* Whole numbers go without a fraction. */
static char *
format (const PbNumberField *self)
{
  double unit = pow (10, self->spec.digits);
  double value = round (self->value * unit) / unit + 0.0;

  return g_strdup_printf ("%.*f", value == round (value) ? 0 : self->spec.digits, value);
}

void
pb_number_field_set_value (PbNumberField *self, double value)
{
  if (value == self->value)
    return;
  self->value = value;

  g_autofree char *number = format (self);
  g_autofree char *shown = g_strconcat (number, self->suffix, NULL);

  gtk_label_set_text (GTK_LABEL (self->number), shown);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_NOW, value, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
pb_number_field_set_title (PbNumberField *self, const char *title)
{
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (self->title)), title))
    gtk_label_set_text (GTK_LABEL (self->title), title);
}

void
pb_number_field_set_pace (PbNumberField *self, int digits, double pixels_per_unit)
{
  self->spec.digits = digits;
  self->spec.pixels_per_unit = pixels_per_unit;
}

guint64
pb_number_field_get_gesture (PbNumberField *self)
{
  return self->gesture;
}

static void
edit (PbNumberField *self, double value, int digits)
{
  double unit = pow (10, digits);

  value = CLAMP (round (value * unit) / unit, self->spec.lowest, self->spec.highest);
  if (value == self->value)
    return;
  if (self->settings)
    g_settings_set_double (self->settings, self->key, value);
  g_signal_emit (self, edited_signal, 0, value);
}

/* How full the bar is, from 0 to 1. */
static double
to_bar (const PbNumberField *self, double value)
{
  return pow (CLAMP ((value - self->spec.lowest) / (self->spec.highest - self->spec.lowest), 0, 1),
              1 / self->spec.bar_curve);
}

static void
set_typing (PbNumberField *self, gboolean typing)
{
  gtk_widget_set_visible (self->text, typing);
  gtk_widget_set_child_visible (self->number, !typing);
}

void
pb_number_field_start_typing (PbNumberField *self)
{
  g_autofree char *number = format (self);

  gtk_editable_set_text (GTK_EDITABLE (self->text), number);
  set_typing (self, TRUE);
  gtk_widget_grab_focus (self->text);
}

/* Takes either decimal mark. Text that is no number changes nothing. */
static void
finish_typing (PbNumberField *self)
{
  if (!gtk_widget_get_visible (self->text))
    return;

  g_autofree char *text = g_strdelimit (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->text))), ",", '.');
  g_autofree char *untouched = g_strdelimit (format (self), ",", '.');
  char *end = NULL;
  double value = g_ascii_strtod (text, &end);

  set_typing (self, FALSE);
  if (end != text && isfinite (value) && !g_str_equal (text, untouched))
    edit (self, value, self->spec.digits);
}

static void
on_activate (PbNumberField *self)
{
  finish_typing (self);
  pb_focus_go_home (GTK_WIDGET (self));
}

/* A field that is reached by Tab from one being typed in is ready for typing too. */
static void
tab_on (PbNumberField *self, GtkDirectionType direction)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  finish_typing (self);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_widget_child_focus (GTK_WIDGET (root), direction);

  GtkWidget *next = gtk_root_get_focus (root);

  if (next != GTK_WIDGET (self) && PB_IS_NUMBER_FIELD (next))
    pb_number_field_start_typing (PB_NUMBER_FIELD (next));
  else if (!GTK_IS_EDITABLE (next))
    pb_focus_go_home (GTK_WIDGET (self));
}

static gboolean
on_key (PbNumberField *self, guint key)
{
  gboolean typing = gtk_widget_get_visible (self->text);
  double step = self->spec.digits > 0 && self->spec.highest - self->spec.lowest < 10 ? 0.05 : 1;

  if (self->spec.pixels_per_unit >= PB_FINE_PACE)
    step = 0.01;
  if (typing && key == GDK_KEY_Escape)
    {
      set_typing (self, FALSE);
      pb_focus_go_home (GTK_WIDGET (self));
    }
  else if (typing && (key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab))
    tab_on (self, key == GDK_KEY_Tab ? GTK_DIR_TAB_FORWARD : GTK_DIR_TAB_BACKWARD);
  else if (!typing && gdk_keyval_to_unicode (key) >= '0' && gdk_keyval_to_unicode (key) <= '9')
    {
      pb_number_field_start_typing (self);
      gtk_editable_set_text (GTK_EDITABLE (self->text), (char[]){ (char) gdk_keyval_to_unicode (key), 0 });
      gtk_editable_set_position (GTK_EDITABLE (self->text), -1);
    }
  else if (!typing && (key == GDK_KEY_Up || key == GDK_KEY_Right))
    edit (self, self->value + step, self->spec.digits);
  else if (!typing && (key == GDK_KEY_Down || key == GDK_KEY_Left))
    edit (self, self->value - step, self->spec.digits);
  else if (!typing && (key == GDK_KEY_Return || key == GDK_KEY_space))
    pb_number_field_start_typing (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_drag_begin (PbNumberField *self, double x, double y, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, gtk_widget_get_visible (self->text) ? GTK_EVENT_SEQUENCE_DENIED
                                                                      : GTK_EVENT_SEQUENCE_CLAIMED);
  self->drag_from = self->value;
}

static void
on_drag_update (PbNumberField *self, double dx, double dy)
{
  const PbNumberSpec *spec = &self->spec;

  if (!self->gesture && fabs (dx) < DRAG_THRESHOLD)
    return;
  if (!self->gesture)
    self->gesture = anim_serial_next ();
  if (spec->bar_curve > 0)
    {
      double bar = to_bar (self, self->drag_from) + dx / gtk_widget_get_width (GTK_WIDGET (self));
      double value = spec->lowest + pow (CLAMP (bar, 0, 1), spec->bar_curve) * (spec->highest - spec->lowest);

      edit (self, value, value < 10 ? spec->digits : 0);
    }
  else
    edit (self, self->drag_from + dx / spec->pixels_per_unit, spec->pixels_per_unit >= PB_FINE_PACE ? 2 : 0);
}

static void
on_drag_end (PbNumberField *self)
{
  if (!self->gesture && !gtk_widget_get_visible (self->text))
    pb_number_field_start_typing (self);
  if (self->gesture)
    g_signal_emit (self, released_signal, 0);
  self->gesture = 0;
}

static void
on_setting_changed (PbNumberField *self, const char *key)
{
  if (g_str_equal (key, self->key))
    pb_number_field_set_value (self, g_settings_get_double (self->settings, key));
}

void
pb_number_field_bind (PbNumberField *self, GSettings *settings, const char *key)
{
  if (g_set_object (&self->settings, settings))
    g_signal_connect_object (settings, "changed", G_CALLBACK (on_setting_changed), self, G_CONNECT_SWAPPED);
  g_free (self->key);
  self->key = g_strdup (key);
  on_setting_changed (self, key);
}

static int
natural_width (GtkWidget *widget)
{
  int width = 0;

  gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  return width;
}

static void
pb_number_field_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  PbNumberField *self = PB_NUMBER_FIELD (widget);

  gtk_widget_measure (self->number, orientation, -1, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = natural_width (self->title) + *natural + 3 * TEXT_MARGIN;
}

static void
pb_number_field_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PbNumberField *self = PB_NUMBER_FIELD (widget);
  GtkAllocation title = { TEXT_MARGIN, 0, natural_width (self->title), height };
  GtkAllocation value = { title.width + 2 * TEXT_MARGIN, 0, width - title.width - 3 * TEXT_MARGIN, height };

  gtk_widget_size_allocate (self->title, &title, -1);
  gtk_widget_size_allocate (self->number, &value, -1);
  if (gtk_widget_get_visible (self->text) && natural_width (self->text) > 0)
    gtk_widget_size_allocate (self->text, &value, -1);
}

static void
pb_number_field_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbNumberField *self = PB_NUMBER_FIELD (widget);
  GdkRGBA accent;

  if (self->spec.bar_curve > 0
      && gtk_style_context_lookup_color (gtk_widget_get_style_context (widget), "accent_bg_color", &accent))
    {
      accent.alpha = 0.4F;
      gtk_snapshot_append_color (
          snapshot, &accent,
          &GRAPHENE_RECT_INIT (0, 0, (float) round (to_bar (self, self->value) * gtk_widget_get_width (widget)),
                               (float) gtk_widget_get_height (widget)));
    }
  GTK_WIDGET_CLASS (pb_number_field_parent_class)->snapshot (widget, snapshot);
}

static void
pb_number_field_dispose (GObject *object)
{
  PbNumberField *self = PB_NUMBER_FIELD (object);

  if (self->text)
    gtk_widget_set_visible (self->text, FALSE);
  g_clear_pointer (&self->title, gtk_widget_unparent);
  g_clear_pointer (&self->number, gtk_widget_unparent);
  g_clear_pointer (&self->text, gtk_widget_unparent);
  g_clear_pointer (&self->suffix, g_free);
  g_clear_pointer (&self->key, g_free);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (pb_number_field_parent_class)->dispose (object);
}

static void
pb_number_field_class_init (PbNumberFieldClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_number_field_dispose;
  widget_class->measure = pb_number_field_measure;
  widget_class->size_allocate = pb_number_field_size_allocate;
  widget_class->snapshot = pb_number_field_snapshot;
  gtk_widget_class_set_css_name (widget_class, "numberfield");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SPIN_BUTTON);
  edited_signal = g_signal_new ("edited", PB_TYPE_NUMBER_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_DOUBLE);
  released_signal =
      g_signal_new ("released", PB_TYPE_NUMBER_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
add_controllers (PbNumberField *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (finish_typing), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (self->text, focus);
}

static void
pb_number_field_init (PbNumberField *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->value = NAN;
  self->title = gtk_label_new (NULL);
  self->number = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 3, NULL);
  self->text = g_object_new (GTK_TYPE_TEXT, "xalign", 1.0, "width-chars", 1, "max-width-chars", 1, "valign",
                             GTK_ALIGN_CENTER, "visible", FALSE, NULL);
  gtk_widget_add_css_class (self->title, "title");
  gtk_widget_add_css_class (widget, "numeric");
  gtk_widget_set_parent (self->title, widget);
  gtk_widget_set_parent (self->number, widget);
  gtk_widget_set_parent (self->text, widget);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_valign (widget, GTK_ALIGN_CENTER);
  gtk_widget_set_cursor_from_name (widget, "ew-resize");
  g_signal_connect_swapped (self->text, "activate", G_CALLBACK (on_activate), self);
  add_controllers (self);
}

GtkWidget *
pb_number_field_new (const PbNumberSpec *spec)
{
  PbNumberField *self = g_object_new (PB_TYPE_NUMBER_FIELD, NULL);

  self->spec = *spec;
  self->suffix = g_strdup (spec->suffix);
  gtk_label_set_text (GTK_LABEL (self->title), spec->title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  spec->accessible_name ? spec->accessible_name : spec->title,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, spec->lowest,
                                  GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, spec->highest, -1);
  return GTK_WIDGET (self);
}
