/* Ink is not stamped in dabs. Each piece of the line is the exact shape that a changing disc sweeps, and a
 * pixel's coverage comes from its distance to that shape, so edges are clean at any speed, size and spacing. */
#include "paint/engine.h"

/* Rounds to full cover. */
#define ALL_BUT_FULL (1 - 0.4F / ANIM_ONE)

typedef struct
{
  AnimPoint start;
  float ux, uy, length; /* a unit vector along it */
  float radius, growth; /* at the start, and per pixel of length */
  float lean;           /* how far along the nearest disc lies, per pixel of distance from the axis */
  float softness;
} Sweep;

static Sweep
sweep_new (const AnimBrush *brush, AnimNib first, AnimNib last)
{
  AnimPoint from = first.centre;
  AnimPoint to = last.centre;
  double r0 = first.radius;
  double r1 = last.radius;
  double length = hypot (to.x - from.x, to.y - from.y);
  Sweep sweep = { .start = from, .ux = 1, .radius = (float) r0, .softness = (float) (1 - brush->hardness) };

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
      sweep.start = to;
      sweep.radius = (float) r1;
    }
  return sweep;
}

/* The distance from a point, measured from the start, to the centre of the disc whose edge is nearest. */
static inline float
measure (const Sweep *sweep, float x, float y, float *out_radius)
{
  float along = x * sweep->ux + y * sweep->uy;
  float across = fabsf (y * sweep->ux - x * sweep->uy);
  float nearest = anim_lesser (anim_greater (along + across * sweep->lean, 0), sweep->length);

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
  float overlap = anim_greater (anim_lesser (d + 0.5F, radius) - anim_greater (d - 0.5F, -radius), 0);
  float inside = anim_lesser (anim_greater (radius + 0.5F - d, 0) / (radius * sweep->softness + 1e-6F), 1);

  return anim_lesser (overlap, 1) * inside * inside * (3 - 2 * inside);
}

/* Marks combine by their maximum, so the line does not darken where it crosses itself. */
static void
mark_tile (AnimMarkTile *tile, AnimRect part, gconstpointer data)
{
  const Sweep sweep = *(const Sweep *) data;
  float left = (float) (part.x + 0.5 - sweep.start.x);
  int changed = 0;
  int full = anim_rect_count (part) == ANIM_TILE_PIXELS;

  for (int y = part.y; y < part.y + part.height; y++)
    {
      float *values = anim_mark_at (tile, part.x, y);
      float dy = (float) (y + 0.5 - sweep.start.y);

      for (int x = 0; x < part.width; x++)
        {
          float value = cover (&sweep, left + (float) x, dy);

          changed |= value > values[x];
          values[x] = anim_greater (value, values[x]);
          full &= values[x] > ALL_BUT_FULL;
        }
    }
  tile->changed |= changed;
  tile->full = full;
}

static void
mark (gpointer data, AnimLinePoint from, AnimLinePoint to)
{
  AnimEngineState *state = data;
  AnimNib first = anim_brush_get_tapered_nib (&state->brush, from);
  AnimNib last = anim_brush_get_tapered_nib (&state->brush, to);
  Sweep sweep = sweep_new (&state->brush, first, last);

  anim_marks_visit (state->marks, first.centre, last.centre, MAX (first.radius, last.radius) + 1, mark_tile,
                    &sweep);
}

const AnimEngine anim_ink_engine = { sizeof (AnimEngineState), sizeof (float), .mark = mark,
                                     .develop = anim_develop_coverage };
