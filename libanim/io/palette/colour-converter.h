/* Single colours of any model, to sRGB. */
#pragma once

#include "pixel/pixel.h"

/* Channels run from 0 to 1, but for Lab's, whose L runs to 100. Lab and XYZ are relative to D50. */
typedef enum
{
  ANIM_MODEL_RGB,
  ANIM_MODEL_GREY,
  ANIM_MODEL_CMYK,
  ANIM_MODEL_LAB,
  ANIM_MODEL_XYZ,
} AnimColourModel;

typedef struct AnimColourConverter AnimColourConverter;

/* NULL unless icc is a usable profile of that model. */
AnimColourConverter *anim_colour_converter_new (AnimColourModel model, GBytes *icc);

/* For colours with no profile. RGB and grey are sRGB, or its linear form; CMYK is ideal inks. */
AnimColourConverter *anim_colour_converter_new_plain (AnimColourModel model, gboolean linear);

void anim_colour_converter_free (AnimColourConverter *converter);

/* A colour outside sRGB has channels outside 0 to 1. */
AnimColour anim_colour_converter_apply (const AnimColourConverter *converter, const double values[4]);
