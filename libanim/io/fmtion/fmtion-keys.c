/* Lists of keys as curves. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

#define SNAP 1e-4 /* frames. Milliseconds cannot say most frames' times exactly */

/* A key as the file has it. */
typedef struct
{
  const AnimLiteral *item;
  double seconds;
  AnimValue value;
} Stored;

static const int widths[] = {
  [FMTION_NUMBERS] = 1, [FMTION_COLOURS] = 4, [FMTION_SWITCHES] = 1, [FMTION_WORDS] = 1, [FMTION_TRIMS] = 3
};

AnimTime
fmtion_time (const Fmtion *file, double seconds)
{
  return anim_time_from_seconds (CLAMP (seconds, -1e7, 1e7), file->rate, SNAP);
}

void
fmtion_track_free (FmtionTrack *track)
{
  anim_curve_unref (track->curve);
  g_clear_pointer (&track->words, g_ptr_array_unref);
  g_clear_pointer (&track->stored, g_ptr_array_unref);
  g_free (track);
}

/* A shot has no keys before frame 0, so the way that crosses it gets a key on each frame. */
static void
cut_at_start (FmtionReader *reader, FmtionValues values, GArray *keys)
{
  g_autoptr (AnimCurve) whole =
      anim_curve_new (widths[values], 0, (AnimCurveKey *) keys->data, (int) keys->len);
  int before = anim_keys_find (anim_curve_get_keys (whole), ANIM_TIME_ZERO);
  const AnimCurveKey *crossing = &whole->keys[before];
  gboolean moves =
      before + 1 < whole->n_keys && !anim_way_holds (&crossing->head.way) && crossing->head.time.num < 0;
  gboolean is_curved = moves && crossing->head.way.segment != ANIM_SEGMENT_LINEAR;
  int count = is_curved
                  ? MIN (anim_time_to_frame (crossing[1].head.time, reader->file->rate), ANIM_MAX_DRIVEN_FRAMES)
                  : 1;

  fmtion_warn (reader, _ ("Keys before time 0 are cut off there"));
  g_array_set_size (keys, 0);
  for (int frame = 0; frame < count; frame++)
    {
      AnimTime time = anim_time_from_frame (frame, reader->file->rate);
      AnimCurveKey key = { { time, is_curved ? (AnimWay){ ANIM_SEGMENT_LINEAR } : crossing->head.way },
                           values == FMTION_COLOURS
                               ? anim_curve_evaluate_colour (whole, time, &crossing->head.way)
                               : anim_curve_evaluate (whole, time) };

      g_array_append_val (keys, key);
    }
  g_array_append_vals (keys, crossing + 1, (guint) (whole->n_keys - before - 1));
}

static FmtionTrack *
track_new (FmtionReader *reader, FmtionValues values, GArray *keys)
{
  if (keys->len == 0 || reader->error)
    return NULL;
  if (anim_key_array_get (keys, 0)->time.num < 0)
    cut_at_start (reader, values, keys);
  reader->n_keys += keys->len;
  if (reader->n_keys > ANIM_MAX_CLIP_KEYS)
    fmtion_refuse (reader, _ ("It has more than the limit of %d keys"), ANIM_MAX_CLIP_KEYS);
  if (anim_time_to_frame (anim_key_array_get (keys, keys->len - 1)->time, reader->file->rate) > ANIM_MAX_FRAME)
    fmtion_refuse (reader, _ ("It has a key past the limit of %d frames"), ANIM_MAX_FRAME);

  FmtionTrack track = { values,
                        anim_curve_new (widths[values], 0, (AnimCurveKey *) keys->data, (int) keys->len) };

  g_ptr_array_add (reader->file->tracks, g_memdup2 (&track, sizeof track));
  return reader->error ? NULL : reader->file->tracks->pdata[reader->file->tracks->len - 1];
}

static void
count_use (Fmtion *file, const AnimLiteral *value)
{
  g_hash_table_insert (file->n_uses, (gpointer) value,
                       GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (file->n_uses, value)) + 1));
}

static AnimWay
read_way (FmtionReader *reader, const AnimLiteral *easing, FmtionValues values)
{
  AnimWay way;

  if (values == FMTION_WORDS || values == FMTION_SWITCHES)
    return (AnimWay){ ANIM_SEGMENT_HOLD };
  if (!fmtion_parse_easing (easing, &way))
    fmtion_warn (reader, _ ("The easing “%.80s” is not known, so a straight line stands in"),
                 anim_literal_text (easing, "{…}"));
  return way;
}

static const AnimLiteral *
get_value (const AnimLiteral *key)
{
  return anim_literal_get (key, anim_literal_get (key, "value") ? "value" : "color");
}

static gboolean
read_key_value (FmtionReader *reader, const AnimLiteral *key, FmtionValues values, GPtrArray *words,
                AnimValue *out_value)
{
  const char *word = words ? fmtion_as_text (reader, get_value (key), NULL) : NULL;

  for (int c = 0; values == FMTION_TRIMS && c < 3; c++)
    out_value->v[c] = fmtion_number (reader, key, fmtion_trim_members[c], c == 1);
  if (word)
    {
      out_value->v[0] = words->len;
      g_ptr_array_add (words, (gpointer) word);
    }
  return word || values == FMTION_TRIMS
         || (!words && fmtion_read_value (reader, get_value (key), values, out_value));
}

static int
compare_stored (gconstpointer a, gconstpointer b)
{
  return (((const Stored *) a)->seconds > ((const Stored *) b)->seconds)
         - (((const Stored *) a)->seconds < ((const Stored *) b)->seconds);
}

static GArray *
list_stored (FmtionReader *reader, const AnimLiteral *list, FmtionValues values, FmtionTiming timing,
             GPtrArray *words)
{
  GArray *stored = g_array_new (FALSE, FALSE, sizeof (Stored));

  if (anim_literal_count (list) > ANIM_MAX_CLIP_KEYS - MIN (reader->n_keys, ANIM_MAX_CLIP_KEYS))
    fmtion_refuse (reader, _ ("It has more than the limit of %d keys"), ANIM_MAX_CLIP_KEYS);
  for (guint i = 0; !reader->error && anim_literal_is (list, ANIM_LITERAL_LIST) && i < list->count; i++)
    {
      Stored key = { &list->items[i],
                     timing.start + timing.unit * fmtion_number (reader, &list->items[i], "time", NAN) };

      if (!isnan (key.seconds) && read_key_value (reader, key.item, values, words, &key.value))
        g_array_append_val (stored, key);
      else
        fmtion_warn (reader, _ ("A key without a time or a value is skipped"));
    }
  g_array_sort (stored, compare_stored);
  return stored;
}

/* Of keys at one time, the first is arrived at and the last is left from. */
FmtionTrack *
fmtion_read_keys (FmtionReader *reader, const AnimLiteral *list, FmtionValues values, FmtionTiming timing)
{
  g_autoptr (GPtrArray) words = values == FMTION_WORDS ? g_ptr_array_new () : NULL;
  g_autoptr (GArray) sorted = list_stored (reader, list, values, timing, words);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  const Stored *stored = (Stored *) sorted->data;
  gboolean follows_twin = FALSE;

  if (list && list->type != ANIM_LITERAL_LIST)
    fmtion_report_value (reader, list);
  for (guint i = 0; i < sorted->len; i++)
    {
      const Stored *next = &stored[i + 1];
      gboolean is_last = i + 1 == sorted->len;
      const AnimLiteral *easing =
          !is_last ? fmtion_choose_easing (fmtion_get_easings (stored[i].item), fmtion_get_easings (next->item),
                                           i == 0, i + 2 == sorted->len)
                   : NULL;
      AnimCurveKey key = { { fmtion_time (reader->file, stored[i].seconds), read_way (reader, easing, values) },
                           stored[i].value };
      gboolean has_twin =
          !is_last && anim_time_compare (key.head.time, fmtion_time (reader->file, next->seconds)) == 0;
      gboolean is_unseen = has_twin && (follows_twin || key.head.time.num == 0);

      follows_twin = has_twin;
      if (has_twin)
        key.head =
            (AnimKeyHead){ anim_time_subtract (key.head.time,
                                               anim_time_from_frames (ANIM_JUMP_FRAMES, reader->file->rate)),
                           { ANIM_SEGMENT_HOLD } };
      if (is_unseen)
        continue;
      g_array_append_val (keys, key);
      g_ptr_array_add (items, (gpointer) stored[i].item);
    }

  gboolean is_cut = keys->len > 0 && anim_key_array_get (keys, 0)->time.num < 0;
  FmtionTrack *track = track_new (reader, values, keys);

  if (!track)
    return NULL;
  track->words = g_steal_pointer (&words);
  track->list = list;
  track->timing = timing;
  track->stored = is_cut || track->curve->n_keys != (int) items->len ? NULL : g_steal_pointer (&items);
  count_use (reader->file, list);
  return track;
}

FmtionTrack *
fmtion_read_ends (FmtionReader *reader, const AnimLiteral *const *ends, const AnimValue *fallbacks,
                  const AnimLiteral *easing, FmtionValues values, FmtionTiming timing)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  AnimTime jump = anim_time_from_frames (ANIM_JUMP_FRAMES, reader->file->rate);

  for (int end = 0; end < 2; end++)
    {
      AnimCurveKey key = { { fmtion_time (reader->file, timing.start + end * timing.unit),
                             read_way (reader, end ? NULL : easing, values) },
                           fallbacks[end] };

      if (end == 0 && timing.unit == 0 && key.head.time.num > 0)
        key.head.time = anim_time_subtract (key.head.time, jump);
      fmtion_read_value (reader, ends[end], values, &key.value);
      g_array_append_val (keys, key);
      count_use (reader->file, ends[end]);
    }

  FmtionTrack *track = track_new (reader, values, keys);

  if (track && ends[0] && ends[1] && timing.start >= 0)
    memcpy (track->ends, ends, sizeof track->ends);
  return track;
}

FmtionValues
fmtion_guess_values (const AnimLiteral *value)
{
  FmtionValues values = FMTION_NUMBERS;

  for (guint i = 0; anim_literal_is (value, ANIM_LITERAL_LIST) && i < value->count; i++)
    if (!anim_literal_is (get_value (&value->items[i]), ANIM_LITERAL_LIST)
        && fmtion_guess_values (get_value (&value->items[i])) != FMTION_WORDS)
      return fmtion_guess_values (get_value (&value->items[i]));
  while (values < FMTION_WORDS && !fmtion_parse_value (value, values, &(AnimValue){ 0 }))
    values++;
  return values;
}

double
fmtion_find_last_key (const AnimLiteral *list)
{
  double last = 0;
  AnimValue time;

  for (guint i = 0; i < anim_literal_count (list); i++)
    if (fmtion_parse_value (anim_literal_get (anim_literal_at (list, i), "time"), FMTION_NUMBERS, &time))
      last = fmax (last, time.v[0]);
  return last;
}

AnimCurve *
fmtion_convert_curve (AnimCurve *curve, int n_components, const int *from, double factor)
{
  g_autofree AnimCurveKey *keys = g_new0 (AnimCurveKey, curve->n_keys);

  for (int i = 0; i < curve->n_keys; i++)
    {
      const AnimCurveKey *old = &curve->keys[i];

      keys[i].head = old->head;
      keys[i].handles = MIN (old->handles, ANIM_HANDLES_ALIGNED);
      for (int c = 0; c < n_components; c++)
        {
          keys[i].value.v[c] = old->value.v[from[c]] * factor;
          keys[i].in[c] = (AnimHandle){ old->in[from[c]].seconds, old->in[from[c]].value * factor };
          keys[i].out[c] = (AnimHandle){ old->out[from[c]].seconds, old->out[from[c]].value * factor };
        }
    }
  return anim_curve_new (n_components, curve->time_tolerance, keys, curve->n_keys);
}
