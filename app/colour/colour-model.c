#include "colour/colour-model.h"

#include "doc/palette.h"
#include "editor/tools.h"

struct _PbColourModel
{
  GObject parent_instance;

  GSettings *settings;
  float channels[PB_N_CHANNELS];
};

G_DEFINE_FINAL_TYPE (PbColourModel, pb_colour_model, G_TYPE_OBJECT)

static guint changed_signal;

GdkRGBA
pb_rgba_from_hsv (float hue, float saturation, float value)
{
  GdkRGBA colour = { .alpha = 1 };

  gtk_hsv_to_rgb (hue, saturation, value, &colour.red, &colour.green, &colour.blue);
  return colour;
}

static AnimColour
get_colour (PbColourModel *self)
{
  return (AnimColour){ self->channels[PB_CHANNEL_RED], self->channels[PB_CHANNEL_GREEN],
                       self->channels[PB_CHANNEL_BLUE], 1 };
}

static void
keep_rgb (PbColourModel *self, AnimColour colour)
{
  colour = anim_rgb_to_colour (anim_rgb_from_colour (colour));
  self->channels[PB_CHANNEL_RED] = (float) colour.r;
  self->channels[PB_CHANNEL_GREEN] = (float) colour.g;
  self->channels[PB_CHANNEL_BLUE] = (float) colour.b;
}

static void
follow_rgb (PbColourModel *self)
{
  float *c = self->channels;
  float hue = 0;
  float saturation = 0;

  gtk_rgb_to_hsv (c[PB_CHANNEL_RED], c[PB_CHANNEL_GREEN], c[PB_CHANNEL_BLUE], &hue, &saturation,
                  &c[PB_CHANNEL_VALUE]);
  if (saturation > 0)
    c[PB_CHANNEL_HUE] = hue;
  if (c[PB_CHANNEL_VALUE] > 0)
    c[PB_CHANNEL_SATURATION] = saturation;
}

/* The echo of a change made here leaves the hue and saturation unrounded. */
static void
on_setting_changed (PbColourModel *self)
{
  AnimColour colour = pb_settings_get_colour (self->settings, "colour");

  if (anim_rgb_from_colour (colour) == anim_rgb_from_colour (get_colour (self)))
    return;
  keep_rgb (self, colour);
  follow_rgb (self);
  g_signal_emit (self, changed_signal, 0);
}

float
pb_colour_model_get (PbColourModel *self, PbColourChannel channel)
{
  return self->channels[channel];
}

GdkRGBA
pb_colour_model_try (PbColourModel *self, PbColourChannel channel, float value)
{
  float c[PB_N_CHANNELS];

  memcpy (c, self->channels, sizeof c);
  c[channel] = value;
  if (channel < PB_CHANNEL_RED)
    return pb_rgba_from_hsv (c[PB_CHANNEL_HUE], c[PB_CHANNEL_SATURATION], c[PB_CHANNEL_VALUE]);
  return (GdkRGBA){ c[PB_CHANNEL_RED], c[PB_CHANNEL_GREEN], c[PB_CHANNEL_BLUE], 1 };
}

void
pb_colour_model_set (PbColourModel *self, PbColourChannel channel, double value)
{
  self->channels[channel] = (float) CLAMP (value, 0, 1);

  GdkRGBA colour = pb_colour_model_try (self, channel, self->channels[channel]);

  keep_rgb (self, (AnimColour){ colour.red, colour.green, colour.blue, 1 });
  if (channel >= PB_CHANNEL_RED)
    follow_rgb (self);
  pb_settings_set_colour (self->settings, "colour", get_colour (self));
  g_signal_emit (self, changed_signal, 0);
}

void
pb_colour_model_set_shade (PbColourModel *self, double saturation, double value)
{
  self->channels[PB_CHANNEL_SATURATION] = (float) CLAMP (saturation, 0, 1);
  pb_colour_model_set (self, PB_CHANNEL_VALUE, value);
}

void
pb_snapshot_colour_marker (GtkSnapshot *snapshot, graphene_rect_t area, float radius)
{
  const GdkRGBA colours[] = { { 0, 0, 0, 0.75F }, { 1, 1, 1, 1 } };
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (&outline, &area, radius);
  for (int i = 0; i < 2; i++)
    {
      GdkRGBA colour = colours[i];
      float width = (float) (i + 1);

      gtk_snapshot_append_border (snapshot, &outline, (float[]){ width, width, width, width },
                                  (GdkRGBA[]){ colour, colour, colour, colour });
      gsk_rounded_rect_shrink (&outline, 1, 1, 1, 1);
    }
}

static void
pb_colour_model_dispose (GObject *object)
{
  g_clear_object (&PB_COLOUR_MODEL (object)->settings);
  G_OBJECT_CLASS (pb_colour_model_parent_class)->dispose (object);
}

static void
pb_colour_model_class_init (PbColourModelClass *class)
{
  G_OBJECT_CLASS (class)->dispose = pb_colour_model_dispose;
  changed_signal =
      g_signal_new ("changed", PB_TYPE_COLOUR_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
pb_colour_model_init (PbColourModel *self)
{
}

PbColourModel *
pb_colour_model_new (GSettings *settings)
{
  PbColourModel *self = g_object_new (PB_TYPE_COLOUR_MODEL, NULL);

  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::colour", G_CALLBACK (on_setting_changed), self,
                           G_CONNECT_SWAPPED);
  on_setting_changed (self);
  return self;
}
