/* Bones in a plane: those of a flat rig, which lie along their own X and turn about Z. Angles are in degrees.
 */
#pragma once

#include "rig/pose.h"
#include "vector/spline.h"

typedef struct
{
  const AnimRig *rig;
  double *pose;
  const AnimNode *node;
} AnimBone;

static inline double *
anim_bone_get_slot (AnimBone bone, int slot)
{
  return bone.pose + bone.node->first_slot + slot;
}

static inline double *
anim_bone_get_angle (AnimBone bone)
{
  return anim_bone_get_slot (bone, ANIM_SLOT_ANGLES + 2);
}

static inline double
anim_angle_between (AnimPoint from, AnimPoint to)
{
  return atan2 (to.y - from.y, to.x - from.x) / ANIM_DEGREE;
}

cairo_matrix_t anim_space_flatten (AnimSpace space);

/* These are in the world. */
cairo_matrix_t anim_bone_get_world (AnimBone bone);
AnimPoint anim_bone_get_start (AnimBone bone);
AnimPoint anim_bone_get_tip (AnimBone bone);
double anim_bone_get_heading (AnimBone bone);

/* Turns it part of the way, the short way round and within its limits, so that what lies along from as seen
 * from its start comes to lie along to. */
void anim_bone_swing (AnimBone bone, AnimPoint from, AnimPoint to, double part);
void anim_bone_set_heading (AnimBone bone, double heading, double part);

/* Moves its start part of the way to a point of the world. */
void anim_bone_move_to (AnimBone bone, AnimPoint to, double part);
