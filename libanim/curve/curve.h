/* The one curve engine: a value of up to four components as a function of time. Curves never change. */
#pragma once

#include "curve/keys.h"
#include "pixel/pixel.h"

#define ANIM_MAX_COMPONENTS 4
/* Where a file's value jumps, the value arrived at is a held key this many frames before the one left from. */
#define ANIM_JUMP_FRAMES 1e-6
#define ANIM_ALL_COMPONENTS ((1U << ANIM_MAX_COMPONENTS) - 1)

typedef struct
{
  double v[ANIM_MAX_COMPONENTS];
} AnimValue;

static inline AnimValue
anim_value_from_colour (AnimColour colour)
{
  return (AnimValue){ { colour.r, colour.g, colour.b, colour.a } };
}

static inline AnimColour
anim_value_to_colour (AnimValue value)
{
  return (AnimColour){ value.v[0], value.v[1], value.v[2], value.v[3] };
}

/* A Bezier control point, as an offset from its key. */
typedef struct
{
  double seconds, value;
} AnimHandle;

typedef enum
{
  ANIM_HANDLES_BROKEN,    /* each goes its own way */
  ANIM_HANDLES_ALIGNED,   /* moving one turns the other */
  ANIM_HANDLES_AUTOMATIC, /* smooth through the neighbours, and never past their values */
  ANIM_HANDLES_SPLINE, /* as Catmull and Rom's, whatever the spacing. A neighbour across a hold does not count
                        */
  ANIM_HANDLES_CLOSED_SPLINE, /* the same, but the first key and the last are taken for one */
} AnimHandleMode;

/* As stored in files. Indexed by AnimHandleMode, and ending in NULL. */
extern const char *const anim_handle_mode_names[];

typedef struct
{
  AnimKeyHead head;
  AnimValue value;
  AnimHandleMode handles;
  AnimHandle in[ANIM_MAX_COMPONENTS], out[ANIM_MAX_COMPONENTS];
} AnimCurveKey;

typedef const struct AnimCurveData
{
  int n_components;
  double time_tolerance; /* seconds by which a Bezier's solution may miss; 0 is exact */
  gboolean is_rotation;  /* a quaternion: it goes the short way round, and stays of unit length */
  int n_keys;            /* at least one */
  AnimCurveKey keys[];   /* in order of time, no two at the same */
} AnimCurve;

/* keys may come in any order; of two at one time the later counts. Returns NULL when there are none. */
AnimCurve *anim_curve_new (int n_components, double time_tolerance, const AnimCurveKey *keys, int n_keys);
AnimCurve *anim_curve_new_rotation (const AnimCurveKey *keys, int n_keys);
AnimCurve *anim_curve_ref (AnimCurve *curve);
void anim_curve_unref (AnimCurve *curve);

/* Whether they have the same keys, apart from their labels. Either may be NULL. */
gboolean anim_curve_equal (AnimCurve *a, AnimCurve *b);

/* Whether one of its components is the same at all times. */
gboolean anim_curve_is_still (AnimCurve *curve, int component);

/* Between two quaternions, at an even speed and the short way round. */
AnimValue anim_value_slerp (AnimValue from, AnimValue to, double part);

/* Of unit length. One of no length becomes no rotation. */
AnimValue anim_value_normalise (AnimValue quaternion);

/* curve may be NULL. */
static inline AnimKeys
anim_curve_get_keys (AnimCurve *curve)
{
  return (AnimKeys){ curve ? curve->keys : NULL, sizeof (AnimCurveKey), curve ? curve->n_keys : 0 };
}

/* The first and last values hold beyond the ends. The run of a cycle includes the way to the key that cycles.
 */
AnimValue anim_curve_evaluate (AnimCurve *curve, AnimTime time);

/* The same for a curve of colours, as anim_colour_mix_oklab mixes them. usual is the way of keys that have
 * none. */
AnimValue anim_curve_evaluate_colour (AnimCurve *curve, AnimTime time, const AnimWay *usual);

/* The value some seconds after the key at index, on its way to the next. */
AnimValue anim_curve_evaluate_segment (AnimCurve *curve, int index, double elapsed);

/* The handle as it counts in a segment of span seconds, where time must not run backwards: one that points the
 * wrong way is dropped, and one that reaches past the other key is shortened. direction is 1 for a handle that
 * leaves a key, -1 for one that arrives. */
AnimHandle anim_handle_fit (AnimHandle handle, double direction, double span);

/* Seconds from a key to the one after it in its array. */
static inline double
anim_curve_key_get_span (const AnimCurveKey *key)
{
  return anim_time_to_seconds (key[1].head.time) - anim_time_to_seconds (key[0].head.time);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimCurve, anim_curve_unref)
