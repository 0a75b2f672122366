/* Style sheets, with selectors of types, classes and ids, and of what is inside what. */
#include "io/svg/svg-reader.h"

#include <glib/gi18n-lib.h>

#define SPACES " \t\r\n\f"
#define LONGEST_SELECTOR 1000

/* A rank holds, from the top: whether it is important, whether it is the element's own, the selector's
 * specificity, and its place in the file. */
#define IMPORTANT ((gint64) 1 << 62)
#define OWN ((gint64) 1 << 61)
#define SPECIFICITY_SHIFT 28

typedef struct
{
  GStrv parts; /* "rect", ".a", "#b" and "*", with " " and ">" between those of different elements */
  int n_parts;
  gint64 specificity;
  GArray *declarations;
} Rule;

static void
rule_clear (gpointer data)
{
  g_strfreev (((Rule *) data)->parts);
  g_array_unref (((Rule *) data)->declarations);
}

static char *
dup_without_comments (const char *text)
{
  GString *kept = g_string_new (NULL);

  for (const char *start = strstr (text, "/*"); start; start = strstr (text, "/*"))
    {
      const char *end = strstr (start + 2, "*/");

      g_string_append_len (kept, text, start - text);
      text = end ? end + 2 : "";
    }
  return g_string_free (g_string_append (kept, text), FALSE);
}

/* To the first of some characters that is outside all brackets and quotes, or to the end. */
static char *
skip_to (char *text, const char *stops)
{
  int depth = 0;

  for (char quote = 0; *text && (quote || depth > 0 || !strchr (stops, *text)); text++)
    if (quote)
      quote = (char) (*text == quote ? 0 : quote);
    else if (*text == '"' || *text == '\'')
      quote = *text;
    else
      depth += (strchr ("({[", *text) != NULL) - (strchr (")}]", *text) != NULL);
  return text;
}

/* Ends the text at the first of stops, gives what was before that, and moves past it. */
static char *
cut (char **inout_text, const char *stops)
{
  char *start = *inout_text;
  char *end = skip_to (start, stops);

  *inout_text = end + (*end != '\0');
  *end = '\0';
  return g_strstrip (start);
}

static GArray *
read_declarations (SvgReader *reader, char *text, gint64 rank)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (SvgDeclaration));

  while (*text && svg_spend (reader, 1))
    {
      char *value = cut (&text, ";");
      char *name = cut (&value, ":");
      char *mark = strstr (value, "!important");

      if (mark)
        *mark = '\0';
      if (*name && *g_strstrip (value))
        g_array_append_vals (list,
                             &(SvgDeclaration){ g_string_chunk_insert_const (reader->strings, name),
                                                g_string_chunk_insert_const (reader->strings, value),
                                                rank | (mark ? IMPORTANT : 0) },
                             1);
    }
  return list;
}

static gboolean
read_selector (const char *text, Rule *rule)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();

  if (!*text || *text == '>' || g_str_has_suffix (text, ">") || strpbrk (text, "@[]:+~\\|()")
      || strlen (text) > LONGEST_SELECTOR)
    return FALSE;
  for (; *text; rule->n_parts++)
    {
      gsize gap = strspn (text, SPACES ">");
      g_autofree char *part = g_strndup (text, gap > 0 ? gap : 1 + strcspn (text + 1, SPACES ">.#"));

      g_strv_builder_add (parts, gap == 0 ? part : strchr (part, '>') ? ">" : " ");
      if (gap == 0 && *part != '*')
        rule->specificity += *part == '#' ? 1 << 20 : *part == '.' ? 1 << 10 : 1;
      text += strlen (part);
    }
  rule->parts = g_strv_builder_end (parts);
  return TRUE;
}

/* Rules are filed under the last part of their selectors. */
static void
add_rule (SvgReader *reader, const char *selector, GArray *declarations)
{
  Rule rule = { 0 };

  if (!read_selector (selector, &rule))
    {
      svg_note (reader, _ ("The style rule “%.60s” was not applied"), selector);
      return;
    }

  GArray *rules = g_hash_table_lookup (reader->rules, rule.parts[rule.n_parts - 1]);

  if (!rules)
    {
      rules = g_array_new (FALSE, FALSE, sizeof (Rule));
      g_array_set_clear_func (rules, rule_clear);
      g_hash_table_insert (reader->rules, rule.parts[rule.n_parts - 1], rules);
    }
  rule.declarations = g_array_ref (declarations);
  g_array_append_val (rules, rule);
}

void
svg_add_style_sheet (SvgReader *reader, const char *text)
{
  g_autofree char *sheet = dup_without_comments (text);

  for (char *rest = g_strstrip (sheet); *rest && svg_spend (reader, 1); rest += strspn (rest, SPACES))
    {
      gboolean has_block = *skip_to (rest, "{;") == '{';
      char *selectors = cut (&rest, "{;");
      char *block = has_block ? cut (&rest, "}") : selectors + strlen (selectors);
      g_autoptr (GArray) declarations = read_declarations (reader, block, ++reader->n_rules);

      while (*selectors && svg_spend (reader, 1))
        add_rule (reader, cut (&selectors, ","), declarations);
    }
}

static gboolean
has_class (const xmlNode *node, const char *name)
{
  return svg_is_among (name, anim_xml_text (node, "class", ""));
}

static gboolean
matches (SvgReader *reader, const xmlNode *node, char *const *parts, int count)
{
  if (!node || node->type != XML_ELEMENT_NODE || !svg_spend (reader, 1))
    return FALSE;
  for (; count > 0 && !strchr (" >", *parts[count - 1]); count--)
    {
      const char *part = parts[count - 1];
      gboolean fits = *part == '.'   ? has_class (node, part + 1)
                      : *part == '#' ? g_str_equal (anim_xml_text (node, "id", ""), part + 1)
                                     : *part == '*' || anim_xml_is (node, part);

      if (!fits)
        return FALSE;
    }
  for (node = node->parent; count > 0 && node; node = *parts[count - 1] == '>' ? NULL : node->parent)
    if (matches (reader, node, parts, count - 1))
      return TRUE;
  return count == 0;
}

static void
add_matching (SvgReader *reader, const xmlNode *node, const char *prefix, const char *name, GArray *list)
{
  g_autofree char *key = g_strconcat (prefix, name, NULL);
  GArray *rules = g_hash_table_lookup (reader->rules, key);

  for (guint r = 0; rules && r < rules->len && !reader->error; r++)
    {
      const Rule *rule = &g_array_index (rules, Rule, r);
      guint first = list->len;

      if (matches (reader, node, rule->parts, rule->n_parts) && svg_spend (reader, rule->declarations->len))
        g_array_append_vals (list, rule->declarations->data, rule->declarations->len);
      for (guint i = first; i < list->len; i++)
        g_array_index (list, SvgDeclaration, i).rank |= rule->specificity << SPECIFICITY_SHIFT;
    }
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const SvgDeclaration *) a)->rank;
  gint64 second = ((const SvgDeclaration *) b)->rank;

  return (first > second) - (first < second);
}

GArray *
svg_list_declarations (SvgReader *reader, const xmlNode *node)
{
  g_autofree char *own = dup_without_comments (anim_xml_text (node, "style", ""));
  g_auto (GStrv) classes = g_strsplit (anim_xml_text (node, "class", ""), " ", -1);
  GArray *list = read_declarations (reader, own, OWN);

  add_matching (reader, node, "*", "", list);
  add_matching (reader, node, "", (const char *) node->name, list);
  add_matching (reader, node, "#", anim_xml_text (node, "id", ""), list);
  for (char **name = classes; *name; name++)
    add_matching (reader, node, ".", *name, list);
  g_array_sort (list, compare_ranks);
  return list;
}
