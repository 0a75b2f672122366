#include "rig/space.h"

AnimSpace
anim_space_multiply (AnimSpace outer, AnimSpace inner)
{
  AnimSpace product;

  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 4; column++)
      product.m[row][column] = outer.m[row][0] * inner.m[0][column] + outer.m[row][1] * inner.m[1][column]
                               + outer.m[row][2] * inner.m[2][column] + (column == 3 ? outer.m[row][3] : 0);
  return product;
}

AnimSpace
anim_space_invert (AnimSpace map)
{
  AnimSpace inverse;
  AnimVector origin = anim_space_get_column (&map, 3);

  for (int row = 0; row < 3; row++)
    {
      AnimVector own = anim_space_get_column (&map, row);
      AnimVector across = anim_vector_cross (anim_space_get_column (&map, (row + 1) % 3),
                                             anim_space_get_column (&map, (row + 2) % 3));
      double volume = own.x * across.x + own.y * across.y + own.z * across.z;

      if (!isnormal (volume))
        return ANIM_SPACE_IDENTITY;
      inverse.m[row][0] = across.x / volume;
      inverse.m[row][1] = across.y / volume;
      inverse.m[row][2] = across.z / volume;
      inverse.m[row][3] = -(across.x * origin.x + across.y * origin.y + across.z * origin.z) / volume;
    }
  return inverse;
}

AnimSpace
anim_space_move (AnimVector by)
{
  return (AnimSpace){ { { 1, 0, 0, by.x }, { 0, 1, 0, by.y }, { 0, 0, 1, by.z } } };
}

AnimSpace
anim_space_scale (AnimVector by)
{
  return (AnimSpace){ { { by.x, 0, 0, 0 }, { 0, by.y, 0, 0 }, { 0, 0, by.z, 0 } } };
}

AnimSpace
anim_space_turn (int axis, double radians)
{
  AnimSpace turn = ANIM_SPACE_IDENTITY;
  int a = (axis + 1) % 3;
  int b = (axis + 2) % 3;

  turn.m[a][a] = turn.m[b][b] = cos (radians);
  turn.m[b][a] = sin (radians);
  turn.m[a][b] = -turn.m[b][a];
  return turn;
}

AnimSpace
anim_space_from_quaternion (AnimValue quaternion)
{
  AnimValue unit = anim_value_normalise (quaternion);
  double x = unit.v[0];
  double y = unit.v[1];
  double z = unit.v[2];
  double w = unit.v[3];

  return (AnimSpace){ { { 1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), 0 },
                        { 2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), 0 },
                        { 2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), 0 } } };
}

AnimSpace
anim_space_without_scale (AnimSpace map)
{
  for (int column = 0; column < 3; column++)
    {
      double length = anim_vector_length (anim_space_get_column (&map, column));

      for (int row = 0; row < 3; row++)
        map.m[row][column] = isnormal (length) ? map.m[row][column] / length : row == column;
    }
  return map;
}
