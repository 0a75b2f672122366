/* A subtrack's keys: from any layout, and to a curve. */
#include "io/stf/stf-private.h"

#include <float.h>

#define UNTRUSTED_RELEASE 8 /* filled its baked buffers in another way */

const char *const stf_mode_names[] = { "constant", "linear", "quadratic", "cubic", "bezier", NULL };

StfMode
stf_mode_parse (const AnimLiteral *word)
{
  StfMode mode = STF_CONSTANT;

  while (mode < STF_UNNAMED && g_ascii_strcasecmp (stf_mode_names[mode], anim_literal_text (word, "")) != 0)
    mode++;
  return mode;
}

StfLayout
stf_track_find_layout (const AnimLiteral *track)
{
  if (!anim_literal_get (track, "subtracks"))
    return STF_LAYOUT_ROWS;
  return anim_literal_get (track, "timepoints") ? STF_LAYOUT_TIMEPOINTS : STF_LAYOUT_FRAMED;
}

guint
stf_track_count_components (const AnimLiteral *track)
{
  const AnimLiteral *rows = anim_literal_get (track, "keyframes");
  guint count = 0;

  if (stf_track_find_layout (track) != STF_LAYOUT_ROWS)
    return anim_literal_count (anim_literal_get (track, "subtracks"));
  for (guint i = 0; i < anim_literal_count (rows); i++)
    count = MAX (count, anim_literal_count (anim_literal_get (&rows->items[i], "values")));
  return count;
}

/* NAN for what is no number, or too great. */
static double
number_of (const AnimLiteral *value)
{
  double number =
      anim_literal_is (value, ANIM_LITERAL_SWITCH) ? value->number : anim_literal_number (value, NAN);

  return fabs (number) <= FLT_MAX ? number : NAN;
}

static double
number_at (const AnimLiteral *list, gint64 index)
{
  return number_of (anim_literal_at (list, index));
}

static void
read_cell (StfKey *key)
{
  const AnimLiteral *cell = key->literal;

  key->value = number_at (cell, 0);
  key->is_generated = anim_literal_count (cell) < 5;
  key->mode = key->is_generated ? STF_LINEAR : STF_BEZIER;
  key->has_in = !key->is_generated;
  if (key->is_generated)
    return;
  key->in = (StfTangent){ number_at (cell, 1), number_at (cell, 2) };
  key->out = (StfTangent){ number_at (cell, 3), number_at (cell, 4) };
}

/* The exporter stores y upside down. */
static void
read_keyframe (StfKey *key, gboolean framed)
{
  const AnimLiteral *list = key->literal;
  guint n_tangents = 0;

  key->is_generated = number_at (list, 0) == 0;

  /* For some releases, a filler had its frame as well as the track. */
  guint at = framed || (key->is_generated && !isnan (number_at (list, 2))) ? 2 : 1;

  key->frame = framed ? number_at (list, 1) : key->frame;
  key->value = number_at (list, at);
  key->mode = stf_mode_parse (anim_literal_at (list, at + 1));
  key->tangent_type = anim_literal_text (anim_literal_at (list, at + 2), NULL);
  if (key->is_generated && key->mode == STF_UNNAMED)
    key->mode = STF_LINEAR;
  for (at++; at < anim_literal_count (list); at++)
    {
      const AnimLiteral *item = &list->items[at];
      gboolean is_out = key->mode == STF_BEZIER && n_tangents == 0;

      if (item->type != ANIM_LITERAL_LIST && item->type != ANIM_LITERAL_NULL)
        continue;
      n_tangents++;
      if (item->type == ANIM_LITERAL_NULL || item->count == 0)
        continue;
      *(is_out ? &key->out : &key->in) = (StfTangent){ number_at (item, 0), 0 - number_at (item, 1) };
      key->has_in |= !is_out;
    }
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const StfKey *) a)->time, ((const StfKey *) b)->time);
}

gboolean
stf_keys_settle (GArray *keys)
{
  guint count = 0;
  guint before = keys->len;

  g_array_sort (keys, compare_keys);
  for (guint i = 0; i < keys->len; i++)
    if (i + 1 == keys->len
        || compare_keys (&g_array_index (keys, StfKey, i), &g_array_index (keys, StfKey, i + 1)) != 0)
      g_array_index (keys, StfKey, count++) = g_array_index (keys, StfKey, i);
  return g_array_set_size (keys, count)->len == before;
}

/* Where a component has samples, its handles were not brought to our axes. */
static void
straighten_sampled (GArray *keys)
{
  gboolean is_sampled = FALSE;

  for (guint i = 0; i < keys->len; i++)
    is_sampled |= g_array_index (keys, StfKey, i).is_generated;
  for (guint i = 0; is_sampled && i < keys->len; i++)
    {
      StfKey *key = &g_array_index (keys, StfKey, i);

      *key = (StfKey){ key->time,  key->frame,           key->value,
                       STF_LINEAR, .is_generated = TRUE, .literal = key->literal };
    }
}

gboolean
stf_subtrack_read_keys (StfSubtrack *subtrack, const StfTrack *track, guint component, AnimRate rate)
{
  gboolean in_rows = track->layout == STF_LAYOUT_ROWS;
  const AnimLiteral *list = anim_literal_get (in_rows ? track->literal : subtrack->literal, "keyframes");
  const AnimLiteral *frames = anim_literal_get (track->literal, "timepoints");
  gboolean whole = !list || track->layout != STF_LAYOUT_TIMEPOINTS
                   || anim_literal_count (frames) == anim_literal_count (list);

  for (guint i = 0; list && i < anim_literal_count (list); i++)
    {
      const AnimLiteral *item = &list->items[i];
      StfKey key = { .frame = in_rows ? number_of (anim_literal_get (item, "frame")) : number_at (frames, i),
                     .literal =
                         in_rows ? anim_literal_at (anim_literal_get (item, "values"), component) : item };

      if (!key.literal || key.literal->type == ANIM_LITERAL_NULL)
        continue;
      if (in_rows)
        read_cell (&key);
      else
        read_keyframe (&key, track->layout == STF_LAYOUT_FRAMED);
      if (isnan (key.frame + key.value + key.in.frames + key.in.value + key.out.frames + key.out.value))
        {
          whole = FALSE;
          continue;
        }
      key.time = anim_time_from_frames (key.frame, rate);
      g_array_append_val (key.is_generated && !in_rows ? subtrack->fillers : subtrack->keys, key);
    }
  if (in_rows)
    straighten_sampled (subtrack->keys);
  if (subtrack->keys->len == 0)
    {
      g_array_append_vals (subtrack->keys, subtrack->fillers->data, subtrack->fillers->len);
      g_array_set_size (subtrack->fillers, 0);
    }
  stf_keys_settle (subtrack->fillers);
  return stf_keys_settle (subtrack->keys) && whole;
}

StfSamples
stf_subtrack_get_samples (const StfFile *file, const StfClip *clip, const StfSubtrack *subtrack)
{
  if (subtrack->buffer < 0 || file->early_release == UNTRUSTED_RELEASE)
    return (StfSamples){ 0 };

  GBytes *bytes = file->buffers->pdata[subtrack->buffer];

  return (StfSamples){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) / 4, trunc (clip->range[0]) };
}

double
stf_samples_get (StfSamples samples, gsize index)
{
  guint32 bits = 0;
  float value = 0;

  memcpy (&bits, samples.bytes + 4 * index, 4);
  bits = GUINT32_FROM_LE (bits);
  memcpy (&value, &bits, 4);
  return value;
}

/* The samples strictly between two frames are those from the result up to out_end, and without that. */
static gsize
find_between (StfSamples samples, double after, double before, gsize *out_end)
{
  *out_end = (gsize) CLAMP (ceil (before) - samples.first, 0, (double) samples.count);
  return (gsize) CLAMP (floor (after) + 1 - samples.first, 0, (double) samples.count);
}

void
stf_samples_add_keys (StfSamples samples, double after, double before, AnimRate rate, GArray *keys)
{
  gsize end = 0;

  for (gsize i = find_between (samples, after, before, &end); i < end; i++)
    if (isfinite (stf_samples_get (samples, i)))
      g_array_append_vals (keys,
                           &(AnimCurveKey){ { anim_time_from_frames (samples.first + (double) i, rate),
                                              { ANIM_SEGMENT_LINEAR } },
                                            { { stf_samples_get (samples, i) } } },
                           1);
}

gboolean
stf_key_follows_samples (const StfKey *key, StfSamples samples)
{
  gsize end = 0;
  gsize start = find_between (samples, key->frame, key[1].frame, &end);

  return key->mode == STF_UNNAMED && start < end;
}

static AnimWay
way_of (StfMode mode)
{
  if (mode == STF_QUADRATIC || mode == STF_CUBIC)
    return (AnimWay){ ANIM_SEGMENT_EASING, anim_easing_find ("in"), { mode == STF_CUBIC ? 3 : 2 } };
  return (AnimWay){ mode == STF_CONSTANT ? ANIM_SEGMENT_HOLD
                    : mode == STF_BEZIER ? ANIM_SEGMENT_BEZIER
                                         : ANIM_SEGMENT_LINEAR };
}

AnimCurve *
stf_keys_translate (GArray *keys, StfSamples samples, StfMode usual, AnimRate rate)
{
  g_autoptr (GArray) made = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));

  for (guint i = 0; i < keys->len; i++)
    {
      const StfKey *key = &g_array_index (keys, StfKey, i);
      gboolean is_sampled = i + 1 < keys->len && stf_key_follows_samples (key, samples);
      gboolean is_split = !key->tangent_type || g_str_equal (key->tangent_type, "split");
      AnimCurveKey own = { { key->time, way_of (key->mode == STF_UNNAMED && !is_sampled ? usual : key->mode) },
                           { { key->value } },
                           is_split ? ANIM_HANDLES_BROKEN : ANIM_HANDLES_ALIGNED,
                           { { fmin (key->in.frames, 0) * rate.den / rate.num, key->in.value } },
                           { { fmax (key->out.frames, 0) * rate.den / rate.num, key->out.value } } };

      g_array_append_val (made, own);
      if (is_sampled)
        stf_samples_add_keys (samples, key->frame, key[1].frame, rate, made);
    }
  return anim_curve_new (1, 0, (AnimCurveKey *) made->data, (int) made->len);
}
