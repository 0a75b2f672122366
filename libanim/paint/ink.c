/* Ink is not stamped in dabs. Each piece of the line is the exact shape that a changing disc sweeps, and a
 * pixel's coverage comes from its distance to that shape, so edges are clean at any speed, size and spacing. */
#include "base/geometry.h"
#include "paint/brush.h"
#include "paint/coverage.h"

#include <math.h>

/* The lightest touch still leaves this share of the full width. */
#define LIGHTEST 0.04

typedef struct
{
  AnimPoint start;
  float ux, uy, length; /* a unit vector along it */
  float radius, growth; /* at the start, and per pixel of length */
  float lean;           /* how far along the nearest disc lies, per pixel of distance from the axis */
  float softness;
} Sweep;

static double
radius_for (const AnimBrush *brush, double pressure)
{
  return brush->size / 2 * (LIGHTEST + (1 - LIGHTEST) * CLAMP (pressure, 0, 1));
}

static Sweep
sweep_new (const AnimBrush *brush, AnimPenSample from, AnimPenSample to)
{
  double r0 = radius_for (brush, from.pressure);
  double r1 = radius_for (brush, to.pressure);
  double length = hypot (to.x - from.x, to.y - from.y);
  Sweep sweep = {
    .start = { from.x, from.y }, .ux = 1, .radius = (float) r0, .softness = (float) (1 - brush->hardness)
  };

  if (length > fabs (r1 - r0) + 1e-4)
    {
      double growth = (r1 - r0) / length;

      sweep.ux = (float) ((to.x - from.x) / length);
      sweep.uy = (float) ((to.y - from.y) / length);
      sweep.length = (float) length;
      sweep.growth = (float) growth;
      sweep.lean = (float) (growth / sqrt (1 - growth * growth));
    }
  else if (r1 > r0)
    { /* one disc holds the other */
      sweep.start = (AnimPoint){ to.x, to.y };
      sweep.radius = (float) r1;
    }
  return sweep;
}

static inline float
lesser (float a, float b)
{
  return a < b ? a : b;
}

static inline float
greater (float a, float b)
{
  return a > b ? a : b;
}

/* The distance from a point, measured from the start, to the centre of the disc whose edge is nearest. */
static inline float
measure (const Sweep *sweep, float x, float y, float *out_radius)
{
  float along = x * sweep->ux + y * sweep->uy;
  float across = fabsf (y * sweep->ux - x * sweep->uy);
  float nearest = lesser (greater (along + across * sweep->lean, 0), sweep->length);

  *out_radius = sweep->radius + nearest * sweep->growth;
  return sqrtf ((along - nearest) * (along - nearest) + across * across);
}

/* The overlap of the pixel's width with the line's, which lets a line thinner than a pixel fade instead of
 * breaking up; times a smooth step for a soft brush. */
static inline float
cover (const Sweep *sweep, float x, float y)
{
  float radius = 0;
  float d = measure (sweep, x, y, &radius);
  float overlap = greater (lesser (d + 0.5F, radius) - greater (d - 0.5F, -radius), 0);
  float inside = lesser (greater (radius + 0.5F - d, 0) / (radius * sweep->softness + 1e-6F), 1);

  return lesser (overlap, 1) * inside * inside * (3 - 2 * inside);
}

static void
mark_tile (AnimCoverageTile *tile, Sweep sweep, AnimRect area)
{
  float left = (float) (area.x + 0.5 - sweep.start.x);
  int changed = 0;

  for (int y = area.y; y < area.y + area.height; y++)
    {
      guint16 *values = tile->values + (y - tile->row * ANIM_TILE_SIZE) * ANIM_TILE_SIZE + area.x
                        - tile->column * ANIM_TILE_SIZE;
      float dy = (float) (y + 0.5 - sweep.start.y);

      for (int x = 0; x < area.width; x++)
        {
          int value = (int) (cover (&sweep, left + (float) x, dy) * ANIM_ONE + 0.5F);

          changed |= value > values[x];
          values[x] = (guint16) MAX (value, values[x]);
        }
    }
  tile->changed |= changed;
}

static gboolean
may_touch (const Sweep *sweep, AnimRect area)
{
  float radius = 0;
  float d = measure (sweep, (float) (area.x + area.width / 2.0 - sweep->start.x),
                     (float) (area.y + area.height / 2.0 - sweep->start.y), &radius);

  return d - radius < hypot (area.width, area.height) / 2 + 1;
}

void
anim_ink_mark (GHashTable *coverage, const AnimBrush *brush, AnimPenSample from, AnimPenSample to)
{
  Sweep sweep = sweep_new (brush, from, to);
  double reach = radius_for (brush, MAX (from.pressure, to.pressure)) + 1;
  int left = (int) floor (MIN (from.x, to.x) - reach);
  int top = (int) floor (MIN (from.y, to.y) - reach);
  AnimRect bounds = { left, top, (int) ceil (MAX (from.x, to.x) + reach) - left,
                      (int) ceil (MAX (from.y, to.y) + reach) - top };

  for (int row = anim_floor_div (top, ANIM_TILE_SIZE); row * ANIM_TILE_SIZE < top + bounds.height; row++)
    for (int column = anim_floor_div (left, ANIM_TILE_SIZE); column * ANIM_TILE_SIZE < left + bounds.width;
         column++)
      {
        AnimRect area = anim_rect_intersect (bounds, (AnimRect){ column * ANIM_TILE_SIZE, row * ANIM_TILE_SIZE,
                                                                 ANIM_TILE_SIZE, ANIM_TILE_SIZE });

        if (may_touch (&sweep, area))
          mark_tile (anim_coverage_ensure (coverage, column, row), sweep, area);
      }
}
