/* A channel's keys: as the file has them, and as the curve engine does. */
#include "io/bedrock/bedrock-private.h"

#include <float.h>

#define EASINGS(name, ours, ...)                                                                               \
  { "easeIn" name, ours "in", __VA_ARGS__ }, { "easeOut" name, ours "out", __VA_ARGS__ },                      \
  {                                                                                                            \
    "easeInOut" name, ours "in-out", __VA_ARGS__                                                               \
  }

static const BedrockEasing easings[] = {
  EASINGS ("Sine", "sine-", 0),
  EASINGS ("Quad", "", 2),
  EASINGS ("Cubic", "", 3),
  EASINGS ("Quart", "", 4),
  { "easeInQuint", "in", 4 }, /* as GeckoLib plays it */
  { "easeOutQuint", "out", 5 },
  { "easeInOutQuint", "in-out", 5 },
  EASINGS ("Expo", "expo-", 0),
  EASINGS ("Circ", "circle-", 0),
  EASINGS ("Back", "back-", 0, 1.70158),
  EASINGS ("Elastic", "wobble-", 0, 1),
  EASINGS ("Bounce", "rebound-", 0, 1),
  { "step", "steps-in", 0, 1 },
};

const BedrockEasing *
bedrock_easing_for_way (const AnimWay *way)
{
  for (gsize i = 0; way->segment == ANIM_SEGMENT_EASING && i < G_N_ELEMENTS (easings); i++)
    if (g_str_equal (easings[i].ours, way->easing->name)
        && (easings[i].power == 0 || easings[i].power == way->arguments[0]))
      return &easings[i];
  return NULL;
}

gboolean
bedrock_parse_number (const char *text, double *out_number)
{
  char *end = NULL;

  *out_number = g_ascii_strtod (text, &end);
  return end != text && end[strspn (end, " \t")] == '\0';
}

static void
read_easing (const AnimLiteral *table, AnimWay *inout_way, const char **out_unknown)
{
  const char *name = anim_literal_text (anim_literal_get (table, "easing"), "linear");
  const AnimLiteral *given = anim_literal_at (anim_literal_get (table, "easingArgs"), 0);
  double argument = anim_literal_number (given, NAN);

  if (g_ascii_strcasecmp (name, "linear") == 0 || g_ascii_strcasecmp (name, "none") == 0)
    return;
  if (anim_literal_is (given, ANIM_LITERAL_TEXT) && !bedrock_parse_number (given->text, &argument))
    argument = NAN;
  for (const BedrockEasing *easing = easings; easing < easings + G_N_ELEMENTS (easings); easing++)
    if (g_ascii_strcasecmp (easing->name, name) == 0)
      {
        anim_way_parse (easing->ours, inout_way);
        if (easing->power > 0)
          inout_way->arguments[0] = easing->power;
        else if (easing->unit > 0 && fabs (argument) < 1e6)
          inout_way->arguments[0] = argument * easing->unit;
        return;
      }
  *out_unknown = name;
}

static gboolean
read_vector (const AnimLiteral *vector, double rest, AnimValue *out_value, const AnimLiteral **out_parts)
{
  if (anim_literal_is (vector, ANIM_LITERAL_TABLE))
    vector = anim_literal_get (vector, "vector");
  if (!vector || (vector->type == ANIM_LITERAL_LIST && vector->count != 1 && vector->count != 3))
    return FALSE;
  for (guint c = 0; c < 3; c++)
    {
      const AnimLiteral *part = vector->type == ANIM_LITERAL_LIST ? &vector->items[c % vector->count] : vector;
      double number = anim_literal_number (part, NAN);

      if (part->type == ANIM_LITERAL_TEXT && !bedrock_parse_number (part->text, &number))
        {
          number = rest;
          out_parts[c] = part;
        }
      if (!(fabs (number) <= FLT_MAX))
        return FALSE;
      out_value->v[c] = number;
    }
  return TRUE;
}

static gboolean
read_key (BedrockKey *key, double rest, const char **out_unknown)
{
  const AnimLiteral *pre = anim_literal_get (key->literal, "pre");
  const AnimLiteral *post = anim_literal_get (key->literal, "post");
  const AnimLiteral *either = post ? post : pre ? pre : key->literal;
  const char *mode = anim_literal_text (anim_literal_get (key->literal, "lerp_mode"), "linear");

  key->is_smooth = g_ascii_strcasecmp (mode, "catmullrom") == 0;
  if (!key->is_smooth && g_ascii_strcasecmp (mode, "linear") != 0)
    *out_unknown = mode;
  key->arrival = (AnimWay){ ANIM_SEGMENT_LINEAR };
  read_easing (key->literal, &key->arrival, out_unknown);
  read_easing (post, &key->arrival, out_unknown);
  read_easing (pre, &key->arrival, out_unknown);
  return read_vector (pre ? pre : either, rest, &key->pre, key->parts)
         && read_vector (either, rest, &key->post, key->parts + 3);
}

static gboolean
has_times (const AnimLiteral *channel)
{
  return channel->type == ANIM_LITERAL_TABLE && !anim_literal_get (channel, "vector")
         && !anim_literal_get (channel, "pre") && !anim_literal_get (channel, "post");
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return anim_time_compare (((const BedrockKey *) a)->time, ((const BedrockKey *) b)->time);
}

/* Of two at one time the later counts. */
static void
settle_keys (BedrockChannel *channel)
{
  guint count = 0;

  g_array_sort (channel->keys, compare_keys);
  for (guint i = 0; i < channel->keys->len; i++)
    {
      const BedrockKey *key = &g_array_index (channel->keys, BedrockKey, i);

      if (i + 1 < channel->keys->len && compare_keys (key, key + 1) == 0)
        channel->has_bad_keys = TRUE;
      else
        g_array_index (channel->keys, BedrockKey, count++) = *key;
    }
  g_array_set_size (channel->keys, count);
}

void
bedrock_channel_read_keys (BedrockChannel *channel, AnimRate rate, const char **out_unknown)
{
  channel->is_constant = !has_times (channel->literal);
  for (guint i = 0; i < (channel->is_constant ? 1 : channel->literal->count); i++)
    {
      BedrockKey key = { .literal = channel->is_constant ? channel->literal : &channel->literal->items[i] };
      double seconds = 0;

      if ((channel->is_constant || (bedrock_parse_number (key.literal->name, &seconds) && isfinite (seconds)))
          && read_key (&key, channel->rest, out_unknown))
        {
          key.time = anim_time_from_seconds (seconds, rate, 0);
          g_array_append_val (channel->keys, key);
        }
      else
        channel->has_bad_keys = TRUE;
    }
  settle_keys (channel);
}

const BedrockKey *
bedrock_find_molang (GArray *keys)
{
  for (guint i = 0; i < keys->len; i++)
    if (bedrock_key_has_molang (&g_array_index (keys, BedrockKey, i)))
      return &g_array_index (keys, BedrockKey, i);
  return NULL;
}

static gboolean
jumps (const BedrockKey *key)
{
  return !bedrock_values_equal (key->pre, key->post);
}

static AnimWay
way_to (const BedrockKey *key)
{
  if (key[-1].is_smooth || key->is_smooth)
    return (AnimWay){ ANIM_SEGMENT_BEZIER };
  if (jumps (key) && bedrock_values_equal (key[-1].post, key->pre))
    return (AnimWay){ ANIM_SEGMENT_HOLD };
  return key->arrival;
}

/* The engine closes a spline by the keys next to the ends, which are not the file's if those jump. */
static void
close_by_hand (GArray *made, const BedrockKey *first, const BedrockKey *last)
{
  AnimCurveKey *start = &g_array_index (made, AnimCurveKey, 0);
  AnimCurveKey *end = &g_array_index (made, AnimCurveKey, made->len - 1);

  for (int c = 0; c < 3; c++)
    {
      double rise = (first[1].pre.v[c] - last[-1].post.v[c]) / 6;

      start->out[c] = (AnimHandle){ anim_curve_key_get_span (start) / 3, rise };
      end->in[c] = (AnimHandle){ anim_curve_key_get_span (end - 1) / -3, 0 - rise };
    }
  if (!jumps (first))
    start->handles = ANIM_HANDLES_BROKEN;
  if (!jumps (last))
    end->handles = ANIM_HANDLES_BROKEN;
}

GArray *
bedrock_keys_translate (GArray *keys, AnimRate rate, gboolean loops)
{
  GArray *made = g_array_new (FALSE, FALSE, sizeof (AnimCurveKey));
  const BedrockKey *first = (BedrockKey *) keys->data;
  gboolean any_smooth = FALSE;

  if (keys->len == 0)
    return made;

  const BedrockKey *last = first + keys->len - 1;
  gboolean is_plain =
      keys->len < 3 || !(jumps (first) || jumps (first + 1) || jumps (last - 1) || jumps (last));

  for (const BedrockKey *key = first; key <= last; key++)
    any_smooth |= key->is_smooth;
  for (const BedrockKey *key = first; key <= last; key++)
    {
      AnimWay way = key < last ? way_to (key + 1)
                               : (AnimWay){ key->is_smooth ? ANIM_SEGMENT_BEZIER : ANIM_SEGMENT_LINEAR };
      AnimHandleMode handles = !any_smooth                           ? ANIM_HANDLES_BROKEN
                               : loops && is_plain && keys->len >= 3 ? ANIM_HANDLES_CLOSED_SPLINE
                                                                     : ANIM_HANDLES_SPLINE;
      AnimTime just_before = anim_time_subtract (key->time, anim_time_from_frames (ANIM_JUMP_FRAMES, rate));

      /* What comes before time 0 is never played. */
      if (jumps (key) && (key > first ? way_to (key).segment != ANIM_SEGMENT_HOLD : key->time.num > 0))
        g_array_append_vals (made, &(AnimCurveKey){ { just_before, { ANIM_SEGMENT_HOLD } }, key->pre, handles },
                             1);
      g_array_append_vals (made, &(AnimCurveKey){ { key->time, way }, key->post, handles }, 1);
    }
  if (loops && any_smooth && !is_plain)
    close_by_hand (made, first, last);
  return made;
}
