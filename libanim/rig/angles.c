/* Rotations as three angles. */
#include "rig/rig.h"

#include "base/geometry.h"

void
anim_axes_find_angles (const AnimAxes *axes, AnimSpace rotation, double *out_angles)
{
  double (*m)[4] = rotation.m;
  int i = axes->order[0];
  int j = axes->order[1];
  int k = axes->order[2];
  double sign = j == (i + 1) % 3 ? 1 : -1;
  double level = hypot (m[i][i], m[i][j]);
  gboolean is_locked = level < 1e-7; /* the outer two turn about one line */

  out_angles[i] = is_locked ? atan2 (sign * m[k][j], m[j][j]) : atan2 (-sign * m[j][k], m[k][k]);
  out_angles[j] = atan2 (sign * m[i][k], level);
  out_angles[k] = is_locked ? 0 : atan2 (-sign * m[i][j], m[i][i]);
  for (int axis = 0; axis < 3; axis++)
    out_angles[axis] = out_angles[axis] / axes->turn[axis] + 0.0;
}

AnimValue
anim_quaternion_to_degrees (AnimValue quaternion)
{
  AnimValue angles = { 0 };

  anim_axes_find_angles (&(AnimAxes){ .turn = { ANIM_DEGREE, ANIM_DEGREE, ANIM_DEGREE }, .order = { 2, 1, 0 } },
                         anim_space_from_quaternion (quaternion), angles.v);
  return angles;
}

AnimValue
anim_quaternion_with_angle (AnimValue quaternion, int axis, double degrees)
{
  AnimValue angles = anim_quaternion_to_degrees (quaternion);
  double s[3];
  double c[3];
  double likeness = 0;

  angles.v[axis] = degrees;
  for (int i = 0; i < 3; i++)
    {
      s[i] = sin (angles.v[i] * G_PI / 360);
      c[i] = cos (angles.v[i] * G_PI / 360);
    }

  AnimValue turned = { { s[0] * c[1] * c[2] - c[0] * s[1] * s[2], c[0] * s[1] * c[2] + s[0] * c[1] * s[2],
                         c[0] * c[1] * s[2] - s[0] * s[1] * c[2], c[0] * c[1] * c[2] + s[0] * s[1] * s[2] } };

  for (int i = 0; i < 4; i++)
    likeness += turned.v[i] * quaternion.v[i];
  for (int i = 0; likeness < 0 && i < 4; i++)
    turned.v[i] = -turned.v[i];
  return turned;
}
