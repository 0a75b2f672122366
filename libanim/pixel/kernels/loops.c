/* The integer kernels. Pixels are premultiplied and 1 is ANIM_ONE; s is the source times the opacity, d the
 * backdrop. */
#include "pixel/kernels/target.h"
#include "pixel/kernels/vectors.h"

#define SURVEYED_AT_ONCE 256

/* A pixel read in two halves or whole, which compilers vectorise better than four words. */
typedef guint32 Half __attribute__ ((aligned (2), may_alias));
typedef guint64 Whole __attribute__ ((aligned (2), may_alias));

/* s + d (1 - s.a) */
static void
over (AnimPixel *restrict backdrop, const AnimPixel *restrict source, int count, guint16 opacity)
{
  for (int i = over_vectors (backdrop, source, count, opacity); i < count; i++)
    backdrop[i] = anim_pixel_over (anim_pixel_scale (source[i], opacity), backdrop[i]);
}

/* s (1 - d.a + d) + d (1 - s.a), which holds for alpha too. */
static void
multiply (AnimPixel *restrict backdrop, const AnimPixel *restrict source, int count, guint16 opacity)
{
  for (int i = multiply_vectors (backdrop, source, count, opacity); i < count; i++)
    {
      AnimPixel s = anim_pixel_scale (source[i], opacity);
      AnimPixel d = backdrop[i];
      guint32 clear = ANIM_ONE - d.a;
      AnimPixel product = { anim_mul (s.r, clear + d.r), anim_mul (s.g, clear + d.g),
                            anim_mul (s.b, clear + d.b), s.a };

      backdrop[i] = anim_pixel_over (product, d);
    }
}

static void
mix (AnimPixel *restrict out, const AnimPixel *a, const AnimPixel *b, int count, guint16 weight)
{
  for (int i = mix_vectors (out, a, b, count, weight); i < count; i++)
    out[i] = anim_pixel_mix (a[i], b[i], weight);
}

/* c (1 - tint.a) + tint a */
static void
tint (AnimPixel *restrict out, const AnimPixel *restrict source, int count, AnimPixel colour)
{
  guint32 own = ANIM_ONE - colour.a;

  for (int i = tint_vectors (out, source, count, colour); i < count; i++)
    {
      AnimPixel s = source[i];
      guint32 a = s.a;

      out[i] = (AnimPixel){ (guint16) ((s.r * own + colour.r * a) >> 15),
                            (guint16) ((s.g * own + colour.g * a) >> 15),
                            (guint16) ((s.b * own + colour.b * a) >> 15), s.a };
    }
}

static AnimTraits
survey (const AnimPixel *pixels, int count)
{
  const Whole *bits = (const Whole *) pixels;
  guint64 in_all = G_MAXUINT64;
  guint64 in_any = 0;

  /* ANIM_ONE is the only valid alpha with its top bit set. */
  for (int start = 0; start < count && (in_all == in_any || in_all >> 63); start += SURVEYED_AT_ONCE)
    for (int i = start; i < MIN (start + SURVEYED_AT_ONCE, count); i++)
      {
        in_all &= bits[i];
        in_any |= bits[i];
      }
  return (AnimTraits){ .opaque = (gboolean) (in_all >> 63), .solid = in_all == in_any, .colour = pixels[0] };
}

/* v * ANIM_ONE / 255, to within half a step. */
static inline guint16
from_byte (guint32 v)
{
  return (guint16) ((v << 7) + ((v + 1) >> 1));
}

/* Halves round up, and so does a value that is within half a 15-bit step of one. */
static inline guint32
to_byte (guint32 v)
{
  return (v * 255 + ANIM_ONE / 2 + 255 / 2) >> 15;
}

static void
from_planes8 (AnimPixel *restrict out, const guint8 *const planes[4], int count)
{
  for (int i = from_planes8_vectors (out, planes, count); i < count; i++)
    {
      AnimPixel opaque = { from_byte (planes[0][i]), from_byte (planes[1][i]), from_byte (planes[2][i]),
                           ANIM_ONE };

      out[i] = anim_pixel_scale (opaque, from_byte (planes[3][i]));
    }
}

static inline guint32
scale_to_byte (guint32 v, float scale)
{
  return (guint32) (int) ((float) (int) v * scale + 0.5F);
}

static void
to_straight8 (guint32 *restrict out, const AnimPixel *restrict pixels, int count)
{
  const Half *halves = (const Half *) pixels;

  for (int i = 0; i < count; i++, halves += 2)
    {
      guint32 alpha = halves[1] >> 16;
      guint32 a = to_byte (alpha);
      float scale = 255.0F / (float) (int) (alpha + (alpha == 0));
      guint32 rgb = scale_to_byte (halves[0] & 0xffff, scale) | scale_to_byte (halves[0] >> 16, scale) << 8
                    | scale_to_byte (halves[1] & 0xffff, scale) << 16;

      out[i] = (rgb & -(guint32) (a != 0)) | a << 24;
    }
}

static void
to_display8 (guint32 *restrict out, const AnimPixel *restrict pixels, int count)
{
  const Half *halves = (const Half *) pixels;

  for (int i = 0; i < count; i++, halves += 2)
    out[i] = to_byte (halves[1] >> 16) << 24 | to_byte (halves[0] & 0xffff) << 16
             | to_byte (halves[0] >> 16) << 8 | to_byte (halves[1] & 0xffff);
}

static void
subtract_bytes (guint8 *restrict out, const guint8 *a, const guint8 *b, int count)
{
  for (int i = 0; i < count; i++)
    out[i] = (guint8) (a[i] - b[i]);
}

static void
accumulate_bytes (guint16 *restrict sums, const guint8 *restrict bytes, int count, guint16 weight)
{
  for (int i = 0; i < count; i++)
    sums[i] = (guint16) (sums[i] + bytes[i] * weight);
}

const AnimKernels ANIM_FOR_TARGET (anim_kernels) = {
  .over = over,
  .multiply = multiply,
  .blend = ANIM_FOR_TARGET (anim_blend_modes),
  .mix = mix,
  .tint = tint,
  .survey = survey,
  .from_planes8 = from_planes8,
  .to_straight8 = to_straight8,
  .to_display8 = to_display8,
  .subtract_bytes = subtract_bytes,
  .accumulate_bytes = accumulate_bytes,
  .sample = ANIM_FOR_TARGET (anim_sample),
  .sample_upright = ANIM_FOR_TARGET (anim_sample_upright),
  .from_yuv = ANIM_FOR_TARGET (anim_from_yuv),
  .to_luma = ANIM_FOR_TARGET (anim_to_luma),
  .to_chroma = ANIM_FOR_TARGET (anim_to_chroma),
};
