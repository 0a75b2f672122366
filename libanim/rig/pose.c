#include "rig/pose.h"

double *
anim_pose_new (const AnimRig *rig)
{
  return g_memdup2 (rig->rest->data, rig->rest->len * sizeof (double));
}

void
anim_pose_blend (double *pose, const AnimNode *node, const AnimChannel *channel, AnimValue value, double part)
{
  double *own = pose + node->first_slot;
  double *slots = own + channel->slot;

  own[ANIM_SLOT_POSED] = 1;
  if (channel->is_rotation && part < 1)
    {
      value = anim_value_slerp ((AnimValue){ { slots[0], slots[1], slots[2], slots[3] } }, value, part);
      part = 1;
    }
  for (int c = 0; c < anim_channel_count_components (channel); c++)
    slots[c] = part < 1 ? slots[c] + (value.v[c] - slots[c]) * part : value.v[c];
  if (channel->slot >= ANIM_SLOT_QUATERNION && channel->slot < ANIM_SLOT_SCALE)
    own[ANIM_SLOT_USES_ANGLES] = channel->slot >= ANIM_SLOT_ANGLES;
}

static AnimSpace
rotation_of (const AnimNode *node, const double *own)
{
  const double *q = own + ANIM_SLOT_QUATERNION;
  AnimSpace rotation = ANIM_SPACE_IDENTITY;

  if (own[ANIM_SLOT_USES_ANGLES] == 0)
    return anim_space_from_quaternion ((AnimValue){ { q[0], q[1], q[2], q[3] } });
  for (int i = 0; i < 3; i++)
    {
      int axis = node->axes.order[i];
      double angle = node->rest_angles[axis] + own[ANIM_SLOT_ANGLES + axis];

      if (angle != 0)
        rotation = anim_space_multiply (rotation, anim_space_turn (axis, angle * node->axes.turn[axis]));
    }
  return rotation;
}

static AnimSpace
place_of (const AnimNode *node, const double *own)
{
  AnimSpace local = rotation_of (node, own);

  for (int row = 0; row < 3; row++)
    {
      for (int column = 0; column < 3; column++)
        local.m[row][column] *= own[ANIM_SLOT_SCALE + column];
      local.m[row][3] = own[ANIM_SLOT_TRANSLATION + row] * node->axes.move[row];
    }
  return anim_space_multiply (node->before, local);
}

static AnimSpace
local_of (const AnimNode *node, const double *pose)
{
  return place_of (node, pose + node->first_slot);
}

AnimSpace
anim_node_get_rest_space (const AnimNode *node)
{
  return place_of (node, anim_node_get_rest (node, 0));
}

AnimSpace
anim_pose_get_world (const AnimRig *rig, const double *pose, int node)
{
  AnimSpace world = ANIM_SPACE_IDENTITY;

  for (; node >= 0; node = anim_rig_get_node (rig, node)->parent)
    world = anim_space_multiply (local_of (anim_rig_get_node (rig, node), pose), world);
  return world;
}

gboolean
anim_pose_shows (const AnimRig *rig, const double *pose, int node)
{
  for (; node >= 0; node = anim_rig_get_node (rig, node)->parent)
    {
      const double *own = anim_pose_get (pose, anim_rig_get_node (rig, node), 0);
      const double *scale = own + ANIM_SLOT_SCALE;

      if (own[ANIM_SLOT_VISIBLE] < 0.5 || (scale[0] == 0 && scale[1] == 0 && scale[2] == 0))
        return FALSE;
    }
  return TRUE;
}

static gboolean
takes_part (const AnimRig *rig, const double *pose, int node)
{
  return !rig->has_stand_ins || *anim_pose_get (pose, anim_rig_get_node (rig, node), ANIM_SLOT_POSED) != 0;
}

gboolean
anim_pose_draws (const AnimRig *rig, const double *pose, int node)
{
  return takes_part (rig, pose, node) && anim_pose_shows (rig, pose, node);
}

void
anim_pose_count_figures (const AnimRig *rig, const double *pose, int *inout_counts)
{
  for (int i = 0; i < (int) rig->nodes->len; i++)
    inout_counts[anim_rig_get_node (rig, i)->figure] += takes_part (rig, pose, i);
}

AnimSpace *
anim_pose_dup_worlds (const AnimRig *rig, const double *pose)
{
  AnimSpace *worlds = g_new0 (AnimSpace, rig->nodes->len);

  for (guint i = 0; i < rig->order->len; i++)
    {
      const AnimNode *node = anim_rig_get_node (rig, g_array_index (rig->order, int, i));

      worlds[node->index] = anim_space_multiply (node->parent < 0 ? ANIM_SPACE_IDENTITY : worlds[node->parent],
                                                 local_of (node, pose));
    }
  return worlds;
}

static void
add_offsets (AnimVector *vertices, guint count, const float *offsets, double weight)
{
  for (guint i = 0; weight != 0 && i < count; i++, offsets += 3)
    vertices[i] = anim_vector_add (vertices[i], (AnimVector){ offsets[0], offsets[1], offsets[2] }, weight);
}

/* A vertex that no joint has a hold on goes with the node. */
static void
skin (AnimVector *vertices, const AnimSpace *worlds, const AnimNode *node, const AnimMesh *mesh)
{
  guint n_joints = node->skin && mesh->influences ? node->skin->len : 0;
  g_autofree AnimSpace *maps = g_new (AnimSpace, n_joints);

  for (guint j = 0; j < n_joints; j++)
    {
      const AnimJoint *joint = &g_array_index (node->skin, AnimJoint, j);

      maps[j] = anim_space_multiply (worlds[joint->node], joint->unbind);
    }
  for (gsize i = 0; i < mesh->n_vertices; i++)
    {
      AnimVector sum = { 0 };
      double total = 0;

      for (guint k = 0; n_joints > 0 && k < 4 * mesh->n_sets; k++)
        {
          const AnimInfluence *set = &mesh->influences[i * mesh->n_sets + k / 4];

          if (!(set->weights[k % 4] > 0) || set->joints[k % 4] >= n_joints)
            continue;
          sum = anim_vector_add (sum, anim_space_apply (&maps[set->joints[k % 4]], vertices[i]),
                                 set->weights[k % 4]);
          total += set->weights[k % 4];
        }
      vertices[i] = total > 0 ? anim_vector_add ((AnimVector){ 0 }, sum, 1 / total)
                              : anim_space_apply (&worlds[node->index], vertices[i]);
    }
}

AnimVector *
anim_pose_dup_vertices (const double *pose, const AnimSpace *worlds, const AnimNode *node, const AnimMesh *mesh)
{
  AnimVector *vertices = g_new0 (AnimVector, mesh->n_vertices);

  add_offsets (vertices, mesh->n_vertices, mesh->positions, 1);
  for (guint t = 0; mesh->targets && t < mesh->n_targets && ANIM_SLOT_WEIGHTS + t < node->rest->len; t++)
    add_offsets (vertices, mesh->n_vertices, mesh->targets + (gsize) 3 * t * mesh->n_vertices,
                 *anim_pose_get (pose, node, ANIM_SLOT_WEIGHTS + (int) t));
  skin (vertices, worlds, node, mesh);
  return vertices;
}
