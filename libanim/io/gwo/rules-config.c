/* W27, W29 to W37 and W39: the configuration against the clips. */
#include "io/gwo/gwo-lint.h"
#include "io/gwo/gwo-timings.h"

#include <glib/gi18n-lib.h>

static AnimSpot
spot_of_state (const AnimGwoCheck *check, const char *state)
{
  return (AnimSpot){ anim_gwo_config_find_clip (check->config, state), -1, -1, -1 };
}

static void
check_loop (const AnimGwoCheck *check, const AnimLiteral *channel)
{
  g_auto (AnimGwoName) name = anim_gwo_name_parse (channel->name);
  const AnimLiteral *loop = anim_literal_get (channel, "loop");
  gboolean should = (name.traits & ANIM_GWO_LOOPS) != 0;

  if ((name.family == ANIM_GWO_SPRINT || anim_gwo_name_is (&name, "idle")) && channel->type != ANIM_LITERAL_NULL
      && !anim_literal_is (loop, ANIM_LITERAL_NULL) && anim_literal_switch (loop, FALSE) != should)
    anim_gwo_report (check, "W39", ANIM_LEVEL_WARNING, channel->name, spot_of_state (check, channel->name),
                     should ? _ ("“%s” stops after one lap. Set loop to true in its channel")
                            : _ ("“%s” loops, so it never hands over. Set loop to false in its channel"),
                     channel->name);
}

static void
check_channels (const AnimGwoCheck *check)
{
  ANIM_GWO_FOR_EACH (channel, anim_gwo_config_get_channels (check->config))
    {
      const char *clip = anim_gwo_config_get_clip_name (check->config, channel->name);

      if (clip && anim_gwo_config_find_clip (check->config, channel->name) < 0)
        anim_gwo_report (
            check, "W27", ANIM_LEVEL_ERROR, channel->name, ANIM_NOWHERE,
            _ ("The channel “%s” plays “%s”, which is in no source. Export that clip, or remove the channel"),
            channel->name, clip);
      if (channel->name)
        check_loop (check, channel);
    }
}

static void
check_use (const AnimGwoCheck *check)
{
  const AnimGwoConfig *config = check->config;
  const AnimLiteral *channels = anim_gwo_config_get_channels (config);
  const AnimLiteral *aliases = anim_gwo_config_get (config, "animation_clips");
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  if (!anim_gwo_check_knows_states (check))
    return;
  ANIM_GWO_FOR_EACH (channel, channels)
    if (anim_gwo_config_get_clip_name (config, channel->name))
      g_hash_table_add (used, (gpointer) anim_gwo_config_get_clip_name (config, channel->name));
  ANIM_GWO_FOR_EACH (alias, aliases)
    g_hash_table_add (used, (gpointer) anim_literal_text (alias, ""));
  for (guint i = 0; i < check->clips->len; i++)
    {
      const AnimGwoClip *clip = &g_array_index (check->clips, AnimGwoClip, i);

      if (!g_hash_table_contains (used, clip->name))
        anim_gwo_report (check, "W29", ANIM_LEVEL_INFO, clip->name, anim_gwo_spot_of_clip (clip),
                         _ ("Nothing plays “%s”. Give it a channel, or leave it out of the export"),
                         clip->name);
    }
}

static void
check_event (const AnimGwoCheck *check, const AnimLiteral *event)
{
  static const char *const known[] = { "raise",  "drop",         "draw",    "holster", "fire",   "fire_settle",
                                       "reload", "reload_empty", "inspect", "aim",     "sprint", "melee",
                                       NULL };
  g_auto (AnimGwoName) name = anim_gwo_name_parse (event->name);

  if (anim_gwo_name_is (&name, "idle") || strstr (event->name, "additive"))
    anim_gwo_report (check, "W30", ANIM_LEVEL_ERROR, event->name, spot_of_state (check, event->name),
                     _ ("“%s” is a layer and not an action. Remove it from animation_events"), event->name);
  if (event->type == ANIM_LITERAL_TEXT && !g_strv_contains (known, event->text))
    anim_gwo_report (
        check, "W31", ANIM_LEVEL_WARNING, event->name, spot_of_state (check, event->name),
        _ ("In animation_events, “%s” is “%s”, which is no known event. Use one such as fire, reload or melee"),
        event->name, event->text);
}

static void
check_timing (const AnimGwoCheck *check, const AnimGwoTiming *timing, const AnimGwoClip *clip)
{
  double frames = anim_gwo_timing_get_frames (timing, clip->doc->rate);
  gboolean is_off = fabs (frames - clip->length) > 0.5 + 1e-6;
  AnimSpot spot = anim_gwo_spot_at (
      clip, -1, -1, timing->text && fabs (frames) < ANIM_MAX_FRAME / 2.0 ? frames : clip->length);

  if (timing->kind == ANIM_GWO_LENGTH)
    {
      if (is_off && frames != 0 && g_str_equal (timing->member, "duration_frame")
          && anim_gwo_get_number (timing->owner, "speed", 1) == 1
          && !anim_gwo_channel_is_trimmed (timing->owner))
        anim_gwo_report (
            check, "W32", ANIM_LEVEL_WARNING, timing->subject, spot,
            _ ("The duration_frame of “%s” is %g, but its clip lasts %g frames. Retime the clip, or "
               "correct the number"),
            timing->subject, frames, clip->length);
    }
  else if (timing->kind == ANIM_GWO_PHASE)
    {
      if (is_off)
        anim_gwo_report (
            check, "W33", ANIM_LEVEL_WARNING, timing->subject, spot,
            _ ("The phase “%s” lasts %g frames, but “%s” lasts %g. Move the marker “%s” to the last frame"),
            timing->subject, frames, clip->name, clip->length, timing->text);
    }
  else if (timing->kind != ANIM_GWO_ATTACK && (frames < 0 || frames > round (clip->length)))
    anim_gwo_report (
        check, "W34", ANIM_LEVEL_ERROR, timing->subject, spot,
        _ ("“%s” is at frame %g, outside “%s”, which runs from 0 to %g. Move its marker into the clip"),
        timing->text, frames, clip->name, round (clip->length));
}

static void
check_timings (const AnimGwoCheck *check)
{
  g_autoptr (GArray) timings = anim_gwo_list_timings (check->config);

  for (guint i = 0; i < timings->len; i++)
    {
      const AnimGwoTiming *timing = &g_array_index (timings, AnimGwoTiming, i);
      const AnimGwoClip *clip = anim_gwo_check_get_clip (check, timing->clip);

      if (clip && timing->value && timing->kind != ANIM_GWO_MOMENT)
        check_timing (check, timing, clip);
    }
}

static void
find_milliseconds (const AnimGwoCheck *check, const AnimLiteral *value)
{
  static const char *const names[] = { "insert_commit_ms",
                                       "start_commit_ms",
                                       "empty_chamber_start_commit_ms",
                                       "empty_start_commit_ms",
                                       "rechamber_eject_ms",
                                       "rechamber_commit_ms",
                                       NULL };

  if (value->name && g_strv_contains (names, value->name))
    anim_gwo_report (check, "W35", ANIM_LEVEL_ERROR, value->name, ANIM_NOWHERE,
                     _ ("A tube reload is timed only in frames, but there is a “%s”. Remove it"), value->name);
  ANIM_GWO_FOR_EACH (item, value)
    find_milliseconds (check, item);
}

static void
check_tube (const AnimGwoCheck *check)
{
  const AnimGwoConfig *config = check->config;
  const AnimLiteral *system = anim_gwo_config_get (config, "reload_system");
  const AnimLiteral *events = anim_literal_get (system, "events");
  double capacity = anim_gwo_get_number (system, "tube_capacity", NAN)
                    + anim_gwo_get_number (system, "chamber_capacity", NAN);
  double size = anim_literal_number (anim_gwo_config_get (config, "magazine_size"), NAN);
  double eject = anim_gwo_get_number (events, "rechamber_eject_frame", NAN);
  const AnimGwoClip *pump =
      anim_gwo_check_get_clip (check, anim_gwo_config_find_clip (config, "fire_rechamber"));

  if (g_strcmp0 (anim_gwo_get_text (system, "type"), "tube_per_round") != 0)
    return;
  for (int file = 0; file < ANIM_GWO_N_FILES; file++)
    if (config->trees[file])
      find_milliseconds (check, &config->trees[file]->root);
  if (fabs (capacity - size) > 0)
    anim_gwo_report (check, "W36", ANIM_LEVEL_ERROR, "magazine_size", ANIM_NOWHERE,
                     _ ("magazine_size is %g, but the tube and the chamber hold %g. Make them agree"), size,
                     capacity);
  if (eject > anim_gwo_get_number (events, "rechamber_commit_frame", NAN))
    anim_gwo_report (
        check, "W36", ANIM_LEVEL_ERROR, "rechamber_eject_frame",
        pump ? anim_gwo_spot_at (pump, -1, -1, eject) : ANIM_NOWHERE,
        _ ("The shell is ejected after the next is chambered. Move “rechamber eject” before “rechamber commit”"));
}

static void
check_script (const AnimGwoCheck *check, const AnimLiteral *table)
{
  static const char *const gameplay[] = { "ammo",       "animation_fps", "ballistics",    "damage",
                                          "fire_modes", "inaccuracy",    "magazine_size", "mechanics",
                                          "melee",      "range",         "reload_phases", "reload_system",
                                          NULL };

  for (const char *const *group = anim_gwo_groups; *group; group++)
    if (anim_literal_get (table, *group)
        && anim_literal_get (&check->config->trees[ANIM_GWO_RENDER]->root, *group))
      anim_gwo_report (check, "W37", ANIM_LEVEL_ERROR, *group, ANIM_NOWHERE,
                       _ ("“%s” is in both the script and the render JSON. Remove it from the JSON"), *group);
  for (const char *const *key = gameplay; *key; key++)
    if (anim_literal_get (table, *key))
      anim_gwo_report (
          check, "W37", ANIM_LEVEL_ERROR, *key, ANIM_NOWHERE,
          _ ("“%s” is in the script, where the game does not take it. Move it to the weapon’s JSON"), *key);
}

void
anim_gwo_check_config (const AnimGwoCheck *check)
{
  check_channels (check);
  check_use (check);
  ANIM_GWO_FOR_EACH (event, anim_gwo_config_get (check->config, "animation_events"))
    if (event->name)
      check_event (check, event);
  check_timings (check);
  check_tube (check);
  if (check->config->trees[ANIM_GWO_SCRIPT])
    check_script (check, &check->config->trees[ANIM_GWO_SCRIPT]->root);
}
