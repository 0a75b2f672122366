#include "paint/recolour.h"

#include "paint/fill.h"

/* An edge is no wider than this. */
#define REACH 2
#define STRIDE (ANIM_TILE_SIZE + 2 * REACH)

/* How far a pixel may be from every mixture of two colours, out of 255, and still be taken for one. */
#define STRAY 10

typedef struct
{
  const AnimPaintTarget *target;
  AnimRecolouring how;
  AnimMask *mask;
  gboolean hard; /* of a mask, or of the edges */
} Job;

static gboolean
is_old (const AnimRecolouring *how, AnimPixel pixel)
{
  return anim_pixel_difference (pixel, how->from) <= how->tolerance * 255;
}

static double
dot (AnimPixel a, AnimPixel b, AnimPixel origin)
{
  return (double) (a.r - origin.r) * (b.r - origin.r) + (double) (a.g - origin.g) * (b.g - origin.g)
         + (double) (a.b - origin.b) * (b.b - origin.b) + (double) (a.a - origin.a) * (b.a - origin.a);
}

static guint16
shift_channel (int value, int by, double share)
{
  return anim_fixed ((value + by * share) / ANIM_ONE);
}

/* centre is in rows of STRIDE. Its share of the old colour is found by placing it on the way from that to a
 * neighbour: the farthest that it lies on the way to. */
static AnimPixel
unmix (const AnimRecolouring *how, const AnimPixel *centre, gboolean needs_old_nearby)
{
  double farthest = 0;
  double share = 0;

  for (int y = -REACH; y <= REACH; y++)
    for (int x = -REACH; x <= REACH; x++)
      {
        AnimPixel other = centre[y * STRIDE + x];
        double length = dot (other, other, how->from);

        needs_old_nearby &= !is_old (how, other);
        if (length <= farthest || is_old (how, other))
          continue;

        double part = CLAMP (dot (*centre, other, how->from) / length, 0, 1);

        if (anim_pixel_difference (anim_pixel_mix (how->from, other, anim_fixed (part)), *centre) <= STRAY)
          {
            farthest = length;
            share = 1 - part;
          }
      }
  if (farthest == 0 || needs_old_nearby)
    return is_old (how, *centre) ? how->to : *centre;
  return anim_pixel_make_valid ((AnimPixel){ shift_channel (centre->r, how->to.r - how->from.r, share),
                                             shift_channel (centre->g, how->to.g - how->from.g, share),
                                             shift_channel (centre->b, how->to.b - how->from.b, share),
                                             shift_channel (centre->a, how->to.a - how->from.a, share) });
}

static const AnimPixel *
find_centre (const AnimPixel *around, int i)
{
  return around + (i / ANIM_TILE_SIZE + REACH) * STRIDE + i % ANIM_TILE_SIZE + REACH;
}

static void
read_mask (const Job *job, AnimRect tile, guint8 *out_values)
{
  anim_mask_read (job->mask, anim_rect_shift (tile, -job->target->canvas.x, -job->target->canvas.y),
                  out_values);
}

static AnimRect
find_area (const AnimPaintTarget *target, AnimMask *mask)
{
  return anim_rect_shift (mask->bounds, target->canvas.x, target->canvas.y);
}

static gboolean
recolour_region (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Job *job = data;
  const AnimRecolouring *how = &job->how;
  guint8 covered[ANIM_TILE_PIXELS];
  AnimPixel around[STRIDE * STRIDE];

  read_mask (job, tile, covered);
  if (how->from.a > 0
      && !anim_surface_read_area (job->target->surface, anim_rect_grow (tile, REACH), around, error))
    return FALSE;
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    if (covered[i] == 0)
      continue;
    else if (anim_pixel_bits (pixels[i]) == anim_pixel_bits (how->from)
             || (covered[i] == 255 && !how->behind && !is_old (how, pixels[i])))
      pixels[i] = how->to;
    else
      pixels[i] =
          how->from.a == 0 ? anim_pixel_over (pixels[i], how->to) : unmix (how, find_centre (around, i), FALSE);
  return TRUE;
}

AnimSurface *
anim_recolour_region (const AnimPaintTarget *target, AnimRecolouring how, AnimMask *mask,
                      AnimProgress *progress, GError **error)
{
  return anim_paint_target_change (target, find_area (target, mask), recolour_region,
                                   &(Job){ target, how, mask }, progress, error);
}

static gboolean
recolour_all (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Job *job = data;
  const AnimRecolouring *how = &job->how;
  AnimPixel around[STRIDE * STRIDE];
  gboolean any_old = FALSE;

  if (!anim_surface_read_area (job->target->surface, anim_rect_grow (tile, REACH), around, error))
    return FALSE;
  for (int i = 0; i < STRIDE * STRIDE && !any_old; i++)
    any_old = is_old (how, around[i]);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    {
      if (pixels[i].a == 0)
        continue;

      AnimPixel opaque = anim_pixel_with_alpha (pixels[i], ANIM_ONE);
      gboolean pure = anim_pixel_difference (opaque, how->from) <= 1;

      if (!pure && !job->hard && any_old && pixels[i].a == ANIM_ONE)
        pixels[i] = anim_pixel_over (unmix (how, find_centre (around, i), TRUE), how->to);
      else if (is_old (how, opaque))
        pixels[i] = anim_pixel_scale (how->to, pixels[i].a);
    }
  return TRUE;
}

AnimSurface *
anim_recolour_all (const AnimPaintTarget *target, AnimRecolouring how, gboolean smooth, AnimProgress *progress,
                   GError **error)
{
  AnimRect area;

  if (!anim_paint_target_read_extent (target, &area, error))
    return NULL;
  return anim_paint_target_change (target, area, recolour_all, &(Job){ target, how, NULL, !smooth }, progress,
                                   error);
}

static gboolean
paint_mask (AnimRect tile, AnimPixel *pixels, gconstpointer data, GError **error)
{
  const Job *job = data;
  AnimPixel colour = job->how.to;
  guint8 covered[ANIM_TILE_PIXELS];

  read_mask (job, tile, covered);
  for (int i = 0; i < ANIM_TILE_PIXELS; i++)
    if (covered[i] > 0)
      pixels[i] = anim_pixel_over (
          job->hard ? colour : anim_pixel_scale (colour, anim_fixed_from_byte (covered[i])), pixels[i]);
  return TRUE;
}

AnimSurface *
anim_paint_mask (const AnimPaintTarget *target, AnimPixel colour, AnimMask *mask, gboolean is_fill,
                 AnimProgress *progress, GError **error)
{
  return anim_paint_target_change (target, find_area (target, mask), paint_mask,
                                   &(Job){ target, { .to = colour }, mask, is_fill }, progress, error);
}
