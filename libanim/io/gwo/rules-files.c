/* W01, W02, W05 to W10 and W42: faults of the export, which any rig can have. */
#include "io/gwo/gwo-lint.h"

#include <glib/gi18n-lib.h>

static gboolean
is_numbered_copy (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot && strlen (dot) == 4 && strspn (dot + 1, "0123456789") == 3;
}

static void
check_clip_names (AnimGwoCheck *check)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < check->clips->len; i++)
    {
      AnimGwoClip *clip = &g_array_index (check->clips, AnimGwoClip, i);

      clip->is_checked = FALSE;
      if (!g_hash_table_add (names, (gpointer) clip->name))
        anim_gwo_report (
            check, "W01", ANIM_LEVEL_ERROR, clip->name, anim_gwo_spot_of_clip (clip),
            _ ("Two clips are called “%s”, and only the first plays. Export the actions of all rigs "
               "as one clip, or rename one"),
            clip->name);
      else if (is_numbered_copy (clip->name) || g_str_equal (clip->name, "Action"))
        anim_gwo_report (
            check, "W02", ANIM_LEVEL_WARNING, clip->name, anim_gwo_spot_of_clip (clip),
            _ ("“%s” is a name that Blender made up. Rename or delete the action, and export again"),
            clip->name);
      else
        {
          clip->is_checked = TRUE;
          g_ptr_array_add (check->checked, clip);
        }
    }
}

/* Morph targets share a channel in the file, so this goes through all of the property. */
static gboolean
is_unedited (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimNode *node, int channel)
{
  AnimLayer *now = anim_doc_get_layer (clip->doc, ANIM_NODE_ID (node->index));
  AnimLayer *before =
      anim_doc_get_layer (anim_library_get_info (check->lint->library, clip->index)->doc, now->id);

  for (int i = 0; now != before && i < (int) node->channels->len; i++)
    if (anim_node_get_channel (node, i)->property == anim_node_get_channel (node, channel)->property
        && !anim_curve_equal (now->params[ANIM_CHANNEL_PARAM (i)].curve,
                              before->params[ANIM_CHANNEL_PARAM (i)].curve))
      return FALSE;
  return TRUE;
}

static void
drop_property (const AnimGwoClip *clip, const AnimNode *node, int channel)
{
  for (int i = 0; channel >= 0 && i < (int) node->channels->len; i++)
    if (anim_node_get_channel (node, i)->property == anim_node_get_channel (node, channel)->property)
      g_hash_table_remove (clip->keyed, anim_node_get_channel (node, i));
}

static void
report_two_channels (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimNode *node, AnimSpot spot)
{
  anim_gwo_report (
      check, "W05", ANIM_LEVEL_ERROR, clip->name, spot,
      _ ("“%s” moves one property of “%s” with two channels. Edit that channel to keep only the one "
         "shown, or export again"),
      clip->name, node->name);
}

static void
report_gltf_fault (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimGltfFault *fault)
{
  static const char *const messages[] = {
    [ANIM_GLTF_BAD_TIMES] =
        N_ ("Its key times are negative or do not rise. Edit any key to write them in order"),
    [ANIM_GLTF_BAD_VALUES] =
        N_ ("A value is not a finite number. Edit any key to write the channel without it"),
    [ANIM_GLTF_BAD_COUNTS] =
        N_ ("There is not one value for each time. Edit any key to write the channel anew"),
    [ANIM_GLTF_BAD_LENGTH] = N_ ("A quaternion is not of length 1. Edit any key to write them normalised"),
  };
  const AnimNode *node = anim_rig_get_node (check->rig, fault->node);
  AnimSpot spot = anim_gwo_spot_at (clip, fault->node, fault->channel,
                                    fault->seconds * clip->doc->rate.num / clip->doc->rate.den);
  g_autofree char *what = anim_clip_dup_channel_name (check->lint->library, clip->index, node, fault->channel);

  if (fault->kind == ANIM_GLTF_TWICE)
    report_two_channels (check, clip, node, spot);
  else
    anim_gwo_report (check, fault->kind == ANIM_GLTF_BAD_LENGTH ? "W10" : "W08", ANIM_LEVEL_ERROR, clip->name,
                     spot, "%s: %s", what, _ (messages[fault->kind]));
  if (fault->kind != ANIM_GLTF_TWICE && fault->kind != ANIM_GLTF_BAD_LENGTH)
    drop_property (clip, node, fault->channel);
}

static void
check_gltf (const AnimGwoCheck *check, const AnimGltf *gltf)
{
  g_autofree char *name = g_filename_display_basename (gltf->name);
  g_autofree char *lower = g_ascii_strdown (name, -1);

  if (g_str_has_suffix (lower, ".anim.glb") && anim_literal_count (anim_gltf_get (gltf, "meshes")) > 0)
    anim_gwo_report (check, "W07", ANIM_LEVEL_INFO, name, ANIM_NOWHERE,
                     _ ("The library “%s” holds meshes, which only make it bigger. Export just the rig"), name);
  for (guint i = 0; i < gltf->faults->len; i++)
    {
      const AnimGltfFault *fault = &g_array_index (gltf->faults, AnimGltfFault, i);
      const AnimGwoClip *clip = anim_gwo_check_get_clip (check, fault->clip);

      if (clip && is_unedited (check, clip, anim_rig_get_node (check->rig, fault->node), fault->channel))
        report_gltf_fault (check, clip, fault);
    }
}

static void
report_shared_name (const AnimGwoCheck *check, const AnimNode *node, AnimSpot spot)
{
  anim_gwo_report (
      check, "W05", ANIM_LEVEL_ERROR, node->name, spot,
      _ ("Several nodes are called “%s”, so a clip may move the wrong one. Give each its own name"),
      node->name);
}

static void
report_stranger (const AnimGwoCheck *check, const AnimNode *node, AnimSpot spot)
{
  anim_gwo_report (check, "W06", ANIM_LEVEL_ERROR, node->name, spot,
                   _ ("“%s” has keys, but is not in the model. Delete them, or export both from one rig"),
                   node->name);
}

static void
report_unplayed (const AnimGwoCheck *check, const AnimGwoClip *clip, const AnimBedrockFault *fault)
{
  static const char *const messages[] = {
    [ANIM_BEDROCK_MOLANG] = N_ ("GWO does not run Molang. Replace it with keys that are numbers"),
    [ANIM_BEDROCK_RELATIVE_TO] =
        N_ ("GWO rejects relative_to. Remove it, and turn the bone in its parent’s space"),
    [ANIM_BEDROCK_TIME_UPDATE] = N_ ("GWO does not run anim_time_update. Remove it"),
    [ANIM_BEDROCK_EFFECTS] =
        N_ ("GWO ignores a clip’s effects and timeline. Put its sounds in animation_commands"),
  };

  if (check->is_weapon)
    anim_gwo_report (check, "W42", fault->kind == ANIM_BEDROCK_EFFECTS ? ANIM_LEVEL_INFO : ANIM_LEVEL_ERROR,
                     clip->name, fault->spot, _ ("“%s”: %s"), clip->name, _ (messages[fault->kind]));
}

static void
check_bedrock (const AnimGwoCheck *check, const AnimBedrock *file)
{
  g_autoptr (GArray) faults = anim_bedrock_list_faults (file, check->lint->library);

  for (guint i = 0; i < faults->len; i++)
    {
      const AnimBedrockFault *fault = &g_array_index (faults, AnimBedrockFault, i);
      const AnimGwoClip *clip = anim_gwo_check_get_clip (check, fault->spot.clip);
      const AnimNode *node = fault->spot.node < 0 ? NULL : anim_rig_get_node (check->rig, fault->spot.node);

      if (!clip)
        continue;
      if (!node || fault->kind >= ANIM_BEDROCK_MOLANG)
        report_unplayed (check, clip, fault);
      else if (fault->kind == ANIM_BEDROCK_TWO_CHANNELS)
        report_two_channels (check, clip, node, fault->spot);
      else if (fault->kind == ANIM_BEDROCK_SHARED_NAME)
        report_shared_name (check, node, fault->spot);
      else if (fault->kind == ANIM_BEDROCK_NOT_IN_MODEL)
        report_stranger (check, node, fault->spot);
      else
        {
          anim_gwo_report (
              check, "W08", ANIM_LEVEL_ERROR, clip->name, fault->spot,
              _ ("“%s” has a key on “%s” with a bad time or value. Edit that channel to write it anew"),
              clip->name, node->name);
          drop_property (clip, node, fault->spot.channel);
        }
    }
}

static void
forget_dropped (const AnimGwoClip *clip)
{
  guint kept = 0;

  for (guint i = 0; i < clip->curves->len; i++)
    {
      AnimClipCurve curve = g_array_index (clip->curves, AnimClipCurve, i);

      if (g_hash_table_contains (clip->keyed, anim_node_get_channel (curve.node, curve.channel)))
        g_array_index (clip->curves, AnimClipCurve, kept++) = curve;
    }
  g_array_set_size (clip->curves, kept);
}

static void
add_shared_names (GHashTable *shared, const AnimGltf *gltf)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; gltf && i < gltf->nodes->len; i++)
    if (!g_hash_table_add (seen, anim_gltf_get_node (gltf, i)->name))
      g_hash_table_add (shared, anim_gltf_get_node (gltf, i)->name);
}

/* A library binds by name. */
static void
check_binding (const AnimGwoCheck *check, const AnimGltf *gltf)
{
  g_autoptr (GHashTable) shared = g_hash_table_new (g_str_hash, g_str_equal);

  add_shared_names (shared, gltf);
  add_shared_names (shared, check->pack->model);
  for (guint c = 0; c < gltf->clips->len; c++)
    {
      const AnimGwoClip *clip =
          anim_gwo_check_get_clip (check, g_array_index (gltf->clips, AnimGltfClip, c).clip);

      for (guint i = 0; clip && i < clip->curves->len; i++)
        {
          const AnimClipCurve *curve = &g_array_index (clip->curves, AnimClipCurve, i);

          if (g_hash_table_contains (shared, curve->node->name))
            report_shared_name (check, curve->node, anim_gwo_spot_of_curve (clip, curve));
          else if (check->pack->n_model_nodes > 0 && curve->node->index >= check->pack->n_model_nodes)
            report_stranger (check, curve->node, anim_gwo_spot_of_curve (clip, curve));
        }
    }
}

static void
report_misfit (const AnimGwoCheck *check, const AnimGwoMisfit *misfit)
{
  const char *name = anim_rig_get_node (check->rig, misfit->node)->name;
  g_autofree char *file = g_filename_display_basename (misfit->library->name);

  anim_gwo_report (check, "W06", ANIM_LEVEL_ERROR, name, (AnimSpot){ -1, misfit->node, -1, -1 },
                   misfit->by_parent
                       ? _ ("“%s” has another parent in “%s” than in the model. Export both from one rig")
                       : _ ("“%s” rests otherwise in “%s” than in the model. Export both from one rig"),
                   name, file);
}

static void
check_curves (const AnimGwoCheck *check, const AnimGwoClip *clip)
{
  forget_dropped (clip);
  for (guint i = 0; i < clip->curves->len; i++)
    {
      const AnimClipCurve *curve = &g_array_index (clip->curves, AnimClipCurve, i);
      const char *node = curve->node->name;

      if (is_numbered_copy (node))
        anim_gwo_report (
            check, "W02", ANIM_LEVEL_WARNING, node, anim_gwo_spot_of_curve (clip, curve),
            _ ("The node “%s” is named like a copy, and may not be the model’s. Rename it, and export again"),
            node);
      if (anim_node_get_channel (curve->node, curve->channel)->slot == ANIM_SLOT_SCALE)
        anim_gwo_report (check, "W09", ANIM_LEVEL_WARNING, clip->name, anim_gwo_spot_of_curve (clip, curve),
                         _ ("“%s” has keys on the scale of “%s”. Delete them, unless they are meant"),
                         clip->name, node);
    }
}

void
anim_gwo_check_files (AnimGwoCheck *check)
{
  const AnimGwoPack *pack = check->pack;

  check_clip_names (check);
  for (guint i = 0; pack->gltfs && i < pack->gltfs->len; i++)
    check_gltf (check, pack->gltfs->pdata[i]);
  for (guint i = 0; pack->bedrocks && i < pack->bedrocks->len; i++)
    check_bedrock (check, pack->bedrocks->pdata[i]);
  for (guint i = 0; i < check->checked->len; i++)
    check_curves (check, check->checked->pdata[i]);
  for (guint i = 0; pack->gltfs && i < pack->gltfs->len; i++)
    check_binding (check, pack->gltfs->pdata[i]);
  for (guint i = 0; pack->misfits && i < pack->misfits->len; i++)
    report_misfit (check, &g_array_index (pack->misfits, AnimGwoMisfit, i));
}
