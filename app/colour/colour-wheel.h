/* A ring of hues round a square of saturation and value. It is as tall as its width allows. */
#pragma once

#include "colour/colour-model.h"

#define PB_TYPE_COLOUR_WHEEL (pb_colour_wheel_get_type ())
G_DECLARE_FINAL_TYPE (PbColourWheel, pb_colour_wheel, PB, COLOUR_WHEEL, GtkWidget)

GtkWidget *pb_colour_wheel_new (PbColourModel *model);
