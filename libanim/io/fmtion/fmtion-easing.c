/* The file's easings as the engine's, and back. */
#include "io/css-values.h"
#include "io/fmtion/fmtion-private.h"
#include "io/patch.h"

#define BACK 1.70158
#define MOST_ARGUMENT 1e6

/* Those that have three sides. Their arguments are the same on each, but for the last when it eases both ways.
 */
static const struct
{
  const char *name, *dotted, *ours;
  double arguments[2], last_both_ways;
  gboolean takes_arguments;
} families[] = {
  { "Quad", "power1", "", { 2 }, 2 },
  { "Cubic", "power2", "", { 3 }, 3 },
  { "Quart", "power3", "", { 4 }, 4 },
  { "Quint", "power4", "", { 5 }, 5 },
  { "Sine", "sine", "sine-" },
  { "Expo", "expo", "expo-" },
  { "Circ", "circ", "circle-" },
  { "Bounce", "bounce", "bounce-" },
  { "Back", "back", "back-", { BACK }, BACK * 1.525, TRUE },
  { "Elastic", "elastic", "twang-", { 1, 0.3 }, 0.45, TRUE },
};

/* Indexed by AnimEaseSide. */
static const struct
{
  const char *name, *dotted, *ours;
} sides[] = { { "In", "in", "in" }, { "Out", "out", "out" }, { "InOut", "inOut", "in-out" } };

static const struct
{
  const char *name, *ours;
  double arguments[ANIM_MAX_EASING_ARGUMENTS];
} singles[] = {
  { "linear", "linear" },
  { "none", "linear" },
  { "hold", "hold" },
  { "step", "hold" },
  { "ease", ANIM_CUSTOM_EASING, { 0.25, 0.1, 0.25, 1 } },
  { "ease-in", ANIM_CUSTOM_EASING, { 0.42, 0, 1, 1 } },
  { "ease-out", ANIM_CUSTOM_EASING, { 0, 0, 0.58, 1 } },
  { "ease-in-out", ANIM_CUSTOM_EASING, { 0.42, 0, 0.58, 1 } },
  { "spring.smooth", "settle-out", { 0.8, 10 } },
  { "spring.bouncy", "settle-out", { 0.4, 16 } },
  { "spring.wobbly", "settle-out", { 0.25, 24 } },
};

static AnimWay
make_way (const char *name, const double *arguments)
{
  AnimWay way;

  anim_way_parse (name, &way);
  for (int i = 0; way.easing && i < way.easing->n_arguments; i++)
    way.arguments[i] = fmin (fmax (arguments[i], -MOST_ARGUMENT), MOST_ARGUMENT);
  return way;
}

static AnimWay
make_sided_way (gsize family, gsize side)
{
  g_autofree char *name = g_strconcat (families[family].ours, sides[side].ours, NULL);
  AnimWay way = make_way (name, families[family].arguments);

  if (side == ANIM_EASE_IN_OUT && way.easing->n_arguments > 0)
    way.arguments[way.easing->n_arguments - 1] = families[family].last_both_ways;
  return way;
}

/* "easeOutQuad", "power1.out" or "quad.out". */
static gboolean
names_sided (const char *name, gsize family, gsize side)
{
  const char *dot = strchr (name, '.');
  char joined[32];

  if (dot && g_ascii_strcasecmp (dot + 1, sides[side].dotted) != 0)
    return FALSE;
  if (!dot)
    g_snprintf (joined, sizeof joined, "ease%s%s", sides[side].name, families[family].name);
  else
    g_strlcpy (joined, name, MIN ((gsize) (dot - name) + 1, sizeof joined));
  return dot ? g_ascii_strcasecmp (joined, families[family].dotted) == 0
                   || g_ascii_strcasecmp (joined, families[family].name) == 0
             : g_ascii_strcasecmp (joined, name) == 0;
}

static gboolean
parse_sided (const char *name, const double *given, int n_given, AnimWay *out_way)
{
  for (gsize i = 0; i < G_N_ELEMENTS (families) * G_N_ELEMENTS (sides); i++)
    {
      gsize family = i / G_N_ELEMENTS (sides);

      if (!names_sided (name, family, i % G_N_ELEMENTS (sides)))
        continue;

      AnimWay way = make_sided_way (family, i % G_N_ELEMENTS (sides));

      if (n_given > (families[family].takes_arguments ? way.easing->n_arguments : 0))
        return FALSE;
      memcpy (way.arguments, given, (gsize) n_given * sizeof *given);
      *out_way = make_way (way.easing->name, way.arguments);
      return TRUE;
    }
  return FALSE;
}

gboolean
fmtion_parse_easing (const AnimLiteral *easing, AnimWay *out_way)
{
  const char *text = anim_literal_text (easing, "");
  g_autofree char *name = g_strstrip (g_strndup (text, strcspn (text, "(")));
  double given[6] = { 0 };
  int n_given = strchr (text, '(') ? anim_css_read_function (&text, given, &(guint){ 0 }) : 0;

  *out_way = (AnimWay){ ANIM_SEGMENT_LINEAR };
  if (anim_literal_numbers (anim_literal_get (easing, "controlPoints"), given, 4)
      || (n_given == 4 && g_ascii_strcasecmp (name, "cubic-bezier") == 0))
    {
      *out_way = make_way (ANIM_CUSTOM_EASING, given);
      return TRUE;
    }
  for (gsize i = 0; n_given == 0 && i < G_N_ELEMENTS (singles); i++)
    if (g_ascii_strcasecmp (name, singles[i].name) == 0)
      {
        *out_way = make_way (singles[i].ours, singles[i].arguments);
        return TRUE;
      }
  return !easing || (n_given >= 0 && parse_sided (name, given, n_given, out_way));
}

static const AnimLiteral *
get_given (const AnimLiteral *key, const char *name)
{
  const AnimLiteral *value = anim_literal_get (key, name);

  return anim_literal_is (value, ANIM_LITERAL_NULL) ? NULL : value;
}

FmtionEasings
fmtion_get_easings (const AnimLiteral *key)
{
  return (FmtionEasings){ get_given (key, "easing"), get_given (key, "ease") };
}

/* An "easing" governs the way that leaves its key, and an "ease" the way that arrives. On a key that has no
 * such way, it governs the other. */
const AnimLiteral *
fmtion_choose_easing (FmtionEasings from, FmtionEasings to, gboolean is_first, gboolean is_last)
{
  if (from.easing || to.ease)
    return from.easing ? from.easing : to.ease;
  if (is_last && to.easing)
    return to.easing;
  return is_first ? from.ease : NULL;
}

static char *
dup_call (const char *name, const double *arguments, int count)
{
  GString *text = g_string_new ("\"");

  g_string_append (text, name);
  for (int i = 0; i < count; i++)
    anim_string_append_number (g_string_append (text, i == 0 ? "(" : ", "), arguments[i], FALSE);
  return g_string_free (g_string_append (text, count > 0 ? ")\"" : "\""), FALSE);
}

/* Handles are parts of the way's length and rise, so one that does not rise cannot have any that do. */
AnimWay
fmtion_convert_handles (const AnimCurveKey *key)
{
  double span = anim_curve_key_get_span (key);
  double rise = key[1].value.v[0] - key[0].value.v[0];
  AnimHandle out = anim_handle_fit (key[0].out[0], 1, span);
  AnimHandle in = anim_handle_fit (key[1].in[0], -1, span);
  double points[] = { out.seconds / span, out.value / rise, 1 + in.seconds / span, 1 + in.value / rise };

  if (out.value == 0 && in.value == 0 && rise == 0)
    return (AnimWay){ ANIM_SEGMENT_LINEAR };
  for (int i = 0; i < 4; i++)
    points[i] = round (points[i] * 1e9) / 1e9;
  return fabs (points[1]) + fabs (points[3]) < MOST_ARGUMENT ? make_way (ANIM_CUSTOM_EASING, points)
                                                             : key->head.way;
}

static char *
dup_sided (const AnimWay *way)
{
  for (gsize family = 0; family < G_N_ELEMENTS (families); family++)
    {
      gsize side = way->easing->side;
      AnimWay usual = make_sided_way (family, side);
      g_autofree char *dotted = g_strjoin (".", families[family].dotted, sides[side].dotted, NULL);

      if (anim_ways_equal (&usual, way))
        return g_strdup_printf ("\"ease%s%s\"", sides[side].name, families[family].name);
      if (usual.easing == way->easing && families[family].takes_arguments)
        return dup_call (dotted, way->arguments, way->easing->n_arguments);
    }
  return NULL;
}

char *
fmtion_dup_easing (const AnimCurveKey *key)
{
  AnimWay way = anim_way_holds (&key->head.way) ? (AnimWay){ ANIM_SEGMENT_HOLD } : key->head.way;

  if (way.segment == ANIM_SEGMENT_BEZIER)
    way = fmtion_convert_handles (key);
  if (way.segment == ANIM_SEGMENT_BEZIER)
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (singles); i++)
    {
      AnimWay single = make_way (singles[i].ours, singles[i].arguments);

      if (anim_ways_equal (&single, &way))
        return dup_call (singles[i].name, NULL, 0);
    }
  return g_str_equal (way.easing->name, ANIM_CUSTOM_EASING) ? dup_call ("cubic-bezier", way.arguments, 4)
                                                            : dup_sided (&way);
}
