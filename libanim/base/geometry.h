#pragma once

#include <glib.h>

typedef struct
{
  double x, y;
} AnimPoint;

typedef struct
{
  int x, y, width, height;
} AnimRect;

/* Division that rounds down for negative numbers too. divisor is positive. */
static inline int
anim_floor_div (int value, int divisor)
{
  return value / divisor - (value % divisor < 0);
}

/* The width or height is zero when the two do not meet. */
static inline AnimRect
anim_rect_intersect (AnimRect a, AnimRect b)
{
  int left = MAX (a.x, b.x);
  int top = MAX (a.y, b.y);
  int right = MIN (a.x + a.width, b.x + b.width);
  int bottom = MIN (a.y + a.height, b.y + b.height);

  return (AnimRect){ left, top, MAX (right - left, 0), MAX (bottom - top, 0) };
}
