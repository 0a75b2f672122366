#pragma once

#include <glib.h>
#include <math.h>

#define ANIM_DEGREE (G_PI / 180) /* in radians */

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

/* An empty rectangle adds nothing. */
static inline AnimRect
anim_rect_unite (AnimRect a, AnimRect b)
{
  int left = MIN (a.x, b.x);
  int top = MIN (a.y, b.y);

  if (a.width == 0 || b.width == 0)
    return a.width == 0 ? b : a;
  return (AnimRect){ left, top, MAX (a.x + a.width, b.x + b.width) - left,
                     MAX (a.y + a.height, b.y + b.height) - top };
}

static inline gsize
anim_rect_count (AnimRect rect)
{
  return (gsize) rect.width * (gsize) rect.height;
}

static inline gboolean
anim_rect_contains (AnimRect rect, int x, int y)
{
  return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline AnimRect
anim_rect_shift (AnimRect rect, int dx, int dy)
{
  return (AnimRect){ rect.x + dx, rect.y + dy, rect.width, rect.height };
}

/* On every side. An empty rectangle stays empty. */
static inline AnimRect
anim_rect_grow (AnimRect rect, int by)
{
  return anim_rect_count (rect) == 0
             ? rect
             : (AnimRect){ rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by };
}

/* Halves go up, so that shifting by a whole number changes nothing else. */
static inline int
anim_nearest (double value)
{
  return (int) floor (value + 0.5);
}

/* The whole pixels around some points. Those too far out for an int are taken to be nearer. */
static inline AnimRect
anim_rect_around (const AnimPoint *points, guint count)
{
  const double far = G_MAXINT / 4.0;
  AnimPoint low = { far, far };
  AnimPoint high = { -far, -far };

  for (guint i = 0; i < count; i++)
    {
      AnimPoint point = { fmax (fmin (points[i].x, far), -far), fmax (fmin (points[i].y, far), -far) };

      low = (AnimPoint){ fmin (low.x, floor (point.x)), fmin (low.y, floor (point.y)) };
      high = (AnimPoint){ fmax (high.x, ceil (point.x)), fmax (high.y, ceil (point.y)) };
    }
  return count == 0 ? (AnimRect){ 0 }
                    : (AnimRect){ (int) low.x, (int) low.y, (int) (high.x - low.x), (int) (high.y - low.y) };
}

/* About the origin, and clockwise on a screen. */
static inline AnimPoint
anim_point_turn (AnimPoint point, double radians)
{
  return (AnimPoint){ point.x * cos (radians) - point.y * sin (radians),
                      point.x * sin (radians) + point.y * cos (radians) };
}

static inline AnimPoint
anim_point_between (AnimPoint a, AnimPoint b, double part)
{
  return (AnimPoint){ a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part };
}
