#include "effect/projection.h"

#include "base/identity.h"
#include "pixel/surface-edit.h"

/* Towards a horizon a picture shrinks without end. Past this it is no longer averaged in full. */
#define MOST_SPREAD_IN_PERSPECTIVE 32

typedef struct
{
  AnimEffect effect;
  AnimMatrix matrix, inverse;
  gboolean invertible;
  AnimSampling sampling;
  AnimRect source; /* the input's extent */
} Projection;

static inline AnimProbe
probe_at (const Projection *self, double x, double y)
{
  const double (*m)[3] = self->inverse.m;
  double depth = m[2][0] * x + m[2][1] * y + m[2][2];

  if (!(depth > 0))
    return (AnimProbe){ { NAN, NAN }, { MOST_SPREAD_IN_PERSPECTIVE, MOST_SPREAD_IN_PERSPECTIVE } };

  AnimPoint at = { (m[0][0] * x + m[0][1] * y + m[0][2]) / depth,
                   (m[1][0] * x + m[1][1] * y + m[1][2]) / depth };
  AnimPoint across = { m[0][0] - at.x * m[2][0], m[1][0] - at.y * m[2][0] };
  AnimPoint down = { m[0][1] - at.x * m[2][1], m[1][1] - at.y * m[2][1] };
  double most = anim_matrix_is_affine (&self->inverse) ? ANIM_MOST_SPREAD : MOST_SPREAD_IN_PERSPECTIVE;

  return (AnimProbe){ at,
                      { fmin (sqrt (across.x * across.x + down.x * down.x) / depth, most),
                        fmin (sqrt (across.y * across.y + down.y * down.y) / depth, most) } };
}

/* The spread is greatest at a corner. */
static int
find_reach (const Projection *self, AnimRect area)
{
  double spread = 1;

  for (int i = 0; i < 4; i++)
    {
      AnimProbe corner = probe_at (self, area.x + (i & 1) * area.width, area.y + (i >> 1) * area.height);

      spread = fmax (spread, fmax (corner.spread.x, corner.spread.y));
    }
  return anim_sampling_get_reach (self->sampling, spread);
}

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  Projection *self = (Projection *) effect;

  self->source = self->invertible ? input_extent : (AnimRect){ 0 };
  *out_extent = anim_rect_grow (
      anim_matrix_map_area (&self->matrix, anim_rect_grow (self->source, 2), ANIM_WHOLE_PLANE), 3);
  return TRUE;
}

static AnimRect
find_needed (AnimEffect *effect, AnimRect area)
{
  const Projection *self = (Projection *) effect;
  int reach = find_reach (self, area);
  AnimRect seen = anim_matrix_map_area (&self->inverse, area, anim_rect_grow (self->source, reach));

  return anim_rect_intersect (anim_rect_grow (seen, reach), self->source);
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  const Projection *self = (Projection *) effect;
  AnimRect needed = find_needed (effect, area);

  if (!anim_check_area (needed, error))
    return FALSE;

  g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (needed));
  g_autofree AnimProbe *probes = g_new (AnimProbe, area.width);
  AnimPatch patch = { needed, source, anim_surface_get_default_pixel (inputs[0]) };

  if (!anim_surface_read_area (inputs[0], needed, source, error))
    return FALSE;
  for (int y = 0; y < area.height; y++, out_pixels += area.width)
    {
      for (int x = 0; x < area.width; x++)
        probes[x] = probe_at (self, area.x + x + 0.5, area.y + y + 0.5);
      anim_patch_sample (&patch, self->sampling, probes, area.width, out_pixels);
    }
  return TRUE;
}

static const AnimEffectClass projection_class = { prepare, find_needed, draw };

AnimEffect *
anim_projection_new (const AnimMatrix *matrix, AnimSampling sampling)
{
  Projection *self = g_new0 (Projection, 1);

  self->matrix = *matrix;
  self->invertible = anim_matrix_invert (matrix, &self->inverse);
  self->sampling = anim_matrix_keeps_pixels (matrix) ? ANIM_SAMPLING_NEAREST : sampling;
  self->effect =
      (AnimEffect){ &projection_class, anim_key_mix_numbers (self->sampling, (const double *) matrix, 9), 1 };
  return &self->effect;
}
