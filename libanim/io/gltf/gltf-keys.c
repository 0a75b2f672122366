/* From a sampler's numbers to the keys of a curve. */
#include "io/gltf/gltf-private.h"

#define PLAIN_PARTS 2000 /* of a frame */

const char *const anim_gltf_mode_names[] = { "LINEAR", "STEP", "CUBICSPLINE", NULL };

enum
{
  TANGENT_IN = -1,
  VALUE,
  TANGENT_OUT
};

static double
length_of (const double *quaternion)
{
  return hypot (hypot (quaternion[0], quaternion[1]), hypot (quaternion[2], quaternion[3]));
}

AnimValue
anim_gltf_tidy_rotation (AnimValue quaternion)
{
  return fabs (length_of (quaternion.v) - 1) <= 1e-5 ? quaternion : anim_value_normalise (quaternion);
}

static gsize
count_numbers_a_key (const AnimGltfTrack *track)
{
  return (gsize) track->width * (track->mode == ANIM_GLTF_CUBIC ? 3 : 1);
}

static gsize
count_keys (const AnimGltfTrack *track)
{
  return MIN (track->times->count, track->n_values / count_numbers_a_key (track));
}

static const double *
get_element (const AnimGltfTrack *track, gsize key, int part)
{
  return track->values->values + key * count_numbers_a_key (track)
         + (track->mode == ANIM_GLTF_CUBIC ? (gsize) (part + 1) * (gsize) track->width : 0);
}

static gboolean
is_finite (const AnimGltfTrack *track, gsize key, int first, int count)
{
  gboolean finite = TRUE;

  for (int part = TANGENT_IN; part <= TANGENT_OUT; part++)
    for (int c = first; c < first + count; c++)
      finite = finite && isfinite (get_element (track, key, part)[c]);
  return finite;
}

gboolean
anim_gltf_track_has_fault (const AnimGltfTrack *track, AnimGltfFaultKind kind, double *out_seconds)
{
  const double *times = track->times->values;
  double tolerance = track->values->size == 1 ? 0.01 : 0.001;

  *out_seconds = 0;
  if (kind == ANIM_GLTF_BAD_COUNTS)
    return track->times->count == 0 || track->times->count * count_numbers_a_key (track) != track->n_values;
  for (gsize k = 0; k < count_keys (track); k++)
    {
      gboolean is_in_order = isfinite (times[k]) && times[k] >= 0 && (k == 0 || times[k] > times[k - 1]);

      *out_seconds = isfinite (times[k]) ? times[k] : *out_seconds;
      if ((kind == ANIM_GLTF_BAD_TIMES && !is_in_order)
          || (kind == ANIM_GLTF_BAD_VALUES && !is_finite (track, k, 0, track->width))
          || (kind == ANIM_GLTF_BAD_LENGTH && track->is_rotation
              && fabs (length_of (get_element (track, k, VALUE)) - 1) > tolerance))
        return TRUE;
    }
  return FALSE;
}

/* A float cannot hold frame 12.5 either, so the plainest time that is stored as the same float is taken. */
AnimTime
anim_gltf_read_time (double seconds, AnimRate rate)
{
  double plain = round (seconds * rate.num / rate.den * PLAIN_PARTS) / PLAIN_PARTS * rate.den / rate.num;

  return anim_time_from_seconds ((float) plain == (float) seconds ? plain : seconds, rate, ANIM_GLTF_SNAP);
}

/* For now its handles are a second long, so that their values are the file's tangents. */
static AnimCurveKey
read_key (const AnimGltfTrack *track, gsize index, int first, int count, AnimRate rate)
{
  static const AnimSegment segments[] = { ANIM_SEGMENT_LINEAR, ANIM_SEGMENT_HOLD, ANIM_SEGMENT_BEZIER };
  AnimCurveKey key = { { anim_gltf_read_time (track->times->values[index], rate), { segments[track->mode] } } };
  gboolean is_smooth = track->mode == ANIM_GLTF_CUBIC;

  for (int c = 0; c < count; c++)
    {
      key.value.v[c] = get_element (track, index, VALUE)[first + c];
      if (track->mode != ANIM_GLTF_CUBIC)
        continue;
      key.in[c] = (AnimHandle){ 1, get_element (track, index, TANGENT_IN)[first + c] };
      key.out[c] = (AnimHandle){ 1, get_element (track, index, TANGENT_OUT)[first + c] };
      is_smooth = is_smooth && key.in[c].value == key.out[c].value;
    }
  key.handles = is_smooth ? ANIM_HANDLES_ALIGNED : ANIM_HANDLES_BROKEN;
  if (track->is_rotation && track->mode != ANIM_GLTF_CUBIC)
    key.value = anim_gltf_tidy_rotation (key.value);
  return key;
}

static gboolean
stands_still (const AnimCurveKey *key)
{
  gboolean still = TRUE;

  for (int c = 0; c < ANIM_MAX_COMPONENTS; c++)
    still =
        still && key[0].value.v[c] == key[1].value.v[c] && key[0].out[c].value == 0 && key[1].in[c].value == 0;
  return still;
}

/* Two keys on one frame are a jump, which is how a hold is written among other ways. */
static void
make_room (GArray *keys, AnimRate rate)
{
  AnimCurveKey *last = &g_array_index (keys, AnimCurveKey, keys->len - 1);

  if (keys->len > 1 && stands_still (last - 1))
    {
      last[-1].head.way.segment = ANIM_SEGMENT_HOLD;
      g_array_set_size (keys, keys->len - 1);
    }
  else if (last->head.time.num == 0)
    g_array_set_size (keys, keys->len - 1);
  else
    last->head =
        (AnimKeyHead){ anim_time_subtract (last->head.time, anim_time_from_frames (ANIM_JUMP_FRAMES, rate)),
                       { ANIM_SEGMENT_HOLD } };
}

static AnimHandle
scale_handle (AnimHandle handle, double seconds)
{
  return (AnimHandle){ handle.seconds * seconds + 0.0, handle.value * seconds + 0.0 };
}

GArray *
anim_gltf_track_dup_keys (const AnimGltfTrack *track, int first, int count, AnimRate rate)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (gsize k = 0; k < count_keys (track); k++)
    {
      if (!isfinite (track->times->values[k]) || !is_finite (track, k, first, count))
        continue;

      AnimCurveKey key = read_key (track, k, first, count, rate);

      if (keys->len > 0
          && anim_time_compare (anim_key_array_get (keys, keys->len - 1)->time, key.head.time) == 0)
        make_room (keys, rate);
      g_array_append_val (keys, key);
    }
  anim_keys_settle (keys);
  for (guint k = 0; track->mode == ANIM_GLTF_CUBIC && k < keys->len; k++)
    for (int c = 0; c < count; c++)
      {
        AnimCurveKey *key = &g_array_index (keys, AnimCurveKey, k);

        key->in[c] = scale_handle (key->in[c], k > 0 ? anim_curve_key_get_span (key - 1) / -3 : 0);
        key->out[c] = scale_handle (key->out[c], k + 1 < keys->len ? anim_curve_key_get_span (key) / 3 : 0);
      }
  return keys;
}
