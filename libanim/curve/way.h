/* How a track travels from a key to the next. On a curve that is its interpolation; between drawings, and other
 * things that have no in-between, it is the rule by which one result fades into the next. */
#pragma once

#include "curve/easing.h"

typedef enum
{
  ANIM_SEGMENT_DEFAULT, /* as its owner says, and otherwise a hold */
  ANIM_SEGMENT_HOLD,
  ANIM_SEGMENT_LINEAR,
  ANIM_SEGMENT_BEZIER, /* by the handles of a curve's keys */
  ANIM_SEGMENT_EASING
} AnimSegment;

typedef struct
{
  AnimSegment segment;
  const AnimEasing *easing; /* for ANIM_SEGMENT_EASING, as are the arguments */
  double arguments[ANIM_MAX_EASING_ARGUMENTS];
} AnimWay;

/* As stored in files. Indexed by AnimSegment, and ending in NULL. */
extern const char *const anim_segment_names[];

/* "default", "hold", "linear", "bezier", or the name of an easing, which gets its usual arguments. */
gboolean anim_way_parse (const char *name, AnimWay *out_way);
const char *anim_way_get_name (const AnimWay *way);

gboolean anim_ways_equal (const AnimWay *a, const AnimWay *b);

static inline gboolean
anim_way_holds (const AnimWay *way)
{
  return way->segment == ANIM_SEGMENT_DEFAULT || way->segment == ANIM_SEGMENT_HOLD;
}

static inline const AnimWay *
anim_way_or (const AnimWay *way, const AnimWay *fallback)
{
  return way->segment == ANIM_SEGMENT_DEFAULT ? fallback : way;
}

/* The distance covered when part of the time has gone. Some easings pass 0 and 1. */
double anim_way_cover (const AnimWay *way, double part);
