/* The one curve engine: a value of up to four components as a function of time. Curves never change. */
#pragma once

#include "base/time.h"
#include "curve/easing.h"

#define ANIM_MAX_COMPONENTS 4

typedef struct
{
  double v[ANIM_MAX_COMPONENTS];
} AnimValue;

/* How the value travels from a key to the next. */
typedef enum
{
  ANIM_SEGMENT_HOLD,
  ANIM_SEGMENT_LINEAR,
  ANIM_SEGMENT_BEZIER,
  ANIM_SEGMENT_EASING
} AnimSegment;

/* A Bezier control point, as an offset from its key. */
typedef struct
{
  double seconds, value;
} AnimHandle;

typedef struct
{
  AnimTime time;
  AnimValue value;
  AnimSegment segment;
  AnimHandle in[ANIM_MAX_COMPONENTS], out[ANIM_MAX_COMPONENTS];
  const AnimEasing *easing; /* for ANIM_SEGMENT_EASING */
  double easing_argument;
} AnimCurveKey;

typedef const struct AnimCurveData
{
  int n_components;
  double time_tolerance; /* seconds by which a Bezier's solution may miss; 0 is exact */
  int n_keys;            /* at least one */
  AnimCurveKey keys[];   /* in order of time, no two at the same */
} AnimCurve;

/* keys may come in any order; of two at one time the later counts. Returns NULL when there are none. */
AnimCurve *anim_curve_new (int n_components, double time_tolerance, const AnimCurveKey *keys, int n_keys);

AnimCurve *anim_curve_ref (AnimCurve *curve);
void anim_curve_unref (AnimCurve *curve);

/* The last key at or before time, or -1. */
int anim_curve_find_key (AnimCurve *curve, AnimTime time);

/* The first and last values hold beyond the ends. */
AnimValue anim_curve_evaluate (AnimCurve *curve, AnimTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimCurve, anim_curve_unref)
