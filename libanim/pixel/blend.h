/* How one picture is laid on another. */
#pragma once

#include "pixel/pixel.h"

/* In the order menus list them. Files hold the names in anim_blend_names, never these numbers. */
typedef enum
{
  ANIM_BLEND_NORMAL,
  ANIM_BLEND_BEHIND,
  ANIM_BLEND_ERASE,
  ANIM_BLEND_MASK,
  ANIM_BLEND_MULTIPLY,
  ANIM_BLEND_DARKEN,
  ANIM_BLEND_BURN,
  ANIM_BLEND_LINEAR_BURN,
  ANIM_BLEND_SCREEN,
  ANIM_BLEND_LIGHTEN,
  ANIM_BLEND_DODGE,
  ANIM_BLEND_ADD,
  ANIM_BLEND_SHINE,
  ANIM_BLEND_OVERLAY,
  ANIM_BLEND_SOFT_LIGHT,
  ANIM_BLEND_SOFT_LIGHT_SVG,
  ANIM_BLEND_HARD_LIGHT,
  ANIM_BLEND_VIVID_LIGHT,
  ANIM_BLEND_LINEAR_LIGHT,
  ANIM_BLEND_PIN_LIGHT,
  ANIM_BLEND_DIFFERENCE,
  ANIM_BLEND_EXCLUSION,
  ANIM_BLEND_SUBTRACT,
  ANIM_BLEND_DIVIDE,
  ANIM_BLEND_HUE,
  ANIM_BLEND_SATURATION,
  ANIM_BLEND_COLOUR,
  ANIM_BLEND_LUMINOSITY,
  ANIM_N_BLEND_MODES,
} AnimBlendMode;

/* Channels of the backdrop that a blend leaves alone. Keeping alpha is "inherit alpha". */
typedef enum
{
  ANIM_KEEP_RED = 1 << 0,
  ANIM_KEEP_GREEN = 1 << 1,
  ANIM_KEEP_BLUE = 1 << 2,
  ANIM_KEEP_ALPHA = 1 << 3,
} AnimKeepFlags;

typedef struct
{
  guint8 mode;     /* AnimBlendMode */
  guint8 keep;     /* AnimKeepFlags */
  guint16 opacity; /* up to ANIM_ONE */

  /* Unless fade is 0, the result is that far, out of ANIM_ONE, towards the result of next_mode. */
  guint8 next_mode;
  guint16 fade;
} AnimBlend;

#define ANIM_BLEND_OPAQUE ((AnimBlend){ ANIM_BLEND_NORMAL, 0, ANIM_ONE })

/* Indexed by mode and ending in NULL. The titles are untranslated. */
extern const char *const anim_blend_names[ANIM_N_BLEND_MODES + 1];
extern const char *const anim_blend_titles[ANIM_N_BLEND_MODES + 1];

/* Whether laying transparency on a backdrop changes it, so that absent tiles cannot be skipped. */
static inline gboolean
anim_blend_acts_everywhere (AnimBlend blend)
{
  return blend.mode == ANIM_BLEND_MASK || (blend.fade > 0 && blend.next_mode == ANIM_BLEND_MASK);
}

/* Lays count pixels of source on backdrop. */
void anim_blend_pixels (AnimPixel *backdrop, const AnimPixel *source, int count, AnimBlend blend);
