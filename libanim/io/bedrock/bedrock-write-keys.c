/* From an edited curve to the keys of the file. */
#include "io/bedrock/bedrock-private.h"

#include <glib/gi18n-lib.h>

static BedrockKey *
key_at (GArray *keys, guint index)
{
  return &g_array_index (keys, BedrockKey, index);
}

static gboolean
is_alike (const BedrockKey *a, const BedrockKey *b)
{
  return bedrock_values_equal (a->post, b->post);
}

static guint
hash_value (gconstpointer key)
{
  const double *v = ((const BedrockKey *) key)->post.v;

  return g_double_hash (&(double){ v[0] + 0.37 * v[1] + 0.11 * v[2] + 0.0 });
}

static void
pair_by_time (GArray *keys, GArray *old, const BedrockKey **origins, gboolean *taken, gboolean only_alike)
{
  for (guint i = 0, o = 0; i < keys->len && o < old->len;)
    {
      int order = anim_time_compare (key_at (keys, i)->time, key_at (old, o)->time);

      if (order == 0 && !origins[i] && !taken[o]
          && (!only_alike || is_alike (key_at (keys, i), key_at (old, o))))
        {
          origins[i] = key_at (old, o);
          taken[o] = TRUE;
        }
      i += order <= 0;
      o += order >= 0;
    }
}

static void
pair_by_value (GArray *keys, GArray *old, const BedrockKey **origins, gboolean *taken)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (hash_value, (GEqualFunc) is_alike, NULL, (GDestroyNotify) g_queue_free);

  for (guint o = 0; o < old->len; o++)
    {
      if (!g_hash_table_contains (waiting, key_at (old, o)))
        g_hash_table_insert (waiting, key_at (old, o), g_queue_new ());
      if (!taken[o])
        g_queue_push_tail (g_hash_table_lookup (waiting, key_at (old, o)), key_at (old, o));
    }
  for (guint i = 0; i < keys->len; i++)
    {
      GQueue *queue = origins[i] ? NULL : g_hash_table_lookup (waiting, key_at (keys, i));

      if (!queue || queue->length == 0)
        continue;
      origins[i] = g_queue_pop_head (queue);
      taken[origins[i] - key_at (old, 0)] = TRUE;
    }
}

/* For each key, the one of old that it was, or NULL. A curve's keys have no identity, so this is a judgement:
 * the same values in the same order have been retimed, even if some now lie where others did. */
static const BedrockKey **
find_origins (GArray *keys, const BedrockChannel *old)
{
  const BedrockKey **origins = g_new0 (const BedrockKey *, keys->len);

  if (!old)
    return origins;

  g_autofree gboolean *taken = g_new0 (gboolean, old->keys->len + 1);
  gboolean retimed = keys->len == old->keys->len;

  for (guint i = 0; retimed && i < keys->len; i++)
    retimed = is_alike (key_at (keys, i), key_at (old->keys, i));
  if (!retimed)
    pair_by_time (keys, old->keys, origins, taken, TRUE);
  pair_by_value (keys, old->keys, origins, taken);
  pair_by_time (keys, old->keys, origins, taken, FALSE);
  return origins;
}

/* is_smooth is for now whether the way that leaves the key is a Bezier. */
static GArray *
list_keys (AnimCurve *curve, AnimDoc *doc)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (BedrockKey));
  const AnimCurveKey *end = curve->keys + curve->n_keys;
  double instant = 1.5 * ANIM_JUMP_FRAMES * doc->rate.den / doc->rate.num;

  for (const AnimCurveKey *key = curve->keys; key < end; key++)
    {
      const AnimCurveKey *before = key > curve->keys ? key - 1 : NULL;
      BedrockKey made = { .pre = before && anim_way_holds (&before->head.way) ? before->value : key->value,
                          .arrival = { ANIM_SEGMENT_LINEAR } };

      if (before && bedrock_easing_for_way (&before->head.way))
        made.arrival = before->head.way;
      if (key + 1 < end && anim_way_holds (&key->head.way) && anim_curve_key_get_span (key) < instant)
        key++;
      made.time = anim_clip_time_to_file (doc, key->head.time);
      made.post = key->value;
      made.is_smooth = key->head.way.segment == ANIM_SEGMENT_BEZIER;
      g_array_append_val (keys, made);
    }
  return keys;
}

/* A smooth key makes splines of the ways on both its sides, so one is marked only between two such ways. Those
 * that were not marked stay so unless a spline needs them. */
static void
mark_smooth (GArray *keys, const BedrockKey **origins)
{
  g_autofree gboolean *leaves = g_new0 (gboolean, keys->len);
  g_autofree gboolean *may = g_new0 (gboolean, keys->len);

  for (guint i = 0; i < keys->len; i++)
    {
      leaves[i] = key_at (keys, i)->is_smooth;
      may[i] = (i == 0 || leaves[i - 1]) && (i + 1 == keys->len || leaves[i]);
      key_at (keys, i)->is_smooth = may[i] && (origins[i] ? origins[i]->is_smooth : keys->len > 1);
    }
  for (guint i = 0; i + 1 < keys->len; i++)
    if (leaves[i] && !key_at (keys, i)->is_smooth && !key_at (keys, i + 1)->is_smooth)
      {
        key_at (keys, i)->is_smooth = may[i];
        key_at (keys, i + 1)->is_smooth = may[i + 1];
      }
}

/* Gives a key what its origin had that a curve does not show. */
static void
inherit (BedrockKey *key, const BedrockKey *origin, gboolean is_first)
{
  key->literal = origin->literal;
  if (is_first && key->time.num <= 0 && origin->time.num <= 0 && is_alike (key, origin))
    key->pre = origin->pre;
  if (is_first || key->is_smooth || key[-1].is_smooth)
    key->arrival = origin->arrival;
  for (int c = 0; c < 3; c++)
    {
      key->parts[c] = key->pre.v[c] == origin->pre.v[c] ? origin->parts[c] : NULL;
      key->parts[3 + c] = key->post.v[c] == origin->post.v[c] ? origin->parts[3 + c] : NULL;
    }
}

static const BedrockKey **
complete_keys (GArray *keys, const BedrockChannel *old)
{
  const BedrockKey **origins = find_origins (keys, old);

  mark_smooth (keys, origins);
  for (guint i = 0; i < keys->len; i++)
    if (origins[i])
      inherit (key_at (keys, i), origins[i], i == 0);
  return origins;
}

GArray *
bedrock_keys_from_curve (AnimCurve *curve, AnimDoc *doc, const BedrockChannel *old)
{
  GArray *keys = list_keys (curve, doc);

  g_free ((gpointer) complete_keys (keys, old));
  return keys;
}

typedef struct
{
  gboolean beziers;
  gboolean has_easings; /* whether the program that plays the file does */
} Dialect;

static gboolean
can_say (const AnimCurveKey *key, gconstpointer data)
{
  const Dialect *dialect = data;

  if (key->head.way.segment == ANIM_SEGMENT_BEZIER)
    return dialect->beziers;
  return anim_way_holds (&key->head.way) || (dialect->has_easings && bedrock_easing_for_way (&key->head.way));
}

/* Whether each Bezier is the spline that would be read in its place. */
static gboolean
beziers_are_splines (BedrockWriter *self, AnimCurve *curve, const BedrockChannel *old)
{
  g_autoptr (GArray) keys = bedrock_keys_from_curve (curve, self->doc, old);
  g_autoptr (GArray) made = bedrock_keys_translate (keys, self->doc->rate, self->clip->loops);
  g_autoptr (AnimCurve) read = anim_curve_new (3, 0, (AnimCurveKey *) made->data, (int) made->len);

  for (const AnimCurveKey *key = curve->keys; key + 1 < curve->keys + curve->n_keys; key++)
    for (int step = 1; key->head.way.segment == ANIM_SEGMENT_BEZIER && step < 5; step++)
      {
        double frames =
            anim_time_to_frames (anim_time_subtract (key[1].head.time, key->head.time), self->doc->rate);
        AnimTime time =
            anim_time_add (key->head.time, anim_time_from_frames (frames * step / 5, self->doc->rate));
        AnimValue wanted = anim_curve_evaluate (curve, time);
        AnimValue got = anim_curve_evaluate (read, anim_clip_time_to_file (self->doc, time));

        for (int c = 0; c < 3; c++)
          if (fabs (wanted.v[c] - got.v[c]) > 1e-6 * fmax (1, fabs (wanted.v[c])))
            return FALSE;
      }
  return TRUE;
}

static gboolean
is_geckolib (BedrockWriter *self, const BedrockChannel *old)
{
  gboolean found = !self->in_pack && anim_literal_get (&self->file->tree->root, "geckolib_format_version");

  for (guint i = 0; old && !found && i < old->keys->len; i++)
    found = key_at (old->keys, i)->arrival.segment == ANIM_SEGMENT_EASING;
  return found;
}

static AnimCurve *
fit (BedrockWriter *self, AnimCurve *curve, const BedrockChannel *old, const char *what)
{
  Dialect dialect = { TRUE, is_geckolib (self, old) };
  AnimFitting fitting = { can_say, &dialect, self->doc->rate, FALSE, anim_clip_get_last_time (self->doc) };
  g_autoptr (AnimCurve) trial = anim_curve_fit (curve, &fitting);

  dialect.beziers = beziers_are_splines (self, trial, old);
  return anim_clip_writer_fit (self->writer, curve, &fitting, what);
}

static void
append_vector (GString *text, AnimValue value, const AnimLiteral *const *parts)
{
  for (int c = 0; c < 3; c++)
    {
      g_string_append (text, c == 0 ? "[" : ", ");
      if (parts[c])
        anim_string_append_json_text (text, parts[c]->text);
      else
        anim_string_append_number (text, value.v[c], TRUE);
    }
  g_string_append_c (text, ']');
}

static void
append_easing (GString *text, const AnimWay *way)
{
  const BedrockEasing *easing = bedrock_easing_for_way (way);

  if (!easing)
    return;
  bedrock_begin_member (text, "easing");
  anim_string_append_json_text (text, easing->name);
  if (easing->unit == 0 || way->arguments[0] == way->easing->usual_arguments[0])
    return;
  bedrock_begin_member (text, "easingArgs");
  anim_string_append_number (g_string_append_c (text, '['), way->arguments[0] / easing->unit, TRUE);
  g_string_append_c (text, ']');
}

/* side is 0 for pre and 1 for post. way may be NULL. */
static void
append_side (GString *text, const BedrockKey *key, gsize side, gboolean wrapped, const AnimWay *way)
{
  bedrock_begin_member (text, side == 0 ? "pre" : "post");
  g_string_append (text, wrapped ? "{\"vector\": " : "");
  append_vector (text, side == 0 ? key->pre : key->post, key->parts + 3 * side);
  if (wrapped && way)
    append_easing (text, way);
  g_string_append (text, wrapped ? "}" : "");
}

static char *
dup_key_text (BedrockWriter *self, const BedrockKey *key, gboolean wrapped)
{
  static const char *const known[] = { "pre", "post", "vector", "lerp_mode", "easing", "easingArgs", NULL };
  gboolean has_pre = !bedrock_values_equal (key->pre, key->post);
  g_autoptr (GString) others = g_string_new (",");
  GString *text = g_string_new (NULL);

  for (int c = 0; c < 3; c++)
    has_pre |= key->parts[c] != key->parts[3 + c];
  bedrock_copy_members (self, others, key->literal, known);
  if (!has_pre && !key->is_smooth && !wrapped && others->len == 1)
    {
      append_vector (text, key->post, key->parts + 3);
      return g_string_free (text, FALSE);
    }
  g_string_append_c (text, '{');
  if (has_pre)
    append_side (text, key, 0, wrapped, &key->arrival);
  if (has_pre || key->is_smooth || !wrapped)
    append_side (text, key, 1, wrapped, has_pre ? NULL : &key->arrival);
  else
    {
      append_vector (g_string_append (text, "\"vector\": "), key->post, key->parts + 3);
      append_easing (text, &key->arrival);
    }
  g_string_append (text, key->is_smooth ? ", \"lerp_mode\": \"catmullrom\"" : "");
  return g_string_free (g_string_append_c (g_string_append (text, others->str + 1), '}'), FALSE);
}

static gboolean
says_the_same (const BedrockKey *a, const BedrockKey *b)
{
  return bedrock_values_equal (a->pre, b->pre) && is_alike (a, b) && a->is_smooth == b->is_smooth
         && a->arrival.easing == b->arrival.easing
         && (!a->arrival.easing || a->arrival.easing->n_arguments == 0
             || a->arrival.arguments[0] == b->arrival.arguments[0]);
}

static guint
count_expressions (GArray *keys)
{
  guint count = 0;

  for (guint i = 0; i < keys->len; i++)
    for (gsize p = 0; p < G_N_ELEMENTS (key_at (keys, i)->parts); p++)
      count += key_at (keys, i)->parts[p] != NULL;
  return count;
}

/* GeckoLib's files may wrap each vector in an object. A channel that does not is left that way if it can be. */
static gboolean
wraps (BedrockWriter *self, const BedrockChannel *old)
{
  const AnimLiteral *key = old && old->keys->len > 0 ? key_at (old->keys, 0)->literal : NULL;

  if (!key)
    return is_geckolib (self, NULL);
  return anim_literal_get (key, "vector") || anim_literal_get (anim_literal_get (key, "post"), "vector");
}

GArray *
bedrock_plan_channel (BedrockWriter *self, const AnimClipChange *change, const BedrockChannel *old)
{
  g_autofree char *what =
      anim_clip_dup_channel_name (self->writer->library, self->index, change->node, change->channel);
  g_autoptr (AnimCurve) curve = fit (self, change->now, old, what);
  g_autoptr (GArray) keys = list_keys (curve, self->doc);
  g_autofree const BedrockKey **origins = complete_keys (keys, old);
  GArray *entries = bedrock_entries_new ();
  gboolean wrapped = wraps (self, old);

  for (guint i = 0; i < keys->len; i++)
    {
      const BedrockKey *key = key_at (keys, i);
      gboolean is_there =
          origins[i] && !old->is_constant && anim_time_compare (key->time, origins[i]->time) == 0;
      BedrockEntry entry = { key->time, is_there ? key->literal : NULL };

      if (!origins[i] || !says_the_same (key, origins[i]))
        entry.text = dup_key_text (self, key, wrapped || key->arrival.easing);
      else if (!is_there)
        entry.text = anim_literal_dup_source (self->file->tree, key->literal);
      g_array_append_val (entries, entry);
    }
  if (old && count_expressions (keys) < count_expressions (old->keys))
    anim_clip_writer_note (self->writer, _ ("%s loses the Molang of the keys that were changed or deleted"),
                           what);
  if (old && old->has_bad_keys)
    anim_clip_writer_note (self->writer, _ ("%s loses the keys that could not be read"), what);
  return entries;
}
