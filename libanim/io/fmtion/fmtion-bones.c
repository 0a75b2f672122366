/* Reads skeletons, and what is attached to them. */
#include "io/fmtion/fmtion-private.h"

#include <glib/gi18n-lib.h>

static const struct
{
  AnimChannel channel;
  double usual;
} bone_channels[] = {
  { { "x", -1, 1, ANIM_SLOT_TRANSLATION, N_ ("Position X") } },
  { { "y", -1, 1, ANIM_SLOT_TRANSLATION + 1, N_ ("Position Y") } },
  { { "rotation", -1, 1, ANIM_SLOT_ANGLES + 2, N_ ("Rotation") } },
  { { "scaleX", -1, 1, ANIM_SLOT_SCALE, N_ ("Scale X") }, 1 },
  { { "scaleY", -1, 1, ANIM_SLOT_SCALE + 1, N_ ("Scale Y") }, 1 },
};

void
fmtion_skeleton_free (FmtionSkeleton *skeleton)
{
  g_hash_table_unref (skeleton->bones);
  g_free (skeleton);
}

int
fmtion_find_slot (const char *property)
{
  static const char *const aliases[][2] = { { "translateX", "x" },
                                            { "translateY", "y" },
                                            { "rotate", "rotation" } };

  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    property = g_str_equal (property, aliases[i][0]) ? aliases[i][1] : property;
  for (gsize i = 0; i < G_N_ELEMENTS (bone_channels); i++)
    if (g_str_equal (property, bone_channels[i].channel.property))
      return bone_channels[i].channel.slot;
  return ANIM_SLOT_NONE;
}

AnimNode *
fmtion_add_node (FmtionReader *reader, const char *name)
{
  AnimNode *node = reader->error ? NULL : anim_rig_add_node (reader->rig, name, 0, &reader->error);

  if (!node)
    return NULL;
  node->figure = ANIM_FIGURE_NONE;
  node->axes.turn[2] = ANIM_DEGREE;
  *anim_node_get_rest (node, ANIM_SLOT_USES_ANGLES) = TRUE;
  return node;
}

int
fmtion_find_skeleton (FmtionReader *reader, const AnimLiteral *table)
{
  const char *id = fmtion_text (reader, table, "skeletonId", NULL);

  for (int i = 0; id && i < (int) reader->skeletons->len; i++)
    if (g_strcmp0 (((FmtionSkeleton *) reader->skeletons->pdata[i])->id, id) == 0)
      return i;
  return -1;
}

AnimNode *
fmtion_find_bone (FmtionReader *reader, int skeleton, const char *name)
{
  for (int i = MAX (skeleton, 0); i < (skeleton < 0 ? (int) reader->skeletons->len : skeleton + 1); i++)
    if (g_hash_table_contains (((FmtionSkeleton *) reader->skeletons->pdata[i])->bones, name))
      return g_hash_table_lookup (((FmtionSkeleton *) reader->skeletons->pdata[i])->bones, name);
  fmtion_warn (reader, _ ("There is no bone “%.80s”, so what needs it is skipped"), name);
  return NULL;
}

static void
read_bone (FmtionReader *reader, FmtionSkeleton *skeleton, const AnimLiteral *item)
{
  const char *name = fmtion_name (reader, item, "bone");
  AnimNode *node = fmtion_add_node (reader, name);

  if (!node)
    return;
  node->figure = ANIM_FIGURE_JOINT;
  node->size = fmtion_number (reader, item, "length", 0);
  node->least_turn = fmtion_number (reader, item, "minRotation", -INFINITY);
  node->most_turn = fmax (fmtion_number (reader, item, "maxRotation", INFINITY), node->least_turn);
  for (gsize i = 0; i < G_N_ELEMENTS (bone_channels); i++)
    {
      anim_rig_provide_channel (reader->rig, node, bone_channels[i].channel, NULL);
      *anim_node_get_rest (node, bone_channels[i].channel.slot) =
          fmtion_number (reader, item, bone_channels[i].channel.property, bone_channels[i].usual);
    }
  fmtion_report_others (reader, item,
                        " id name parentBoneName length x y rotation scaleX scaleY minRotation maxRotation ");
  if (g_hash_table_contains (skeleton->bones, name))
    fmtion_warn (reader, _ ("Several bones are named “%.80s”. What names it gets the first"), name);
  else
    g_hash_table_insert (skeleton->bones, (gpointer) name, node);
}

/* A bone starts at its parent's tip. The bones are the nodes that follow the skeleton's own. */
static void
join_bones (FmtionReader *reader, int index, const AnimLiteral *item)
{
  const FmtionSkeleton *skeleton = reader->skeletons->pdata[index];
  g_autofree int *tops = anim_rig_dup_tops (reader->rig);
  int next = skeleton->node + 1;

  for (FmtionItems each = fmtion_items (reader, item, "bones"); fmtion_next (reader, &each);)
    {
      AnimNode *node = anim_rig_get_node (reader->rig, next++);
      const char *name = fmtion_text (reader, each.item, "parentBoneName", "");
      const AnimNode *parent = *name ? fmtion_find_bone (reader, index, name) : NULL;

      if (parent && anim_node_join (node, parent->index, tops))
        node->before = anim_space_move ((AnimVector){ parent->size });
      else if (anim_node_join (node, skeleton->node, tops) && parent)
        fmtion_warn (reader, _ ("The bone “%.80s” is inside itself, so it is made a root"), node->name);
    }
}

static void
read_attachments (FmtionReader *reader, int skeleton, const AnimLiteral *item)
{
  for (FmtionItems each = fmtion_items (reader, item, "attachments"); fmtion_next (reader, &each);)
    {
      const char *id = fmtion_text (reader, each.item, "objectId", "");
      const FmtionObject *named = fmtion_find_object (reader, id);
      const FmtionObject *object = named && named->holder ? named->holder : named;
      const AnimNode *bone =
          fmtion_find_bone (reader, skeleton, fmtion_text (reader, each.item, "boneName", ""));

      fmtion_report_others (reader, each.item,
                            " id name boneName objectId inheritPosition inheritRotation inheritScale ");
      if (!object)
        fmtion_warn (reader, _ ("There is no object “%.80s” to attach"), id);
      else if (g_hash_table_contains (reader->scene->linked, object->origin))
        fmtion_warn (reader, _ ("“%.80s” is attached to several bones, and follows the first"), id);
      else if (bone)
        anim_scene_draft_add_link (
            reader->scene, object->origin,
            (AnimSceneLink){ ANIM_LINK_CARRY, bone->index, .param = ANIM_SHAPE_CARRY,
                             .takes_position = fmtion_switch (reader, each.item, "inheritPosition", TRUE),
                             .takes_rotation = fmtion_switch (reader, each.item, "inheritRotation", TRUE),
                             .takes_scale = fmtion_switch (reader, each.item, "inheritScale", TRUE) });
    }
}

void
fmtion_read_skeletons (FmtionReader *reader)
{
  for (FmtionItems each = fmtion_items (reader, reader->file->scene, "skeletons"); fmtion_next (reader, &each);)
    {
      AnimNode *root = fmtion_add_node (reader, fmtion_name (reader, each.item, "skeleton"));
      int index = (int) reader->skeletons->len;

      if (!root)
        return;

      FmtionSkeleton skeleton = { fmtion_text (reader, each.item, "id", NULL), root->index,
                                  g_hash_table_new (g_str_hash, g_str_equal) };

      g_ptr_array_add (reader->skeletons, g_memdup2 (&skeleton, sizeof skeleton));
      *anim_node_get_rest (root, ANIM_SLOT_TRANSLATION) = fmtion_number (reader, each.item, "x", 0);
      *anim_node_get_rest (root, ANIM_SLOT_TRANSLATION + 1) = fmtion_number (reader, each.item, "y", 0);
      fmtion_report_others (reader, each.item, " id name x y bones attachments ");
      for (FmtionItems bone = fmtion_items (reader, each.item, "bones"); fmtion_next (reader, &bone);)
        read_bone (reader, &skeleton, bone.item);
      join_bones (reader, index, each.item);
      read_attachments (reader, index, each.item);
    }
}
