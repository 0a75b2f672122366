/* A setting that may have a curve, described as data. */
#pragma once

#include "curve/curve.h"

/* Only numbers are interpolated. The keys of the others are held, or their results faded. */
typedef enum
{
  ANIM_PARAM_NUMBER,
  ANIM_PARAM_SWITCH, /* 0 or 1 */
  ANIM_PARAM_CHOICE, /* an index into the choices */
  ANIM_PARAM_COLOUR, /* sRGB and straight alpha, 0 to 1 */
  ANIM_PARAM_LAYER,  /* the id of another layer, or 0 */
} AnimParamType;

typedef enum
{
  ANIM_PARAM_KEYABLE = 1 << 0,
  ANIM_PARAM_STATE = 1 << 1,    /* of the layer's row, not its look: a lock does not protect it */
  ANIM_PARAM_RARE = 1 << 7,     /* shown only while it differs from its initial value */
  ANIM_PARAM_FRAMES = 1 << 2,   /* a length of time, which follows a change of the frame rate */
  ANIM_PARAM_SECONDS = 1 << 3,  /* a time in linked media, shown to the millisecond */
  ANIM_PARAM_ROTATION = 1 << 4, /* a quaternion */
  ANIM_PARAM_TRIGGER = 1 << 6,  /* a switch whose keys that are on are events */
  ANIM_PARAM_WHOLE = 1 << 8,    /* a number that is rounded */
  ANIM_PARAM_UNLISTED = 1 << 5, /* set by commands of its own, and not among the properties */
} AnimParamFlags;

typedef struct
{
  const char *name;  /* as stored in files */
  const char *title; /* untranslated, as are choice_titles */
  AnimParamType type;
  AnimParamFlags flags;
  int n_components;
  double initial, lowest, highest; /* of each component */
  const char *suffix;              /* shown after a number; may be NULL */
  const char *const *choice_names;
  const char *const *choice_titles;
} AnimParamSpec;

static inline char
anim_param_spec_get_letter (const AnimParamSpec *spec, int component)
{
  return (spec->type == ANIM_PARAM_COLOUR ? "RGBA" : "XYZW")[component];
}

/* What a value of 1 is shown and typed as on a curve. */
static inline double
anim_param_spec_get_unit (const AnimParamSpec *spec)
{
  return spec->type == ANIM_PARAM_COLOUR ? 255 : 1;
}
