#include "curve/curve.h"

#include "curve/bezier.h"
#include "pixel/oklab.h"

const char *const anim_handle_mode_names[] = {
  "broken", "aligned", "automatic", "spline", "closed-spline", NULL
};

/* The slope between the neighbours, held to three times that towards either, which keeps each segment monotonic
 * (Fritsch and Carlson, 1980). It is flat at the ends and wherever the curve turns. */
static void
place_handles (AnimCurveKey *key, int n_components, double before, double after)
{
  for (int c = 0; c < n_components; c++)
    {
      double rise = before > 0 ? key->value.v[c] - key[-1].value.v[c] : 0;
      double next_rise = after > 0 ? key[1].value.v[c] - key->value.v[c] : 0;
      double slope = 0;

      if (rise * next_rise > 0)
        slope = copysign (fmin (fabs (rise + next_rise) / (before + after),
                                3 * fmin (fabs (rise) / before, fabs (next_rise) / after)),
                          rise);
      key->in[c] = (AnimHandle){ 0 - before / 3, 0 - slope * before / 3 };
      key->out[c] = (AnimHandle){ after / 3, slope * after / 3 };
    }
}

static void
place_spline_handles (struct AnimCurveData *curve, int index)
{
  AnimCurveKey *key = &curve->keys[index];
  int last = curve->n_keys - 1;
  gboolean closed = key->handles == ANIM_HANDLES_CLOSED_SPLINE && last >= 2;
  const AnimCurveKey *before = index > 0 && !anim_way_holds (&key[-1].head.way) ? key - 1 : key;
  const AnimCurveKey *after = index < last && !anim_way_holds (&key->head.way) ? key + 1 : key;

  if (closed && index == 0)
    before = &curve->keys[last - 1];
  if (closed && index == last)
    after = &curve->keys[1];
  for (int c = 0; c < curve->n_components; c++)
    {
      double rise = (after->value.v[c] - before->value.v[c]) / 6;

      key->in[c] = (AnimHandle){ index > 0 ? anim_curve_key_get_span (key - 1) / -3 : 0, 0 - rise };
      key->out[c] = (AnimHandle){ index < last ? anim_curve_key_get_span (key) / 3 : 0, rise };
    }
}

AnimCurve *
anim_curve_new (int n_components, double time_tolerance, const AnimCurveKey *keys, int n_keys)
{
  g_return_val_if_fail (n_components >= 1 && n_components <= ANIM_MAX_COMPONENTS, NULL);
  if (n_keys == 0)
    return NULL;

  g_autoptr (GArray) settled =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *keys), keys, (guint) n_keys);

  anim_keys_settle (settled);

  struct AnimCurveData *curve = g_atomic_rc_box_alloc (sizeof *curve + settled->len * sizeof *keys);

  curve->n_components = n_components;
  curve->time_tolerance = time_tolerance;
  curve->is_rotation = FALSE;
  curve->n_keys = (int) settled->len;
  memcpy (curve->keys, settled->data, settled->len * sizeof *keys);
  for (int i = 0; i < curve->n_keys; i++)
    if (curve->keys[i].handles == ANIM_HANDLES_AUTOMATIC)
      place_handles (&curve->keys[i], n_components, i > 0 ? anim_curve_key_get_span (&curve->keys[i - 1]) : 0,
                     i + 1 < curve->n_keys ? anim_curve_key_get_span (&curve->keys[i]) : 0);
    else if (curve->keys[i].handles >= ANIM_HANDLES_SPLINE)
      place_spline_handles (curve, i);
  return curve;
}

AnimCurve *
anim_curve_new_rotation (const AnimCurveKey *keys, int n_keys)
{
  struct AnimCurveData *curve = (struct AnimCurveData *) anim_curve_new (4, 0, keys, n_keys);

  if (curve)
    curve->is_rotation = TRUE;
  return curve;
}

static gboolean
handles_equal (AnimHandle a, AnimHandle b)
{
  return a.seconds == b.seconds && a.value == b.value;
}

static gboolean
keys_equal (const AnimCurveKey *a, const AnimCurveKey *b, int n_components)
{
  gboolean equal = anim_time_compare (a->head.time, b->head.time) == 0 && a->handles == b->handles
                   && a->head.cycle == b->head.cycle && a->head.starts_run == b->head.starts_run
                   && anim_ways_equal (&a->head.way, &b->head.way);

  for (int c = 0; equal && c < n_components; c++)
    equal = a->value.v[c] == b->value.v[c] && handles_equal (a->in[c], b->in[c])
            && handles_equal (a->out[c], b->out[c]);
  return equal;
}

gboolean
anim_curve_equal (AnimCurve *a, AnimCurve *b)
{
  if (!a || !b || a == b)
    return a == b;

  gboolean equal = a->n_keys == b->n_keys && a->n_components == b->n_components;

  for (int i = 0; equal && i < a->n_keys; i++)
    equal = keys_equal (&a->keys[i], &b->keys[i], a->n_components);
  return equal;
}

gboolean
anim_curve_is_still (AnimCurve *curve, int component)
{
  for (const AnimCurveKey *key = curve->keys; key + 1 < curve->keys + curve->n_keys; key++)
    if (key[0].value.v[component] != key[1].value.v[component]
        || (key->head.way.segment == ANIM_SEGMENT_BEZIER
            && (key[0].out[component].value != 0 || key[1].in[component].value != 0)))
      return FALSE;
  return TRUE;
}

static double
dot (AnimValue a, AnimValue b)
{
  return a.v[0] * b.v[0] + a.v[1] * b.v[1] + a.v[2] * b.v[2] + a.v[3] * b.v[3];
}

AnimValue
anim_value_normalise (AnimValue quaternion)
{
  double length = sqrt (dot (quaternion, quaternion));

  if (!(length > 0) || !isfinite (length))
    return (AnimValue){ { 0, 0, 0, 1 } };
  for (int c = 0; c < 4; c++)
    quaternion.v[c] /= length;
  return quaternion;
}

AnimValue
anim_value_slerp (AnimValue from, AnimValue to, double part)
{
  from = anim_value_normalise (from);
  to = anim_value_normalise (to);

  double cosine = dot (from, to);
  double angle = acos (fmin (fabs (cosine), 1));
  double own = angle < 1e-6 ? 1 - part : sin ((1 - part) * angle) / sin (angle);
  double other = angle < 1e-6 ? part : sin (part * angle) / sin (angle);

  for (int c = 0; c < 4; c++)
    from.v[c] = own * from.v[c] + (cosine < 0 ? -other : other) * to.v[c];
  return anim_value_normalise (from);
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

AnimHandle
anim_handle_fit (AnimHandle handle, double direction, double span)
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
  AnimHandle out = anim_handle_fit (key[0].out[component], 1, span);
  AnimHandle in = anim_handle_fit (key[1].in[component], -1, span);
  double from = key[0].value.v[component];
  double to = key[1].value.v[component];

  return anim_bezier_at (
      from, from + out.value, to + in.value, to,
      anim_bezier_solve (out.seconds, span + in.seconds, span, elapsed, curve->time_tolerance));
}

AnimValue
anim_curve_evaluate_segment (AnimCurve *curve, int index, double elapsed)
{
  const AnimCurveKey *key = &curve->keys[index];
  double span = index + 1 < curve->n_keys ? anim_curve_key_get_span (key) : 0;
  AnimValue value = key->value;

  if (elapsed <= 0 || span <= 0 || anim_way_holds (&key->head.way))
    return value;

  double part = anim_way_cover (&key->head.way, elapsed / span);

  if (curve->is_rotation && key->head.way.segment != ANIM_SEGMENT_BEZIER)
    return anim_value_slerp (value, key[1].value, part);
  for (int c = 0; c < curve->n_components; c++)
    if (key->head.way.segment == ANIM_SEGMENT_BEZIER)
      value.v[c] = evaluate_bezier (curve, key, c, elapsed, span);
    else
      value.v[c] += (key[1].value.v[c] - value.v[c]) * part;
  return curve->is_rotation ? anim_value_normalise (value) : value;
}

/* The time within its run that a cycle shows. A loop that moves into its last key reaches it on every lap. */
static AnimTime
time_in_run (const AnimCurveKey *cycle, AnimTime time)
{
  AnimTime start = cycle[-cycle->head.run_length].head.time;
  AnimTime length = anim_time_subtract (cycle->head.time, start);
  AnimTime gone = anim_time_subtract (time, cycle->head.time);

  if (cycle->head.cycle == ANIM_CYCLE_LOOP)
    {
      gone = anim_time_modulo (gone, length);
      return gone.num == 0 && !anim_way_holds (&cycle[-1].head.way) ? cycle->head.time
                                                                    : anim_time_add (start, gone);
    }
  gone = anim_time_modulo (gone, anim_time_add (length, length));
  if (anim_time_compare (gone, length) < 0)
    return anim_time_subtract (cycle->head.time, gone);
  return anim_time_add (start, anim_time_subtract (gone, length));
}

/* The index of the key that the curve is on its way from, and the seconds since that. */
static int
find_segment (AnimCurve *curve, AnimTime time, double *out_elapsed)
{
  int index = anim_keys_find (anim_curve_get_keys (curve), time);

  if (index >= 0 && curve->keys[index].head.run_length > 0)
    {
      time = time_in_run (&curve->keys[index], time);
      index = anim_keys_find (anim_curve_get_keys (curve), time);
    }
  *out_elapsed =
      index < 0 ? 0 : anim_time_to_seconds (time) - anim_time_to_seconds (curve->keys[index].head.time);
  return MAX (index, 0);
}

AnimValue
anim_curve_evaluate (AnimCurve *curve, AnimTime time)
{
  double elapsed = 0;
  int index = find_segment (curve, time, &elapsed);

  return anim_curve_evaluate_segment (curve, index, elapsed);
}

AnimValue
anim_curve_evaluate_colour (AnimCurve *curve, AnimTime time, const AnimWay *usual)
{
  double elapsed = 0;
  const AnimCurveKey *key = &curve->keys[find_segment (curve, time, &elapsed)];

  if (elapsed <= 0 || key + 1 == curve->keys + curve->n_keys)
    return key->value;
  return anim_value_from_colour (anim_colour_mix_oklab (
      anim_value_to_colour (key[0].value), anim_value_to_colour (key[1].value),
      anim_way_cover (anim_way_or (&key->head.way, usual), elapsed / anim_curve_key_get_span (key))));
}
