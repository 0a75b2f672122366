#include "effect/projection.h"

#include "base/identity.h"
#include "pixel/surface-edit.h"

#define SIZE ANIM_TILE_SIZE

/* Towards a horizon a picture shrinks without end. Past this it is no longer averaged in full. */
#define MOST_SPREAD_IN_PERSPECTIVE 32

/* A picture that shrinks a lot is first averaged in boxes, so that a tile of the result needs little memory.
 * This much of the shrinking is always left to the filter, which hides the boxes. */
#define LEAST_SPREAD_OF_BOXES 3

typedef struct
{
  AnimEffect effect;
  AnimMatrix matrix, inverse;
  gboolean invertible;
  AnimSampling sampling;
  int box_width, box_height; /* powers of two, up to a tile */
  AnimRect source;           /* the input's extent */
  AnimRect from, to;         /* of a stretch; otherwise empty */
} Projection;

static inline AnimProbe
probe_at (const Projection *self, double x, double y)
{
  const double (*m)[3] = self->inverse.m;
  double depth = m[2][0] * x + m[2][1] * y + m[2][2];

  if (!(depth > 0))
    return (AnimProbe){ { NAN, NAN }, { MOST_SPREAD_IN_PERSPECTIVE, MOST_SPREAD_IN_PERSPECTIVE } };

  double scale = 1 / depth;
  AnimPoint at = { (m[0][0] * x + m[0][1] * y + m[0][2]) * scale,
                   (m[1][0] * x + m[1][1] * y + m[1][2]) * scale };
  AnimPoint across = { m[0][0] - at.x * m[2][0], m[1][0] - at.y * m[2][0] };
  AnimPoint down = { m[0][1] - at.x * m[2][1], m[1][1] - at.y * m[2][1] };
  AnimPoint spread = { sqrt (across.x * across.x + down.x * down.x) * scale,
                       sqrt (across.y * across.y + down.y * down.y) * scale };
  double most = anim_matrix_is_affine (&self->inverse) ? ANIM_MOST_SPREAD : MOST_SPREAD_IN_PERSPECTIVE;

  return (AnimProbe){ at, { MIN (spread.x, most), MIN (spread.y, most) } };
}

/* The spread is greatest at a corner. */
static AnimRect
grow_by_reach (const Projection *self, AnimRect area, AnimRect grown)
{
  AnimPoint spread = { 1, 1 };

  for (int i = 0; i < 4; i++)
    {
      AnimProbe corner = probe_at (self, area.x + (i & 1) * area.width, area.y + (i >> 1) * area.height);

      spread = (AnimPoint){ fmax (spread.x, corner.spread.x), fmax (spread.y, corner.spread.y) };
    }

  int x = anim_sampling_get_reach (self->sampling, spread.x) + self->box_width;
  int y = anim_sampling_get_reach (self->sampling, spread.y) + self->box_height;

  if (anim_rect_count (grown) == 0)
    return grown;
  return (AnimRect){ grown.x - x, grown.y - y, grown.width + 2 * x, grown.height + 2 * y };
}

static gboolean
prepare (AnimEffect *effect, AnimRect input_extent, AnimRect *out_extent, GError **error)
{
  Projection *self = (Projection *) effect;

  self->source = self->invertible ? input_extent : (AnimRect){ 0 };
  *out_extent = anim_rect_grow (
      anim_matrix_map_area (&self->matrix, anim_rect_grow (self->source, 2), ANIM_WHOLE_PLANE), 3);
  if (self->to.width > 0)
    *out_extent = self->to;
  return TRUE;
}

/* What the filter reads, as far as it is near the picture. */
static AnimRect
find_read (const Projection *self, AnimRect area)
{
  return grow_by_reach (self, area,
                        anim_matrix_map_area (&self->inverse, area, grow_by_reach (self, area, self->source)));
}

static AnimRect
find_needed (AnimEffect *effect, AnimRect area)
{
  const Projection *self = (Projection *) effect;

  return anim_rect_intersect (find_read (self, area), self->source);
}

/* A stretched picture goes on beyond its edges as it is at them, so that they stay solid. */
static gboolean
read_pixels (const Projection *self, AnimSurface *input, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  AnimRect from = self->from;

  if (from.width == 0 || anim_rect_count (anim_rect_intersect (area, from)) == anim_rect_count (area))
    return anim_surface_read_area (input, area, out_pixels, error);

  AnimRect part = { CLAMP (area.x, 0, from.width - 1), CLAMP (area.y, 0, from.height - 1) };

  part.width = CLAMP (area.x + area.width, 1, from.width) - part.x;
  part.height = CLAMP (area.y + area.height, 1, from.height) - part.y;

  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (part));

  if (!anim_surface_read_area (input, part, pixels, error))
    return FALSE;
  for (int y = area.y - part.y; y < area.y - part.y + area.height; y++)
    {
      const AnimPixel *row = pixels + (gsize) CLAMP (y, 0, part.height - 1) * part.width;

      for (int x = area.x - part.x; x < area.x - part.x + area.width; x++)
        *out_pixels++ = row[CLAMP (x, 0, part.width - 1)];
    }
  return TRUE;
}

static AnimPixel
average (const AnimPixel *pixels, int width, int height, gsize stride)
{
  guint32 count = (guint32) (width * height);
  guint32 sums[4] = { count / 2, count / 2, count / 2, count / 2 };

  for (int y = 0; y < height; y++, pixels += stride)
    for (int x = 0; x < width; x++)
      {
        sums[0] += pixels[x].r;
        sums[1] += pixels[x].g;
        sums[2] += pixels[x].b;
        sums[3] += pixels[x].a;
      }

  int shift = g_bit_nth_lsf (count, -1);

  return (AnimPixel){ (guint16) (sums[0] >> shift), (guint16) (sums[1] >> shift), (guint16) (sums[2] >> shift),
                      (guint16) (sums[3] >> shift) };
}

static gboolean
read_boxes (const Projection *self, AnimSurface *input, AnimRect boxes, AnimPixel *out_pixels, GError **error)
{
  if (self->box_width == 1 && self->box_height == 1)
    return read_pixels (self, input, boxes, out_pixels, error);

  AnimRect strip = { boxes.x * self->box_width, boxes.y * self->box_height, boxes.width * self->box_width,
                     self->box_height };
  g_autofree AnimPixel *pixels = g_new (AnimPixel, anim_rect_count (strip));

  for (int y = 0; y < boxes.height; y++, strip.y += strip.height)
    {
      if (!read_pixels (self, input, strip, pixels, error))
        return FALSE;
      for (int x = 0; x < strip.width; x += self->box_width)
        *out_pixels++ = average (pixels + x, self->box_width, strip.height, (gsize) strip.width);
    }
  return TRUE;
}

static AnimRect
boxes_under (const Projection *self, AnimRect area)
{
  int x = anim_floor_div (area.x, self->box_width);
  int y = anim_floor_div (area.y, self->box_height);

  return (AnimRect){ x, y, anim_floor_div (area.x + area.width - 1, self->box_width) - x + 1,
                     anim_floor_div (area.y + area.height - 1, self->box_height) - y + 1 };
}

static void
sample (const Projection *self, const AnimPatch *patch, AnimRect area, AnimPixel *out_pixels)
{
  const double (*m)[3] = self->inverse.m;
  AnimProbe probes[SIZE];

  if (anim_matrix_is_affine (&self->inverse) && m[2][2] > 0)
    {
      AnimPoint first = probe_at (self, area.x + 0.5, area.y + 0.5).at;
      AnimPoint unit = { self->box_width * m[2][2], self->box_height * m[2][2] };

      anim_patch_sample_tile (patch, self->sampling,
                              (AnimPoint){ first.x / self->box_width, first.y / self->box_height },
                              (AnimPoint){ m[0][0] / unit.x, m[1][0] / unit.y },
                              (AnimPoint){ m[0][1] / unit.x, m[1][1] / unit.y }, out_pixels);
      return;
    }
  for (int y = 0; y < SIZE; y++, out_pixels += SIZE)
    {
      for (int x = 0; x < SIZE; x++)
        probes[x] = probe_at (self, area.x + x + 0.5, area.y + y + 0.5);
      anim_patch_sample (patch, self->sampling, probes, SIZE, out_pixels);
    }
}

static gboolean
draw (AnimEffect *effect, AnimSurface *const *inputs, AnimRect area, AnimPixel *out_pixels, GError **error)
{
  const Projection *self = (Projection *) effect;
  AnimRect read = find_read (self, area);
  AnimPatch patch = { boxes_under (self, read), NULL, anim_surface_get_default_pixel (inputs[0]) };

  if (anim_rect_count (read) == 0)
    {
      anim_pixels_fill (out_pixels, ANIM_TILE_PIXELS, patch.fill);
      return TRUE;
    }
  if (!anim_check_area (patch.area, error))
    return FALSE;

  g_autofree AnimPixel *source = g_new (AnimPixel, anim_rect_count (patch.area));

  if (!read_boxes (self, inputs[0], patch.area, source, error))
    return FALSE;
  patch.pixels = source;
  if (anim_pixel_bits (source[0]) == anim_pixel_bits (patch.fill)
      && memcmp (source, source + 1, (anim_rect_count (patch.area) - 1) * sizeof *source) == 0)
    anim_pixels_fill (out_pixels, ANIM_TILE_PIXELS, patch.fill);
  else
    sample (self, &patch, area, out_pixels);
  if (self->to.width > 0 && anim_rect_count (anim_rect_intersect (area, self->to)) < ANIM_TILE_PIXELS)
    for (int i = 0; i < ANIM_TILE_PIXELS; i++)
      if (!anim_rect_contains (self->to, area.x + i % SIZE, area.y + i / SIZE))
        out_pixels[i] = patch.fill;
  return TRUE;
}

static const AnimEffectClass projection_class = { prepare, find_needed, draw };

static int
box_for (const Projection *self, double spread)
{
  int box = 1;

  while (self->sampling == ANIM_SAMPLING_SMOOTH && anim_matrix_is_affine (&self->inverse) && box < SIZE
         && spread >= 2 * box * LEAST_SPREAD_OF_BOXES)
    box *= 2;
  return box;
}

AnimEffect *
anim_projection_new (const AnimMatrix *matrix, AnimSampling sampling)
{
  Projection *self = g_new0 (Projection, 1);

  self->matrix = *matrix;
  self->invertible = anim_matrix_invert (matrix, &self->inverse);
  self->sampling = anim_matrix_keeps_pixels (matrix) ? ANIM_SAMPLING_NEAREST : sampling;
  self->box_width = box_for (self, probe_at (self, 0, 0).spread.x);
  self->box_height = box_for (self, probe_at (self, 0, 0).spread.y);
  self->effect =
      (AnimEffect){ &projection_class, anim_key_mix_numbers (self->sampling, (const double *) matrix, 9), 1 };
  return &self->effect;
}

AnimEffect *
anim_projection_new_stretch (int width, int height, AnimRect to, AnimSampling sampling)
{
  AnimMatrix matrix =
      anim_matrix_then (anim_matrix_scale ((double) to.width / width, (double) to.height / height),
                        anim_matrix_move (to.x, to.y));
  Projection *self = (Projection *) anim_projection_new (&matrix, sampling);

  self->from = (AnimRect){ 0, 0, width, height };
  self->to = to;
  self->effect.key = anim_key_mix_pair (self->effect.key, width, height);
  return &self->effect;
}
