#include "curve/curve.h"

#include <math.h>

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const AnimCurveKey *) a)->time, ((const AnimCurveKey *) b)->time);
}

AnimCurve *
anim_curve_new (int n_components, double time_tolerance, const AnimCurveKey *keys, int n_keys)
{
  g_return_val_if_fail (n_components >= 1 && n_components <= ANIM_MAX_COMPONENTS, NULL);
  if (n_keys == 0)
    return NULL;

  g_autoptr (GArray) sorted = g_array_new (FALSE, FALSE, sizeof *keys);
  struct AnimCurveData *curve = g_atomic_rc_box_alloc0 (sizeof *curve + (gsize) n_keys * sizeof *keys);

  g_array_append_vals (sorted, keys, (guint) n_keys);
  g_array_sort (sorted, compare_keys); /* stable */
  curve->n_components = n_components;
  curve->time_tolerance = time_tolerance;
  for (int i = 0; i < n_keys; i++)
    {
      const AnimCurveKey *key = &g_array_index (sorted, AnimCurveKey, i);

      if (i + 1 == n_keys || compare_keys (key, key + 1) != 0)
        curve->keys[curve->n_keys++] = *key;
    }
  return curve;
}

AnimCurve *
anim_curve_ref (AnimCurve *curve)
{
  return g_atomic_rc_box_acquire ((gpointer) curve);
}

void
anim_curve_unref (AnimCurve *curve)
{
  g_atomic_rc_box_release ((gpointer) curve);
}

int
anim_curve_find_key (AnimCurve *curve, AnimTime time)
{
  int low = 0;

  for (int high = curve->n_keys; low < high;)
    {
      int middle = (low + high) / 2;

      if (anim_time_compare (curve->keys[middle].time, time) <= 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low - 1;
}

static double
cubic (double p0, double p1, double p2, double p3, double t)
{
  double u = 1 - t;

  return u * u * (u * p0 + 3 * t * p1) + t * t * (3 * u * p2 + t * p3);
}

/* Time must not run backwards within a segment: a handle that points the wrong way is dropped, and one that
 * reaches past the other key is shortened. direction is 1 for a handle that leaves a key, -1 for one that
 * arrives. */
static AnimHandle
fit_handle (AnimHandle handle, double direction, double span)
{
  double reach = handle.seconds * direction;

  if (reach < 0)
    return (AnimHandle){ 0, 0 };
  if (reach > span)
    return (AnimHandle){ span * direction, handle.value * span / reach };
  return handle;
}

static double
evaluate_bezier (AnimCurve *curve, const AnimCurveKey *key, int component, double elapsed, double span)
{
  AnimHandle out = fit_handle (key[0].out[component], 1, span);
  AnimHandle in = fit_handle (key[1].in[component], -1, span);
  double from = key[0].value.v[component];
  double to = key[1].value.v[component];
  double t = 0.5;

  /* Bisection: each step halves the distance to move, and 52 of them exhaust a double. */
  for (int step = 2; step < 54; step++)
    {
      double miss = cubic (0, out.seconds, span + in.seconds, span, t) - elapsed;

      if (fabs (miss) <= curve->time_tolerance)
        break;
      t -= copysign (ldexp (1, -step), miss);
    }
  return cubic (from, from + out.value, to + in.value, to, t);
}

AnimValue
anim_curve_evaluate (AnimCurve *curve, AnimTime time)
{
  int index = anim_curve_find_key (curve, time);
  const AnimCurveKey *key = &curve->keys[MAX (index, 0)];
  AnimValue value = key->value;

  if (index < 0 || index == curve->n_keys - 1 || key->segment == ANIM_SEGMENT_HOLD)
    return value;

  double elapsed = anim_time_to_seconds (time) - anim_time_to_seconds (key[0].time);
  double span = anim_time_to_seconds (key[1].time) - anim_time_to_seconds (key[0].time);

  if (elapsed <= 0 || span <= 0)
    return value;

  double part = elapsed / span;

  if (key->segment == ANIM_SEGMENT_EASING)
    part = key->easing->ease (part, key->easing_argument);
  for (int c = 0; c < curve->n_components; c++)
    if (key->segment == ANIM_SEGMENT_BEZIER)
      value.v[c] = evaluate_bezier (curve, key, c, elapsed, span);
    else
      value.v[c] += (key[1].value.v[c] - value.v[c]) * part;
  return value;
}
