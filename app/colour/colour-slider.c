/* A number field fills the widget, for its typing, keys and accessibility. The strip lies in the gap between
 * the field's title and its number. */
#include "colour/colour-slider.h"

#include "widgets/number-field.h"

#include <glib/gi18n.h>
#include <math.h>

#define TITLE_WIDTH 15
#define NUMBER_WIDTH 30
#define STRIP_HEIGHT 12

/* The field's own margins are left outside, to make the strip longer. */
#define OVERHANG 7

static const struct
{
  const char *letter, *name;
  double highest;
} channels[PB_N_CHANNELS] = {
  { NC_ ("hue", "H"), N_ ("Hue of the colour"), 360 },
  { NC_ ("saturation", "S"), N_ ("Saturation of the colour"), 100 },
  { NC_ ("value", "V"), N_ ("Value of the colour"), 100 },
  { NC_ ("red", "R"), N_ ("Red of the colour"), 255 },
  { NC_ ("green", "G"), N_ ("Green of the colour"), 255 },
  { NC_ ("blue", "B"), N_ ("Blue of the colour"), 255 },
};

static const char *const contexts[PB_N_CHANNELS] = { "hue", "saturation", "value", "red", "green", "blue" };

struct _PbColourSlider
{
  GtkWidget parent_instance;

  PbColourModel *model;
  PbColourChannel channel;
  GtkWidget *field;
};

G_DEFINE_FINAL_TYPE (PbColourSlider, pb_colour_slider, GTK_TYPE_WIDGET)

static graphene_rect_t
strip_of (PbColourSlider *self)
{
  int top = (gtk_widget_get_height (GTK_WIDGET (self)) - STRIP_HEIGHT) / 2;

  return GRAPHENE_RECT_INIT (TITLE_WIDTH, (float) top,
                             (float) (gtk_widget_get_width (GTK_WIDGET (self)) - TITLE_WIDTH - NUMBER_WIDTH),
                             STRIP_HEIGHT);
}

static void
show_colour (PbColourSlider *self)
{
  pb_number_field_set_value (
      PB_NUMBER_FIELD (self->field),
      round (pb_colour_model_get (self->model, self->channel) * channels[self->channel].highest));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_edited (PbColourSlider *self, double number)
{
  pb_colour_model_set (self->model, self->channel, number / channels[self->channel].highest);
}

static void
on_drag_update (PbColourSlider *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x = 0;

  gtk_gesture_drag_get_start_point (gesture, &x, NULL);
  pb_colour_model_set (self->model, self->channel, (x + dx - TITLE_WIDTH) / strip_of (self).size.width);
}

static void
on_drag_begin (PbColourSlider *self, double x, double y, GtkGestureDrag *gesture)
{
  gboolean on_strip = x <= TITLE_WIDTH + strip_of (self).size.width + 3;

  gtk_gesture_set_state (GTK_GESTURE (gesture),
                         on_strip ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  if (on_strip)
    on_drag_update (self, 0, 0, gesture);
}

/* The hues are shown pure, or they could not be told apart for a dark colour. */
static void
pb_colour_slider_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PbColourSlider *self = PB_COLOUR_SLIDER (widget);
  graphene_rect_t strip = strip_of (self);
  float at = roundf (TITLE_WIDTH + pb_colour_model_get (self->model, self->channel) * strip.size.width);
  GskColorStop stops[7];
  GskRoundedRect outline;

  for (int i = 0; i < 7; i++)
    {
      float along = (float) i / 6;

      stops[i] = (GskColorStop){ along, self->channel == PB_CHANNEL_HUE
                                            ? pb_rgba_from_hsv (along, 1, 1)
                                            : pb_colour_model_try (self->model, self->channel, along) };
    }
  gtk_widget_snapshot_child (widget, self->field, snapshot);
  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&outline, &strip, 3));
  gtk_snapshot_append_linear_gradient (snapshot, &strip, &strip.origin,
                                       &GRAPHENE_POINT_INIT (TITLE_WIDTH + strip.size.width, strip.origin.y),
                                       stops, 7);
  gtk_snapshot_pop (snapshot);
  gtk_snapshot_append_inset_shadow (snapshot, &outline, &(GdkRGBA){ 0.5F, 0.5F, 0.5F, 0.45F }, 0, 0, 1, 0);
  pb_snapshot_colour_marker (snapshot, GRAPHENE_RECT_INIT (at - 3, strip.origin.y - 2, 6, STRIP_HEIGHT + 4), 3);
}

static void
pb_colour_slider_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                          int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (PB_COLOUR_SLIDER (widget)->field, orientation, -1, minimum, natural, NULL, NULL);
}

static void
pb_colour_slider_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_size_allocate (PB_COLOUR_SLIDER (widget)->field,
                            &(GtkAllocation){ -OVERHANG, 0, width + 2 * OVERHANG - 2, height }, -1);
}

static void
pb_colour_slider_dispose (GObject *object)
{
  g_clear_pointer (&PB_COLOUR_SLIDER (object)->field, gtk_widget_unparent);
  g_clear_object (&PB_COLOUR_SLIDER (object)->model);
  G_OBJECT_CLASS (pb_colour_slider_parent_class)->dispose (object);
}

static void
pb_colour_slider_class_init (PbColourSliderClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = pb_colour_slider_dispose;
  widget_class->measure = pb_colour_slider_measure;
  widget_class->size_allocate = pb_colour_slider_size_allocate;
  widget_class->snapshot = pb_colour_slider_snapshot;
  gtk_widget_class_set_css_name (widget_class, "colourslider");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
pb_colour_slider_init (PbColourSlider *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());

  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), drag);
}

GtkWidget *
pb_colour_slider_new (PbColourModel *model, PbColourChannel channel)
{
  PbColourSlider *self = g_object_new (PB_TYPE_COLOUR_SLIDER, "tooltip-text", _ (channels[channel].name), NULL);

  self->model = g_object_ref (model);
  self->channel = channel;
  self->field = pb_number_field_new (
      &(PbNumberSpec){ .title = g_dpgettext2 (NULL, contexts[channel], channels[channel].letter),
                       .accessible_name = _ (channels[channel].name),
                       .highest = channels[channel].highest,
                       .pixels_per_unit = 3 });
  gtk_widget_set_parent (self->field, GTK_WIDGET (self));
  g_signal_connect_swapped (self->field, "edited", G_CALLBACK (on_edited), self);
  g_signal_connect_object (model, "changed", G_CALLBACK (show_colour), self, G_CONNECT_SWAPPED);
  show_colour (self);
  return GTK_WIDGET (self);
}
