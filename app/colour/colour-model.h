/* The "colour" setting as hue, saturation and value and as red, green and blue. It remembers what the setting
 * cannot: the hue of a grey, and the saturation of black. It emits "changed" (). */
#pragma once

#include <gtk/gtk.h>

#define PB_TYPE_COLOUR_MODEL (pb_colour_model_get_type ())
G_DECLARE_FINAL_TYPE (PbColourModel, pb_colour_model, PB, COLOUR_MODEL, GObject)

/* Each runs from 0 to 1. */
typedef enum
{
  PB_CHANNEL_HUE,
  PB_CHANNEL_SATURATION,
  PB_CHANNEL_VALUE,
  PB_CHANNEL_RED,
  PB_CHANNEL_GREEN,
  PB_CHANNEL_BLUE,
  PB_N_CHANNELS
} PbColourChannel;

PbColourModel *pb_colour_model_new (GSettings *settings);

float pb_colour_model_get (PbColourModel *self, PbColourChannel channel);
void pb_colour_model_set (PbColourModel *self, PbColourChannel channel, double value);
void pb_colour_model_set_shade (PbColourModel *self, double saturation, double value);

/* What the colour would be with one channel changed. */
GdkRGBA pb_colour_model_try (PbColourModel *self, PbColourChannel channel, float value);

GdkRGBA pb_rgba_from_hsv (float hue, float saturation, float value);

/* An outline of white inside black, which shows on any colour. */
void pb_snapshot_colour_marker (GtkSnapshot *snapshot, graphene_rect_t area, float radius);
