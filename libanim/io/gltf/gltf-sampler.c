/* From curves to a sampler, which has one list of times and one interpolation for all its components. */
#include "io/gltf/gltf-private.h"

#include <glib/gi18n-lib.h>

/* Frames between the end of a hold and the next key. They are read back as being on one frame. */
#define JUMP_GAP (ANIM_GLTF_SNAP / 2)

typedef enum
{
  ARRIVING,
  LEAVING
} Side;

static gboolean
is_hold (const AnimCurveKey *key, gconstpointer curve)
{
  return anim_way_holds (&key->head.way);
}

static gboolean
is_unit (AnimValue quaternion)
{
  AnimValue tidy = anim_gltf_tidy_rotation (quaternion);

  return tidy.v[0] == quaternion.v[0] && tidy.v[1] == quaternion.v[1] && tidy.v[2] == quaternion.v[2]
         && tidy.v[3] == quaternion.v[3];
}

/* A Bezier is a cubic in time only if its handles reach a third of the way. */
static gboolean
is_hold_or_cubic (const AnimCurveKey *key, gconstpointer data)
{
  AnimCurve *curve = data;
  double third = anim_curve_key_get_span (key) / 3;
  gboolean is_cubic = key->head.way.segment == ANIM_SEGMENT_BEZIER
                      && (!curve->is_rotation || (is_unit (key[0].value) && is_unit (key[1].value)));

  for (int c = 0; is_cubic && c < curve->n_components; c++)
    is_cubic =
        fmax (fabs (key[0].out[c].seconds - third), fabs (key[1].in[c].seconds + third)) <= 1e-4 * third
        || (key[0].value.v[c] == key[1].value.v[c] && key[0].out[c].value == 0 && key[1].in[c].value == 0);
  return is_cubic || anim_way_holds (&key->head.way);
}

/* A straight line is a cubic too, but an even turn is not, so a rotation cannot mix the two. */
static AnimCurve *
fit (AnimClipWriter *writer, AnimCurve *curve, const AnimGltfPlace *place)
{
  AnimFitting fitting = { is_hold_or_cubic, curve, place->rate, FALSE, place->until };

  for (int i = 0; curve->is_rotation && i < curve->n_keys; i++)
    if (curve->keys[i].head.run_length > 0
        || (i + 1 < curve->n_keys && !is_hold_or_cubic (&curve->keys[i], curve)))
      fitting.can_say = is_hold;
  return anim_clip_writer_fit (writer, curve, &fitting, place->what);
}

static AnimGltfMode
choose_mode (GPtrArray *curves)
{
  AnimGltfMode mode = ANIM_GLTF_STEP;

  for (guint c = 0; c < curves->len; c++)
    {
      AnimCurve *curve = curves->pdata[c];

      for (int i = 0; i < MAX (curve->n_keys - 1, 1); i++)
        if (curve->keys[i].head.way.segment == ANIM_SEGMENT_BEZIER && curve->n_keys > 1)
          return ANIM_GLTF_CUBIC;
        else if (!anim_way_holds (&curve->keys[i].head.way))
          mode = ANIM_GLTF_LINEAR;
    }
  return mode;
}

/* Each AnimKeyHead at which any of them has a key. */
static GArray *
list_times (GPtrArray *curves, const AnimGltfPlace *place)
{
  GArray *heads = g_array_new (FALSE, FALSE, sizeof (AnimKeyHead));

  for (guint c = 0; c < curves->len; c++)
    for (int i = 0; i < ((AnimCurve *) curves->pdata[c])->n_keys; i++)
      {
        AnimTime time = ((AnimCurve *) curves->pdata[c])->keys[i].head.time;

        g_array_append_vals (
            heads, &(AnimKeyHead){ anim_time_compare (time, place->zero) < 0 ? place->zero : time }, 1);
      }
  if (place->fills)
    g_array_append_vals (heads, &(AnimKeyHead){ place->until }, 1);
  anim_keys_settle (heads);
  return heads;
}

/* The key whose segment lies on that side of time, or NULL beyond the ends. */
static const AnimCurveKey *
find_segment (AnimCurve *curve, AnimTime time, Side side)
{
  int index = anim_keys_find (anim_curve_get_keys (curve), time);

  if (side == ARRIVING && index >= 0 && anim_time_compare (curve->keys[index].head.time, time) == 0)
    index--;
  return index >= 0 && index + 1 < curve->n_keys ? &curve->keys[index] : NULL;
}

static AnimValue
find_value (AnimCurve *curve, AnimTime time, Side side)
{
  const AnimCurveKey *key = find_segment (curve, time, side);
  AnimValue value = key && anim_way_holds (&key->head.way) ? key->value : anim_curve_evaluate (curve, time);

  return curve->is_rotation ? anim_gltf_tidy_rotation (value) : value;
}

/* For a second. */
static AnimValue
find_slope (AnimCurve *curve, AnimTime time, Side side)
{
  const AnimCurveKey *key = find_segment (curve, time, side);
  AnimValue slope = { 0 };

  for (int c = 0; key && !anim_way_holds (&key->head.way) && c < curve->n_components; c++)
    {
      double span = anim_curve_key_get_span (key);
      double u = anim_time_to_seconds (anim_time_subtract (time, key->head.time)) / span;
      double rise = key[1].value.v[c] - key[0].value.v[c];
      double out = key[0].out[c].value;
      double in = key[1].in[c].value;

      if (key->head.way.segment == ANIM_SEGMENT_BEZIER)
        rise = 3 * ((1 - u) * (1 - u) * out + 2 * u * (1 - u) * (rise + in - out) - u * u * in);
      slope.v[c] = rise / span;
    }
  return slope;
}

static void
append_element (GArray *floats, GPtrArray *curves, AnimValue (*find) (AnimCurve *, AnimTime, Side),
                AnimTime time, Side side)
{
  for (guint i = 0; i < curves->len; i++)
    {
      AnimCurve *curve = curves->pdata[i];
      AnimValue value = find (curve, time, side);

      for (int c = 0; c < curve->n_components; c++)
        g_array_append_vals (floats, &(float){ (float) CLAMP (value.v[c], -FLT_MAX, FLT_MAX) }, 1);
    }
}

/* With the value on one side of time. */
static void
append_key (AnimGltfSampler *sampler, GPtrArray *curves, AnimTime time, Side side, double seconds)
{
  g_array_append_vals (sampler->times, &(float){ (float) seconds }, 1);
  if (sampler->mode == ANIM_GLTF_CUBIC)
    append_element (sampler->values, curves, find_slope, time, ARRIVING);
  append_element (sampler->values, curves, find_value, time, side);
  if (sampler->mode == ANIM_GLTF_CUBIC)
    append_element (sampler->values, curves, find_slope, time, side);
}

static gboolean
jumps (GPtrArray *curves, AnimTime time)
{
  for (guint i = 0; i < curves->len; i++)
    {
      AnimValue arriving = find_value (curves->pdata[i], time, ARRIVING);
      AnimValue leaving = find_value (curves->pdata[i], time, LEAVING);

      for (int c = 0; c < ((AnimCurve *) curves->pdata[i])->n_components; c++)
        if (arriving.v[c] != leaving.v[c])
          return TRUE;
    }
  return FALSE;
}

/* Times that differ can be one float. The later key keeps its place. */
static void
part_times (GArray *floats)
{
  float *times = (float *) floats->data;

  for (guint i = floats->len - 1; i > 0; i--)
    times[i - 1] = fmaxf (fminf (times[i - 1], nextafterf (times[i], 0)), 0);
  for (guint i = 1; i < floats->len; i++)
    times[i] = fmaxf (times[i], nextafterf (times[i - 1], INFINITY));
}

static void
append_keys (AnimGltfSampler *sampler, AnimClipWriter *writer, GPtrArray *curves, const AnimGltfPlace *place)
{
  g_autoptr (GArray) heads = list_times (curves, place);
  double gap = JUMP_GAP * place->rate.den / place->rate.num;
  double before = INFINITY;

  for (guint i = 0; i < heads->len; i++)
    {
      AnimTime time = anim_key_array_get (heads, i)->time;
      double seconds = anim_time_to_seconds (anim_time_subtract (time, place->zero));

      if (sampler->mode != ANIM_GLTF_STEP && seconds - before > 2 * gap && jumps (curves, time))
        {
          append_key (sampler, curves, time, ARRIVING, seconds - gap);
          anim_clip_writer_note (
              writer, _ ("%s mixes holds with movement, so each hold gets a second key just before it ends"),
              place->what);
        }
      append_key (sampler, curves, time, LEAVING, seconds);
      before = seconds;
    }
  part_times (sampler->times);
}

AnimGltfSampler *
anim_gltf_sampler_new (AnimClipWriter *writer, GPtrArray *curves, const AnimGltfPlace *place)
{
  g_autoptr (GPtrArray) fitted = g_ptr_array_new_with_free_func ((GDestroyNotify) anim_curve_unref);
  AnimGltfSampler *sampler = g_new (AnimGltfSampler, 1);

  for (guint i = 0; i < curves->len; i++)
    {
      AnimCurve *curve = fit (writer, curves->pdata[i], place);

      g_ptr_array_add (fitted, (gpointer) curve);
      if (anim_time_compare (curve->keys[0].head.time, place->zero) < 0)
        anim_clip_writer_note (writer, _ ("%s has keys before frame 0, which are left out"), place->what);
    }
  *sampler = (AnimGltfSampler){ choose_mode (fitted), g_array_new (FALSE, FALSE, sizeof (float)),
                                g_array_new (FALSE, FALSE, sizeof (float)) };
  append_keys (sampler, writer, fitted, place);
  if (curves->len > 1)
    anim_clip_writer_note (writer, _ ("%s shares its times with the other morph targets, so each has %u keys"),
                           place->what, sampler->times->len);
  return sampler;
}

void
anim_gltf_sampler_free (AnimGltfSampler *sampler)
{
  g_array_unref (sampler->times);
  g_array_unref (sampler->values);
  g_free (sampler);
}
