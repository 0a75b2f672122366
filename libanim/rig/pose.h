/* From the numbers of a pose to places in the world. */
#pragma once

#include "rig/rig.h"

/* At rest. It is freed with g_free. */
double *anim_pose_new (const AnimRig *rig);

/* Moves a channel's slots part of the way to value. */
void anim_pose_blend (double *pose, const AnimNode *node, const AnimChannel *channel, AnimValue value,
                      double part);

static inline const double *
anim_pose_get (const double *pose, const AnimNode *node, int slot)
{
  return pose + node->first_slot + slot;
}

/* From its space to its parent's. The rig need not be finished. */
AnimSpace anim_node_get_rest_space (const AnimNode *node);

/* These read only the slots of that node and those above it. */
AnimSpace anim_pose_get_world (const AnimRig *rig, const double *pose, int node);
gboolean anim_pose_shows (const AnimRig *rig, const double *pose, int node);

/* It shows, and is not a stand-in that no clip has posed. */
gboolean anim_pose_draws (const AnimRig *rig, const double *pose, int node);

/* Counts the nodes by their AnimNodeFigure, hidden or not, without stand-ins that no clip has posed. */
void anim_pose_count_figures (const AnimRig *rig, const double *pose, int *inout_counts);

/* From each node's space to the world's, by its index. */
AnimSpace *anim_pose_dup_worlds (const AnimRig *rig, const double *pose);

/* The vertices of one of a node's meshes in the world, morphed and skinned. */
AnimVector *anim_pose_dup_vertices (const double *pose, const AnimSpace *worlds, const AnimNode *node,
                                    const AnimMesh *mesh);
