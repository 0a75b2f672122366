#include "effect/tones.h"

#include "curve/natural-cubic.h"

#include <babl/babl.h>

static const float *
end_of (const float *pixels, int width, int height)
{
  return pixels + 4 * (gsize) width * height;
}

/* In sixths of a turn. */
static float
hue_of (const float *rgb, float highest, float chroma)
{
  if (chroma <= 0)
    return 0;
  if (highest == rgb[0])
    return (rgb[1] - rgb[2]) / chroma;
  return highest == rgb[1] ? 2 + (rgb[2] - rgb[0]) / chroma : 4 + (rgb[0] - rgb[1]) / chroma;
}

static void
set_colour (float *rgb, float hue, float chroma, float lowest)
{
  for (int c = 0; c < 3; c++)
    {
      float away = hue - 2 * (float) c;

      away = fabsf (away - 6 * floorf (away / 6 + 0.5F));
      rgb[c] = lowest + chroma * CLAMP (2 - away, 0, 1);
    }
}

/* Towards white or black, by a part from -1 to 1. */
static float
lighten (float tone, float part)
{
  return tone + fabsf (part) * ((part > 0 ? 1.F : 0.F) - tone);
}

/* by_value says whether a colour's tone is its highest channel, or the middle between that and its lowest. */
static void
adjust (float *pixels, int width, int height, const AnimValue *values, gboolean by_value)
{
  float turn = (float) values[0].v[0] / 60;
  float more = (float) values[1].v[0] / 100;
  float lighter = (float) values[2].v[0] / 100;
  float gain = 1 + more + (more > 0 ? 2 * more * more : 0);

  for (float *rgb = pixels; rgb < end_of (pixels, width, height); rgb += 4)
    {
      float highest = MAX (rgb[0], MAX (rgb[1], rgb[2]));
      float chroma = highest - MIN (rgb[0], MIN (rgb[1], rgb[2]));
      float tone = lighten (by_value ? highest : highest - chroma / 2, lighter);
      float room = by_value ? tone : 1 - fabsf (2 * tone - 1);
      float kept = fminf (fminf (chroma * gain, 1) * (1 - fabsf (lighter)), room);

      set_colour (rgb, hue_of (rgb, highest, chroma) + turn, kept, tone - (by_value ? kept : kept / 2));
    }
}

void
anim_tones_adjust_hsl (float *pixels, int width, int height, const AnimValue *values)
{
  adjust (pixels, width, height, values, FALSE);
}

void
anim_tones_adjust_hsv (float *pixels, int width, int height, const AnimValue *values)
{
  adjust (pixels, width, height, values, TRUE);
}

void
anim_tones_colourise (float *pixels, int width, int height, const AnimValue *values)
{
  for (float *rgb = pixels; rgb < end_of (pixels, width, height); rgb += 4)
    {
      float tone =
          lighten (0.2126F * rgb[0] + 0.7152F * rgb[1] + 0.0722F * rgb[2], (float) values[2].v[0] / 100);
      float chroma = (1 - fabsf (2 * tone - 1)) * (float) values[1].v[0] / 100;

      set_colour (rgb, (float) values[0].v[0] / 60, chroma, tone - chroma / 2);
    }
}

void
anim_tones_make_grey (float *pixels, int width, int height, const AnimValue *values)
{
  for (float *rgb = pixels; rgb < end_of (pixels, width, height); rgb += 4)
    {
      rgb[0] = rgb[1] = rgb[2] =
          (float) (rgb[0] * values[0].v[0] + rgb[1] * values[1].v[0] + rgb[2] * values[2].v[0]) / 100;
    }
}

void
anim_tones_posterise (float *pixels, int width, int height, const AnimValue *values)
{
  float steps = (float) round (values[0].v[0]);

  for (float *channel = pixels; channel < end_of (pixels, width, height); channel++)
    *channel = roundf (*channel * steps) / steps;
}

void
anim_tones_level_lightness (float *pixels, int width, int height, const AnimValue *values)
{
  const Babl *rgb = babl_format ("R'G'B'A float");
  const Babl *lab = babl_format ("CIE Lab alpha float");
  g_autofree float *source = g_memdup2 (pixels, 4 * sizeof *pixels * width * height);
  float black = (float) values[0].v[0] / 255;
  float range = fmaxf ((float) values[1].v[0] / 255 - black, 0.001F);
  float low = (float) values[3].v[0] / 255;
  float high = (float) values[4].v[0] / 255;

  babl_process (babl_fish (rgb, lab), source, pixels, (long) width * height);
  for (float *pixel = pixels; pixel < end_of (pixels, width, height); pixel += 4)
    {
      float part = CLAMP ((pixel[0] / 100 - black) / range, 0, 1);

      pixel[0] = 100 * (low + (high - low) * powf (part, 1 / (float) values[2].v[0]));
    }
  memcpy (source, pixels, 4 * sizeof *pixels * width * height);
  babl_process (babl_fish (lab, rgb), source, pixels, (long) width * height);
}

void
anim_tones_follow_curves (float *pixels, int width, int height, const AnimValue *values)
{
  for (int c = 0; c < 3; c++)
    {
      AnimNaturalCubic spline = { ANIM_TONE_POINTS };

      for (int i = 0; i < ANIM_TONE_POINTS; i++)
        spline.points[i] = (AnimPoint){ (double) i / (ANIM_TONE_POINTS - 1), values[i].v[c] };
      anim_natural_cubic_solve (&spline);
      for (float *rgb = pixels; rgb < end_of (pixels, width, height); rgb += 4)
        rgb[c] = (float) anim_natural_cubic_evaluate (&spline, rgb[c]);
    }
}
