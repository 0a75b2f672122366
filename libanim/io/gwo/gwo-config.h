/* A weapon's configuration: its gameplay JSON, its render JSON and the table in its script. */
#pragma once

#include "io/clips/clip-reader.h"
#include "io/clips/clip-writer.h"
#include "io/literal.h"

typedef enum
{
  ANIM_GWO_SCRIPT,
  ANIM_GWO_RENDER,
  ANIM_GWO_GAMEPLAY,
  ANIM_GWO_N_FILES
} AnimGwoFile;

/* The names of the seven groups that can be in the script; ending in NULL. */
extern const char *const anim_gwo_groups[];

typedef struct
{
  char *names[ANIM_GWO_N_FILES];
  AnimLiteralTree *trees[ANIM_GWO_N_FILES]; /* only the render JSON is always there */
  AnimRate rate;
  GHashTable *clips; /* a name to the index of the first clip that has it, plus one. It starts empty */

  /* Private. */
  GArray *unread;                                  /* AnimLuaUnread */
  const AnimLiteral *channels, *aliases, *actions; /* tables; each may be NULL */
} AnimGwoConfig;

/* From the source's main file. */
AnimGwoConfig *anim_gwo_config_read (AnimClipReader *reader, GError **error);

/* The same with other bytes for each of its files. NULL if they cannot be parsed. */
AnimGwoConfig *anim_gwo_config_new_from (const AnimGwoConfig *base, GBytes *const *bytes);

void anim_gwo_config_free (AnimGwoConfig *config);

/* The name below the pack's folder of a resource such as "demo:gltf/gun.glb". */
char *anim_gwo_dup_resource (const char *id, const char *folder, const char *extension);

/* A member of the top level, from the first file that has it; of the script, only the seven groups count.
 * out_file may be NULL. */
const AnimLiteral *anim_gwo_config_find (const AnimGwoConfig *config, const char *name, AnimGwoFile *out_file);

static inline const AnimLiteral *
anim_gwo_config_get (const AnimGwoConfig *config, const char *name)
{
  return anim_gwo_config_find (config, name, NULL);
}

/* Whether all of a group is known without running the script. */
gboolean anim_gwo_config_is_certain (const AnimGwoConfig *config, const char *group);

/* The controller's table of them. */
const AnimLiteral *anim_gwo_config_get_channels (const AnimGwoConfig *config);

gboolean anim_gwo_config_has_state (const AnimGwoConfig *config, const char *state);

/* What a state plays, by its channel, its alias or else its own name. The first gives NULL if that is computed,
 * and the second -1 if there is no such clip. */
const char *anim_gwo_config_get_clip_name (const AnimGwoConfig *config, const char *state);
int anim_gwo_config_find_clip (const AnimGwoConfig *config, const char *state);

/* What an action of the machine plays by default, or -1. */
int anim_gwo_config_find_action_clip (const AnimGwoConfig *config, const char *action);

/* Lends the AnimLiteral of each melee attack, variants included. */
GPtrArray *anim_gwo_config_list_attacks (const AnimGwoConfig *config);

/* Whether a channel plays only a part of its clip. */
gboolean anim_gwo_channel_is_trimmed (const AnimLiteral *channel);

/* each goes through the items of a list or a table, which may be NULL or any other value. */
#define ANIM_GWO_FOR_EACH(each, container)                                                                     \
  for (const AnimLiteral *each##_owner = (container), *(each) = anim_literal_at (each##_owner, 0); (each);     \
       (each) = anim_literal_at (each##_owner, (each) + 1 - each##_owner->items))

static inline const char *
anim_gwo_get_text (const AnimLiteral *table, const char *name)
{
  return anim_literal_text (anim_literal_get (table, name), NULL);
}

static inline double
anim_gwo_get_number (const AnimLiteral *table, const char *name, double fallback)
{
  return anim_literal_number (anim_literal_get (table, name), fallback);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AnimGwoConfig, anim_gwo_config_free)
