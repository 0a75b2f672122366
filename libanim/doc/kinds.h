/* Kinds that need no more than their parameters. The others have a header each. */
#pragma once

#include "doc/kind.h"

/* Hides its layer as far as its drawing is dark. */
extern const AnimKind anim_kind_transparency_mask;

/* One colour everywhere, except as far as its drawing is dark. */
extern const AnimKind anim_kind_fill;

#define ANIM_FILL_PARAM_COLOUR ANIM_N_COMMON_PARAMS
