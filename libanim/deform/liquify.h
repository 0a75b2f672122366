/* The liquify brush, which pushes the points of a fine grid about. */
#pragma once

#include "deform/deformation.h"

typedef enum
{
  ANIM_LIQUIFY_PUSH,
  ANIM_LIQUIFY_GROW,
  ANIM_LIQUIFY_SHRINK,
  ANIM_LIQUIFY_TWIRL, /* clockwise */
  ANIM_LIQUIFY_TWIRL_BACK,
  ANIM_LIQUIFY_RESTORE,
} AnimLiquifyMode;

/* As actions and settings spell them. Indexed by AnimLiquifyMode, and ending in NULL. */
extern const char *const anim_liquify_mode_names[];

typedef struct
{
  AnimLiquifyMode mode;
  double size;     /* across the brush */
  double strength; /* 0 to 1 */
  int spacing;     /* of any lines that the grid has to gain */
} AnimLiquifyBrush;

/* The path is on the deformed picture. The grid grows to cover it. */
AnimDeformation *anim_liquify_stroke (AnimDeformation *base, const AnimLiquifyBrush *brush,
                                      const AnimPoint *path, int length, GError **error);
