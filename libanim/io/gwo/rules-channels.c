/* W12 to W18, W25 and W26: which nodes a clip may move, and how it is keyed. */
#include "io/gwo/gwo-lint.h"

#include <glib/gi18n-lib.h>

#define WIDEST_BAKED_GAP 1.5 /* frames */

static void
forbid (const AnimGwoCheck *check, const AnimGwoClip *clip, const char *rule, guint roles, guint unless,
        const char *advice)
{
  for (guint i = 0; i < clip->curves->len; i++)
    {
      const AnimClipCurve *curve = &g_array_index (clip->curves, AnimClipCurve, i);

      if (check->roles[curve->node->index] & roles && !(check->roles[curve->node->index] & unless))
        {
          anim_gwo_report (check, rule, ANIM_LEVEL_WARNING, clip->name, anim_gwo_spot_of_curve (clip, curve),
                           _ ("“%s” has keys on “%s”. %s"), clip->name, curve->node->name, advice);
          return;
        }
    }
}

static void
check_owners (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  const AnimGwoName *name = &clip->meaning;
  const char *held = _ ("They override the ammunition and the fire mode. Delete them");

  if (name->traits & ANIM_GWO_IS_ACTION)
    forbid (check, clip, "W12", ANIM_GWO_ADS, 0,
            _ ("They fight the aim clips. Delete them, or move the motion to tag_weapon"));
  if (anim_gwo_name_is (name, "ads_up_additive"))
    forbid (check, clip, "W13", ANIM_GWO_ANY, ANIM_GWO_WEAPON,
            _ ("Only tag_weapon should move in it. Delete them"));
  if (g_str_has_prefix (name->stem, "firemode_"))
    forbid (check, clip, "W14", ANIM_GWO_ANY, ANIM_GWO_SWITCH,
            _ ("It should pose only the selector, j_firesel. Delete them"));
  else if (name->family == ANIM_GWO_LAYER)
    forbid (check, clip, "W17", ANIM_GWO_POSE | ANIM_GWO_ADS, 0,
            _ ("As a state layer, it would shift every other clip. Delete them"));
  if (name->family == ANIM_GWO_SPRINT)
    forbid (check, clip, "W15", ANIM_GWO_AMMO | ANIM_GWO_SWITCH, 0, held);
  if (anim_gwo_name_is (name, "idle"))
    forbid (check, clip, "W16", ANIM_GWO_AMMO | ANIM_GWO_SWITCH, 0, held);
}

static const AnimClipCurve *
find_moving (const AnimGwoCheck *check, const AnimGwoClip *clip, guint role)
{
  for (guint i = 0; i < clip->curves->len; i++)
    {
      const AnimClipCurve *curve = &g_array_index (clip->curves, AnimClipCurve, i);

      if (check->roles[curve->node->index] & role && anim_gwo_curve_moves (curve))
        return curve;
    }
  return NULL;
}

static void
check_shake (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  const AnimClipCurve *view = find_moving (check, clip, ANIM_GWO_VIEW);

  if (view && find_moving (check, clip, ANIM_GWO_CAMERA))
    anim_gwo_report (
        check, "W18", ANIM_LEVEL_WARNING, clip->name, anim_gwo_spot_of_curve (clip, view),
        _ ("“%s” moves both tag_view and tag_camera, which doubles the shake. Keep it on tag_camera"),
        clip->name);
}

static AnimSpot
spot_of_key (const AnimGwoClip *clip, const AnimClipCurve *curve, int key)
{
  AnimSpot spot = anim_gwo_spot_of_curve (clip, curve);

  spot.frame = anim_doc_frame_of (clip->doc, curve->curve->keys[key].head.time);
  return spot;
}

static void
check_baked (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimClipCurve *curve)
{
  double widest = WIDEST_BAKED_GAP * clip->doc->rate.den / clip->doc->rate.num + 1e-9;
  int key = 0;

  while (key + 1 < curve->curve->n_keys && anim_curve_key_get_span (&curve->curve->keys[key]) <= widest)
    key++;
  if (key + 1 < curve->curve->n_keys && anim_gwo_curve_moves (curve))
    anim_gwo_report (check, "W25", ANIM_LEVEL_INFO, clip->name, spot_of_key (clip, curve, key),
                     _ ("“%s” does not have a key on every frame for “%s”. If it is made of layers, bake it"),
                     clip->name, curve->node->name);
}

/* A key of a at whose time b has none, or -1. The two keys of a jump count as one. */
static int
find_lone_key (AnimCurve *a, AnimCurve *b, AnimRate rate)
{
  AnimTime slack = anim_time_from_frames (ANIM_GLTF_SNAP, rate);

  for (int i = 0; i < a->n_keys; i++)
    {
      int other = anim_keys_find (anim_curve_get_keys (b), anim_time_add (a->keys[i].head.time, slack));

      if (other < 0
          || anim_time_compare (anim_time_add (b->keys[other].head.time, slack), a->keys[i].head.time) < 0)
        return i;
    }
  return -1;
}

static void
check_times (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimClipCurve *a, const AnimClipCurve *b)
{
  int key = find_lone_key (a->curve, b->curve, clip->doc->rate);

  if (key >= 0)
    anim_gwo_report (check, "W26", ANIM_LEVEL_INFO, clip->name, spot_of_key (clip, a, key),
                     _ ("In “%s”, the channels of “%s” have keys at different times, which can "
                        "make it jump. Key them together"),
                     clip->name, a->node->name);
}

static void
check_keys (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  const AnimClipCurve *before = NULL;

  for (guint i = 0; i < clip->curves->len; i++)
    {
      const AnimClipCurve *curve = &g_array_index (clip->curves, AnimClipCurve, i);

      if (clip->meaning.family == ANIM_GWO_SPRINT)
        check_baked (check, clip, curve);
      if (anim_node_get_channel (curve->node, curve->channel)->slot > ANIM_SLOT_SCALE)
        continue;
      if (before && before->node == curve->node)
        {
          check_times (check, clip, before, curve);
          check_times (check, clip, curve, before);
        }
      before = curve;
    }
}

void
anim_gwo_check_channels (const AnimGwoCheck *check)
{
  for (guint i = 0; i < check->checked->len; i++)
    {
      check_owners (check, check->checked->pdata[i]);
      check_shake (check, check->checked->pdata[i]);
      check_keys (check, check->checked->pdata[i]);
    }
}
