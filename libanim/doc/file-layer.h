/* A layer whose drawings are links to picture files. */
#pragma once

#include "doc/link.h"

typedef enum
{
  ANIM_SCALING_NONE,
  ANIM_SCALING_FIT,        /* keeping its proportions */
  ANIM_SCALING_RESOLUTION, /* from the file's pixels per inch to the layer's */
  ANIM_N_SCALINGS
} AnimScaling;

enum
{
  ANIM_FILE_PARAM_SCALING = ANIM_N_COMMON_PARAMS,
  ANIM_FILE_PARAM_BOX, /* the size to fit: the canvas's, when the layer was made */
  ANIM_FILE_PARAM_PIXELS_PER_INCH,
  ANIM_FILE_PARAM_SAMPLING,

  /* What cropping and scaling the shot have done to it. */
  ANIM_FILE_PARAM_CORNER,
  ANIM_FILE_PARAM_STRETCH,
};

extern const AnimKind anim_kind_file;

/* The whole pixels of the layer that a picture of that size covers. */
AnimRect anim_file_layer_place (AnimLayer *layer, AnimPictureSize size);
