#include "base/error.h"
#include "io/literal.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  AnimLiteralTree *tree;
  const char *start, *at, *end;
  GString *scratch;
} Parser;

static gboolean parse_value (Parser *parser, AnimLiteral *value, int depth, GError **error);

static gboolean
fail (const Parser *parser, GError **error)
{
  int line = 1;

  for (const char *each = parser->start; each < parser->at; each++)
    line += *each == '\n';
  if (parser->at >= parser->end)
    return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its JSON is cut short, on line %d"), line);
  return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its JSON is broken on line %d"), line);
}

static gboolean
take (Parser *parser, const char *word)
{
  gsize length = strlen (word);

  if ((gsize) (parser->end - parser->at) < length || memcmp (parser->at, word, length) != 0)
    return FALSE;
  parser->at += length;
  return TRUE;
}

static void
skip_past (Parser *parser, const char *word)
{
  while (parser->at < parser->end && !take (parser, word))
    parser->at++;
}

/* Zeros count as space, since containers pad with them. */
static void
skip_space (Parser *parser)
{
  while (parser->at < parser->end)
    if (g_ascii_isspace (*parser->at) || *parser->at == '\0')
      parser->at++;
    else if (take (parser, "//"))
      skip_past (parser, "\n");
    else if (take (parser, "/*"))
      skip_past (parser, "*/");
    else
      return;
}

static gboolean
parse_code (Parser *parser, gunichar *out_code)
{
  *out_code = 0;
  for (int i = 0; i < 4; i++)
    {
      if (parser->at >= parser->end || !g_ascii_isxdigit (*parser->at))
        return FALSE;
      *out_code = *out_code << 4 | (gunichar) g_ascii_xdigit_value (*parser->at++);
    }
  return TRUE;
}

static gboolean
parse_escape (Parser *parser)
{
  static const char letters[] = "\"\\/bfnrt";
  const char *letter = parser->at < parser->end && *parser->at ? strchr (letters, *parser->at) : NULL;
  gunichar code = 0;
  gunichar low = 0;

  if (letter)
    {
      g_string_append_c (parser->scratch, "\"\\/\b\f\n\r\t"[letter - letters]);
      parser->at++;
      return TRUE;
    }
  if (!take (parser, "u") || !parse_code (parser, &code))
    return FALSE;

  const char *after = parser->at;

  if (code >> 10 == 0x36 && take (parser, "\\u") && parse_code (parser, &low) && low >> 10 == 0x37)
    code = 0x10000 + ((code & 0x3ff) << 10 | (low & 0x3ff));
  else
    parser->at = after;
  g_string_append_unichar (parser->scratch, code != 0 && g_unichar_validate (code) ? code : 0xfffd);
  return TRUE;
}

/* After the opening quote. Gives NULL if it is broken. */
static const char *
parse_text (Parser *parser)
{
  GString *text = g_string_truncate (parser->scratch, 0);

  while (!take (parser, "\""))
    {
      const char *plain = parser->at;

      while (parser->at < parser->end && *parser->at != '"' && *parser->at != '\\')
        parser->at++;
      g_string_append_len (text, plain, parser->at - plain);
      if (parser->at >= parser->end || (take (parser, "\\") && !parse_escape (parser)))
        return NULL;
    }

  g_autofree char *mended = g_utf8_validate_len (text->str, text->len, NULL)
                                ? NULL
                                : g_utf8_make_valid (text->str, (gssize) text->len);

  return anim_literal_tree_keep (parser->tree, mended ? mended : text->str);
}

static gboolean
parse_number (Parser *parser, AnimLiteral *value)
{
  const char *start = parser->at;
  char *end = NULL;

  while (parser->at < parser->end && *parser->at && strchr ("0123456789+-.eE", *parser->at))
    parser->at++;
  g_string_append_len (g_string_truncate (parser->scratch, 0), start, parser->at - start);
  value->type = ANIM_LITERAL_NUMBER;
  value->number = g_ascii_strtod (parser->scratch->str, &end);
  return parser->at > start && *end == '\0' && isfinite (value->number);
}

static gboolean
parse_name (Parser *parser, AnimLiteral *member)
{
  member->name = take (parser, "\"") ? parse_text (parser) : NULL;
  skip_space (parser);
  return member->name && take (parser, ":");
}

static gboolean
parse_items (Parser *parser, AnimLiteral *container, int depth, GError **error)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (AnimLiteral));
  const char *closing = container->type == ANIM_LITERAL_TABLE ? "}" : "]";
  gboolean may_follow = TRUE;

  if (depth >= ANIM_MAX_LITERAL_DEPTH)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Its JSON is nested more than %d deep"),
                      ANIM_MAX_LITERAL_DEPTH);
  for (skip_space (parser); !take (parser, closing); skip_space (parser))
    {
      AnimLiteral item = { .first = (guint32) (parser->at - parser->start) };

      if (!may_follow || (container->type == ANIM_LITERAL_TABLE && !parse_name (parser, &item)))
        return fail (parser, error);
      if (!parse_value (parser, &item, depth + 1, error)
          || !anim_literal_tree_add (parser->tree, items, &item, error))
        return FALSE;
      skip_space (parser);
      may_follow = take (parser, ",");
    }
  anim_literal_tree_fill (parser->tree, container, items);
  return TRUE;
}

static gboolean
parse_simple (Parser *parser, AnimLiteral *value)
{
  if (take (parser, "\""))
    {
      value->type = ANIM_LITERAL_TEXT;
      value->text = parse_text (parser);
      return value->text != NULL;
    }
  value->number = take (parser, "true");
  value->type = value->number != 0 || take (parser, "false") ? ANIM_LITERAL_SWITCH : ANIM_LITERAL_NULL;
  return value->type == ANIM_LITERAL_SWITCH || take (parser, "null") || parse_number (parser, value);
}

static gboolean
parse_value (Parser *parser, AnimLiteral *value, int depth, GError **error)
{
  skip_space (parser);
  value->start = (guint32) (parser->at - parser->start);
  if (take (parser, "{") || take (parser, "["))
    value->type = parser->at[-1] == '{' ? ANIM_LITERAL_TABLE : ANIM_LITERAL_LIST;

  gboolean done = value->type >= ANIM_LITERAL_LIST ? parse_items (parser, value, depth, error)
                                                   : parse_simple (parser, value) || fail (parser, error);

  value->end = (guint32) (parser->at - parser->start);
  return done;
}

AnimLiteralTree *
anim_literal_parse_json (GBytes *bytes, GError **error)
{
  g_autoptr (AnimLiteralTree) tree = anim_literal_tree_new (bytes);
  g_autoptr (GString) scratch = g_string_new (NULL);
  gsize size = g_bytes_get_size (bytes);
  const char *text = size > 0 ? g_bytes_get_data (bytes, NULL) : "";
  Parser parser = { tree, text, text, text + MIN (size, G_MAXUINT32), scratch };

  if (take (&parser, "\xff\xfe") || take (&parser, "\xfe\xff"))
    {
      anim_fail (error, ANIM_ERROR_UNSUPPORTED,
                 _ ("It is in UTF-16, which its own programs do not read. Save it as UTF-8"));
      return NULL;
    }
  take (&parser, "\xef\xbb\xbf");
  if (!parse_value (&parser, &tree->root, 0, error))
    return NULL;
  tree->root.first = tree->root.start;
  skip_space (&parser);
  return parser.at == parser.end || fail (&parser, error) ? g_steal_pointer (&tree) : NULL;
}

char
anim_json_head_find (const char *head, const char *name)
{
  Parser parser = { NULL, head, head, head + strlen (head) };

  take (&parser, "\xef\xbb\xbf");
  skip_space (&parser);
  for (int depth = take (&parser, "{"); depth > 0 && parser.at < parser.end; skip_space (&parser))
    {
      char c = *parser.at++;

      depth += (c == '{' || c == '[') - (c == '}' || c == ']');
      if (c != '"')
        continue;

      gboolean is_name = depth == 1 && take (&parser, name) && *parser.at == '"';

      while (parser.at < parser.end && !take (&parser, "\""))
        parser.at += *parser.at == '\\' && parser.at[1] ? 2 : 1;
      skip_space (&parser);
      if (is_name && take (&parser, ":"))
        {
          skip_space (&parser);
          return *parser.at;
        }
    }
  return '\0';
}
