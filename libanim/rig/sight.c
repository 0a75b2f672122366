#include "rig/sight.h"

#define MARGIN 1.15
#define FRAMING_STEPS 4

/* Of the scene's size. */
#define NEAREST 0.01

static AnimSpace
turn_to_eye (const AnimOrbit *orbit)
{
  return anim_space_multiply (anim_space_turn (0, orbit->tilt * ANIM_DEGREE),
                              anim_space_turn (1, -orbit->turn * ANIM_DEGREE));
}

AnimSight
anim_sight_from_orbit (const AnimOrbit *orbit, AnimPoint middle, double height)
{
  double distance = orbit->field > 0 ? orbit->radius / tan (orbit->field * ANIM_DEGREE / 2) : 0;
  AnimSight sight = { anim_space_multiply (turn_to_eye (orbit), anim_space_move (anim_vector_add (
                                                                    (AnimVector){ 0 }, orbit->centre, -1))),
                      middle, height / 2 / orbit->radius * (distance > 0 ? distance : 1), distance * NEAREST };

  sight.to_eye.m[2][3] -= distance;
  return sight;
}

AnimSight
anim_sight_from_camera (const AnimRig *rig, const double *pose, int camera, double size, AnimPoint middle,
                        double height)
{
  const AnimNode *node = anim_rig_get_node (rig, camera);
  AnimSpace world = anim_space_multiply (anim_pose_get_world (rig, pose, camera), node->aim);
  double lens = fmax (*anim_pose_get (pose, node, ANIM_SLOT_LENS), 1e-3);
  AnimSight sight = { anim_space_invert (anim_space_without_scale (world)), middle, height / lens };

  if (node->lens == ANIM_LENS_HEIGHT)
    return sight;
  sight.magnify = node->lens == ANIM_LENS_ANGLE ? height / 2 / tan (fmin (lens, 3) / 2) : height * lens / 240;
  sight.nearest = size * NEAREST;
  return sight;
}

/* Of the points that are finite, as sight sees them, with their depth for z. */
static gboolean
find_bounds (const AnimSight *sight, GArray *points, AnimVector *out_middle, AnimVector *out_half)
{
  AnimVector low = { INFINITY, INFINITY, INFINITY };
  AnimVector high = { -INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < points->len; i++)
    {
      AnimVector seen = anim_space_apply (&sight->to_eye, g_array_index (points, AnimVector, i));
      AnimPoint at = anim_sight_project (sight, seen);

      if (!isfinite (at.x + at.y + seen.z))
        continue;
      low = (AnimVector){ fmin (low.x, at.x), fmin (low.y, -at.y), fmin (low.z, seen.z) };
      high = (AnimVector){ fmax (high.x, at.x), fmax (high.y, -at.y), fmax (high.z, seen.z) };
    }
  *out_half = anim_vector_add ((AnimVector){ 0 }, anim_vector_add (high, low, -1), 0.5);
  *out_middle = anim_vector_add (low, *out_half, 1);
  return low.x <= high.x;
}

void
anim_orbit_frame (AnimOrbit *orbit, GArray *points, double aspect)
{
  AnimSight flat = { turn_to_eye (orbit), .magnify = 1 };
  AnimSpace back = anim_space_invert (flat.to_eye);
  AnimVector middle;
  AnimVector half;

  if (!find_bounds (&flat, points, &middle, &half))
    return;

  /* So that the eye stays outside of something long that points at it, and a line seen end on has a size. */
  double least = fmax (half.z * fmax (1.5 * tan (orbit->field * ANIM_DEGREE / 2), 0.1), 1e-6);

  orbit->centre = anim_space_apply (&back, middle);
  orbit->radius = anim_vector_length (half) > 0 ? fmax (MARGIN * fmax (half.x / aspect, half.y), least) : 1;
  for (int step = 0; step < FRAMING_STEPS && orbit->field > 0 && anim_vector_length (half) > 0; step++)
    {
      AnimSight sight = anim_sight_from_orbit (orbit, (AnimPoint){ 0 }, 2 * orbit->radius);

      find_bounds (&sight, points, &middle, &half);
      orbit->centre =
          anim_vector_add (orbit->centre, anim_space_apply (&back, (AnimVector){ middle.x, middle.y }), 0.8);
      orbit->radius = fmax ((orbit->radius + 2 * MARGIN * fmax (half.x / aspect, half.y)) / 3, least);
    }
}
