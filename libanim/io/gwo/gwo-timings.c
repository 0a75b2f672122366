#include "io/gwo/gwo-timings.h"

#include "base/text.h"
#include "io/gltf/gltf.h"
#include "io/gwo/gwo-names.h"
#include "io/patch.h"

#define FARTHEST_MARKER (ANIM_MAX_FRAME / 2.0)

static const struct
{
  const char *name, *state, *events[3];
} phases[] = {
  { "start", "reload_start", { "start_commit_frame" } },
  { "insert", "reload_loop", { "insert_commit_frame", "insert_sound_frame" } },
  { "end", "reload_end" },
  { "empty_chamber_start", "reload_empty_chamber_start", { "empty_chamber_start_commit_frame" } },
  { "empty_chamber_end", "reload_empty_chamber_end" },
  { "empty_start", "reload_empty_start", { "empty_start_commit_frame" } },
  { "rechamber", "fire_rechamber", { "rechamber_eject_frame", "rechamber_commit_frame" } },
};

static void
timing_clear (gpointer timing)
{
  g_free (((AnimGwoTiming *) timing)->text);
}

static void
add (GArray *timings, AnimGwoTiming timing, const char *text)
{
  if (!timing.value)
    timing.value = anim_literal_get (timing.owner, timing.member);
  if (timing.clip < 0 || !anim_literal_is (timing.owner, ANIM_LITERAL_TABLE)
      || (timing.value && timing.value->type != ANIM_LITERAL_NUMBER))
    return;
  timing.text = text ? g_strstrip (anim_text_make_name (text)) : NULL;
  g_array_append_val (timings, timing);
}

/* “sound demo:pump”, or “magazine_role new on j_mag1”. */
static char *
dup_command_text (const AnimLiteral *command)
{
  GString *text = g_string_new (anim_literal_text (anim_literal_get (command, "type"), "command"));

  if (anim_gwo_get_text (command, "sound"))
    g_string_append_printf (text, " %s", anim_gwo_get_text (command, "sound"));
  ANIM_GWO_FOR_EACH (argument, anim_literal_get (command, "args"))
    if (argument->type == ANIM_LITERAL_TEXT)
      g_string_append_printf (text, " %s", argument->text);
    else if (argument->type == ANIM_LITERAL_NUMBER)
      anim_string_append_number (g_string_append_c (text, ' '), argument->number, FALSE);
  if (anim_gwo_get_text (command, "bone"))
    g_string_append_printf (text, " on %s", anim_gwo_get_text (command, "bone"));
  return g_string_free (text, FALSE);
}

static GString *
append_key (GString *command, const char *name, gboolean in_lua)
{
  g_string_append_printf (command, in_lua ? "%s%s = " : "%s\"%s\": ", command->len > 1 ? ", " : "", name);
  return command;
}

char *
anim_gwo_dup_command (const char *text, int frame, gboolean in_lua)
{
  static const char *const types[] = { "sound", "magazine_role", "mask_mag_ammo", "stop_animation_sounds",
                                       NULL };
  g_autofree char *plain = g_strstrip (g_strdup (text));
  g_auto (GStrv) words = g_regex_split_simple (" +", plain, 0, 0);
  guint count = g_strv_length (words);
  const char *bone = count >= 3 && g_str_equal (words[count - 2], "on") ? words[count - 1] : NULL;
  guint end = bone ? count - 2 : count;
  guint first = count > 0 && g_str_equal (words[0], "sound") ? 2 : 1;

  if (end < first || !g_strv_contains (types, words[0]))
    return NULL;

  GString *command = g_string_new ("{");

  g_string_append_printf (append_key (command, "frame", in_lua), "%d", frame);
  anim_string_append_json_text (append_key (command, "type", in_lua), words[0]);
  if (first == 2)
    anim_string_append_json_text (append_key (command, "sound", in_lua), words[1]);
  if (bone)
    anim_string_append_json_text (append_key (command, "bone", in_lua), bone);
  if (end > first)
    g_string_append (append_key (command, "args", in_lua), in_lua ? "array {" : "[");
  for (guint i = first; i < end; i++)
    {
      anim_string_append_json_text (command, words[i]);
      g_string_append (command, i + 1 < end ? ", " : in_lua ? "}" : "]");
    }
  return g_string_free (g_string_append_c (command, '}'), FALSE);
}

static void
add_commands (GArray *timings, const AnimGwoConfig *config)
{
  AnimGwoFile file = ANIM_GWO_RENDER;

  ANIM_GWO_FOR_EACH (list, anim_gwo_config_find (config, "animation_commands", &file))
    {
      int clip = anim_gwo_config_find_clip (config, list->name);

      ANIM_GWO_FOR_EACH (command, list)
        {
          g_autofree char *text = dup_command_text (command);
          gboolean has_time = anim_literal_get (command, "time") && !anim_literal_get (command, "frame");

          add (timings,
               (AnimGwoTiming){ ANIM_GWO_COMMAND, clip, list->name, .file = file, command,
                                has_time ? "time" : "frame", .list = list },
               text);
        }
    }
}

static int
find_twin (const AnimGwoConfig *config, const char *state)
{
  const char *paired = anim_gwo_get_text (anim_gwo_config_get (config, "paired_aim_actions"), state);
  g_autofree char *usual = g_strconcat (state, "_ads", NULL);
  int twin = anim_gwo_config_find_clip (config, paired ? paired : usual);

  return twin == anim_gwo_config_find_clip (config, state) ? -1 : twin;
}

static void
add_phases (GArray *timings, const AnimGwoConfig *config)
{
  AnimGwoFile file = ANIM_GWO_RENDER;
  const AnimLiteral *system = anim_gwo_config_find (config, "reload_system", &file);

  for (gsize i = 0; i < G_N_ELEMENTS (phases); i++)
    {
      int clip = anim_gwo_config_find_clip (config, phases[i].state);
      int twin = find_twin (config, phases[i].state);
      g_autofree char *ending = g_strdup_printf ("phase %s ends", phases[i].name);

      for (const char *const *event = phases[i].events; *event; event++)
        {
          g_autofree char *text =
              g_strdelimit (g_strndup (*event, strlen (*event) - strlen ("_frame")), "_", ' ');
          AnimGwoTiming timing = { ANIM_GWO_TUBE_EVENT,
                                   clip,
                                   *event,
                                   .file = file,
                                   anim_literal_get (system, "events"),
                                   *event,
                                   .is_shared = clip >= 0 && twin >= 0 };

          add (timings, timing, text);
          timing.clip = twin;
          add (timings, timing, text);
        }
      add (timings,
           (AnimGwoTiming){ ANIM_GWO_PHASE, clip, phases[i].name, .file = file,
                            anim_literal_get (system, "frame_lengths"), phases[i].name },
           ending);
    }
}

/* Its name may be a legacy one, or that of an action, such as “melee”. */
static int
find_committing_clip (const AnimGwoConfig *config, const char *state)
{
  g_auto (AnimGwoName) name = anim_gwo_name_parse (state);
  g_autofree char *current = g_strconcat (name.stem, name.suffixes, NULL);
  int clip = anim_gwo_config_find_clip (config, state);

  clip = clip < 0 && name.is_legacy ? anim_gwo_config_find_clip (config, current) : clip;
  return clip < 0 ? anim_gwo_config_find_action_clip (config, state) : clip;
}

static void
add_commit (GArray *timings, const AnimGwoConfig *config, AnimGwoTiming timing, const char *state)
{
  g_autofree char *text = g_strconcat ("commit ", state, NULL);

  timing.clip = find_committing_clip (config, state);
  timing.subject = timing.member = state;
  add (timings, timing, text);
}

static void
add_commits (GArray *timings, const AnimGwoConfig *config)
{
  static const char *const usual[] = { "reload", "reload_empty", "melee" };
  AnimGwoTiming timing = { ANIM_GWO_COMMIT };

  timing.owner =
      anim_literal_get (anim_gwo_config_find (config, "mechanics", &timing.file), "action_commit_ms");
  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++)
    if (!anim_literal_get (timing.owner, usual[i]))
      add_commit (timings, config, timing, usual[i]);
  ANIM_GWO_FOR_EACH (commit, timing.owner)
    {
      timing.value = commit;
      if (commit->name)
        add_commit (timings, config, timing, commit->name);
    }
}

static void
add_attacks (GArray *timings, const AnimGwoConfig *config)
{
  g_autoptr (GPtrArray) attacks = anim_gwo_config_list_attacks (config);
  AnimGwoFile file = ANIM_GWO_GAMEPLAY;

  anim_gwo_config_find (config, "melee", &file);
  for (guint i = 0; i < attacks->len; i++)
    {
      const char *state = anim_gwo_get_text (attacks->pdata[i], "animation");
      AnimGwoTiming timing = {
        ANIM_GWO_ATTACK, anim_gwo_config_find_clip (config, state), state, .file = file, attacks->pdata[i],
        "commit_ms"
      };

      add (timings, timing, "attack commit");
      timing.member = "chain_open_ms";
      add (timings, timing, "attack chain opens");
      timing.kind = ANIM_GWO_LENGTH;
      timing.member = "duration_ms";
      add (timings, timing, NULL);
    }
}

static void
add_channels (GArray *timings, const AnimGwoConfig *config)
{
  static const char *const moments[] = { "clip_start_time", "clip_end_time", "sample_time", "sample_frame" };
  AnimGwoFile file = ANIM_GWO_RENDER;

  ANIM_GWO_FOR_EACH (
      channel, anim_literal_get (anim_gwo_config_find (config, "animation_controller", &file), "channels"))
    {
      AnimGwoTiming timing = { ANIM_GWO_LENGTH, anim_gwo_config_find_clip (config, channel->name),
                               channel->name,   .file = file,
                               channel,         "duration_frame" };

      add (timings, timing, NULL);
      timing.member = "duration";
      add (timings, timing, NULL);
      timing.kind = ANIM_GWO_MOMENT;
      for (gsize i = 0; i < G_N_ELEMENTS (moments); i++)
        {
          timing.member = moments[i];
          if (anim_gwo_get_number (channel, moments[i], 0) > 0)
            add (timings, timing, NULL);
        }
    }
}

GArray *
anim_gwo_list_timings (const AnimGwoConfig *config)
{
  GArray *timings = g_array_new (FALSE, FALSE, sizeof (AnimGwoTiming));

  g_array_set_clear_func (timings, timing_clear);
  add_phases (timings, config);
  add_commits (timings, config);
  add_attacks (timings, config);
  add_commands (timings, config);
  add_channels (timings, config);
  return timings;
}

gboolean
anim_gwo_timing_is_in_seconds (const AnimGwoTiming *timing)
{
  return timing->kind != ANIM_GWO_COMMIT
         && (g_str_has_suffix (timing->member, "time") || g_str_equal (timing->member, "duration"));
}

double
anim_gwo_timing_get_unit (const AnimGwoTiming *timing, AnimRate rate)
{
  double fps = (double) rate.num / rate.den;

  if (timing->kind == ANIM_GWO_COMMIT || g_str_has_suffix (timing->member, "_ms"))
    return fps / 1000;
  return anim_gwo_timing_is_in_seconds (timing) ? fps : 1;
}

double
anim_gwo_timing_get_frames (const AnimGwoTiming *timing, AnimRate rate)
{
  double frames = anim_literal_number (timing->value, 0) * anim_gwo_timing_get_unit (timing, rate);
  double millisecond = 0.001 * rate.num / rate.den;

  return fabs (frames - round (frames)) < millisecond ? round (frames) : frames;
}

gboolean
anim_gwo_timing_has_marker (const AnimGwoTiming *timing, AnimRate rate)
{
  return timing->text && (timing->value || timing->kind == ANIM_GWO_COMMAND)
         && fabs (anim_gwo_timing_get_frames (timing, rate)) < FARTHEST_MARKER;
}

double
anim_gwo_measure_clip (AnimLibrary *library, int clip)
{
  AnimDoc *doc = anim_library_get_clip (library, clip);

  return anim_time_to_frames (anim_library_get_info (library, clip)->range_rule == ANIM_RANGE_OF_KEYS
                                  ? anim_gltf_find_end (library, clip)
                                  : anim_clip_get_length (doc),
                              doc->rate);
}
