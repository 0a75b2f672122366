/* Kinds of layer, and their parameters described as data. The property panel, the timeline and the native
 * format all work from these descriptions. */
#pragma once

#include "curve/curve.h"

typedef enum
{
  ANIM_PARAM_NUMBER,
  ANIM_PARAM_SWITCH, /* 0 or 1 */
  ANIM_PARAM_CHOICE, /* an index into the choices */
} AnimParamType;

typedef enum
{
  ANIM_PARAM_KEYABLE = 1 << 0,
  ANIM_PARAM_STATE = 1 << 1, /* of the layer's row, not its look: a lock does not protect it */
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

/* Every kind has these parameters, at these indices. Its own follow. */
enum
{
  ANIM_PARAM_VISIBLE,
  ANIM_PARAM_LOCKED,
  ANIM_PARAM_COLLAPSED,
  ANIM_PARAM_ONION_SKINS,
  ANIM_PARAM_LABEL,
  ANIM_PARAM_BLEND,
  ANIM_PARAM_OPACITY, /* percent */
  ANIM_PARAM_OFFSET,  /* x and y in canvas pixels */
  ANIM_PARAM_INHERIT_ALPHA,
  ANIM_PARAM_RED,
  ANIM_PARAM_GREEN,
  ANIM_PARAM_BLUE,
  ANIM_N_COMMON_PARAMS,

  ANIM_PAINT_PARAM_ALPHA_LOCK = ANIM_N_COMMON_PARAMS,
  ANIM_GROUP_PARAM_PASS_THROUGH = ANIM_N_COMMON_PARAMS,
};

/* Colour labels of layers and keys run from 1 to this, as Krita's do; 0 is none. */
#define ANIM_MAX_LABEL 8

typedef struct
{
  const char *name;  /* as stored in files */
  const char *title; /* untranslated; new layers are named after it */
  gboolean has_drawings, has_children;
  const AnimParamSpec *own_params;
  int n_own_params;
} AnimKind;

extern const AnimKind anim_kind_paint, anim_kind_group;

const AnimKind *anim_kind_find (const char *name);

int anim_kind_count_params (const AnimKind *kind);
const AnimParamSpec *anim_kind_get_param (const AnimKind *kind, int index);

/* The index, or -1. */
int anim_kind_find_param (const AnimKind *kind, const char *name);

/* The nearest value that the parameter can take. */
AnimValue anim_param_spec_clamp (const AnimParamSpec *spec, AnimValue value);
