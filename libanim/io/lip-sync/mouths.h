/* The two usual sets of mouths, and which of a layer's drawings stands for each. */
#pragma once

#include "doc/sheet.h"

/* "E" is a different mouth in the two, so a name means nothing without its set. */
typedef enum
{
  ANIM_MOUTHS_PRESTON_BLAIR,
  ANIM_MOUTHS_RHUBARB,
} AnimMouthSet;

/* The set that has more of some names, or else fallback. */
AnimMouthSet anim_mouths_guess_set (GPtrArray *names, AnimMouthSet fallback);

/* Lends the name of the sheet's drawing for a mouth of a set, or else the name to give a new one. A name that
 * is in neither set stands for itself. */
const char *anim_mouths_match (AnimSheet *sheet, AnimMouthSet set, const char *mouth);

/* The closed mouth of silence. */
const char *anim_mouths_get_rest (AnimMouthSet set);
