/* Makes a curve fit for a file format that lacks some of the engine's ways. */
#pragma once

#include "curve/curve.h"

/* Of the distance between a curve's lowest and highest values. */
#define ANIM_FIT_TOLERANCE 0.001

typedef struct
{
  /* Whether the format can say how key travels to key[1]. Straight lines it always can. NULL for no others. */
  gboolean (*can_say) (const AnimCurveKey *key, gconstpointer data);
  gconstpointer data;
  AnimRate rate;
  gboolean whole_frames; /* new keys go only there, and only there is the curve compared */
  AnimTime until;        /* how far a cycle on the last key is played out */
} AnimFitting;

/* A curve without cycles, in which straight lines within the tolerance replace each segment that the format
 * cannot say. A cycle of held keys stays held if holds can be said. It is a reference to curve itself if
 * nothing had to change. */
AnimCurve *anim_curve_fit (AnimCurve *curve, const AnimFitting *fitting);
