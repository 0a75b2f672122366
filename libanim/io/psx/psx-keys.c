/* Between the engine's keys and a curve's. The engine gives a segment the mode of the key that it arrives at,
 * and travels to a late first key from the target's initial value, which is taken to be 0. */
#include "io/psx/psx.h"

#include <glib/gi18n-lib.h>

#define NEAR_FRAMES 1e-4
#define PROBES 12

static AnimWay
way_of (int mode)
{
  switch (mode)
    {
    case PSX_STEP:
      return (AnimWay){ ANIM_SEGMENT_HOLD };
    case PSX_EASE_IN:
      return (AnimWay){ ANIM_SEGMENT_EASING, anim_easing_find ("in"), { 2 } };
    case PSX_EASE_OUT:
      return (AnimWay){ ANIM_SEGMENT_EASING, anim_easing_find ("out"), { 2 } };
    case PSX_EASE_IN_OUT:
      return (
          AnimWay){ ANIM_SEGMENT_EASING, anim_easing_find (ANIM_CUSTOM_EASING), { 1.0 / 3, 0, 2.0 / 3, 1 } };
    default:
      return (AnimWay){ ANIM_SEGMENT_LINEAR };
    }
}

static AnimValue
value_of (const PsxType *type, const PsxKey *key)
{
  AnimValue value = { 0 };

  for (int c = 0; c < type->width; c++)
    value.v[c] = psx_type_is_switch (type) ? (float) key->value[c] > 0.5 : key->value[c] + 0.0;
  return value;
}

static gboolean
is_same (AnimValue a, AnimValue b)
{
  return (float) a.v[0] == (float) b.v[0] && (float) a.v[1] == (float) b.v[1]
         && (float) a.v[2] == (float) b.v[2];
}

static void
add_curve_key (GArray *keys, const PsxType *type, double frame, AnimValue value, int arrival)
{
  AnimCurveKey key = { { anim_time_from_frames (frame, PSX_RATE),
                         way_of (psx_type_is_switch (type) ? PSX_STEP : PSX_LINEAR) },
                       value };

  if (keys->len > 0 && !psx_type_is_switch (type))
    anim_key_array_get (keys, keys->len - 1)->way = way_of (arrival);
  g_array_append_val (keys, key);
}

GArray *
psx_track_list_curve_keys (const PsxTrack *track)
{
  const PsxType *type = psx_type_get (track->type);
  const PsxKey *own = (PsxKey *) track->keys->data;
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  if (track->keys->len > 0 && own[0].frame > 0)
    add_curve_key (keys, type, 0, (AnimValue){ 0 }, PSX_LINEAR);
  for (guint first = 0, last = 0; first < track->keys->len; first = ++last)
    {
      while (last + 1 < track->keys->len && own[last + 1].frame == own[first].frame)
        last++;

      AnimValue arrives = value_of (type, &own[first]);
      AnimValue leaves = value_of (type, &own[last]);
      gboolean jumps = keys->len > 0 && !psx_type_is_switch (type) && own[first].mode != PSX_STEP
                       && !is_same (arrives, leaves);

      if (jumps)
        add_curve_key (keys, type, own[first].frame - ANIM_JUMP_FRAMES, arrives, own[first].mode);
      add_curve_key (keys, type, own[first].frame, leaves, jumps ? PSX_STEP : own[first].mode);
    }
  return keys;
}

static double
frame_of (const AnimCurveKey *key)
{
  return anim_time_to_frames (key->head.time, PSX_RATE);
}

static gboolean
is_on_frame (const AnimCurveKey *key)
{
  return fabs (remainder (frame_of (key), 1)) < NEAR_FRAMES;
}

/* Probed at uneven places, so that no number of steps passes for a line. */
static gboolean
travels_as (AnimCurve *curve, const AnimCurveKey *key, int mode)
{
  AnimWay way = way_of (mode);

  for (int i = 0; i < PROBES; i++)
    {
      double part = (i + 1 / G_E) / PROBES;
      AnimValue value =
          anim_curve_evaluate_segment (curve, (int) (key - curve->keys), part * anim_curve_key_get_span (key));

      for (int c = 0; c < curve->n_components; c++)
        {
          double rise = key[1].value.v[c] - key->value.v[c];

          if (fabs (key->value.v[c] + rise * anim_way_cover (&way, part) - value.v[c])
              > 1e-5 * fabs (rise) + 1e-9)
            return FALSE;
        }
    }
  return TRUE;
}

/* Or -1. Any way with the shape of a mode counts, such as a Bezier with flat handles. Where nothing moves all
 * modes fit, so the one of the same name goes first. */
static int
find_mode (AnimCurve *curve, const AnimCurveKey *key)
{
  int found = -1;

  if (anim_way_holds (&key->head.way))
    return PSX_STEP;
  if (key->head.way.segment == ANIM_SEGMENT_LINEAR)
    return PSX_LINEAR;
  for (int mode = 0; mode < PSX_N_MODES; mode++)
    if (mode != PSX_STEP && (found < 0 || way_of (mode).easing == key->head.way.easing)
        && travels_as (curve, key, mode))
      found = mode;
  return found;
}

static gboolean
can_say (const AnimCurveKey *key, gconstpointer curve)
{
  return anim_way_holds (&key->head.way)
         || (is_on_frame (key) && is_on_frame (key + 1) && find_mode (curve, key) >= 0);
}

static int
get_last_frame (GArray *keys)
{
  return keys->len > 0 ? g_array_index (keys, PsxKey, keys->len - 1).frame : G_MININT;
}

static void
add_key (GArray *keys, int frame, AnimValue value, int mode)
{
  g_array_append_vals (keys, &(PsxKey){ frame, mode, { value.v[0], value.v[1], value.v[2] } }, 1);
}

static void
add_sample (GArray *keys, AnimCurve *curve, int frame, int mode)
{
  if (frame > get_last_frame (keys))
    add_key (keys, frame, anim_curve_evaluate (curve, anim_time_from_frame (frame, PSX_RATE)), mode);
}

/* Of a fitted curve, in its own frames. A key between frames, which has only lines and holds beside it, gives
 * way to the frames on either side. Gives whether there was one. */
static gboolean
add_keys (GArray *keys, AnimCurve *curve)
{
  gboolean any_between = FALSE;

  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    {
      int mode = key > curve->keys ? MAX (find_mode (curve, key - 1), PSX_LINEAR) : PSX_LINEAR;
      int frame = (int) round (frame_of (key));

      if (!is_on_frame (key))
        {
          any_between = TRUE;
          if (mode != PSX_STEP)
            add_sample (keys, curve, (int) floor (frame_of (key)), mode);
          add_sample (keys, curve, (int) ceil (frame_of (key)), mode);
        }
      else if (frame > get_last_frame (keys) || is_on_frame (key - 1))
        add_key (keys, frame, key->value, mode);
    }
  return any_between;
}

static gboolean
starts_late (const PsxTrack *track)
{
  return track && track->keys->len > 0 && g_array_index (track->keys, PsxKey, 0).frame > 0;
}

/* A curve holds its first value before its first key, which takes a key at frame 0 to say. And the key that
 * stands for the initial value is left to the game while it is untouched. */
static void
settle_start (PsxTrack *track, const PsxTrack *old, AnimClipWriter *writer, const char *what)
{
  PsxKey first = g_array_index (track->keys, PsxKey, 0);
  gboolean is_zero = is_same (value_of (psx_type_get (track->type), &first), (AnimValue){ 0 });
  gboolean starts_at_zero =
      track->type == PSX_OBJECT_ROTATION || track->type == PSX_RUMBLE_SMALL || track->type == PSX_RUMBLE_LARGE;

  if (first.frame == 0 && is_zero && starts_late (old) && track->keys->len > 1
      && g_array_index (track->keys, PsxKey, 1).frame > 0)
    g_array_remove_index (track->keys, 0);
  else if (first.frame > 0 && !(is_zero && starts_at_zero))
    {
      first.frame = 0;
      g_array_prepend_val (track->keys, first);
      anim_clip_writer_note (
          writer, _ ("%s gets a key at frame 0, or the game would start it from another value"), what);
    }
}

static void
pair_by_frame (PsxTrack *track, const PsxTrack *old, const PsxKey **pairs, gboolean *taken)
{
  const PsxKey *olds = (PsxKey *) old->keys->data;

  for (guint i = 0, o = 0; i < track->keys->len; i++)
    {
      int frame = g_array_index (track->keys, PsxKey, i).frame;

      while (o < old->keys->len && olds[o].frame < frame)
        o++;
      if (o < old->keys->len && olds[o].frame == frame)
        {
          taken[o] = TRUE;
          pairs[i] = &olds[o++];
        }
    }
}

/* A key that was moved, but past no other that stayed, is known by its value. */
static void
pair_moved (PsxTrack *track, const PsxTrack *old, const PsxKey **pairs, const gboolean *taken)
{
  const PsxType *type = psx_type_get (track->type);
  const PsxKey *olds = (PsxKey *) old->keys->data;

  for (guint i = 0, o = 0; i < track->keys->len; i++)
    {
      const PsxKey *key = &g_array_index (track->keys, PsxKey, i);
      gboolean is_doubled =
          (i > 0 && key[-1].frame == key->frame) || (i + 1 < track->keys->len && key[1].frame == key->frame);

      if (pairs[i])
        o = (guint) (pairs[i] - olds) + 1;
      else if (o < old->keys->len && !taken[o] && !is_doubled
               && is_same (value_of (type, key), value_of (type, &olds[o])))
        pairs[i] = &olds[o++];
    }
}

/* Keys take over the records of the old ones, with all in them that the curve has no say in. */
static void
inherit (PsxTrack *track, const PsxTrack *old)
{
  const PsxType *type = psx_type_get (track->type);
  g_autofree const PsxKey **pairs = g_new0 (const PsxKey *, track->keys->len);
  g_autofree gboolean *taken = g_new0 (gboolean, old->keys->len + 1);

  pair_by_frame (track, old, pairs, taken);
  pair_moved (track, old, pairs, taken);
  for (guint i = 0; i < track->keys->len; i++)
    {
      PsxKey *key = &g_array_index (track->keys, PsxKey, i);
      gboolean is_idle = psx_type_is_switch (type) || (i == 0 ? key->frame <= 0 : key[-1].frame == key->frame);

      if (!pairs[i])
        continue;
      key->text = pairs[i]->text;
      if (is_idle && pairs[i]->mode >= 0 && pairs[i]->mode < PSX_N_MODES)
        key->mode = pairs[i]->mode;
      for (int c = is_same (value_of (type, key), value_of (type, pairs[i])) ? 0 : type->width; c < 3; c++)
        key->value[c] = pairs[i]->value[c];
    }
}

/* A switch holds whatever its ways are, and cycles as drawings do. */
static AnimCurve *
switch_new_plain (AnimCurve *curve, AnimTime until, AnimClipWriter *writer, const char *what)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (const AnimCurveKey *key = curve->keys; key < curve->keys + curve->n_keys; key++)
    {
      int end = key + 1 < curve->keys + curve->n_keys ? anim_time_to_frame (key[1].head.time, PSX_RATE)
                                                      : anim_time_to_frame (until, PSX_RATE) + 1;
      AnimCurveKey plain = { { key->head.time, way_of (PSX_STEP) }, key->value };

      if (key->head.run_length == 0)
        {
          g_array_append_val (keys, plain);
          continue;
        }
      anim_clip_writer_note (writer, _ ("%s has a cycle, which is written out as keys"), what);
      for (int frame = anim_time_to_frame (key->head.time, PSX_RATE); frame < end; frame++)
        {
          plain.head.time = anim_time_from_frame (frame, PSX_RATE);
          plain.value = curve->keys[anim_keys_expose (anim_curve_get_keys (curve), plain.head.time).key].value;
          if (!is_same (plain.value, g_array_index (keys, AnimCurveKey, keys->len - 1).value))
            g_array_append_val (keys, plain);
        }
    }
  return anim_curve_new (1, 0, (AnimCurveKey *) keys->data, (int) keys->len);
}

void
psx_track_set_curve (PsxTrack *track, const PsxTrack *old, AnimCurve *curve, int first_number, int duration,
                     AnimClipWriter *writer, const char *what)
{
  AnimFitting fitting = { can_say, curve, PSX_RATE, TRUE,
                          anim_time_from_frame (duration - first_number, PSX_RATE) };
  g_autoptr (AnimCurve) fitted = psx_type_is_switch (psx_type_get (track->type))
                                     ? switch_new_plain (curve, fitting.until, writer, what)
                                     : anim_clip_writer_fit (writer, curve, &fitting, what);

  if (add_keys (track->keys, fitted))
    anim_clip_writer_note (
        writer,
        _ ("%s has keys between frames at 30 fps. They are written as its values on the frames beside them"),
        what);
  for (guint i = 0; i < track->keys->len; i++)
    g_array_index (track->keys, PsxKey, i).frame += first_number;
  settle_start (track, old, writer, what);
  if (old)
    inherit (track, old);
  track->is_edited = TRUE;
  if (track->keys->len > PSX_MAX_KEYS)
    anim_clip_writer_note (writer, _ ("%s takes %u keys, of which the game keeps only the first %d"), what,
                           track->keys->len, PSX_MAX_KEYS);
}
