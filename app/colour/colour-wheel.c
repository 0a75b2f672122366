#include "colour/colour-wheel.h"

#include "widgets/buttons.h"

#include <glib/gi18n.h>
#include <math.h>

#define LEAST_SIZE 122
#define MOST_SIZE 260

/* At the sidebar's least width the wheel leaves this much to spare, since height is what is scarce. */
#define SPARE_WIDTH 16

/* Of the diameter. */
#define RING_SHARE 0.1

struct _PbColourWheel
{
  GtkWidget parent_instance;

  PbColourModel *model;
  GdkTexture *ring; /* of the size last drawn */
  gboolean on_ring;
};

G_DEFINE_FINAL_TYPE (PbColourWheel, pb_colour_wheel, GTK_TYPE_WIDGET)

typedef struct
{
  graphene_rect_t ring, square;
  graphene_point_t centre;
  float inner; /* the ring's radius */
} Layout;

static Layout
lay_out (PbColourWheel *self)
{
  float width = (float) gtk_widget_get_width (GTK_WIDGET (self));
  float height = (float) gtk_widget_get_height (GTK_WIDGET (self));
  float radius = floorf (MIN (width, height) / 2);
  graphene_point_t centre = { floorf (width / 2), floorf (height / 2) };
  float inner = radius * (float) (1 - 2 * RING_SHARE);
  float half = floorf ((inner - 0.5F) * (float) M_SQRT1_2);

  return (Layout){ { { centre.x - radius, centre.y - radius }, { 2 * radius, 2 * radius } },
                   { { centre.x - half, centre.y - half }, { 2 * half, 2 * half } },
                   centre,
                   inner };
}

/* Red is at the top, and yellow follows clockwise. */
static double
hue_at (double x, double y)
{
  return fmod (atan2 (x, -y) / (2 * G_PI) + 1, 1);
}

/* GTK 4.8 has a conic gradient but no mask to cut a ring from it. */
static GdkTexture *
ring_new (int size)
{
  double radius = size / 2.0;
  guint8 *pixels = g_malloc0 ((gsize) size * size * 4);
  g_autoptr (GBytes) bytes = g_bytes_new_take (pixels, (gsize) size * size * 4);

  for (int row = 0; row < size; row++)
    for (int column = 0; column < size; column++, pixels += 4)
      {
        double x = column + 0.5 - radius;
        double y = row + 0.5 - radius;
        double inside = fmin (radius - hypot (x, y), hypot (x, y) - radius * (1 - 2 * RING_SHARE)) + 0.5;

        if (inside <= 0)
          continue;

        GdkRGBA colour = pb_rgba_from_hsv ((float) hue_at (x, y), 1, 1);
        const float channels[] = { colour.red, colour.green, colour.blue, 1 };

        for (int c = 0; c < 4; c++)
          pixels[c] = (guint8) lround (channels[c] * fmin (inside, 1) * 255);
      }
  return gdk_memory_texture_new (size, size, GDK_MEMORY_R8G8B8A8_PREMULTIPLIED, bytes, (gsize) size * 4);
}

static void
pb_colour_wheel_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbColourWheel *self = PB_COLOUR_WHEEL (widget);
  Layout at = lay_out (self);
  int size = (int) at.ring.size.width * gtk_widget_get_scale_factor (widget);
  float hue = pb_colour_model_get (self->model, PB_CHANNEL_HUE);
  float side = at.square.size.width;
  float middle = (at.inner + at.ring.size.width / 2) / 2;
  float mark = at.ring.size.width / 2 - middle + 1;
  graphene_point_t corner = at.square.origin;
  const GskColorStop saturations[] = { { 0, { 1, 1, 1, 1 } }, { 1, pb_rgba_from_hsv (hue, 1, 1) } };
  const GskColorStop values[] = { { 0, { 0, 0, 0, 0 } }, { 1, { 0, 0, 0, 1 } } };

  if (side <= 0)
    return;
  if (!self->ring || gdk_texture_get_width (self->ring) != size)
    {
      g_clear_object (&self->ring);
      self->ring = ring_new (size);
    }
  gtk_snapshot_append_texture (snapshot, self->ring, &at.ring);
  gtk_snapshot_append_linear_gradient (snapshot, &at.square, &corner,
                                       &GRAPHENE_POINT_INIT (corner.x + side, corner.y), saturations, 2);
  gtk_snapshot_append_linear_gradient (snapshot, &at.square, &corner,
                                       &GRAPHENE_POINT_INIT (corner.x, corner.y + side), values, 2);
  pb_snapshot_colour_marker (snapshot,
                             GRAPHENE_RECT_INIT (at.centre.x + middle * sinf (hue * 2 * (float) G_PI) - mark,
                                                 at.centre.y - middle * cosf (hue * 2 * (float) G_PI) - mark,
                                                 2 * mark, 2 * mark),
                             mark);
  pb_snapshot_colour_marker (
      snapshot,
      GRAPHENE_RECT_INIT (corner.x + pb_colour_model_get (self->model, PB_CHANNEL_SATURATION) * side - 6,
                          corner.y + (1 - pb_colour_model_get (self->model, PB_CHANNEL_VALUE)) * side - 6, 12,
                          12),
      6);
}

static void
on_drag_update (PbColourWheel *self, double dx, double dy, GtkGestureDrag *gesture)
{
  Layout at = lay_out (self);
  double x = 0;
  double y = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  if (self->on_ring)
    pb_colour_model_set (self->model, PB_CHANNEL_HUE, hue_at (x + dx - at.centre.x, y + dy - at.centre.y));
  else
    pb_colour_model_set_shade (self->model, (x + dx - at.square.origin.x) / at.square.size.width,
                               1 - (y + dy - at.square.origin.y) / at.square.size.height);
}

/* The gap between the two belongs to the square, which makes its edges easy to hit. */
static void
on_drag_begin (PbColourWheel *self, double x, double y, GtkGestureDrag *gesture)
{
  Layout at = lay_out (self);

  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  self->on_ring = hypot (x - at.centre.x, y - at.centre.y) >= at.inner;
  on_drag_update (self, 0, 0, gesture);
}

static GtkSizeRequestMode
pb_colour_wheel_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
pb_colour_wheel_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                         int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL
                            ? CLAMP (for_size - SPARE_WIDTH, LEAST_SIZE, MOST_SIZE)
                            : LEAST_SIZE;
}

static void
pb_colour_wheel_dispose (GObject *object)
{
  g_clear_object (&PB_COLOUR_WHEEL (object)->model);
  g_clear_object (&PB_COLOUR_WHEEL (object)->ring);
  G_OBJECT_CLASS (pb_colour_wheel_parent_class)->dispose (object);
}

static void
pb_colour_wheel_class_init (PbColourWheelClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_colour_wheel_dispose;
  widget_class->get_request_mode = pb_colour_wheel_get_request_mode;
  widget_class->measure = pb_colour_wheel_measure;
  widget_class->snapshot = pb_colour_wheel_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
pb_colour_wheel_init (PbColourWheel *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "crosshair");
  pb_widget_set_name (GTK_WIDGET (self), _ ("Colour wheel"));
}

GtkWidget *
pb_colour_wheel_new (PbColourModel *model)
{
  PbColourWheel *self = g_object_new (PB_TYPE_COLOUR_WHEEL, NULL);

  self->model = g_object_ref (model);
  g_signal_connect_object (model, "changed", G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
