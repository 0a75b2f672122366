/* How a rig is seen: from the world to pixels. */
#pragma once

#include "base/geometry.h"
#include "rig/pose.h"

typedef struct
{
  AnimSpace to_eye; /* whose space has X to the right, Y up and Z towards the viewer */
  AnimPoint middle; /* where the line of sight meets the picture */
  double magnify;   /* pixels for a unit; with perspective, for one that is a unit away */
  double nearest;   /* the distance within which nothing is seen; 0 if there is no perspective */
} AnimSight;

/* Around a ball, whose diameter is height pixels. Angles are in degrees, and a field of 0 has no perspective.
 */
typedef struct
{
  AnimVector centre;
  double radius, turn, tilt, field;
} AnimOrbit;

AnimSight anim_sight_from_orbit (const AnimOrbit *orbit, AnimPoint middle, double height);

/* Through a node that has a lens. size is about that of the scene. */
AnimSight anim_sight_from_camera (const AnimRig *rig, const double *pose, int camera, double size,
                                  AnimPoint middle, double height);

static inline gboolean
anim_sight_sees (const AnimSight *sight, AnimVector in_eye)
{
  return sight->nearest == 0 || -in_eye.z >= sight->nearest;
}

/* Pixels for a unit at that place. Nearer than is seen, it is as at the nearest. */
static inline double
anim_sight_get_scale (const AnimSight *sight, AnimVector in_eye)
{
  return sight->nearest == 0 ? sight->magnify : sight->magnify / fmax (-in_eye.z, sight->nearest);
}

static inline AnimPoint
anim_sight_project (const AnimSight *sight, AnimVector in_eye)
{
  double scale = anim_sight_get_scale (sight, in_eye);

  return (AnimPoint){ sight->middle.x + in_eye.x * scale, sight->middle.y - in_eye.y * scale };
}

/* Sets the orbit's centre and radius so that points, an array of AnimVector, nearly fill a picture whose width
 * is aspect times its height. */
void anim_orbit_frame (AnimOrbit *orbit, GArray *points, double aspect);
