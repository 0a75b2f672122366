/* The curve editor: each component of each track that interpolates, as a graph over the timeline's ruler. */
#pragma once

#include "timeline/time-view.h"

#define PB_TYPE_CURVES (pb_curves_get_type ())
G_DECLARE_FINAL_TYPE (PbCurves, pb_curves, PB, CURVES, PbTimeView)

/* Shows only the channels that have selected keys or are on the current row, or if there are none, all. */
void pb_curves_isolate (PbCurves *self);
void pb_curves_show_all (PbCurves *self);

/* Selects every key of the channels on show, after showing those of every layer that the user has not hidden if
 * that is asked. */
void pb_curves_select_all (PbCurves *self, gboolean of_every_layer);
