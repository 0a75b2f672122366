/* Which of a layer's properties are worth a row, and in what order. Few rows fit a small screen. */
#pragma once

#include "doc/layer.h"

#define PB_N_PROPERTY_RANKS 5

/* Lower ranks come first. */
int pb_property_get_rank (const AnimKind *kind, int param, gboolean has_camera);

/* Whether its row comes and goes, and if so whether it is there now. */
gboolean pb_property_may_hide (const AnimKind *kind, int param);
gboolean pb_property_is_shown (AnimLayer *layer, int param);
