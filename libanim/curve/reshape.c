#include "curve/reshape.h"

#include "curve/bezier.h"

static AnimCurveKey *
key_at (GArray *keys, guint index)
{
  return &g_array_index (keys, AnimCurveKey, index);
}

static AnimHandle
scale_handle (AnimHandle handle, double by)
{
  return (AnimHandle){ handle.seconds * by, handle.value * by };
}

/* De Casteljau's construction, for one coordinate of a cubic from 0 to end: the offsets of the two control
 * points beside the cut. */
static void
cut_cubic (double out, double in, double end, double t, double *out_before, double *out_after)
{
  double middle = out + (end + in - out) * t;
  double left = out * t + (middle - out * t) * t;
  double right = middle + (end + in * (1 - t) - middle) * t;

  *out_before = (left - right) * t;
  *out_after = (right - left) * (1 - t);
}

static void
cut_bezier (AnimCurveKey *before, AnimCurveKey *key, int n_components)
{
  AnimCurveKey *after = before + 1;
  double span = anim_curve_key_get_span (before);
  double elapsed = anim_time_to_seconds (key->head.time) - anim_time_to_seconds (before->head.time);

  key->handles = ANIM_HANDLES_ALIGNED;
  for (int c = 0; c < n_components; c++)
    {
      AnimHandle out = anim_handle_fit (before->out[c], 1, span);
      AnimHandle in = anim_handle_fit (after->in[c], -1, span);
      double t = anim_bezier_solve (out.seconds, span + in.seconds, span, elapsed, 0);

      cut_cubic (out.seconds, in.seconds, span, t, &key->in[c].seconds, &key->out[c].seconds);
      cut_cubic (out.value, in.value, after->value.v[c] - before->value.v[c], t, &key->in[c].value,
                 &key->out[c].value);
      before->out[c] = scale_handle (out, t);
      after->in[c] = scale_handle (in, 1 - t);
    }
}

guint
anim_curve_insert_key (AnimCurve *curve, GArray *keys, AnimTime time)
{
  int index = anim_keys_find (anim_curve_get_keys (curve), time);
  AnimCurveKey *neighbour = key_at (keys, (guint) MAX (index, 0));
  AnimCurveKey key = { { time, neighbour->head.way }, anim_curve_evaluate (curve, time) };

  if (neighbour->handles >= ANIM_HANDLES_SPLINE)
    key.handles = neighbour->handles; /* a file can say a spline, but not one that has been cut */
  else if (key.head.way.segment == ANIM_SEGMENT_BEZIER)
    {
      key.handles = ANIM_HANDLES_AUTOMATIC;
      if (index >= 0 && index + 1 < curve->n_keys && !neighbour->head.cycle
          && (neighbour[0].handles != ANIM_HANDLES_AUTOMATIC || neighbour[1].handles != ANIM_HANDLES_AUTOMATIC))
        {
          cut_bezier (neighbour, &key, curve->n_components);
          for (int i = 0; i < 2; i++)
            neighbour[i].handles = MIN (neighbour[i].handles, ANIM_HANDLES_ALIGNED);
        }
    }
  g_array_insert_val (keys, (guint) (index + 1), key);
  return (guint) (index + 1);
}

static gboolean
are_unset (const AnimHandle *handles)
{
  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    if (handles[c].seconds != 0 || handles[c].value != 0)
      return FALSE;
  return TRUE;
}

/* Gives a key the handle that a new Bezier beside it needs, of span seconds; negative for one before it. */
static void
provide_handle (AnimCurveKey *key, double span)
{
  AnimHandle *own = span > 0 ? key->out : key->in;

  if (are_unset (key->in) && are_unset (key->out))
    key->handles = ANIM_HANDLES_AUTOMATIC;
  else if (are_unset (own))
    {
      const AnimHandle *other = span > 0 ? key->in : key->out;

      for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
        if (other[c].seconds != 0)
          own[c] = scale_handle (other[c], span / 3 / other[c].seconds);
    }
}

void
anim_curve_set_way (GArray *keys, guint index, const AnimWay *way)
{
  AnimCurveKey *key = key_at (keys, index);

  key->head.way = *way;
  if (way->segment == ANIM_SEGMENT_BEZIER && index + 1 < keys->len)
    {
      provide_handle (key, anim_curve_key_get_span (key));
      provide_handle (key + 1, -anim_curve_key_get_span (key));
    }
}

void
anim_curve_key_move_handle (AnimCurveKey *key, int component, AnimHandleSide side, AnimHandle handle)
{
  AnimHandle *own = side == ANIM_HANDLE_IN ? &key->in[component] : &key->out[component];
  AnimHandle *other = side == ANIM_HANDLE_IN ? &key->out[component] : &key->in[component];

  *own =
      (AnimHandle){ side == ANIM_HANDLE_IN ? MIN (handle.seconds, 0) : MAX (handle.seconds, 0), handle.value };
  key->handles = MIN (key->handles, ANIM_HANDLES_ALIGNED);
  /* Time and value have no common length, so the other keeps its reach in time. */
  if (key->handles == ANIM_HANDLES_ALIGNED && own->seconds != 0)
    other->value = own->value * other->seconds / own->seconds;
}

void
anim_curve_key_set_handle_mode (AnimCurveKey *key, AnimHandleMode mode)
{
  key->handles = mode;
  for (int c = 0; mode == ANIM_HANDLES_ALIGNED && c < ANIM_MAX_COMPONENTS; c++)
    {
      double reach = key->out[c].seconds - key->in[c].seconds;
      double slope = reach > 0 ? (key->out[c].value - key->in[c].value) / reach : 0;

      key->in[c].value = slope * key->in[c].seconds;
      key->out[c].value = slope * key->out[c].seconds;
    }
}

/* The way out of the last key, and the marks of a cycle, stay where they are. */
void
anim_curve_reverse (GArray *keys, guint first, guint last, AnimTime sum)
{
  g_autofree AnimCurveKey *old = g_memdup2 (key_at (keys, first), (last - first + 1) * sizeof *old);

  for (guint i = 0; i <= last - first; i++)
    {
      const AnimCurveKey *from = &old[last - first - i];
      AnimCurveKey *key = key_at (keys, first + i);

      *key = *from;
      key->head.time = anim_time_subtract (sum, from->head.time);
      key->head.cycle = old[i].head.cycle;
      key->head.starts_run = old[i].head.starts_run;
      key->head.way = from > old ? from[-1].head.way : old[i].head.way;
      if (from > old && key->head.way.segment == ANIM_SEGMENT_EASING)
        key->head.way.easing = anim_easing_reverse (key->head.way.easing, key->head.way.arguments);
      for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
        {
          key->in[c] = (AnimHandle){ 0 - from->out[c].seconds, from->out[c].value };
          key->out[c] = (AnimHandle){ 0 - from->in[c].seconds, from->in[c].value };
        }
    }
}
