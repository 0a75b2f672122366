/* Kinds that need no more than their parameters. The others have a header each. */
#pragma once

#include "doc/kind.h"

/* Hides its layer as far as its drawing is dark. */
extern const AnimKind anim_kind_transparency_mask;
