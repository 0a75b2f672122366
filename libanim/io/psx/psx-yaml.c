#include "io/psx/psx-yaml.h"

#include "base/error.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  AnimLiteralTree *tree;
  const char *text;
  gsize at, line, end; /* line is where that of at starts */
  int depth;
  GError **error;
} Parser;

static gboolean parse_node (Parser *parser, gssize indent, AnimLiteral *value);
static gboolean parse_inline (Parser *parser, gssize indent, const char *stops, AnimLiteral *value);

gboolean
psx_yaml_fail (const AnimLiteralTree *tree, gsize offset, const char *cause, GError **error)
{
  const char *text = g_bytes_get_data (tree->bytes, NULL);
  int line = 1;

  for (gsize i = 0; i < offset; i++)
    line += text[i] == '\n';
  return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Line %d: %s"), line, cause);
}

gboolean
psx_yaml_is_flow (const AnimLiteralTree *tree, const AnimLiteral *container)
{
  const char *text = g_bytes_get_data (tree->bytes, NULL);

  return container->type >= ANIM_LITERAL_LIST && strchr ("[{", text[container->start]);
}

static gboolean
fail (const Parser *parser, gsize offset, const char *cause)
{
  return psx_yaml_fail (parser->tree, offset, cause, parser->error);
}

/* A line break stands in for the end. */
static char
char_at (const Parser *parser, gsize offset)
{
  return (char) (offset < parser->end ? parser->text[offset] : '\n');
}

static gboolean
is_mark (const Parser *parser, gsize offset, char mark)
{
  return char_at (parser, offset) == mark && g_ascii_isspace (char_at (parser, offset + 1));
}

/* Gives the number of line breaks passed. */
static int
skip_space (Parser *parser)
{
  int breaks = 0;

  while (parser->at < parser->end && g_ascii_isspace (parser->text[parser->at]))
    if (parser->text[parser->at++] == '\n')
      {
        parser->line = parser->at;
        breaks++;
      }
  return breaks;
}

static void
skip_comments (Parser *parser)
{
  for (skip_space (parser); char_at (parser, parser->at) == '#'; skip_space (parser))
    while (char_at (parser, parser->at) != '\n')
      parser->at++;
}

/* -1 at the end. */
static gssize
get_column (const Parser *parser)
{
  return parser->at < parser->end ? (gssize) (parser->at - parser->line) : -1;
}

/* Of the name that starts here, or 0 if none does. */
static gsize
find_colon (const Parser *parser)
{
  if (strchr ("\"'[{", char_at (parser, parser->at)))
    return 0;
  for (gsize i = parser->at; char_at (parser, i) != '\n'; i++)
    if (is_mark (parser, i, ':'))
      return i;
  return 0;
}

static const char *
keep (Parser *parser, const char *text, gsize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);

  return anim_literal_tree_keep (parser->tree, valid);
}

/* One break is a space, and each further one a break. */
static void
append_space (const Parser *parser, GString *text, gsize from, int breaks)
{
  if (breaks == 0)
    g_string_append_len (text, parser->text + from, (gssize) (parser->at - from));
  for (int i = breaks > 1; i < breaks; i++)
    g_string_append_c (text, breaks > 1 ? '\n' : ' ');
}

static gboolean
ends_plain (const Parser *parser, const char *stops)
{
  return parser->at >= parser->end || strchr (stops, parser->text[parser->at])
         || (*stops && is_mark (parser, parser->at, ':'));
}

static void
parse_plain (Parser *parser, gssize indent, const char *stops, GString *text, AnimLiteral *value)
{
  while (!ends_plain (parser, stops))
    {
      while (!ends_plain (parser, stops) && !g_ascii_isspace (parser->text[parser->at]))
        g_string_append_c (text, parser->text[parser->at++]);
      value->end = (guint32) parser->at;

      int breaks = skip_space (parser);

      if (ends_plain (parser, stops) || parser->text[parser->at] == '#'
          || (breaks > 0 && !*stops && (get_column (parser) <= indent || find_colon (parser))))
        return;
      append_space (parser, text, value->end, breaks);
    }
}

static gboolean
read_hex (Parser *parser, int digits, gunichar *out_code)
{
  for (*out_code = 0; digits > 0 && g_ascii_isxdigit (char_at (parser, parser->at)); digits--)
    *out_code = *out_code * 16 + (gunichar) g_ascii_xdigit_value (parser->text[parser->at++]);
  return digits == 0;
}

/* From after the backslash. */
static gboolean
parse_escape (Parser *parser, GString *text)
{
  static const char letters[] = "\\\"/ abtnvfreN_LP";
  static const gunichar codes[] = {
    '\\', '"', '/', ' ', 7, 8, 9, 10, 11, 12, 13, 27, 0x85, 0xa0, 0x2028, 0x2029
  };
  char letter = char_at (parser, parser->at);
  const char *known = strchr (letters, letter);
  gunichar code = known ? codes[known - letters] : 0;
  gunichar low = 0;

  if (letter == '\r' || letter == '\n')
    {
      skip_space (parser);
      return TRUE;
    }
  parser->at++;
  if (!known
      && (!strchr ("xuU", letter)
          || !read_hex (parser,
                        letter == 'x'   ? 2
                        : letter == 'u' ? 4
                                        : 8,
                        &code)))
    return fail (parser, parser->at, _ ("a text has an escape that YAML lacks"));
  if (code >> 10 == 0x36 && char_at (parser, parser->at) == '\\' && char_at (parser, parser->at + 1) == 'u')
    {
      parser->at += 2;
      if (read_hex (parser, 4, &low) && low >> 10 == 0x37)
        code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
    }
  g_string_append_unichar (text, code && g_unichar_validate (code) ? code : 0xfffd);
  return TRUE;
}

static gboolean
parse_quoted (Parser *parser, GString *text, AnimLiteral *value)
{
  char quote = parser->text[parser->at++];

  while (parser->at < parser->end)
    {
      gsize from = parser->at;
      char c = parser->text[from];

      if (g_ascii_isspace (c))
        {
          append_space (parser, text, from, skip_space (parser));
          continue;
        }
      value->end = (guint32) ++parser->at;
      if (c == '\'' && quote == '\'' && char_at (parser, parser->at) == '\'')
        g_string_append_c (text, parser->text[parser->at++]);
      else if (c == quote)
        return TRUE;
      else if (c != '\\' || quote != '"')
        g_string_append_c (text, c);
      else if (!parse_escape (parser, text))
        return FALSE;
    }
  return fail (parser, value->start, _ ("a quotation mark is never closed"));
}

static gboolean
parse_flow_item (Parser *parser, gboolean is_named, AnimLiteral *item)
{
  AnimLiteral name = { 0 };

  if (is_named && !parse_inline (parser, 0, ",]}", &name))
    return FALSE;
  if (is_named && (name.type != ANIM_LITERAL_TEXT || char_at (parser, parser->at) != ':'))
    return fail (parser, name.start, _ ("a name and a colon are expected"));
  parser->at += (gsize) is_named;
  skip_comments (parser);
  if (!parse_inline (parser, 0, ",]}", item))
    return FALSE;
  item->name = name.text;
  item->first = is_named ? name.start : item->start;
  return TRUE;
}

static gboolean
parse_flow (Parser *parser, AnimLiteral *value)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (AnimLiteral));
  char close = parser->text[parser->at++] == '{' ? '}' : ']';

  value->type = close == '}' ? ANIM_LITERAL_TABLE : ANIM_LITERAL_LIST;
  for (skip_comments (parser); char_at (parser, parser->at) != close; skip_comments (parser))
    {
      AnimLiteral item = { 0 };

      if (!parse_flow_item (parser, close == '}', &item)
          || !anim_literal_tree_add (parser->tree, items, &item, parser->error))
        return FALSE;
      if (char_at (parser, parser->at) == ',')
        parser->at++;
      else if (char_at (parser, parser->at) != close)
        return fail (parser, value->start, _ ("a bracket is never closed, or a comma is missing"));
    }
  value->end = (guint32) ++parser->at;
  anim_literal_tree_fill (parser->tree, value, items);
  return TRUE;
}

static gboolean
descend (Parser *parser)
{
  g_autofree char *cause =
      ++parser->depth > ANIM_MAX_LITERAL_DEPTH
          ? g_strdup_printf (_ ("it is nested too deeply, past the limit of %d"), ANIM_MAX_LITERAL_DEPTH)
          : NULL;

  return !cause || fail (parser, parser->at, cause);
}

/* A scalar or something in brackets. stops are what ends a plain scalar, and are "" outside of brackets. */
static gboolean
parse_inline (Parser *parser, gssize indent, const char *stops, AnimLiteral *value)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char first = char_at (parser, parser->at);

  *value = (AnimLiteral){ ANIM_LITERAL_TEXT, .start = (guint32) parser->at, .end = (guint32) parser->at };
  if (first == '{' || first == '[')
    {
      if (!descend (parser) || !parse_flow (parser, value))
        return FALSE;
      parser->depth--;
    }
  else if (first != '"' && first != '\'')
    parse_plain (parser, indent, stops, text, value);
  else if (!parse_quoted (parser, text, value))
    return FALSE;
  if (value->type == ANIM_LITERAL_TEXT)
    value->text = keep (parser, text->str, text->len);
  skip_comments (parser);
  return TRUE;
}

/* From after the colon or the dash of an entry that starts in that column. */
static gboolean
parse_entry (Parser *parser, gssize column, gboolean is_named, AnimLiteral *value)
{
  gsize line = parser->line;

  *value = (AnimLiteral){ ANIM_LITERAL_TEXT, .start = (guint32) parser->at, .end = (guint32) parser->at,
                          .text = "" };
  skip_comments (parser);
  if (parser->at < parser->end && parser->line == line && is_named)
    return parse_inline (parser, column, "", value);
  if (get_column (parser) > column
      || (is_named && get_column (parser) == column && is_mark (parser, parser->at, '-')))
    return parse_node (parser, column, value);
  return TRUE;
}

static gboolean
parse_block (Parser *parser, gboolean is_named, AnimLiteral *value)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (AnimLiteral));
  gssize column = get_column (parser);

  *value = (AnimLiteral){ is_named ? ANIM_LITERAL_TABLE : ANIM_LITERAL_LIST, .start = (guint32) parser->at };
  while (get_column (parser) == column && is_named != is_mark (parser, parser->at, '-'))
    {
      gsize first = parser->at;
      gsize mark = is_named ? find_colon (parser) : first;
      gsize length = mark - first;
      AnimLiteral item;

      if (mark == 0)
        return fail (parser, first, _ ("a name and a colon are expected"));
      parser->at = mark + 1;
      if (!parse_entry (parser, column, is_named, &item))
        return FALSE;
      while (length > 0 && parser->text[first + length - 1] == ' ')
        length--;
      item.name = is_named ? keep (parser, parser->text + first, length) : NULL;
      item.first = (guint32) first;
      value->end = item.end;
      if (!anim_literal_tree_add (parser->tree, items, &item, parser->error))
        return FALSE;
    }
  anim_literal_tree_fill (parser->tree, value, items);
  return TRUE;
}

static gboolean
parse_node (Parser *parser, gssize indent, AnimLiteral *value)
{
  gboolean is_list = is_mark (parser, parser->at, '-');

  if (!is_list && !find_colon (parser))
    return parse_inline (parser, indent, "", value);
  if (!descend (parser) || !parse_block (parser, !is_list, value))
    return FALSE;
  parser->depth--;
  return TRUE;
}

gboolean
psx_yaml_parse (AnimLiteralTree *tree, gsize start, gsize end, AnimLiteral *out_value, GError **error)
{
  Parser parser = { tree, g_bytes_get_data (tree->bytes, NULL), start, start, end, .error = error };

  skip_comments (&parser);
  return parse_node (&parser, -1, out_value)
         && (parser.at >= end || fail (&parser, parser.at, _ ("its indentation fits nothing above it")));
}

char *
psx_yaml_dup_scalar (const char *text)
{
  GString *quoted = g_string_new ("\"");
  gboolean is_plain = !*text || (g_ascii_isalnum (*text) && !g_str_has_suffix (text, " "));

  for (const char *at = text; *at; at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      is_plain = is_plain && (g_ascii_isalnum (*at) || strchr (" _-.()/", *at));
      if (c == '"' || c == '\\')
        g_string_append_printf (quoted, "\\%c", *at);
      else if (g_ascii_isprint (*at))
        g_string_append_c (quoted, *at);
      else
        g_string_append_printf (quoted, c > 0xffff ? "\\U%08X" : c > 0xff ? "\\u%04X" : "\\x%02X", c);
    }
  return g_string_free (is_plain ? g_string_assign (quoted, text) : g_string_append_c (quoted, '"'), FALSE);
}
