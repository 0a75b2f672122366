/* A brush as the user chooses it: a name, a kind and the numbers it starts with. Presets never change. */
#pragma once

#include "paint/brush.h"

/* In the units that the user sees: pixels for the size, screen pixels for the stabiliser, and percent. */
typedef enum
{
  ANIM_OPTION_SIZE,
  ANIM_OPTION_OPACITY,
  ANIM_OPTION_FLOW,
  ANIM_OPTION_HARDNESS,
  ANIM_OPTION_THINNING,
  ANIM_OPTION_TILT,
  ANIM_OPTION_TAPER,
  ANIM_OPTION_SMOOTHING,
  ANIM_OPTION_STABILISER,
  ANIM_N_OPTIONS
} AnimOption;

typedef struct
{
  const char *name; /* in files and settings */
  double lowest, highest;
} AnimOptionInfo;

extern const AnimOptionInfo anim_options[ANIM_N_OPTIONS];

#define ANIM_OWN_PRESETS "own/"

/* A plain value, whose strings are interned. */
typedef struct
{
  const char *id; /* "ink", "mypaint/SET/FILE", or ANIM_OWN_PRESETS and the name */
  const char *name;
  const char *set; /* of MyPaint's, or NULL */
  AnimBrushKind kind;
  gboolean erases;
  double options[ANIM_N_OPTIONS];
  AnimMyb *myb;
} AnimPreset;

/* Adds Pegbar's own to an array of AnimPreset. The ink comes first. */
void anim_presets_add_built_in (GArray *presets);

AnimPreset anim_preset_from_myb (AnimMyb *myb);

/* A copy that is one of the user's own. name is any text. */
AnimPreset anim_preset_as_own (AnimPreset preset, const char *name);
gboolean anim_preset_is_own (const AnimPreset *preset);

/* Whether the option makes any difference to it. */
gboolean anim_preset_has_option (const AnimPreset *preset, AnimOption option);

/* In black. screen_pixel is as in AnimBrush. */
AnimBrush anim_preset_get_brush (const AnimPreset *preset, double screen_pixel);
