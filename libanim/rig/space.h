/* Points and affine maps in three dimensions. Space is right-handed, with Y up. */
#pragma once

#include "curve/curve.h"

#include <math.h>

typedef struct
{
  double x, y, z;
} AnimVector;

/* One space as it lies in another: an affine map, by rows. The fourth column is the translation. */
typedef struct
{
  double m[3][4];
} AnimSpace;

#define ANIM_SPACE_IDENTITY ((AnimSpace){ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 } } })

static inline AnimVector
anim_vector_add (AnimVector a, AnimVector b, double times)
{
  return (AnimVector){ a.x + b.x * times, a.y + b.y * times, a.z + b.z * times };
}

static inline double
anim_vector_length (AnimVector v)
{
  return sqrt (v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline AnimVector
anim_vector_cross (AnimVector a, AnimVector b)
{
  return (AnimVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

static inline AnimVector
anim_space_apply (const AnimSpace *map, AnimVector v)
{
  const double (*m)[4] = map->m;

  return (AnimVector){ m[0][0] * v.x + m[0][1] * v.y + m[0][2] * v.z + m[0][3],
                       m[1][0] * v.x + m[1][1] * v.y + m[1][2] * v.z + m[1][3],
                       m[2][0] * v.x + m[2][1] * v.y + m[2][2] * v.z + m[2][3] };
}

/* The images of the three axes, and then that of the origin. */
static inline AnimVector
anim_space_get_column (const AnimSpace *map, int column)
{
  return (AnimVector){ map->m[0][column], map->m[1][column], map->m[2][column] };
}

/* inner acts first. */
AnimSpace anim_space_multiply (AnimSpace outer, AnimSpace inner);

/* The identity, if map flattens space. */
AnimSpace anim_space_invert (AnimSpace map);

AnimSpace anim_space_move (AnimVector by);
AnimSpace anim_space_scale (AnimVector by);

/* About X, Y or Z for an axis of 0, 1 or 2; anticlockwise as seen from its positive end. */
AnimSpace anim_space_turn (int axis, double radians);

/* x, y, z and w, of any length. */
AnimSpace anim_space_from_quaternion (AnimValue quaternion);

/* With its axes brought to unit length. */
AnimSpace anim_space_without_scale (AnimSpace map);
