#include "io/gwo/gwo-config.h"

#include "base/error.h"
#include "io/gwo/lua-table.h"

#include <glib/gi18n-lib.h>

#define USUAL_RATE ((AnimRate){ 30, 1 })

const char *const anim_gwo_groups[] = { "animation_controller", "animation_machine",
                                        "animation_events",     "animation_commands",
                                        "paired_aim_actions",   "pose_graph",
                                        "animation_clips",      NULL };

static AnimGwoConfig *
config_new (void)
{
  AnimGwoConfig *config = g_new0 (AnimGwoConfig, 1);

  config->unread = g_array_new (FALSE, FALSE, sizeof (AnimLuaUnread));
  return config;
}

void
anim_gwo_config_free (AnimGwoConfig *config)
{
  for (int i = 0; i < ANIM_GWO_N_FILES; i++)
    {
      g_free (config->names[i]);
      g_clear_pointer (&config->trees[i], anim_literal_tree_free);
    }
  g_array_unref (config->unread);
  g_clear_pointer (&config->clips, g_hash_table_unref);
  g_free (config);
}

static gboolean
parse (AnimGwoConfig *config, AnimGwoFile file, const char *name, GBytes *bytes, GError **error)
{
  config->names[file] = g_strdup (name);
  config->trees[file] = file == ANIM_GWO_SCRIPT ? anim_lua_parse_table (bytes, "config", config->unread, error)
                                                : anim_literal_parse_json (bytes, error);
  return config->trees[file] != NULL;
}

static gboolean
load (AnimGwoConfig *config, AnimClipReader *reader, AnimGwoFile file, const char *name, GError **error)
{
  GBytes *bytes = anim_clip_reader_load (reader, name, &name, error);

  if (bytes && !parse (config, file, name, bytes, error))
    anim_error_name_file (error, name);
  return config->trees[file] != NULL;
}

static void
find_tables (AnimGwoConfig *config)
{
  config->channels = anim_gwo_config_get_channels (config);
  config->aliases = anim_gwo_config_get (config, "animation_clips");
  config->actions = anim_literal_get (anim_gwo_config_get (config, "animation_machine"), "actions");
}

char *
anim_gwo_dup_resource (const char *id, const char *folder, const char *extension)
{
  const char *colon = strchr (id, ':');

  if (!colon)
    return g_strconcat (id, extension, NULL);
  return g_strdup_printf ("assets/%.*s/%s%s%s", (int) (colon - id), id, folder, colon + 1, extension);
}

/* The clips can be seen without it. */
static void
read_script (AnimGwoConfig *config, AnimClipReader *reader)
{
  const char *id = anim_literal_text (anim_gwo_config_get (config, "state_machine"), "");
  g_autofree char *name = anim_gwo_dup_resource (id, "scripts/", g_str_has_suffix (id, ".lua") ? "" : ".lua");
  g_autoptr (GError) failure = NULL;

  if (*id && !load (config, reader, ANIM_GWO_SCRIPT, name, &failure))
    {
      anim_clip_reader_warn (reader, _ ("The script is not read, so its commands and loops are missing. %s"),
                             failure->message);
      g_array_append_vals (g_array_set_size (config->unread, 0), &(AnimLuaUnread){ 0 }, 1);
    }
  for (guint i = 0; !failure && i < config->unread->len; i++)
    anim_clip_reader_warn (reader, _ ("%s: line %d is not read, as it would have to be run"), name,
                           g_array_index (config->unread, AnimLuaUnread, i).line);
}

static void
read_rate (AnimGwoConfig *config, AnimClipReader *reader)
{
  const AnimLiteral *fps = anim_gwo_config_get (config, "animation_fps");
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (digits, sizeof digits, "%.6g", anim_literal_number (fps, 0));
  if (fps && anim_rate_parse (anim_literal_text (fps, digits), &config->rate, NULL))
    return;
  config->rate = USUAL_RATE;
  if (fps)
    anim_clip_reader_warn (reader, _ ("Its “animation_fps” is no frame rate, so %d is used"), config->rate.num);
}

AnimGwoConfig *
anim_gwo_config_read (AnimClipReader *reader, GError **error)
{
  g_autoptr (AnimGwoConfig) config = config_new ();
  const char *main = reader->source->main;
  GBytes *bytes = anim_clip_reader_load (reader, main, NULL, error);

  if (!bytes || !parse (config, ANIM_GWO_RENDER, main, bytes, error))
    return NULL;

  const char *render = anim_literal_text (anim_gwo_config_get (config, "render"), NULL);

  if (render && !anim_gwo_config_get (config, "gltf_model"))
    {
      g_autofree char *name = anim_gwo_dup_resource (render, "", "");

      config->names[ANIM_GWO_GAMEPLAY] = g_steal_pointer (&config->names[ANIM_GWO_RENDER]);
      config->trees[ANIM_GWO_GAMEPLAY] = g_steal_pointer (&config->trees[ANIM_GWO_RENDER]);
      if (!load (config, reader, ANIM_GWO_RENDER, name, error))
        return NULL;
    }
  config->clips = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  read_script (config, reader);
  read_rate (config, reader);
  find_tables (config);
  return g_steal_pointer (&config);
}

AnimGwoConfig *
anim_gwo_config_new_from (const AnimGwoConfig *base, GBytes *const *bytes)
{
  g_autoptr (AnimGwoConfig) config = config_new ();

  for (AnimGwoFile file = 0; file < ANIM_GWO_N_FILES; file++)
    if (base->trees[file] && !parse (config, file, base->names[file], bytes[file], NULL))
      return NULL;
  if (!base->trees[ANIM_GWO_SCRIPT])
    g_array_append_vals (config->unread, base->unread->data, base->unread->len);
  config->rate = base->rate;
  config->clips = g_hash_table_ref (base->clips);
  find_tables (config);
  return g_steal_pointer (&config);
}

const AnimLiteral *
anim_gwo_config_find (const AnimGwoConfig *config, const char *name, AnimGwoFile *out_file)
{
  for (AnimGwoFile file = g_strv_contains (anim_gwo_groups, name) ? ANIM_GWO_SCRIPT : ANIM_GWO_RENDER;
       file < ANIM_GWO_N_FILES; file++)
    {
      const AnimLiteral *value =
          config->trees[file] ? anim_literal_get (&config->trees[file]->root, name) : NULL;

      if (value && out_file)
        *out_file = file;
      if (value)
        return value;
    }
  return NULL;
}

gboolean
anim_gwo_config_is_certain (const AnimGwoConfig *config, const char *group)
{
  for (guint i = 0; i < config->unread->len; i++)
    {
      const char *member = g_array_index (config->unread, AnimLuaUnread, i).member;

      if (!member || g_str_equal (member, group))
        return FALSE;
    }
  return TRUE;
}

const AnimLiteral *
anim_gwo_config_get_channels (const AnimGwoConfig *config)
{
  return anim_literal_get (anim_gwo_config_get (config, "animation_controller"), "channels");
}

static const AnimLiteral *
get_channel (const AnimGwoConfig *config, const char *state)
{
  return anim_literal_get (config->channels, state);
}

gboolean
anim_gwo_config_has_state (const AnimGwoConfig *config, const char *state)
{
  return anim_literal_get (config->channels, state) || anim_literal_get (config->aliases, state);
}

const char *
anim_gwo_config_get_clip_name (const AnimGwoConfig *config, const char *state)
{
  const AnimLiteral *channel = get_channel (config, state);
  const AnimLiteral *clip = anim_literal_get (channel, "clip");
  const char *name = anim_literal_text (clip, state);

  if (!name || anim_literal_is (channel, ANIM_LITERAL_NULL) || anim_literal_is (clip, ANIM_LITERAL_NULL))
    return NULL;
  if (clip && g_hash_table_contains (config->clips, name))
    return name;
  return anim_literal_text (anim_literal_get (config->aliases, name), name);
}

int
anim_gwo_config_find_clip (const AnimGwoConfig *config, const char *state)
{
  const char *name = anim_gwo_config_get_clip_name (config, state);

  return name ? GPOINTER_TO_INT (g_hash_table_lookup (config->clips, name)) - 1 : -1;
}

int
anim_gwo_config_find_action_clip (const AnimGwoConfig *config, const char *action)
{
  return anim_gwo_config_find_clip (
      config, anim_gwo_get_text (anim_literal_get (config->actions, action), "default_state"));
}

GPtrArray *
anim_gwo_config_list_attacks (const AnimGwoConfig *config)
{
  GPtrArray *attacks = g_ptr_array_new ();

  ANIM_GWO_FOR_EACH (combo, anim_literal_get (anim_gwo_config_get (config, "melee"), "combos"))
    ANIM_GWO_FOR_EACH (attack, anim_literal_get (combo, "attacks"))
      {
        g_ptr_array_add (attacks, (gpointer) attack);
        ANIM_GWO_FOR_EACH (variant, anim_literal_get (attack, "variants"))
          g_ptr_array_add (attacks, (gpointer) variant);
      }
  return attacks;
}

gboolean
anim_gwo_channel_is_trimmed (const AnimLiteral *channel)
{
  return anim_gwo_get_number (channel, "clip_start_time", 0) != 0
         || anim_gwo_get_number (channel, "clip_end_time", -1) >= 0;
}
