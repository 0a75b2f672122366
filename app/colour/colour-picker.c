#include "colour/colour-picker.h"

#include "editor/tools.h"

#include <glib/gi18n.h>

#define STRIP_WIDTH 22
#define GAP 6
#define HEIGHT 84

struct _PbColourPicker
{
  GtkWidget parent_instance;

  GSettings *settings;
  float hue, saturation, value; /* kept here, since a grey has no hue to come back to */
  gboolean on_strip, setting;
};

G_DEFINE_FINAL_TYPE (PbColourPicker, pb_colour_picker, GTK_TYPE_WIDGET)

static GdkRGBA
from_hsv (float hue, float saturation, float value)
{
  GdkRGBA colour = { .alpha = 1 };

  gtk_hsv_to_rgb (hue, saturation, value, &colour.red, &colour.green, &colour.blue);
  return colour;
}

static float
field_width (PbColourPicker *self)
{
  return (float) (gtk_widget_get_width (GTK_WIDGET (self)) - STRIP_WIDTH - GAP);
}

static void
on_colour_changed (PbColourPicker *self)
{
  AnimColour colour = pb_settings_get_colour (self->settings, "colour");
  float hsv[3];

  if (self->setting)
    return;
  gtk_rgb_to_hsv ((float) colour.r, (float) colour.g, (float) colour.b, &hsv[0], &hsv[1], &hsv[2]);
  self->hue = hsv[1] > 0 ? hsv[0] : self->hue;
  self->saturation = hsv[1];
  self->value = hsv[2];
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_update (PbColourPicker *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);

  float across = (float) CLAMP ((x + dx) / field_width (self), 0, 1);
  float down = (float) CLAMP ((y + dy) / gtk_widget_get_height (GTK_WIDGET (self)), 0, 1);

  if (self->on_strip)
    self->hue = down;
  else
    {
      self->saturation = across;
      self->value = 1 - down;
    }

  GdkRGBA colour = from_hsv (self->hue, self->saturation, self->value);

  self->setting = TRUE;
  pb_settings_set_colour (self->settings, "colour", (AnimColour){ colour.red, colour.green, colour.blue, 1 });
  self->setting = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_drag_begin (PbColourPicker *self, double x, double y, GtkGestureDrag *gesture)
{
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);

  self->on_strip = x > field_width (self) + GAP / 2.0;
  on_drag_update (self, 0, 0, gesture);
}

/* White inside black, so that it shows on any colour. */
static void
snapshot_marker (GtkSnapshot *snapshot, graphene_rect_t area)
{
  const GdkRGBA colours[] = { { 0, 0, 0, 0.7F }, { 1, 1, 1, 1 } };
  GskRoundedRect outline;

  for (int i = 0; i < 2; i++)
    {
      GdkRGBA colour = colours[i];
      float width = (float) (i + 1);

      gsk_rounded_rect_init_from_rect (&outline, &area, area.size.height / 2);
      gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                                  (GdkRGBA[]){ colour, colour, colour, colour });
      graphene_rect_inset (&area, 1, 1);
    }
}

static void
pb_colour_picker_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbColourPicker *self = PB_COLOUR_PICKER (widget);
  float width = field_width (self);
  float height = (float) gtk_widget_get_height (widget);
  const graphene_point_t corner = { 0, 0 };
  const graphene_point_t bottom = { 0, height };
  const graphene_rect_t field = GRAPHENE_RECT_INIT (0, 0, width, height);
  const GskColorStop saturations[] = { { 0, { 1, 1, 1, 1 } }, { 1, from_hsv (self->hue, 1, 1) } };
  const GskColorStop values[] = { { 0, { 0, 0, 0, 0 } }, { 1, { 0, 0, 0, 1 } } };
  GskColorStop hues[7];

  for (int i = 0; i < 7; i++)
    hues[i] = (GskColorStop){ (float) i / 6, from_hsv ((float) i / 6, 1, 1) };
  gtk_snapshot_append_linear_gradient (snapshot, &field, &corner, &GRAPHENE_POINT_INIT (width, 0), saturations,
                                       2);
  gtk_snapshot_append_linear_gradient (snapshot, &field, &corner, &bottom, values, 2);
  gtk_snapshot_append_linear_gradient (snapshot, &GRAPHENE_RECT_INIT (width + GAP, 0, STRIP_WIDTH, height),
                                       &corner, &bottom, hues, 7);
  snapshot_marker (snapshot,
                   GRAPHENE_RECT_INIT (self->saturation * width - 7, (1 - self->value) * height - 7, 14, 14));
  snapshot_marker (snapshot, GRAPHENE_RECT_INIT (width + GAP - 2, self->hue * height - 5, STRIP_WIDTH + 4, 10));
}

static void
pb_colour_picker_dispose (GObject *object)
{
  g_clear_object (&PB_COLOUR_PICKER (object)->settings);
  G_OBJECT_CLASS (pb_colour_picker_parent_class)->dispose (object);
}

static void
pb_colour_picker_class_init (PbColourPickerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_colour_picker_dispose;
  GTK_WIDGET_CLASS (class)->snapshot = pb_colour_picker_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
pb_colour_picker_init (PbColourPicker *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_size_request (GTK_WIDGET (self), 2 * HEIGHT, HEIGHT);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Colour field"), -1);
}

GtkWidget *
pb_colour_picker_new (GSettings *settings)
{
  PbColourPicker *self = g_object_new (PB_TYPE_COLOUR_PICKER, NULL);

  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::colour", G_CALLBACK (on_colour_changed), self,
                           G_CONNECT_SWAPPED);
  on_colour_changed (self);
  return GTK_WIDGET (self);
}
