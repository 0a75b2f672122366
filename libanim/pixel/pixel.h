/* The engine's one pixel format: RGBA, premultiplied, 15-bit fixed point in 16-bit words (as libmypaint uses).
 * Every pixel in the engine is valid: r, g, b <= a <= ANIM_ONE. */
#pragma once

#include <glib.h>

G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

#define ANIM_ONE 32768U
#define ANIM_TILE_SIZE 64
#define ANIM_TILE_PIXELS 4096
#define ANIM_TILE_BYTES (ANIM_TILE_PIXELS * sizeof (AnimPixel))

typedef struct
{
  guint16 r, g, b, a;
} AnimPixel;

/* A colour as people pick it: straight alpha, 0 to 1. */
typedef struct
{
  double r, g, b, a;
} AnimColour;

#define ANIM_TRANSPARENT ((AnimPixel){ 0, 0, 0, 0 })
#define ANIM_WHITE ((AnimPixel){ ANIM_ONE, ANIM_ONE, ANIM_ONE, ANIM_ONE })

/* The rounded product of two fixed-point numbers. */
static inline guint16
anim_mul (guint32 a, guint32 b)
{
  return (guint16) ((a * b + ANIM_ONE / 2) >> 15);
}

static inline guint16
anim_fixed (double unit)
{
  return (guint16) (CLAMP (unit, 0, 1) * ANIM_ONE + 0.5);
}

static inline guint16
anim_fixed_from_byte (guint8 byte)
{
  return (guint16) ((byte * ANIM_ONE + 127) / 255);
}

static inline guint64
anim_pixel_bits (AnimPixel pixel)
{
  return pixel.r | (guint64) pixel.g << 16 | (guint64) pixel.b << 32 | (guint64) pixel.a << 48;
}

static inline AnimPixel
anim_pixel_scale (AnimPixel pixel, guint32 by)
{
  return (AnimPixel){ anim_mul (pixel.r, by), anim_mul (pixel.g, by), anim_mul (pixel.b, by),
                      anim_mul (pixel.a, by) };
}

/* s + d (1 - s.a) */
static inline AnimPixel
anim_pixel_over (AnimPixel s, AnimPixel d)
{
  d = anim_pixel_scale (d, ANIM_ONE - s.a);
  return (AnimPixel){ s.r + d.r, s.g + d.g, s.b + d.b, s.a + d.a };
}

/* a (1 - weight) + b weight */
static inline AnimPixel
anim_pixel_mix (AnimPixel a, AnimPixel b, guint32 weight)
{
  guint32 rest = ANIM_ONE - weight;

  return (AnimPixel){ (guint16) ((a.r * rest + b.r * weight + ANIM_ONE / 2) >> 15),
                      (guint16) ((a.g * rest + b.g * weight + ANIM_ONE / 2) >> 15),
                      (guint16) ((a.b * rest + b.b * weight + ANIM_ONE / 2) >> 15),
                      (guint16) ((a.a * rest + b.a * weight + ANIM_ONE / 2) >> 15) };
}

/* The same colour at another alpha. pixel is not transparent. */
static inline AnimPixel
anim_pixel_with_alpha (AnimPixel pixel, guint32 alpha)
{
  guint32 half = pixel.a / 2U;

  return (AnimPixel){ (guint16) ((pixel.r * alpha + half) / pixel.a),
                      (guint16) ((pixel.g * alpha + half) / pixel.a),
                      (guint16) ((pixel.b * alpha + half) / pixel.a), (guint16) alpha };
}

/* How far a mask's pixel hides: fully for black, and not at all for white or where nothing is painted. */
static inline guint16
anim_pixel_get_darkness (AnimPixel pixel)
{
  return (guint16) (pixel.a - (pixel.r * 77U + pixel.g * 150U + pixel.b * 29U + 128) / 256);
}

static inline AnimPixel
anim_pixel_make_valid (AnimPixel pixel)
{
  guint16 a = MIN (pixel.a, ANIM_ONE);

  return (AnimPixel){ MIN (pixel.r, a), MIN (pixel.g, a), MIN (pixel.b, a), a };
}

static inline AnimPixel
anim_pixel_from_colour (AnimColour colour)
{
  AnimPixel opaque = { anim_fixed (colour.r), anim_fixed (colour.g), anim_fixed (colour.b), ANIM_ONE };

  return anim_pixel_scale (opaque, anim_fixed (colour.a));
}

static inline AnimColour
anim_pixel_to_colour (AnimPixel pixel)
{
  double a = MAX (pixel.a, 1);

  return (AnimColour){ pixel.r / a, pixel.g / a, pixel.b / a, (double) pixel.a / ANIM_ONE };
}

static inline void
anim_pixels_fill (AnimPixel *pixels, int count, AnimPixel with)
{
  for (int i = 0; i < count; i++)
    pixels[i] = with;
}

/* To premultiplied words, as Cairo has them. */
static inline void
anim_pixels_to_argb (const AnimPixel *pixels, guint32 *out_words, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      const guint32 channels[] = { pixels[i].a, pixels[i].r, pixels[i].g, pixels[i].b };

      out_words[i] = 0;
      for (int c = 0; c < 4; c++)
        out_words[i] = out_words[i] << 8 | (channels[c] * 255 + ANIM_ONE / 2) / ANIM_ONE;
    }
}

/* From premultiplied words, as Cairo has them. */
static inline void
anim_pixels_from_argb (const guint32 *words, AnimPixel *out_pixels, gsize count)
{
  AnimPixel pixel = ANIM_TRANSPARENT;
  guint32 last = 0;

  for (gsize i = 0; i < count; i++)
    {
      if (words[i] != last)
        pixel = anim_pixel_make_valid ((AnimPixel){
            anim_fixed_from_byte (words[i] >> 16 & 255), anim_fixed_from_byte (words[i] >> 8 & 255),
            anim_fixed_from_byte (words[i] & 255), anim_fixed_from_byte (words[i] >> 24) });
      last = words[i];
      out_pixels[i] = pixel;
    }
}
