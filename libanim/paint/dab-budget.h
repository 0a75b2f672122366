/* Bounds the work of a brush that dabs, whatever its file asks for. Moving the brush earns pixels, and dabs
 * spend them. It never looks at the clock, so a stroke is the same on every machine. */
#pragma once

#include "base/geometry.h"

/* Pixels that may be touched for each that the brush travels, and at once after it has spent none. */
#define ANIM_DAB_ALLOWANCE 40000.0
#define ANIM_DAB_RESERVE 1500000.0

/* All zeros at first. */
typedef struct
{
  double debt, travelled;
  AnimPoint latest; /* dab that was allowed */
} AnimDabBudget;

/* Whether a dab may be made, now that the brush has come so far in all. weight is the cost of each pixel. */
gboolean anim_dab_budget_spend (AnimDabBudget *budget, double travelled, AnimPoint centre, double radius,
                                double weight);
