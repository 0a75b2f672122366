/* Changes to the shape of any curve, made on an array of AnimCurveKey that starts as a copy of its keys. */
#pragma once

#include "curve/curve.h"

typedef enum
{
  ANIM_HANDLE_IN,
  ANIM_HANDLE_OUT
} AnimHandleSide;

/* Inserts a key with the curve's value at time, where it has none, and gives its index. A Bezier keeps its
 * shape, unless its handles are automatic or reach past each other in time. */
guint anim_curve_insert_key (AnimCurve *curve, GArray *keys, AnimTime time);

/* Sets how the value leaves a key. A Bezier's ends get automatic handles if they have none yet. */
void anim_curve_set_way (GArray *keys, guint index, const AnimWay *way);

/* Automatic handles become aligned ones, and the opposite of an aligned handle turns with it. */
void anim_curve_key_move_handle (AnimCurveKey *key, int component, AnimHandleSide side, AnimHandle handle);
void anim_curve_key_set_handle_mode (AnimCurveKey *key, AnimHandleMode mode);

/* Turns the keys from first to last round in time, about half of sum. */
void anim_curve_reverse (GArray *keys, guint first, guint last, AnimTime sum);

/* Drops as many of the chosen keys as it can while every component stays within tolerance of the curve. */
void anim_curve_simplify (AnimCurve *curve, GArray *keys, double tolerance);
