/* W03, W04, W23, W24 and W40: which clips a weapon has. */
#include "io/gwo/gwo-lint.h"

#include <glib/gi18n-lib.h>

static void
check_name (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  const char *name = clip->name;
  AnimSpot spot = anim_gwo_spot_of_clip (clip);

  if (strstr (name, "canted_aim_in") || strstr (name, "canted_aim_out")
      || (strstr (name, "nvg") && (strstr (name, "aim") || strstr (name, "ads"))))
    anim_gwo_report (
        check, "W40", ANIM_LEVEL_WARNING, name, spot,
        _ ("“%s” is for a way of aiming that the game now does itself. Remove it, and set canted_aim"), name);
  else if (clip->meaning.family == ANIM_GWO_OTHER)
    anim_gwo_report (check, "W03", ANIM_LEVEL_INFO, name, spot,
                     _ ("“%s” is none of GWO’s clip names. Check its spelling, unless it is your own"), name);
  else if (clip->meaning.is_legacy)
    anim_gwo_report (check, "W04", ANIM_LEVEL_INFO, name, spot, _ ("“%s” is a legacy name. Rename it “%s%s”"),
                     name, clip->meaning.stem, clip->meaning.suffixes);
}

/* With any suffixes. */
static const AnimGwoClip *
find_form (const AnimGwoCheck *check, const char *stem)
{
  for (guint i = 0; i < check->checked->len; i++)
    if (anim_gwo_name_is (&((AnimGwoClip *) check->checked->pdata[i])->meaning, stem))
      return check->checked->pdata[i];
  return NULL;
}

static void
require (const AnimGwoCheck *check, const char *present, const char *needed)
{
  const AnimGwoClip *clip = find_form (check, present);

  if (clip && !find_form (check, needed))
    anim_gwo_report (check, "W23", ANIM_LEVEL_WARNING, needed, anim_gwo_spot_of_clip (clip),
                     _ ("There is “%s”, but no “%s” to go with it. Export that too"), clip->name, needed);
}

static void
check_sets (const AnimGwoCheck *check)
{
  static const char *const sets[][4] = { { "ads_up", "ads_down" },
                                         { "sprint_in", "sprint_loop", "sprint_out" },
                                         { "super_sprint_in", "super_sprint_loop", "super_sprint_out" },
                                         { "reload_start", "reload_loop", "reload_end" } };

  for (gsize i = 0; i < G_N_ELEMENTS (sets); i++)
    for (const char *const *present = sets[i]; *present; present++)
      for (const char *const *needed = sets[i]; *needed; needed++)
        require (check, *present, *needed);
  require (check, "raise_first", "raise");
}

static void
check_numbers (const AnimGwoCheck *check, const char *stem)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  const AnimGwoClip *stray = NULL;
  int missing = 1;

  for (guint i = 0; i < check->checked->len; i++)
    {
      const AnimGwoClip *clip = check->checked->pdata[i];
      int number = anim_gwo_name_is (&clip->meaning, stem) ? anim_gwo_name_get_number (&clip->meaning) : -1;

      if (number >= 0)
        g_hash_table_insert (numbers, GINT_TO_POINTER (number), (gpointer) clip);
    }
  while (g_hash_table_remove (numbers, GINT_TO_POINTER (missing)))
    missing++;
  for (guint i = 0; !stray && i < check->checked->len; i++)
    {
      const AnimGwoClip *clip = check->checked->pdata[i];

      if (g_hash_table_lookup (numbers, GINT_TO_POINTER (anim_gwo_name_get_number (&clip->meaning))) == clip)
        stray = clip;
    }
  if (stray)
    anim_gwo_report (check, "W24", ANIM_LEVEL_ERROR, stem, anim_gwo_spot_of_clip (stray),
                     _ ("There is “%s”, but no number %d. Number these clips 1, 2, 3… without gaps"),
                     stray->name, missing);
}

void
anim_gwo_check_names (const AnimGwoCheck *check)
{
  static const char *const numbered[] = { "melee_hit",    "melee_miss",    "melee_fatal",
                                          "gun_butt_hit", "gun_butt_miss", "gun_butt_fatal" };

  for (guint i = 0; i < check->checked->len; i++)
    check_name (check, check->checked->pdata[i]);
  if (check->config && anim_literal_count (anim_gwo_config_get (check->config, "animation_clips")) > 0)
    anim_gwo_report (check, "W04", ANIM_LEVEL_INFO, "animation_clips", ANIM_NOWHERE,
                     _ ("animation_clips is a legacy table. Name each clip in its channel instead"));
  check_sets (check);
  for (gsize i = 0; i < G_N_ELEMENTS (numbered); i++)
    check_numbers (check, numbered[i]);
}
