/* Every blend mode, in floats. s and d are the source's and backdrop's straight colours, a is the source's
 * alpha times the opacity, b the backdrop's alpha, all from 0 to 1, and f (s, d) is the mode's function:
 *
 *     alpha = a + b - a b        colour = (s a (1 - b) + d b (1 - a) + f a b) / alpha
 *     keeping alpha:  alpha = b, colour = d + (f - d) a
 *
 * Pixels are split into planes so that each loop is one the compiler vectorises. The build forbids fused and
 * reordered arithmetic, which keeps the bits the same on every target. */
#include "pixel/kernels/target.h"

#include <math.h>

#define RUN 64

typedef struct
{
  float colour[3][RUN];
  float alpha[RUN];
} Planes;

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

static inline float
unit (float v)
{
  return lesser (greater (v, 0), 1);
}

/* 0 / 0 is 0, and anything else over 0 is 1. */
static inline float
ratio (float a, float b)
{
  return lesser (a / greater (b, 1e-20F), 1);
}

static inline float
screen (float s, float d)
{
  return s + d - s * d;
}

static inline float
dodge (float s, float d)
{
  return ratio (d, 1 - s);
}

static inline float
burn (float s, float d)
{
  return 1 - ratio (1 - d, s);
}

static inline float
hard_light (float s, float d)
{
  return s > 0.5F ? screen (2 * s - 1, d) : 2 * s * d;
}

static inline float
soft_light (float s, float d, float lifted)
{
  return s > 0.5F ? d + (2 * s - 1) * (lifted - d) : d - (1 - 2 * s) * d * (1 - d);
}

static inline float
svg_lift (float d)
{
  return d <= 0.25F ? ((16 * d - 12) * d + 4) * d : sqrtf (d);
}

#define MODE(name, formula)                                                                                    \
  case ANIM_BLEND_##name:                                                                                      \
    for (int i = 0; i < count; i++)                                                                            \
      {                                                                                                        \
        float s = source[i];                                                                                   \
        float d = backdrop[i];                                                                                 \
        f[i] = unit (formula);                                                                                 \
      }                                                                                                        \
    break

static void
mix_channel (float *restrict f, const float *source, const float *backdrop, int count, AnimBlendMode mode)
{
  switch (mode)
    {
      MODE (MULTIPLY, (s * d));
      MODE (DARKEN, lesser (s, d));
      MODE (BURN, burn (s, d));
      MODE (LINEAR_BURN, s + d - 1);
      MODE (SCREEN, screen (s, d));
      MODE (LIGHTEN, greater (s, d));
      MODE (DODGE, dodge (s, d));
      MODE (ADD, s + d);
      MODE (OVERLAY, hard_light (d, s));
      MODE (SOFT_LIGHT, soft_light (s, d, sqrtf (d)));
      MODE (SOFT_LIGHT_SVG, soft_light (s, d, svg_lift (d)));
      MODE (HARD_LIGHT, hard_light (s, d));
      MODE (VIVID_LIGHT, s < 0.5F ? burn (2 * s, d) : dodge (2 * s - 1, d));
      MODE (LINEAR_LIGHT, d + 2 * s - 1);
      MODE (PIN_LIGHT, greater (2 * s - 1, lesser (d, 2 * s)));
      MODE (DIFFERENCE, fabsf (s - d));
      MODE (EXCLUSION, s + d - 2 * s * d);
      MODE (SUBTRACT, d - s);
      MODE (DIVIDE, ratio (d, s));
    default:
      memcpy (f, mode == ANIM_BLEND_BEHIND ? backdrop : source, (gsize) count * sizeof *f);
    }
}

static inline float
luma (const Planes *p, int i)
{
  return 0.299F * p->colour[0][i] + 0.587F * p->colour[1][i] + 0.114F * p->colour[2][i];
}

static inline float
lowest (const Planes *p, int i)
{
  return lesser (p->colour[0][i], lesser (p->colour[1][i], p->colour[2][i]));
}

static inline float
highest (const Planes *p, int i)
{
  return greater (p->colour[0][i], greater (p->colour[1][i], p->colour[2][i]));
}

/* The non-separable modes of the W3C's Compositing and Blending: hue, saturation and luma each come from either
 * picture, and a colour that leaves the gamut is pulled back towards its own grey. */
static void
mix_whole_colours (Planes *restrict f, const Planes *hue, const Planes *saturation, const Planes *light,
                   int count)
{
  for (int i = 0; i < count; i++)
    {
      float low = lowest (hue, i);
      float span = highest (hue, i) - low;
      float wanted = highest (saturation, i) - lowest (saturation, i);
      float stretch = span > 0 ? wanted / span : 0;
      float grey = luma (light, i);
      float own = luma (hue, i);
      float below = (own - low) * stretch;
      float above = (low + span - own) * stretch;
      float fit =
          lesser (below > grey ? ratio (grey, below) : 1, above > 1 - grey ? ratio (1 - grey, above) : 1);

      for (int c = 0; c < 3; c++)
        f->colour[c][i] = unit (grey + (hue->colour[c][i] - own) * stretch * fit);
    }
}

static void
mix_colours (Planes *f, const Planes *s, const Planes *d, int count, AnimBlendMode mode)
{
  if (mode == ANIM_BLEND_HUE)
    mix_whole_colours (f, s, d, d, count);
  else if (mode == ANIM_BLEND_SATURATION)
    mix_whole_colours (f, d, s, d, count);
  else if (mode == ANIM_BLEND_COLOUR)
    mix_whole_colours (f, s, s, d, count);
  else if (mode == ANIM_BLEND_LUMINOSITY)
    mix_whole_colours (f, d, d, s, count);
  else
    for (int c = 0; c < 3; c++)
      mix_channel (f->colour[c], s->colour[c], d->colour[c], count, mode);
}

/* Turns the mode's function f into the resulting straight colour of channel c. */
static void
weigh_channel (float *restrict f, const Planes *source, const Planes *backdrop, int c, int count,
               AnimBlend blend)
{
  const float *s = source->colour[c];
  const float *d = backdrop->colour[c];
  const float *a = source->alpha;
  const float *b = backdrop->alpha;

  if (blend.keep & 1 << c || blend.mode == ANIM_BLEND_ERASE || blend.mode == ANIM_BLEND_MASK)
    memcpy (f, d, (gsize) count * sizeof *f);
  else if (blend.mode == ANIM_BLEND_SHINE)
    for (int i = 0; i < count; i++)
      f[i] = lesser (d[i] + s[i] * a[i], 1);
  else if (blend.keep & ANIM_KEEP_ALPHA && blend.mode != ANIM_BLEND_BEHIND)
    for (int i = 0; i < count; i++)
      f[i] = d[i] + (f[i] - d[i]) * a[i];
  else
    for (int i = 0; i < count; i++)
      f[i] =
          ratio (s[i] * a[i] * (1 - b[i]) + d[i] * b[i] * (1 - a[i]) + f[i] * a[i] * b[i], screen (a[i], b[i]));
}

static void
weigh_alpha (float *restrict alpha, const float *a, const float *b, int count, AnimBlend blend)
{
  if (blend.mode == ANIM_BLEND_ERASE)
    for (int i = 0; i < count; i++)
      alpha[i] = b[i] * (1 - a[i]);
  else if (blend.keep & ANIM_KEEP_ALPHA)
    memcpy (alpha, b, (gsize) count * sizeof *alpha);
  else if (blend.mode == ANIM_BLEND_MASK)
    for (int i = 0; i < count; i++)
      alpha[i] = a[i] * b[i];
  else
    for (int i = 0; i < count; i++)
      alpha[i] = screen (a[i], b[i]);
}

/* Divides rather than multiplying by a reciprocal: burn and dodge tell exactly 1 from nearly 1. */
static void
split (Planes *restrict out, const AnimPixel *restrict pixels, int count, float opacity)
{
  for (int i = 0; i < count; i++)
    {
      float alpha = greater (pixels[i].a, 1);

      out->colour[0][i] = (float) pixels[i].r / alpha;
      out->colour[1][i] = (float) pixels[i].g / alpha;
      out->colour[2][i] = (float) pixels[i].b / alpha;
      out->alpha[i] = (float) pixels[i].a * (opacity / ANIM_ONE);
    }
}

static inline guint16
to_fixed (float colour, float alpha)
{
  return (guint16) (int) (unit (colour) * alpha + 0.5F);
}

static void
join (AnimPixel *restrict out, const Planes *restrict planes, int count)
{
  for (int i = 0; i < count; i++)
    {
      float alpha = unit (planes->alpha[i]) * ANIM_ONE;

      out[i] = (AnimPixel){ to_fixed (planes->colour[0][i], alpha), to_fixed (planes->colour[1][i], alpha),
                            to_fixed (planes->colour[2][i], alpha), to_fixed (1, alpha) };
    }
}

void
ANIM_FOR_TARGET (anim_blend_modes) (AnimPixel *backdrop, const AnimPixel *source, int count, AnimBlend blend)
{
  Planes s;
  Planes d;
  Planes result;

  for (int start = 0; start < count; start += RUN)
    {
      int run = MIN (count - start, RUN);

      split (&s, source + start, run, (float) blend.opacity / ANIM_ONE);
      split (&d, backdrop + start, run, 1);
      mix_colours (&result, &s, &d, run, blend.mode);
      for (int c = 0; c < 3; c++)
        weigh_channel (result.colour[c], &s, &d, c, run, blend);
      weigh_alpha (result.alpha, s.alpha, d.alpha, run, blend);
      join (backdrop + start, &result, run);
    }
}
