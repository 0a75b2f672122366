/* W11 and W19 to W22: where clips start and end. */
#include "io/gwo/gwo-lint.h"

#include <glib/gi18n-lib.h>

/* The first or the last pose of a clip. */
typedef struct
{
  const AnimGwoClip *clip;
  gboolean is_last;
} End;

/* The one with as many of the clip's suffixes, from the first on, as there is an idle for; or NULL. */
static const AnimGwoClip *
find_idle (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  g_autofree char *suffixes = g_strdup (clip->meaning.suffixes);

  while (!anim_gwo_check_find_clip (check, "idle", suffixes) && strchr (suffixes, '_'))
    *strrchr (suffixes, '_') = '\0';
  return anim_gwo_check_find_clip (check, "idle", suffixes);
}

static double
frames_of (End end)
{
  return end.is_last ? end.clip->length : 0;
}

/* Where the clip lacks the channel, idle's first value counts, or else that at rest. */
static AnimValue
value_of (End end, const AnimGwoClip *idle, const AnimClipCurve *like)
{
  const AnimChannel *channel = anim_node_get_channel (like->node, like->channel);
  AnimValue rest = { 0 };

  if (!g_hash_table_contains (end.clip->keyed, channel) && idle)
    end = (End){ idle };

  AnimCurve *curve = g_hash_table_lookup (end.clip->keyed, channel);
  AnimDoc *doc = end.clip->doc;

  if (curve)
    return anim_curve_evaluate (
        curve, anim_clip_time_from_file (doc, anim_time_from_frames (frames_of (end), doc->rate)));
  memcpy (rest.v, anim_node_get_rest (like->node, channel->slot),
          (gsize) like->curve->n_components * sizeof (double));
  return rest;
}

/* A curve of either clip, on a node with one of those roles, in which the two differ; or NULL. */
static const AnimClipCurve *
find_difference (const AnimGwoCheck *check, End a, End b, guint roles)
{
  const AnimGwoClip *idle = find_idle (check, a.clip);
  GArray *lists[] = { a.clip->curves, b.clip->curves };

  for (gsize l = 0; l < G_N_ELEMENTS (lists); l++)
    for (guint i = 0; i < lists[l]->len; i++)
      {
        const AnimClipCurve *curve = &g_array_index (lists[l], AnimClipCurve, i);

        if (check->roles[curve->node->index] & roles
            && !anim_gwo_poses_agree (curve, value_of (a, idle, curve), value_of (b, idle, curve)))
          return curve;
      }
  return NULL;
}

static AnimSpot
spot_of (End end, const AnimClipCurve *curve)
{
  return anim_gwo_spot_at (end.clip, curve->node->index, curve->channel, frames_of (end));
}

static void
check_static_nodes (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimGwoClip *idle)
{
  const AnimClipCurve *curves = (AnimClipCurve *) clip->curves->data;

  for (guint first = 0, next = 0; first < clip->curves->len; first = next)
    {
      gboolean is_static = (check->roles[curves[first].node->index] & (ANIM_GWO_ARM | ANIM_GWO_CAMERA)) != 0;

      for (; next < clip->curves->len && curves[next].node == curves[first].node; next++)
        is_static = is_static && !anim_gwo_curve_moves (&curves[next])
                    && anim_gwo_poses_agree (&curves[next], curves[next].curve->keys[0].value,
                                             value_of ((End){ idle }, NULL, &curves[next]));
      if (is_static)
        anim_gwo_report (
            check, "W11", ANIM_LEVEL_WARNING, clip->name, anim_gwo_spot_of_curve (clip, &curves[first]),
            _ ("“%s” holds “%s” still in the idle pose, which overrides the layers below. Delete its keys"),
            clip->name, curves[first].node->name);
    }
}

static void
require_idle (const AnimGwoCheck *check, const char *rule, End end, const AnimGwoClip *idle)
{
  const AnimClipCurve *curve = find_difference (check, end, (End){ idle }, ANIM_GWO_POSE);

  if (curve)
    anim_gwo_report (
        check, rule, ANIM_LEVEL_WARNING, end.clip->name, spot_of (end, curve),
        end.is_last
            ? _ ("“%s” does not end on the pose of “%s”, so “%s” jumps. Copy that pose to its last frame")
            : _ ("“%s” does not start on the pose of “%s”, so “%s” jumps. Copy that pose to its first frame"),
        end.clip->name, idle->name, curve->node->name);
}

static void
check_against_idle (const AnimGwoCheck *check, const AnimGwoClip *clip, gboolean is_continued)
{
  const AnimGwoClip *idle = find_idle (check, clip);
  End last = { clip, TRUE };

  if (!idle || anim_gwo_name_is (&clip->meaning, "idle"))
    return;
  check_static_nodes (check, clip, idle);
  if (g_str_has_prefix (clip->meaning.stem, "raise"))
    require_idle (check, "W19", last, idle);
  if (clip->meaning.traits & ANIM_GWO_ENDS_ON_IDLE && !is_continued)
    require_idle (check, "W22", last, idle);
  if (!anim_gwo_name_is (&clip->meaning, "drop"))
    return;
  require_idle (check, "W19", (End){ clip }, idle);
  if (!find_difference (check, last, (End){ idle }, ANIM_GWO_POSE))
    anim_gwo_report (
        check, "W19", ANIM_LEVEL_WARNING, clip->name, anim_gwo_spot_at (clip, -1, -1, clip->length),
        _ ("“%s” ends on the idle pose, so the weapon vanishes in view. End it off the screen"), clip->name);
}

static void
check_loop (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  End last = { clip, TRUE };
  const AnimClipCurve *curve = find_difference (check, last, (End){ clip }, ANIM_GWO_ANY);

  if (curve)
    anim_gwo_report (
        check, "W20", ANIM_LEVEL_WARNING, clip->name, spot_of (last, curve),
        _ ("“%s” does not end as it starts, so “%s” jumps on each lap. Copy its first keys to its last frame"),
        clip->name, curve->node->name);
}

static void
check_join (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  static const char *const joins[][2] = {
    { "ads_up", "ads_down" },
    { "sprint_in", "sprint_loop" },
    { "sprint_loop", "sprint_out" },
    { "sprint_out", "idle" },
    { "super_sprint_in", "super_sprint_loop" },
    { "super_sprint_loop", "super_sprint_out" },
    { "reload_start", "reload_loop" },
    { "reload_empty_start", "reload_loop" },
    { "reload_loop", "reload_end" },
    { "reload_empty_chamber_start", "reload_empty_chamber_end" },
  };
  const AnimGwoClip *next = NULL;
  End last = { clip, TRUE };

  for (gsize i = 0; i < G_N_ELEMENTS (joins); i++)
    if (anim_gwo_name_is (&clip->meaning, joins[i][0]))
      next = g_str_equal (joins[i][1], "idle")
                 ? find_idle (check, clip)
                 : anim_gwo_check_find_clip (check, joins[i][1], clip->meaning.suffixes);

  guint roles = ANIM_GWO_POSE | (clip->meaning.family == ANIM_GWO_AIM ? ANIM_GWO_ADS : 0);
  const AnimClipCurve *curve = next ? find_difference (check, last, (End){ next }, roles) : NULL;

  if (!curve)
    return;

  g_autofree char *subject = g_strconcat (clip->name, ">", next->name, NULL);
  gboolean is_keyed = g_hash_table_contains (clip->keyed, anim_node_get_channel (curve->node, curve->channel));

  anim_gwo_report (check, "W21", ANIM_LEVEL_WARNING, subject, spot_of (is_keyed ? last : (End){ next }, curve),
                   _ ("“%s” does not end where “%s” starts, so “%s” jumps. Give both frames the same pose"),
                   clip->name, next->name, curve->node->name);
}

/* For each clip, after one for none, whether another follows it at once. */
static gboolean *
dup_continued (const AnimGwoCheck *check)
{
  const AnimGwoConfig *config = check->config;
  gboolean *continued = g_new0 (gboolean, check->clips->len + 1);

  if (!config)
    return continued;

  g_autoptr (GPtrArray) sequences = anim_gwo_list_sequences (config, NULL);

  ANIM_GWO_FOR_EACH (channel, anim_gwo_config_get_channels (config))
    if (*anim_literal_text (anim_literal_get (channel, "next_state"), ""))
      continued[anim_gwo_config_find_clip (config, channel->name) + 1] = TRUE;
  for (guint i = 0; i < sequences->len; i++)
    for (guint step = 0; step + 1 < anim_literal_count (sequences->pdata[i]); step++)
      continued[anim_gwo_config_find_clip (
                    config, anim_gwo_get_text (anim_literal_at (sequences->pdata[i], step), "state"))
                + 1] = TRUE;
  return continued;
}

void
anim_gwo_check_poses (const AnimGwoCheck *check)
{
  g_autofree gboolean *continued = dup_continued (check);

  for (guint i = 0; i < check->checked->len; i++)
    {
      const AnimGwoClip *clip = check->checked->pdata[i];

      check_against_idle (check, clip, continued[clip->index + 1]);
      check_join (check, clip);
      if (clip->meaning.traits & ANIM_GWO_LOOPS)
        check_loop (check, clip);
    }
}
