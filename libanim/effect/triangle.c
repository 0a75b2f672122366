#include "effect/triangle.h"

#include "pixel/tile.h"

/* At a fold the picture shrinks without end. Past this it is no longer averaged in full. */
#define MOST_SPREAD 16

gboolean
anim_triangle_init (AnimTriangle *triangle, const AnimPoint from[3], const AnimPoint to[3])
{
  int top = to[1].y < to[0].y;
  int bottom = !top;

  top = to[2].y < to[top].y ? 2 : top;
  bottom = to[2].y >= to[bottom].y ? 2 : bottom;

  int middle = 3 - top - bottom;
  AnimPoint u = { to[middle].x - to[top].x, to[middle].y - to[top].y };
  AnimPoint v = { to[bottom].x - to[top].x, to[bottom].y - to[top].y };
  AnimPoint s = { from[middle].x - from[top].x, from[middle].y - from[top].y };
  AnimPoint t = { from[bottom].x - from[top].x, from[bottom].y - from[top].y };
  double area = u.x * v.y - u.y * v.x;

  if (fabs (area) < 1e-9)
    return FALSE;

  AnimPoint across = { (s.x * v.y - t.x * u.y) / area, (s.y * v.y - t.y * u.y) / area };
  AnimPoint down = { (t.x * u.x - s.x * v.x) / area, (t.y * u.x - s.y * v.x) / area };
  AnimPoint spread = { sqrt (across.x * across.x + down.x * down.x),
                       sqrt (across.y * across.y + down.y * down.y) };

  *triangle = (AnimTriangle){ { to[top], to[middle], to[bottom] },
                              from[top],
                              across,
                              down,
                              { MIN (spread.x, MOST_SPREAD), MIN (spread.y, MOST_SPREAD) } };
  return TRUE;
}

static gboolean
keeps_pixels (const AnimTriangle *triangle)
{
  AnimPoint move = { triangle->origin.x - triangle->corners[0].x, triangle->origin.y - triangle->corners[0].y };

  return fabs (triangle->across.x - 1) + fabs (triangle->across.y) + fabs (triangle->down.x)
             + fabs (triangle->down.y - 1) + fabs (move.x - round (move.x)) + fabs (move.y - round (move.y))
         < 1e-6;
}

/* The first pixel whose centre is at or past a coordinate, kept within a run of them. */
static inline int
first_past (double at, int start, int count)
{
  double index = ceil (at - 0.5);

  return (int) CLAMP (index, start, start + count);
}

/* Both triangles at an edge give its ends in the same order, so they get the same bits. */
static int
cross_edge (AnimPoint upper, AnimPoint lower, double y, AnimRect area)
{
  return first_past (upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y), area.x, area.width);
}

void
anim_triangle_draw (const AnimTriangle *triangle, const AnimPatch *source, AnimSampling sampling,
                    const AnimTriangleTarget *target)
{
  const AnimPoint *corners = triangle->corners;
  AnimRect area = target->area;
  int end = first_past (corners[2].y, area.y, area.height);
  AnimProbe probes[ANIM_TILE_SIZE];
  AnimPixel span[ANIM_TILE_SIZE];

  sampling = keeps_pixels (triangle) ? ANIM_SAMPLING_NEAREST : sampling;
  for (int y = first_past (corners[0].y, area.y, area.height); y < end; y++)
    {
      int lower = y + 0.5 >= corners[1].y;
      int one = cross_edge (corners[0], corners[2], y + 0.5, area);
      int other = cross_edge (corners[lower], corners[lower + 1], y + 0.5, area);
      int count = ABS (one - other);
      int first = (y - area.y) * area.width + MIN (one, other) - area.x;

      for (int i = 0; i < count; i++)
        {
          AnimPoint by = { MIN (one, other) + i + 0.5 - corners[0].x, y + 0.5 - corners[0].y };

          probes[i] = (AnimProbe){ { triangle->origin.x + by.x * triangle->across.x + by.y * triangle->down.x,
                                     triangle->origin.y + by.x * triangle->across.y + by.y * triangle->down.y },
                                   triangle->spread };
        }
      if (count > 0)
        anim_patch_sample (source, sampling, probes, count, span);
      for (int i = first; i < first + count; i++)
        {
          target->pixels[i] =
              target->covered[i] ? anim_pixel_over (span[i - first], target->pixels[i]) : span[i - first];
          target->covered[i] = TRUE;
        }
    }
}
