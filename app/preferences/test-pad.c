#include "preferences/test-pad.h"

#include "brushes/pen-reader.h"
#include "paint/stroke.h"
#include "paint/swatch.h"
#include "widgets/buttons.h"

#include <glib/gi18n.h>

#define INK_SIZE 18
#define SMOOTHING 4

struct _PbTestPad
{
  GtkWidget parent_instance;

  GSettings *settings;
  PbPenReader reader;
  AnimSurface *drawing; /* in device pixels */
  AnimStroke *stroke;
};

G_DEFINE_FINAL_TYPE (PbTestPad, pb_test_pad, GTK_TYPE_WIDGET)

static guint pressed_signal;

void
pb_test_pad_clear (PbTestPad *self)
{
  g_clear_pointer (&self->stroke, anim_stroke_free);
  g_clear_pointer (&self->drawing, anim_surface_unref);
  self->drawing = anim_surface_new (ANIM_TRANSPARENT, NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
draw (PbTestPad *self, const AnimPenSample *samples, guint n_samples)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkNative *native = gtk_widget_get_native (widget);
  AnimPoint shadow = { 0 };

  gtk_native_get_surface_transform (native, &shadow.x, &shadow.y);
  for (guint i = 0; i < n_samples; i++)
    {
      AnimPenSample sample = samples[i];

      gtk_widget_translate_coordinates (GTK_WIDGET (native), widget, sample.x - shadow.x, sample.y - shadow.y,
                                        &sample.x, &sample.y);
      sample.x *= gtk_widget_get_scale_factor (widget);
      sample.y *= gtk_widget_get_scale_factor (widget);
      anim_stroke_add (self->stroke, sample);
    }
  anim_surface_unref (self->drawing);
  self->drawing = anim_stroke_snapshot (self->stroke, NULL);
  gtk_widget_queue_draw (widget);
  g_signal_emit (self, pressed_signal, 0, self->reader.has_pressure ? self->reader.last.pressure : NAN);
}

static void
pen_down (PbTestPad *self, GdkEvent *event)
{
  double scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  AnimBrush ink = { INK_SIZE * scale, 1, SMOOTHING * scale, ANIM_SWATCH_INK, .screen_pixel = scale };
  AnimPenSample sample = pb_pen_reader_begin (&self->reader, event, self->settings);

  g_clear_pointer (&self->stroke, anim_stroke_free);
  self->stroke = anim_stroke_new (&(AnimPaintTarget){ .surface = self->drawing }, &ink);
  draw (self, &sample, 1);
}

static gboolean
on_event (PbTestPad *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS && gdk_button_event_get_button (event) == GDK_BUTTON_PRIMARY)
    pen_down (self, event);
  else if (!self->stroke)
    return GDK_EVENT_PROPAGATE;
  else if (type == GDK_MOTION_NOTIFY && gdk_event_get_modifier_state (event) & GDK_BUTTON1_MASK)
    {
      g_autoptr (GArray) samples = pb_pen_reader_read (&self->reader, event);

      draw (self, (const AnimPenSample *) samples->data, samples->len);
    }
  else if (type == GDK_BUTTON_RELEASE || type == GDK_MOTION_NOTIFY)
    {
      g_clear_pointer (&self->stroke, anim_stroke_free);
      g_signal_emit (self, pressed_signal, 0, -1.0);
    }
  return GDK_EVENT_STOP;
}

static void
pb_test_pad_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  int scale = gtk_widget_get_scale_factor (widget);

  if (width == 0 || height == 0)
    return;

  g_autoptr (GBytes) pixels =
      anim_swatch_show (PB_TEST_PAD (widget)->drawing, width * scale, height * scale, 1);
  g_autoptr (GdkTexture) texture = gdk_memory_texture_new (width * scale, height * scale, GDK_MEMORY_DEFAULT,
                                                           pixels, (gsize) width * scale * 4);

  gtk_snapshot_append_texture (snapshot, texture, &GRAPHENE_RECT_INIT (0, 0, (float) width, (float) height));
}

static void
pb_test_pad_finalize (GObject *object)
{
  PbTestPad *self = PB_TEST_PAD (object);

  g_clear_pointer (&self->stroke, anim_stroke_free);
  anim_surface_unref (self->drawing);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (pb_test_pad_parent_class)->finalize (object);
}

static void
pb_test_pad_class_init (PbTestPadClass *class)
{
  G_OBJECT_CLASS (class)->finalize = pb_test_pad_finalize;
  GTK_WIDGET_CLASS (class)->snapshot = pb_test_pad_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
  pressed_signal = g_signal_new ("pressed", PB_TYPE_TEST_PAD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_DOUBLE);
}

static void
pb_test_pad_init (PbTestPad *self)
{
  GtkEventController *events = gtk_event_controller_legacy_new ();

  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "swatch");
  pb_widget_set_name (GTK_WIDGET (self), _ ("Test pad"));
  pb_test_pad_clear (self);
}

GtkWidget *
pb_test_pad_new (GSettings *settings)
{
  PbTestPad *self = g_object_new (PB_TYPE_TEST_PAD, NULL);

  self->settings = g_object_ref (settings);
  return GTK_WIDGET (self);
}
