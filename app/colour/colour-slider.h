/* One channel of the colour: a strip that shows where dragging leads, and a number to click and type. */
#pragma once

#include "colour/colour-model.h"

#define PB_TYPE_COLOUR_SLIDER (pb_colour_slider_get_type ())
G_DECLARE_FINAL_TYPE (PbColourSlider, pb_colour_slider, PB, COLOUR_SLIDER, GtkWidget)

GtkWidget *pb_colour_slider_new (PbColourModel *model, PbColourChannel channel);
