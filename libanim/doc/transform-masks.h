/* The masks that move their layer's picture about. They work on the layer's own plane, before its offset. */
#pragma once

#include "base/matrix.h"
#include "doc/layer.h"

/* The first three are those of AnimSampling. */
typedef enum
{
  ANIM_MASK_SAMPLING_SMOOTH,
  ANIM_MASK_SAMPLING_LINEAR,
  ANIM_MASK_SAMPLING_NEAREST,
  ANIM_MASK_SAMPLING_KRITA, /* linear, but a plain move goes by whole pixels */
} AnimMaskSampling;

/* Every transform mask has this one. */
#define ANIM_TRANSFORM_PARAM_SAMPLING ANIM_N_COMMON_PARAMS

extern const char *const anim_mask_sampling_names[], *const anim_mask_sampling_titles[];

#define ANIM_SAMPLING_PARAM_SPEC                                                                               \
  {                                                                                                            \
    "sampling", N_ ("Sampling"), ANIM_PARAM_CHOICE, 0, 1, 0, 0, ANIM_MASK_SAMPLING_KRITA, NULL,                \
        anim_mask_sampling_names, anim_mask_sampling_titles                                                    \
  }

/* How much wider than tall the shot has been stretched since the mask was made. */
#define ANIM_ASPECT_PARAM_SPEC                                                                                 \
  {                                                                                                            \
    "aspect", N_ ("Aspect"), ANIM_PARAM_NUMBER, ANIM_PARAM_RARE, 1, 1, 1e-4, 1e4                               \
  }

#define ANIM_UNUSED_BY_TRANSFORMS (ANIM_UNUSED_BY_MASKS | ANIM_PARAM_BIT (ANIM_PARAM_OFFSET))

/* free-mask.c. About its pivot it scales, shears, turns and tilts, in that order, and then it moves. Angles are
 * in degrees and scales in percent. */
extern const AnimKind anim_kind_free_mask;

enum
{
  ANIM_FREE_PARAM_X = ANIM_TRANSFORM_PARAM_SAMPLING + 1,
  ANIM_FREE_PARAM_Y,
  ANIM_FREE_PARAM_ROTATION,
  ANIM_FREE_PARAM_SCALE_X,
  ANIM_FREE_PARAM_SCALE_Y,
  ANIM_FREE_PARAM_SHEAR_X,
  ANIM_FREE_PARAM_SHEAR_Y,
  ANIM_FREE_PARAM_TILT_X,
  ANIM_FREE_PARAM_TILT_Y,
  ANIM_FREE_PARAM_PIVOT,
  ANIM_FREE_PARAM_DISTANCE,    /* of the eye, for tilts */
  ANIM_FREE_PARAM_TURN_CENTRE, /* from the pivot: Krita turns about one point and scales about another */
  ANIM_FREE_PARAM_ASPECT,
};

/* A strength below 1 brings every parameter that far from rest. */
AnimMatrix anim_free_mask_get_matrix (AnimLayer *mask, AnimTime time, double strength);

/* The part of its plane that a layer has drawn on, before its own masks: at a time, or if that is NULL in any
 * drawing. It never waits for the disk, and gives fallback where it cannot tell. */
AnimRect anim_layer_estimate_bounds (AnimLayer *layer, const AnimTime *time, AnimRect fallback);
