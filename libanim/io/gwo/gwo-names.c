#include "io/gwo/gwo-names.h"

#include <glib/gi18n-lib.h>

#define ACTION ANIM_GWO_IS_ACTION
#define RETURNS (ANIM_GWO_IS_ACTION | ANIM_GWO_ENDS_ON_IDLE)
#define MOST_WORDS 9

const char *const anim_gwo_family_titles[] = { N_ ("Other"),    N_ ("Base"),         N_ ("Aim"),
                                               N_ ("Fire"),     N_ ("Reload"),       N_ ("Inspect"),
                                               N_ ("Selector"), N_ ("State Layers"), N_ ("Sprint"),
                                               N_ ("Melee") };

static const struct
{
  AnimGwoFamily family;
  guint traits;
  const char *stems[MOST_WORDS];
} kinds[] = {
  { ANIM_GWO_BASE, ANIM_GWO_LOOPS, { "idle", "idle_active" } },
  { ANIM_GWO_BASE, ACTION, { "raise", "raise_first", "drop" } },
  { ANIM_GWO_AIM, 0, { "ads_up", "ads_down", "ads_down_settle", "down_settle", "ads_up_additive" } },
  { ANIM_GWO_AIM, ANIM_GWO_LOOPS, { "aim_idle" } },
  { ANIM_GWO_FIRE, ACTION, { "fire_pre" } },
  { ANIM_GWO_FIRE,
    RETURNS,
    { "fire", "fire_last", "fire_settle", "fire_last_settle", "dry_fire", "aim_dry_fire", "fire_rechamber" } },
  { ANIM_GWO_RELOAD, RETURNS, { "reload", "reload_empty", "reload_end" } },
  { ANIM_GWO_RELOAD,
    ACTION,
    { "reload_start", "reload_empty_start", "reload_empty_chamber_start", "reload_empty_chamber_end" } },
  { ANIM_GWO_RELOAD, ACTION | ANIM_GWO_LOOPS, { "reload_loop" } },
  { ANIM_GWO_INSPECT, RETURNS, { "inspect" } },
  { ANIM_GWO_SELECTOR,
    0,
    { "switch_fire_mode", "aim_switch_fire_mode", "selectsemi_on", "selectsemi_off", "select_fire_empty",
      "aim_select_fire_empty" } },
  { ANIM_GWO_LAYER,
    0,
    { "empty_additive", "idle_empty_additive", "empty_left", "empty_right", "bullet_additive", "bullets",
      "shell_additive" } },
  { ANIM_GWO_LAYER, 0, { "firemode_auto_static", "firemode_semi_static" } },
  { ANIM_GWO_SPRINT, ACTION, { "sprint_in", "sprint_out", "super_sprint_in", "super_sprint_out" } },
  { ANIM_GWO_SPRINT, ACTION | ANIM_GWO_LOOPS, { "sprint_loop", "super_sprint_loop" } },
  { ANIM_GWO_MELEE,
    RETURNS,
    { "melee_miss", "melee_hit", "melee_fatal", "gun_butt_miss", "gun_butt_hit", "gun_butt_fatal", "swipe",
      "stab" } },
};

static const char *const renamed[][2] = {
  { "static_idle", "idle" },
  { "draw", "raise" },
  { "holster", "drop" },
  { "aim_in", "ads_up" },
  { "aim_out", "ads_down" },
  { "aim_up_additive", "ads_up_additive" },
  { "aim_additive", "ads_up_additive" },
  { "aim_down_settle", "ads_down_settle" },
  { "switch_to_semi", "selectsemi_on" },
  { "switch_to_auto", "selectsemi_off" },
};

static gboolean
is_number (const char *word)
{
  return *word && word[strspn (word, "0123456789")] == '\0';
}

static gboolean
are_suffixes (const char *text)
{
  static const char *const known[] = { "ads",     "empty", "xmaglrg", "drum", "drummag", "barcomp",
                                       "barmini", "proto", "scope",   "left", "right",   NULL };
  g_auto (GStrv) words = *text == '_' ? g_strsplit (text + 1, "_", MOST_WORDS) : NULL;
  gboolean are = words ? *words != NULL : *text == '\0';

  for (char **word = words; are && word && *word; word++)
    are = is_number (*word) || g_strv_contains (known, *word);
  return are;
}

/* By the longest stem that fits. A swipe or a stab can be followed by anything. */
static AnimGwoName
find_stem (const char *text)
{
  AnimGwoName name = { "" };

  for (gsize k = 0; k < G_N_ELEMENTS (kinds); k++)
    for (const char *const *stem = kinds[k].stems; *stem; stem++)
      if (strlen (*stem) > strlen (name.stem) && g_str_has_prefix (text, *stem)
          && (are_suffixes (text + strlen (*stem))
              || (kinds[k].family == ANIM_GWO_MELEE && !strchr (*stem, '_') && text[strlen (*stem)] == '_')))
        name = (AnimGwoName){ *stem, kinds[k].family, kinds[k].traits };
  name.suffixes = g_strdup (*name.stem ? text + strlen (name.stem) : "");
  return name;
}

/* NULL unless text may be a legacy name. */
static char *
dup_current (const char *text)
{
  for (gsize i = 0; i < G_N_ELEMENTS (renamed); i++)
    if (g_str_has_prefix (text, renamed[i][0]) && are_suffixes (text + strlen (renamed[i][0])))
      return g_strconcat (renamed[i][1], text + strlen (renamed[i][0]), NULL);
  if (g_str_has_prefix (text, "aim_fire") || g_str_has_prefix (text, "aim_reload"))
    return g_strconcat (text + strlen ("aim_"), "_ads", NULL);
  return NULL;
}

AnimGwoName
anim_gwo_name_parse (const char *text)
{
  const char *plain = g_str_has_prefix (text, "animation.") ? strrchr (text, '.') + 1 : text;
  g_autofree char *current = dup_current (plain);
  AnimGwoName name = find_stem (current ? current : plain);

  name.is_legacy = current && *name.stem;
  return name;
}

void
anim_gwo_name_clear (AnimGwoName *name)
{
  g_clear_pointer (&name->suffixes, g_free);
}

int
anim_gwo_name_get_number (const AnimGwoName *name)
{
  const char *digits = strpbrk (name->suffixes, "0123456789");

  return digits ? (int) MIN (g_ascii_strtoull (digits, NULL, 10), G_MAXINT) : -1;
}
