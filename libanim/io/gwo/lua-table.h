/* The table that a Lua script assigns to a name, read as data. Nothing is ever run. */
#pragma once

#include "io/literal.h"

#define ANIM_MAX_LUA_DEPTH 48

/* Something that only running the script could tell. */
typedef struct
{
  int line;
  const char *member; /* of the table, that it is in; NULL if it could be any. The tree owns it */
} AnimLuaUnread;

/* A computed value is a null. A table is a list unless it has a named member, and `array { … }` is taken for
 * its table. An AnimLuaUnread is added to unread for each computed value and each later assignment. */
AnimLiteralTree *anim_lua_parse_table (GBytes *bytes, const char *name, GArray *unread, GError **error);
