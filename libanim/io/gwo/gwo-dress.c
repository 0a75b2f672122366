/* What a weapon's names and channels say about how to list and show its clips. */
#include "io/gwo/gwo-names.h"
#include "io/gwo/gwo-pack.h"
#include "rig/pose.h"

#define FIELD_OF_VIEW (70 * G_PI / 180) /* Minecraft's for what is held */

int
anim_gwo_find_node (const AnimRig *rig, const char *name)
{
  for (int i = 0; i < (int) rig->nodes->len; i++)
    if (g_ascii_strcasecmp (anim_rig_get_node (rig, i)->name, name) == 0)
      return i;
  return -1;
}

/* The rig is not finished, so it has no pose yet, and might have a loop. */
static AnimSpace
find_rest_turn (const AnimRig *rig, int index)
{
  AnimSpace world = ANIM_SPACE_IDENTITY;

  for (guint depth = 0; index >= 0 && depth < rig->nodes->len; depth++)
    {
      world = anim_space_multiply (anim_node_get_rest_space (anim_rig_get_node (rig, index)), world);
      index = anim_rig_get_node (rig, index)->parent;
    }
  for (int row = 0; row < 3; row++)
    world.m[row][3] = 0;
  return anim_space_without_scale (world);
}

/* The muzzle points along +X, and at rest so does the camera, whichever way its bone lies. The nodes at the eye
 * would only add long lines to the stick figure. */
static void
dress_rig (AnimRig *rig)
{
  static const char *const helpers[] = { "root", "tag_view", "tag_camera", "tag_ads", "arms_root" };
  int index = anim_gwo_find_node (rig, "tag_camera");
  AnimNode *camera = index < 0 ? NULL : anim_rig_get_node (rig, index);

  rig->front = 90;
  rig->turn = -20;
  rig->tilt = 12;
  for (gsize i = 0; i < G_N_ELEMENTS (helpers); i++)
    if (anim_gwo_find_node (rig, helpers[i]) >= 0)
      anim_rig_get_node (rig, anim_gwo_find_node (rig, helpers[i]))->figure = ANIM_FIGURE_NONE;
  if (!camera || camera->lens)
    return;
  camera->lens = ANIM_LENS_ANGLE;
  camera->aim =
      anim_space_multiply (anim_space_invert (find_rest_turn (rig, index)), anim_space_turn (1, -G_PI / 2));
  *anim_node_get_rest (camera, ANIM_SLOT_LENS) = FIELD_OF_VIEW;
}

static void
follow_channel (AnimClipInfo *info, const AnimLiteral *channel)
{
  g_auto (AnimGwoName) state = anim_gwo_name_parse (channel->name);

  if (info->group == anim_gwo_family_titles[ANIM_GWO_OTHER])
    info->group = anim_gwo_family_titles[state.family];
  if (anim_literal_switch (anim_literal_get (channel, "loop"), FALSE))
    info->after = ANIM_AFTER_LOOP;
}

void
anim_gwo_dress (AnimClipReader *reader, const AnimGwoConfig *config)
{
  const AnimLiteral *channels = config ? anim_gwo_config_get_channels (config) : NULL;

  dress_rig (reader->source->rig);
  for (int i = 0; i < anim_clip_reader_count_clips (reader); i++)
    {
      AnimClipInfo *info = &anim_clip_reader_get_clip (reader, i)->info;
      g_auto (AnimGwoName) name = anim_gwo_name_parse (info->name);

      info->group = anim_gwo_family_titles[name.family];
      if (anim_literal_count (channels) == 0 && name.traits & ANIM_GWO_LOOPS)
        info->after = ANIM_AFTER_LOOP;
    }
  ANIM_GWO_FOR_EACH (channel, channels)
    if (anim_gwo_config_find_clip (config, channel->name) >= 0)
      follow_channel (
          &anim_clip_reader_get_clip (reader, anim_gwo_config_find_clip (config, channel->name))->info,
          channel);
}

void
anim_gwo_dress_library (AnimClipReader *reader)
{
  if (anim_gwo_find_node (reader->source->rig, "tag_weapon") >= 0)
    anim_gwo_dress (reader, NULL);
}
