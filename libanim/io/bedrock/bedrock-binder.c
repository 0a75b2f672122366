/* Finds or makes a node for each bone that clips name. */
#include "io/bedrock/bedrock-private.h"

#define LOOSE_BONE 0.6 /* blocks long */
#define LOOSE_GAP 1.5

/* Only those have a length. */
gboolean
bedrock_node_is_loose (const AnimNode *node)
{
  return bedrock_node_is_bone (node) && node->size > 0;
}

void
bedrock_binder_init (BedrockBinder *binder, AnimRig *rig)
{
  *binder = (BedrockBinder){ rig, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                             g_hash_table_new (NULL, NULL) };
  for (guint i = 0; i < rig->nodes->len; i++)
    {
      AnimNode *node = rig->nodes->pdata[i];
      g_autofree char *key = bedrock_fold_name (node->name);
      AnimNode *other = g_hash_table_lookup (binder->by_name, key);
      gboolean carries =
          other && other->parent == node->index && bedrock_node_is_bone (node) && !bedrock_node_is_bone (other);

      binder->has_model |= !bedrock_node_is_loose (node);
      if (!other || carries)
        g_hash_table_insert (binder->by_name, g_steal_pointer (&key), node);
      else if (node->parent != other->index) /* exporters give a bone's boxes its name */
        g_hash_table_add (binder->shared, other);
    }
}

void
bedrock_binder_clear (BedrockBinder *binder)
{
  g_hash_table_unref (binder->by_name);
  g_hash_table_unref (binder->shared);
}

/* Gives a bone in the place of a node of another format. */
static AnimNode *
adopt (AnimRig *rig, AnimNode *node, GError **error)
{
  double *rest = anim_node_get_rest (node, 0);
  const double *q = rest + ANIM_SLOT_QUATERNION;
  const double *scale = rest + ANIM_SLOT_SCALE;
  AnimSpace move = anim_space_move ((AnimVector){ rest[0], rest[1], rest[2] });
  AnimSpace turn = anim_space_from_quaternion ((AnimValue){ { q[0], q[1], q[2], q[3] } });
  gboolean is_free =
      node->channels->len == 0 && fabs (scale[0] - 1) + fabs (scale[1] - 1) + fabs (scale[2] - 1) < 1e-5;
  AnimNode *bone = is_free ? node : anim_rig_add_node (rig, node->name, 0, error);

  if (!bone)
    return NULL;
  bedrock_node_make_bone (bone);
  anim_axes_find_angles (&bone->axes, turn, bone->rest_angles);
  bone->before = anim_space_multiply (node->before, move);
  bone->parent = node->parent;
  if (is_free)
    rest[0] = rest[1] = rest[2] = 0;
  else
    {
      node->parent = bone->index;
      node->before = anim_space_invert (anim_space_multiply (move, turn));
    }
  return bone;
}

AnimNode *
bedrock_binder_provide (BedrockBinder *binder, const char *name, GError **error)
{
  g_autofree char *key = bedrock_fold_name (name);
  AnimNode *found = g_hash_table_lookup (binder->by_name, key);

  if (found && bedrock_node_is_bone (found))
    return found;

  AnimNode *node =
      found ? adopt (binder->rig, found, error) : bedrock_add_bone (binder->rig, name, NULL, error);

  if (!node)
    return NULL;
  if (!found)
    node->size = LOOSE_BONE;
  if (g_hash_table_contains (binder->shared, found))
    g_hash_table_add (binder->shared, node);
  g_hash_table_insert (binder->by_name, g_steal_pointer (&key), node);
  return node;
}

void
bedrock_binder_finish (BedrockBinder *binder)
{
  int columns = (int) ceil (sqrt (1.5 * binder->rig->nodes->len));

  if (binder->has_model)
    return;
  bedrock_face_north (binder->rig);
  for (int i = 0; i < (int) binder->rig->nodes->len; i++)
    {
      div_t place = div (i, columns);

      anim_rig_get_node (binder->rig, i)->before =
          anim_space_move ((AnimVector){ -LOOSE_GAP * place.rem, -LOOSE_GAP * place.quot });
    }
}
