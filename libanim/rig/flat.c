#include "rig/flat.h"

cairo_matrix_t
anim_space_flatten (AnimSpace space)
{
  return (cairo_matrix_t){ space.m[0][0], space.m[1][0], space.m[0][1],
                           space.m[1][1], space.m[0][3], space.m[1][3] };
}

cairo_matrix_t
anim_bone_get_world (AnimBone bone)
{
  return anim_space_flatten (anim_pose_get_world (bone.rig, bone.pose, bone.node->index));
}

AnimPoint
anim_bone_get_start (AnimBone bone)
{
  return anim_affine_map (anim_bone_get_world (bone), (AnimPoint){ 0 });
}

AnimPoint
anim_bone_get_tip (AnimBone bone)
{
  return anim_affine_map (anim_bone_get_world (bone), (AnimPoint){ bone.node->size, 0 });
}

double
anim_bone_get_heading (AnimBone bone)
{
  cairo_matrix_t world = anim_bone_get_world (bone);

  return atan2 (world.yx, world.xx) / ANIM_DEGREE;
}

/* From the world to the space that its translation and its angle are in. */
static cairo_matrix_t
from_world (AnimBone bone)
{
  return anim_affine_invert (anim_space_flatten (
      anim_space_multiply (anim_pose_get_world (bone.rig, bone.pose, bone.node->parent), bone.node->before)));
}

/* Of the angles that look the same, the one nearest to the limits is held to them. */
static double
limit (const AnimNode *node, double angle)
{
  double middle = (node->least_turn + node->most_turn) / 2;

  if (isfinite (middle) && (angle < node->least_turn || angle > node->most_turn))
    angle = middle + remainder (angle - middle, 360);
  return fmin (fmax (angle, node->least_turn), node->most_turn);
}

void
anim_bone_swing (AnimBone bone, AnimPoint from, AnimPoint to, double part)
{
  cairo_matrix_t back = from_world (bone);
  double *angle = anim_bone_get_angle (bone);

  cairo_matrix_transform_distance (&back, &from.x, &from.y);
  cairo_matrix_transform_distance (&back, &to.x, &to.y);

  double by = atan2 (from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y) / ANIM_DEGREE;

  if (part > 0 && hypot (from.x, from.y) > 1e-9 && hypot (to.x, to.y) > 1e-9 && isfinite (by))
    *angle = limit (bone.node, *angle + by * part);
}

void
anim_bone_set_heading (AnimBone bone, double heading, double part)
{
  cairo_matrix_t world = anim_bone_get_world (bone);

  anim_bone_swing (bone, (AnimPoint){ world.xx, world.yx },
                   (AnimPoint){ cos (heading * ANIM_DEGREE), sin (heading * ANIM_DEGREE) }, part);
}

void
anim_bone_move_to (AnimBone bone, AnimPoint to, double part)
{
  double *own = anim_bone_get_slot (bone, ANIM_SLOT_TRANSLATION);

  to = anim_affine_map (from_world (bone), to);
  if (!isfinite (to.x + to.y))
    return;
  own[0] += (to.x - own[0]) * part;
  own[1] += (to.y - own[1]) * part;
}
