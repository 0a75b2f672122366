/* A Lua script, a token at a time. */
#pragma once

#include <glib.h>

typedef enum
{
  ANIM_LUA_END, /* of the script, or a string or comment that is never closed */
  ANIM_LUA_WORD,
  ANIM_LUA_NUMBER,
  ANIM_LUA_STRING,
  ANIM_LUA_SIGN
} AnimLuaType;

/* A copy of one can be advanced to look ahead. */
typedef struct
{
  AnimLuaType type;
  const char *start, *end;
  const char *last_end; /* of the token before */
  const char *limit;
  int line;
} AnimLuaToken;

AnimLuaToken anim_lua_token_first (const char *text, gsize size);
void anim_lua_token_advance (AnimLuaToken *token);

/* For words and signs. The second advances if it is. */
gboolean anim_lua_token_is (const AnimLuaToken *token, const char *text);
gboolean anim_lua_token_take (AnimLuaToken *token, const char *text);

/* A word, or what a string stands for, as valid UTF-8. */
char *anim_lua_token_dup_text (const AnimLuaToken *token);
