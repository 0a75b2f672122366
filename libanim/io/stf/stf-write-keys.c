/* From an edited curve to the keys of a subtrack, and their text. */
#include "io/stf/stf-private.h"

#define NOISE 1e-9

static StfMode
mode_of (const AnimWay *way)
{
  if (way->segment != ANIM_SEGMENT_EASING)
    return anim_way_holds (way) ? STF_CONSTANT : way->segment == ANIM_SEGMENT_BEZIER ? STF_BEZIER : STF_LINEAR;
  if (way->easing != anim_easing_find ("in"))
    return STF_UNNAMED;
  return way->arguments[0] == 2 ? STF_QUADRATIC : way->arguments[0] == 3 ? STF_CUBIC : STF_UNNAMED;
}

/* Rows have only Beziers, which can be level or straight but cannot jump. */
static gboolean
can_say (const AnimCurveKey *key, gconstpointer layout)
{
  StfMode mode = mode_of (&key->head.way);

  if (*(const StfLayout *) layout != STF_LAYOUT_ROWS)
    return mode != STF_UNNAMED;
  return mode == STF_BEZIER || (mode == STF_CONSTANT && key->value.v[0] == key[1].value.v[0]);
}

AnimCurve *
stf_curve_fit (AnimClipWriter *writer, AnimCurve *curve, AnimDoc *doc, StfLayout layout, const char *what)
{
  AnimFitting fitting = { can_say, &layout, doc->rate, FALSE, anim_clip_get_last_time (doc) };
  g_autoptr (AnimCurve) fitted = anim_clip_writer_fit (writer, curve, &fitting, what);
  g_autofree AnimCurveKey *keys = g_memdup2 (fitted->keys, (gsize) fitted->n_keys * sizeof *keys);

  for (int i = 0; i < fitted->n_keys; i++)
    keys[i].head.time = anim_clip_time_to_file (doc, keys[i].head.time);
  return anim_curve_new (1, 0, keys, fitted->n_keys);
}

/* The tangent on one side of a key. direction is 1 for the one that leaves, and -1 for the one that arrives. */
static StfTangent
tangent_of (AnimCurve *curve, int index, int direction, AnimRate rate)
{
  const AnimCurveKey *key = &curve->keys[index];
  const AnimCurveKey *start =
      index + direction < 0 || index + direction == curve->n_keys ? NULL : key - (direction < 0);
  AnimHandle handle = direction > 0 ? key->out[0] : key->in[0];
  double span = start ? anim_curve_key_get_span (start) : INFINITY;

  if (start && start->head.way.segment != ANIM_SEGMENT_BEZIER)
    handle = (AnimHandle){ direction * span / 3, (key[direction].value.v[0] - key->value.v[0]) / 3 };
  handle = anim_handle_fit (handle, direction, span);
  return (StfTangent){ handle.seconds * rate.num / rate.den, handle.value };
}

static StfKey
make_key (AnimCurve *curve, int index, StfLayout layout, AnimRate rate)
{
  const AnimCurveKey *key = &curve->keys[index];
  StfMode mode = mode_of (&key->head.way);

  return (StfKey){ key->head.time,
                   anim_time_to_frames (key->head.time, rate),
                   key->value.v[0],
                   layout == STF_LAYOUT_ROWS ? STF_BEZIER
                   : mode == STF_UNNAMED     ? STF_LINEAR /* only the last can be, and it leads nowhere */
                                             : mode,
                   tangent_of (curve, index, -1, rate),
                   tangent_of (curve, index, 1, rate),
                   key->handles == ANIM_HANDLES_BROKEN      ? "split"
                   : key->handles == ANIM_HANDLES_AUTOMATIC ? "auto"
                                                            : "aligned",
                   layout == STF_LAYOUT_ROWS
                       || (index > 0 && key[-1].head.way.segment == ANIM_SEGMENT_BEZIER) };
}

static gboolean
tangents_equal (StfTangent a, StfTangent b)
{
  return fabs (a.frames - b.frames) <= NOISE && fabs (a.value - b.value) <= NOISE;
}

static gboolean
says_the_same (const StfKey *a, const StfKey *b)
{
  return anim_time_compare (a->time, b->time) == 0 && a->value == b->value && a->mode == b->mode
         && a->has_in == b->has_in && (!a->has_in || tangents_equal (a->in, b->in))
         && (a->mode != STF_BEZIER
             || (tangents_equal (a->out, b->out) && g_str_equal (a->tangent_type, b->tangent_type)));
}

/* How many of the curve's keys, from index on, say just what the old key did, or 0. That is more than one where
 * its way was read from samples. */
static int
count_unchanged (AnimCurve *curve, int index, const StfSubtrack *old, guint origin, gboolean is_sampled,
                 StfLayout layout, AnimRate rate)
{
  const StfKey *key = &g_array_index (old->keys, StfKey, origin);
  AnimKeys before = anim_curve_get_keys (old->curve);
  int start = anim_keys_find (before, key->time);
  int count = is_sampled ? anim_keys_find (before, key[1].time) - start : 1;

  if (key->is_generated || (key->mode == STF_UNNAMED && !is_sampled && index + 1 < curve->n_keys)
      || index + count + is_sampled > curve->n_keys)
    return 0;
  for (int i = 0; i < count; i++)
    {
      StfKey was = make_key (old->curve, start + i, layout, rate);
      StfKey now = make_key (curve, index + i, layout, rate);

      if (!says_the_same (&was, &now))
        return 0;
    }

  /* A tangent that was shortened to its segment is another one in a longer segment. */
  StfKey now = make_key (curve, index, layout, rate);

  if ((now.has_in && !tangents_equal (now.in, key->in))
      || (now.mode == STF_BEZIER && !tangents_equal (now.out, key->out)))
    return 0;
  return !is_sampled || anim_time_compare (curve->keys[index + count].head.time, key[1].time) == 0 ? count : 0;
}

static gboolean
is_straight (AnimCurve *curve)
{
  for (int i = 0; i + 1 < curve->n_keys; i++)
    if (curve->keys[i].head.way.segment == ANIM_SEGMENT_BEZIER)
      return FALSE;
  return TRUE;
}

GArray *
stf_keys_from_curve (AnimCurve *curve, const StfSubtrack *old, StfSamples samples, StfLayout layout,
                     AnimRate rate)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (StfKey));
  guint n_old = old ? old->keys->len : 0;
  const StfKey *olds = n_old > 0 ? (StfKey *) old->keys->data : NULL;
  gboolean as_samples = layout == STF_LAYOUT_ROWS && olds && olds->is_generated && is_straight (curve);
  guint origin = 0;

  for (int i = 0; i < curve->n_keys;)
    {
      StfKey key = make_key (curve, i, layout, rate);

      while (olds && origin < n_old && anim_time_compare (olds[origin].time, key.time) < 0)
        origin++;

      gboolean is_there = olds && origin < n_old && anim_time_compare (olds[origin].time, key.time) == 0;
      gboolean is_sampled = is_there && origin + 1 < n_old && stf_key_follows_samples (&olds[origin], samples);
      int count = is_there ? count_unchanged (curve, i, old, origin, is_sampled, layout, rate) : 0;

      key.is_generated = as_samples;
      key.frame = is_there ? olds[origin].frame : key.frame;
      g_array_append_vals (keys, count > 0 ? &olds[origin] : &key, 1);
      i += MAX (count, 1);
    }
  return keys;
}

void
stf_append_number (GString *text, double number)
{
  gsize start = text->len;
  double single = (float) number;
  double decimal = fabs (number) < 1e6 ? round (number * 1e9) / 1e9 : number;

  if (fabs (single - number) <= 1e-14 * fabs (number))
    number = single;
  else if (fabs (decimal - number) <= 1e-12 * fabs (number))
    number = decimal;
  anim_string_append_number (text, number, FALSE);
  if (!strpbrk (text->str + start, ".e"))
    g_string_append (text, ".0");
}

static void
append_pair (GString *text, const char *before, double x, double y, const char *after)
{
  stf_append_number (g_string_append (text, before), x);
  stf_append_number (g_string_append (text, ", "), y);
  g_string_append (text, after);
}

static void
append_cell (GString *text, const StfKey *key)
{
  stf_append_number (g_string_append_c (text, '['), key->value);
  if (!key->is_generated)
    {
      append_pair (text, ", ", key->in.frames, key->in.value, "");
      append_pair (text, ", ", key->out.frames, key->out.value, "");
    }
  g_string_append_c (text, ']');
}

void
stf_append_key (GString *text, const StfKey *key, StfLayout layout, gboolean framed)
{
  if (layout == STF_LAYOUT_ROWS)
    {
      append_cell (text, key);
      return;
    }
  framed = layout == STF_LAYOUT_FRAMED || (framed && key->is_generated);
  g_string_append (text, key->is_generated ? "[false, " : "[true, ");
  if (framed)
    append_pair (text, "", key->frame, key->value, "");
  else
    stf_append_number (text, key->value);
  if (key->is_generated)
    {
      g_string_append (text, framed ? "]" : ", \"baked\"]");
      return;
    }
  g_string_append_printf (text, ", \"%s\"", stf_mode_names[key->mode]);
  if (key->mode == STF_BEZIER)
    {
      g_string_append (text, ", \"");
      append_pair (g_string_append (text, key->tangent_type), "\", [", key->out.frames, 0 - key->out.value,
                   "]");
    }
  if (key->has_in)
    append_pair (text, ", [", key->in.frames, 0 - key->in.value, "]");
  g_string_append_c (text, ']');
}
