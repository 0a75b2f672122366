#include "io/gwo/lua-tokens.h"

#include <string.h>

static char
peek (const AnimLuaToken *token, const char *at)
{
  return at < token->limit ? *at : '\0';
}

/* The length of a bracket such as [==[ or ]], or else 0. */
static gsize
measure_bracket (const AnimLuaToken *token, const char *at, char bracket)
{
  gsize length = 1;

  if (peek (token, at) != bracket)
    return 0;
  while (peek (token, at + length) == '=')
    length++;
  return peek (token, at + length) == bracket ? length + 1 : 0;
}

/* These give NULL for what is never closed. */
static const char *
pass_long_text (const AnimLuaToken *token, const char *at)
{
  gsize length = measure_bracket (token, at, '[');

  for (at += length; at < token->limit; at++)
    if (measure_bracket (token, at, ']') == length)
      return at + length;
  return NULL;
}

static const char *
pass_quoted (const AnimLuaToken *token, const char *at)
{
  char quote = *at++;

  while (at < token->limit && *at != quote)
    at += *at == '\\' && at + 1 < token->limit ? 2 : 1;
  return at < token->limit ? at + 1 : NULL;
}

static const char *
pass_space (const AnimLuaToken *token, const char *at)
{
  while (at && at < token->limit)
    if (g_ascii_isspace (*at))
      at++;
    else if (*at != '-' || peek (token, at + 1) != '-')
      break;
    else if (measure_bracket (token, at + 2, '[') > 0)
      at = pass_long_text (token, at + 2);
    else
      while (at < token->limit && *at != '\n' && *at != '\r')
        at++;
  return at;
}

static const char *
pass_word (const AnimLuaToken *token, const char *at)
{
  gboolean is_number = token->type == ANIM_LUA_NUMBER;

  for (at++; at < token->limit; at++)
    if (!g_ascii_isalnum (*at) && *at != '_' && (guchar) *at < 0x80
        && !(is_number && (*at == '.' || ((*at == '-' || *at == '+') && strchr ("eEpP", at[-1])))))
      break;
  return at;
}

static const char *
pass_token (AnimLuaToken *token, const char *at)
{
  token->type = ANIM_LUA_STRING;
  if (*at == '"' || *at == '\'')
    return pass_quoted (token, at);
  if (measure_bracket (token, at, '[') > 0)
    return pass_long_text (token, at);
  token->type = g_ascii_isdigit (peek (token, at + (*at == '.'))) ? ANIM_LUA_NUMBER : ANIM_LUA_WORD;
  if (token->type == ANIM_LUA_NUMBER || g_ascii_isalpha (*at) || *at == '_')
    return pass_word (token, at);
  token->type = ANIM_LUA_SIGN;
  return at + (peek (token, at + 1) == (*at == '.' ? '.' : '=') && *at && strchr ("=~<>.", *at) ? 2 : 1);
}

void
anim_lua_token_advance (AnimLuaToken *token)
{
  const char *start = pass_space (token, token->end);
  const char *end = start && start < token->limit ? pass_token (token, start) : NULL;

  for (const char *at = token->start; start && at < start; at++)
    token->line += *at == '\n';
  token->last_end = token->end;
  token->start = end ? start : token->limit;
  token->end = end ? end : token->limit;
  if (!end)
    token->type = ANIM_LUA_END;
}

AnimLuaToken
anim_lua_token_first (const char *text, gsize size)
{
  const char *start = text + (size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
  AnimLuaToken token = { ANIM_LUA_END, start, start, start, text + size, 1 };

  anim_lua_token_advance (&token);
  return token;
}

gboolean
anim_lua_token_is (const AnimLuaToken *token, const char *text)
{
  return (gsize) (token->end - token->start) == strlen (text)
         && memcmp (token->start, text, strlen (text)) == 0;
}

gboolean
anim_lua_token_take (AnimLuaToken *token, const char *text)
{
  gboolean is = anim_lua_token_is (token, text);

  if (is)
    anim_lua_token_advance (token);
  return is;
}

static guint32
read_digits (const char **inout_at, const char *end, int base, int most)
{
  guint32 code = 0;

  for (; most > 0 && *inout_at < end && (guint) g_ascii_xdigit_value (**inout_at) < (guint) base; most--)
    code = code * (guint32) base + (guint32) g_ascii_xdigit_value (*(*inout_at)++);
  return code;
}

/* at is after the backslash. Gives what follows the escape. */
static const char *
append_escape (GString *text, const char *at, const char *end)
{
  static const char letters[] = "abfnrtv";
  const char *letter = *at ? strchr (letters, *at) : NULL;
  const char *next = at + !g_ascii_isdigit (*at);

  if (g_ascii_isdigit (*at) || *at == 'x')
    g_string_append_c (text,
                       (char) (*at == 'x' ? read_digits (&next, end, 16, 2) : read_digits (&next, end, 10, 3)));
  else if (*at == 'u' && next < end && *next++ == '{')
    {
      gunichar code = read_digits (&next, end, 16, 8);

      g_string_append_unichar (text, g_unichar_validate (code) ? code : 0xfffd);
      next += next < end;
    }
  else if (*at == 'z')
    while (next < end && g_ascii_isspace (*next))
      next++;
  else
    g_string_append_c (text, letter ? "\a\b\f\n\r\t\v"[letter - letters] : *at);
  return next;
}

char *
anim_lua_token_dup_text (const AnimLuaToken *token)
{
  gsize bracket = measure_bracket (token, token->start, '[');
  gsize margin = token->type == ANIM_LUA_STRING ? MAX (bracket, 1) : 0;
  const char *at = token->start + margin;
  const char *end = token->end - margin;
  g_autoptr (GString) text = g_string_new (NULL);

  at += bracket > 0 && at < end && *at == '\r';
  at += bracket > 0 && at < end && *at == '\n';
  while (at < end)
    if (*at == '\\' && bracket == 0 && at + 1 < end)
      at = append_escape (text, at + 1, end);
    else
      g_string_append_c (text, *at++);
  return g_utf8_make_valid (text->str, (gssize) text->len);
}
