#include "curve/fit.h"

#include <math.h>

#define SAMPLES_A_FRAME 16
#define MOST_SAMPLES 65536 /* of one segment, unless it has more frames */

typedef struct
{
  AnimCurve *curve;
  const AnimFitting *fitting;
  double tolerance;
  GArray *keys;
} Fit;

typedef struct
{
  AnimTime time;
  AnimValue value;
} Sample;

static double
find_tolerance (AnimCurve *curve)
{
  double span = 0;

  for (int c = 0; c < curve->n_components; c++)
    {
      double lowest = INFINITY;
      double highest = -INFINITY;

      for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
        {
          lowest = fmin (lowest, key->value.v[c] + fmin (fmin (key->in[c].value, key->out[c].value), 0));
          highest = fmax (highest, key->value.v[c] + fmax (fmax (key->in[c].value, key->out[c].value), 0));
        }
      span = fmax (span, highest - lowest);
    }
  return fmax (span * ANIM_FIT_TOLERANCE, 1e-7);
}

static GArray *
take_samples (const Fit *fit, AnimTime start, AnimTime end)
{
  AnimRate grid = fit->fitting->rate;
  double frames = anim_time_to_frames (anim_time_subtract (end, start), grid);
  int parts =
      fit->fitting->whole_frames ? 1 : (int) CLAMP (MOST_SAMPLES / fmax (frames, 1), 1, SAMPLES_A_FRAME);
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (Sample));

  grid.num *= parts;
  g_array_append_vals (samples, &(Sample){ start, anim_curve_evaluate (fit->curve, start) }, 1);
  for (int step = anim_time_to_frame (start, grid); step < anim_time_to_frame (end, grid); step++)
    {
      AnimTime time = anim_time_from_frame (step, grid);

      if (anim_time_compare (time, start) > 0)
        g_array_append_vals (samples, &(Sample){ time, anim_curve_evaluate (fit->curve, time) }, 1);
    }
  return g_array_append_vals (samples, &(Sample){ end, anim_curve_evaluate (fit->curve, end) }, 1);
}

static double
measure_miss (const Fit *fit, const Sample *from, const Sample *to, const Sample *between, gboolean held)
{
  double start = anim_time_to_seconds (from->time);
  double part =
      held ? 0 : (anim_time_to_seconds (between->time) - start) / (anim_time_to_seconds (to->time) - start);
  AnimValue line = fit->curve->is_rotation ? anim_value_slerp (from->value, to->value, part) : from->value;
  double miss[2] = { 0 };

  for (int c = 0; c < fit->curve->n_components; c++)
    {
      if (!fit->curve->is_rotation)
        line.v[c] += (to->value.v[c] - line.v[c]) * part;
      miss[0] = fmax (miss[0], fabs (line.v[c] - between->value.v[c]));
      miss[1] = fmax (miss[1], fabs (line.v[c] + between->value.v[c]));
    }
  return fit->curve->is_rotation ? fmin (miss[0], miss[1]) : miss[0];
}

static gboolean
reaches (const Fit *fit, const Sample *from, const Sample *to, gboolean held)
{
  for (const Sample *between = from + 1; between < to; between++)
    if (measure_miss (fit, from, to, between, held) > (held ? 0 : fit->tolerance))
      return FALSE;
  return TRUE;
}

/* By doubling and then halving, so that a long straight stretch is not walked again for each of its samples. */
static const Sample *
find_farthest (const Fit *fit, const Sample *from, const Sample *last, gboolean held)
{
  const Sample *good = from + 1;
  gssize step = 1;

  for (; step <= last - good && reaches (fit, from, good + step, held); step *= 2)
    good += step;
  for (step /= 2; step > 0; step /= 2)
    if (step <= last - good && reaches (fit, from, good + step, held))
      good += step;
  return good;
}

/* Adds keys from key's time up to end, and without that. The first keeps the handle that arrives. */
static void
add_lines (Fit *fit, const AnimCurveKey *key, AnimTime end, gboolean held, gboolean closes)
{
  g_autoptr (GArray) samples = take_samples (fit, key->head.time, end);
  const Sample *first = (Sample *) samples->data;
  const Sample *last = first + samples->len - 1;
  AnimWay way = { held ? ANIM_SEGMENT_HOLD : ANIM_SEGMENT_LINEAR };

  for (const Sample *at = first; at < last; at = find_farthest (fit, at, last, held))
    {
      AnimCurveKey made = { { at->time, way }, at->value };

      if (at == first)
        memcpy (made.in, key->in, sizeof made.in);
      g_array_append_val (fit->keys, made);
    }
  if (closes)
    g_array_append_vals (fit->keys, &(AnimCurveKey){ { end, way }, last->value }, 1);
}

static gboolean
can_say (const Fit *fit, const AnimCurveKey *key)
{
  return key->head.way.segment == ANIM_SEGMENT_LINEAR
         || (fit->fitting->can_say && fit->fitting->can_say (key, fit->fitting->data));
}

static gboolean
repeats_holds (const Fit *fit, const AnimCurveKey *cycle)
{
  gboolean held = cycle->head.run_length > 0;

  for (const AnimCurveKey *key = cycle - cycle->head.run_length; key < cycle; key++)
    held = held && anim_way_holds (&key->head.way) && can_say (fit, key);
  return held;
}

AnimCurve *
anim_curve_fit (AnimCurve *curve, const AnimFitting *fitting)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  Fit fit = { curve, fitting, find_tolerance (curve), keys };
  gboolean changed = FALSE;

  for (int i = 0; i < curve->n_keys; i++)
    {
      AnimCurveKey key = curve->keys[i];
      gboolean is_last = i + 1 == curve->n_keys;
      AnimTime end = is_last ? fitting->until : curve->keys[i + 1].head.time;
      gboolean stays = key.head.run_length > 0 ? anim_time_compare (end, key.head.time) <= 0
                                               : is_last || can_say (&fit, &curve->keys[i]);

      changed |= !stays || key.head.cycle;
      key.head.cycle = key.head.starts_run = 0;
      key.handles = MIN (key.handles, ANIM_HANDLES_ALIGNED); /* or new neighbours would move them */
      if (stays)
        g_array_append_val (keys, key);
      else
        add_lines (&fit, &key, end, repeats_holds (&fit, &curve->keys[i]), is_last);
    }
  if (!changed)
    return anim_curve_ref (curve);
  if (curve->is_rotation)
    return anim_curve_new_rotation ((AnimCurveKey *) keys->data, (int) keys->len);
  return anim_curve_new (curve->n_components, curve->time_tolerance, (AnimCurveKey *) keys->data,
                         (int) keys->len);
}
