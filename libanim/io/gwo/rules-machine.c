/* W28, W38 and W41: the state machine, and the states that the configuration names. */
#include "io/gwo/gwo-lint.h"

#include <glib/gi18n-lib.h>

#define LONGEST_OFFSET 60000 /* ms */

static const AnimLiteral *
get_part (const AnimGwoConfig *config, const char *name)
{
  return anim_literal_get (anim_gwo_config_get (config, "animation_machine"), name);
}

GPtrArray *
anim_gwo_list_sequences (const AnimGwoConfig *config, const char *action)
{
  GPtrArray *sequences = g_ptr_array_new ();

  ANIM_GWO_FOR_EACH (each, get_part (config, "actions"))
    if (!action || g_strcmp0 (each->name, action) == 0)
      ANIM_GWO_FOR_EACH (sequence, anim_literal_get (each, "sequences"))
        g_ptr_array_add (sequences, (gpointer) anim_literal_get (sequence, "steps"));
  return sequences;
}

gboolean
anim_gwo_check_knows_states (const AnimGwoCheck *check)
{
  const AnimGwoConfig *config = check->config;

  return (anim_gwo_config_get_channels (config) || anim_gwo_config_get (config, "animation_clips"))
         && anim_gwo_config_is_certain (config, "animation_controller")
         && anim_gwo_config_is_certain (config, "animation_clips");
}

static void
require_state (const AnimGwoCheck *check, const char *state, const char *place)
{
  if (state && *state && !anim_gwo_config_has_state (check->config, state))
    anim_gwo_report (check, "W28", ANIM_LEVEL_ERROR, state, ANIM_NOWHERE,
                     _ ("%s names the state “%s”, which has no channel. Add one, or correct the name"), place,
                     state);
}

static void
require_action_states (const AnimGwoCheck *check, const AnimLiteral *action)
{
  require_state (check, anim_gwo_get_text (action, "default_state"), "animation_machine");
  ANIM_GWO_FOR_EACH (phase, anim_literal_get (action, "phase_states"))
    require_state (check, anim_literal_text (phase, NULL), "animation_machine");
  ANIM_GWO_FOR_EACH (variant, anim_literal_get (action, "variants"))
    require_state (check, anim_gwo_get_text (variant, "state"), "animation_machine");
  ANIM_GWO_FOR_EACH (sequence, anim_literal_get (action, "sequences"))
    ANIM_GWO_FOR_EACH (step, anim_literal_get (sequence, "steps"))
      require_state (check, anim_gwo_get_text (step, "state"), "animation_machine");
}

static void
check_states (const AnimGwoCheck *check)
{
  static const char *const keyed_by_state[] = { "paired_aim_actions", "animation_events",
                                                "animation_commands" };

  ANIM_GWO_FOR_EACH (action, get_part (check->config, "actions"))
    require_action_states (check, action);
  ANIM_GWO_FOR_EACH (channel, anim_gwo_config_get_channels (check->config))
    require_state (check, anim_gwo_get_text (channel, "next_state"), "next_state");
  for (gsize i = 0; i < G_N_ELEMENTS (keyed_by_state); i++)
    ANIM_GWO_FOR_EACH (entry, anim_gwo_config_get (check->config, keyed_by_state[i]))
      require_state (check, entry->name, keyed_by_state[i]);
  ANIM_GWO_FOR_EACH (pair, anim_gwo_config_get (check->config, "paired_aim_actions"))
    require_state (check, anim_literal_text (pair, NULL), "paired_aim_actions");
}

static gboolean
opens_with_lead_in (const AnimGwoCheck *check, const AnimLiteral *steps)
{
  const char *state = anim_gwo_get_text (anim_literal_at (steps, 0), "state");
  const AnimGwoClip *clip = anim_gwo_check_get_clip (check, anim_gwo_config_find_clip (check->config, state));
  g_auto (AnimGwoName) name = anim_gwo_name_parse (state ? state : "");

  return anim_gwo_name_is (&name, "fire_pre") || (clip && anim_gwo_name_is (&clip->meaning, "fire_pre"));
}

static void
check_lead_in (const AnimGwoCheck *check)
{
  g_autoptr (GPtrArray) sequences = anim_gwo_list_sequences (check->config, "fire");
  const char *mode =
      anim_gwo_get_text (anim_literal_get (get_part (check->config, "actions"), "fire"), "pre_fire_mode");
  const AnimGwoClip *clip = anim_gwo_check_find_clip (check, "fire_pre", "");
  gboolean is_used = FALSE;
  gboolean all_wait = TRUE;

  for (guint i = 0; i < sequences->len; i++)
    {
      gboolean opens = opens_with_lead_in (check, sequences->pdata[i]);

      is_used |= opens;
      all_wait &=
          opens
          && g_strcmp0 (anim_gwo_get_text (anim_literal_at (sequences->pdata[i], 1), "marker"), "shot") == 0;
    }
  if (clip && !is_used)
    anim_gwo_report (
        check, "W38", ANIM_LEVEL_WARNING, "fire_pre", anim_gwo_spot_of_clip (clip),
        _ ("“%s” never plays before a shot. Make it the first step of a sequence of the action “fire”"),
        clip->name);
  if (!all_wait && (g_strcmp0 (mode, "per_trigger") == 0 || g_strcmp0 (mode, "per_shot") == 0))
    anim_gwo_report (
        check, "W38", ANIM_LEVEL_WARNING, "pre_fire_mode", anim_gwo_spot_of_clip (clip),
        _ ("pre_fire_mode is “%s”, but a sequence does not wait for it. Start each with fire_pre, and then a "
           "step with the marker “shot”"),
        mode);
}

static void
check_range (const AnimGwoCheck *check, const char *subject, const AnimLiteral *owner, const char *name,
             int most)
{
  double number = anim_gwo_get_number (owner, name, 0);

  if (number < 0 || number > most)
    anim_gwo_report (check, "W41", ANIM_LEVEL_ERROR, subject, ANIM_NOWHERE,
                     _ ("One of the machine’s %s has a %s of %g. Make it from 0 to %d"), subject, name, number,
                     most);
}

static void
check_choice (const AnimGwoCheck *check, const char *subject, const AnimLiteral *owner, const char *name,
              const char *const *choices)
{
  const char *text = anim_gwo_get_text (owner, name);

  if (!text || g_strv_contains (choices, text))
    return;

  g_autofree char *list = g_strjoinv (", ", (char **) choices);

  anim_gwo_report (check, "W41", ANIM_LEVEL_ERROR, subject, ANIM_NOWHERE,
                   _ ("One of the machine’s %s has the %s “%s”. Use one of these: %s"), subject, name, text,
                   list);
}

static void
check_interrupt (const AnimGwoCheck *check, const AnimLiteral *interrupt)
{
  const AnimLiteral *reason = anim_literal_get (interrupt, "reason");

  if (interrupt->type != ANIM_LITERAL_NULL && (!reason || !*anim_literal_text (reason, "computed")))
    anim_gwo_report (check, "W41", ANIM_LEVEL_ERROR, "interrupts", ANIM_NOWHERE,
                     _ ("The interrupt of “%s” by “%s” has no reason, which the game requires. Give it one"),
                     anim_literal_text (anim_literal_get (interrupt, "active"), "*"),
                     anim_literal_text (anim_literal_get (interrupt, "incoming"), "*"));
  check_choice (check, "interrupts", interrupt, "decision",
                (const char *[]){ "allow", "interrupt", "reject", "queue", "pause_resume", "default", NULL });
  check_range (check, "interrupts", interrupt, "transition", 1);
  check_range (check, "interrupts", interrupt, "min_progress", 1);
  check_range (check, "interrupts", interrupt, "max_progress", 1);
}

static void
check_action (const AnimGwoCheck *check, const AnimLiteral *action, gboolean is_certain)
{
  g_autoptr (GHashTable) markers = g_hash_table_new (g_str_hash, g_str_equal);

  g_hash_table_add (markers, (gpointer) "shot");
  g_hash_table_add (markers, (gpointer) "action");
  ANIM_GWO_FOR_EACH (sequence, anim_literal_get (action, "sequences"))
    ANIM_GWO_FOR_EACH (step, anim_literal_get (sequence, "steps"))
      g_hash_table_add (markers, (gpointer) anim_literal_text (anim_literal_get (step, "marker"), "action"));
  ANIM_GWO_FOR_EACH (variant, anim_literal_get (action, "variants"))
    check_range (check, "variants", variant, "transition", 1);
  ANIM_GWO_FOR_EACH (event, anim_literal_get (action, "events"))
    {
      const char *marker = anim_gwo_get_text (event, "marker");

      check_choice (check, "events", event, "type",
                    (const char *[]){ "shot_effects", "fire_sound", "recoil", NULL });
      check_range (check, "events", event, "offset_ms", LONGEST_OFFSET);
      if (marker && is_certain && !g_hash_table_contains (markers, marker))
        anim_gwo_report (
            check, "W41", ANIM_LEVEL_ERROR, "events", ANIM_NOWHERE,
            _ ("An event waits for the marker “%s”, which no step of its action has. Correct the name"),
            marker);
    }
}

static void
check_attacks (const AnimGwoCheck *check)
{
  g_autoptr (GPtrArray) attacks = anim_gwo_config_list_attacks (check->config);

  for (guint i = 0; i < attacks->len; i++)
    {
      const char *state = anim_literal_text (anim_literal_get (attacks->pdata[i], "animation"), "melee");
      double commit = anim_gwo_get_number (attacks->pdata[i], "commit_ms", NAN);
      double chain = anim_gwo_get_number (attacks->pdata[i], "chain_open_ms", commit);

      if (commit > chain || chain > anim_gwo_get_number (attacks->pdata[i], "duration_ms", NAN))
        anim_gwo_report (
            check, "W41", ANIM_LEVEL_ERROR, state,
            (AnimSpot){ anim_gwo_config_find_clip (check->config, state), -1, -1, -1 },
            _ ("The times of the attack “%s” are out of order. Put its commit first, then the opening of "
               "its chain, and then its end"),
            state);
    }
}

void
anim_gwo_check_machine (const AnimGwoCheck *check)
{
  const AnimGwoConfig *config = check->config;
  gboolean is_certain = anim_gwo_config_get (config, "animation_machine")
                        && anim_gwo_config_is_certain (config, "animation_machine");

  if (anim_gwo_check_knows_states (check))
    check_states (check);
  if (is_certain)
    check_lead_in (check);
  if (anim_literal_number (get_part (config, "version"), is_certain ? 0 : 2) != 2)
    anim_gwo_report (check, "W41", ANIM_LEVEL_ERROR, "version", ANIM_NOWHERE,
                     _ ("The game reads only version 2 of animation_machine. Set its version to 2"));
  ANIM_GWO_FOR_EACH (interrupt, get_part (config, "interrupts"))
    check_interrupt (check, interrupt);
  ANIM_GWO_FOR_EACH (action, get_part (config, "actions"))
    check_action (check, action, is_certain);
  check_attacks (check);
}
