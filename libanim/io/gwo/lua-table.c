#include "io/gwo/lua-table.h"

#include "base/error.h"
#include "io/gwo/lua-tokens.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct
{
  AnimLiteralTree *tree;
  const char *text;
  AnimLuaToken token;
  GArray *unread;
  const char *member; /* of the outermost table */
} Parser;

static gboolean parse_table (Parser *parser, AnimLiteral *table, int depth, GError **error);

static gboolean
fail (const Parser *parser, GError **error)
{
  return anim_fail (error, ANIM_ERROR_DAMAGED, _ ("Its table is broken or cut short on line %d"),
                    parser->token.line);
}

static const char *
take_text (Parser *parser)
{
  g_autofree char *text = anim_lua_token_dup_text (&parser->token);

  anim_lua_token_advance (&parser->token);
  return anim_literal_tree_keep (parser->tree, text);
}

static gboolean
is_among (const AnimLuaToken *token, const char *const *texts)
{
  while (*texts && !anim_lua_token_is (token, *texts))
    texts++;
  return *texts != NULL;
}

static gboolean
ends_value (const AnimLuaToken *token)
{
  return token->type == ANIM_LUA_END || is_among (token, (const char *[]){ ",", ";", "}", "]", "=", NULL });
}

static void
skip_expression (AnimLuaToken *token)
{
  static const char *const openers[] = { "(", "{", "[", "function", "if", "do", "repeat", NULL };
  static const char *const closers[] = { ")", "}", "]", "end", "until", NULL };

  for (int depth = 0; token->type != ANIM_LUA_END && (depth > 0 || !ends_value (token));
       anim_lua_token_advance (token))
    depth += is_among (token, openers) - is_among (token, closers);
}

static gboolean
parse_number (Parser *parser, AnimLiteral *value)
{
  double sign = anim_lua_token_take (&parser->token, "-") ? -1 : 1;

  if (parser->token.type != ANIM_LUA_NUMBER)
    return FALSE;

  char *end = NULL;
  g_autofree char *digits = anim_lua_token_dup_text (&parser->token);

  value->type = ANIM_LITERAL_NUMBER;
  value->number = sign * g_ascii_strtod (digits, &end);
  anim_lua_token_advance (&parser->token);
  return *end == '\0' && isfinite (value->number);
}

static gboolean
parse_simple (Parser *parser, AnimLiteral *value)
{
  AnimLuaToken *token = &parser->token;

  if (token->type == ANIM_LUA_STRING)
    {
      value->type = ANIM_LITERAL_TEXT;
      value->text = take_text (parser);
      return TRUE;
    }
  value->number = anim_lua_token_take (token, "true");
  if (value->number != 0 || anim_lua_token_take (token, "false"))
    value->type = ANIM_LITERAL_SWITCH;
  return value->type == ANIM_LITERAL_SWITCH || anim_lua_token_take (token, "nil")
         || parse_number (parser, value);
}

static gboolean
parse_value (Parser *parser, AnimLiteral *value, int depth, GError **error)
{
  AnimLuaToken *token = &parser->token;
  AnimLuaToken first = *token;

  anim_lua_token_take (token, "array");

  gboolean is_table = anim_lua_token_is (token, "{");

  if (ends_value (&first))
    return fail (parser, error);
  if (is_table && !parse_table (parser, value, depth + 1, error))
    return FALSE;
  if (!is_table)
    *token = first;

  gboolean is_plain = is_table || parse_simple (parser, value);

  if (!is_plain || !ends_value (token))
    {
      *token = first;
      skip_expression (token);
      value->type = ANIM_LITERAL_NULL;
      g_array_append_vals (parser->unread, &(AnimLuaUnread){ first.line, parser->member }, 1);
    }
  if (value->type < ANIM_LITERAL_LIST)
    {
      value->start = (guint32) (first.start - parser->text);
      value->end = (guint32) (token->last_end - parser->text);
    }
  return TRUE;
}

/* Gives whether the key, if there is one, can be known. A number counts as no key. */
static gboolean
parse_key (Parser *parser, AnimLiteral *item)
{
  AnimLuaToken *token = &parser->token;
  AnimLuaToken ahead = *token;
  AnimLiteral key = { 0 };

  anim_lua_token_advance (&ahead);
  if (token->type == ANIM_LUA_WORD && anim_lua_token_is (&ahead, "="))
    {
      item->name = take_text (parser);
      return anim_lua_token_take (token, "=");
    }
  if (!anim_lua_token_take (token, "["))
    return TRUE;

  gboolean is_plain = parse_simple (parser, &key) && anim_lua_token_is (token, "]");

  skip_expression (token);
  item->name = is_plain ? anim_literal_text (&key, NULL) : NULL;
  return anim_lua_token_take (token, "]") && anim_lua_token_take (token, "=") && is_plain;
}

static gboolean
parse_item (Parser *parser, AnimLiteral *item, int depth, GError **error)
{
  int line = parser->token.line;
  gboolean is_known = parse_key (parser, item);

  if (depth == 1)
    parser->member = item->name;
  if (!parse_value (parser, item, depth, error))
    return FALSE;
  if (!is_known)
    {
      item->type = ANIM_LITERAL_NULL;
      g_array_append_vals (parser->unread, &(AnimLuaUnread){ line, parser->member }, 1);
    }
  return TRUE;
}

static gboolean
parse_table (Parser *parser, AnimLiteral *table, int depth, GError **error)
{
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (AnimLiteral));
  AnimLuaToken *token = &parser->token;
  gboolean may_follow = TRUE;

  if (depth > ANIM_MAX_LUA_DEPTH)
    return anim_fail (error, ANIM_ERROR_LIMIT, _ ("Its table is nested more than %d deep"), ANIM_MAX_LUA_DEPTH);
  table->type = ANIM_LITERAL_LIST;
  table->start = (guint32) (token->start - parser->text);
  for (anim_lua_token_advance (token); !anim_lua_token_take (token, "}");)
    {
      AnimLiteral item = { .first = (guint32) (token->start - parser->text) };

      if (!may_follow)
        return fail (parser, error);
      if (!parse_item (parser, &item, depth, error)
          || !anim_literal_tree_add (parser->tree, items, &item, error))
        return FALSE;
      if (item.name)
        table->type = ANIM_LITERAL_TABLE;
      may_follow = anim_lua_token_take (token, ",") || anim_lua_token_take (token, ";");
    }
  table->end = (guint32) (token->last_end - parser->text);
  anim_literal_tree_fill (parser->tree, table, items);
  return TRUE;
}

/* Stops after the next use of the name that is not as a member of something else. */
static gboolean
find_name (AnimLuaToken *token, const char *name)
{
  while (token->type != ANIM_LUA_END && !anim_lua_token_take (token, name))
    {
      if (anim_lua_token_is (token, "."))
        anim_lua_token_advance (token);
      anim_lua_token_advance (token);
    }
  return token->type != ANIM_LUA_END;
}

static void
find_assignments (Parser *parser, const char *name)
{
  AnimLuaToken *token = &parser->token;

  while (find_name (token, name))
    {
      AnimLuaUnread unread = { token->line };

      for (int step = 0; anim_lua_token_is (token, ".") || anim_lua_token_is (token, "["); step++)
        {
          gboolean is_dot = anim_lua_token_is (token, ".");

          anim_lua_token_advance (token);

          const char *member = is_dot || token->type == ANIM_LUA_STRING ? take_text (parser) : NULL;

          unread.member = step == 0 ? member : unread.member;
          if (!is_dot)
            skip_expression (token);
          anim_lua_token_take (token, "]");
        }
      if (anim_lua_token_is (token, "="))
        g_array_append_val (parser->unread, unread);
    }
}

AnimLiteralTree *
anim_lua_parse_table (GBytes *bytes, const char *name, GArray *unread, GError **error)
{
  g_autoptr (AnimLiteralTree) tree = anim_literal_tree_new (bytes);
  gsize size = g_bytes_get_size (bytes);
  const char *text = size > 0 ? g_bytes_get_data (bytes, NULL) : "";
  Parser parser = { tree, text, anim_lua_token_first (text, size), unread };
  gboolean found = FALSE;

  while (!found && find_name (&parser.token, name))
    found = anim_lua_token_take (&parser.token, "=") && anim_lua_token_is (&parser.token, "{");
  if (!found)
    anim_fail (error, ANIM_ERROR_UNSUPPORTED, _ ("It assigns no table to “%s”"), name);
  if (!found || !parse_table (&parser, &tree->root, 1, error))
    return NULL;
  tree->root.first = tree->root.start;
  find_assignments (&parser, name);
  return g_steal_pointer (&tree);
}
